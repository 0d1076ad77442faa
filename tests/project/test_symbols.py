"""A library exports what its headers declare and its symbol list names, and nothing else."""

import re
import unittest

from project import LIBRARIES, SOURCE, public_headers, run

SYMBOL_LISTS = {"mien": "src/mien.map", "mien-gtk": "src/gtk/mien-gtk.map"}

# G_DECLARE_FINAL_TYPE(MienLook, mien_look, ...) declares mien_look_get_type().
DECLARATION = re.compile(
    r"^MIEN(?:_GTK)?_API\s+(?:G_DECLARE_\w+\(\w+,\s*(?P<type>\w+)|[^(;]*?(?P<function>\w+)\()",
    re.MULTILINE,
)


def exported(library):
    rows = map(str.split, run("nm", "--dynamic", "--defined-only", LIBRARIES[library]).splitlines())
    # An absolute symbol is the name of a version.
    return {name.partition("@")[0] for _, kind, name in rows if kind != "A"}


def listed(library):
    text = (SOURCE / SYMBOL_LISTS[library]).read_text()
    return set(re.findall(r"^\s*(\w+);", text, re.MULTILINE))


def declared(library):
    return {
        match["function"] or match["type"] + "_get_type"
        for header in public_headers(library)
        for match in DECLARATION.finditer(header.read_text())
    }


class Symbols(unittest.TestCase):
    def test_exports_are_the_symbol_list(self):
        for library in LIBRARIES:
            with self.subTest(library):
                self.assertEqual(exported(library), listed(library))

    def test_exports_are_the_declarations(self):
        for library in LIBRARIES:
            with self.subTest(library):
                self.assertEqual(exported(library), declared(library))

    def test_the_core_loads_no_toolkit(self):
        loaded = re.findall(r"^\s*(\S+) =>", run("ldd", LIBRARIES["mien"]), re.MULTILINE)
        self.assertIn("libcairo.so.2", loaded)
        self.assertEqual([name for name in loaded if re.match("libg[td]k|libadwaita", name)], [])


if __name__ == "__main__":
    unittest.main()
