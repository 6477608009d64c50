"""scene.effects: what each pass is given, and what stays over them."""
import numpy as np
from PIL import Image

import harness
from test_draw_state import FLAT
from test_shader_inputs import SIZE, cells

EFFECT = FLAT + """
local function effect(color, options)
  options = options or {}
  options.shader = shader { fragment = "uniform float gain; void main() { gl_FragColor = " .. color .. "; }" }
  return material(options)
end
"""


class Effects(harness.TestCase):
    def test_they_run_in_order_on_numbers_that_are_not_clamped(self):
        for msaa in (0, 4):
            picture = self.render(EFFECT + """
                cube { x = -2.5, material = flat { color = { 0.8, 0.4, 0 } } }
                scene.effects = {
                  effect("texture2D(picture, uv) * gain", { uniforms = { gain = 10 } }),
                  effect "texture2D(picture, vec2(1.0 - uv.x, uv.y)).bgra / 20.0",
                  effect "texture2D(picture, uv) + texture2D(original, uv)",
                }""", size=SIZE, msaa=msaa)
            self.assert_picture(cells(picture)[:, [0, 3, 5]], [(204, 102, 0), (0, 0, 0), (0, 51, 102)])

    def test_one_from_shadertoy_knows_the_pictures_size_and_one_that_blends_lies_over_it(self):
        picture = self.render(EFFECT + """
            cube { x = -2.5, material = flat { color = { 0.8, 0.4, 0 } } }
            scene.effects = {
              material { shader = shader { fragment =
                "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p / iChannelResolution[0].xy).bgra; }" } },
              effect("vec4(0.4, 0, 0, 1)", { blend = "add" }),
              effect("vec4(1, 1, 0.5, 1)", { blend = "multiply" }),
            }""", size=SIZE)
        self.assert_picture(cells(picture)[:, :2], [(102, 102, 102), (102, 0, 0)])

    def test_depth_and_a_tutorials_own_pair(self):
        picture = self.render(EFFECT + """
            camera.near, camera.far = 4, 14
            cube { x = -2.5, z = 0.5 } cube { x = -1.5, z = -3.5 }
            scene.effects = { effect "texture2D(depth, uv).rrrr", material { shader = shader {
              vertex = [[#version 330 core
                layout (location = 0) in vec2 aPos; layout (location = 1) in vec2 aTexCoords; out vec2 TexCoords;
                void main() { TexCoords = aTexCoords; gl_Position = vec4(aPos.x, aPos.y, 0.0, 1.0); }]],
              fragment = [[#version 330 core
                in vec2 TexCoords; out vec4 FragColor; uniform sampler2D screenTexture;
                void main() { FragColor = vec4(1.0 - texture(screenTexture, TexCoords).rgb, 1.0); }]] } } }
            """, size=SIZE, msaa=4)
        self.assert_picture(cells(picture)[:, :3], [[255 * 0.6] * 3, [255 * 0.2] * 3, [0] * 3])

    def test_the_hud_and_labels_lie_over_them(self):
        scene = "scene.background = '%s' label { 'Hi', screen = { 4, 4 }, color = 'red' } label { 'there', color = 'lime' } ui.text('x') %s"
        white = "scene.effects = { material { shader = shader { fragment = 'void main() { gl_FragColor = vec4(1); }' } } }"
        got, wanted = (self.render(scene % parts, "--hud", size=(320, 200), msaa=4) for parts in (("black", white), ("white", "")))
        self.assert_picture(got, wanted)

    def test_a_picture_at_a_time_has_the_frames_before_it(self):
        scene = EFFECT + """
            local dot = cube { material = flat { color = "white" } }
            local trails = effect "max(texture2D(picture, uv), texture2D(previous, uv) * 0.5)"
            on_update(function()
              dot.x = scene.time - 2.5
              scene.effects = { trails }
              scene.paused = scene.time >= 3
            end)"""
        wanted = [[255 / 8] * 3, [255 / 4] * 3, [255 / 2] * 3, [255] * 3, [0] * 3, [0] * 3]
        self.assert_picture(cells(self.render(scene, "--fps", 1, "--time", 6, size=SIZE)), wanted)
        self.assert_picture(cells(self.frames(scene, 4, size=SIZE)[3]), wanted)

    def test_feedback_in_a_still_scene_runs_until_it_settles(self):
        scene = EFFECT + 'scene.effects = { effect "min(texture2D(previous, uv) + 1.0 / 32.0, 0.75)" }'
        for time, wanted in ((0.25, 0.5), (100, 0.75)):
            self.assert_picture(self.render(scene, "--time", time, size=(4, 4)), [255 * wanted] * 3)

    def test_a_clear_background_stays_clear(self):
        self.render(EFFECT + """scene.background = { 0, 0, 0, 0 } cube { material = flat { color = { 1, 0, 0, 0.4 } } }
            scene.effects = { effect "texture2D(picture, uv).bgra" }""", size=SIZE)
        with Image.open(self.folder / "out.png") as picture:
            self.assert_picture(np.asarray(picture).astype(int)[10:11, [5, 30]], [(0, 0, 0, 0), (0, 0, 255, 102)])

    def test_mistakes_are_told_at_their_line(self):
        self.write("blur.frag", "void main() {\n  gl_FragColor = texture2D(picture, place);\n}")
        self.assert_fault("scene.effects = { material { shader = shader { fragment = 'blur.frag' } } }", r"^blur\.frag:2: .*place")
        self.assert_fault("""
            scene.effects = { material { shader = shader { fragment = [[void main() { float x = uv.x;
              while (x >= 0.0) x = fract(x + 0.3); gl_FragColor = vec4(x); }]] } } }""", r"^scene\.lua:2: .*endless")


if __name__ == "__main__":
    harness.main()
