"""How a program is built against this build, before anything is installed."""

import functools
import shlex

from project import BUILD, CC, LIBRARIES, SOURCE, run

PACKAGES = {"mien": ["gio-2.0", "cairo"], "mien-gtk": ["gtk4"]}


def compiler():
    return [*CC, "-std=c11", "-Wall", "-Wextra", "-Wno-unused-parameter", "-Werror"]


@functools.cache
def flags(library):
    paths = [LIBRARIES[name] for name in dict.fromkeys([library, "mien"])]
    return [
        *(f"-I{root / 'include'}" for root in (SOURCE, BUILD)),
        *(f"-Wl,-rpath,{path.parent}" for path in paths),
        *map(str, paths),
        *shlex.split(run("pkg-config", "--cflags", "--libs", *PACKAGES[library])),
    ]
