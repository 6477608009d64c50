"""Runs lua-language-server on a new project, to which this folder's scripts have been added.

It must warn of the lines that end in "-- warns", and of no others. `./dev lint editor` runs this.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


def warnings_in(project, scratch):
    report = scratch / "report.json"
    subprocess.run(
        ["lua-language-server", "--check", project, "--checklevel", "Warning", "--check_format", "json",
         "--check_out_path", report, "--logpath", scratch / "log", "--metapath", scratch / "meta"],
        stdout=subprocess.DEVNULL,
    )
    return {
        (Path(uri).name, problem["range"]["start"]["line"] + 1): problem["message"]
        for uri, problems in dict(json.loads(report.read_text())).items()
        for problem in problems
    }


def faults(mooncube, scratch):
    project, wanted = scratch / "project", set()
    subprocess.run([mooncube, "new", project], check=True, stdout=subprocess.DEVNULL)
    for script in Path(__file__).parent.glob("*.lua"):
        shutil.copy(script, project)
        lines = enumerate(script.read_text().splitlines(), 1)
        wanted |= {(script.name, number) for number, line in lines if line.endswith("-- warns")}
    found = warnings_in(project, scratch)
    return [
        f"{name}:{line}: {found.get((name, line), 'this mistake went unnoticed')}"
        for name, line in sorted(wanted ^ set(found))
    ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit("\n".join(faults(sys.argv[1], Path(folder))) or None)
