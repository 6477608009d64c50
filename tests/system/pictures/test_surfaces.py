"""shader { surface }: it must look as a material or a mesh that says the same."""
import harness

SIZE = (96, 72)
STAGE = """
scene.look, scene.bloom = "%s", 0
scene.fog = { color = "teal", near = 4, far = 20 }
camera.position = { 1, 4, 4 }
local sun = light { direction = { -1, -3, -1 }, shadows = true }
local floor = plane { scale = 6, y = -0.6 }
local function own(glsl, options)
  options = options or {}
  options.shader = shader { surface = glsl }
  return material(options)
end
"""
WHOLE_SHAPES = "cube { x = -1, round = 0.1, material = skin } sphere { x = 1, scale = { -1, 1, 1 }, material = skin }"
HILL = "0.3 * sin(5.0 * %s + 1.0)"


class Surfaces(harness.TestCase):
    def both(self, look, got, wanted):
        """From one run, so that what they share is compiled once. The first is seen at a time of 1."""
        return self.frames(STAGE % look + """
            local function wanted() %s end
            local function got() %s end
            wanted()
            after(0.5, function()
              for _, node in ipairs(scene.children) do
                if node ~= sun and node ~= floor then node:remove() end
              end
              got()
            end)""" % (wanted, got), 2, size=SIZE)[::-1]

    def test_its_values_are_a_materials_in_both_looks(self):
        for look in ("plain", "studio"):
            with self.subTest(look):
                self.assert_picture(*self.both(look, """local skin = own([[uniform vec3 ink; uniform float time;
                    void surface(inout Surface s) {
                      s.color *= ink; s.metallic = time / 2.0; s.roughness = 0.3; s.emissive = vec3(0, 0.2, 0.4); s.normal *= 3.0;
                    }]], { uniforms = { ink = "tomato" } })""" + WHOLE_SHAPES, """
                    local skin = material { color = "tomato", metallic = 0.5, roughness = 0.3, emissive = { 0, 0.2, 0.4 } }
                    """ + WHOLE_SHAPES))

    def test_displacing_is_as_building_the_mesh_so_with_normals_shadows_and_wires(self):
        sheet = """local sheet = surface(function(u, v) local x = 2 * u - 1 return x, %s, 1 - 2 * v end, 48, 2)
            shape { sheet, x = -1.2, material = skin(false) } shape { sheet, x = 1.2, material = skin(true) }"""
        for look, height in (("plain", HILL % "position.x"), ("studio", HILL % "(2.0 * uv.x - 1.0)")):
            with self.subTest(look):
                self.assert_picture(*self.both(look, """local function skin(wires) return own(
                    "vec3 displace(vec3 position) { return position + normal * %s; }", { wireframe = wires }) end
                    """ % height + sheet % 0, "local function skin(wires) return material { wireframe = wires } end "
                    + sheet % (HILL % "x").replace("sin", "math.sin")), within=12, stray=60)

    def test_what_is_displaced_from_far_away_shows_and_casts_its_shadow(self):
        self.assert_picture(*self.both("plain", """
            cube { y = -30, scale = { -1, 1, 1 }, material = own "vec3 displace(vec3 p) { return p + vec3(0, 31, 0); }" }
            """, "cube { y = 1 }"), within=40, stray=80)

    def test_a_shadow_follows_a_shape_that_comes_from_a_canvas(self):
        pictures = self.frames(STAGE % "plain" + """
            local count = material { shader = shader { fragment = "uniform sampler2D last; void main() { gl_FragColor = texture(last, uv) + 0.5; }" } }
            count.uniforms.last = canvas { width = 1, format = "float", shows = cube { visible = false, scale = 3, material = count } }
            cube { material = own("uniform sampler2D way; vec3 displace(vec3 p) { return p + vec3(99.0 * floor(texture(way, uv).r), 0, 0); }",
              { uniforms = { way = count.uniforms.last } }) }""", 2, size=SIZE)
        bare_floor = self.render(STAGE % "plain", size=SIZE)
        self.assertGreater(abs(pictures[0] - bare_floor).max(), 50)
        self.assert_picture(pictures[1], bare_floor)

    def test_its_names_and_macros_are_its_own_and_its_files_are_followed(self):
        self.write("names.glsl", """
            #define TEXTURE(x) x
            #define EDGE(x) soft(x)
            #define normalize_all 1
            const float frame = 0.5, lights = 2.0;
            struct Light { float power; };
            float soft(float x) { return fwidth(x); }
            float unit(float x) { return x * frame * lights; }
            float result, read;""")
        self.write("own.glsl", """
            #include "names.glsl"
            in vec2 uv;
            uniform int turns;
            vec3 displace(vec3 p) { for (int i = 0; i < turns; i++) p.y += unit(0.25); return p; }
            void surface(inout Surface s) { if (EDGE(uv.x) < 0.0) discard; s.color.g = TEXTURE(unit(Light(0.0).power)); }""")
        self.assert_picture(*self.both("plain", "cube { material = own('own.glsl', { uniforms = { turns = 2 } }) }",
                                       "cube { y = 0.5, color = 'magenta' }"), within=40, stray=40)

    @harness.desktop_glsl
    def test_the_desktops_glsl(self):
        self.assert_picture(*self.both("plain", """sphere { material = own [[uniform float size = 2;
            vec3 displace(vec3 p) { return p * size * 1; }
            void surface(inout Surface s) { s.color = pow(vec3(1, 0.5, 1), vec3(2)) * 1; }]] }""",
                                       "sphere { scale = 2, color = { 1, 0.25, 1 } }"), within=24, stray=60)


class DrawsAndMistakes(harness.TestCase):
    def test_nodes_still_share_a_draw(self):
        figures = self.bench("""local skin = material { shader = shader { surface = "vec3 displace(vec3 p) { return p * 0.5; }" } }
            for i = 1, 500 do cube { x = i, material = skin } end""")
        self.assertLessEqual(figures["draw_calls"], 2)

    def test_mistakes_are_told_at_their_line(self):
        scene = "local skin = material { uniforms = { n = 0 }, shader = shader { surface = [[\nuniform float n;\n%s\n]] } }\ncube { material = skin }"
        for line, said in (("void surface(inout Surface s) { s.colour = vec3(n); }", "colour"),
                           ("vec3 displace(vec3 p) { return p * n + missing; }", "missing"),
                           ("void main() { }", "has no main"),
                           ("attribute float heat; vec3 displace(vec3 p) { return p * heat; }", "gets only uv.*'heat'"),
                           ("void surface(Surface s) { }", r"must be declared as void surface\(inout"),
                           ("vec3 displace(vec3 p, vec3 n) { return p; }", "must be declared as vec3 displace"),
                           ("void surface(inout Surface s) { while (n < 1.0) s.roughness = fract(s.roughness + 0.3); }", "endless"),
                           ("vec3 displace(vec3 p) { while (n < 1.0) p = fract(p + 0.3); return p; }", "endless")):
            with self.subTest(line):
                self.assert_fault(scene % line, rf"^scene\.lua:3: .*{said}")


if __name__ == "__main__":
    harness.main()
