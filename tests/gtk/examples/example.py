"""Runs the command of an example, as given, and looks for its avatar on the screen."""

import subprocess
import sys
import time
import unittest
from pathlib import Path

DEMOS = Path(__file__).resolve().parents[3] / "demos"
BROWN = bytes.fromhex("B8743F")  # of the key "agent-42"
BODY_AREA = 192 * 192 // 5
PATIENCE = 60  # seconds; it only ends a failing test


def output_of(*command):
    return subprocess.run(command, capture_output=True, check=False).stdout


def shows_avatar():
    windows = output_of("xdotool", "search", "--onlyvisible", "--name", "^Agent 42$").split()
    return any(
        output_of("import", "-silent", "-window", window, "-depth", "8", "rgb:-").count(BROWN)
        > BODY_AREA
        for window in windows
    )


class Example(unittest.TestCase):
    def test_it_draws_the_avatar(self):
        limit = time.monotonic() + PATIENCE
        with subprocess.Popen(sys.argv[1:], cwd=DEMOS) as example:
            try:
                while not shows_avatar():
                    self.assertIsNone(example.poll(), "it has ended")
                    self.assertLess(time.monotonic(), limit, "no window shows the avatar")
                    time.sleep(0.05)
                self.assertIsNone(example.poll(), "it has ended")
            finally:
                example.kill()

    def test_all_are_short(self):
        for suffix in ["c", "ui", "py", "mjs", "vala"]:
            lines = (DEMOS / f"avatar.{suffix}").read_text("utf-8").splitlines()
            self.assertLess(len(lines), 30, suffix)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
