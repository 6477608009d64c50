"""The desktop's GLSL on OpenGL ES 3.0, in a build that has the translator."""
import unittest

import harness

ES = {"MESA_GL_VERSION_OVERRIDE": "3.1", "MESA_GLES_VERSION_OVERRIDE": "3.0"}
SCENES = harness.ROOT / "tests" / "shaders"
SCENE = 'cube { material = material { shader = shader { fragment = "a.frag" } } }'

# Each is a head for line 2, a body for line 5, and what is said of them.
IMPOSSIBLE = [
    ("", "double wide = uv.x;\nresult.r = float(wide);", "5: .*doubles"),
    ("uniform sampler2D s;", "result = textureGather(s, uv);", "5: .*textureGather"),
    ("uniform sampler2D s[2]; uniform int i;", "result = texture(s[i], uv);", "5: .*sampler array"),
    ("", "int n = int(uv.x);\nn += 2; n *= n; result.r = bitCount(n);", "6: .*bitCount"),
    ("", "result.r = gl_PrimitiveID;", "5: .*(gl_Primitive|GL_EXT)"),
    ("", "result.r = dFdxFine(uv.x);", "5: .*derivative"),
    ("layout(origin_upper_left) in vec4 gl_FragCoord;", "result = gl_FragCoord;", "2: .*gl_FragCoord"),
    ("uniform float grid[2][2];", "result.r = grid[1][1];", "2: .*grid.*arrays"),
]


def source(head, body, version=450):
    return f"#version {version}\n{head}\nout vec4 result;\nvoid main() {{ result = vec4(1);\n{body}\n}}\n"


@unittest.skipUnless(harness.TRANSLATES, "this build has no translator")
class Translation(harness.TestCase):
    def test_what_es_lacks_of_the_language_works_as_on_the_desktop(self):
        names = self.printed(SCENES / "language.lua")
        for env in ({}, ES):
            picture = self.render(SCENES / "language.lua", size=(len(names), 1), env=env)
            for i, name in enumerate(names):
                with self.subTest(name, env=env):
                    self.assert_picture(picture[:, i:i + 1], (51, 102, 153))

    def test_tutorials_give_the_desktops_picture(self):
        desktop, es = (self.render(SCENES / "tutorials.lua", size=(240, 160), env=env) for env in ({}, ES))
        self.assertGreater(desktop.any(axis=-1).mean(), 0.3)
        self.assert_picture(es, desktop)

    def test_a_courses_advanced_chapters_give_the_desktops_picture(self):
        desktop, es = (self.render(SCENES / "course.lua", env=env) for env in ({}, ES))
        self.assert_picture(es, desktop)

    def test_a_mistake_is_not_hidden_behind_what_only_es_minds(self):
        self.write("a.frag", source("float one = 1;", "result.r = oops;", 330))
        self.assert_fault(SCENE, r"^a\.frag:5: 'oops'", env=ES)

    def test_a_translated_loop_is_still_guarded(self):
        self.write("a.frag", source("uniform float pace = 0;", "while (result.r < 2) result.r += pace;", 330))
        self.assert_fault(SCENE, r"^a\.frag:5: .*endless", env=ES)

    def test_what_es_cannot_do_is_named_at_its_line(self):
        for head, body, said in IMPOSSIBLE:
            with self.subTest(body):
                self.write("a.frag", source(head, body))
                self.assert_fault(SCENE, rf"^a\.frag:{said.replace(' ', ' WebGL 2 cannot ', 1)}", env=ES)


if __name__ == "__main__":
    harness.main()
