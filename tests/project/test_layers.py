"""A folder of src/ includes only from itself and from the rows above its own."""

import re
import unittest
from pathlib import PurePosixPath

from project import SOURCE

BODIES = {f"bodies/{path.name}" for path in (SOURCE / "src/bodies").iterdir() if path.is_dir()}
ROWS = [
    {"base"},
    {"scene"},
    {"raster", "keyframes"},
    {"text"},
    {"formats"},
    {"golden", "motion"},
    {"face"},
    {"director"},
    {"overlay"},
    {"bodies", *BODIES},
    {"package"},
    {"character"},
    {"compose"},
    {"animation"},
    {"agent"},
    {"svg"},
    {"cli"},
]
# These are built on the public API, and may include no more than is listed.
CLIENTS = {
    "gtk": set(),
    "apps/common": set(),
    "apps/companion": {"apps/common", "cli"},
    "apps/studio": {"apps/common", "base", "svg"},
}
FOLDERS = set().union(*ROWS, CLIENTS)


def allowed_in(folder):
    if folder in CLIENTS:
        return {folder, *CLIENTS[folder]}
    row = next(index for index, folders in enumerate(ROWS) if folder in folders)
    # A body fills in an entry of the table, and the table lists every body.
    beside = BODIES if folder == "bodies" else {"bodies"} if folder in BODIES else set()
    return {folder}.union(*ROWS[:row], beside)


def included_folders(path):
    """Also gives "..", which would get round the rule."""
    names = re.findall(r'^\s*#\s*include\s*(["<])([^">]+/[^">]+)', path.read_text(), re.MULTILINE)
    folders = {(mark, str(PurePosixPath(name).parent)) for mark, name in names}
    return {folder for mark, folder in folders if mark == '"' or folder in FOLDERS - {"gtk"}}


def folder_of(path):
    return str(path.parent.relative_to(SOURCE / "src"))


PATHS = sorted(SOURCE.glob("src/**/*.[ch]"))


class Layers(unittest.TestCase):
    def test_every_folder_has_a_row(self):
        self.assertEqual({folder_of(path) for path in PATHS} - FOLDERS, set())

    def test_includes_point_upwards(self):
        self.assertTrue(PATHS)
        for path in PATHS:
            folder = folder_of(path)
            against = {(folder, other) for other in included_folders(path) - allowed_in(folder)}
            with self.subTest(str(path.relative_to(SOURCE))):
                self.assertEqual(against, set())


if __name__ == "__main__":
    unittest.main()
