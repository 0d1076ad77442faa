"""Reads the commands and their options from the help of the built `mien`."""

import os
import re
import subprocess
from dataclasses import dataclass, field

OPTION = re.compile(r"  (?:-(\w), )?--([a-z-]+)(?:=(\S+))? +(\S.*)")
# "png, svg or pdf" or "acp, codex", where a description or its last clause starts.
CHOICES = re.compile(
    r"(?:^|: |a folder, )((?:[a-z-]+, )*[a-z-]+,? or [a-z-]+|(?:[a-z-]+, )+[a-z-]+$)"
)
SHARED_GROUPS = ("Who", "How")


@dataclass
class Value:
    """What a shell can offer for an option, or for a command's other words."""

    words: list[str] = field(default_factory=list)
    catalog: str = ""  # what to ask `mien list` for
    paths: str = ""  # "files" or "folders"


@dataclass
class Option:
    letter: str
    name: str
    placeholder: str
    description: str
    group: str
    value: Value

    @property
    def spellings(self) -> list[str]:
        return [f"-{self.letter}"] * bool(self.letter) + [f"--{self.name}"]


@dataclass
class Command:
    name: str
    summary: str
    synopsis: str
    description: str
    options: list[Option]
    actions: list[str]  # one of which is its first word
    value: Value


def ask(program: str, *arguments: str) -> str:
    # GLib translates its headings.
    environment = os.environ | {"LC_ALL": "C"}
    return subprocess.check_output([program, *arguments], env=environment, text=True)


def find_value(name: str, placeholder: str, description: str, kinds: list[str]) -> Value:
    if placeholder in ("FILE", "PATH"):
        return Value(paths="files")
    for kind in (name, name + "s", name[:-1] + "ies"):
        if kind in kinds and placeholder != "JSON":
            return Value(catalog=kind, paths="files" if "path" in description else "")
    choices = CHOICES.search(re.sub(r" \(.*?\)", "", description))
    words = re.split(r",? or |, ", choices[1]) if choices else []
    return Value(words, paths="folders" if placeholder == "DIR" else "")


def read_options(paragraphs: list[str], kinds: list[str]) -> list[Option]:
    options = []
    for heading, *lines in map(str.splitlines, paragraphs):
        for line in lines:
            match = OPTION.fullmatch(line)
            if not match:
                raise ValueError(f"not an option: {line!r}")
            letter, name, placeholder, description = match.groups("")
            value = find_value(name, placeholder, description, kinds) if placeholder else Value()
            options.append(Option(letter, name, placeholder, description, heading[:-1], value))
    return options


def find_operands(synopsis: str, kinds: list[str]) -> Value:
    operands = re.sub(r"(^| )--?[a-z]+ [A-Z]+", "", synopsis)
    if "WHAT" in operands:
        return Value(kinds)
    if "DIR" in operands:
        return Value(paths="folders")
    return Value(paths="files" if re.search(r"PATH|MODEL|SPEC|\.png", operands) else "")


def read_command(program: str, name: str, summary: str, kinds: list[str]) -> Command:
    usage, description, *groups = ask(program, name, "--help").strip().split("\n\n")
    synopsis = usage.partition("]")[2].strip()
    actions = re.findall(r"(?:^|\| )([a-z]+) ", synopsis)
    options = read_options(groups, kinds)
    value = find_operands(synopsis, kinds)
    return Command(name, summary, synopsis, description, options, actions, value)


def read_commands(program: str) -> list[Command]:
    kinds = ask(program, "list", "--help").partition("one of:\n")[2].splitlines()[0].split()
    rows = re.findall(r"^  ([a-z]+) +(.+)", ask(program, "--help"), re.MULTILINE)
    return [read_command(program, name, summary, kinds) for name, summary in rows]
