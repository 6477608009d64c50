"""Shapes for the reference ray tracer, each in its own space and built from the API's wording.

`hits(origins, directions)` yields a Hits for each surface that the rays may cross.
"""
from collections import namedtuple

import numpy as np

# `rays` are the indices of those that hit. The rest has one row for each of them.
Hits = namedtuple("Hits", "rays t normal uv color")


def dot(a, b):
    return (a * b).sum(axis=-1)


def unit(vectors):
    vectors = np.asarray(vectors, float)
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-300)


class Triangles:
    """Every three positions make one. Missing normals are flat."""

    def __init__(self, positions, normals=None, uvs=None, colors=None, closed=False):
        def corners(values, default):
            values = np.asarray([default] * len(positions) if values is None else values, float)
            return values.reshape(-1, 3, values.shape[-1])

        self.positions = corners(positions, None)
        a, b, c = self.positions.swapaxes(0, 1)
        flat = np.cross(b - a, c - a).repeat(3, axis=0)
        self.normals = unit(corners(flat if normals is None else normals, None))
        self.uvs, self.colors = corners(uvs, (0, 0)), corners(colors, (1, 1, 1))
        self.closed = closed
        self.radius = np.linalg.norm(self.positions, axis=-1).max()

    def hits(self, origins, directions):
        for i, (a, b, c) in enumerate(self.positions):
            normal = np.cross(b - a, c - a)
            t = (a - origins) @ normal / (directions @ normal)
            offset = origins + t[:, None] * directions - a
            shares = offset @ np.linalg.inv([b - a, c - a, normal])[:, :2]
            weights = np.column_stack([1 - shares.sum(axis=1), shares])
            rays = np.flatnonzero((weights >= 0).all(axis=1))
            yield Hits(rays, t[rays], *(weights[rays] @ values[i]
                                        for values in (self.normals, self.uvs, self.colors)))


# The way out of each face, and the way up in its picture, in the order of an atlas.
FACES = {"right": ((1, 0, 0), (0, 1, 0)), "left": ((-1, 0, 0), (0, 1, 0)),
         "top": ((0, 1, 0), (0, 0, -1)), "bottom": ((0, -1, 0), (0, 0, 1)),
         "front": ((0, 0, 1), (0, 1, 0)), "back": ((0, 0, -1), (0, 1, 0))}
SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)])


def square(face, height):
    out, up = np.array(FACES[face])
    return out * height + (SQUARE - 0.5) @ [np.cross(up, out), up]


def plane():
    return Triangles(square("top", 0), uvs=SQUARE)


def cube(atlas=None, faces=None):
    uvs = [SQUARE] * 6
    if atlas:
        cells = {**{name: i + 1 for i, name in enumerate(FACES)}, **(faces or {})}
        places = [divmod(cells[name] - 1, atlas[0]) for name in FACES]
        uvs = [(SQUARE + (column, atlas[1] - 1 - row)) / atlas for row, column in places]
    return Triangles(np.vstack([square(name, 0.5) for name in FACES]), uvs=np.vstack(uvs),
                     closed=True)


class Round:
    """A perfectly round solid about the y axis, found by marching along `distance(r, y)`. Its
    picture has u = 0.5 at +z and `v(r, y)` up the side; a flat end is like that face of a cube."""

    closed, radius = True, 0.75

    def __init__(self, distance, v):
        self.distance = lambda p: distance(np.hypot(p[:, 0], p[:, 2]), p[:, 1])
        self.v = v

    def hits(self, origins, directions):
        speed = np.linalg.norm(directions, axis=1)
        middle = -dot(origins, directions) / speed**2
        for way in (1, -1):  # inward from either side
            t = middle - way * self.radius / speed
            for _ in range(48):
                gap = self.distance(origins + t[:, None] * directions)
                t += way * np.minimum(gap, 1) / speed
            rays = np.flatnonzero(gap < 1e-3)
            yield Hits(rays, t[rays], *self.surface((origins + t[:, None] * directions)[rays]))

    def surface(self, points):
        normal = unit(np.column_stack([self.distance(points + step) - self.distance(points - step)
                                       for step in np.eye(3) * 1e-6]))
        x, y, z = points.T
        side = np.column_stack([np.arctan2(x, z) / (2 * np.pi) + 0.5, self.v(np.hypot(x, z), y)])
        end = np.column_stack([0.5 + x, 0.5 - np.sign(y) * z])
        on_end = (np.abs(normal[:, 1:2]) > 1 - 1e-9) & (np.abs(y)[:, None] > 0.49)
        return normal, np.where(on_end, end, side), np.ones_like(points)


SOLIDS = {
    "sphere": Round(lambda r, y: np.hypot(r, y) - 0.5, lambda r, y: np.arctan2(y, r) / np.pi + 0.5),
    "cylinder": Round(lambda r, y: np.maximum(r, np.abs(y)) - 0.5, lambda r, y: y + 0.5),
    "cone": Round(lambda r, y: np.maximum((2 * r + y - 0.5) / 5**0.5, -0.5 - y),
                  lambda r, y: y + 0.5),
    "torus": Round(lambda r, y: np.hypot(r - 0.35, y) - 0.15,
                   lambda r, y: np.arctan2(y, r - 0.35) / (2 * np.pi) + 0.5),
}
