"""What the manual's examples take for granted, and what must be true after them.

A block is named by its page and a piece of its text, so the manual itself needs no markers.
"""

import shutil
from dataclasses import dataclass

from project import SOURCE, TARGETS, run


@dataclass(frozen=True)
class Scaffold:
    page: str
    piece: str
    # The block is saved under this name, and another example of its page reads it.
    file: str = ""
    # The block is a file or the commands of a new project of this name, which has its own test.
    project: str = ""
    # The block shows this file, which its page's commands write, up to the end of each list.
    shows: str = ""
    # The block is an agent's settings, whose commands get this event.
    event: str = ""
    # Why the block is not checked here.
    excuse: str = ""
    # Code in the block's own language.
    before: str = ""
    after: str = ""

    def fits(self, block):
        return block.path.name == self.page and self.piece in block.text


def equal(actual, expected):
    return f'g_assert_cmpstr({actual}, ==, "{expected}");'


def character_has(getter, expected):
    return equal(f"mien_character_get_{getter}(character)", expected)


def look_has(getter, expected):
    return equal(f"mien_look_get_{getter}(mien_character_get_look(character))", expected)


def wrote(name):
    return f'g_assert_true(g_file_test("{name}", G_FILE_TEST_IS_REGULAR));'


# Stands in for an SDK's client.
SDK_STREAM = """\
import json
from types import SimpleNamespace as Fake
def chunk(**choice): return Fake(model_dump_json=lambda: json.dumps({"choices": [choice]}))
chunks = [chunk(delta={"content": "<!--mien:happy:wave-->Hello!"}), chunk(finish_reason="stop")]
client = Fake(chat=Fake(completions=Fake(create=lambda **request: chunks)))
model, messages, show = "any", [], len"""

APP_SETTINGS = """\
import pathlib, subprocess
from gi.repository import Gio
key = '<key name="look" type="s"><default>""</default></key>'
schema = f'<schemalist><schema id="a.b" path="/a/b/">{key}</schema></schemalist>'
pathlib.Path("a.b.gschema.xml").write_text(schema)
subprocess.run(["glib-compile-schemas", "."], check=True)
source = Gio.SettingsSchemaSource.new_from_directory(".", None, False)
settings = Gio.Settings.new_full(source.lookup("a.b", False), None, None)"""

IN_BROWSER = "the suite 'web' runs it in Chromium"

SCAFFOLDS = [
    Scaffold("README.md", "MienGtk.Avatar", after='assert avatar.get_state() == "thinking"'),
    Scaffold("agents.md", "on_report", after=character_has("state", "thinking")),
    Scaffold("animation.md", '"steps"', file="story.json"),
    Scaffold("animation.md", '"frames"', shows="cat.json"),
    Scaffold("animation.md", "mien_animation_new", after=wrote("story.gif")),
    Scaffold(
        "badges.md",
        "mien_character_set_count",
        after="g_assert_cmpuint(mien_character_get_count(character), ==, 3);",
    ),
    Scaffold("companion.md", "SessionStart", event='{"hook_event_name":"Stop","session_id":"a"}'),
    Scaffold("compositions.md", "mien_stack_new", after="g_assert_nonnull(picture);"),
    Scaffold(
        "directives.md",
        "on_cue",
        after=equal("shown->str", "Hello!") + character_has("gesture", "wave"),
    ),
    Scaffold("director.md", "mien_character_set_state", after=character_has("gesture", "nod")),
    Scaffold("entries.md", '"beacon": {', file="gear.json"),
    Scaffold("entries.md", '"families"', file="faces.json"),
    Scaffold("entries.md", '"refines"', file="deploy.json"),
    Scaffold("entries.md", "mien_catalog_new", after=character_has("state", "custom.deploying")),
    Scaffold("goldens.md", "project('faces'", project="meson", file="meson.build"),
    Scaffold("goldens.md", "g_test_run", project="meson", file="test-faces.c"),
    Scaffold("goldens.md", "meson setup", project="meson"),
    Scaffold("goldens.md", "import pytest", project="pytest", file="test_faces.py"),
    Scaffold("goldens.md", "=1 pytest", project="pytest"),
    Scaffold("gtk.md", 'play_gesture("nod")', after='assert gesture(avatar) == "nod"'),
    Scaffold(
        "gtk.md",
        "gtk_window_set_child",
        before="GtkWindow *window = GTK_WINDOW(gtk_window_new());",
        after=equal("mien_gtk_actor_get_state(MIEN_GTK_ACTOR(avatar))", "thinking"),
    ),
    Scaffold(
        "gtk.md",
        "'gesture-ended'",
        after="if (avatar.get_character().get_gesture() !== 'wave') throw new Error('no wave');",
    ),
    Scaffold(
        "gtk.md",
        "Mien.Mouth.parse",
        after="Mien.Mouth? copy = mouth.blend (mouth, 0.5); assert (copy.open > 0);",
    ),
    Scaffold(
        "gtk.md",
        '"character", agent',
        after=equal("mien_gtk_actor_get_state(MIEN_GTK_ACTOR(row))", "thinking")
        + equal("mien_gtk_actor_get_state(MIEN_GTK_ACTOR(header))", "thinking"),
    ),
    Scaffold(
        "gtk.md",
        "settings.bind",
        before=APP_SETTINGS,
        after='picker.props.shape = "cat"; settle(); assert avatar.props.shape == "cat"',
    ),
    Scaffold("gtk.md", "GLib.idle_add", after='settle(); assert avatar.get_state() == "working"'),
    Scaffold("hud.md", "mien_hud_new", after="g_assert_true(mien_character_get_hud(character));"),
    Scaffold("import.md", "mien_scan_new", after=wrote("characters/pip/character.json")),
    Scaffold("keys.md", "Our agents", file="team.csv"),
    Scaffold("keys.md", '"stills"', shows="avatars/index.json"),
    Scaffold("keys.md", '"colors": [', file="brand.json"),
    Scaffold("keys.md", "mien_catalog_load_cast", after=look_has("shape", "kite")),
    Scaffold("library.md", "mien_look_copy", after=look_has("color", "green")),
    Scaffold(
        "library.md",
        "mien_character_draw",
        before="""
            static guint32 pixels[128][128];
            cairo_surface_t *surface = cairo_image_surface_create_for_data(
              (guchar *)pixels, CAIRO_FORMAT_ARGB32, 128, 128, sizeof pixels[0]);
            cairo_t *cr = cairo_create(surface);""",
        after="""
            cairo_destroy(cr);
            cairo_surface_destroy(surface);
            g_assert_cmphex(pixels[0][0], ==, 0xffffffff);
            g_assert_cmphex(pixels[48][64], !=, 0xffffffff);""",
    ),
    Scaffold("library.md", "mien_source_new", after="g_assert_true(serial && pixels);"),
    Scaffold("mascot.md", "mien_look_set_shape", after=look_has("shape", "fenn")),
    Scaffold(
        "mascot.md",
        "gtk_window_set_child",
        before="GtkWindow *window = GTK_WINDOW(gtk_window_new());",
        after=equal("mien_gtk_wearer_get_shape(MIEN_GTK_WEARER(avatar))", "fenn"),
    ),
    Scaffold("packages.md", '"id": "cub"', file="cub/character.json"),
    Scaffold("packages.md", "mien_package_new", after=look_has("shape", "lantern")),
    Scaffold("packaging.md", "built without", excuse="project-bodiless has the build that says it"),
    Scaffold("packs.md", '"animation"', file="my-pack/emotes.json"),
    Scaffold("packs.md", '"extends"', file="my-pack/pack.json"),
    Scaffold(
        "packs.md",
        "mien_pack_new",
        before="""
            g_autoptr(MienPack) perky = mien_pack_new_built_in("perky", NULL);
            mien_character_add_pack(character, perky);""",
        after=character_has("gesture", "curtsy"),
    ),
    Scaffold(
        "replies.md",
        "model_dump_json",
        before=SDK_STREAM,
        after='assert reply.get_text() == "Hello!" and gesture(avatar) == "wave"',
    ),
    Scaffold(
        "replies.md",
        "feed_text",
        before="character = Mien.Character.new(None)",
        after='assert shown == "Hello!" and reply.get_state() == "success"',
    ),
    Scaffold(
        "replies.md",
        "mien_reply_new",
        after=equal("mien_reply_get_text(reply)", "Hello!") + character_has("state", "speaking"),
    ),
    Scaffold("shapes.md", '"name": "plum"', file="plum.json"),
    Scaffold("shapes.md", '"name": "egg"', file="egg.json"),
    Scaffold("shapes.md", '"presets"', file="team.json"),
    Scaffold("shapes.md", "mien_catalog_new", after=look_has("shape", "plum")),
    Scaffold("specs.md", "SPEC = {", file="post.spec.py"),
    Scaffold("stills.md", "main(void)", file="hello.c"),
    Scaffold("stills.md", "Mien.Canvas", after='assert png[16:20] == (48).to_bytes(4, "big")'),
    Scaffold("web.md", "<img", excuse=IN_BROWSER),
    Scaffold("web.md", "new DotLottie", excuse=IN_BROWSER),
    Scaffold("web.md", "lottie.loadAnimation", excuse=IN_BROWSER),
    Scaffold("stills.md", "new_auto_theme", after='assert "</svg>" in open("avatar.svg").read()'),
    Scaffold(
        "widgets.md",
        "MienGtk.Picker",
        after='picker.props.shape = "cat"; assert avatar.props.shape == "cat"',
    ),
]

# Commands that are never run, by how they start, and why. Their syntax is still checked, and where
# one begins a pipe, the rest of the pipe is run on its OUTPUT_INSTEAD.
NOT_RUN = {
    "./dev test": "it would run this test",
    "./dev goldens": "it changes the checkout",
    "./dev demo": "it builds, and waits in a window; the gallery has its own tests",
    "./dev companion": "it builds, and waits in a window; the companion has its own tests",
    "./dev studio": "it builds, and waits in a window; the studio has its own tests",
    "meson setup": "it builds all of Mien; ./dev distcheck does that",
    "meson install": "it writes outside the checkout; project-install does that in a folder",
    "mien hook --install": "it changes the user's settings; the command has its own tests",
    "mien hook --uninstall": "it changes the user's settings",
    "codex exec": "it starts somebody else's agent",
    "curl": "it contacts a server",
}
OUTPUT_INSTEAD = {
    "codex exec": """\
{"type":"thread.started","thread_id":"th1"}
{"type":"turn.started"}
{"type":"item.started","item":{"id":"1","type":"command_execution"}}
{"type":"item.completed","item":{"id":"1","type":"command_execution"}}
{"type":"turn.completed"}
""",
    "curl": """\
data: {"type":"session.status","properties":{"sessionID":"a","status":{"type":"busy"}}}

""",
}

CLIP = "demos/packages/wick/avatar/motions/swing.motion3.json"
FONTS = "tests/fixtures/fonts"
COPIES = {
    "kite.json": "tests/fixtures/kite.json",
    "fenn.svg": "demos/mascot/fenn.svg",
    "demos/packages": "demos/packages",
    "demos/lowpoly": "demos/lowpoly",
    "demos/mascot": "demos/mascot",
    "demos/portrait.png": "demos/portrait.png",
    "Downloads/pip": "demos/packages/sorrel/avatar",
    "cub/avatar/cub.spec.py": "demos/lowpoly/quadruped.spec.py",
    "cub/avatar/bow.motion3.json": CLIP,
    "my-pack/upper_deep_bow.motion3.json": CLIP,
    "Inter-Regular.otf": f"{FONTS}/DejaVuSans.ttf",
    "Inter-Bold.otf": f"{FONTS}/DejaVuSans-Bold-subset.ttf",
    "NotoSansJP.otf": f"{FONTS}/NotoSansCJK-subset.otf",
}


def write_files(folder):
    """Writes the files that the examples name but do not show."""
    for name, origin in COPIES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        copy = shutil.copytree if (SOURCE / origin).is_dir() else shutil.copy
        copy(SOURCE / origin, folder / name)
    (folder / "agents.txt").write_text("agent-42\nAda Lovelace\n")
    shutil.make_archive(folder / "Downloads/sorrel", "zip", SOURCE / "demos/packages", "sorrel")
    run(TARGETS["mien"], "import", SOURCE / "demos/mascot/fenn.svg", "-o", folder / "fenn.json")

    def render(name, *options):
        run(TARGETS["mien"], "render", *options, "-o", folder / name)

    # One pixel each, which differ by 10.
    for name, color in ("expected.png", "#000000"), ("actual.png", "#0a0000"):
        render(name, "--size", "1", "--color", "transparent", "--background", color)


def scaffold_of(block):
    return next((entry for entry in SCAFFOLDS if entry.fits(block)), Scaffold("", ""))
