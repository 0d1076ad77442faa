"""The generated parts of mien(1)."""

import re
import textwrap
from pathlib import Path

from commands import SHARED_GROUPS, Command, Option

NOTES = Path(__file__).with_name("notes.man")


def escape(text: str) -> str:
    for character, sequence in ("\\", r"\e"), ("'", r"\(aq"), ('"', r"\(dq"), ("-", r"\-"):
        text = text.replace(character, sequence)
    text = textwrap.fill(text, 76, break_on_hyphens=False)
    return re.sub(r"^\.", r"\&.", text, flags=re.MULTILINE)


def mark_up(synopsis: str) -> str:
    """What is typed is bold, and what stands for something is italic."""

    def style(word: re.Match[str]) -> str:
        return rf"\f{'I' if word[0][0].isupper() else 'B'}{escape(word[0])}\fR"

    return re.sub(r"[A-Za-z-]+(\.[a-z]+)?", style, synopsis)


def describe_option(option: Option) -> list[str]:
    words = f"{', '.join(option.spellings)} {option.placeholder}".strip()
    lines = [".TP", mark_up(words), escape(option.description + ".")]
    if option.value.catalog and "mien list" not in option.description:
        lines += ["See", f'.BR "mien list {option.value.catalog}" .']
    return lines


def describe_command(command: Command, note: str) -> list[str]:
    groups = {option.group for option in command.options}
    own = [o for o in command.options if o.group not in SHARED_GROUPS and o.name != "help"]
    optional = [f"[{group.upper()}]" for group in SHARED_GROUPS if group in groups]
    optional += ["[OPTION...]"] * bool(own)
    forms = [
        mark_up(" ".join(["mien", command.name, *optional, form]).strip())
        for form in command.synopsis.split(" | ")
    ]
    lines = [f".SS {command.name}", "\n.br\n".join(forms), ".PP"]
    lines += [escape(line.strip()) for line in command.description.splitlines()]
    lines += note.splitlines()
    return lines + [line for option in own for line in describe_option(option)]


def parts(commands: list[Command]) -> dict[str, list[str]]:
    _, *pieces = re.split(r"^@(\w+)\n", NOTES.read_text(), flags=re.MULTILINE)
    notes = dict(zip(pieces[::2], pieces[1::2]))
    result: dict[str, list[str]] = {"COMMANDS": []}
    for command in commands:
        result["COMMANDS"] += describe_command(command, notes.pop(command.name, ""))
    if notes:
        raise ValueError(f"{NOTES} has notes on what is no command: {', '.join(notes)}")
    for group in SHARED_GROUPS:
        shared = {o.name: o for command in commands for o in command.options if o.group == group}
        result[group.upper()] = [line for o in shared.values() for line in describe_option(o)]
    return result
