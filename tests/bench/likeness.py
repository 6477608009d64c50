"""How near the studio look and three.js each come to Blender's Cycles, on the same exported scenes.

It works in build/likeness, where it keeps Cycles' pictures, and remakes docs/images/likeness.jpg.
"""
import hashlib
import os
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).resolve().parents[2]
PARTS, WORK = ROOT / "tests/bench/likeness", ROOT / "build/likeness"
SCENES = ("balls", "room", "heap", "textured", "glass")
WIDTH, HEIGHT, SAMPLES = 320, 200, 128


def run(*command):
    subprocess.run(list(map(str, command)), cwd=WORK, check=True, stdout=subprocess.DEVNULL,
                   env={**os.environ, "SDL_VIDEODRIVER": "offscreen"})


def write_sky(name, middle):
    """A panorama of a hazy sky with two bright patches. `middle` is in degrees from -z toward +x."""
    around, up = np.meshgrid(np.radians(middle + (np.arange(512) + 0.5) * 360 / 512 - 180),
                             np.radians(90 - (np.arange(256) + 0.5) * 180 / 256))
    toward = np.dstack([np.cos(up) * np.sin(around), np.sin(up), -np.cos(up) * np.cos(around)])
    height = toward[..., 1:2]
    far = np.where(height > 0, [0.16, 0.25, 0.45], [0.16, 0.14, 0.12])
    light = far + ([0.7, 0.72, 0.75] - far) * np.exp(-np.abs(height) * np.where(height > 0, 4, 14))
    for place, color in (((-0.48, 0.8, 0.36), (1.7, 1.55, 1.3)), ((0.8, 0.48, 0.36), (0.8, 0.9, 1.1))):
        light += np.clip((toward @ place - 0.93) * 50, 0, 1)[..., None] * color
    exponent = np.frexp(light.max(-1, keepdims=True))[1]
    pixels = np.uint8(np.dstack([light * 256 / 2.0**exponent, exponent + 128]))
    (WORK / name).write_bytes(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 256 +X 512\n" + pixels.tobytes())


def displayed(light):
    """By Khronos' PBR Neutral, and then in sRGB."""
    least = np.minimum(light.min(-1, keepdims=True), 0.08)
    light = light - (least - 6.25 * least**2)
    peak = np.maximum(light.max(-1, keepdims=True), 0.76)
    eased = 1 - 0.24**2 / (peak - 0.52)
    light = np.clip(eased + (light / peak - 1) * eased / (0.15 * (peak - eased) + 1), 0, 1)
    return 255 * np.where(light < 0.0031308, 12.92 * light, 1.055 * light**(1 / 2.4) - 0.055)


def by_cycles(name):
    inputs = PARTS / "cycles.py", WORK / f"{name}.glb", WORK / "sky-x.hdr"
    digest = hashlib.sha1(b"".join(each.read_bytes() for each in inputs)).hexdigest()
    kept = WORK / f"{name}-{WIDTH}x{HEIGHT}x{SAMPLES}-{digest}.npy"
    if not kept.exists():
        run("blender", "-b", "--python-exit-code", 1, "-P", inputs[0], "--", *inputs[1:], kept,
            WIDTH, HEIGHT, SAMPLES)
    return displayed(np.load(kept))


def read(name):
    return np.asarray(Image.open(WORK / name).convert("RGB"), float)


def write_sheet(heads, rows):
    top, gap = 26, 4
    sheet = Image.new("RGB", (len(heads) * (WIDTH + gap) - gap, top + len(rows) * (HEIGHT + gap) - gap), "white")
    font = ImageFont.truetype("DejaVuSans.ttf", 15)
    for column, head in enumerate(heads):
        left = column * (WIDTH + gap)
        ImageDraw.Draw(sheet).text((left + WIDTH / 2, top / 2), head, "black", font, "mm")
        for row, pictures in enumerate(rows):
            sheet.paste(Image.fromarray(np.uint8(pictures[column].round())), (left, top + row * (HEIGHT + gap)))
    sheet.save(ROOT / "docs/images/likeness.jpg", quality=88, subsampling=0)


def measure(binary):
    WORK.mkdir(parents=True, exist_ok=True)
    write_sky("sky.hdr", 0)
    write_sky("sky-x.hdr", 90)  # for the other two, whose panoramas face +x
    for name in SCENES:
        for command, ending in (("export", "glb"), ("render", "png")):
            run(binary, command, PARTS / "scenes.lua", "-o", f"{name}.{ending}", "--size", f"{WIDTH}x{HEIGHT}",
                "--", name, WORK / "sky.hdr")
    run("node", ROOT / "web/bench/likeness.js", WIDTH, HEIGHT, "sky-x.hdr", *SCENES)
    errors, shown = [], []
    for name in SCENES:
        truth = by_cycles(name)
        pictures = [read(f"{name}{ending}.png") for ending in ("", "-three", "-three-occluded")]
        errors.append([np.abs(picture - truth).mean() for picture in pictures])
        shown.append([pictures[0], truth, pictures[1 + np.argmin(errors[-1][1:])]])
    write_sheet(("Mooncube", "Cycles", "three.js"), shown)
    return [[name, *(f"{error:.1f}" for error in row)]
            for name, row in zip((*SCENES, "mean"), (*errors, np.mean(errors, 0)))]
