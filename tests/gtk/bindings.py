"""Uses both libraries through their typelibs, as a Python app does."""

import tempfile
import unittest
from pathlib import Path

import gi

gi.require_versions({"Gtk": "4.0", "Mien": "1", "MienGtk": "1"})
from gi.repository import GLib, Gtk, Mien, MienGtk  # noqa: E402


class Core(unittest.TestCase):
    def test_a_look_takes_names_and_raises_errors(self) -> None:
        look = Mien.Look.new_for_key("agent-42")
        look.set_shape("Cat")
        with self.assertRaises(GLib.Error) as caught:
            look.set_shape("catt")
        self.assertEqual(caught.exception.code, Mien.Error.UNKNOWN_NAME)
        self.assertEqual(look.get_shape(), "cat")
        self.assertIn("cat", Mien.Catalog().list(Mien.Kind.SHAPE))

    def test_mouths_blend(self) -> None:
        _, narrow = Mien.Mouth.parse("1,0,0,0,0,0")
        _, wide = Mien.Mouth.parse("3,1,0,0,0,0")
        blend = narrow.blend(wide, 0.5)
        self.assertEqual((blend.width, blend.bend), (2, 0.5))

    def test_a_snapshot_is_saved(self) -> None:
        canvas = Mien.Canvas()
        canvas.set_size(64)
        picture = Mien.Character(state="thinking").snapshot(canvas)
        with tempfile.TemporaryDirectory() as folder:
            path = str(Path(folder, "still.png"))
            picture.save(path)
            saved = Mien.Image.new_from_path(path)
        self.assertEqual(saved.get_width(), 64)
        self.assertTrue(Mien.Diff.new(picture.render(), saved, 0).is_match())


class Avatar(unittest.TestCase):
    def test_the_first_example(self) -> None:
        avatar = MienGtk.Avatar(key="agent-42", size=48)
        avatar.props.state = "thinking"

        window = Gtk.Window(child=avatar)
        self.addCleanup(window.destroy)
        window.present()
        while avatar.get_width() == 0:
            GLib.MainContext.default().iteration(True)
        self.assertEqual(avatar.get_state(), "thinking")
        self.assertEqual(avatar.measure(Gtk.Orientation.HORIZONTAL, -1).natural, 48)
        self.assertTrue(avatar.props.look.equal(Mien.Look.new_for_key("agent-42")))

    def test_outfit_is_a_boolean(self) -> None:
        avatar = MienGtk.Avatar(key="agent-42", outfit=True, eye_style="owl")
        self.assertIs(avatar.props.outfit, True)
        self.assertEqual(avatar.props.look.get_trait("outfit"), "true")
        avatar.props.outfit = False
        self.assertEqual((avatar.props.accessory, avatar.props.eye_style), ("none", "owl"))
        self.assertIn("beanie", Mien.Catalog().list(Mien.Kind.ACCESSORY))

    def test_constructors_give_their_own_types(self) -> None:
        for kind in (MienGtk.Avatar, MienGtk.AvatarStack, MienGtk.HudPlate, MienGtk.Paintable):
            self.assertIsInstance(kind.new(), kind)
        avatar = MienGtk.Avatar.new_for_key("agent-42", 32)
        self.assertEqual((avatar.get_key(), avatar.get_size()), ("agent-42", 32))
        self.assertTrue(Mien.Character.new_for_key("agent-42").get_look().equal(avatar.get_look()))

    def test_accessors_are_the_properties(self) -> None:
        cases: dict[type, dict[str, object]] = {
            MienGtk.Avatar: {"backdrop": True, "display_name": "Ada", "alternative_text": "Busy"},
            MienGtk.Paintable: {"size": 20, "circle": True, "display_name": "Ada"},
            MienGtk.AvatarStack: {
                "keys": ["ada", "bo"],
                "model": Gtk.StringList(),
                "size": 20,
                "max": 2,
                "total": 9,
            },
            MienGtk.HudPlate: {"title": "Indexing", "value": "Soon", "size": 20},
        }
        for kind, values in cases.items():
            instance = kind()
            for name, value in values.items():
                with self.subTest(kind=kind, name=name):
                    getattr(instance, f"set_{name}")(value)
                    self.assertEqual(instance.get_property(name), value)
                    self.assertEqual(getattr(instance, f"get_{name}")(), value)

        plate = MienGtk.HudPlate()
        plate.set_hud(Mien.Hud.new_from_json('{"kind": "progress", "value": 0.5}'))
        self.assertEqual(plate.get_hud().get_kind(), "progress")

    def test_an_unknown_state_raises(self) -> None:
        with self.assertRaisesRegex(GLib.Error, "thinking"):
            MienGtk.Avatar().set_state("thinkng")


if __name__ == "__main__":
    unittest.main()
