"""Finds the fenced code in the documentation, and renders the pictures that show it.

A picture in docs/guide/ is of the Lua just above it. Run as: snippets.py PATH_OF_MOONCUBE
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$(?:\n\n!\[[^]]*\]\((guide/\w+\.png)\))?", re.MULTILINE | re.DOTALL)


class Snippet(NamedTuple):
    place: str  # "page:line"
    code: str
    picture: str  # from docs/, or None


def snippets(language):
    for page in PAGES:
        text = page.read_text()
        for found in FENCE.finditer(text):
            if found[1] == language:
                line = text.count("\n", 0, found.start()) + 1
                yield Snippet(f"{page.name}:{line}", found[2], found[3])


def render(mooncube, snippet):
    options = ["--size", "640x300", "--hud"] if "ui." in snippet.code else ["--size", "400x225"]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "main.lua").write_text(snippet.code)
        picture = ROOT / "docs" / snippet.picture
        subprocess.run([mooncube, "render", folder, "-o", picture, "--time", "1", *options], check=True)


if __name__ == "__main__":
    for each in snippets("lua"):
        if each.picture:
            render(sys.argv[1], each)
