"""What `meson install` leaves is enough to build and run a program."""

import os
import re
import shlex
import tempfile
import unittest
from pathlib import Path

from project import BUILD, CC, LIBRARIES, SOURCE, TARGETS, option, public_headers, run

NAMESPACES = {"mien": "Mien-1", "mien-gtk": "MienGtk-1"}


class Install(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="mien-test-")
        cls.addClassCleanup(folder.cleanup)
        cls.root = Path(folder.name)
        run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", cls.root)

        # A sysroot would move the dependencies too.
        for path in cls.root.rglob("*.pc"):
            path.write_text(path.read_text().replace("prefix=", f"prefix={cls.root}", 1))

    def installed(self, folder_option):
        return self.root / Path(option("prefix"), option(folder_option)).relative_to("/")

    def flags(self, package):
        folder = self.installed("libdir") / "pkgconfig"
        search = os.pathsep.join([str(folder), os.environ.get("PKG_CONFIG_PATH", "")])
        environment = os.environ | {"PKG_CONFIG_PATH": search}
        return shlex.split(run("pkg-config", "--cflags", "--libs", package, env=environment))

    def build(self, source, package):
        program = self.root / source.stem
        run(*CC, source, "-o", program, *self.flags(package))
        return program

    def start(self, *command):
        environment = os.environ | {"LD_LIBRARY_PATH": str(self.installed("libdir"))}
        return run(*command, cwd=self.root, env=environment)

    def test_the_public_headers_and_no_others(self):
        folder = self.installed("includedir")
        self.assertEqual(
            {f"{path.parent.name}/{path.name}" for path in folder.rglob("*.h")},
            {f"{name}/{path.name}" for name in LIBRARIES for path in public_headers(name)},
        )

    @unittest.skipUnless("Mien-1.gir" in TARGETS, "introspection is off")
    def test_introspection_data(self):
        for name in map(NAMESPACES.get, LIBRARIES):
            gir = self.installed("datadir") / "gir-1.0" / f"{name}.gir"
            typelib = self.installed("libdir") / "girepository-1.0" / f"{name}.typelib"
            self.assertTrue(gir.is_file(), gir)
            self.assertTrue(typelib.is_file(), typelib)

    @unittest.skipUnless("mien-companion" in TARGETS, "the companion is off")
    def test_the_companion_has_its_desktop_file_and_icon(self):
        data = self.installed("datadir")
        self.assertIn("--one-face", self.start(self.installed("bindir") / "mien-companion", "-h"))
        self.assertTrue((data / "applications/mien-companion.desktop").is_file())
        self.assertTrue((data / "icons/hicolor/scalable/apps/mien-companion.svg").is_file())

    @unittest.skipUnless("mien-studio" in TARGETS, "the studio is off")
    def test_the_studio_has_its_desktop_file_and_icon(self):
        data = self.installed("datadir")
        self.assertIn("[PATH]", self.start(self.installed("bindir") / "mien-studio", "-h"))
        self.assertTrue((data / "applications/mien-studio.desktop").is_file())
        self.assertTrue((data / "icons/hicolor/scalable/apps/mien-studio.svg").is_file())

    def test_each_program_has_a_manual_page_with_its_options(self):
        for name in {"mien", "mien-companion", "mien-studio"} & set(TARGETS):
            page = (self.installed("mandir") / f"man1/{name}.1").read_text().replace("\\-", "-")
            usage = self.start(self.installed("bindir") / name, "--help")
            for spelling in re.findall(r"--[a-z-]+", usage):
                self.assertIn(spelling, page, name)

    def test_completions(self):
        for path in [
            "bash-completion/completions/mien",
            "zsh/site-functions/_mien",
            "fish/vendor_completions.d/mien.fish",
        ]:
            self.assertTrue((self.installed("datadir") / path).is_file(), path)

    @unittest.skipUnless("mien-1.vapi" in TARGETS, "vapi is off")
    def test_vala_bindings(self):
        folder = self.installed("datadir") / "vala" / "vapi"
        self.assertEqual(
            {path.name for path in folder.iterdir()},
            {f"{name}-1.{suffix}" for name in LIBRARIES for suffix in ["vapi", "deps"]},
        )

    @unittest.skipUnless("mien-gtk-1-de.mo" in TARGETS, "translations are off")
    def test_translations(self):
        self.assertTrue((self.installed("localedir") / "de/LC_MESSAGES/mien-gtk-1.mo").is_file())

    def test_a_program_draws_what_the_command_draws(self):
        mien = self.installed("bindir") / "mien"
        self.start(self.build(SOURCE / "tests/project/consumer.c", "mien-1"))
        self.start(mien, "render", "--key", "agent-42", "-o", "command.png")
        self.assertIn('"match":true', self.start(mien, "diff", "command.png", "consumer.png"))

    @unittest.skipUnless("mien-gtk" in LIBRARIES, "GTK is off")
    def test_one_package_is_enough_for_a_widget(self):
        source = self.root / "widget.c"
        source.write_text(
            "#include <mien-gtk/mien-gtk.h>\n"
            "int main(void) { return !mien_get_version() ||\n"
            "  !g_type_is_a(mien_gtk_avatar_get_type(), GTK_TYPE_WIDGET); }\n"
        )
        self.start(self.build(source, "mien-gtk-1"))


if __name__ == "__main__":
    unittest.main()
