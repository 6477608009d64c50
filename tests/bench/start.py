"""Times a window from its launch to its first pixels, and sees whether it opens a sound device."""
import contextlib
import statistics
import tempfile
import time
from pathlib import Path

from live import RED, Display, save, seconds_until_shown, window

BLACK = (0, 0, 0)
LAUNCHES = 21
SCENES = {"A cube": "cube()", "With a body": "cube { body = true }", "With a sound": "cube() beep()"}


def launch(binary, display, text):
    """OpenAL Soft's `wave` device stands in for a sound card, and makes its file when it is opened."""
    with tempfile.TemporaryDirectory() as folder:
        path, device, settings = (Path(folder, name) for name in ("main.lua", "device.wav", "alsoft.conf"))
        settings.write_text(f"drivers = wave\n[wave]\nfile = {device}\n", encoding="utf-8")
        save(path, text, RED)
        seconds_until_shown(display, BLACK)  # the last window has gone
        start = time.perf_counter()
        with window(binary, display, path, ALSOFT_CONF=str(settings)):
            taken = (time.perf_counter() - start) * 1000
            time.sleep(0.2)
        return taken, device.exists()


def measure(binary, other):
    cases = {name: (binary, text) for name, text in SCENES.items()}
    if other:
        cases["A cube, in the other build"] = other, SCENES["A cube"]
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(Display(folder)) as display:
        rounds = [[launch(program, display, text) for program, text in cases.values()] for _ in range(LAUNCHES)]
    medians = [statistics.median(taken for taken, _ in launches) for launches in zip(*rounds)]
    for name, median, launches in zip(cases, medians, zip(*rounds)):
        yield [name, f"{median:.0f}", f"{median / medians[0]:.2f}",
               "yes" if any(opens for _, opens in launches) else "no"]
