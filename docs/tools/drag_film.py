"""Remakes the README's film of editing, by arranging a room in a real window."""
import contextlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageDraw, ImageGrab

from rewind_film import ROOT, SIZE, Display

SCRIPT = """\
scene.background, scene.ambient, scene.view_cube = "#20242e", 0.6, false
camera.position, camera.target, camera.fov = { 3.2, 5.6, 9.6 }, { -1.7, 0.5, 0.7 }, 34
light { direction = { -0.3, -1, -0.45 }, intensity = 0.55, shadows = true }
cube { y = -0.1, scale = { 5, 0.2, 4 }, color = "#d9c7a8" }

local stools = {
  { -1.5, 0.4, -1 },
  { 0, 0.4, -1 },
  { 1.5, 0.4, -1 },
}
for i, place in ipairs(stools) do
  cube { position = place, scale = 0.8, color = hsv(150 + 30 * i, 0.6, 0.8) }
end
sphere { y = 2, scale = 0.7, color = "tomato" }
"""
# In pixels.
STOOL, TILE, TILE_TO = (640, 215), (652, 247), (545, 322)
BALL, BALL_TO = (528, 137), (420, 150)
ARROW = [(0, 0), (0, 16), (4, 12), (7, 18), (9, 17), (7, 11), (12, 11)]
STEPS = 10


def still_picture(display):
    pictures = []
    while len(pictures) < 3 or not pictures[-1] == pictures[-2] == pictures[-3]:
        time.sleep(0.15)
        pictures.append(ImageGrab.grab((0, 0, *SIZE), xdisplay=display.name))
    return pictures[-1]


def picture_with_pointer(display, place):
    picture = still_picture(display)
    ImageDraw.Draw(picture).polygon([(place[0] + x, place[1] + y) for x, y in ARROW], "white", "black")
    return picture


def drag(display, node, start, end):
    display.xdotool("mousemove", *node, "click", 1, "sleep", 0.3, "mousemove", *start)
    yield picture_with_pointer(display, start), 700
    display.xdotool("mousedown", 1)
    for step in range(1, STEPS + 1):
        place = [round(a + (b - a) * step / STEPS) for a, b in zip(start, end)]
        display.xdotool("mousemove", *place)
        yield picture_with_pointer(display, place), 90
    display.xdotool("mouseup", 1)
    time.sleep(2.5)  # the notice fades
    yield picture_with_pointer(display, end), 900


def film(display, process):
    """Gives each picture with its milliseconds."""
    window = display.xdotool("search", "--sync", "--onlyvisible", "--pid", process.pid)
    display.xdotool("windowmove", window, 0, 0, "windowfocus", window, "sleep", 2, "key", "F2")
    yield from drag(display, STOOL, TILE, TILE_TO)
    yield from drag(display, BALL, BALL, BALL_TO)
    display.xdotool("key", "End", "sleep", 2.5)
    yield picture_with_pointer(display, BALL_TO), 1800


def main(program):
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(Display()) as display:
        Path(folder, "room.lua").write_text(SCRIPT, encoding="utf-8")
        settings = {"DISPLAY": display.name, "SDL_VIDEODRIVER": "x11", "XDG_STATE_HOME": folder}
        with subprocess.Popen([Path(program).resolve(), "room.lua", "--size", "%dx%d" % SIZE], cwd=folder,
                              env={**os.environ, **settings}) as process:
            try:
                pictures, durations = zip(*film(display, process))
            finally:
                process.terminate()
    palette = pictures[STEPS + 1].quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    first.save(ROOT / "docs" / "images" / "drag.gif", save_all=True, append_images=rest,
               duration=durations, loop=0)


if __name__ == "__main__":
    main(sys.argv[1])
