"""How time and memory grow at ten times the input: growth.py MIEN [CASE...]"""

import json
import math
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

MODEL = Path(__file__).resolve().parents[1] / "compat/v1/live2d/avatar"
CURVE = {"Target": "Parameter", "Id": "ParamAngleX", "Segments": [0, 0, 0, 0.5, 20, 0, 1, 0]}
EXPRESSION = {"Parameters": [{"Id": "ParamAngleX", "Value": 5}]}
CASES = {}


def case(count):
    """A case gives the arguments of a command, and its files by their paths."""
    return lambda make: CASES.setdefault(make.__name__, (make, count))


def clip(*curves):
    return {"Meta": {"Duration": 1}, "Curves": curves or [CURVE]}


@case(500)
def keys(count):
    text = "\n".join(f"agent {i}" for i in range(count))
    return "batch --keys keys --roster --size 16 -o out", {"keys": text}


@case(20000)
def events(count):
    lines = (
        json.dumps({"type": kind, "item": {"id": f"i{i}", "type": "command_execution"}})
        for i in range(count // 2)
        for kind in ("item.started", "item.completed")
    )
    return "events --from codex", {"input": "\n".join(lines)}


@case(10000)
def directives(count):
    return "events --from text", {"input": "Hello <!--mien:happy:wave--> <!-- there\n\n\n" * count}


@case(2000)
def script_steps(count):
    steps = [{"at": 4 * i / count, "state": ("thinking", "working")[i % 2], "gesture": "nod"}
             for i in range(count)]
    return "animate --script s.json --size 16 --fps 5 -o a.apng", {"s.json": steps}


@case(10000)
def presets(count):
    looks = {f"p{i}": {"shape": "cat", "color": "teal"} for i in range(count)}
    return "list presets --presets p.json", {"p.json": {"presets": looks}}


@case(200)
def path_segments(count):
    turns = (2 * math.pi * i / count for i in range(count))
    path = "L".join(f"{math.cos(turn):.5f} {math.sin(turn):.5f}" for turn in turns)
    return "render --shape ./s.json -o a.png", {"s.json": {"outline": f"M{path}Z"}}


@case(100)
def pack_clips(count):
    files = {f"upper_e{i}.motion3.json": clip() for i in range(count)}
    return "prompt --pack .", files | {"emotes.json": [{"name": f"e{i}"} for i in range(count)]}


def package(count, name_clip):
    avatar = {
        "type": "mark",
        "gestures": {f"custom.g{i}": {"motions": [name_clip(i)]} for i in range(count)},
        "emotions": {f"custom.e{i}": {"expression": f"e{i}"} for i in range(count)},
    }
    files = {"character.json": {"id": "a", "avatar": avatar}}
    for i in range(count):
        files |= {f"avatar/c{i}.motion3.json": clip(), f"avatar/e{i}.exp3.json": EXPRESSION}
    return "render --character . -o a.png", files


@case(1000)
def package_clips(count):
    return package(count, lambda i: {"group": f"c{i}"})


@case(1000)
def misspelt_files(count):
    return package(count, lambda i: {"file": f"avatar/C{i}.motion3.json"})


def personality(emote, idle):
    return "render --pack . --emote a -o a.png", {
        "pack.json": {"kind": "personality"},
        "emotes.json": [{"name": "a"}],
        "a.motion3.json": emote,
        "idle.motion3.json": idle,
    }


@case(5000)
def motion_curves(count):
    idle = clip(*(CURVE | {"Id": f"P{i}"} for i in range(count)))
    return personality(clip(*[CURVE] * count), idle)


@case(50000)
def motion_segments(count):
    numbers = [n for i in range(1, count + 1) for n in (0, round(i / count, 7), i % 20)]
    return personality(clip(CURVE | {"Segments": [0, 0, *numbers]}), clip())


def spec(parts):
    skeleton = [{"bone": "b", "head": [0, 0, 0], "tail": [0, 0, 1]}]
    tubes = {f"p{i}": {"bone": "b", "base": "x(6)", "base_radius": 0.1} | part
             for i, part in enumerate(parts)}
    document = {"tri_budget": 1e6, "skeleton": skeleton, "parts": tubes}
    return "mesh a.spec.json -o a.glb", {"a.spec.json": document}


@case(2000)
def spec_parts(count):
    return spec({"offset": [i % 100, i // 100, 0], "steps": [{}, {}]} for i in range(count))


@case(5000)
def spec_steps(count):
    return spec([{"steps": [{"extrude": 0.01, "rotate": 3}] * count}])


@case(4000)
def folder_entries(count):
    files = {path.name: path for path in MODEL.iterdir()}
    for i in range(count // 2):
        files |= {f"d{i % 50}/c{i}.motion3.json": clip(), f"d{i % 50}/n{i}.txt": ""}
    return "scan .", files


def write(path, contents):
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(contents, Path):
        shutil.copy(contents, path)
    else:
        path.write_text(contents if isinstance(contents, str) else json.dumps(contents))


def measure(mien, arguments, files):
    """Gives the least user seconds and the peak megabytes of three runs."""
    runs = []
    with tempfile.TemporaryDirectory(prefix="mien-bench-") as folder:
        for name, contents in ({"input": ""} | files).items():
            write(Path(folder, name), contents)
        for _ in range(3):
            with Path(folder, "input").open() as source:
                # A child of this process would start with its peak.
                report = subprocess.run(
                    ["time", "-f", "%U %M", mien, *arguments.split()], cwd=folder, stdin=source,
                    stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=True)
            seconds, kilobytes = report.stderr.split()[-2:]
            runs.append((float(seconds), int(kilobytes) / 1000))
    return min(runs)


def main(mien, *names):
    print("| Input | Count | Seconds | ×10 | MB | ×10 |\n|---|---|---|---|---|---|")
    for name in names or CASES:
        make, count = CASES[name]
        small, large = (measure(Path(mien).resolve(), *make(n)) for n in (count, 10 * count))
        print(f"| {name.replace('_', ' ')} | {count:,} | {small[0]:.2f} | {large[0]:.2f} "
              f"| {small[1]:.0f} | {large[1]:.0f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
