"""The examples from a course's advanced chapters."""
import numpy as np

import harness
from example import Example, share_changed


def share_near(picture, color, within=12):
    return (np.abs(picture - color).max(axis=-1) <= within).mean()


class Outline(Example):
    name = "outline"

    def test_a_click_moves_the_rim_which_leaves_the_shape_uncovered(self):
        self.assertEqual(self.play("s.chosen, rim.kind", "0 ?; 0.1 click 380 300; 0.2 ?"), [[2, "cube"], [1, "sphere"]])
        self.assertTrue(0.002 < share_near(self.picture(), (255, 215, 94)) < 0.02)


class Mirror(Example):
    name = "mirror"

    def test_a_point_shows_on_the_glass_where_the_line_to_its_image_crosses_it(self):
        [(eye, place)] = self.play("camera.position, vec3(eye:project { 1, 0.5, 2 })", "0.1 ?")
        x, y, _ = eye + (np.array((1, 0.5, -2)) - eye) * eye[2] / (eye[2] + 2)
        self.assert_near(place[:2], ((2.4 - x) / 4.8 * 640, (3.15 - y) / 3 * 400), 0.1)


class SkyBox(Example):
    name = "sky_box"

    def test_the_sky_stays_as_the_eye_moves(self):
        near, far = (self.render(self.copy("", f"\ncamera:move {{ 0, {y}, 0 }}"), size=(160, 90)) for y in (0, 30))
        self.assert_picture(far[:15], near[:15])
        self.assertGreater(share_changed(far, near), 0.03)


class ShadowMap(Example):
    name = "shadow_map"

    def test_the_ring_shades_the_floor_until_the_bias_is_too_large(self):
        shaded_floor = np.array((233, 226, 212)) * (0.44, 0.48, 0.6)
        shaded, unshaded = (share_near(self.render(self.copy("", f"\nlit.uniforms.bias = {bias}"), size=(160, 90)), shaded_floor, 3)
                            for bias in (0.002, 1))
        self.assertGreater(shaded, unshaded + 0.01)


class Feedback(Example):
    name = "feedback"

    def test_trails_grow(self):
        first, later = (share_changed(self.picture("", "--time", time, size=(160, 90)), np.array((7, 8, 18))) for time in (0, 1))
        self.assertGreater(later, 3 * first)


if __name__ == "__main__":
    harness.main()
