"""Canvases: what they show, in which order, and in which format."""
import harness
from test_draw_state import BLUE, FLAT, RED
from test_shader_inputs import SIZE, cells

# Fills the picture with a canvas of the same size.
SHOW = """
local function show(view)
  scene.effects = { material { uniforms = { view = view }, shader = shader {
    fragment = "uniform sampler2D view; void main() { gl_FragColor = texture2D(view, uv); }" } } }
end
"""
THINGS = """
local function build(top)
  light { parent = top, direction = { -1, -2, -1 }, shadows = true }
  plane { parent = top, scale = 5, y = -0.5 }
  local arm = group { parent = top, x = -1, spin = 40, scale = 1.2 }
  cube { parent = arm, round = 0.2, color = "tomato", scale = { -1, 0.7, 0.5 } }
  cube { parent = group { parent = arm, visible = false }, scale = 3 }
  sphere { parent = top, x = 1, color = { 0.2, 0.5, 1, 0.5 } }
end
local pose = { position = { 2, 3, 4 }, fov = 40, near = 1, far = 20 }
"""


def reader(color, uniforms):
    return f"""material {{ uniforms = {{ {uniforms} }}, shader = shader {{ fragment =
      "uniform sampler2D view; void main() {{ vec4 c = texture2D(view, vec2(0.5)); gl_FragColor = vec4({color}, 1); }}" }} }}"""


class Canvases(harness.TestCase):
    def test_a_hidden_group_shows_as_a_scene_of_its_own_would_in_either_look(self):
        for look in ("plain", "studio"):
            with self.subTest(look):
                head = f"scene.look = '{look}'" + THINGS + SHOW
                direct = self.render(head + "build(group()) for name, value in pairs(pose) do camera[name] = value end",
                                     "--time", 0.5, size=(96, 64))
                shown = self.render(head + """
                    local top = group { visible = false }
                    build(top)
                    show(canvas { width = 96, height = 64, shows = top, camera = camera:clone(pose) })
                    """, "--time", 0.5, size=(96, 64))
                self.assert_picture(shown, direct, within=4, stray=12)

    def test_a_material_shows_a_canvas_in_the_colours_that_were_drawn(self):
        for look in ("plain", "studio"):
            picture = self.render(FLAT + f"scene.look = '{look}'" + """
                local view = canvas { width = 4, shows = group(), background = { 0.2, 0.4, 0.6 }, mipmaps = true }
                cube { material = flat { texture = view } }""", size=SIZE)
            self.assert_picture(picture[10:11, 30:31], (51, 102, 153))

    def test_a_clear_background_shows_what_is_behind_with_no_fringe(self):
        picture = self.render(FLAT + """
            scene.background = "lime"
            local eye = camera:clone { height = 2 }
            local function view(color, format) return canvas { width = 4, format = format, camera = eye, background = { 0, 0, 0, 0 },
              shows = cube { visible = false, material = flat { color = color } } } end
            cube { x = -2, scale = 2, material = flat { texture = view "yellow" } }
            cube { x = -0.5, material = flat { texture = view { 0, 0, 1, 0.4 } } }
            cube { x = 0.5, material = %s }
            """ % reader("c.aaa", "view = view({ 1, 1, 1, 0.4 }, 'float')"), size=SIZE, msaa=4)
        self.assert_picture(picture[10:11, [0, 10, 25, 35]], [(0, 255, 0), (255, 255, 0), (0, 153, 102), (102, 102, 102)])
        self.assertEqual(picture[:, :20, 1].min(), 255)

    def test_formats_a_material_for_all_and_the_clones_matrices(self):
        picture = self.render(FLAT + """
            local thing = cube { visible = false, color = "red", x = 7 }
            local eye = camera:clone { position = { 7, 0, 3 }, target = { 7, 0, 0 }, near = 1, far = 6 }
            local bright = material { shader = shader { fragment = "void main() { gl_FragColor = vec4(40, -2, 0.5, 1); }" } }
            local function view(format, skin) return canvas { width = 8, height = 4, shows = thing, camera = eye, format = format, material = skin } end
            cube { x = -2.5, material = %s }
            cube { x = -1.5, material = %s }
            cube { x = -0.5, material = %s }
            cube { x = 0.5, material = flat { color = { eye.projection_matrix:get(1, 1), 0, 0 } } }
            """ % (reader("c.rgb * vec3(0.01, -0.1, 2)", "view = view('float', bright)"),
                   reader("c.rgb * 0.4", "view = view('color', bright)"), reader("c.rrr", "view = view('depth')")), size=SIZE)
        depth = 255 * (2.5 - 1) / (6 - 1)
        half_width = 2  # the clone's height is 2, and the canvas is twice as wide
        self.assert_picture(cells(picture)[:, :4], [(102, 51, 255), (102, 0, 51), [depth] * 3, (255 / half_width, 0, 0)])

    def test_an_earlier_canvas_is_of_this_frame_and_any_other_of_the_last(self):
        scene = FLAT + """
            local function holding(skin) return canvas { width = 2, shows = cube { visible = false, scale = 9, material = skin } } end
            local skins = { flat {}, flat {}, flat {} }
            local before, source, after = holding(skins[1]), holding(skins[2]), holding(skins[3])
            skins[1].texture, skins[3].texture = source, source
            local count = %s
            count.uniforms.view = holding(count)
            for i, view in ipairs { before, after, count.uniforms.view } do cube { x = i - 3.5, material = flat { texture = view } } end
            on_update(function() skins[2].color = scene.time < 2.5 and "red" or "blue" end)
            """ % reader("c.rgb + 0.2", "")
        picture = self.render(scene, "--fps", 1, "--time", 3, size=SIZE)
        self.assert_picture(cells(picture)[:, :3], [RED, BLUE, (204, 204, 204)])

    def test_what_the_driver_cannot_draw_is_told_at_its_line(self):
        self.assert_fault("\ncube()\ncanvas { width = 16384 }", r"^scene\.lua:2: out of memory: a canvas of 16384x16384")
        self.assert_fault("""
            local top = cube { visible = false, material = material { shader = shader { fragment = [[uniform float n;
              void main() { float x = 0.0; while (x >= n) x = fract(x + 0.3); gl_FragColor = vec4(x); }]] }, uniforms = { n = 0 } } }
            cube { texture = canvas { width = 2, shows = top } }""", r"^scene\.lua:2: .*endless")


if __name__ == "__main__":
    harness.main()
