"""Remakes the README's film of rewinding, by tuning the platformer's jump in a real window."""
import contextlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageGrab

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests" / "system"))
from window import Display

SIZE = (800, 450)
HERO, BAR_ROW, BAR_ENDS = (108, 232), 397, (22, 778)  # in pixels
RUN = ("keydown Right sleep 0.68 keydown space sleep 0.5 keyup space sleep 0.33 keydown space "
       "sleep 0.62 keyup space keyup Right sleep 0.4")
HEIGHTS = ["1.2", "3.8", "2.6"]
CAPTION = """
scene.view_cube, board.visible, hint.visible = false, false, false
label { "local HEIGHT = " .. HEIGHT, screen = { 20, 16 }, size = 26 }
"""


def save(path, height):
    text = (ROOT / "scripts" / "platformer.lua").read_text(encoding="utf-8")
    draft = path.with_suffix(".draft")
    draft.write_text(text.replace("= 2.6,", f"= {height},") + CAPTION)
    draft.replace(path)


def still_picture(display):
    pictures = []
    while len(pictures) < 3 or not pictures[-1] == pictures[-2] == pictures[-3]:
        time.sleep(0.15)
        pictures.append(ImageGrab.grab((0, 0, *SIZE), xdisplay=display.name))
    return pictures[-1]


def on_bar(part):
    return ["mousemove", round(BAR_ENDS[0] + part * (BAR_ENDS[1] - BAR_ENDS[0])), BAR_ROW]


def film(display, path, process):
    """Gives each picture with its milliseconds."""
    window = display.xdotool("search", "--sync", "--onlyvisible", "--pid", process.pid)
    display.xdotool("windowmove", window, 0, 0, "windowfocus", window, "sleep", 2, "key", "F5",
                    "sleep", 0.3, *RUN.split())
    display.xdotool("key", "F9", "sleep", 0.3, "key", "Home", "sleep", 0.5, "mousemove", *HERO,
                    "click", 1, "keydown", "shift", *on_bar(0.08), "mousedown", 1, *on_bar(0.97),
                    "mouseup", 1, "keyup", "shift")
    for height in HEIGHTS:
        save(path, height)
        time.sleep(2.2)  # the notice fades
        yield still_picture(display), 1400
    for step in range(25):
        display.xdotool(*on_bar(0.97 - 0.89 * (1 - abs(step / 12 - 1))), "click", 1)
        yield still_picture(display), 80


def main(program):
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(Display()) as display:
        path = Path(folder, "platformer.lua")
        save(path, HEIGHTS[-1])
        settings = {"DISPLAY": display.name, "SDL_VIDEODRIVER": "x11", "XDG_STATE_HOME": folder}
        with subprocess.Popen([program, path, "--size", "%dx%d" % SIZE],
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
