#!/usr/bin/env python3
"""Write the files of some folders that match a pattern as a C table of data.h's MienDataFile.

Usage: embed.py OUTPUT DEPFILE TABLE PATTERN FOLDER...
"""

import sys
from pathlib import Path

BYTES_A_LINE = 24


def c_array(name: str, contents: bytes) -> str:
    rows = (contents[i : i + BYTES_A_LINE] for i in range(0, len(contents), BYTES_A_LINE))
    body = "".join("  " + ",".join(map(str, row)) + ",\n" for row in rows)
    return f"static const unsigned char {name}[] = {{\n{body}}};\n"


def c_source(symbol: str, files: dict[str, Path]) -> str:
    arrays = [c_array(f"file{i}", path.read_bytes()) for i, path in enumerate(files.values())]
    rows = [f'  {{ "{name}", file{i}, sizeof file{i} }},\n' for i, name in enumerate(files)]
    table = [f"const MienDataFile {symbol}[] = {{\n", *rows, "  { NULL, NULL, 0 },\n};\n"]
    return "\n".join(['#include "base/data.h"\n', *arrays, "".join(table)])


def make_escaped(path: Path) -> str:
    return str(path).replace("$", "$$").replace("#", "\\#").replace(" ", "\\ ")


def main() -> None:
    output, depfile = map(Path, sys.argv[1:3])
    symbol, pattern = sys.argv[3:5]
    folders = map(Path, sys.argv[5:])
    files = {
        path.relative_to(folder.parent).as_posix(): path
        for folder in sorted(folders)
        for path in sorted(folder.rglob(pattern))
    }
    output.write_text(c_source(symbol, files), encoding="utf-8")

    # A folder changes when a file is added to it, so a new shape needs no edit to the build.
    inputs = {*files.values(), *(path.parent for path in files.values())}
    depfile.write_text(
        f"{make_escaped(output)}: {' '.join(map(make_escaped, sorted(inputs)))}\n", encoding="utf-8"
    )


if __name__ == "__main__":
    main()
