"""Rounded cubes against their distance field, and tiled textures against rays."""
import numpy as np

import harness
import reference
import shapes
from reference import Node, Scene


class Rounded(Node):
    def hits(self, world, origins, directions):
        size = np.abs(np.broadcast_to(self.get("scale", 1), 3))
        radius = min(self.get("round"), size.min() / 2)
        inverse = np.linalg.inv(world @ reference.scaling(1 / size))
        starts, ways = origins @ inverse[:3, :3].T + inverse[:3, 3], directions @ inverse[:3, :3].T
        t = np.zeros(len(starts))
        for _ in range(60):
            points = starts + t[:, None] * ways
            outward = points - points.clip(radius - size / 2, size / 2 - radius)
            gap = np.linalg.norm(outward, axis=1) - radius
            t = np.minimum(t + gap / np.linalg.norm(ways, axis=1), 1e4)
        rays = np.flatnonzero((gap < 1e-3) & (t > 0))
        yield shapes.Hits(rays, t[rays], shapes.unit(outward[rays] @ inverse[:3, :3]),
                          np.zeros((len(rays), 2)), np.ones((len(rays), 4)))


class RoundCubes(reference.TestCase):
    def test_the_radius_is_the_same_at_any_scale_and_in_the_shadow(self):
        self.assert_traced(Scene(
            Node("light", direction=(-1, -1.5, -1), intensity=0.7, shadows=True),
            Node("plane", scale=9),
            Rounded("cube", position=(-1.5, 0.6, 1), scale=(2.5, 0.8, 1), round=0.3, spin=20),
            Rounded("cube", position=(1.5, 1, 0), scale=(-0.7, 2, 1.5), round=9, rotation=(10, 30, 0)),
            Node("group", Rounded("cube", y=0.4, scale=(1, 0.5, 0.5), round=0.15), z=-2, scale=2),
            position=(1.5, 4, 6)), time=1, reach=2, within=8, stray=20)

    def test_the_flat_of_each_face_shows_what_a_sharp_cube_does(self):
        sharp, rounded = self.frames("""
            local skin = material { texture = "builtin:uv", unlit = true }
            local cubes = { cube { x = -0.8, atlas = { 3, 2 }, material = skin },
                            cube { x = 0.8, atlas = { 3, 2 }, material = skin, scale = { -1, 1, 1 }, angle = 180 } }
            camera.position = { 2, 2, 3 }
            on_update(function(_, t) cubes[1].round, cubes[2].round = t / 100, t / 100 end)""", 2)
        self.assert_picture(rounded, sharp, within=6, stray=150)

    def test_many_radii_are_one_draw(self):
        stats = self.bench("for i = 1, 500 do cube { x = i, round = 0.1 + i / 1e4 } end")
        self.assertEqual(stats["draw_calls"], 1)


class Tiles(reference.TestCase):
    def test_textures_repeat(self):
        picture = reference.gradient(wrap="repeat")
        self.assert_traced(Scene(
            Node("cube", x=-1.5, scale=2, angle=30, material={"texture": picture, "tile": 2}),
            Node("plane", x=1.5, scale=2.5, rotation=(90, 0, 0), material={"texture": picture, "tile": (3, -1)}),
            reference.SUN), within=5)

    def test_a_cell_of_an_atlas_repeats_within_itself(self):
        self.write("cells.png", np.array([[(255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 255)]]))
        got = self.render("""
            local cells = texture("cells.png", { filter = "nearest", mipmaps = false })
            cube { atlas = { 2, 1 }, material = material { texture = cells, tile = 2, unlit = true } }
            camera.position, camera.projection, camera.height = { 0, 0, 5 }, "orthographic", 1
        """, size=(40, 40))
        self.assert_picture(got, np.repeat([(255, 0, 0), (0, 255, 0)] * 2, 10, axis=0))


if __name__ == "__main__":
    harness.main()
