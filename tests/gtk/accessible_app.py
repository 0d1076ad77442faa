"""The window that accessibility.py reads. Each line of input is a state, and its end quits."""

import sys

import gi

gi.require_versions({"Adw": "1", "Gdk": "4.0", "Gtk": "4.0", "MienGtk": "1"})
from gi.repository import Adw, Gdk, Gio, GLib, Gtk, MienGtk  # noqa: E402

HUD = '{"kind": "progress", "value": 0.65}'

Adw.init()

team = Gio.ListStore()
team.append(MienGtk.Paintable(display_name="Ada", state="working", count=2))
team.append(Gdk.Paintable.new_empty(8, 8))
team.append(MienGtk.Paintable(display_name="Bo", count=5, hud_json=HUD))
team.append(MienGtk.Paintable(display_name="Cy"))

frame = Adw.Avatar(size=64, accessible_role=Gtk.AccessibleRole.IMG)
pip = MienGtk.Paintable(widget=frame, key="agent-42", circle=True, display_name="Pip")
frame.set_custom_image(pip)

box = Gtk.Box()
box.append(MienGtk.Avatar(display_name="Quill", state="thinking", count=3, hud_json=HUD))
box.append(MienGtk.AvatarStack(model=team))
box.append(MienGtk.HudPlate(title="Indexing", state="working", hud_json=HUD))
box.append(frame)
box.append(MienGtk.PickerButton())
Gtk.Window(child=box).present()

loop = GLib.MainLoop()


def read_state(*_: object) -> bool:
    if state := sys.stdin.readline().strip():
        pip.set_state(state)
    else:
        loop.quit()
    return bool(state)


GLib.io_add_watch(sys.stdin, GLib.PRIORITY_DEFAULT, GLib.IO_IN | GLib.IO_HUP, read_state)
loop.run()
