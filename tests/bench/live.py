"""Times a save, from closing the file until the pixels of a real window change, and an idle window."""
import contextlib
import json
import mmap
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

RED, BLUE = (255, 0, 0), (0, 0, 255)
OPTIONS = ["--size", "640x360", "--msaa", "0"]
SAVES = 20
SCENES = {
    "one cube": "cube()",
    "10,000 cubes and a 4096-pixel texture": """
        for i = 0, 9999 do cube { x = i % 100 * 2, y = i // 100 * 2, texture = "large.png" } end""",
}


class Display:
    """An X server whose screen is a file, so that looking at a pixel takes no time."""

    def __init__(self, folder):
        self.folder = folder
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "640x360x24", "-nolisten", "tcp", "-noreset",
             "-fbdir", folder], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.name = ":" + self.server.stdout.readline().strip()
        with open(Path(folder, "Xvfb_screen0"), "rb") as file:
            self.screen = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)

    def last_pixel(self):
        blue, green, red, _ = self.screen[-4:]
        return red, green, blue

    def environment(self, **more):
        """For a window here, which leaves the user's own kept values alone."""
        return {**os.environ, "DISPLAY": self.name, "XDG_STATE_HOME": self.folder,
                "XDG_DATA_HOME": self.folder, **more}

    def close(self):
        self.server.terminate()
        self.server.communicate()


def save(path, text, color):
    path.write_text(f"scene.background = '#{bytes(color).hex()}'\n{text}", encoding="utf-8")


def seconds_until_shown(display, color):
    start = time.perf_counter()
    while display.last_pixel() != color:
        if time.perf_counter() - start > 60:
            sys.exit("the window never changed")
        time.sleep(0.001)
    return time.perf_counter() - start


def share_of_a_core(process, seconds=5):
    def used():
        threads = Path(f"/proc/{process.pid}/task").iterdir()
        return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads)

    before = used()
    time.sleep(seconds)
    return (used() - before) / 1e9 / seconds


def frame_ms(binary, path):
    return json.loads(subprocess.check_output([binary, "bench", path, "--frames", "9", *OPTIONS]))["frame_ms"]


@contextlib.contextmanager
def window(binary, display, path, **variables):
    """Of a script whose last pixel is red."""
    with subprocess.Popen([binary, path, *OPTIONS], stderr=subprocess.DEVNULL,
                          env=display.environment(**variables)) as process:
        try:
            seconds_until_shown(display, RED)
            yield process
        finally:
            process.terminate()


def save_to_pixels_ms(display, save_with):
    delays = []
    for color in [BLUE, RED] * (SAVES // 2):
        time.sleep(2 + random.uniform(0, 0.02))  # the last notice fades, and nothing is drawn
        save_with(color)
        delays.append(seconds_until_shown(display, color) * 1000)
    return statistics.median(delays)


def measure_scene(binary, display, path, text):
    save(path, text, RED)
    drawing = frame_ms(binary, path)
    with window(binary, display, path) as process:
        delay = save_to_pixels_ms(display, lambda color: save(path, text, color))
        time.sleep(2)
        return delay, drawing, share_of_a_core(process)


def measure(binary):
    with tempfile.TemporaryDirectory() as folder:
        noise = np.random.default_rng(1).integers(0, 256, (4096, 4096, 3), np.uint8)
        Image.fromarray(noise).save(Path(folder, "large.png"), compress_level=1)
        for name, text in SCENES.items():
            with contextlib.closing(Display(folder)) as display:
                delay, frame, idle = measure_scene(binary, display, Path(folder, "main.lua"), text)
            yield [f"save to pixels, {name}", f"{delay:.0f} ms, of which drawing is {frame:.0f}"]
            yield [f"idle, {name}", f"{idle:.1%} of a core"]
