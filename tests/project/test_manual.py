"""Every example in the manual is compiled or run, and all that it links to or names is there."""

import configparser
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from manual import programs, shell
from manual.pages import Page
from manual.projects import Project
from manual.scaffolds import NOT_RUN, SCAFFOLDS, scaffold_of, write_files
from project import LIBRARIES, SOURCE, TARGETS, option, run

README = SOURCE / "README.md"
PAGES = {path: Page(path) for path in [README, *sorted(SOURCE.glob("docs/**/*.md"))]}
BLOCKS = [block for page in PAGES.values() for block in page.blocks]

COMMANDS = {
    "sh": shell.check_script,
    "console": shell.check_session,
    "settings": shell.check_settings,
    "shown": shell.check_shown_file,
}
LANGUAGES = {"c", "python", "js", "vala", "xml", "css"}


def kind_of(block):
    scaffold = scaffold_of(block)
    roles = {
        "project": scaffold.project,
        "file": scaffold.file,
        "shown": scaffold.shows,
        "settings": scaffold.event,
        "excused": scaffold.excuse,
    }
    return next((role for role in roles if roles[role]), block.language)


def library_of(block):
    is_plain = block.language in ("c", "python")
    return "mien" if is_plain and not re.search("(?i)gtk|adw|avatar\\b", block.text) else "mien-gtk"


def blocks_of(library, *kinds):
    return [block for block in BLOCKS if kind_of(block) in kinds and library_of(block) == library]


def python_with_gi():
    """The first Python on the path is often a private one, without PyGObject."""
    for name in filter(shutil.which, [sys.executable, "/usr/bin/python3"]):
        if subprocess.run([name, "-c", "import gi"], capture_output=True).returncode == 0:
            return name
    return None


class Text(unittest.TestCase):
    def test_every_block_has_a_check(self):
        known = {"project", "file", "excused", "ini", *COMMANDS, *LANGUAGES}
        self.assertEqual([str(block) for block in BLOCKS if kind_of(block) not in known], [])

    def test_every_scaffold_is_for_one_block(self):
        for scaffold in SCAFFOLDS:
            self.assertEqual(sum(map(scaffold.fits, BLOCKS)), 1, scaffold)
        for start in NOT_RUN:
            self.assertTrue(any(start in block.text for block in BLOCKS), start)

    def test_a_command_reads_every_file_that_is_shown(self):
        for block in BLOCKS:
            if kind_of(block) == "file":
                name = Path(scaffold_of(block).file).parts[0]
                others = PAGES[block.path].blocks
                lines = "".join(other.text for other in others if kind_of(other) in COMMANDS)
                self.assertIn(name, lines.split(), block)

    def test_a_wrap_file_provides_the_libraries(self):
        """It is only read here; ./dev distcheck builds a subproject."""
        for block in BLOCKS:
            if block.language == "ini":
                wrap = configparser.ConfigParser()
                wrap.read_string(block.text)
                names = wrap["provide"]["dependency_names"].split(", ")
                self.assertLessEqual({f"{name}-1" for name in LIBRARIES}, set(names))

    def test_links_anchors_and_pictures_exist(self):
        for page in PAGES.values():
            for path, anchor in page.links():
                with self.subTest(page.path.name, link=path.name, anchor=anchor):
                    self.assertTrue(path.exists())
                    self.assertTrue(not anchor or anchor in PAGES[path].anchors())

    def test_the_readme_links_to_every_page(self):
        linked = {path for path, _ in PAGES[README].links()}
        self.assertEqual(set(SOURCE.glob("docs/*.md")) - linked, set())

    def test_every_picture_is_shown(self):
        shown = {path for page in PAGES.values() for path, _ in page.links()}
        self.assertEqual(set(SOURCE.glob("docs/pictures/*.png")) - shown, set())

    def test_the_functions_and_types_that_are_named_are_public(self):
        headers = "".join(path.read_text() for path in SOURCE.glob("include/*/*.h*"))
        internals = "".join(path.read_text() for path in SOURCE.glob("src/**/*.h"))
        for page in PAGES.values():
            spans = " ".join(page.code_spans())
            known = headers + internals if page.path.name == "architecture.md" else headers
            for name in re.findall(r"\bmien_\w+(?=\()|\bMien[A-Z]\w+\b(?![-.])", spans):
                with self.subTest(page.path.name, name=name):
                    self.assertTrue(re.search(rf"\b{name}\b", known))

    def test_the_figures_of_the_readme_are_the_measured_ones(self):
        def numbers(text):
            return set(re.findall(r"\d+(?:\.\d+)?", text))

        headlines = numbers(PAGES[README].prose.split("## Speed")[1].split("##")[0])
        self.assertEqual(headlines - numbers(PAGES[SOURCE / "docs/performance.md"].prose), set())


class Scratch(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        root = tempfile.TemporaryDirectory(prefix="mien-test-")
        cls.addClassCleanup(root.cleanup)
        cls.root = Path(root.name)
        write_files(cls.root / "given")

    def folder_for(self, path):
        """A new folder with the files that a page names or shows."""
        folder = Path(tempfile.mkdtemp(dir=self.root))
        shutil.copytree(self.root / "given", folder, dirs_exist_ok=True)
        for block in PAGES[path].blocks:
            if kind_of(block) == "file":
                (folder / scaffold_of(block).file).write_text(block.text)
        return folder

    def need_bindings(self, target, tool):
        if target not in TARGETS or option("b_sanitize") != "none":
            self.skipTest(f"this build has no {target} that an interpreter can load")
        if not tool and option("tests") != "enabled":
            self.skipTest("the language is not installed")
        self.assertTrue(tool, "the language is not installed")

    def check_c(self, library, *kinds):
        blocks = blocks_of(library, *kinds)
        program = programs.build_c(blocks, library, self.root)
        for block in blocks:
            with self.subTest(str(block)):
                run(program, block.name, cwd=self.folder_for(block.path))

    def check_python(self, library, typelib):
        interpreter = python_with_gi()
        self.need_bindings(typelib, interpreter)
        examples = [(block, self.folder_for(block.path)) for block in blocks_of(library, "python")]
        self.assertEqual(programs.run_python(interpreter, examples, library), len(examples))


class Examples(Scratch):
    def test_commands(self):
        for path, page in PAGES.items():
            folder = self.folder_for(path)
            for block in page.blocks:
                if kind_of(block) in COMMANDS:
                    with self.subTest(str(block)):
                        COMMANDS[kind_of(block)](block, folder)

    def test_c(self):
        self.check_c("mien", "c")

    def test_python(self):
        self.check_python("mien", "Mien-1.typelib")

    def check_golden_project(self, name, source, prelude=""):
        blocks = [block for block in BLOCKS if scaffold_of(block).project == name]
        project = Project(blocks, Path(tempfile.mkdtemp(dir=self.root)), prelude)
        *set_up, first, update, check = project.commands
        names = {"idle.png", "thinking.png", "success.png"}
        summary = r"wrote \S*idle.png, \S*thinking.png, \S*success.png;"

        for line in set_up:
            project.run(line)
        self.assertIn("idle.png: no such golden", project.run(first))
        self.assertRegex(project.run(update), summary)
        project.run(check)
        recorded = project.read_folder("golden")
        self.assertEqual(set(recorded), names)

        project.edit(source, "agent-42", "agent-7")
        self.assertIn("golden/idle.diff.png", project.run(check, fails=True))
        self.assertIn("while CI is set", project.run(f"CI=true {update}"))
        self.assertLess(recorded.items(), project.read_folder("golden").items())

        self.assertRegex(project.run(update), summary)
        self.assertEqual(set(project.read_folder("golden")), names)

    def test_goldens_with_meson(self):
        self.check_golden_project("meson", "test-faces.c")

    def test_goldens_with_pytest(self):
        python = python_with_gi()
        self.need_bindings("Mien-1.typelib", python)
        prelude = f'pytest() {{ {shlex.quote(python)} -m pytest "$@"; }}'
        self.check_golden_project("pytest", "test_faces.py", prelude)


@unittest.skipUnless("mien-gtk" in LIBRARIES, "GTK is off")
class GtkExamples(Scratch):
    def test_c_ui_files_and_css(self):
        self.check_c("mien-gtk", "c", "xml", "css")

    def test_python(self):
        self.check_python("mien-gtk", "MienGtk-1.typelib")

    def test_javascript(self):
        self.need_bindings("MienGtk-1.typelib", shutil.which("gjs"))
        for block in blocks_of("mien-gtk", "js"):
            with self.subTest(str(block)):
                programs.run_javascript(block, self.folder_for(block.path))

    def test_vala(self):
        self.need_bindings("mien-gtk-1.vapi", shutil.which("valac"))
        for block in blocks_of("mien-gtk", "vala"):
            with self.subTest(str(block)):
                programs.run_vala(block, self.folder_for(block.path))


if __name__ == "__main__":
    unittest.main()
