"""render --scale: larger while it is drawn, and averaged as light."""
import numpy as np
from PIL import Image

import harness


def to_light(picture):
    return np.where(picture > 10.31, ((picture / 255 + 0.055) / 1.055) ** 2.4, picture / 255 / 12.92)


class Scale(harness.TestCase):
    def test_it_is_the_mean_of_the_larger_pictures_light(self):
        scene = "cube { rotation = { 20, 30, 0 }, texture = 'builtin:checker' }"
        light = to_light(self.render(scene, size=(120, 90))).reshape(30, 3, 40, 3, 3).mean(axis=(1, 3))
        wanted = 255 * np.where(light > 0.0031308, 1.055 * light ** (1 / 2.4) - 0.055, 12.92 * light)
        self.assert_picture(self.render(scene, "--scale", 3, size=(40, 30), msaa=None), wanted, within=1)

    def test_lines_points_and_text_keep_their_size(self):
        scene = """scene.background = "black" scene.view_cube = false camera.position = { 0, 0, 5 }
            shape { mesh { positions = { -9, 1, 0, 9, 1, 0 }, mode = "lines" }, color = "red", material = material { line_width = 6 } }
            shape { mesh { positions = { 0, 0, 0 }, mode = "points" }, color = "lime", material = material { point_size = 20 } }
            label { "HHH", screen = { 4, -4 }, color = "blue", size = 40 }"""
        plain, scaled = (self.frames(scene, 1, "--scale", scale)[0] for scale in (1, 2))
        np.testing.assert_allclose((scaled > 160).sum(axis=(0, 1)), (plain > 128).sum(axis=(0, 1)), rtol=0.18)

    def test_a_clear_background_leaves_no_dark_fringe(self):
        self.render("scene.background = { 0, 0, 0, 0 } sphere { color = 'orange', material = material { unlit = true } }",
                    "--scale", 4, size=(16, 16))
        with Image.open(self.folder / "out.png") as picture:
            pixels = np.asarray(picture).astype(int)
        self.assert_picture(pixels[..., :3], (255, 165, 0), where=(pixels[..., 3] > 0) & (pixels[..., 3] < 255))

    def test_a_picture_too_large_for_the_driver_is_wrong_usage(self):
        done = self.on_scene("render", "cube()", "-o", "out.png", "--size", "9000x8", "--scale", 8, status=2)
        self.assertIn("--scale 8 makes the picture 72000x64", done.stderr)


if __name__ == "__main__":
    harness.main()
