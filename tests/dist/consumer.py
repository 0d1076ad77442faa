"""A user's script, run against the installed library. It writes script.png."""

import gi

gi.require_version("Mien", "1")
from gi.repository import Mien

character = Mien.Character.new(Mien.Look.new_for_key("agent-42"))
character.snapshot(None).save("script.png")
