"""The JSON Schemas say what the readers do."""

import ast
import copy
import json
import shutil
import subprocess
import tempfile
import unittest
import warnings
from pathlib import Path

from jsonschema import Draft202012Validator

from project import SOURCE, TARGETS, run

# Its successor is not in Debian 12.
with warnings.catch_warnings():
    warnings.simplefilter("ignore", DeprecationWarning)
    from jsonschema import RefResolver

MIEN = TARGETS["mien"]
SAVED = SOURCE / "tests/compat/v1"
PATHS = {path.name.split(".")[0]: path for path in (SOURCE / "docs/schemas").glob("*.json")}
SCHEMAS = {name: json.loads(path.read_text()) for name, path in PATHS.items()}
STORE = {PATHS[name].as_uri(): schema for name, schema in SCHEMAS.items()}
ABSENT = object()
DOT = {"path": "M0 0h1v1z"}
CIRCLE = {"center": [0, 0], "radius": 1}

# The repository's files of each format. Those of tests/fixtures/packages are broken on purpose.
FILES = {
    "shape": ["shapes/*.json", "demos/packages/wick/avatar/*.json", "tests/fixtures/kite.json",
              "tests/compat/*/*shape.json", "tests/compat/*/mark/avatar/tile.json"],
    "presets": ["shapes/presets.json", "tests/fixtures/team.json", "tests/compat/*/*presets.json"],
    "entries": [*(f"faces/{name}.json" for name in ("accessories", "belts", "coats", "effects",
                                                    "props", "signs", "states", "styles")),
                "tests/fixtures/entries/*.json", "tests/compat/*/entries.json"],
    "cast": ["tests/fixtures/brand.json", "tests/compat/*/cast.json"],
    "script": ["docs/pictures/day.json", "tests/fixtures/script.json",
               "tests/compat/*/*script.json"],
    "character": ["demos/packages/*/character.json", "tests/compat/*/*/character.json"],
    "voice": ["demos/packages/*/voice/voice.json", "tests/compat/*/*/voice/voice.json"],
    "persona": ["demos/packages/*/persona/*.json", "tests/compat/*/*/persona/*.json"],
    "pack": ["faces/packs/*/pack.json", "tests/compat/*/*/pack.json"],
    "emotes": ["faces/packs/*/emotes.json", "tests/fixtures/packs/*/emotes.json",
               "tests/compat/*/*/emotes.json"],
    "spec": ["demos/lowpoly/*.spec.py", "tests/fixtures/specs/*", "tests/compat/**/*.spec.py",
             "tests/compat/**/*.spec.json"],
}
NOT_SHAPES = {SOURCE / "shapes/presets.json", SOURCE / "shapes/palette.json"}

# For each format: a good file among the saved ones, and a command that reads it.
READERS = {
    "shape": ("shape.json", "list shapes --shapes shape.json"),
    "presets": ("presets.json", "list presets --presets presets.json"),
    "entries": ("entries.json", "list states --catalog entries.json"),
    "cast": ("cast.json", "look ada --cast cast.json"),
    "script": ("script.json", "animate --script script.json --size 8 --fps 1 -o a.apng"),
    "character": ("mark/character.json", "validate mark"),
    "voice": ("mark/voice/voice.json", "validate mark"),
    "pack": ("personality/pack.json", "pack list personality"),
    "emotes": ("personality/emotes.json", "pack list personality"),
    "spec": ("post.spec.json", "mesh post.spec.json -o a.glb"),
}

# A place in that file, a value at the edge of what is allowed, and one beyond it.
EDGES = {
    "shape": [
        ("outline", ABSENT, "L0 0"),
        ("fillRule", "evenodd", "odd"),
        ("name", "Crème brûlée_2", "a/b"),
        ("name", "a" * 64, "a" * 65),
        ("parts", [DOT] * 33, [{"parts": []}] * 8193),
        ("parts/0", DOT | {"color": "#ff880080"}, DOT | {"color": "#f80"}),
        ("parts/0", DOT | {"opacity": 0}, DOT | {"color": "#ff8800", "tone": "hair"}),
        ("parts/0", DOT | {"color": CIRCLE | {"stops": [[1, "#ff8800"]] * 32}},
         DOT | {"color": CIRCLE | {"stops": [[1, "#ff8800"]] * 33}}),
        ("parts/0", {"parts": [DOT], "opacity": 1}, {"parts": [DOT], "stroke": 1}),
        ("parts/0/tone", "body", "gold"),
        ("parts/1/stroke", 0, -1),
        ("face/size", 4, 4.1),
        ("face", {"x-note": 1}, {"note": 1}),
    ],
    "presets": [
        ("presets", {}, ABSENT),
        ("presets", {"a b": {}}, {"a ": {}}),
        ("presets/empty/grid", 64, 65),
        ("presets/empty/grid", 8, 8.5),
        ("presets/empty/lineWeight", -1, "1"),
        ("presets/empty/outfit", True, "true"),
        ("presets/empty", {"nose": "none"}, {"key": "a"}),
    ],
    "entries": [
        ("families/wide/eyeX", 2.4, 2.5),
        ("families/wide/pen", 0.1, 0),
        ("eyeStyles/slit/pupil", 0.9, 1),
        ("eyeStyles", {f"a{i}": {} for i in range(256)}, {f"a{i}": {} for i in range(257)}),
        ("eyeStyles", {"no ne": {}}, {"none": {}}),
        ("accessories/pin/pieces", [{"path": "M0 0h1v1z"}] * 64, [{"path": "M0 0h1v1z"}] * 65),
        ("accessories/pin/pieces/0", {"path": "M0 0h1v1z", "x": 1}, {"x": 1}),
        ("accessories/pin/pieces/1", {"path": "M0 0h1v1z", "color": "red"},
         {"path": "M0 0h1v1z", "color": "red", "tone": "lit"}),
        ("props/mote/pieces/0/x", [0] * 12, [0] * 13),
        ("props/mote/pieces/0/scale", [0, 1], [-1, 1]),
        ("effects/ring/pieces/0", {"path": "M0 0h9v9z"}, {"path": "M0 0h9v9z", "tone": "lit"}),
        ("belts/rail/bead/2", 15, 14),
        ("states/all/refines", "error", "reading"),
        ("states/all/blink", 0.5, 0.4),
        ("states/all/pose/lid", [0, 0.7], [0, 0.8]),
        ("states/all/pose/turn", -30, [0, 0]),
        ("states/all/pose/mouth/4", -1, -1.5),
        ("states/all/fidgets", [[]] * 16, [[]] * 17),
    ],
    "cast": [
        ("shapes", ["cat"], []),
        ("shapes", ABSENT, ["cat", "cat"]),
        ("colors", [f"#{i:06}" for i in range(256)], [f"#{i:06}" for i in range(257)]),
    ],
    "script": [
        ("duration", 0.5, 0),
        ("steps/0/at", 3600, 3601),
        ("steps/1/emote", None, "bow"),
        ("steps/1/gaze", [2, 0], [0]),
        ("steps/2/mouth/4", -1, -1.5),
        ("steps/5/hud/schemaVersion", 1, 2),
        ("steps/5/hud/value", 1, 1.5),
        ("steps/6/hud/totalMs", 1, 0),
        ("steps/7/hud/utcOffsetMinutes", 1080, 1081),
        ("steps/8/hud/bands", [0] * 32, [0] * 33),
        ("steps/9/hud", {"kind": "notify", "count": 0}, {"kind": "notify", "count": 0, "max": 1}),
        ("steps/13/hud/count", 0, 0.5),
    ],
    "character": [
        ("id", "a", ""),
        ("avatar/type", "mark", "lowpoly"),
        ("avatar/states", {"reading": {}, "custom.dancing": {}}, {"dancing": {}}),
        ("avatar/gestures", {"custom.a": {}}, {"a": {}}),
        ("avatar/gestures/celebrate/priority", 100, 101),
        ("avatar/states/idle/motions/0", {"group": ""}, {"index": 0}),
        ("avatar/states/idle/motions/0", {"file": "swing.mtn"}, {"file": "/swing.mtn"}),
        ("avatar/emotions/concerned/fadeInMs", 60000, 60001),
        ("avatar/lipSync/parameterIds", "auto", "ParamMouthOpenY"),
        ("avatar/lipSync/curve", 0.01, 0),
    ],
    "voice": [("references/calm/transcript", "a", " ")],
    "pack": [("kind", "idle-flavor", "mood"), ("id", "a" * 64, "a" * 65)],
    "emotes": [
        ("emotes/0/name", "a b", " "),
        ("emotes/0/animation", "a.b", "../a"),
        ("emotes", [{"name": "a"}] * 1024, [{"name": "a"}] * 1025),
    ],
    "spec": [
        ("character/schemaVersion", 1, 2),
        ("character/skeleton/1/tail", [0, 0, 10000], [0, 0, 10001]),
        ("character/parts/head/base", "x( 3 )", "x(2)"),
        ("character/parts/head/base_radius", [0.1, "wide"], [-0.1]),
        ("character/parts/head/cap_start", 1, 2),
        ("character/parts/head/steps/0/scale", [1, 1], [1]),
        ("character/parts/arm_L/thumb/steps", [], ABSENT),
    ],
}


def load(path):
    text = path.read_text()
    if path.suffix == ".py":
        return json.loads(json.dumps(ast.literal_eval(ast.parse(text).body[-1].value)))
    return json.loads(text)


def mistakes(name, document):
    resolver = RefResolver(PATHS[name].as_uri(), SCHEMAS[name], store=STORE)
    validator = Draft202012Validator(SCHEMAS[name], resolver=resolver)
    return [f"{list(error.path)}: {error.message}" for error in validator.iter_errors(document)]


def changed(document, place, value):
    document = copy.deepcopy(document)
    *way, last = (int(key) if key.isdigit() else key for key in place.split("/"))
    node = document
    for key in way:
        node = node[key]
    if value is ABSENT:
        del node[last]
    else:
        node[last] = value
    return document


def objects_in(node):
    if isinstance(node, dict):
        yield node
        node = list(node.values())
    for child in node if isinstance(node, list) else ():
        yield from objects_in(child)


class Schemas(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="mien-test-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(shutil.copytree(SAVED, folder.name, dirs_exist_ok=True))

    def mien(self, line):
        return run(MIEN, *line.split(), cwd=self.folder)

    def read(self, name, document):
        """Has the command read a document in place of the saved one."""
        file, line = READERS[name]
        (self.folder / file).write_text(json.dumps(document))
        result = subprocess.run([MIEN, *line.split()], cwd=self.folder, capture_output=True,
                                text=True, check=False)
        shutil.copy(SAVED / file, self.folder / file)
        return result

    def test_each_is_a_schema(self):
        for schema in SCHEMAS.values():
            Draft202012Validator.check_schema(schema)

    def test_the_names_are_those_of_the_catalog(self):
        common = SCHEMAS["common"]["$defs"]
        lists = {f"{kind}s": common[kind] for kind in ("nose", "variant", "mouth")}
        lists |= {kind: common[kind] for kind in ("series", "eyes")}
        lists |= {f"{kind}s": common[kind]["anyOf"][0]
                  for kind in ("face", "coat", "state", "gesture", "emotion")}
        lists |= {"eye-styles": common["eyeStyle"]["anyOf"][0], "rest-mouths": common["restMouth"]}
        lists["huds"] = SCHEMAS["hud"]["properties"]["kind"]
        for kind, schema in lists.items():
            listed = self.mien(f"list {kind}").split()
            self.assertEqual({*schema["enum"], "none"}, {*listed, "none"})

    def test_the_files_of_the_repository_are_valid(self):
        for name, patterns in FILES.items():
            for pattern in patterns:
                paths = set(SOURCE.glob(pattern)) - (NOT_SHAPES if name == "shape" else set())
                self.assertTrue(paths, pattern)
                for path in paths:
                    self.assertEqual(mistakes(name, load(path)), [], path)

    def test_what_the_command_writes_is_valid(self):
        self.mien("batch --keys keys.txt --size 8 --color teal,navy --nose none --outfit -o stills")
        self.mien("animate --size 8 --duration 1 --fps 5 -o sheet.png")
        self.mien("import live2d/avatar -o imported")
        self.mien("mesh --new spider --budget 300 -o new.spec.py")
        for name, file in [("batch-index", "stills/index.json"), ("sprite-index", "sheet.json"),
                           ("character", "imported/character.json"), ("spec", "new.spec.py")]:
            self.assertEqual(mistakes(name, load(self.folder / file)), [], file)
            self.assertNotEqual(mistakes(name, {}), [])

    def test_the_saved_files_use_every_key(self):
        for name in [*READERS, "hud"]:
            patterns = [p for p in FILES["script" if name == "hud" else name] if "compat" in p]
            saved = [load(path) for pattern in patterns for path in SOURCE.glob(pattern)]
            used = {key for node in objects_in(saved) for key in node}
            keys = {key for node in objects_in(SCHEMAS[name]) for key in node.get("properties", ())}
            self.assertEqual(keys - used, set(), name)

    def test_schema_and_reader_draw_the_line_in_one_place(self):
        for name, edges in EDGES.items():
            saved = load(SAVED / READERS[name][0])
            for place, *values in edges:
                for value, status in zip(values, (0, 1)):
                    with self.subTest(name, place=place, status=status):
                        document = changed(saved, place, value)
                        result = self.read(name, document)
                        found = mistakes(name, document)
                        self.assertEqual(result.returncode, status, result.stderr)
                        self.assertEqual(bool(found), bool(status), found)

    def test_a_newer_version_is_refused_as_such(self):
        for name, (file, _) in READERS.items():
            # A newer file may well be wrong in other ways too.
            document = {"schemaVersion": 2, "novelty": 1}
            result = self.read(name, document)
            self.assertEqual(result.returncode, 1, name)
            self.assertIn("version 2 needs a newer Mien", result.stderr)
            self.assertNotEqual(mistakes(name, load(SAVED / file) | {"schemaVersion": 2}), [])

    def test_a_schema_key_changes_nothing(self):
        for name, (file, _) in READERS.items():
            saved = load(SAVED / file)
            named = self.read(name, saved)
            plain = self.read(name, changed(saved, "$schema", ABSENT))
            self.assertEqual((named.returncode, named.stdout, named.stderr),
                             (0, plain.stdout, plain.stderr))


if __name__ == "__main__":
    unittest.main()
