"""Runs the fragments on standard input, in a Python that has PyGObject, and prints their number."""

import json
import os
import sys
import traceback

import gi

gi.require_version("Mien", "1")
from gi.repository import GLib, GObject, Mien


def settle():
    while GLib.MainContext.default().iteration(False):
        pass


def gesture(avatar):
    return avatar.get_character().get_gesture()


def gtk_names():
    gi.require_versions({"Gtk": "4.0", "Adw": "1", "MienGtk": "1"})
    from gi.repository import Adw, Gtk, MienGtk

    Adw.init()
    return {"Adw": Adw, "Gtk": Gtk, "MienGtk": MienGtk, "avatar": MienGtk.Avatar()}


def finish_loading(avatar):
    while avatar.props.loading:
        GLib.MainContext.default().iteration(True)
    assert avatar.props.package, "the package did not load"


def fail(*exception):
    """PyGObject only prints an exception in a callback."""
    traceback.print_exception(*exception)
    sys.stderr.flush()
    os._exit(1)


sys.excepthook = fail
jobs = json.load(sys.stdin)
for job in jobs:
    names = {"GLib": GLib, "GObject": GObject, "Mien": Mien, "settle": settle, "gesture": gesture}
    if sys.argv[1] == "mien-gtk":
        names |= gtk_names()
    os.chdir(job["folder"])
    exec(compile(job["code"], job["path"], "exec"), names)
    if "package_path=" in job["code"]:
        finish_loading(names["avatar"])
    settle()
print(len(jobs))
