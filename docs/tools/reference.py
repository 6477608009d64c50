"""Writes docs/reference.md from the editor stubs."""

import re

from stubs import ROOT, Alias, Class, Function, Variable, read_pages

PAGE = ROOT / "docs/reference.md"
OPENING = """\
<!-- Written by `./dev docs` from src/script/lua/stubs. Edit those files, not this one. -->

# Reference

Every name that Mooncube gives a script. They are all globals, and a script may reuse any of them.
A `?` marks what may be left out. [The guide](guide.md) shows them at work, and
[the sandbox](sandbox.md) says what there is of Lua's own library.
"""


def row(*cells):
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def field_row(field):
    text = re.sub(r" Default: `.*`\.$", "", field.text)
    name = field.name + "?" * field.optional
    return row(f"`{name}`", f"`{field.type}`", text, f"`{field.default}`" if field.default else "")


def write_class(entry):
    parents = " and ".join(f"`{parent}`" for parent in entry.parents)
    lines = [entry.text + (f" It also has all of {parents}." if parents else "")]
    if entry.fields:
        lines += ["", row("Name", "Type", "Meaning", "Default"), "|---|---|---|---|"]
        lines += map(field_row, entry.fields)
    return "\n".join(lines)


def write_function(entry):
    results = " -> " + ", ".join(entry.results) if entry.results else ""
    return f"`{entry.name}({', '.join(entry.parameters)}){results}`\n\n{entry.text}"


def write_alias(entry):
    return f"{entry.text}\n\n`{entry.type.replace('|', ' | ')}`"


def write_variable(entry):
    return entry.text + (f" It is a `{entry.type}`." if entry.type else "")


WRITERS = {Class: write_class, Function: write_function, Alias: write_alias, Variable: write_variable}


def write_page(page):
    parts = [f"## {page.title}", page.text]
    for entry in page.entries:
        if entry.text:
            is_member = re.search("[.:]", entry.name)
            parts += [f"{'####' if is_member else '###'} {entry.name}", WRITERS[type(entry)](entry)]
    # A class with no description only joins others together.
    joined = [entry for entry in page.entries if not entry.text and entry.parents]
    if joined:
        rows = [row(f"`{each.name}`", ", ".join(f"`{name}`" for name in each.parents)) for each in joined]
        parts += ["### Combined types", "\n".join([row("Type", "Has all of"), "|---|---|", *rows])]
    return "\n\n".join(parts) + "\n"


def write_link(page):
    anchor = re.sub(r"[^\w ]", "", page.title.lower()).replace(" ", "-")
    return f"- [{page.title}](#{anchor})\n"


def write_reference():
    pages = read_pages()
    return "\n".join([OPENING, "".join(map(write_link, pages)), *map(write_page, pages)])


if __name__ == "__main__":
    PAGE.write_text(write_reference())
