"""A material's cull, blend, depth_write and stencil."""
import numpy as np
from PIL import Image

import harness
from test_shader_inputs import SIZE, STAGE, cells

RED, GREEN, BLUE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)
FLAT = STAGE + "local function flat(options) options.unlit = true return material(options) end\n"


class DrawState(harness.TestCase):
    def test_cull_chooses_the_side_whether_or_not_a_node_is_mirrored(self):
        # The colour tells the near side, at z > 0, from the far one. The sheet faces the eye, or away.
        pictures = self.frames(STAGE + """
            local skin = material { shader = shader { fragment =
              "void main() { gl_FragColor = world_position.z > -0.1 ? vec4(1, 0, 0, 1) : vec4(0, 0, 1, 1); }" } }
            local sheet = mesh { positions = { -1, -1, 0, 1, -1, 0, 0, 1, 0 } }
            cube { x = -2.5, material = skin }
            cube { x = -1.5, scale = { -1, 1, 1 }, material = skin }
            sphere { x = -0.5, scale = { 1, -1, 1 }, material = skin }
            shape { sheet, x = 0.5, scale = 0.5, material = skin }
            shape { sheet, x = 1.5, scale = { -0.5, 0.5, 0.5 }, material = skin }
            shape { sheet, x = 2.5, scale = 0.5, angle = 180, material = skin }
            on_update(function() skin.cull = ({ "back", "front", "none" })[scene.time + 1] end)
            """, 4, size=SIZE)
        for picture, wanted in zip(pictures, [[RED] * 5 + [BLACK], [BLUE] * 3 + [BLACK, BLACK, RED], [RED] * 6, [RED] * 6]):
            self.assert_picture(cells(picture), wanted)

    def test_blending_and_depth(self):
        picture = self.render(FLAT + """
            cube { z = -3, scale = { 6, 1, 1 }, material = flat { color = { 0.4, 0.8, 0.2 } } }
            cube { x = -2.5, material = flat { color = { 0.4, 0.4, 0.4, 0.5 }, blend = "add" } }
            cube { x = -1.5, material = flat { color = { 0.5, 0.25, 1 }, blend = "multiply" } }
            cube { x = -0.5, material = material { blend = "alpha", shader = shader {
              fragment = "void main() { gl_FragColor = vec4(0, 0, 1, 0.5); }" } } }
            cube { x = 0.5, material = flat { color = "red", depth_write = false } }
            cube { x = 1.5, z = -6, material = flat { color = "red", blend = "add" } }
            cube { x = 2.5, material = flat { color = { 1, 1, 1, 0 }, depth_write = true, stencil = { write = 1 } } }
            cube { x = 2.5, z = -1.5, material = flat { color = "red", blend = "add" } }
            """, size=SIZE)
        wall = (102, 204, 51)
        self.assert_picture(cells(picture), [(153, 255, 102), (51, 51, 51), (51, 102, 153), wall, wall, wall])

    def test_added_light_shows_on_a_clear_background(self):
        self.render(FLAT + "scene.background = { 0, 0, 0, 0 } cube { material = flat { color = { 0.4, 0, 0 }, blend = 'add' } }", size=SIZE)
        with Image.open(self.folder / "out.png") as picture:
            self.assertEqual(picture.getpixel((30, 10)), (255, 0, 0, 102))

    def test_stencils_draw_in_the_order_made(self):
        picture = self.render(FLAT + """
            local early = flat { color = "red", stencil = { test = "equal", value = 7 } }
            cube { z = 3, scale = { 6, 2, 1 }, material = early }
            cube { x = -2, scale = { 2, 1, 1 }, material = flat { color = "lime", stencil = { write = 7 } } }
            cube { x = -1, z = 1, scale = { 2, 1, 1 }, material = early }
            cube { z = 2, scale = { 4, 2, 1 }, material = flat { color = "blue", stencil = { test = "not_equal", value = 7 } } }
            """, size=SIZE, msaa=4)
        wanted = np.zeros((20, 60, 3))
        wanted[:, 10:50] = BLUE
        wanted[5:15, :10], wanted[5:15, 10:20] = GREEN, RED
        self.assert_picture(picture, wanted)

    def test_a_tutorials_sky_box_lies_behind_every_node_and_before_the_studios_sky(self):
        picture = self.render("""
            scene.look, camera.position = "studio", { 0, 0, 9 }
            cube { color = "blue", material = material { cull = "front", shader = shader { vertex = [[
              attribute vec3 aPos; uniform mat4 view, projection;
              void main() { gl_Position = (projection * mat4(mat3(view)) * vec4(aPos, 1)).xyww; }]] } } }
            cube { scale = 2, material = material { color = "red", unlit = true } }
            """, size=SIZE)
        self.assert_picture(picture[10:11, [2, 30]], [BLUE, RED])

    def test_what_a_stencil_lets_through_is_not_darkened_by_the_corners_behind_it(self):
        bare, occluded = self.frames("""
            scene.look, scene.sky, camera.position = "studio", "gray", { 0, 1, 2 }
            light { intensity = 0, shadows = false }
            local black = material { color = "black", unlit = true }
            plane { scale = 4, material = black }
            cube { z = -2, scale = 4, material = black }
            cube { z = 0.1, scale = { 1, 0.5, 0.02 }, material = material { stencil = { test = "equal", value = 0 } } }
            on_update(function() scene.occlusion = scene.time end)""", 2, size=(64, 48))
        self.assertGreater(bare.max(), 64)
        self.assert_picture(occluded, bare)


if __name__ == "__main__":
    harness.main()
