"""Makes programs of the manual's fragments of code, and runs them."""

import json
import os
import re
import shutil
from pathlib import Path

from project import BUILD, CC, LIBRARIES, TARGETS, run

from .compilers import compiler, flags
from .scaffolds import scaffold_of

HERE = Path(__file__).parent

# A fragment's functions and types, which C wants outside the function that has its statements.
DEFINITION = re.compile(r"^(?:static|typedef) .*?^}.*?\n", re.MULTILINE | re.DOTALL)


def surround(block, text):
    scaffold = scaffold_of(block)
    return f"{scaffold.before}\n{text}\n{scaffold.after}\n"


def c_function(block):
    if block.language != "c":
        call = f"load_{block.language}({json.dumps(block.text)});"
        return f"static EXAMPLE({block.name}) {{ {call} }}"
    place = f'\n#line {block.line} "{block.path}"\n'
    statements = DEFINITION.sub(lambda match: "\n" * match[0].count("\n"), block.text)
    definitions = "".join(DEFINITION.findall(block.text))
    body = surround(block, place + statements)
    return f"{place}{definitions}static EXAMPLE({block.name}) {{{body}g_assert_no_error(error); }}"


def build_c(blocks, library, folder):
    """Builds one program, whose argument names the block to run."""
    table = "".join(f'{{ "{block.name}", example_{block.name} }},' for block in blocks)
    main = (HERE / "main.c.in").read_text().replace("@TABLE@", table)
    main = main.replace("@EXAMPLES@", "\n".join(map(c_function, blocks)))
    source = folder / "examples.c"
    source.write_text((HERE / f"{library}.c.in").read_text() + main)
    run(*compiler(), source, "-o", folder / "examples", *flags(library))
    return folder / "examples"


def bindings_environment():
    folders = [str(path.parent) for path in LIBRARIES.values()]
    return os.environ | {
        name: os.pathsep.join(filter(None, [*folders, os.environ.get(name)]))
        for name in ("GI_TYPELIB_PATH", "LD_LIBRARY_PATH")
    }


def run_python(interpreter, examples, library):
    """Runs pairs of a block and its folder in one process, since GTK is slow to load."""
    jobs = [
        {
            "path": str(block.path),
            # A traceback then has the page's own line numbers.
            "code": "\n" * (block.line - 2) + surround(block, block.text),
            "folder": str(folder),
        }
        for block, folder in examples
    ]
    command = [interpreter, HERE / "run_python.py", library]
    return int(run(*command, input=json.dumps(jobs), env=bindings_environment()))


def run_javascript(block, folder):
    (folder / "example.mjs").write_text(
        "import Gtk from 'gi://Gtk?version=4.0';\n"
        "import MienGtk from 'gi://MienGtk?version=1';\n"
        "Gtk.init();\n"
        "const avatar = new MienGtk.Avatar();\n" + surround(block, block.text)
    )
    run("gjs", "-m", "example.mjs", cwd=folder, env=bindings_environment())


def run_vala(block, folder):
    (folder / "example.vala").write_text(
        "void example (MienGtk.Avatar avatar) throws Error {\n"
        + surround(block, block.text)
        + "}\nvoid main () {\n"
        "  Gtk.init ();\n"
        '  try { example (new MienGtk.Avatar ()); } catch (Error e) { error ("%s", e.message); }\n'
        "}\n"
    )
    for name in LIBRARIES:
        shutil.copy(TARGETS[f"{name}-1.vapi"], folder)
        shutil.copy(next(BUILD.rglob(f"{name}-1.deps")), folder)
    options = ["--ccode", "--fatal-warnings", "--vapidir=.", "--pkg=mien-gtk-1"]
    run("valac", *options, "example.vala", cwd=folder)
    # The C is valac's, but a pointer of the wrong type there is a fault of the bindings.
    strict = "-Werror=incompatible-pointer-types"
    run(*CC, strict, "example.c", "-o", "example", *flags("mien-gtk"), cwd=folder)
    run("./example", cwd=folder)
