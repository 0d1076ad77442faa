#!/usr/bin/env python3
"""Writes the seeds of fuzz-zip.c into a folder, and then a stamp. Usage: MODEL FOLDER STAMP"""

import sys
from dataclasses import replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "fixtures"))

import zipkit  # noqa: E402
from zipkit import Entry, encode, flagged, rename, under, write  # noqa: E402

MARK = b'{"schemaVersion": 1, "id": "a", "name": "A", "avatar": {"type": "mark"}}'


def stored(entries: list[Entry]) -> list[Entry]:
    return [replace(entry, deflated=False) for entry in entries]


def main() -> None:
    model, folder, stamp = map(Path, sys.argv[1:])
    doll = zipkit.read_folder(model)
    named = under("ソフト", rename(doll, "doll", "表情"))
    mark = {"a/character.json": MARK, "a/利用規約.txt": b"terms"}
    odd = [Entry(b"../b"), Entry(b"/c/"), Entry(b"__MACOSX/._a"), Entry(b"d", b"..", is_link=True)]
    seeds = {
        "stored": stored(encode(doll)),
        "deflated": flagged(named),
        "shift-jis": stored(encode(named, "cp932", "\\")),
        "descriptors": flagged(mark, zipkit.DESCRIPTOR_FLAG),
        "zip64": [replace(entry, is_zip64=True) for entry in stored(encode(mark, "gbk"))],
        "unicode-paths": zipkit.with_unicode_paths(mark),
        "odd-names": stored(encode(mark) + odd + encode(mark)),
        "bad-encrypted": flagged(mark, zipkit.ENCRYPTED_FLAG),
        "bad-nested": stored([Entry(b"a.zip", write(encode(mark)))]),
        "bad-size": [Entry(b"character.json", MARK, declared_size=9)],
    }
    folder.mkdir(exist_ok=True)
    for name, entries in seeds.items():
        (folder / f"{name}.zip").write_bytes(write(entries))
    stamp.touch()


if __name__ == "__main__":
    main()
