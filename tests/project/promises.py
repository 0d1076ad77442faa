"""What a build promises to programs, as lines of text that can be compared with a baseline."""

import re
from xml.etree import ElementTree

from project import TARGETS, run

CORE = "{http://www.gtk.org/introspection/core/1.0}"
GLIB = "{http://www.gtk.org/introspection/glib/1.0}"

CALLABLES = {"callback", "constructor", "function", "method", "signal", "virtual-method"}
FLAGS = ["nullable", "optional", "caller-allocates"]


def tag(element):
    return element.tag.partition("}")[2]


def type_of(element):
    array = element.find(CORE + "array")
    if array is not None:
        return type_of(array) + "[]"
    plain = element.find(CORE + "type")
    return "?" if plain is None else plain.get("name", "?")


def value_of(element):
    """A parameter or a result, with all that a binding reads from it."""
    words = [type_of(element), *(flag for flag in FLAGS if element.get(flag) == "1")]
    words += filter(None, [element.get("direction"), element.get("scope")])
    if element.get("transfer-ownership", "none") != "none":
        words.append("owned")
    return " ".join(words)


def signature(element):
    # Python passes arguments by name too.
    parameters = [
        f"{parameter.get('name')}: {value_of(parameter)}"
        for parameter in element.iterfind(f"{CORE}parameters/{CORE}parameter")
    ]
    throws = " throws" if element.get("throws") else ""
    return f"({', '.join(parameters)}) -> {value_of(element.find(CORE + 'return-value'))}{throws}"


def describe(element, path):
    kind = tag(element)
    if kind in CALLABLES:
        yield f"{path} {kind}{signature(element)}"
    elif kind == "property":
        for access, usual in [("readable", "1"), ("writable", "0")]:
            if element.get(access, usual) == "1":
                yield f"{path} {access} property: {type_of(element)}"
    elif kind == "member":
        yield f"{path} = {element.get('value')} {element.get(GLIB + 'nick')}"
    elif kind == "constant" and not path.endswith("VERSION"):
        yield f"{path} = {element.get('value')}"
    elif kind == "field":
        yield f"{path} field: {type_of(element)}"
    elif kind in {"implements", "prerequisite"}:
        # What every widget inherits is GTK's own business.
        if not element.get("name").startswith("Gtk."):
            yield f"{path} {kind}"
    elif element.get(GLIB + "type-name") or kind == "enumeration":
        yield " ".join(filter(None, [path, kind, element.get("parent")]))
        for child in element:
            if child.get("name"):
                yield from describe(child, f"{path}.{child.get('name')}")


def of_gir(name):
    namespace = ElementTree.parse(TARGETS[f"{name}.gir"]).find(CORE + "namespace")
    return {line for element in namespace for line in describe(element, element.get("name", ""))}


def of_command():
    mien = TARGETS["mien"]
    commands = re.findall(r"^  ([a-z]+)  ", run(mien, "--help"), re.MULTILINE)
    options = re.compile(r"^  (?:(-\w), )?(--[a-z-]+)", re.MULTILINE)
    return {
        f"{command} {flag}"
        for command in commands
        for flags in options.findall(run(mien, command, "--help"))
        for flag in filter(None, flags)
    }


def of_catalog():
    kinds = "shapes colors faces noses mouths eyes states gestures emotions series variants huds"
    return {
        f"{kind} {name}"
        for kind in [*kinds.split(), "presets", "eye-styles", "rest-mouths", "accessories", "coats"]
        for name in run(TARGETS["mien"], "list", kind).split()
    }
