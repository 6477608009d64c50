"""Users' GLSL: what it is given, which dialects run, and where its errors point."""
import harness

VIEW = "camera.position = { 1.5, 2, 3 }\n"
NODES = VIEW + """
for i, make in ipairs { cube, sphere, plane } do
  make { x = i * 1.1 - 2.2, angle = 20 * i, scale = { i == 1 and -1 or 1, 0.8, 1 }, material = skin }
end
"""
WHOLE_PICTURE = """camera.position, camera.projection, camera.height = { 0, 0, 9 }, "orthographic", 1\n"""
PAIR = ("""#version %s
layout (location = 3) in vec3 aPos;
layout (location = 0) in vec2 aTexCoord;
out vec2 TexCoord;
uniform mat4 model, view, projection;
void main() {
  gl_Position = projection * view * model * vec4(aPos, 1.0);
  TexCoord = aTexCoord;
}
""", """#version %s
precision mediump float;
out vec4 FragColor;
in vec2 TexCoord;
uniform sampler2D texture1, texture2;
void main() { FragColor = mix(texture(texture1, TexCoord), texture(texture2, TexCoord), 0.25); }
""")
WEBGL_PAIR = ("""attribute vec4 a_position;
attribute vec2 a_texcoord;
varying highp vec2 v_texcoord;
uniform mat4 model, view, projection;
void main() { gl_Position = projection * view * model * a_position; v_texcoord = a_texcoord; }
""", """#ifdef GL_ES
precision mediump float;
#endif
varying vec2 v_texcoord;
uniform sampler2D texture, texture2;
void main() { gl_FragColor = mix(texture2D(texture, v_texcoord), texture2D(texture2, v_texcoord), 0.25); }
""")
OLD_DRIVER = {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLSL_VERSION_OVERRIDE": "330"}
PICTURES = 'texture = "builtin:uv", texture2 = "builtin:crate"'


def fragment(color, head=""):
    return f"[[#version 330 core\n{head}\nout vec4 result;\nvoid main() {{ result = vec4({color}, 1); }}]]"


def skin(options="", **stages):
    listed = "".join(f"{name} = {value}, " for name, value in stages.items())
    return f"material {{ shader = shader {{ {listed} }}, {options} }}"


def vertex(head, color, position="position"):
    return f"""[[#version 330 core
        {head}
        out vec3 color;
        uniform mat4 model, view, projection;
        void main() {{ gl_Position = projection * view * model * vec4({position}, 1); color = {color}; }}]]"""


class Inputs(harness.TestCase):
    def test_a_fragment_stage_gets_what_the_built_in_one_does(self):
        facing = "dot(normalize(normal), normalize(vec3(0, 9, 0) - world_position))"
        lit = f"color.rgb * texture(picture, uv).rgb * (0.3 + max({facing}, 0.0))"
        scene = NODES + 'light { kind = "point", y = 9 } skin.color = "gold" skin.texture = "builtin:uv"'
        wanted = self.render("skin = material {}\n" + scene)
        for head in ("", "in vec2 uv; in vec3 normal, world_position; in vec4 color;",
                     "in vec3 color;"):
            with self.subTest(head):
                source = fragment(lit, "uniform sampler2D picture;" + head)
                self.assert_picture(self.render(f"skin = {skin(fragment=source)}\n{scene}"), wanted)

    def test_a_fragment_stage_stays_batched(self):
        figures = self.bench(f"""
            local skin = {skin(fragment=fragment("uv, time", "uniform float time;"))}
            for i = 1, 3000 do cube {{ x = i % 50, y = i // 50, material = skin }} end
        """)
        self.assertEqual(figures["draw_calls"], 1)

    def test_comments_change_nothing(self):
        comment = "// the model, in time, for gl_FrontFacing: uniform float ghost; void main() {}"
        scene = f"""local skin = {skin("double_sided = true", fragment=fragment("uv, 0", comment))}
            for i = 1, 100 do cube {{ x = i, material = skin }} end"""
        self.assertEqual(self.bench(scene)["draw_calls"], 1)
        self.assertRegex(self.check(scene + " skin.uniforms.ghost = 1").stderr, r"no uniform 'ghost'\n")

    def test_a_vertex_stage_has_the_materials_point_size_unless_it_sets_its_own(self):
        for own, side in (("", 6), ("; gl_PointSize = 4.0", 4)):
            with self.subTest(own):
                got = self.render(WHOLE_PICTURE + f"""scene.background = "black"
                    shape {{ mesh = mesh {{ mode = "points", positions = {{ 0, 0, 0 }} }},
                      material = {skin("point_size = 6", vertex=vertex("in vec3 position;", "vec3(1)" + own))} }}
                """, size=(20, 20))
                self.assertEqual(got.any(axis=-1).sum(), side * side)

    def test_time_and_resolution(self):
        source = fragment("gl_FragCoord.xy / resolution, time / 10.0",
                          "uniform vec2 resolution; uniform float time;")
        got = self.render(WHOLE_PICTURE + f"cube {{ scale = 3, material = {skin(fragment=source)} }}",
                          "--time", 2, "--fps", 2, size=(4, 2))
        self.assert_picture(got, [[(255 * (x + 0.5) / 4, 255 * y, 51) for x in range(4)]
                                  for y in (0.75, 0.25)])

    def test_a_tutorials_pair_runs_unchanged_in_every_dialect(self):
        wanted = self.render(f"skin = material {{ {PICTURES}, mix = 0.25, unlit = true }}" + NODES)
        script = "skin = " + skin(PICTURES, vertex='"a.vs"', fragment='"a.fs"') + NODES
        pairs = {version: [text % version for text in PAIR]
                 for version in ("330 core", "330", "410 core", "450", "460 core", "300 es")}
        pairs["WebGL 1"] = WEBGL_PAIR
        pairs["from Windows"] = ["\ufeff" + ("// café\n" + text % 330).replace("\n", "\r\n")
                                 for text in PAIR]
        for name, pair in pairs.items():
            for file, text in zip(("a.vs", "a.fs"), pair):
                self.write(file, text.encode())
            with self.subTest(name):
                got = self.render(script, env=OLD_DRIVER if name == "460 core" and not harness.ON_ES else {})
                self.assert_picture(got, wanted, stray=5)

    def test_attributes_are_matched_by_name(self):
        cases = [("in vec3 position, vertexNormal;", "vertexNormal * 0.5 + 0.5", "", (128, 128, 255)),
                 ("layout (location = 0) in vec4 A_COLOUR; layout (location = 7) in vec3 position;",
                  "A_COLOUR.rgb", "colors = { 1, 0.2, 0, 1, 0.2, 0, 1, 0.2, 0 }", (255, 51, 0)),
                 ("in vec3 position, aColor;", "aColor", "", (255, 255, 255)),
                 ("in vec3 position; in vec2 inUV;", "vec3(inUV, 0)",
                  "uvs = { 0.2, 0.4, 0.2, 0.4, 0.2, 0.4 }", (51, 102, 0))]
        for head, color, lists, wanted in cases:
            with self.subTest(head):
                self.assert_picture(self.render(WHOLE_PICTURE + f"""
                    shape {{ mesh = mesh {{ positions = {{ {{ -3, -1 }}, {{ 3, -1 }}, {{ 0, 3 }} }}, {lists} }},
                            material = {skin(vertex=vertex(head, color))} }}
                """, size=(2, 2)), wanted)

    def test_attributes_can_be_named_outright(self):
        made = WHOLE_PICTURE + "cube { material = material { shader = shader { vertex = %s, %s } } }"
        source = vertex("in vec3 p, texel;", "texel", "p")
        got = self.render(made % (source, 'attributes = { position = "p", normal = "texel" }'),
                          size=(2, 2))
        self.assert_picture(got, (0, 0, 255))
        self.assert_fault(made % (source, ""), r"^scene.lua:3: .*'p'.*attributes")

    def test_a_vertex_stage_may_draw_what_lies_out_of_view(self):
        source = vertex("in vec3 position;", "vec3(0, 1, 0)", "position - vec3(50, 0, 0)")
        got = self.render(WHOLE_PICTURE + f"cube {{ x = 50, material = {skin(vertex=source)} }}",
                          size=(2, 2))
        self.assert_picture(got, (0, 255, 0))


class Uniforms(harness.TestCase):
    def test_every_type(self):
        """Each case paints one pixel with (0.2, 0.4, 0.6)."""
        cases = [("float u", "u = 0.2", "u, 2.0 * u, 3.0 * u"),
                 ("int u", "u = -2", "vec3(-1, -2, -3) * float(u) / 10.0"),
                 ("uint u", "u = 4000000001", "vec3(1, 2, 3) * float(u - 4000000000u) / 5.0"),
                 ("bool u, v = true", "u = true, v = false", "u && !v ? vec3(0.2, 0.4, 0.6) : vec3(0)"),
                 ("vec2 u", "u = { 0.2, 0.4 }", "u, 0.6"),
                 ("vec3 u", "u = vec3(0.2, 0.4, 0.6)", "u"),
                 ("vec3 u", "u = { x = 0.2, y = 0.4, z = 0.6 }", "u"),
                 ("vec3 u", "u = '#336699'", "u"),
                 ("vec4 u", "u = { 0.2, 0.4, 0.6 }", "u.rgb * u.a"),
                 ("ivec3 u", "u = { 1, 2, 3 }", "vec3(u) / 5.0"),
                 ("mat4 u", "u = mat4.translate { 0.2, 0.4, 0.6 }", "(u * vec4(0, 0, 0, 1)).xyz"),
                 ("mat3 u", "u = mat4.rotate(90, { 0, 0, 1 })", "u * vec3(0.4, -0.2, 0.6)"),
                 ("float u[3]", "u = { 0.2, 0.4, 0.6 }", "u[0], u[1], u[2]"),
                 ("vec3 u[2]", "u = { { 0.2, 0, 0 }, vec3(0, 0.4, 0.6) }", "u[0] + u[1]"),
                 ("vec3 u[2]", "u = { '#330000', '#006699' }", "u[0] + u[1]"),
                 ("vec4 u[2]", "u = { { 0.2, 0, 0 }, { 0, 0.4, 0.6 } }", "u[0].rgb + u[1].rgb"),
                 ("vec3 u[4]", "u = { '#330000', '#006699', 'black' }", "u[0] + u[1] + u[2] + u[3]"),
                 ("vec3 u[3]", "u = { { 0.2, 0.4, 0.6 }, 'red', vec3(1, 1, 1) }", "u[0]"),
                 ("vec2 u[2]", "u = { 0, 0.2, 0.4, 0.6 }", "u[0].y, u[1]"),
                 ("mat3 u[2]", "u = { mat4.identity(), mat4.scale(0.2) }", "u[1] * vec3(1, 2, 3)"),
                 ("mat2 u", "u = { { 0.2, 0.4 }, { 0.6, 0 } }", "u[0], u[1].x"),
                 ("float u[2]", "['u[1]'] = 0.4", "0.2 + u[0], u[1], 0.6"),
                 ("Lamp u", "u = { tint = { 0.1, 0.2, 0.3 }, power = 2 }", "u.tint * u.power"),
                 ("Lamp u", "['u.tint'] = { 0.1, 0.2, 0.3 }, ['u.power'] = 2", "u.tint * u.power"),
                 ("Lamp u[2]", "u = { { power = 2 }, { tint = { 0.1, 0.2, 0.3 } } }",
                  "u[1].tint * u[0].power"),
                 ("sampler2D u, v", "u = dot '#330000', v = dot '#006699'",
                  "(texture(u, uv) + texture(v, uv)).rgb"),
                 ("sampler2D u[2]", "u = { dot '#330000', dot '#006699' }",
                  "(texture(u[0], uv) + texture(u[1], uv)).rgb"),
                 ("vec3 u = vec3(0.2, 0.4, 0.6)", "", "u"),
                 ("float time", "time = 0.2", "time, 0.4, 0.6")]
        if harness.ONLY_ES_GLSL:  # where a uniform cannot have an initialiser
            cases = [case for case in cases if "=" not in case[0]]
        script = WHOLE_PICTURE + """
            local function dot(color) return texture { width = 1, height = 1, pixel = function() return color end } end
        """
        for i, (declared, given, color) in enumerate(cases):
            source = fragment(color, f"struct Lamp {{ vec3 tint; float power; }}; uniform {declared};")
            script += f"""cube {{ x = {i - (len(cases) - 1) / 2},
                material = {skin(f"uniforms = {{ {given} }}", fragment=source)} }}\n"""
        got = self.render(script, size=(len(cases), 1))
        for i, case in enumerate(cases):
            with self.subTest(case[:2]):
                self.assert_picture(got[:, i:i + 1], (51, 102, 153))

    @harness.desktop_glsl
    def test_two_materials_on_one_shader_keep_their_own_live_values(self):
        pictures = self.frames(WHOLE_PICTURE + f"""
            local tinted = shader {{ fragment = {fragment("tint", "uniform vec3 tint = vec3(0, 0, 1);")} }}
            local own = material {{ shader = tinted, uniforms = {{ tint = {{ 1, 0, 0 }} }} }}
            cube {{ x = -0.5, material = own }}
            cube {{ x = 0.5, material = material {{ shader = tinted }} }}
            on_update(function(dt, t)
              if t == 1 then own.uniforms.tint[2] = 1 end
              if t == 2 then own.uniforms.tint = "lime" end
              if t == 3 then own.uniforms.tint = nil end
            end)
        """, 4, size=(2, 1))
        for picture, left in zip(pictures, [(255, 0, 0), (255, 255, 0), (0, 255, 0), (0, 0, 255)]):
            self.assert_picture(picture, [[left, (0, 0, 255)]])

    def test_only_a_name_that_is_not_in_the_source_gets_a_notice(self):
        source = fragment("1, 1, 1", "uniform float dropped;")
        done = self.check(f"""local skin = {skin(fragment=source)}
            cube {{ material = skin }}
            on_update(function(dt, t) skin.uniforms.dropped, skin.uniforms.droped = t, t end)
        """, "--time", 0.1)
        self.assertRegex(done.stderr, r"^scene.lua:6: .*'droped'.*'dropped'")
        self.assertEqual(done.stderr.count("no uniform"), 1)

    def test_a_value_of_the_wrong_kind_is_an_error_at_its_line(self):
        source = fragment("u, u, u", "uniform float u;")
        self.assert_fault(f"""local skin = {skin(fragment=source)}
            skin.uniforms.u = {{ 1, 2 }}
        """, r"^scene.lua:5: .*'u'.*float")


class Errors(harness.TestCase):
    def test_an_error_in_a_file_has_its_own_line(self):
        body = "/* one\n two */\n\nvoid main() {\n  gl_%s = vec4(oops);\n}\n"
        for stage, head, ending, line in (("fragment", "#version 330 core\n", "\n", 6), ("fragment", "", "\n", 5),
                                          ("vertex", "\ufeff// é\n#version 450\n", "\r\n", 7),
                                          ("vertex", "", "\r\n", 5)):
            with self.subTest(stage, head=head):
                text = head + body % ("Position" if stage == "vertex" else "FragColor")
                self.write("my shaders/bad.glsl", text.replace("\n", ending).encode())
                self.assert_fault(f'shader {{ {stage} = "my shaders/bad.glsl" }}',
                                  rf"^my shaders/bad.glsl:{line}: .*oops")

    def test_an_error_in_a_string_has_the_scripts_line(self):
        script = "-- glow\nt = [[\nvoid main() {\n gl_FragColor = oops;\n}]]\n\nshader { fragment = t }"
        for ending in ("\n", "\r\n"):
            self.assert_fault(self.write("a.lua", script.replace("\n", ending).encode()),
                              r"a.lua:4: .*oops")

    def test_stages_that_do_not_fit_together(self):
        self.write("a.vs", PAIR[0] % 330)
        self.write("a.fs", (PAIR[1] % 330).replace("TexCoord", "Texcoord"))
        self.assert_fault('shader { vertex = "a.vs", fragment = "a.fs" }', r"^a.fs:4: .*Texcoord")
        self.assert_fault('shader { fragment = "a.fs" }', r"^a.fs:4: .*Texcoord.* uv, normal")

    @harness.desktop_glsl
    def test_inputs_that_are_unused_or_compiled_out_or_matched_by_location_are_fine(self):
        self.write("a.vs", (PAIR[0] % 410).replace("out vec2", "layout (location = 1) out vec2"))
        head = "layout (location = 1) in vec2 place;\nin vec3 spare;\n#ifdef FOG\nin float fog;\n#endif"
        source = fragment("place,\n#ifdef FOG\nfog * spare.x *\n#endif\n1", head).replace("330", "410")
        self.assertEqual(self.check(f'shader {{ vertex = "a.vs", fragment = {source} }}').stderr, "")

    def test_an_input_of_the_wrong_type(self):
        self.write("a.fs", "// uv\nvarying vec3 uv;\nvoid main() { gl_FragColor = vec4(uv, 1); }")
        self.assert_fault('shader { fragment = "a.fs" }', r"^a.fs:2: .*'uv'.*vec2")

    def test_a_missing_file_is_named(self):
        self.assert_fault('\n\nshader { fragment = "gone.frag" }', r"^scene.lua:2: .*gone.frag")


if __name__ == "__main__":
    harness.main()
