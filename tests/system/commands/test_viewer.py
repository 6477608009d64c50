"""A model or a fragment shader in place of a script."""
from pathlib import Path

import numpy as np

import harness
from window import BLUE, RED, WindowTest

TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
GRADIENT = "void main() { gl_FragColor = vec4(uv, 0, 1); }"


class Headless(harness.TestCase):
    def test_a_model_looks_as_it_does_in_a_script(self):
        self.write("a földer/Thing.OBJ", TRIANGLE)
        got = self.render(Path("a földer/Thing.OBJ"))
        self.assert_picture(got, self.render("scene.look = 'studio' model 'a földer/Thing.OBJ'"), within=0)
        self.assertGreater((got != got[0, 0]).any(axis=-1).mean(), 0.03)

    def test_a_shader_fills_any_shape(self):
        for name, width, height in (("a.frag", 200, 40), ("b.GLSL", 30, 90), ("c.fs", 8, 8)):
            self.write(name, GRADIENT)
            u, v = np.meshgrid((np.arange(width) + 0.5) / width,
                               1 - (np.arange(height) + 0.5) / height)
            self.assert_picture(self.render(Path(name), size=(width, height), msaa=4),
                                255 * np.dstack([u, v, 0 * u]))

    def test_errors_are_at_the_files_own_lines(self):
        self.write("toys/toy.frag", "void mainImage(out vec4 c, vec2 p) {\n\n  c = nothing;\n}")
        self.assert_fault(Path("toys/toy.frag"), r"toys/toy\.frag:3: .*nothing")
        self.write("bad.obj", "v 0 0 0\nf 1 2 9\n")
        self.assert_fault(Path("bad.obj"), r"bad\.obj:2: ")
        self.assert_fault(Path("gone.stl"), r"gone\.stl")


class Live(WindowTest):
    def test_a_shader_is_followed_and_stays_put(self):
        corners = "void main() { gl_FragColor = vec4(vec3(%s) * float(uv.x < 0.05 * uv.y), 1); }"
        self.open(corners % "1, 0, 0", scene="toy.frag", loads=False)
        self.await_color(RED)
        before = self.picture()
        self.drag((100, 100), (220, 160))
        self.tap("Home")
        self.save(corners % "0, 0, 1", "toy.frag")
        self.await_color(BLUE)
        self.await_picture(before[..., ::-1])


if __name__ == "__main__":
    harness.main()
