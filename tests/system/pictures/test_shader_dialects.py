"""Shaders from elsewhere: Shadertoy's, The Book of Shaders', WebGL's habits and #include."""
import numpy as np

import harness
from window import GREEN, RED, WindowTest


def filling(fragment, options=""):
    """A cube that fills the picture. The fragment stage starts on line 2."""
    return f"""camera.position, camera.projection, camera.height = {{ 0, 0, 9 }}, "orthographic", 1
        local paint = material {{ shader = shader {{ fragment = [[{fragment}]] }}, {options} }}
        cube {{ scale = 9, material = paint }} camera.controls = "none"
    """


def toy(color):
    return f"void mainImage(out vec4 c, in vec2 at) {{ c += vec4({color}, 0); }}"


class Dialects(harness.TestCase):
    def shaded(self, fragment, options="", *arguments, **run_options):
        return self.render(filling(fragment, options), *arguments, size=(4, 2), **run_options)

    def test_time_and_resolution_by_each_sites_names(self):
        wanted = [[(255 * (x + 0.5) / 4, 255 * y, 51) for x in range(4)] for y in (0.75, 0.25)]
        for source in (toy("at / iResolution.xy, iTime / 10.0"), toy("at / iResolution.xy, float(iFrame) / 600.0"),
                       "uniform vec3 iResolution;" + toy("at / iResolution.xy, iDate.w * iTimeDelta * 6.0"),
                       """uniform vec2 u_resolution; uniform float u_time;
                          void main() { gl_FragColor = vec4(gl_FragCoord.xy / u_resolution, u_time / 10.0, 1); }"""):
            with self.subTest(source):
                self.assert_picture(self.shaded(source, "", "--time", 2, "--fps", 2), wanted)

    def test_the_pointer(self):
        drag = "0 move 10 20\n1 mouse_down left\n2 move 50 40\n3 mouse_up left\n3 move 70 90"
        sources = {"uniform vec2 u_mouse; void main() { gl_FragColor = vec4(u_mouse, 0, 255) / 255.0; }":
                   [(10, 100, 0), (10, 100, 0), (50, 80, 0), (70, 30, 0)],
                   toy("iMouse.xyz / 255.0"): [(0, 0, 0), (10, 100, 10), (50, 80, 10), (50, 80, 0)],
                   toy("-iMouse.zww / 255.0"): [(0, 0, 0), (0, 0, 0), (0, 100, 100), (10, 100, 100)]}
        for source, colors in sources.items():
            with self.subTest(source):
                for picture, color in zip(self.frames(filling(source), 4, events=drag), colors):
                    self.assert_picture(picture, color)

    def test_channels_are_the_materials_pictures(self):
        self.write("red.png", np.full((3, 51, 3), (255, 0, 0)))
        self.write("blue.png", np.full((102, 5, 3), (0, 0, 255)))
        pictures = 'texture = "red.png", texture2 = "blue.png", uniforms = { iChannel3 = "blue.png" }'
        self.assert_picture(self.shaded(toy("texture(iChannel0, at).r, texture(iChannel1, at).rb"), pictures),
                            (255, 0, 255))
        sizes = "vec3(iChannelResolution[0].x, iChannelResolution[3].y, texture(iChannel3, at).b) / 255.0"
        self.assert_picture(self.shaded(toy(sizes), pictures), (51, 102, 1))

    def test_variables_start_at_zero(self):
        # Each is added to in a loop, where llvmpipe makes garbage of one that was never set.
        for declared, name in (("float a = 1.0, b, c = max(a, 2.0);", "b"), ("highp vec3 v;", "v.y"),
                               ("float list[2];", "list[1]"), ("Sum sum;", "sum.total"), ("", "global"),
                               ("", "gl_FragColor.a"), ("\n#if 1\nmat2 m;\n#endif\n", "m[1].y")):
            with self.subTest(name):
                self.assert_picture(self.shaded(f"""struct Sum {{ float total; }}; float global;
                    void main() {{ {declared}
                      for (float i; i < 2.0 + uv.x; i++) {name} += 0.2;
                      gl_FragColor = vec4(0, {name}, 0, 1); }}"""), (0, 153, 0))


class Includes(harness.TestCase):
    def test_files_nest_beside_each_other_with_guards_and_circles(self):
        self.write("lib/a é.glsl", b'\xef\xbb\xbf#pragma once\r\n#include "b.glsl"\r\nfloat red() { return 0.2; }')
        self.write("lib/b.glsl", '#ifndef B\n#define B\n#include "b.glsl"\nfloat blue() { return 0.6; }\n#endif')
        source = """#include "lib/a é.glsl" // #include "not this"
            #include <lib/a é.glsl>
            #include "lib/b.glsl"
            void main() { gl_FragColor = vec4(red(), 0, blue(), 1); }"""
        self.assert_picture(self.render(filling(source)), (51, 0, 153))

    def test_errors_have_their_own_file_and_line(self):
        main = '// one\n#include "lib.glsl"\n\nvoid main() { gl_FragColor = vec4(%s); }\n'
        for library, use, place in (("\nfloat f() { return oops; }", "f()", r"lib\.glsl:2: .*oops"),
                                    ("\n\n\nfloat f() { return 1.0; }\n", "oops", r"main\.frag:4: .*oops"),
                                    ('\n#include "gone.glsl"', "1", r"lib\.glsl:2: .*gone\.glsl"),
                                    ("#include lost", "1", r"lib\.glsl:1: .*quotes"),
                                    ('#include "/etc/passwd"', "1", r"lib\.glsl:1: .*outside"),
                                    ("float f() {\nfloat x = 0.0;\nwhile (x < 1.0) x -= uv.x;\nreturn x; }", "f()",
                                     r"lib\.glsl:3: .*endless")):
            for ending in ("\n", "\r\n"):
                with self.subTest(library, ending=ending):
                    self.write("lib.glsl", library.replace("\n", ending).encode())
                    self.write("main.frag", (main % use).replace("\n", ending).encode())
                    self.assert_fault(filling("main.frag"), "^" + place)
        self.write("lib.glsl", "\n\n")
        self.assert_fault(filling(main % "oops"), r"^scene\.lua:5: .*oops")


class Notices(harness.TestCase):
    def said(self, head, color, options="", more=""):
        source = f"{head}\nvoid main() {{ gl_FragColor = vec4({color}); }}"
        return self.check(filling(source, options) + more, "--time", 0.1).stderr

    def test_what_nothing_sets_is_named_once(self):
        lamp = "struct Lamp { float power, reach; }; uniform Lamp lamp;"
        for head, color, options, name in (("uniform float glow;", "glow", "", "glow"),
                                           ("uniform sampler2D moss;", "texture2D(moss, uv)", "", "moss"),
                                           (lamp, "lamp.power + lamp.reach", "uniforms = { lamp = { reach = 1 } }", "lamp.power")):
            with self.subTest(name):
                said = self.said(head, color, options)
                self.assertRegex(said, rf"^scene\.lua:2: nothing sets the uniform '{name}'")
                self.assertEqual(said.count("nothing sets"), 1)
        self.assertRegex(self.said(lamp, "lamp.power", "uniforms = { lamp = { powre = 1 } }"),
                         r"no field 'powre'; did you mean 'power'")

    def test_what_is_set_in_any_way_or_unused_is_quiet(self):
        for head, color, options, more in (
                ("uniform float glow, spare;", "glow", "", "on_update(function() paint.uniforms.glow = 0 end)"),
                ("uniform float time, list[3];", "time + list[2]", "uniforms = { ['list[0]'] = 1 }", ""),
                ("uniform sampler2D moss;", "texture2D(moss, uv)", "texture = 'builtin:uv'", "")):
            with self.subTest(head):
                self.assertEqual(self.said(head, color, options, more), "")

    def test_blocks_and_matrix_attributes_get_advice_that_works(self):
        self.assert_fault(filling("uniform Lights { vec4 ink; };\nvoid main() { gl_FragColor = ink; }"),
                          r"^scene\.lua:2: .*'ink'.*block.*of its own")
        self.assert_fault("shader { vertex = 'attribute mat4 aPose; void main() { gl_Position = aPose[3]; }' }",
                          r"cannot fill the attribute 'aPose'; declare it as numbers or vectors")


class InTheWindow(WindowTest):
    def test_an_included_file_is_followed(self):
        self.write("ink.glsl", "#define INK 1, 0, 0")
        self.open(filling('#include "ink.glsl"\n' + toy("INK")))
        self.await_color(RED, at=(160, 120))
        self.write("ink.glsl", "#define INK 0, 1, 0")
        self.await_color(GREEN, at=(160, 120))


if __name__ == "__main__":
    harness.main()
