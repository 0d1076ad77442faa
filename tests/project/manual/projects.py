"""Follows a page's example of a new project, whose files and commands are blocks of the page."""

import os
import shlex
import subprocess

from .compilers import flags
from .programs import bindings_environment
from .scaffolds import scaffold_of
from .shell import BASH


def write_package_file(folder):
    """Lets pkg-config find this build, as it would find an installed one."""
    words = flags("mien")
    compiling = [word for word in words if word.startswith("-I")]
    linking = [word for word in words if word not in compiling]
    (folder / "mien-1.pc").write_text(
        "Name: Mien\nDescription: This build\nVersion: 1\n"
        f"Cflags: {shlex.join(compiling)}\nLibs: {shlex.join(linking)}\n"
    )


class Project:
    def __init__(self, blocks, folder, prelude=""):
        self.folder = folder / "project"
        self.folder.mkdir()
        self.prelude = prelude
        self.commands = []
        for block in blocks:
            if name := scaffold_of(block).file:
                (self.folder / name).write_text(block.text)
            else:
                self.commands += block.text.splitlines()

        write_package_file(folder)
        paths = filter(None, [str(folder), os.environ.get("PKG_CONFIG_PATH")])
        self.environment = bindings_environment() | {
            "PKG_CONFIG_PATH": os.pathsep.join(paths),
            "PYTHONDONTWRITEBYTECODE": "1",
            "CI": "",
            "MIEN_UPDATE_GOLDENS": "",
        }

    def run(self, line, fails=False):
        """Returns all that a command prints. It must fail if its comment says so."""
        result = subprocess.run(
            [BASH, "-c", f"ulimit -c 0\n{self.prelude}\n{line}"],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        assert (result.returncode != 0) == (fails or "# fails" in line), f"{line}\n{result.stdout}"
        return result.stdout

    def edit(self, name, old, new):
        path = self.folder / name
        path.write_text(path.read_text().replace(old, new))

    def read_folder(self, name):
        return {path.name: path.read_bytes() for path in self.folder.glob(f"{name}/*")}
