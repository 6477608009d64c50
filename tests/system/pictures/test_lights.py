"""Spots, lamps' shadows and fog, against rays."""
import numpy as np

import harness
import reference
from reference import Node, Scene
from test_shadows import EYE, yard


class Lamps(reference.TestCase):
    def assert_lit(self, *nodes, position=EYE):
        self.assert_traced(Scene(*nodes, position=position), reach=2, within=8, stray=20)

    def test_spots_have_their_cones_and_turn_with_their_parents(self):
        soft = Node("light", kind="spot", position=(0, 3, 0), direction=(0.2, -1, 0), cone=70,
                    softness=0.8, range=9, color=(1, 0.5, 0))
        hard = Node("light", kind="spot", position=(0, 2, 0), direction=(1, -1, 0), softness=0,
                    color=(0, 0, 0.7))
        self.assert_lit(soft, Node("group", hard, angle=200), Node("plane", scale=9),
                        Node("light", kind="point", y=1, color=(0, 0.2, 0)))

    def test_a_point_casts_shadows_every_way_at_any_size(self):
        lamp = Node("light", kind="point", position=(0, 0.9, 0.3), shadows=True, intensity=0.7)
        walls = [Node("cube", position=(0, 2, -2.5), scale=(9, 4, 0.1)), Node("cube", y=0.4, scale=0.2)]
        for size in (1, 1000):
            with self.subTest(size):
                self.assert_lit(Node("group", lamp, *walls, *yard(), scale=size), position=EYE * size)

    def test_narrow_and_wide_spots_cast_shadows_beside_a_sun(self):
        self.assert_lit(
            Node("light", direction=(0, -1, -1), color=(0.1, 0.1, 0.1)),
            Node("light", kind="spot", position=(2, 4, 2), direction=(-1, -2, -1), cone=60,
                 shadows=True, color=(0.6, 0, 0)),
            Node("light", kind="spot", position=(-2, 2.5, 1), direction=(0, -1, 0), cone=170,
                 shadows=True, color=(0, 0.6, 0)),
            Node("light", direction=(-1, -1, 0.3), shadows=True, color=(0, 0, 0.6)), *yard(300))

    def test_a_bulb_does_not_shade_its_own_lamp_and_nothing_shades_itself(self):
        lit, shadowed = self.frames("""
            plane { scale = 40 }
            local lamp = light { position = { 0, 0.4, 0 } }
            sphere { parent = lamp, scale = 0.2, material = material { unlit = true } }
            camera.position = { 1, 3, 6 }
            on_update(function(_, t) lamp.shadows = t > 0 end)""", 2, msaa=4)
        self.assert_picture(shadowed, lit, within=3)

    def test_a_large_floor_does_not_shade_itself_from_a_lamp(self):
        lit, shadowed = self.frames("""
            plane { scale = 300 }
            cube { position = { -1.2, 0.5, 0.5 }, angle = 25 }
            sphere { position = { 1.2, 0.7, 0 }, scale = 1.4 }
            local lamp = light { position = { -2, 2.5, 1 }, intensity = 0.7 }
            camera.position, camera.target, camera.fov = { 1.5, 4, 6 }, { 0.8, 0, 2.5 }, 8
            on_update(function(_, t) lamp.shadows = t > 0 end)""", 2)
        self.assert_picture(shadowed, lit, within=3)


class Fog(reference.TestCase):
    def test_it_goes_by_distance_for_lit_unlit_and_see_through_things(self):
        for lens in ({}, {"projection": "orthographic", "height": 6}):
            with self.subTest(lens):
                self.assert_traced(Scene(
                    reference.SUN, Node("plane", scale=30, color=(1, 0.5, 0)),
                    Node("cube", position=(-2, 0.6, -1), material={"unlit": True}),
                    Node("cube", position=(1, 0.6, 0), color=(0, 1, 0, 0.5)), position=EYE,
                    fog={"color": (0.2, 0.4, 0.9), "near": 5, "far": 11}, **lens), stray=30)

    def test_it_lies_behind_unless_a_background_is_set_and_hides_labels(self):
        pictures = self.frames("""
            scene.fog = { color = "#48c", near = 1, far = 4 }
            camera.position = { 0, 0, 5 }
            cube { z = -1 }
            label { "far", y = 1, size = 1 }
            on_update(function(_, t)
              scene.look = t < 2 and "plain" or "studio"
              scene.background = t == 1 and "red" or nil
            end)""", 3)
        self.assert_picture(pictures[0], (0x44, 0x88, 0xCC), within=0)
        self.assert_picture(pictures[1][:45], (255, 0, 0), within=0)
        self.assert_picture(pictures[2][58:], (0x44, 0x88, 0xCC), within=1)

    def test_the_studio_look_mixes_it_as_light_and_what_adds_fades_to_nothing(self):
        got = self.render("""
            scene.look, scene.background = "studio", "black"
            scene.fog = { color = "blue", near = 2, far = 6 }
            camera.position, camera.projection, camera.height = { 0, 0, 3.5 }, "orthographic", 2
            cube { x = -0.7, color = "red", material = material { unlit = true } }
            cube { x = 0.7, color = "red", material = material { unlit = true, blend = "add" } }""")
        self.assert_picture(got[40:80, 20:60], (225, 0, 137))  # three quarters, and one
        self.assert_picture(got[40:80, 100:140], (225, 0, 0))

    def test_a_line_that_passes_the_eye_is_fogged_where_it_is(self):
        got = self.render("""
            scene.fog, scene.background = { color = "blue", near = 0, far = 8 }, "black"
            camera.position, camera.fov, camera.near = { 0, 0, 0.001 }, 90, 0.5
            shape { mesh = mesh { positions = { { 0, -1, 50 }, { 0, -1, -50 } }, mode = "lines" },
                    color = "red", material = material { line_width = 1.2 } }""")
        rows = np.arange(70, 120)
        share = np.hypot(1, 60 / (rows + 0.5 - 60))[:, None] / 8
        self.assert_picture(got[rows, 80:81], (share * (0, 0, 255) + (1 - share) * (255, 0, 0))[:, None], 4)


if __name__ == "__main__":
    harness.main()
