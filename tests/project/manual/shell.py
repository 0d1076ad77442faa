"""Runs the manual's command lines, and the commands in agents' settings."""

import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

from project import SOURCE, TARGETS, run

from .compilers import compiler, flags
from .scaffolds import NOT_RUN, OUTPUT_INSTEAD, scaffold_of

PROGRAMS = {"mien", "cc", "echo", "pkg-config"}

# `cc` builds against this build, so that pkg-config has only to be asked for the right name.
PRELUDE = f"""
set -o pipefail
mien() {{ {shlex.quote(str(TARGETS["mien"]))} "$@"; }}
cc() {{ PATH={shlex.quote(os.environ["PATH"])} command {shlex.join(compiler())} "$@"; }}
pkg-config() {{ [[ $* == '--cflags --libs mien-1' ]] && echo {shlex.join(flags("mien"))}; }}
"""
BASH = shutil.which("bash")


def programs_of(line):
    words = shlex.shlex(line, posix=True, punctuation_chars=True)
    words.whitespace_split = True
    previous = ";"
    for word in words:
        if previous in {";", "|", "||", "&", "&&", "("}:
            yield word
        previous = word


def runnable_part(line):
    """Returns what may be run of a line, which may be nothing, and the input for that."""
    run(BASH, "-n", "-c", line)
    start = next((start for start in NOT_RUN if f"{line} ".startswith(f"{start} ")), None)
    if start is None:
        return line.replace("./dev mien ", "mien "), ""
    if start.startswith("./dev "):
        usage = run(SOURCE / "dev", "help")
        assert f"\n  {start.split()[1]} " in usage, f"there is no '{start}'"
    rest = line.partition(" | ")[2]
    return rest, OUTPUT_INSTEAD[start] if rest else ""


def execute(line, folder, text=""):
    """Runs a line with no PATH, and with a socket of our own in place of the companion's."""
    for program in programs_of(line):
        is_built = program.startswith("./") and (folder / program).is_file()
        assert program in PROGRAMS or is_built, f"'{program}' is neither known nor in NOT_RUN"

    with tempfile.TemporaryDirectory() as private, socket.socket(socket.AF_UNIX) as companion:
        path = str(Path(private, "socket"))
        companion.bind(path)
        companion.listen()
        companion.settimeout(20)
        result = subprocess.run(
            [BASH, "-c", PRELUDE + line],
            cwd=folder,
            env=os.environ | {"PATH": private, "MIEN_COMPANION_SOCKET": path, "CI": ""},
            input=text,
            capture_output=True,
            text=True,
            check=False,
        )
        # It is silent and succeeds whatever happens, so only its message tells that it worked.
        if "mien hook" in line:
            with companion.accept()[0] as connection:
                assert connection.recv(1), f"{line}: the companion got nothing"
            for name in re.findall(r"mien hook --from (\S+)", line):
                run(TARGETS["mien"], "events", "--from", name, input="")
    return result


def succeed(line, folder, text=""):
    result = execute(line, folder, text)
    assert (result.returncode, result.stderr) == (0, ""), f"{line}\n{result.stderr}"
    for name in re.findall(r" -o ([^-\s]\S*)", line):
        assert (folder / name).exists(), f"{line}: nothing was written"


def as_values(output):
    """JSON may be wrapped to fit the page, so it is compared by value."""
    values, rest = [], output.strip()
    while rest.startswith("{"):
        value, end = json.JSONDecoder().raw_decode(rest)
        values.append(value)
        rest = rest[end:].lstrip()
    return values, rest


def check_script(block, folder):
    for line in filter(None, block.text.replace("\\\n", "").splitlines()):
        line, text = runnable_part(line)
        if line:
            succeed(line, folder, text)


def check_session(block, folder):
    before, *exchanges = re.split(r"^\$ ", block.text, flags=re.MULTILINE)
    assert not before, "a console block starts with '$ '"
    for exchange in exchanges:
        line, _, shown = exchange.partition("\n")
        line, text = runnable_part(line)
        assert line, "output is shown for a command that is not run"
        result = execute(line, folder, text)
        printed = result.stdout or result.stderr
        assert result.returncode in (0, 1), f"{line}\n{printed}"
        assert as_values(printed) == as_values(shown), f"{line} prints:\n{printed}"


def check_settings(block, folder):
    event = scaffold_of(block).event
    groups = [group for each in json.loads(block.text)["hooks"].values() for group in each]
    for command in {hook["command"] for group in groups for hook in group["hooks"]}:
        succeed(command, folder, event)


def cut_like(actual, shown):
    if isinstance(actual, list) and isinstance(shown, list):
        return actual[: len(shown)]
    return actual


def check_shown_file(block, folder):
    shown = json.loads(block.text)
    actual = json.loads((folder / scaffold_of(block).shows).read_text())
    actual = {key: cut_like(value, shown.get(key)) for key, value in actual.items()}
    # New art does not make the manual wrong.
    actual["artRevision"] = min(actual["artRevision"], shown["artRevision"])
    for entry, wanted in zip(actual.get("stills", []), shown.get("stills", [])):
        entry["crc32"] = wanted["crc32"]
    assert actual == shown, f"the file has {actual}"
