"""Shows an agent that is thinking."""

import gi

gi.require_versions({"Gtk": "4.0", "MienGtk": "1"})
from gi.repository import Gtk, MienGtk  # noqa: E402


def activate(app: Gtk.Application) -> None:
    avatar = MienGtk.Avatar(key="agent-42", size=192)  # A key always picks the same look.
    avatar.props.state = "thinking"  # Set this whenever the agent does something else.
    Gtk.ApplicationWindow(application=app, title="Agent 42", child=avatar).present()


app = Gtk.Application()
app.connect("activate", activate)
app.run()
