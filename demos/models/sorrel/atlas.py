"""Packs the layers of an SVG file into one texture."""

import subprocess
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from rigkit import Point

SVG = "http://www.w3.org/2000/svg"
TEXELS = 1024
# The side of the texture in the drawing's units.
SIDE = 1280
# Keeps neighbors apart in the smaller mipmaps.
GAP = 16


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


class Atlas:
    def __init__(self, path: Path) -> None:
        self.drawing = ElementTree.parse(path).getroot()
        self.layers = {layer.attrib["id"]: layer for layer in self.drawing.findall("*[@data-box]")}
        self.shifts: dict[str, Point] = {}
        self.pack()

    def box(self, name: str) -> Box:
        x, y, width, height = map(float, self.layers[name].attrib["data-box"].split())
        return Box(x, y, x + width, y + height)

    def pack(self) -> None:
        """Puts each layer, the tallest first, in the topmost corner that has room."""
        taken: list[Box] = []
        for name in sorted(self.layers, key=lambda name: -self.box(name).height):
            box = self.box(name)
            width, height = box.width + GAP, box.height + GAP
            places = (
                Box(x, y, x + width, y + height)
                for y in sorted({0.0, *(other.bottom for other in taken)})
                for x in sorted({0.0, *(other.right for other in taken)})
                if max(x + width, y + height) <= SIDE
            )
            place = next((p for p in places if not any(overlap(p, t) for t in taken)), None)
            if place is None:
                raise ValueError(f"the texture has no room for the layer {name}")
            taken.append(place)
            self.shifts[name] = (place.left + GAP / 2 - box.left, place.top + GAP / 2 - box.top)

    def uv(self, name: str, point: Point) -> Point:
        x, y = self.shifts[name]
        return (round((point[0] + x) / SIDE, 6), round((point[1] + y) / SIDE, 6))

    def png(self) -> bytes:
        sheet = ElementTree.Element(self.drawing.tag, self.drawing.attrib)
        sheet.set("viewBox", f"0 0 {SIDE} {SIDE}")
        sheet.extend(self.drawing.findall(f"{{{SVG}}}defs"))
        for name, (x, y) in self.shifts.items():
            layer = deepcopy(self.layers[name])
            layer.attrib = {"transform": f"translate({x} {y})"}
            sheet.append(layer)
        command = ["rsvg-convert", f"--width={TEXELS}", f"--height={TEXELS}"]
        return subprocess.check_output(command, input=ElementTree.tostring(sheet))


def overlap(a: Box, b: Box) -> bool:
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom
