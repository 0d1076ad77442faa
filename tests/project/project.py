"""What the checks of the whole project share: where things are, and how they were built."""

import json
import os
import shlex
import subprocess
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["MIEN_BUILD_ROOT"])
CC = shlex.split(os.environ["CC"])


def run(*command, **options):
    """Returns the output of a command, which must succeed."""
    result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    if result.returncode != 0:
        raise AssertionError(f"{command} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


def introspect(topic):
    return json.loads((BUILD / "meson-info" / f"intro-{topic}.json").read_text())


def option(name):
    return next(entry["value"] for entry in introspect("buildoptions") if entry["name"] == name)


def is_on(body):
    value = option(body)
    return (option("auto_features") if value == "auto" else value) != "disabled"


TARGETS = {target["name"]: Path(target["filename"][0]) for target in introspect("targets")}

# The libraries of this build, by the name of their folder in include/.
LIBRARIES = {name: TARGETS[f"{name}-1"] for name in ("mien", "mien-gtk") if f"{name}-1" in TARGETS}


def public_headers(library):
    roots = (SOURCE, BUILD)
    return sorted(path for root in roots for path in (root / "include" / library).glob("*.h"))
