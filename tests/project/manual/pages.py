"""Reads the manual's Markdown into blocks of code, prose and anchors."""

import re
from dataclasses import dataclass
from pathlib import Path

FENCED = re.compile(r"^( *)(```+|~~~+) *(\S*).*\n((?:.*\n)*?) *\2 *$", re.MULTILINE)
INDENTED = re.compile(r"(?<=\n\n)(?: {4}.*\n)+")


@dataclass(frozen=True)
class Block:
    path: Path
    line: int
    language: str
    text: str

    @property
    def name(self):
        """An identifier that is unique in the manual."""
        return re.sub(r"\W", "_", str(self))

    def __str__(self):
        return f"{self.path.name}:{self.line}"


class Page:
    def __init__(self, path):
        self.path = path
        self.blocks = []
        text = FENCED.sub(self._take_fenced, path.read_text())
        self.prose = INDENTED.sub(lambda match: self._take(match, 0, "indented", match[0]), text)
        assert "```" not in self.prose, f"{path.name}: a fence is not closed"

    def _take_fenced(self, match):
        return self._take(match, 1, match[3], re.sub(f"(?m)^{match[1]}", "", match[4]))

    def _take(self, match, lines_of_fence, language, text):
        line = match.string.count("\n", 0, match.start()) + 1 + lines_of_fence
        self.blocks.append(Block(self.path, line, language, text))
        return "\n" * match[0].count("\n")

    def anchors(self):
        """As GitHub makes them."""
        headings = re.findall(r"^#+ (.*)", self.prose, re.MULTILINE)
        return {re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-") for text in headings}

    def links(self):
        """The relative ones, as a path and an anchor."""
        for target in re.findall(r"\]\(([^)]*)\)", re.sub(r"`[^`]*`", "", self.prose)):
            if "://" not in target:
                name, _, anchor = target.partition("#")
                yield (self.path.parent / name).resolve() if name else self.path, anchor

    def code_spans(self):
        return re.findall(r"`([^`]*)`", self.prose)
