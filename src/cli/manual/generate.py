#!/usr/bin/env python3
"""Usage: generate.py FOLDER VERSION MIEN

Writes the manual page and the completion scripts. Each is its template, with every line such as
@COMMANDS@ replaced by what the command's help says.
"""

import sys
from pathlib import Path

import man
import shells
from commands import read_commands

WRITERS = {
    "mien.1": ("mien.1.in", man.parts),
    "mien": ("mien.bash.in", shells.bash),
    "_mien": ("mien.zsh.in", shells.zsh),
    "mien.fish": ("mien.fish.in", shells.fish),
}


def main(folder: str, version: str, program: str) -> None:
    commands = read_commands(program)
    for name, (template, write_parts) in WRITERS.items():
        text = Path(__file__).with_name(template).read_text().replace("@VERSION@", version)
        for mark, lines in write_parts(commands).items():
            text = text.replace(f"@{mark}@", "\n".join(lines))
        Path(folder, name).write_text(text)


if __name__ == "__main__":
    main(*sys.argv[1:])
