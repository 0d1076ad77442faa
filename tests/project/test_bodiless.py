"""Without its bodies, Mien draws marks as ever, and refuses the rest by the option's name."""

import json
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from project import SOURCE, TARGETS, run

MIEN = TARGETS["mien-bodiless"]
PACKAGES = SOURCE / "demos/packages"
SPEC = SOURCE / "demos/lowpoly/humanoid.spec.py"


class Bodiless(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="mien-test-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(contents))
        return path

    def assert_refused(self, option, *arguments):
        before = set(self.folder.iterdir())
        result = subprocess.run(
            [MIEN, *arguments], cwd=self.folder, capture_output=True, text=True, check=False
        )
        self.assertEqual(result.returncode, 1, (arguments, result.stderr))
        self.assertRegex(result.stderr, f"^mien: .*built without .* -D{option}=enabled\n$")
        self.assertEqual(set(self.folder.iterdir()), before)
        return result.stdout

    def assert_no_character(self, option, path):
        self.assert_refused(option, "render", "--character", path, "-o", "a.png")
        issues = json.loads(self.assert_refused(option, "validate", path))["issues"]
        self.assertEqual([issue["code"] for issue in issues], ["unsupported-body"])

    def test_models(self):
        model = PACKAGES / "sorrel/avatar"
        old = self.write("old/index.json", {"model": "a.moc", "textures": ["a.png"]})
        for path in [model.parent, model, model / "sorrel.model3.json", old, old.parent]:
            self.assert_no_character("live2d", path)
        self.assert_refused("live2d", "scan", model)
        self.assert_refused("live2d", "import", model, "-o", "package")
        self.assert_refused("live2d", "inspect", "--character", model)

    def test_specs(self):
        avatar = {"type": "lowpoly", "modelAssetId": SPEC.name}
        record = self.write("p/character.json", {"schemaVersion": 1, "id": "p", "avatar": avatar})
        shutil.copy(SPEC, record.parent)
        for path in [SPEC, record.parent, self.write("a.json", {"character": {"skeleton": {}}})]:
            self.assert_no_character("lowpoly", path)
        self.assert_refused("lowpoly", "mesh", SPEC, "-o", "a.glb")
        self.assert_refused("lowpoly", "mesh", "--new", "spider")

    def test_help_names_the_option(self):
        self.assertIn("-Dlive2d", run(MIEN, "inspect", "--help"))
        self.assertIn("-Dlowpoly", run(MIEN, "mesh", "--help"))

    def test_live2d_clips_play_on_marks(self):
        curve = {"Target": "Parameter", "Id": "ParamAngleZ", "Segments": [0, -25, 0, 2, -25]}
        lean = self.write("avatar/lean.motion3.json", {"Meta": {"Duration": 2}, "Curves": [curve]})
        lean.with_name("tilt.mtn").write_text("$fps=30\nPARAM_ANGLE_Z=" + ",".join(["25"] * 60))
        self.write("character.json", {"schemaVersion": 1, "id": "a", "avatar": {"type": "mark"}})
        still = ["render", "--character", self.folder, "--format", "svg", "-o", "-"]
        pictures = {run(MIEN, *still)}
        for clip in ["lean", "tilt"]:
            picture = run(MIEN, *still, "--motion", clip)
            self.assertEqual(picture, run(TARGETS["mien"], *still, "--motion", clip))
            pictures.add(picture)
        self.assertEqual(len(pictures), 3)


if __name__ == "__main__":
    unittest.main()
