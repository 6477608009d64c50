"""Shadows land where rays say, with no acne and no tuning."""
import numpy as np

import harness
import reference
from reference import Node, Scene, Texture

EYE = np.array((1.5, 4, 6))


def sun(*direction, **options):
    return Node("light", direction=direction, shadows=True, **{"intensity": 0.7, **options})


def yard(floor=9):
    return [Node("plane", scale=floor), Node("cube", position=(-1.2, 0.5, 0.5), angle=25),
            Node("sphere", position=(1.2, 0.7, 0), scale=1.4),
            Node("cube", position=(0, 1.8, -1), scale=(-2, 0.1, 0.8), spin=30)]


class Shadows(reference.TestCase):
    def assert_shadowed(self, *nodes, position=EYE, time=0, **camera):
        self.assert_traced(Scene(*nodes, position=position, **camera), time, reach=2, within=8,
                           stray=20)

    def test_they_fall_away_from_the_light(self):
        for direction in ((-1, -1.5, 0.6), (0, -1, 0)):
            with self.subTest(direction):
                self.assert_shadowed(sun(*direction), *yard(), time=1)

    def test_a_scene_of_any_size(self):
        for size in (0.0001, 10000):
            with self.subTest(size):
                self.assert_shadowed(sun(-1, -1.5, 0.6), Node("group", *yard(), scale=size),
                                     position=EYE * size)

    def test_a_huge_floor_keeps_them_sharp(self):
        for floor in (300, 100000):
            with self.subTest(floor):
                self.assert_shadowed(sun(-1, -1.5, 0.6), *yard(floor))

    def test_a_huge_floor_in_a_view_that_looks_past_the_casters(self):
        self.assert_shadowed(sun(-1, -1.5, 0.6), *yard(2000), position=(0, 2.5, 6),
                             target=(0, -40, -150))

    def test_two_lights_and_one_without(self):
        self.assert_shadowed(sun(-1, -1, 0.3, color=(0.8, 0, 0)), sun(1, -1, 0.5, color=(0, 0.8, 0)),
                             Node("light", direction=(0, -1, -1), color=(0, 0, 0.6)), *yard())

    def test_a_caster_out_of_view_still_casts(self):
        self.assert_shadowed(sun(-1, -1, 0), Node("plane", scale=9), Node("cube", position=(30, 30, 0)),
                             Node("cube", position=(0, 1, 2), visible=False))

    def test_light_passes_through_the_holes_of_a_cut_out(self):
        pixels = np.dstack([np.full((2, 2, 3), 200), [(255, 0), (0, 255)]])
        fence = Node("plane", y=1.5, scale=3, texture=Texture("fence.png", pixels, filter="nearest"))
        self.assert_shadowed(sun(-0.5, -1, 0.7), Node("plane", scale=9), fence)

    def test_what_is_see_through_casts_none(self):
        self.assert_shadowed(sun(-1, -1.5, 0.6), *yard(),
                             Node("cube", position=(0.5, 1.2, 1.8), scale=(2, 0.3, 1), color=(1, 1, 1, 0.8)))

    def test_nothing_shades_itself_at_any_angle(self):
        for shape in ("plane { scale = 4 }", "cube { scale = 2 }", "sphere { scale = 3 }",
                      "cylinder { scale = { 3, 1, 2 } }", "cone { scale = 3 }"):
            plain, shadowed = (self.frames(f"""
                {shape}
                camera.position = {{ 1, 3, 4 }}
                local sun = light {{ shadows = {shadows} }}
                on_update(function(dt, t)
                  local height = math.rad(({{ 2, 6, 15, 45, 88 }})[t + 1])
                  sun.direction = {{ -math.cos(height), -math.sin(height), -0.05 }}
                end)
            """, 5) for shadows in ("false", "true"))
            for step, (got, wanted) in enumerate(zip(shadowed, plain)):
                with self.subTest(shape, step=step):
                    self.assert_picture(got, wanted, within=6)

    def test_a_shadow_starts_at_the_foot_of_its_caster(self):
        for thickness in (1, 0.02):
            with self.subTest(thickness):
                got = self.render(f"""
                    plane {{ scale = 10 }}
                    cube {{ position = {{ -{thickness} / 2, 0.5, 0 }}, scale = {{ {thickness}, 1, 2 }} }}
                    light {{ direction = {{ 1, -1, 0 }}, shadows = true }}
                    camera.position, camera.projection, camera.height = {{ 0, 5, 0 }}, "orthographic", 3
                """, size=(120, 120))
                self.assert_picture(got[40:80, 60:95], (77, 77, 77), within=10)


if __name__ == "__main__":
    harness.main()
