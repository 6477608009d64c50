"""Every fast path draws what the plain one does, and a frame costs what changed."""
import numpy as np

import harness

# With "plain", each node is drawn alone, from a matrix worked out on the CPU, and is never culled.
PRELUDE = """
local plain = ... == "plain"
scene.background = "black"
camera.near, camera.far = 0.1, 300
light { direction = { -1, -2, -3 }, intensity = 0.7 }
local skin = material { texture = "builtin:uv", shader = plain and shader { vertex = [[#version 330
  in vec3 position, normal;
  in vec2 texel;
  out vec3 color;
  out vec2 uv;
  uniform mat4 model, view, projection;
  void main() {
    gl_Position = projection * view * model * vec4(position, 1);
    vec3 facing = normalize(transpose(inverse(mat3(model))) * normal);
    color = vec3(0.3 + 0.7 * max(dot(facing, normalize(vec3(1, 2, 3))), 0.0));
    uv = texel;
  }]] } or nil }
local function any(most) return (2 * math.random() - 1) * most end
local function anywhere(most) return { any(most), any(most), any(most) } end
local function tint() return hsv(any(180), 0.7, 1) end
local function scatter(count, reach, parent, make)
  local nodes = {}
  for i = 1, count do
    nodes[i] = (make or cube) {
      parent = parent, material = skin, color = tint(), position = anywhere(reach),
      scale = { i % 3 == 0 and -1 or 1, 1 + any(0.6), i % 5 == 0 and -1.5 or 0.7 },
      rotation = i % 2 == 0 and anywhere(180) or { 0, 0, 0 },
      axis = anywhere(1), spin = i % 4 == 0 and any(200) or 0,
    }
  end
  return nodes
end
local function steps(list)
  on_update(function(dt, t) if list[t] then list[t]() end end)
end
"""


class SamePicture(harness.TestCase):
    def assert_like_plain(self, script, count):
        fast, plain = (self.frames(PRELUDE + script, count, "--", way) for way in ("fast", "plain"))
        for frame, (got, wanted) in enumerate(zip(fast, plain)):
            with self.subTest(frame=frame):
                self.assertGreater(wanted.any(axis=-1).mean(), 0.02)
                self.assert_picture(got, wanted, within=12, stray=15)

    def test_a_batch_that_grows_and_shrinks_past_each_boundary(self):
        self.assert_like_plain("""
            camera.position = { 0, 0, 75 }
            local nodes = {}
            on_update(function(dt, t)
              local count = ({ 63, 65, 4097, 8193, 4096, 64, 200 })[t + 1]
              while #nodes > count do table.remove(nodes, math.random(#nodes)):remove() end
              while #nodes < count do nodes[#nodes + 1] = scatter(1, 18)[1] end
              for i = 0, 9 do nodes[#nodes - i].position = { 2 * i - 9, t * 2 - 6, 52 } end
            end)
        """, 7)

    def test_what_was_changed_out_of_view_is_right_when_it_shows(self):
        self.assert_like_plain("""
            local nodes = scatter(6000, 60)
            camera.position, camera.target, camera.far = { 0, 0, 0 }, { 0, 0, -1 }, 45
            on_update(function(dt, t)
              camera:turn(100, 10)
              for i = t + 1, #nodes, 7 do nodes[i].color = tint() end
              for i = t + 1, #nodes, 11 do nodes[i].position = anywhere(60) end
              for i = t + 1, #nodes, 13 do nodes[i].visible = not nodes[i].visible end
              for i = t + 1, #nodes, 17 do nodes[i].spin = any(90) end
              if t == 2 then camera.projection, camera.height = "orthographic", 25 end
            end)
        """, 4)

    def test_groups_that_move_spin_hide_and_nest(self):
        self.assert_like_plain("""
            camera.position = { 0, 0, 40 }
            local away, turning = group { x = 500 }, group { x = 12, spin = 35, axis = { 0, 0, 1 } }
            local inner = group { parent = turning, x = -20, scale = { -1, 1.5, 1 }, spin = -50 }
            local many = scatter(700, 8, away)
            scatter(300, 6, turning)
            scatter(200, 5, inner)
            local tips = {}
            for i, arm in ipairs(scatter(100, 14, nil, group)) do tips[i] = scatter(2, 2, arm)[1] end
            steps {
              function() away.x = -10 end,
              function() turning.visible, away.scale = false, { 1, -2, 1 } end,
              function() inner.parent, away.y = nil, 300 end,
              function()
                turning.visible = true
                for i = 1, 150 do many[i].parent = inner end
                for i = 1, 100, 2 do tips[i].parent.visible = false end
              end,
              function() inner:remove(); scatter(100, 5, group { y = 9, spin = 20 }) end,
              function() turning.matrix = mat4.translate { -9, 0, 9 } * mat4.rotate(50, { 1, 1, 0 }) end,
            }
        """, 7)

    def test_meshes_whose_origin_is_far_from_them(self):
        self.assert_like_plain("""
            local function corners(x) return { { x, 0, 0 }, { x + 2, 0, 0 }, { x, 2, 0 } } end
            local flag = mesh { positions = corners(30), uvs = { 0, 0, 1, 0, 0, 1 } }
            if not plain then skin.shader = shader { fragment = "void main() { gl_FragColor = color; }" } end
            scatter(2000, 40, nil, function(options) options.mesh = flag return shape(options) end)
            if plain then
              skin.shader = shader { vertex = [[attribute vec4 position; uniform mat4 model, view, projection;
                void main() { gl_Position = projection * view * model * position; }]] }
            end
            camera.position, camera.fov = { 0, 0, 90 }, 15
            steps { nil, function() flag:update { positions = corners(-55) } end }
        """, 3)

    def test_the_eye_inside_and_beside_cubes(self):
        self.assert_like_plain("""
            scatter(100, 6)
            cube { material = skin, scale = { 3, -3, 3 } }
            camera.fov = 110
            on_update(function(dt, t) camera.position = { 0.3 + 0.6 * t, 0.2, 1.4 + 0.1 * t * t } end)
        """, 4)

    def test_spin_angle_and_assign_agree_after_a_day(self):
        made = """
            camera.position = { 0, 0, 14 }
            local all, rates, angles = group(), {}, {}
            for i = 1, 100 do
              rates[i] = (i - 50) * 37.3
              cube { parent = all, x = i %% 10 - 4.5, y = (i - 1) // 10 - 4.5, scale = 0.7, axis = { 1, i, 3 } }
            end
            local nodes = all.children
            scene.speed = 86400.37
            %s
        """
        ways = ["for i, node in ipairs(nodes) do node.spin = rates[i] end",
                "on_update(function(dt, t) for i, node in ipairs(nodes) do "
                "node.angle = rates[i] * t % 360 end end)",
                "on_update(function(dt, t) for i = 1, 100 do angles[i] = rates[i] * t end "
                "all:assign('angle', angles) end)"]
        spun, turned, assigned = (self.frames(made % way, 2)[1] for way in ways)
        self.assert_picture(spun, turned, stray=10)
        self.assert_picture(assigned, turned, stray=10)

    def test_assign_equals_setting_each_child(self):
        made = """
            camera.position = { 0, 0, 25 }
            local all = group()
            for i = 1, 300 do (i %% 3 == 0 and cone or cube) { parent = all, x = 900 + i } end
            on_update(function(dt, t)
              local name = ({ "position", "color", "scale", "x", "y", "z", "angle" })[t + 1]
              local width, numbers = t < 2 and 3 or 1, {}
              for i = 1, 300 * width do numbers[i] = math.random() * ({ 20, 1, 2, 20, 20, 9, 360 })[t + 1] end
              if %s then return all:assign(name, numbers) end
              for i, node in ipairs(all.children) do
                node[name] = width == 1 and numbers[i] or { table.unpack(numbers, 3 * i - 2, 3 * i) }
              end
            end)
        """
        for got, wanted in zip(*(self.frames(made % way, 7) for way in ("true", "false"))):
            self.assertGreater(wanted.std(), 10)
            self.assert_picture(got, wanted, 0)


class SmallDriver(harness.TestCase):
    def test_no_cube_space_or_line_is_lost_past_65536_texels(self):
        # That is softpipe's largest buffer texture. Each thing here fills one pixel.
        wanted = np.indices((150, 150)).sum(axis=0)[..., None] % 2 * [0, 255, 0] + [255, 0, 0]
        view = """scene.background, scene.ambient = "black", 1 light { intensity = 0 }
            camera.position, camera.projection, camera.height = { 0, 0, 9 }, "orthographic", 150
            local positions, colors = {}, {}
            for x = 0, 149 do for y = 0, 149 do
              local at, color = { x - 74.5, 74.5 - y, 0 }, { 1, (x + y) %% 2, 0 }
              %s
            end end
            if #positions > 0 then shape { mesh = mesh { mode = "lines", positions = positions, colors = colors } } end"""
        for made in ("cube { position = at, color = color }",
                     "cube { parent = group { position = at }, color = color }",
                     """for side = -0.5, 0.5 do
                          table.insert(positions, { at[1] + side, at[2], 0 }) table.insert(colors, color)
                        end"""):
            with self.subTest(made[:20]):
                got = self.render(view % made, size=(150, 150), env={"GALLIUM_DRIVER": "softpipe"})
                self.assert_picture(got, wanted)


FIELD = """
local all, nodes = group(), {}
for i = 0, 9999 do nodes[i] = cube { parent = all, x = i % 100, z = i // 100, scale = 0.5 } end
"""


class Work(harness.TestCase):
    def test_a_frame_uploads_about_what_changed(self):
        changes = {"": (0, 0),
                   "for i = 0, 9999 do nodes[i].spin = 50 end": (0, 0),
                   "on_update(function(dt, t) nodes[5000].y = t end)": (1, 1024),
                   "on_update(function(dt, t) all.y = t end)": (0, 200),
                   "all.spin = 10": (0, 200),
                   "on_update(function(dt, t) for i = 0, 9999 do nodes[i].angle = 90 * t end end)": (1, 160000),
                   "on_update(function(dt, t) for i = 0, 9999 do nodes[i].y, nodes[i].color = t, hsv(i + 90 * t) end end)":
                       (1, 160000),
                   "all:animate(function(c, i, t) c.y, c.color = t, hsv(i + 90 * t) end)": (1, 160000),
                   "all:animate(function(c, i, t) if i == 5000 then c.y = t end end)": (1, 40000)}
        for change, (least, most) in changes.items():
            with self.subTest(change):
                figures = self.bench(FIELD + change, size=(32, 24))
                self.assertEqual(figures["nodes"], 10001)
                self.assertIn(figures["draw_calls"], range(1, 5))
                self.assertIn(figures["uploaded_bytes"], range(least, most + 1))

    def test_round_shapes_lose_detail_only_where_it_cannot_be_seen(self):
        # Facets show in a normal that is flat, which has a colour for each vertex in view: about
        # a quarter of the square of 40, 20 or 12 segments.
        made = """scene.background = "black"
            local source = "#version 330\\nflat in vec3 normal; out vec4 c; void main() { c = vec4(normal * 0.4 + 0.5, 1); }"
            camera.position, camera.projection, camera.height = { 0, 0, 9 }, "orthographic", %s
            for _ = 1, 100 do group() end -- or the scene would be too small to need less detail
            local parent = group { scale = 0.5 }
            sphere { parent = parent, scale = 2, material = material { shader = shader { fragment = source } } }"""
        for across, least, most in ((100, 300, 420), (30, 70, 110), (12, 24, 40)):
            with self.subTest(across):
                picture = self.render(made % (120 / across), size=(120, 120))
                self.assertIn(len(np.unique(picture.reshape(-1, 3), axis=0)), range(least, most))
                from_centre = np.hypot(*(np.indices((120, 120)) - 59.5))
                self.assertTrue(picture.any(axis=-1)[from_centre < across / 2 - 0.5].all())
                self.assertFalse(picture[from_centre > across / 2].any())

    def test_draw_calls_follow_looks_and_not_nodes(self):
        figures = self.bench("""
            local skins = {}
            for i = 0, 9 do skins[i] = material { color = hsv(36 * i, 1, 1) } end
            for i = 0, 1999 do
              local arm = group { x = i % 50, z = i // 50, spin = i }
              local make = i % 20 < 10 and cube or plane
              make { parent = group { parent = arm, y = 1 }, material = skins[i % 10], color = hsv(i, 1, 1) }
            end
        """, size=(32, 24))
        self.assertEqual(figures["draw_calls"], 20)

    def test_a_white_crowd_takes_its_materials_colour_and_later_a_members_own(self):
        before, after = self.frames("""
            local paint = material { color = "yellow", unlit = true }
            for i = -100, 100 do cube { x = i, material = paint, name = tostring(i) } end
            camera.position = { 0, 0, 1.5 }
            after(1, function() scene:find("0").color = "cyan" end)""", 2)
        self.assert_picture(before[50:70], (255, 255, 0))
        self.assert_picture(after[50:70, 70:90], (0, 255, 0))
        self.assert_picture(after[50:70, :5], (255, 255, 0))

    def test_a_material_for_each_node_is_one_draw_if_only_the_colours_differ(self):
        made = """
            local left = group { x = -1, z = -3, spin = 40 }
            for i = 1, 300 do
              local ink = hsv(i, 1, 1, i %% 2 == 0 and 0.6 or 1)
              cube { parent = i %% 3 == 0 and left or nil, x = i %% 20, y = i // 20, %s }
            end"""
        own = made % "material = material { color = ink }"
        self.assert_picture(self.render(own, "--time", 1), self.render(made % "color = ink", "--time", 1))
        self.assertEqual(self.bench(own)["draw_calls"], 2)

    def test_what_is_out_of_view_is_neither_drawn_nor_uploaded(self):
        turning = FIELD + """
            on_update(function(dt, t) for i = 0, 9999 do nodes[i].angle = 90 * t end end)
            camera.position, camera.target = { 50, 5, 50 }, { 50, HEIGHT, 49 }
        """
        corner, sky = (self.bench(turning.replace("HEIGHT", y), size=(32, 24)) for y in ("0", "10"))
        self.assertIn(corner["uploaded_bytes"], range(1, 16000))
        self.assertEqual((sky["draw_calls"], sky["uploaded_bytes"]), (0, 0))


if __name__ == "__main__":
    harness.main()
