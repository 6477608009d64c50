"""The studio look's soft shadows and occlusion, against geometry."""
import numpy as np

import harness
from gltf_writer import linear

STAGE = """
    scene.look, scene.tone_mapping, scene.bloom = "studio", "none", 0
    local rough = material { roughness = 1 }
    plane { scale = 2000, material = rough }
"""
FROM_ABOVE = """
    camera.position, camera.up = { 0, 10, 0 }, { 0, 0, -1 }
    camera.projection, camera.height = "orthographic", 4
"""
SUN_ALONE = 'scene.sky, scene.occlusion = "black", 0\n'
SUN_RADIUS = 0.05


def light_in(picture):
    return np.asarray(linear(picture[..., 1] / 255))


def disc_beyond(chord):
    """The share of a disc of radius 1 that lies before that line."""
    chord = chord.clip(-1, 1)
    return 0.5 + (chord * np.sqrt(1 - chord**2) + np.arcsin(chord)) / np.pi


class SoftShadows(harness.TestCase):
    def test_a_penumbra_is_that_of_a_disc_and_widens_with_the_distance_from_its_edge(self):
        pictures = self.frames(STAGE + FROM_ABOVE + SUN_ALONE + """
            light { direction = { 0, -1, 1 }, shadows = true }
            local wall = cube { material = rough }
            on_update(function(_, t)
              local height = 0.4 * (t + 1)
              wall.position, wall.scale = { 0, height / 2, -0.01 }, { 2, height, 0.02 }
            end)""", 2, size=(16, 480))
        z = (np.arange(241, 480) + 0.5 - 240) / 120
        for height, picture in zip((0.4, 0.8), pictures):
            with self.subTest(height):
                got = light_in(picture)[241:].mean(axis=1)
                middle = np.interp(got[-1] / 2, np.maximum.accumulate(got), z)
                self.assertAlmostEqual(middle, height, delta=0.025)
                # It is √2 times the height away, and falls at 45 degrees.
                wanted = disc_beyond((z - middle) / (2 * height * SUN_RADIUS))
                np.testing.assert_allclose(got / got[-1], wanted, atol=0.1)

    def test_nothing_shades_itself_and_no_light_leaks_into_a_shut_box(self):
        *lit, inside = self.frames(STAGE + SUN_ALONE + """
            local sun = light { shadows = true }
            local walls = cube { y = 1, scale = 2, visible = false, material = material { cull = "none" } }
            camera.position, camera.target = { -0.6, 1.7, -0.6 }, { 0.5, 0, 0.5 }
            on_update(function(_, t)
              sun.direction = { -1, -({ 0.1, 5, 1 })[t + 1], -0.4 }
              walls.visible = t == 2
            end)""", 3, msaa=4)
        for picture, height in zip(lit, (0.1, 5)):
            facing = height / np.linalg.norm((1, height, 0.4))
            np.testing.assert_allclose(light_in(picture), facing, rtol=0.12, atol=0.02)
        self.assert_picture(inside, (0, 0, 0), within=8)

    def test_shadows_stay_in_place_while_the_camera_moves_through_a_large_scene(self):
        first, second = self.frames(STAGE + FROM_ABOVE + SUN_ALONE + """
            cube { y = 0.5, angle = 20, material = rough }
            cube { x = 300, material = rough }
            on_update(function(_, t) camera.position, camera.target = { 0.4 * t, 10, 0 }, { 0.4 * t, 0, 0 } end)
        """, 2)
        self.assertGreater((first.max(axis=-1) < 20).sum(), 300)
        np.testing.assert_allclose(light_in(second)[:, :-12], light_in(first)[:, 12:], atol=0.025)

    def test_shadows_stay_in_place_while_another_thing_moves_away(self):
        first, *later = self.frames(FROM_ABOVE + SUN_ALONE + """
            scene.look = "studio"
            light { direction = { 0, -1, 1 }, shadows = true }
            plane { scale = 3 }
            cube { position = { 0, 1, -1 }, scale = { 1, 2, 0.1 } }
            local walker = cube { scale = 0.1 }
            on_update(function(_, t) walker.x = ({ 1, 3, 5, 40 })[t + 1] end)""", 4, size=(240, 720))
        self.assertGreater(np.ptp(first[400]), 100)
        for picture in later:
            self.assert_picture(picture[200:600], first[200:600], within=2)

    def test_a_wide_penumbra_has_no_streaks(self):
        got = light_in(self.render(STAGE + FROM_ABOVE + SUN_ALONE + """
            light { direction = { 0, -1, 1 }, shadows = true }
            cube { position = { 0, 3, -3 }, scale = { 9, 0.02, 0.02 } }""", size=(64, 1440)))
        shade = (got[0].mean() - got[620:820]).mean(axis=1)
        self.assertGreater(shade.max(), 0.05)
        ripple = shade - np.convolve(shade, np.ones(9) / 9, "same")
        self.assertLess(ripple[shade > shade.max() / 2].std() / shade.max(), 0.035)

    def test_no_light_shows_at_the_foot_of_a_thin_wall(self):
        sun, bulb = "direction = { 0.2, -0.5, 1 }", "position = { -1, 1, -8 }"
        for look, lamps in (("studio", [sun, bulb]), ("plain", [bulb])):
            for lamp in lamps:
                with self.subTest(look, lamp=lamp):
                    for picture in self.frames(SUN_ALONE + f"""
                        plane {{ scale = 200 }}
                        scene.look, scene.ambient, scene.background = "{look}", 0, "black"
                        camera.target = {{ 0, 0, 0 }}
                        light {{ {lamp}, shadows = true }}
                        cube {{ y = 5, scale = {{ 40, 10, 0.02 }}, angle = 12 }}
                        on_update(function(_, t) camera.position = {{ 1, ({{ 0.7, 2, 6 }})[t + 1], 5 }} end)
                    """, 3, msaa=4, size=(80, 200)):
                        self.assertLess(picture.max(), 8)

    def test_what_is_see_through_takes_its_alpha_from_the_light_behind_it(self):
        pictures = self.frames(STAGE + FROM_ABOVE + SUN_ALONE + """
            light { direction = { 0, -1, 1 }, shadows = true }
            local function pane(x, y, options)
              return cube { position = { x, y, 1 - y }, scale = { 1, 0.1, 1 }, material = material(options) }
            end
            local fading = pane(-2, 2, {})
            pane(-2 / 3, 2, { color = { 1, 1, 1, 0.5 } })
            pane(-2 / 3, 3, { color = { 1, 1, 1, 0.2 } })
            pane(2 / 3, 2, { color = { 1, 1, 1, 0.5 } })
            pane(2 / 3, 3, {})
            pane(2, 2, { blend = "add" })
            on_update(function(_, t) fading.color = { 1, 1, 1, 1 - 0.3 * t } end)""", 4)
        for step, picture in enumerate(map(light_in, pictures)):
            np.testing.assert_allclose(picture[90, 20::40] / picture[119, 140], [0.3 * step, 0.4, 0, 1], atol=0.03)
        soft = np.abs(picture[90, :20] / picture[119, 140] - 0.95) < 0.035
        self.assertGreaterEqual(soft.sum(), 3, "its edge has a penumbra")

    def test_a_dense_veil_loses_only_the_light_that_one_before_it_takes(self):
        picture = light_in(self.render(STAGE + FROM_ABOVE + SUN_ALONE + """
            light { direction = { 0, -1, 1 }, shadows = true }
            local function pane(x, y, alpha)
              cube { position = { x, y, 1.5 - y }, scale = { 1, 0.1, 1 }, color = { 1, 1, 1, alpha } }
            end
            cube { position = { 0, 0.5, 1 }, scale = { 6, 0.1, 2 }, color = { 1, 1, 1, 0.99 } }
            pane(-2, 2.5, 0.1)
            pane(-2 / 3, 2.5, 0.6)
            pane(2 / 3, 2.5, 0.6)
            pane(2 / 3, 3.5, 0)"""))
        np.testing.assert_allclose(picture[90, 20::40] / picture[90, 140], [0.9, 0.4, 0.4, 1], atol=0.03)

    def test_maps_are_drawn_again_only_when_something_has_changed(self):
        scene = STAGE + FROM_ABOVE + SUN_ALONE + "cube { y = 1, scale = { 2, 0.2, 0.2 }, spin = %d }"
        still, turning = (self.bench(scene % spin)["draw_calls"] for spin in (0, 90))
        self.assertEqual((still, turning), (2, 4))

    def test_a_crowd_of_tiny_cubes_has_the_shadow_that_falls_on_it(self):
        got = self.render(STAGE + FROM_ABOVE + SUN_ALONE + """
            light { direction = { -1, -1, 0 }, shadows = true }
            for i = 0, 50 * 50 - 1 do
              cube { position = { (i % 50 - 24.5) / 15, 0, (i // 50 - 24.5) / 15 }, scale = 1 / 15, color = "red" }
            end
            cube { position = { 5, 5, 0 }, scale = { 1, 0.01, 9 } }""")
        self.assert_picture(got[20:100, 74:86], (0, 0, 0), within=8)
        self.assertTrue((got[20:100, 35:55] > (190, -1, -1)).all() and (got[20:100, 35:55, 1] < 60).all())


class Occlusion(harness.TestCase):
    SKY = STAGE + """
        scene.sky = "#bbb"
        local lamp = light { intensity = 0 }
    """
    OPEN = (0xBB, 0xBB, 0xBB)

    def test_the_foot_of_a_wall_sees_half_the_sky_and_all_of_a_lamp(self):
        for lens in ("perspective", "orthographic"):
            with self.subTest(lens):
                on, twice, lit, off = map(light_in, self.frames(self.SKY + f"""
                    cube {{ position = {{ 0, 5, -0.5 }}, scale = {{ 50, 10, 1 }}, material = rough }}
                    camera.position, camera.projection = {{ 0, 4, 4 }}, "{lens}"
                    on_update(function(_, t)
                      scene.occlusion, lamp.intensity = ({{ 1, 2, 1, 0 }})[t + 1], t >= 2 and 0.4 or 0
                    end)""", 4, size=(60, 240)))
                sky = on[0, 30]
                self.assertAlmostEqual(sky, light_in(np.array(self.OPEN)), delta=0.01)
                np.testing.assert_allclose(on[121:123, 15:45] / sky, 0.5, atol=0.2)
                self.assertGreater((on[114, 30] - on[125, 30]) / sky, 0.1, "the floor hides little from the wall")
                np.testing.assert_allclose(twice / sky, (on / sky)**2, atol=0.04)
                np.testing.assert_allclose(off - lit, sky - on, atol=0.03)
                self.assertLess(np.abs(np.diff(on[:, 15:45], axis=1)).max(), 0.02, "noise")

    def test_the_floor_darkens_all_the_way_to_a_ball_that_is_seen_from_low_down(self):
        got = self.render(self.SKY + """
            sphere { y = 0.5, color = "red" }
            camera.position, camera.target = { 0, 1.2, 6 }, { 0, 0.9, 0 }""", size=(60, 270))[:, 27:33]
        last_of_ball = np.flatnonzero((got[..., 0] > 1.5 * got[..., 1]).any(axis=1)).max()
        floor = light_in(got[last_of_ball + 1:]).mean(axis=1)
        self.assertLess(floor[0], 0.5 * floor[-1])
        self.assertGreater(np.diff(floor).min(), -0.01, floor[:6])

    def test_a_thin_pole_hardly_darkens_the_wall_behind_it(self):
        got = self.render(self.SKY + """
            cube { position = { 0, 5, -0.5 }, scale = { 50, 10, 1 }, material = rough }
            cube { position = { 0, 5, 0.6 }, scale = { 0.06, 10, 0.06 }, material = rough }
            camera.position, camera.target = { 0, 5, 8 }, { 0, 5, 0 }""", size=(60, 270))
        self.assert_picture(got[100:170], self.OPEN, within=3)

    def test_what_is_far_in_front_or_see_through_leaves_no_halo(self):
        got = self.render(self.SKY + """
            camera.position = { 0, 5, 4 }
            cube { position = { -0.5, 3, 2.4 }, scale = 0.6, angle = 20, material = rough }
            cube { position = { 1.5, 0.5, 0 }, color = { 1, 1, 1, 0.01 }, material = rough }""", msaa=4)
        self.assert_picture(got, self.OPEN, within=3)


if __name__ == "__main__":
    harness.main()
