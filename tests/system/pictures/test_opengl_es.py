"""The picture tests again, on a driver that has OpenGL ES 3.0 and no OpenGL 3.3."""
import os
import unittest

os.environ.update(MESA_GL_VERSION_OVERRIDE="3.1", MESA_GLES_VERSION_OVERRIDE="3.0")

import harness  # noqa: E402, since it reads the environment

PICTURE_TESTS = ["test_batches.SamePicture", "test_fragment_inputs", "test_materials", "test_meshes",
                 "test_gltf", "test_models", "test_shader_dialects", "test_shader_loops",
                 "test_lights.Lamps", "test_soft_shadows",
                 "test_shaders", "test_shadows", "test_transforms",
                 "test_canvases", "test_draw_state", "test_effects", "test_shader_inputs",
                 "test_studio.Glow", "test_studio.Pictures", "test_surfaces.Surfaces"]


class Driver(harness.TestCase):
    def test_it_is_es_3_0_and_draws_an_example_with_its_hud_as_the_desktop_does(self):
        source = "void main() { gl_FragColor = vec4(__VERSION__ == 300, GL_ES, 0, 1); }"
        picture = self.render(f"cube {{ material = material {{ shader = shader {{ fragment = '{source}' }} }} }}")
        self.assert_picture(picture[60:61, 80:81], (255, 255, 0))
        es, desktop = (self.render("example:spaces", "--hud", size=(640, 360), msaa=4, env=env)
                       for env in ({}, {"MESA_GL_VERSION_OVERRIDE": None}))
        self.assert_picture(es, desktop)


def load_tests(loader, tests, _):
    return unittest.TestSuite([tests, loader.loadTestsFromNames(PICTURE_TESTS)])


if __name__ == "__main__":
    harness.main()
