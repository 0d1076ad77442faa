"""The example Live2D package is what its source and `mien import` make."""

import json
import sys
import tempfile
import unittest
from pathlib import Path

from project import SOURCE, TARGETS, is_on, run

PACKAGE = SOURCE / "demos/packages/sorrel"
MIEN = TARGETS["mien"]


def contents(folder):
    """Leaves out the texture's bytes, which depend on the version of librsvg."""
    return {
        str(path.relative_to(folder)): b"" if path.suffix == ".png" else path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


@unittest.skipUnless(is_on("live2d"), "live2d is off")
class Example(unittest.TestCase):
    def test_the_model_is_what_the_script_writes(self):
        with tempfile.TemporaryDirectory() as folder:
            run(sys.executable, SOURCE / "demos/models/sorrel/build.py", folder)
            written = contents(Path(folder))
        committed = contents(PACKAGE / "avatar")
        self.assertIn("sorrel.moc3", written)
        self.assertEqual(sorted(written), sorted(committed))
        self.assertEqual([name for name in written if written[name] != committed[name]], [])

    def test_the_package_has_no_findings(self):
        self.assertEqual(json.loads(run(MIEN, "validate", PACKAGE)), {"issues": []})

    def test_the_profile_is_the_suggested_one_and_uses_every_file(self):
        scan = json.loads(run(MIEN, "scan", PACKAGE / "avatar"))
        avatar = json.loads((PACKAGE / "character.json").read_text())["avatar"]
        self.assertEqual({key: avatar[key] for key in scan["suggested"]}, scan["suggested"])

        bindings = [*avatar["states"].values(), *avatar["gestures"].values()]
        groups = [motion["group"] for binding in bindings for motion in binding["motions"]]
        self.assertCountEqual(groups, scan["motionGroups"])
        self.assertEqual(
            {name: binding["expression"] for name, binding in avatar["emotions"].items()},
            {expression["id"]: expression["id"] for expression in scan["expressions"]},
        )

    def test_the_package_is_small(self):
        self.assertLess(sum(path.stat().st_size for path in PACKAGE.rglob("*.*")), 400_000)


if __name__ == "__main__":
    unittest.main()
