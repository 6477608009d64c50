"""A small ray tracer that shares nothing with the renderer. A Scene is written once, in the API's
own words, and gives both the Lua that makes it and the picture that it should give."""
import numpy as np

import harness
import shapes
from shapes import dot, unit

np.seterr(divide="ignore", invalid="ignore")  # rays that miss carry infinities


def translation(offset):
    matrix = np.eye(4)
    matrix[:3, 3] = offset
    return matrix


def rotation(degrees, axis):
    cross, angle, matrix = np.cross(np.eye(3), unit(axis)), np.radians(degrees), np.eye(4)
    matrix[:3, :3] += np.sin(angle) * cross + (1 - np.cos(angle)) * cross @ cross
    return matrix


def scaling(scale):
    """A flat thing is traced as a very thin one that is not mirrored."""
    parts = np.broadcast_to(scale, 3)
    return np.diag([*(part or 1e-6 * (-1)**sum(parts < 0) for part in parts), 1.0])


class Lua(str):
    """An expression that goes into the script as it is, and the value that it stands for."""

    def __new__(cls, text, value=None):
        self = super().__new__(cls, text)
        self.value = value
        return self


def lua(value):
    if hasattr(value, "lua"):
        return value.lua()
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {lua(part)}" for key, part in value.items()) + "}"
    if isinstance(value, (list, tuple, np.ndarray)):
        return "{" + ", ".join(map(lua, value)) + "}"
    if isinstance(value, str) and not isinstance(value, Lua):
        return f'"{value}"'
    return str(value).lower() if isinstance(value, bool) else str(value)


class Texture:
    """`pixels` are rows from the top, as in the file that the test saves under `name`."""

    def __init__(self, name, pixels, **options):
        self.name, self.pixels = name, np.rint(pixels)
        self.options = {"filter": "linear", "wrap": "repeat", "mipmaps": False, **options}

    def lua(self):
        return f"texture({lua(self.name)}, {lua(self.options)})"

    def texels(self, at):
        size = np.array(self.pixels.shape[1::-1])
        at = {"repeat": at % size, "clamp": at.clip(0, size - 1),
              "mirror": np.minimum(at % (2 * size), (-1 - at) % (2 * size))}[self.options["wrap"]]
        return with_alpha(self.pixels[::-1][at[:, 1], at[:, 0]] / 255)

    def sample(self, uv):
        at = uv * self.pixels.shape[1::-1]
        if self.options["filter"] == "nearest":
            return self.texels(np.floor(at).astype(int))
        low = np.floor(at - 0.5).astype(int)
        return sum(self.texels(low + step) * np.prod(1 - abs(at - 0.5 - low - step), 1)[:, None]
                   for step in ((0, 0), (0, 1), (1, 0), (1, 1)))


def with_alpha(colors):
    colors = np.asarray(colors, float)
    return np.insert(colors, 3, 1, axis=-1) if colors.shape[-1] == 3 else colors


def gradient(**options):
    """Red grows with u and green with v, so every turn or mirror of it looks different."""
    u, v = np.meshgrid(np.linspace(40, 255, 32), np.linspace(255, 40, 32))
    return Texture("gradient.png", np.dstack([u, v, 0 * u + 90]), **{"wrap": "clamp", **options})


class Mesh(shapes.Triangles):
    def __init__(self, **lists):
        super().__init__(**lists)
        self.lists = lists

    def lua(self):
        return "mesh" + lua(self.lists)


class Node:
    """`kind` and the options are a constructor's, but that `material` is a dict."""

    def __init__(self, kind, /, *children, **options):
        self.kind, self.children, self.options = kind, children, options
        self.get = options.get
        self.material = {"texture": self.get("texture"), **self.get("material", {})}

    def lua(self, parent="nil"):
        options = {**self.options, "parent": Lua(parent)}
        if "material" in options:
            options["material"] = Lua("material" + lua(options["material"]))
        children = "".join(child.lua("node") for child in self.children)
        return f"do local node = {self.kind}{lua(options)}\n{children}end\n"

    def local_matrix(self, time):
        if "matrix" in self.options:
            return self.get("matrix").value
        x, y, z = self.get("rotation", (0, 0, 0))
        angle = self.get("angle", 0) + self.get("spin", 0) * time
        return (translation(self.get("position", [self.get(name, 0) for name in "xyz"]))
                @ rotation(y, (0, 1, 0)) @ rotation(x, (1, 0, 0)) @ rotation(z, (0, 0, 1))
                @ rotation(angle, self.get("axis", (0, 1, 0))) @ scaling(self.get("scale", 1)))

    def family(self, time, around=np.eye(4)):
        """Yields itself and all below it that show, each with its world matrix."""
        if self.get("visible", True):
            world = around @ self.local_matrix(time)
            yield self, world
            for child in self.children:
                yield from child.family(time, world)

    def shape(self):
        if self.kind == "cube":
            return shapes.cube(self.get("atlas"), self.get("faces"))
        return {**shapes.SOLIDS, "plane": shapes.plane(), "shape": self.get("mesh")}.get(self.kind)

    def hits(self, world, origins, directions):
        """Yields what each ray crosses ahead of it: world normals that face it, and RGBA."""
        shape, inverse = self.shape(), np.linalg.inv(world)
        if not shape:
            return
        starts, ways = origins @ inverse[:3, :3].T + inverse[:3, 3], directions @ inverse[:3, :3].T
        near = np.flatnonzero(np.linalg.norm(np.cross(starts, unit(ways)), axis=1) <= shape.radius)
        for hits in shape.hits(starts[near], ways[near]):
            rays, normal = near[hits.rays], unit(hits.normal @ inverse[:3, :3])
            back = dot(normal, directions[rays]) > 0
            kept = (hits.t > 0) & (~back | (not shape.closed or "double_sided" in self.material))
            yield shapes.Hits(*(part[kept] for part in (
                rays, hits.t, np.where(back[:, None], -normal, normal), hits.uv, self.base(hits))))

    def base(self, hits):
        first, second = (self.material.get(name) for name in ("texture", "texture2"))
        uv = hits.uv * self.material.get("tile", 1)
        picture = first.sample(uv) if first else np.ones((len(hits.uv), 4))
        if second:
            mix = np.clip(self.material.get("mix", 0.5), 0, 1)
            picture[:, :3] += (second.sample(uv) - picture)[:, :3] * mix
        return (picture * with_alpha(hits.color) * with_alpha(self.get("color", (1, 1, 1)))
                * with_alpha(self.material.get("color", (1, 1, 1))))


SUN = Node("light", direction=(-0.4, -0.8, -0.6), intensity=0.7)


def in_cone(spot, cosines):
    half = np.radians(spot.get("cone", 45)) / 2
    rim, full = np.cos(half), np.cos(half * (1 - spot.get("softness", 0.2)))
    inward = ((cosines - rim) / max(full - rim, 1e-9)).clip(0, 1)[:, None]
    return inward**2 * (3 - 2 * inward)


class Scene:
    """`camera` holds the camera's properties. With a `projection_matrix`, the others say what it
    amounts to, and `stretch` how it scales x and y besides."""

    def __init__(self, *nodes, ambient=0.3, background=(0, 0, 0.2), stretch=(1, 1), fog=None,
                 **camera):
        self.nodes, self.ambient, self.background = nodes, ambient, background
        self.stretch, self.fog = stretch, fog
        self.camera = {"position": (0, 0, 8), "target": (0, 0, 0), "up": (0, 1, 0), **camera}

    def lua(self):
        return "".join([f"scene.ambient = {self.ambient}\n",
                        f"scene.background = {lua(self.background)}\n",
                        f"scene.fog = {lua(self.fog)}\n" if self.fog else "",
                        *(f"camera.{key} = {lua(value)}\n" for key, value in self.camera.items()),
                        *(node.lua() for node in self.nodes)])

    def placed(self, time=0):
        return [pair for node in self.nodes for pair in node.family(time)]

    def rays(self, width, height):
        camera = self.camera
        forward = unit(np.subtract(camera["target"], camera["position"]))
        right = unit(np.cross(forward, camera["up"]))
        x, y = np.meshgrid(np.arange(width) + 0.5 - width / 2, height / 2 - np.arange(height) - 0.5)
        off_diagonals = (1e-5, 3e-5)  # where a ray would hit two triangles
        screen = (np.column_stack([x.ravel(), y.ravel()]) + off_diagonals) / height / self.stretch
        offsets, zeros = screen @ [right, np.cross(right, forward)], np.zeros((x.size, 3))
        if camera.get("projection") == "orthographic":
            return camera["position"] + offsets * camera["height"], zeros + forward
        spread = 2 * np.tan(np.radians(camera.get("fov", 45)) / 2)
        return zeros + camera["position"], forward + offsets * spread

    def shade(self, placed, material, points, hits, directions):
        diffuse, highlight = np.zeros_like(points) + self.ambient, np.zeros_like(points)
        for light, world in placed:
            if light.kind != "light":
                continue
            arriving = np.ones_like(points) * light.get("color", 1) * light.get("intensity", 1)
            away = np.full(len(points), np.inf)
            if light.get("kind") in ("point", "spot"):
                toward = world[:3, 3] - points
                away = np.linalg.norm(toward, axis=1)
                spent = away[:, None] / light.get("range", np.inf)
                arriving *= np.maximum(1 - spent**2, 0)**2
            else:
                toward = 0 * points - world[:3, :3] @ light.get("direction")
            toward = unit(toward)
            if light.get("kind") == "spot":
                arriving *= in_cone(light, toward @ -unit(world[:3, :3] @ light.get("direction")))
            if light.get("shadows"):
                lifted = points + hits.normal * 3e-4 * hits.t[:, None]
                for blocked in (h for node, at in placed for h in node.hits(at, lifted, toward)):
                    is_solid = blocked.color[:, 3] > 0.99
                    arriving[blocked.rays[is_solid & (blocked.t < away[blocked.rays])]] = 0
            facing = np.maximum(dot(hits.normal, toward), 0)[:, None]
            diffuse += arriving * facing
            if "shininess" in material:  # Blinn's, eased out toward the dark side
                aligned = np.maximum(dot(hits.normal, unit(toward - unit(directions))), 0)[:, None]
                highlight += 0.6 * arriving * aligned**material["shininess"] * (4 * facing).clip(0, 1)
        return hits.color[:, :3] * diffuse + highlight

    def trace(self, size, time=0):
        """Gives the picture in 0..255, blended from far to near at each pixel."""
        origins, directions = self.rays(*size)
        placed, layers = self.placed(time), []
        for node, world in placed:
            for hits in node.hits(world, origins, directions):
                rgb, ways = hits.color[:, :3], directions[hits.rays]
                if len(rgb) and not node.material.get("unlit"):
                    points = origins[hits.rays] + hits.t[:, None] * ways
                    rgb = self.shade(placed, node.material, points, hits, ways)
                if self.fog:
                    away = hits.t * np.linalg.norm(ways, axis=1)
                    share = np.interp(away, (self.fog["near"], self.fog["far"]), (0, 1))[:, None]
                    rgb = rgb + (self.fog["color"] - rgb) * share
                layers.append(np.column_stack([hits.rays, hits.t, rgb.clip(0, 1), hits.color[:, 3]]))
        rows = np.vstack(layers)
        rows = rows[(rows[:, 1] > self.camera.get("near", 0))
                    & (rows[:, 1] < self.camera.get("far", np.inf))]
        rows = rows[np.argsort(-rows[:, 1])]
        picture = np.zeros_like(origins) + self.background
        while len(rows):
            rays, farthest = np.unique(rows[:, 0].astype(int), return_index=True)
            picture[rays] += (rows[farthest, 2:5] - picture[rays]) * rows[farthest, 5:]
            rows = np.delete(rows, farthest, axis=0)
        return 255 * picture.reshape(size[1], size[0], 3)


def away_from_edges(picture, reach=1, step=16):
    """A mask of the pixels with no jump in colour within `reach` of them."""
    padded = np.pad(picture, ((1, 1), (1, 1), (0, 0)), mode="edge")
    jumps = [abs(near - picture).max(axis=-1) > step for near in
             (padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:])]
    edges = np.pad(np.any(jumps, axis=0), reach - 1)
    return ~np.lib.stride_tricks.sliding_window_view(edges, (2 * reach - 1,) * 2).any(axis=(2, 3))


def in_rows(nodes, columns, step=1.6):
    """Spreads nodes over the xy plane, about the origin."""
    middle = np.array([columns - 1, (len(nodes) - 1) // columns]) / 2
    places = [(np.array([i % columns, i // columns]) - middle) * step for i in range(len(nodes))]
    return [Node("group", node, x=x, y=-y) for node, (x, y) in zip(nodes, places)]


class TestCase(harness.TestCase):
    def assert_traced(self, scene, time=0, size=(200, 150), reach=0, within=3, stray=12):
        """Round things have facets and shadows are soft, so for those `reach` leaves out edges."""
        for node, _ in scene.placed():
            for texture in filter(None, map(node.material.get, ("texture", "texture2"))):
                self.write(texture.name, texture.pixels)
        got = self.render(scene.lua(), "--time", time, "--fps", 4, size=size)
        wanted = scene.trace(size, time)
        where = away_from_edges(wanted, reach) if reach else np.ones(got.shape[:2], bool)
        shown = where & (abs(wanted - 255 * np.array(scene.background)).max(axis=-1) > 2 * within)
        self.assertGreater(shown.sum(), 20 * stray, "too little is compared")
        self.assert_picture(got, wanted, within, stray, where)
        return got
