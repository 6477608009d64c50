#!/usr/bin/env python3
"""Draws the built-in pictures into this folder, and the faces of the example sky_box.

It needs NumPy, Pillow and DejaVu Sans."""
import colorsys
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

SIZE = 512
FINE = 2 * SIZE  # drawn at this size and then reduced, for smooth edges
Y, X = (np.mgrid[:FINE, :FINE] + 0.5) / FINE  # from the top left, 0 to 1


def rgb(text):
    return np.array(list(bytes.fromhex(text))) / 255


def ramp(value, start, end):
    """Eases from 0 at `start` to 1 at `end`."""
    t = np.clip((value - start) / (end - start), 0, 1)
    return t * t * (3 - 2 * t)


def paint(picture, color, cover):
    picture += (color - picture) * cover[..., None]


def darken(picture, amount):
    picture *= 1 - amount[..., None]


def noise(random, columns, rows):
    """Smooth noise from about -1 to 1, with that many bumps across and down."""
    coarse = Image.fromarray(random.uniform(-1, 1, (rows, columns)).astype(np.float32))
    return np.asarray(coarse.resize((FINE, FINE), Image.BICUBIC))


def to_image(picture):
    return Image.fromarray((np.clip(picture, 0, 1) * 255).round().astype(np.uint8))


def wood(random, color, upright):
    rings = np.sin(Y * 210 + noise(random, 3, 12) * 7 + noise(random, 9, 30) * 1.2)
    tone = 0.045 * rings + 0.05 * noise(random, 8, 220) + 0.06 * noise(random, 3, 9)
    return color * (1 + (tone.T if upright else tone)[..., None] * (0.9, 1.1, 1.3))


def lay_board(picture, surface, inside, shadow):
    """`inside` is the distance in from the board's edge, and `shadow` how far its shadow reaches."""
    darken(picture, 0.5 * ramp(inside, -shadow, 0) ** 2)
    slope_y, slope_x = np.gradient(ramp(inside, 0, 0.009) * FINE * 0.009)
    paint(picture, surface * (1 + (0.15 * slope_y + 0.08 * slope_x))[..., None], ramp(inside, 0, 0.002))


def box(left, top, right, bottom):
    return np.minimum(np.minimum(X - left, right - X), np.minimum(Y - top, bottom - Y))


def nail(picture, x, y):
    darken(picture, 0.45 * ramp(np.hypot(X - x - 0.002, Y - y - 0.003), 0.019, 0.009))
    shine = ramp(np.hypot(X - x + 0.004, Y - y + 0.004), 0.013, 0)[..., None]
    paint(picture, rgb("4a4c52") + 0.42 * shine, ramp(np.hypot(X - x, Y - y), 0.013, 0.011))


def crate():
    random = np.random.default_rng(1)
    picture = np.zeros((FINE, FINE, 3)) + rgb("3a2412")
    frame, planks = 0.125, 5
    pitch = (1 - 2 * frame) / planks
    for top in frame + pitch * np.arange(planks):
        surface = wood(random, rgb("c68d4c") * random.uniform(0.92, 1.06), upright=False)
        lay_board(picture, surface, box(0, top + 0.002, 1, top + pitch - 0.002), 0.004)
    for start in (0, 1 - frame):
        lay_board(picture, wood(random, rgb("a56a35"), True), box(start, 0, start + frame, 1), 0.04)
    for start in (0, 1 - frame):
        surface = wood(random, rgb("ad7239"), upright=False)
        lay_board(picture, surface, box(0, start, 1, start + frame), 0.025)
    for edge in (frame / 2, 1 - frame / 2):
        for along in (frame / 2, 0.35, 0.65, 1 - frame / 2):
            nail(picture, along, edge)
            nail(picture, edge, along)
    return to_image(picture)


def crater(disc, x, y, radius):
    distance = np.hypot(X - x, Y - y) / radius
    toward_light = -((X - x) + (Y - y)) / radius / 1.414
    rim = ramp(distance, 1.3, 1.05) * ramp(distance, 0.9, 1.05)
    darken(disc, -0.08 * rim * toward_light)
    bowl = ramp(distance, 1.02, 0.92)
    paint(disc, rgb("c9bd9a"), 0.75 * bowl)
    darken(disc, 0.17 * bowl * ramp(np.hypot(X - x - radius / 4, Y - y - radius / 4) / radius, 0.8, 1.05))


def stroke(x, y, radius, spread, width):
    """An arc with round ends, `spread` radians to either side of straight down."""
    angle = np.clip(np.arctan2(X - x, Y - y), -spread, spread)
    distance = np.hypot(X - x - radius * np.sin(angle), Y - y - radius * np.cos(angle))
    return ramp(distance, width + 0.001, width - 0.001)


def moon():
    random = np.random.default_rng(2)
    radius, distance = 0.36, np.hypot(X - 0.5, Y - 0.5)
    picture = np.zeros((FINE, FINE, 3)) + rgb("1b2345")
    paint(picture, rgb("56639c"), 0.7 * ramp(distance, 0.56, 0.26) ** 2)
    for x, y, size in random.uniform((0.03, 0.03, 0.002), (0.97, 0.97, 0.005), (70, 3)):
        if np.hypot(x - 0.5, y - 0.5) > radius + 0.05:
            paint(picture, rgb("fff6d8"), ramp(np.hypot(X - x, Y - y), size * 1.4, size * 0.4))

    disc = rgb("fbf1cf") * (1 + 0.02 * noise(random, 12, 12) + 0.008 * noise(random, 50, 50))[..., None]
    for place in ((0.37, 0.27, 0.058), (0.62, 0.25, 0.036), (0.73, 0.36, 0.05), (0.23, 0.42, 0.032),
                  (0.51, 0.2, 0.018), (0.3, 0.7, 0.04), (0.62, 0.76, 0.048), (0.46, 0.79, 0.022),
                  (0.8, 0.53, 0.022), (0.53, 0.33, 0.02), (0.2, 0.56, 0.016), (0.74, 0.67, 0.018)):
        crater(disc, *place)
    for side in (-1, 1):
        x = 0.5 + side * 0.115
        paint(disc, rgb("f5a98f"), 0.6 * ramp(np.hypot(X - 0.5 - side * 0.185, (Y - 0.565) * 1.3), 0.065, 0.02))
        paint(disc, rgb("3b3148"), ramp(np.hypot(X - x, (Y - 0.47) * 0.78), 0.031, 0.029))
        paint(disc, rgb("ffffff"), ramp(np.hypot(X - x + 0.009, Y - 0.455), 0.011, 0.009))
    paint(disc, rgb("3b3148"), stroke(0.5, 0.525, 0.1, 0.95, 0.011))
    paint(disc, disc * rgb("aaa6c0"), ramp(np.hypot(X - 0.43, Y - 0.43), 0.3, 0.52))
    paint(picture, disc, ramp(distance, radius + 0.001, radius - 0.001))
    return to_image(picture)


def checker():
    odd = ((X * 8).astype(int) + (Y * 8).astype(int)) % 2
    return to_image(np.where(odd[..., None], rgb("4a5160"), rgb("eceef2")))


def uv():
    """Lettered along u and numbered along v like a chessboard, so that A1 is at (0, 0)."""
    cells = 4
    image = Image.new("RGB", (FINE, FINE), "#20242e")
    draw, step = ImageDraw.Draw(image), FINE // cells
    large, small = (ImageFont.truetype("DejaVuSans-Bold.ttf", size) for size in (96, 40))
    for column in range(cells):
        for row in range(cells):
            left, top = column * step, (cells - 1 - row) * step
            color = colorsys.hsv_to_rgb((0.0, 0.12, 0.38, 0.58)[column], 0.72 - 0.16 * row, 0.9 + 0.03 * row)
            draw.rectangle((left + 4, top + 4, left + step - 5, top + step - 5), tuple(round(c * 255) for c in color))
            draw.text((left + step / 2, top + step / 2), f"{'ABCD'[column]}{row + 1}", "#20242e", large, "mm")
    draw.text((18, FINE - 20), "0,0", "#20242e", small, "ls")
    draw.text((FINE - 18, FINE - 20), "u →", "#20242e", small, "rs")
    draw.text((18, 52), "↑ v", "#20242e", small, "ls")
    draw.text((FINE - 18, 52), "1,1", "#20242e", small, "rs")
    return image


def dusk(x, y, z):
    """The colour in each direction: ridges around a lake, under a low sun and thin clouds."""
    x, y, z = np.array([x, y, z]) / np.sqrt(x * x + y * y + z * z)
    around, height = np.arctan2(x, -z), np.abs(y)
    random = np.random.default_rng(5)

    def blend(below, above, share):
        return below + (above - below) * share[..., None]

    sunward = np.exp(4 * (np.cos(around + 0.45) - 1))
    color = blend(blend(rgb("e9a7a0"), rgb("ffc987"), sunward), rgb("8a86bd"), ramp(height, 0, 0.38))
    color = blend(color, rgb("27356e"), ramp(height, 0.15, 0.95))
    across, along = x / (height + 0.15), z / (height + 0.15)
    clouds = sum(np.sin(a * across + 2 * b * along + 9 * c) / np.hypot(1, np.hypot(a, b))
                 for a, b, c in random.normal(0, 2.2, (40, 3)))
    color = blend(color, rgb("ffd9c4"), 0.55 * ramp(clouds, 0.6, 5) * ramp(height, 0.08, 0.3))
    to_sun = np.hypot(around + 0.45, height - 0.19)
    color = blend(color, rgb("fff6dc"), np.maximum(0.85 * np.exp(-7 * to_sun), ramp(to_sun, 0.036, 0.03)))
    for top, paint in ((0.13, "a587ab"), (0.085, "6f6494"), (0.04, "3a3f69")):
        ridge = sum(np.sin(k * around + random.uniform(0, 7)) / k ** 1.25 for k in range(3, 90))
        color = blend(color, rgb(paint), ramp(height - top * (1 + 0.9 * ridge), 0.001, -0.001))
    return blend(color, rgb("1b2547"), (y < 0) * (0.3 + 0.6 * ramp(height, 0, 0.7)))


def cube_map_faces():
    """Each as OpenGL lays it out."""
    s, t, one = 2 * X - 1, 2 * Y - 1, np.ones_like(X)
    return {"right": (one, -t, -s), "left": (-one, -t, s), "top": (s, one, t),
            "bottom": (s, -one, -t), "front": (s, -t, one), "back": (-s, -t, -one)}


if __name__ == "__main__":
    for make in (crate, moon, checker, uv):
        image = make().reduce(FINE // SIZE).quantize(256, Image.MAXCOVERAGE, kmeans=3)
        image.save(Path(__file__).with_name(make.__name__ + ".png"), optimize=True)
    for face, directions in cube_map_faces().items():
        path = Path(__file__).parents[1] / "scripts" / "sky_box" / f"{face}.jpg"
        to_image(dusk(*directions)).save(path, quality=88, optimize=True)
