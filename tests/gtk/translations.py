"""A template has its sources' messages.

Usage: translations.py FOLDER... -- XGETTEXT_OPTION...
The folders hold the sources, and the first has the `po` folder.
"""

import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SEPARATOR = sys.argv.index("--")
FOLDERS = [ROOT / folder for folder in sys.argv[1:SEPARATOR]]
OPTIONS = sys.argv[SEPARATOR + 1 :]
PO = FOLDERS[0] / "po"
[TEMPLATE] = PO.glob("*.pot")
ADVICE = f"list every source in POTFILES, and run: meson compile {TEMPLATE.stem}-update-po"


def messages(template):
    """All but the header, which has a date."""
    return sorted(template.strip().split("\n\n")[1:])


class Translations(unittest.TestCase):
    def test_the_template_is_up_to_date(self):
        # Every source, so that one missing from POTFILES shows too.
        paths = [path for folder in FOLDERS for path in folder.rglob("*")]
        sources = sorted(str(path) for path in paths if path.suffix in {".c", ".desktop", ".ui"})
        command = ["xgettext", *OPTIONS, "--output=-", *sources]
        fresh = subprocess.check_output(command, encoding="utf-8")
        self.assertEqual(messages(TEMPLATE.read_text("utf-8")), messages(fresh), ADVICE)

    @unittest.skipUnless((PO / "de.po").exists(), "there is no German")
    def test_german_is_complete(self):
        self.assertEqual(subprocess.call(["msgcmp", PO / "de.po", TEMPLATE]), 0, ADVICE)

    def test_every_translation_is_listed_and_valid(self):
        paths = sorted(PO.glob("*.po"))
        self.assertEqual([path.stem for path in paths], (PO / "LINGUAS").read_text().split())
        for path in paths:
            self.assertEqual(subprocess.call(["msgfmt", "--check", "-o", "/dev/null", path]), 0)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
