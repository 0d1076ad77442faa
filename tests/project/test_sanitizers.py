"""In the environment that every suite gets, a sanitizer's finding fails the run."""

import subprocess
import unittest

from project import TARGETS


def run_canary(name):
    command = [TARGETS["canary"], "--filter", f"canary/{name}"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


class Sanitizers(unittest.TestCase):
    def assert_caught(self, name, report):
        result = run_canary(name)
        self.assertIn(report, result.stderr)
        self.assertNotEqual(result.returncode, 0)

    def test_sound_code_passes(self):
        result = run_canary("sound")
        self.assertIn("Passing: 1", result.stderr)
        self.assertEqual(result.returncode, 0)

    def test_a_leak(self):
        self.assert_caught("leak", "detected memory leaks")

    def test_an_overflow(self):
        self.assert_caught("overflow", "heap-buffer-overflow")

    def test_undefined_behaviour(self):
        self.assert_caught("undefined", "signed integer overflow")


if __name__ == "__main__":
    unittest.main()
