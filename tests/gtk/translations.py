"""The template has the sources' messages. Its arguments are the options of xgettext."""

import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PO = ROOT / "src/gtk/po"
TEMPLATE = PO / "mien-gtk-1.pot"
ADVICE = "run: meson compile -C build-test mien-gtk-1-update-po"


def messages(template):
    """All but the header, which has a date."""
    return sorted(template.strip().split("\n\n")[1:])


class Translations(unittest.TestCase):
    def test_the_template_is_up_to_date(self):
        # Every source, so that one missing from POTFILES shows too.
        sources = sorted(ROOT.glob("src/gtk/*.c"))
        command = ["xgettext", *sys.argv[1:], "--output=-", *sources]
        fresh = subprocess.check_output(command, encoding="utf-8")
        self.assertEqual(messages(TEMPLATE.read_text("utf-8")), messages(fresh), ADVICE)

    def test_german_is_complete(self):
        self.assertEqual(subprocess.call(["msgcmp", PO / "de.po", TEMPLATE]), 0, ADVICE)

    def test_every_translation_is_listed_and_valid(self):
        paths = sorted(PO.glob("*.po"))
        self.assertEqual([path.stem for path in paths], (PO / "LINGUAS").read_text().split())
        for path in paths:
            self.assertEqual(subprocess.call(["msgfmt", "--check", "-o", "/dev/null", path]), 0)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
