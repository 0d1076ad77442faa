#!/usr/bin/env python3
"""Writes Sorrel's Live2D model from sorrel.svg. Needs rsvg-convert.

    demos/models/sorrel/build.py demos/packages/sorrel/avatar
"""

import argparse
import json
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parents[2] / "tests/fixtures/live2d"))
sys.dont_write_bytecode = True

from acting import EXPRESSIONS, MOTIONS, Json, expression_json, motion_json, physics_json
from atlas import Atlas
from moc3_writer import write_moc3
from rig import build_rig

MOC, TEXTURE = "sorrel.moc3", "sorrel.png"
PHYSICS, POSE = "sorrel.physics3.json", "sorrel.pose3.json"


def motion_file(name: str) -> str:
    return f"motions/{name}.motion3.json"


def expression_file(name: str) -> str:
    return f"expressions/{name}.exp3.json"


def manifest_json() -> Json:
    return {
        "Version": 3,
        "FileReferences": {
            "Moc": MOC,
            "Textures": [TEXTURE],
            "Physics": PHYSICS,
            "Pose": POSE,
            "Expressions": [{"Name": name, "File": expression_file(name)} for name in EXPRESSIONS],
            "Motions": {name: [{"File": motion_file(name)}] for name in MOTIONS},
        },
        "Groups": [
            {"Target": "Parameter", "Name": "EyeBlink", "Ids": ["ParamEyeLOpen", "ParamEyeROpen"]},
            {"Target": "Parameter", "Name": "LipSync", "Ids": ["ParamMouthOpenY"]},
        ],
        "HitAreas": [{"Id": f"Hit{name}", "Name": name} for name in ("Head", "Body")],
    }


def pose_json() -> Json:
    arms = [{"Id": part, "Link": []} for part in ("PartArmRest", "PartArmWave")]
    return {"Type": "Live2D Pose", "FadeInTime": 0.1, "Groups": [arms]}


def encode(document: Json, indent: int | None = 2) -> bytes:
    return (json.dumps(document, indent=indent) + "\n").encode()


def model_files() -> dict[str, bytes]:
    atlas = Atlas(HERE / "sorrel.svg")
    return {
        "sorrel.model3.json": encode(manifest_json()),
        MOC: write_moc3(build_rig(atlas), version=3),
        TEXTURE: atlas.png(),
        PHYSICS: encode(physics_json(), None),
        POSE: encode(pose_json()),
        **{motion_file(name): encode(motion_json(each), None) for name, each in MOTIONS.items()},
        **{expression_file(n): encode(expression_json(each)) for n, each in EXPRESSIONS.items()},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Writes Sorrel's Live2D model.")
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    for name, data in model_files().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


if __name__ == "__main__":
    main()
