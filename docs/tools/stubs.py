"""Reads the editor stubs, which are the one description of the Lua API.

A file opens with `--` lines: its title and its introduction. After that, each name's description is
the `---` text just above it. One that starts "Read only." or ends "Default: `VALUE`." is tested.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "src/script/lua/stubs"
READING_ORDER = ["nodes", "node_kinds", "looks", "offscreen", "scene", "time", "bodies", "sound", "input", "maths"]


@dataclass
class Field:
    name: str
    type: str
    text: str
    optional: bool

    @property
    def read_only(self):
        return self.text.startswith("Read only.")

    @property
    def default(self):
        found = re.search(r"Default: `(.*)`\.$", self.text)
        return found and found[1]


@dataclass
class Class:
    name: str
    text: str
    parents: list
    fields: list = field(default_factory=list)


@dataclass
class Function:
    name: str  # such as "cube", "ui.slider" or "Node:move"
    text: str
    parameters: list  # such as "axis?: Vector"
    results: list


@dataclass
class Alias:
    name: str
    text: str
    type: str


@dataclass
class Variable:
    name: str
    text: str
    type: str  # None for a table of functions


@dataclass
class Page:
    title: str
    text: str
    entries: list


def described_lines(lines):
    """Each line that is no description, with the description that comes just before it."""
    text = []
    for line in lines:
        if line.startswith("--- "):
            text.append(line[4:])
        else:
            yield line, " ".join(text)
            text = []


def read_entries(lines):
    entries, function, declared_type = [], Function("", "", [], []), None
    for line, text in described_lines(lines):
        if found := re.fullmatch(r"---@class (?:\(partial\) )?(\w+)(?:: (.*))?", line):
            entries.append(Class(found[1], text, found[2].split(", ") if found[2] else []))
        elif found := re.fullmatch(r"---@field (?!private )(\w+)(\??) (.*)", line):
            entries[-1].fields.append(Field(found[1], found[3], text, bool(found[2])))
        elif found := re.fullmatch(r"---@alias (\w+) (.*)", line):
            entries.append(Alias(found[1], text, found[2]))
        elif line.startswith("---| "):
            entries[-1].type += "|" + line[5:]
        else:
            function.text += text
        if found := re.fullmatch(r"---@param (?!self )(\S+) (.*)", line):
            function.parameters.append(f"{found[1]}: {found[2]}")
        elif found := re.fullmatch(r"---@return (\S+) ?(.*)", line):
            function.results.append(f"{found[2]}: {found[1]}" if found[2] else found[1])
        elif found := re.fullmatch(r"---@type (.*)", line):
            declared_type = found[1]
        elif found := re.match(r"function ([\w.:]+)\(|(\w+) = ", line):
            function.name = found[1]
            entries.append(function if found[1] else Variable(found[2], function.text, declared_type))
            function, declared_type = Function("", "", [], []), None
    return entries


def read_page(path):
    head, body = path.read_text().split("\n\n", 1)
    _meta, title, _gap, *text = (line[3:] for line in head.splitlines())
    return Page(title, "\n".join(text), read_entries(body.splitlines()))


def read_pages():
    paths = sorted(FOLDER.glob("*.lua"), key=lambda path: READING_ORDER.index(path.stem))
    return [read_page(path) for path in paths]
