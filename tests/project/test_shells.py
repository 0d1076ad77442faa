"""The manual pages are sound, and each shell completes what the command takes."""

import os
import re
import shutil
import tempfile
import unittest
from pathlib import Path

from project import BUILD, SOURCE, TARGETS, run

MIEN = TARGETS["mien"]
MANUAL = BUILD / "src/cli/manual"
COMMANDS = re.findall(r"^  (\w+)", run(MIEN, "--help"), re.MULTILINE)


def options_of(command):
    return set(re.findall(r"^  (?:-\w, )?(--[a-z-]+)", run(MIEN, command, "--help"), re.MULTILINE))


def names(kind):
    return set(run(MIEN, "list", kind).split())


def needs(program):
    return unittest.skipUnless(shutil.which(program), f"{program} is not installed")


class Pages(unittest.TestCase):
    @needs("mandoc")
    def test_lint_finds_nothing(self):
        run("mandoc", "-Tlint", "-Wwarning", MANUAL / "mien.1", *SOURCE.glob("src/apps/*/*.1"))

    def test_every_command_and_option(self):
        page = (MANUAL / "mien.1").read_text().replace("\\-", "-")
        self.assertEqual(re.findall(r"^\.SS (.+)", page, re.MULTILINE), COMMANDS)
        self.assertEqual(
            set(re.findall(r"^\.TP\n.*?\\fB(--[a-z-]+)", page, re.MULTILINE)) | {"--help"},
            set().union(*map(options_of, COMMANDS)),
        )


class Completion:
    """`command` prints a line of candidates for each of its further arguments."""

    def complete(self, *lines):
        with tempfile.TemporaryDirectory(prefix="mien-test-") as home:
            Path(home, "keys.txt").touch()
            environment = {"HOME": home, "PATH": f"{MIEN.parent}:{os.environ['PATH']}"}
            output = run(*self.command, *lines, cwd=home, env=environment, timeout=200)
        return [set(line.split()) for line in output.splitlines()]

    def test_commands_and_options(self):
        commands, *options = self.complete("mien ", *(f"mien {name} --" for name in COMMANDS))
        self.assertEqual(commands - {"help", "--help", "--version"}, set(COMMANDS))
        self.assertEqual(options, [options_of(name) for name in COMMANDS])

    def test_values(self):
        expected = {
            "mien render --state ": names("states"),
            "mien render --circle --variant ": names("variants"),
            "mien render --outfit --accessory ": names("accessories"),
            "mien render --eye-style ": names("eye-styles"),
            "mien render --acting ": {"full", "quiet"},
            "mien render --state=thi": {"thinking"},
            "mien render --shape oni": {"onigiri"},
            "mien render --theme ": {"light", "dark", "auto"},
            "mien render --size ": set(),
            "mien render --pack pe": {"perky"},
            "mien animate --format ": {"apng", "gif", "png", "webp", "svg", "lottie", "dotlottie"},
            "mien batch --format ": {"png", "svg", "pdf", "webp", "txt"},
            "mien batch --keys ke": {"keys.txt"},
            "mien validate ke": {"keys.txt"},
            "mien events --from ag": {"ag-ui"},
            "mien hook --install c": {"claude-code", "codex"},
            "mien hook --uninstall op": {"opencode"},
            "mien sheet states mo": {"mouths"},
            "mien pack c": {"convert"},
            "mien help ren": {"render"},
        }
        self.assertEqual(dict(zip(expected, self.complete(*expected))), expected)


@needs("bash")
class Bash(Completion, unittest.TestCase):
    command = ["bash", SOURCE / "tests/project/complete.sh", MANUAL / "mien"]


@needs("zsh")
class Zsh(Completion, unittest.TestCase):
    command = ["zsh", "-f", SOURCE / "tests/project/complete.zsh", MANUAL]


@needs("fish")
class Fish(Completion, unittest.TestCase):
    script = r"""
        source $argv[1]
        for line in $argv[2..]
            echo (complete -C $line | string replace -r '\t.*' '' | string replace -r '.*=' '')
        end
    """
    command = ["fish", "--no-config", "-c", script, MANUAL / "mien.fish"]


if __name__ == "__main__":
    unittest.main()
