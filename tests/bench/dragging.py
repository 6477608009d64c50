"""Times a drag in a real window: how soon the node follows, and how soon the file is written."""
import contextlib
import ctypes
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from live import BLUE, OPTIONS, RED, Display, seconds_until_shown

BLACK, WIDTH, TRIES = (0, 0, 0), 640, 12
PLACES = [(400, 200), (520, 200)]  # clear of the panel
TEN_CUBES = Path(__file__).resolve().parents[2] / "scripts" / "ten_cubes.lua"
# The script sees the pointer in the frame in which it moves, so the background tells which that was.
SCENE = """
scene.view_cube = false
camera.position, camera.projection, camera.height = { 0, 0, 9 }, "orthographic", 3.6
for i = 2, %d do cube { x = i %% 316 / 100, y = i // 316 / 100 - 1.5, z = -2, scale = 0.005 } end
cube { x = 0.8, y = -0.2, scale = 0.6, material = material { color = "red", unlit = true } }
on_update(function() scene.background = mouse.x > 460 and "blue" or "black" end)
"""


class Pointer:
    """X's test extension, called directly, since starting xdotool takes as long as a frame."""

    def __init__(self, display):
        self.x11, self.test = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self.x11.XOpenDisplay.restype = ctypes.c_void_p
        self.connection = ctypes.c_void_p(self.x11.XOpenDisplay(display.name.encode()))

    def move(self, x, y):
        self.test.XTestFakeMotionEvent(self.connection, 0, x, y, ctypes.c_ulong(0))
        self.x11.XFlush(self.connection)

    def button(self, down):
        self.test.XTestFakeButtonEvent(self.connection, 1, down, ctypes.c_ulong(0))
        self.x11.XFlush(self.connection)

    def close(self):
        self.x11.XCloseDisplay(self.connection)


def pixel(display, x, y):
    at = len(display.screen) - 4 * (WIDTH * (360 - y) - x)
    return tuple(display.screen[at:at + 3][::-1])


def seconds_until(condition):
    start = time.perf_counter()
    while not condition():
        if time.perf_counter() - start > 120:
            sys.exit("the drag had no effect")
        time.sleep(0.001)
    return time.perf_counter() - start


@contextlib.contextmanager
def selected(binary, path, place):
    with contextlib.closing(Display(str(path.parent))) as display, contextlib.closing(Pointer(display)) as pointer, \
            subprocess.Popen([binary, path, *OPTIONS], stderr=subprocess.DEVNULL,
                             env=display.environment()) as process:
        try:
            pointer.move(*place)
            seconds_until(lambda: pixel(display, *place) != BLACK)
            time.sleep(3)
            subprocess.run(["xdotool", "key", "F2", "sleep", "1", "click", "1", "sleep", "2"],
                           env=display.environment(), check=True)
            yield display, pointer
        finally:
            process.terminate()


def seconds_until_written(pointer, path):
    before = path.read_bytes()
    pointer.button(False)
    return seconds_until(lambda: path.read_bytes() != before)


def measure_following(binary, path, count):
    path.write_text(SCENE % count, encoding="utf-8")
    with selected(binary, path, PLACES[0]) as (display, pointer):
        pointer.button(True)
        delays, late = [], 0
        for turn in range(1, TRIES):
            x, y = PLACES[turn % 2]
            pointer.move(x, y)
            delays.append(seconds_until_shown(display, BLUE if turn % 2 else BLACK))
            late += pixel(display, x + 15, y + 15) != RED
            time.sleep(0.3)
        written = seconds_until_written(pointer, path)
    return [f"{count:,} cubes", f"{late} of {len(delays)}", f"{statistics.median(delays) * 1000:.0f} ms",
            f"{written * 1000:.0f} ms"]


def measure_writing(binary, path):
    path.write_bytes(TEN_CUBES.read_bytes())
    places, delays = [(330, 180), (400, 190)], []
    with selected(binary, path, places[0]) as (_, pointer):
        for turn in range(1, TRIES):
            pointer.button(True)
            pointer.move(*places[turn % 2])
            time.sleep(0.2)
            delays.append(seconds_until_written(pointer, path) * 1000)
            time.sleep(0.5)
    return ["ten_cubes", "", "", f"{statistics.median(delays):.0f} ms, at worst {max(delays):.0f}"]


def measure(binary):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "main.lua")
        for count in (10, 100_000):
            yield measure_following(binary, path, count)
        yield measure_writing(binary, path)
