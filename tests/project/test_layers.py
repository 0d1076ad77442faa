"""A folder of src/ includes only from itself and from the rows above its own."""

import re
import unittest

from project import SOURCE

ROWS = [
    {"base"},
    {"scene"},
    {"paint"},
    {"motion"},
    {"face"},
    {"mark", "live2d", "lowpoly"},
    {"director"},
    {"character"},
    {"agent"},
    {"gtk", "cli"},
]
FOLDERS = set().union(*ROWS)


def allowed_in(folder):
    if folder == "gtk":  # It is built on the public API alone.
        return {folder}
    row = next(index for index, folders in enumerate(ROWS) if folder in folders)
    return {folder}.union(*ROWS[:row])


def included_folders(path):
    """Also gives "..", which would get round the rule."""
    quoted = re.findall(r'^\s*#\s*include\s*"([^/"]+)/', path.read_text(), re.MULTILINE)
    angled = re.findall(r"^\s*#\s*include\s*<([^/>]+)/", path.read_text(), re.MULTILINE)
    return set(quoted) | (set(angled) & FOLDERS)


class Layers(unittest.TestCase):
    def test_every_folder_has_a_row(self):
        folders = {path.name for path in (SOURCE / "src").iterdir() if path.is_dir()}
        self.assertEqual(folders - FOLDERS, set())

    def test_includes_point_upwards(self):
        paths = sorted(SOURCE.glob("src/*/*.[ch]"))
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(str(path.relative_to(SOURCE))):
                self.assertEqual(included_folders(path) - allowed_in(path.parent.name), set())


if __name__ == "__main__":
    unittest.main()
