"""Remakes the README's film of rewinding, by tuning the platformer's jump in a real window.

The play is the same on any machine. Each frame waits, by printing more than its pipe holds, until
its keys have been sent and the longest step has gone by, so that every step is just that long.
"""
import contextlib
import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from PIL import Image, ImageGrab

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests" / "system"))
from window import Display

SIZE = (800, 450)
HERO, BAR_ROW, BAR_ENDS = (108, 232), 397, (22, 778)  # in pixels
LONGEST_STEP, PIPE_SIZE, FRAMES = 0.1, 4096, 80
KEYS = {3: "keydown Right", 23: "keydown space", 38: "keyup space", 48: "keydown space",
        67: "keyup space keyup Right", FRAMES - 1: "key F9"}  # by frame
HEIGHTS = ["1.2", "1.9", "2.6"]
ADDITION = f"""
board.visible, hint.visible, scene.speed = false, false, 1 / 3
label {{ "local HEIGHT = " .. HEIGHT, screen = {{ 20, 16 }}, size = 26 }}
on_update(function(dt) if dt > 0 then print(("."):rep({16 * PIPE_SIZE})) end end)
"""


def save(path, height):
    text = (ROOT / "scripts" / "platformer.lua").read_text(encoding="utf-8")
    draft = path.with_suffix(".draft")
    draft.write_text(text.replace("= 2.6,", f"= {height},") + ADDITION)
    draft.replace(path)


def play(display, process):
    for frame in range(FRAMES):
        process.stdout.read(1)
        if frame == 0:
            window = display.xdotool("search", "--sync", "--onlyvisible", "--pid", process.pid)
            display.xdotool("windowmove", window, 0, 0, "windowfocus", "--sync", window)
        if frame in KEYS:
            display.xdotool(*KEYS[frame].split())
        time.sleep(LONGEST_STEP)
        process.stdout.readline()
    threading.Thread(target=process.stdout.read, daemon=True).start()


def cpu_ticks(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return int(fields[11]) + int(fields[12])


def picture_at_rest(display, process):
    before = -2
    while (ticks := cpu_ticks(process)) > before + 1:
        before = ticks
        time.sleep(0.6)
    return ImageGrab.grab((0, 0, *SIZE), xdisplay=display.name)


def on_bar(part):
    return ["mousemove", round(BAR_ENDS[0] + part * (BAR_ENDS[1] - BAR_ENDS[0])), BAR_ROW]


def film(display, path, process):
    """Gives each picture with its milliseconds."""
    def after(*words):
        display.xdotool(*words)
        return picture_at_rest(display, process)

    play(display, process)
    picture_at_rest(display, process)
    after("key", "Home")
    after("mousemove", *HERO, "click", 1)
    after("keydown", "shift", *on_bar(0.08), "mousedown", 1, *on_bar(0.97), "mouseup", 1, "keyup",
          "shift")
    for height in HEIGHTS:
        save(path, height)
        picture_at_rest(display, process)
        time.sleep(2.2)  # the notice fades
        yield picture_at_rest(display, process), 1400
    for step in range(25):
        yield after(*on_bar(0.97 - 0.89 * (1 - abs(step / 12 - 1))), "click", 1), 80


def main(program):
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(Display()) as display:
        path = Path(folder, "platformer.lua")
        save(path, HEIGHTS[-1])
        settings = {"DISPLAY": display.name, "SDL_VIDEODRIVER": "x11", "XDG_STATE_HOME": folder,
                    "ALSOFT_DRIVERS": "null"}
        with subprocess.Popen([program, path, "--size", "%dx%d" % SIZE, "--timeout", "600"],
                              stdout=subprocess.PIPE, pipesize=PIPE_SIZE,
                              env={**os.environ, **settings}) as process:
            try:
                pictures, durations = zip(*film(display, path, process))
            finally:
                process.terminate()
    palette = pictures[1].quantize(160, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    first.save(ROOT / "docs" / "images" / "rewind.gif", save_all=True, append_images=rest,
               duration=durations, loop=0)


if __name__ == "__main__":
    main(sys.argv[1])
