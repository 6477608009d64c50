"""Times a save under the studio look, as live.py does under the plain one."""
import contextlib
import tempfile
from pathlib import Path

import numpy as np

from live import RED, Display, frame_ms, save_to_pixels_ms, window

SKIES = {"daylight": "nil", "a 1024-pixel .hdr": "'sky.hdr'"}
# A panel marks each save, since a background would spare the sky's drawing.
SCRIPT = """scene.look, scene.sky = 'studio', {sky}
plane {{ scale = 4, y = -0.5 }}
cube {{ color = '{color}' }}
panel {{ anchor = 'bottom right', size = {{ 8, 8 }}, color = '{color}' }}"""


def write_sky(path, seed=1):
    pixels = np.random.default_rng(seed).integers(128, 256, (512, 1024, 4), np.uint8)
    pixels[..., 3] = 128  # the exponent
    path.write_bytes(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 512 +X 1024\n" + pixels.tobytes())


def measure_sky(binary, folder, sky):
    path = Path(folder, "main.lua")

    def save(color):
        path.write_text(SCRIPT.format(sky=sky, color="#" + bytes(color).hex()), encoding="utf-8")

    save(RED)
    with contextlib.closing(Display(folder)) as display, window(binary, display, path):
        delay = save_to_pixels_ms(display, save)
    return f"{delay:.0f} ms", f"{frame_ms(binary, path):.0f} ms"


def measure(binary):
    with tempfile.TemporaryDirectory() as folder:
        write_sky(Path(folder, "sky.hdr"))
        for name, sky in SKIES.items():
            yield [name, *measure_sky(binary, folder, sky)]
