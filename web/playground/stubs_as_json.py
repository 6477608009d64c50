"""Prints the entries of the editor stubs as JSON, for completion and hover."""
import dataclasses
import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "docs/tools"))
import stubs

json.dump([{"kind": type(entry).__name__, **dataclasses.asdict(entry)}
           for page in stubs.read_pages() for entry in page.entries], sys.stdout)
