"""The generated parts of the completion scripts."""

import re
from shlex import quote

from commands import Command, Option, Value


def bash_offer(value: Value) -> str:
    paths = {"files": "file", "folders": "directory", "": ""}[value.paths]
    return f"_mien_offer {quote(' '.join(value.words))} {quote(value.catalog)} {quote(paths)}"


def bash(commands: list[Command]) -> dict[str, list[str]]:
    patterns: dict[str, list[str]] = {}
    options, operands = [], []
    for command in commands:
        for option in command.options:
            for spelling in option.spellings if option.placeholder else []:
                patterns.setdefault(bash_offer(option.value), []).append(command.name + spelling)
        names = Value([f"--{option.name}" for option in command.options])
        options.append(f"    {command.name}) {bash_offer(names)} ;;")
        if command.actions:
            operands.append(f"    {command.name}/2) {bash_offer(Value(command.actions))} ;;")
        operands.append(f"    {command.name}/*) {bash_offer(command.value)} ;;")
    return {
        "NAMES": [f"  local commands='{' '.join(command.name for command in commands)}'"],
        "VALUES": [f"    {' | '.join(cases)}) {offer} ;;" for offer, cases in patterns.items()],
        "OPTIONS": options,
        "OPERANDS": operands,
    }


def zsh_action(value: Value) -> str:
    actions = [f"({' '.join(value.words)})"] * bool(value.words)
    actions += [f"_mien_list {value.catalog}"] * bool(value.catalog)
    actions += ["_files" if value.paths == "files" else "_files -/"] * bool(value.paths)
    if len(actions) < 2:
        return actions[0] if actions else " "
    return rf' _alternative "names\:name\:{actions[0]}" "files\:file\:{actions[1]}"'


def zsh_option(option: Option, spelling: str) -> str:
    description = re.sub(r"[][:\\]", r"\\\g<0>", option.description)
    if not option.placeholder:
        return f"{spelling}[{description}]"
    joint = "=" if spelling.startswith("--") else ""
    value = f"{option.placeholder.lower()}:{zsh_action(option.value)}"
    # The help does not say which options may be repeated, so each is offered again.
    return f"*{spelling}{joint}[{description}]:{value}"


def zsh(commands: list[Command]) -> dict[str, list[str]]:
    cases = []
    for command in commands:
        specs = [zsh_option(option, s) for option in command.options for s in option.spellings]
        specs += [f"1:action:({' '.join(command.actions)})"] * bool(command.actions)
        specs.append(f"*:argument:{zsh_action(command.value)}")
        arguments = " \\\n      ".join(["_arguments -S", *map(quote, specs)])
        cases.append(f"    {command.name}) {arguments} ;;")
    names = [f"    {quote(f'{command.name}:{command.summary}')}" for command in commands]
    return {"NAMES": names, "CASES": cases}


def fish_offer(value: Value) -> str:
    words = value.words + [f"(__mien_list {value.catalog})"] * bool(value.catalog)
    words += ["(__fish_complete_directories)"] * (value.paths == "folders")
    files = " -F" if value.paths == "files" else " -f"
    return files + (f" -a {quote(' '.join(words))}" if words else "")


def fish(commands: list[Command]) -> dict[str, list[str]]:
    lines = []
    for command in commands:
        name = command.name
        lines.append(f"complete -c mien -n __mien_at_command -a {name} -d {quote(command.summary)}")
        start = f"complete -c mien -n '__mien_in {name}'"
        for option in command.options:
            letter = f" -s {option.letter}" if option.letter else ""
            value = " -r" + fish_offer(option.value) if option.placeholder else ""
            lines.append(f"{start}{letter} -l {option.name}{value} -d {quote(option.description)}")
        if command.actions:
            seen = f"__fish_seen_subcommand_from {' '.join(command.actions)}"
            lines.append(f"{start} -n 'not {seen}'{fish_offer(Value(command.actions))}")
            start += f" -n '{seen}'"
        lines.append(start + fish_offer(command.value))
    return {"RULES": lines}
