"""Cube maps, further attributes and tangents, and the uniforms of a lighting chapter."""
import numpy as np

import harness

# One unit is ten pixels of a 60 by 20 picture, so a node of size 1 at x = -2.5 + i fills cell i.
STAGE = """camera.position, camera.projection, camera.height = { 0, 0, 9 }, "orthographic", 2
scene.background = "black"
"""
SIZE = (60, 20)


def cells(picture):
    return picture[10:11, 5::10]


def pair(inputs, color):
    """A material whose vertex stage has `inputs`, and works out a colour."""
    return f"""material {{ shader = shader {{ vertex = [[#version 330 core
in vec3 aPos; {inputs}
uniform mat4 model, view, projection; out vec3 color;
void main() {{ color = {color}; gl_Position = projection * view * model * vec4(aPos, 1); }}]] }} }}"""


class CubeMaps(harness.TestCase):
    def test_each_face_lies_as_opengl_specifies(self):
        # A face's red is its number, and its green and blue are its column and row from the top.
        for face in range(6):
            rows, columns = np.mgrid[0:2, 0:2]
            self.write(f"{face}.png", np.dstack([np.full((2, 2), 40 * face), 255 * columns, 255 * rows]))
        directions = np.array([(2, 1, 1), (-2, 1, 1), (1, 2, 1), (1, -2, 1), (1, -1, 2), (1, -1, -2)])
        # Table 3.19 of OpenGL 3.3: the signs of s and t on each face.
        wanted = [(40 * face, 255 * (s > 0), 255 * (t > 0)) for face, (x, y, z) in enumerate(directions)
                  for s, t in [[(-z, -y), (z, -y), (x, z), (x, -z), (x, -y), (-x, -y)][face]]]
        picture = self.render(STAGE + """
            local sky = texture { filter = "nearest", faces = {
              right = "0.png", left = "1.png", top = "2.png", bottom = texture "3.png", front = "4.png", back = "5.png" } }
            local look = shader { fragment = [[uniform samplerCube sky; uniform vec3 way;
              void main() { gl_FragColor = textureCube(sky, way); }]] }
            for i, way in ipairs { %s } do
              cube { x = i - 3.5, material = material { shader = look, uniforms = { sky = sky, way = way } } }
            end""" % ", ".join("{ %d, %d, %d }" % tuple(way) for way in directions), size=SIZE)
        self.assert_picture(cells(picture), wanted)

    def test_a_sampler_of_the_wrong_kind_is_told_where_it_is_set(self):
        scene = """local one = "builtin:uv" local six = texture { faces = { one, one, one, one, one, one } }
            local skin = material { shader = shader { fragment = "uniform %s a; void main() { gl_FragColor = texture(a, %s(1)); }" } }
            skin.uniforms.a = %s"""
        self.assert_fault(scene % ("sampler2D", "vec2", "six"), r"^scene\.lua:3: .*sampler2D, but it was given a cube map")
        self.assert_fault(scene % ("samplerCube", "vec3", "one"), r"^scene\.lua:3: .*samplerCube, but .* one picture")


class Attributes(harness.TestCase):
    def test_lists_by_name_and_by_layout_reach_the_vertex_stage(self):
        picture = self.render(STAGE + """
            local corners = { -1, -1, 0, 1, -1, 0, 0, 1, 0 }
            local function show(x, lists, skin) return shape { mesh(lists), x = x, scale = 0.5, material = skin } end
            show(-2.5, { positions = corners, attributes = { aColorMix = { 0.2, 0.2, 0.2 } } }, %s)
            show(-1.5, { positions = corners, attributes = { aInk = { "teal", "teal", "teal" } } }, %s)
            show(-0.5, { positions = corners, attributes = { aBones = { { 1, 4 }, { 1, 4 }, { 1, 4 } } } }, %s)
            show(0.5, { vertices = { 0.6, -1, -1, 0.2, 0.4,  0.6, 1, -1, 0.2, 0.4,  0.6, 0, 1, 0.2, 0.4 },
              layout = { { "aHeat", 1 }, { "position", 2 }, "uv" }, indices = { { 0, 1, 2 } }, first_index = 0 }, %s)
            local changed = show(1.5, { positions = corners, attributes = { a = { 0, 0, 0 }, b = { 1, 1, 1 } } }, %s)
            changed.mesh:update { attributes = { a = { 0.4, 0.4, 0.4 } } }
            show(2.5, { positions = corners, attributes = { tangent = { 0, 1, 0, 0, 1, 0, 0, 1, 0 } } }, %s)
            """ % (pair("in float aColorMix;", "vec3(aColorMix)"), pair("in vec3 aInk;", "aInk"),
                   pair("in ivec2 aBones;", "vec3(aBones, 0) / 5.0"), pair("in float aHeat; in vec2 aUv;", "vec3(aUv, aHeat)"),
                   pair("in float a; in float b;", "vec3(a, b, 0)"), pair("in vec3 aTangent;", "aTangent")), size=SIZE)
        self.assert_picture(cells(picture), [(51, 51, 51), (0, 128, 128), (51, 204, 0), (51, 102, 153), (102, 255, 0), (0, 255, 0)])

    def test_tangents_follow_the_texture(self):
        picture = self.render(STAGE + """
            local skins = { %s, %s, %s }
            -- u runs up and v to the left; and then, mirrored, to the right.
            for row, uvs in ipairs { { 0, 0, 0, -2, 2, -1 }, { 0, 0, 0, 2, 2, 1 } } do
              local sheet = mesh { positions = { -1, -1, 0, 1, -1, 0, 0, 1, 0 }, uvs = uvs }
              for i, skin in ipairs(skins) do shape { sheet, x = 3 * row + i - 6.5, scale = 0.5, material = skin } end
            end""" % (pair("in vec3 aTangent;", "aTangent * 0.4 + 0.4"), pair("in vec3 aBitangent;", "aBitangent * 0.4 + 0.4"),
                      pair("in vec4 tangent;", "vec3(tangent.w * 0.4 + 0.4)")), size=SIZE)
        up, left, right = (102, 204, 102), (0, 102, 102), (204, 102, 102)
        self.assert_picture(cells(picture), [up, left, (204, 204, 204), up, right, (0, 0, 0)])

    def test_an_input_that_the_mesh_cannot_fill_is_told_at_its_line(self):
        scene = "shape { mesh { positions = { 0, 0, 0, 1, 0, 0, 0, 1, 0 }, attributes = { aHeat = { 1, 2, 3, 4, 5, 6 } } }, material = %s }"
        self.assert_fault(scene % pair("in float aHeat;", "vec3(aHeat)"), r"^scene\.lua:2: .*'aHeat' takes 1 number .* has 2")
        self.assert_fault(scene % pair("in vec2 aHeet;", "aHeet.xxy"), r"^scene\.lua:2: the mesh has no attribute 'aHeet'.*aHeat")


class Uniforms(harness.TestCase):
    def test_the_eye_and_the_normal_matrix(self):
        picture = self.render(STAGE + """
            camera.position, camera.target = { 0.2, 0.1, 9 }, { 0.2, 0.1, 0 }
            cube { x = -2.3, material = %s }
            cube { x = -1.3, material = %s }
            cube { x = -0.3, scale = { 1, 0.5, 2 }, rotation = { 0, 0, 90 }, material = %s }
            """ % (pair("uniform vec3 viewPos;", "viewPos * vec3(1, 4, 0.1)"),
                   pair("uniform vec3 cameraPosition;", "cameraPosition * vec3(1, 4, 0.1)"),
                   pair("uniform mat3 normalMatrix;", "normalMatrix * vec3(0.2, -0.3, 0.8)")), size=SIZE)
        self.assert_picture(cells(picture)[:, :3], [(51, 102, 230), (51, 102, 230), (153, 51, 102)])


if __name__ == "__main__":
    harness.main()
