"""Reads the widgets over AT-SPI, as a screen reader does. It needs a session bus of its own."""

import os
import subprocess
import sys
import time
import unittest
from pathlib import Path
from typing import Any, Iterator

import pyatspi

APP = Path(__file__).with_name("accessible_app.py")


def descendants(node: Any) -> Iterator[Any]:
    # Only a main loop would keep the cache up to date.
    node.clear_cache()
    yield node
    for child in node:
        yield from descendants(child)


def wait_for(find: Any) -> Any:
    """The limit is only there to end a failing test."""
    limit = time.monotonic() + 30
    while not (found := find()):
        assert time.monotonic() < limit, "it never came"
        time.sleep(0.05)
    return found


def find_window() -> Any:
    apps = pyatspi.Registry.getDesktop(0)
    return next((window for app in apps if app for window in app), None)


class Tree(unittest.TestCase):
    app: "subprocess.Popen[str]"
    window: Any

    @classmethod
    def setUpClass(cls) -> None:
        # The other tests turn GTK's bridge to AT-SPI off.
        os.environ.pop("GTK_A11Y", None)
        cls.app = cls.enterClassContext(
            subprocess.Popen([sys.executable, APP], stdin=subprocess.PIPE, text=True)
        )
        cls.window = wait_for(find_window)

    def find(self, word: str) -> list[tuple[str, str, str]]:
        """The role, name and description of all that have a word in their names."""
        nodes = [node for node in descendants(self.window) if word in node.name]
        return [(node.getRoleName(), node.name, node.description) for node in nodes]

    def test_an_avatar_has_its_state_count_and_hud(self) -> None:
        self.assertEqual(
            self.find("Quill"), [("image", "Quill: Thinking, 3 unread, Progress: 65%", "")]
        )

    def test_a_stack_has_the_news_of_its_members(self) -> None:
        news = "Ada: Working, 2 unread, Bo: Idle, 5 unread, Progress: 65%"
        self.assertEqual(self.find("members"), [("image", "4 members, 7 unread", news)])

    def test_a_plate_is_read_once(self) -> None:
        self.assertEqual(self.find("65%")[1:], [("image", "Indexing: 65%", "Working")])

    def test_an_adw_avatar_has_a_name_that_follows_the_state(self) -> None:
        self.assertEqual([node[:2] for node in self.find("Pip")], [("image", "Pip: Idle")])
        print("error", file=self.app.stdin, flush=True)
        wait_for(lambda: self.find("Pip: Failed"))

    def test_the_picker_button_says_its_label_once(self) -> None:
        found = self.find("Appearance")
        self.assertEqual([name for _, name, _ in found], ["Change Appearance"])


if __name__ == "__main__":
    unittest.main()
