"""What every system test stands on: a scratch folder, the real program, and picture comparison.

ctest runs each test_*.py. To run one test alone:

    PYTHONPATH=tests/system /usr/bin/python3 tests/system/SUBJECT/test_NAME.py -k PART_OF_ITS_NAME
"""
import json
import os
import re
import subprocess
import tempfile
import textwrap
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("MOONCUBE", ROOT / "build" / "mooncube")).resolve()
FAILED_PICTURES = BINARY.parent / "failed-pictures"

PATIENCE = 120  # seconds after which a run counts as hung
SANITIZER_STATUS = 86  # the sanitizers' usual 1 would pass for a fault in the scene
SANITIZER_REPORT = re.compile(r"(ERROR|WARNING|SUMMARY): \w+Sanitizer|:\d+:\d+: runtime error: "
                              r"|Mesa: User error")  # a misuse of OpenGL, with MESA_DEBUG set
ON_ES = "MESA_GLES_VERSION_OVERRIDE" in os.environ  # see test_opengl_es.py
TRANSLATES = os.environ.get("MOONCUBE_TRANSLATOR") == "1"  # as a build with the player does
ONLY_ES_GLSL = ON_ES and not TRANSLATES
desktop_glsl = unittest.skipIf(ONLY_ES_GLSL, "GLSL ES lacks what this shader uses")


def environment(**changes):
    """The environment for one run, with no display. A change to None unsets the variable."""
    variables = {**os.environ, "DISPLAY": None, "WAYLAND_DISPLAY": None, "MESA_DEBUG": 1,
                 "ALSOFT_DRIVERS": "null",
                 "XDG_STATE_HOME": "/dev/null", "XDG_DATA_HOME": "/dev/null", **changes}
    for name in ("ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS"):
        variables[name] = f"{variables.get(name) or ''}:exitcode={SANITIZER_STATUS}"
    return {name: str(value) for name, value in variables.items() if value is not None}


def load_picture(path):
    """Rows from the top, of RGB in 0..255, as signed numbers so that they can be subtracted."""
    with Image.open(path) as picture:
        return np.asarray(picture.convert("RGB")).astype(int)


def save_picture(path, pixels):
    Image.fromarray(np.clip(np.rint(pixels), 0, 255).astype(np.uint8)).save(path)


class TestCase(unittest.TestCase):
    """Each test has its own `folder`, in which the program runs, and a `home` that stands for the
    user's state and data folders.

    A `scene` is Lua text, which is saved as scene.lua, or else a Path or "example:NAME".
    """

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="mooncube-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        home = tempfile.TemporaryDirectory(prefix="mooncube-home-")
        self.addCleanup(home.cleanup)
        self.home = Path(home.name)

    def write(self, name, content):
        """Saves bytes as they are, and an array as a picture. Text loses its indentation and any
        opening newline, so that a triple-quoted script starts at line 1."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, np.ndarray):
            save_picture(path, content)
        elif isinstance(content, bytes):
            path.write_bytes(content)
        else:
            path.write_bytes(textwrap.dedent(content).removeprefix("\n").encode())
        return path

    def start(self, *arguments, env=None, **popen_options):
        """Starts the program, for `finish` to collect. `env` holds changes to the environment."""
        options = {"cwd": self.folder, "stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE,
                   "stderr": subprocess.PIPE, "encoding": "utf-8", "errors": "replace"}
        own = {"XDG_STATE_HOME": self.home / "state", "XDG_DATA_HOME": self.home / "data"}
        process = subprocess.Popen([BINARY, *map(str, arguments)],
                                   env=environment(**{**own, **(env or {})}),
                                   **{**options, **popen_options})
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def finish(self, process, status=0):
        """Gives a CompletedProcess. A `status` of None allows any, but never a sanitizer report."""
        out, err = process.communicate(timeout=PATIENCE)
        self.assert_no_sanitizer_report(process.returncode, err or "")
        if status is not None:
            self.assertEqual(process.returncode, status, f"{process.args[1:]} said:\n{err}")
        return subprocess.CompletedProcess(process.args, process.returncode, out, err)

    def mooncube(self, *arguments, status=0, **start_options):
        return self.finish(self.start(*arguments, **start_options), status)

    def on_scene(self, command, scene, *options, events=None, **run_options):
        """`events` is the text of an input file."""
        if isinstance(scene, str) and not scene.startswith("example:"):
            scene = self.write("scene.lua", scene).name
        if events is not None:
            options = ("--input", self.write("events.txt", events).name, *options)
        return self.mooncube(command, scene, *options, **run_options)

    def check(self, scene, *options, **run_options):
        return self.on_scene("check", scene, *options, **run_options)

    def printed(self, scene, *options, **run_options):
        """The lines that a scene prints, with spaces for tabs."""
        return self.check(scene, *options, **run_options).stdout.replace("\t", " ").splitlines()

    def render(self, scene, *options, size=(160, 120), msaa=0, **run_options):
        """Gives the picture. A `size` or `msaa` of None leaves it to the program."""
        self.on_scene("render", scene, "-o", "out.png", *picture_options(size, msaa), *options,
                      **run_options)
        return load_picture(self.folder / "out.png")

    def frames(self, scene, count, *options, size=(160, 120), msaa=0, **run_options):
        """Gives the pictures at t = 0, 1, 2... from one run."""
        with tempfile.TemporaryDirectory(dir=self.folder) as frames:
            self.on_scene("render", scene, "-o", f"{frames}/%06d.png", "--fps", 1, "--duration",
                          count, *picture_options(size, msaa), *options, **run_options)
            pictures = [load_picture(path) for path in sorted(Path(frames).iterdir())]
        self.assertEqual(len(pictures), count)
        return pictures

    def bench(self, scene, *options, frames=2, size=(160, 120), **run_options):
        done = self.on_scene("bench", scene, "--frames", frames, *picture_options(size, 0),
                             *options, **run_options)
        return json.loads(done.stdout)

    def assert_fault(self, scene, pattern, *options, **run_options):
        """`check` must exit with 1, and say something that matches the regular expression."""
        done = self.check(scene, *options, status=1, **run_options)
        self.assertRegex(done.stderr, pattern)
        return done

    def assert_no_sanitizer_report(self, status, errors):
        if status == SANITIZER_STATUS or SANITIZER_REPORT.search(errors):
            self.fail(f"a sanitizer reported:\n{errors}")

    def assert_picture(self, got, wanted, within=2, stray=0, where=None):
        """No more than `stray` pixels may be off by over `within` in a channel. `wanted` may be one
        colour, and `where` is a mask of the pixels that count."""
        wanted = np.broadcast_to(wanted, got.shape)
        wrong = np.abs(got - wanted).max(axis=-1) > within
        if where is not None:
            self.assertTrue(where.any(), "there is nothing to compare")
            wrong &= where
        if wrong.sum() <= stray:
            return
        FAILED_PICTURES.mkdir(exist_ok=True)
        name = re.sub(r"\W+", "_", (self._subtest or self).id().removeprefix("__main__."))[:200]
        path = FAILED_PICTURES / f"{name}.png"
        save_picture(path, np.hstack([got, wanted, wrong[..., None] * [255, 0, 0]]))
        y, x = np.argwhere(wrong)[wrong.sum() // 2]
        self.fail(f"{wrong.sum()} pixels differ; ({x}, {y}) is {got[y, x]}, not "
                  f"{np.rint(wanted[y, x])}. Got, wanted and the difference are in {path}")


def picture_options(size, msaa):
    return [*(["--size", "%dx%d" % size] if size else []),
            *([] if msaa is None else ["--msaa", msaa])]


main = unittest.main
