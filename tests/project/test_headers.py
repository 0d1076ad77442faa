"""The public headers suit strict C and C++, and the umbrella header has them all."""

import shutil
import unittest
from pathlib import Path

from project import BUILD, CC, LIBRARIES, SOURCE, public_headers, run

PACKAGES = {"mien": ["gobject-2.0", "cairo"], "mien-gtk": ["gtk4"]}
STRICT = ["-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Wundef", "-Werror"]


def compile_umbrella(library, compiler, *flags):
    # As system headers, the dependencies are not held to these warnings.
    theirs = run("pkg-config", "--cflags-only-I", *PACKAGES[library]).split()
    includes = [f"-isystem{flag[2:]}" for flag in theirs]
    includes += [f"-I{root / 'include'}" for root in (SOURCE, BUILD)]
    return run(*compiler, *flags, *includes, "-", input=f"#include <{library}/{library}.h>\n")


class Headers(unittest.TestCase):
    def test_c11(self):
        for library in LIBRARIES:
            with self.subTest(library):
                compile_umbrella(library, CC, "-xc", "-std=c11", "-Wstrict-prototypes", *STRICT)

    @unittest.skipUnless(shutil.which("c++"), "there is no C++ compiler")
    def test_cpp(self):
        for library in LIBRARIES:
            for standard in ("c++11", "c++20"):
                with self.subTest(library, standard=standard):
                    compile_umbrella(library, ["c++"], "-xc++", f"-std={standard}", *STRICT)

    def test_the_umbrella_includes_every_header(self):
        for library in LIBRARIES:
            with self.subTest(library):
                rule = compile_umbrella(library, CC, "-xc", "-MM")
                included = {Path(word).name for word in rule.split()}
                self.assertEqual({path.name for path in public_headers(library)} - included, set())

    def test_functions_have_c_linkage(self):
        for library in LIBRARIES:
            for header in public_headers(library):
                text = header.read_text()
                if "_API\n" in text:
                    self.assertTrue("G_BEGIN_DECLS" in text, header)


if __name__ == "__main__":
    unittest.main()
