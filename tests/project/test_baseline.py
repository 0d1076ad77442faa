"""Nothing that a release has offered goes or changes. docs/compatibility.md has the promise.

With MIEN_FREEZE=1, what is new is added to the baseline. Nothing is ever taken out of it.
"""

import os
import platform
import shutil
import subprocess
import unittest

import promises
from project import LIBRARIES, SOURCE, TARGETS, is_on, option, run

BASELINE = SOURCE / "tests/project/baseline"
IS_FREEZING = os.environ.get("MIEN_FREEZE") == "1"


class Baseline(unittest.TestCase):
    def check(self, name, lines):
        path = BASELINE / f"{name}.txt"
        promised = set(path.read_text().splitlines())
        self.assertEqual(sorted(promised - lines), [], "these were released, and must stay")
        if IS_FREEZING:
            path.write_text("".join(f"{line}\n" for line in sorted(lines)))
        else:
            self.assertEqual(sorted(lines - promised), [], "these are new: run './dev freeze'")

    def test_introspection_data(self):
        if "Mien-1.gir" not in TARGETS:
            self.skipTest("introspection is off")
        for name in ["Mien-1", "MienGtk-1"][: len(LIBRARIES)]:
            with self.subTest(name):
                self.check(name, promises.of_gir(name))

    @unittest.skipUnless(is_on("live2d") and is_on("lowpoly"), "a body is off, with its commands")
    def test_commands_and_options(self):
        self.check("command", promises.of_command())

    def test_catalog_names(self):
        self.check("catalog", promises.of_catalog())

    @unittest.skipUnless(shutil.which("abidiff"), "abidiff is not installed")
    @unittest.skipUnless(platform.machine() == "x86_64", "the baseline is that of x86-64")
    @unittest.skipUnless(option("debug"), "without debug information, only names would be compared")
    @unittest.skipUnless(option("b_sanitize") == "none", "the plain build checks this")
    def test_binary_interface(self):
        for name, library in LIBRARIES.items():
            with self.subTest(name):
                self.check_library(name, library)

    def check_library(self, name, library):
        baseline = BASELINE / f"{name}-1.abi"
        built = library.with_name(baseline.name)
        run(
            *["abidw", "--headers-dir", SOURCE / "include", "--drop-private-types"],
            *["--drop-undefined-syms", "--no-corpus-path", "--no-comp-dir-path", "--no-show-locs"],
            *["--no-elf-needed", "--short-locs", "--type-id-style", "hash"],
            *["--exported-interfaces-only", "--out-file", built, library],
        )
        command = ["abidiff", "--no-added-syms", baseline, built]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        if IS_FREEZING:
            shutil.copyfile(built, baseline)


if __name__ == "__main__":
    unittest.main()
