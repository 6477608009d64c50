"""`export` to glTF: what the file says, and that it shows the same picture once imported.
web/tests/glb.test.js holds it to Khronos' validator."""

import io
import json
import re
import struct

import numpy as np
from gltf_writer import Gltf, linear
from harness import TestCase, main
from PIL import Image

VIEW = """
    camera.position, camera.target, camera.fov = {1.5, 2.5, 6}, {0, 0, 0}, 40
    scene.ambient, scene.background = 0.3, "#246"
    light{direction = {-1, -2, -3}, intensity = 0.7}
    local function noise(size, options)
      options = options or {}
      options.width, options.height = size, size
      options.pixel = options.pixel or function() return math.random(), math.random(), math.random() end
      return texture(options)
    end
    local function sheet(uv)
      return mesh{positions = {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}, mode = "strip",
                  uvs = {{-uv, -uv}, {1 + uv, -uv}, {-uv, 1 + uv}, {1 + uv, 1 + uv}}}
    end
"""


def local_matrix(node):
    x, y, z, w = node.get("rotation", (0, 0, 0, 1))
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * node.get("scale", (1, 1, 1))
    matrix[:3, 3] = node.get("translation", (0, 0, 0))
    return matrix


class Glb(dict):
    """The JSON, with each named node's place in the world."""

    def __init__(self, content):
        size = struct.unpack_from("<I", content, 12)[0]
        super().__init__(json.loads(content[20:20 + size]))
        self.binary, self.named, self.world = content[28 + size:], {}, {}
        self.walk(self["scenes"][0]["nodes"], np.eye(4))

    def walk(self, indices, above):
        for node in (self["nodes"][index] for index in indices):
            world = above @ local_matrix(node)
            self.named[node.get("name")], self.world[node.get("name")] = node, world
            self.walk(node.get("children", []), world)

    def primitive(self, name):
        return self["meshes"][self.named[name]["mesh"]]["primitives"][0]

    def material(self, name):
        return self["materials"][self.primitive(name)["material"]]

    def view(self, index):
        view = self["bufferViews"][index]
        return self.binary[view["byteOffset"]:][:view["byteLength"]]


class GlbTest(TestCase):
    def export(self, scene, *options):
        done = self.on_scene("export", scene, "-o", "out.glb", *options)
        self.printed_lines, self.notices = done.stdout.splitlines(), done.stderr.splitlines()[:-1]
        return Glb((self.folder / "out.glb").read_bytes())

    def assert_goes_round(self, script, *options, within=2, stray=12):
        wanted = self.render(VIEW + script, *options, size=(240, 160))
        self.assertGreater((np.abs(wanted - (0x22, 0x44, 0x66)).max(axis=-1) > 9).sum(), 400)
        self.export(VIEW + script, *options)
        self.assert_picture(self.render(VIEW + "model 'out.glb'", size=(240, 160)), wanted, within, stray)

    def test_shapes_and_their_places_go_round(self):
        self.assert_goes_round("""
            local g = group{x = -2, rotation = {20, 30, 0}, scale = {1, 1.5, 0.7}, spin = 50}
            cube{parent = g, texture = "builtin:uv", spin = 90, axis = {1, 1, 0}}
            sphere{x = -0.5, y = 1, color = "#c84", texture = "builtin:uv", scale = {-1, 1, 1}}
            cone{x = 1, y = 1, color = "teal"} torus{x = 2, rotation = {180, 0, 20}} cylinder{y = -1}
            plane{x = 1.5, y = -1, rotation = {200, 0, 0}} cube{scale = 0} cube{scale = 9, visible = false}
            shape{mesh = surface(function(u, v) return u, v, u * v end, 4), x = -1.5, y = -1.5}
        """, "--time", 0.5)

    def test_culled_sides_go_round(self):
        self.assert_goes_round("""
            for i, cull in ipairs{"front", "back", "none"} do
              local skin = material{cull = cull, texture = "builtin:uv"}
              cube{x = 2 * i - 4, y = 1, material = skin} shape{sheet(0), x = 2 * i - 4, y = -1, scale = 0.6, angle = 180, material = skin}
            end
        """)

    def test_materials_go_round(self):
        self.assert_goes_round("""
            local holes = noise(8, {filter = "nearest", pixel = function(x, y) return 1, 0.5, 0, (x + y) % 2 end})
            cube{x = -2, y = 1, color = "#8f8", material = material{color = "#f88", unlit = true}}
            cube{x = -0.5, y = 1, material = material{color = "#444", emissive = "#804", glow = 3}}
            cube{x = 1, y = 1, material = material{color = "#400", emissive = "#040", unlit = true}}
            cube{x = -2, y = -0.5, color = "#ff000080"}
            cube{x = -0.5, y = -0.5, material = material{texture = holes, double_sided = true}}
            shape{mesh = sheet(0), x = 1, y = -0.5, scale = 0.5,
                  texture = noise(4, {pixel = function(x) return 1, 1, 0, x / 4 end})}
            shape{mesh = mesh{positions = {{2, 0}, {3, 0}, {2, 1}}, colors = {"#c84", "#c84", "#c84"}}, color = "#8ff"}
        """)

    def test_wraps_and_filters_go_round(self):
        self.assert_goes_round("""
            for i, wrap in ipairs{"repeat", "clamp", "mirror"} do
              for j, filter in ipairs{"linear", "nearest"} do
                shape{mesh = sheet(0.7), x = 1.5 * i - 3, y = 1.5 * j - 2.2, scale = 0.7,
                      texture = noise(3, {wrap = wrap, filter = filter})}
              end
            end""")

    def test_two_textures_are_baked_into_one(self):
        self.assert_goes_round("""
            shape{mesh = sheet(0), x = -2, material = material{texture = noise(4), texture2 = noise(4), mix = 0.3}}
            shape{mesh = sheet(0), material = material{texture = noise(3), texture2 = noise(5)}}
            shape{mesh = sheet(0), x = 2, material = material{texture2 = noise(2, {filter = "nearest"})}}
        """, within=4)

    def test_the_cells_of_an_atlas_do_not_bleed(self):
        self.assert_goes_round("""
            cube{x = -1.3, scale = 2, atlas = {3, 2}, texture = noise(6, {mipmaps = false})}
            cube{x = 1.3, scale = 2, atlas = {2, 3}, faces = {front = 1}, texture = noise(12, {filter = "nearest"})}
        """, within=4, stray=300)

    def test_lines_points_and_wireframes_go_round(self):
        self.assert_goes_round("""
            grid{size = 4, y = -1}
            cube{x = -1, color = "lime", material = material{wireframe = true, texture = "builtin:crate"}}
            shape{mesh = sheet(0), x = 1, material = material{wireframe = true}}
            shape{mesh = mesh{positions = {{0, 1}, {0.2, 1}, {0.4, 1}}, mode = "points"}, color = "red"}""")

    def test_an_imported_model_goes_round_again(self):
        self.export("example:boats")
        (self.folder / "out.glb").rename(self.folder / "boats.glb")
        self.assert_goes_round("model{file = 'boats.glb', scale = 0.3, color = '#fc8'}")

    def test_what_only_a_gltf_file_can_say_goes_round(self):
        gltf, pixels = Gltf(), np.random.default_rng(1).integers(0, 256, (2, 4, 4, 4))
        corners = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])
        material = gltf.material(texture={"index": gltf.texture(pixels[0], wraps=("clamp", "mirror"))},
                                 emissiveTexture={"index": gltf.texture(pixels[1]), "texCoord": 1},
                                 emissiveFactor=[0.3, 0.2, 0.1], alphaMode="MASK", alphaCutoff=0.3)
        sheet = gltf.mesh({"POSITION": np.pad(corners * 2, ((0, 0), (0, 1))), "TEXCOORD_0": corners * 2,
                           "TEXCOORD_1": corners[:, ::-1], "COLOR_0": np.eye(4)[::-1] * 0.5 + 0.5},
                          material=material, mode=5)
        gltf.node(mesh=sheet)
        gltf.node(mesh=sheet, rotation=[0, 1, 0, 0])  # which shows its hidden back
        self.write("sheet.glb", gltf.glb())
        self.assert_goes_round("model 'sheet.glb'")

    def test_any_matrix_keeps_its_place_and_its_children(self):
        glb = self.export("""
            local function pick(i) return i % 3 == 0 and math.random(-1, 1) or math.random() * 4 - 2 end
            for i = 1, 60 do
              local turn = mat4.rotate(math.random(360), {pick(1), pick(1), pick(1)})
              local flat = mat4.scale{pick(i), pick(i), pick(i)}
              local matrix = mat4.translate{pick(i), 1, 2} * turn * flat
              if i % 2 == 0 then matrix = matrix * turn * mat4.scale{1, 2, pick(i)} end
              local child = cube{name = "n" .. i, parent = group{matrix = matrix}, x = 1, rotation = {i * 30, 180, 0}}
              for _, corner in ipairs{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}} do
                local point = child.world_matrix * vec3(corner)
                print(point.x, point.y, point.z)
              end
            end""")
        corners = np.hstack([np.eye(4, 3, -1), np.ones((4, 1))])
        got = np.vstack([(corners @ glb.world[f"n{i}"].T)[:, :3] for i in range(1, 61)])
        np.testing.assert_allclose(got, np.loadtxt(self.printed_lines), atol=1e-4)

    def test_names_and_the_hierarchy_are_kept_and_meshes_shared(self):
        glb = self.export(r"""
            local arm = group{name = 'a "rm" \\ 山\255'}
            for i = 1, 100 do cube{parent = arm, name = "c" .. i, x = i, color = i % 2 == 0 and "red" or "blue"} end""")
        children = glb.named['a "rm" \\ 山\ufffd']["children"]
        self.assertEqual([glb["nodes"][index]["name"] for index in children], [f"c{i}" for i in range(1, 101)])
        self.assertEqual((len(glb["meshes"]), len(glb["materials"])), (2, 2))
        self.assertEqual(glb.primitive("c1")["attributes"], glb.primitive("c2")["attributes"])

    def test_colours_are_linear_and_pictures_upright(self):
        pixels = np.arange(18).reshape(2, 3, 3) * 14
        self.write("p.png", pixels)
        glb = self.export("""
            cube{name = "tinted", color = {0.5, 1, 1, 0.5}, material = material{color = {1, 0.2, 0}, texture = "p.png"}}
            shape{name = "painted", mesh = mesh{positions = {{0, 0}}, colors = {{0.5, 0.2, 1}}, mode = "points"}}""")
        material = glb.material("tinted")
        np.testing.assert_allclose(material["pbrMetallicRoughness"]["baseColorFactor"], [*linear([0.5, 0.2, 0]), 0.5], 1e-5)
        self.assertEqual((material["alphaMode"], material["pbrMetallicRoughness"]["metallicFactor"]), ("BLEND", 0))
        colors = glb.view(glb["accessors"][glb.primitive("painted")["attributes"]["COLOR_0"]]["bufferView"])
        np.testing.assert_allclose(np.frombuffer(colors, "<f4"), [*linear([0.5, 0.2, 1]), 1], 1e-5)
        np.testing.assert_array_equal(Image.open(io.BytesIO(glb.view(glb["images"][0]["bufferView"]))), pixels)

    def test_lights_shine_the_same_way(self):
        glb = self.export("""
            light{name = "sun", direction = {0, -1, 0}, color = {1, 0.5, 0}, parent = group{rotation = {0, 0, 90}}}
            cube{name = "bulb", x = 1, parent = light{position = {1, 2, 3}, range = 9}}""")
        sun, lamp = glb["extensions"]["KHR_lights_punctual"]["lights"]
        np.testing.assert_allclose(glb.world["sun"] @ (0, 0, -1, 0), (1, 0, 0, 0), atol=1e-6)
        np.testing.assert_allclose([*sun["color"], sun["intensity"]], [*linear([1, 0.5, 0]), 683 * np.pi], 1e-5)
        self.assertEqual((sun["type"], lamp["type"], lamp["range"]), ("directional", "point", 9))
        np.testing.assert_allclose(glb.world["bulb"][:3, 3], (2, 2, 3))

    def test_a_spot_has_its_place_its_aim_and_half_angles(self):
        glb = self.export("light{name = 'spot', y = 2, direction = {1, 0, 0}, cone = 60, softness = 0.5}")
        [spot] = glb["extensions"]["KHR_lights_punctual"]["lights"]
        np.testing.assert_allclose(glb.world["spot"] @ [[0, 0], [0, 0], [0, -1], [1, 0]],
                                   [[0, 1], [2, 0], [0, 0], [1, 0]], atol=1e-6)
        np.testing.assert_allclose(np.degrees([*spot["spot"].values()]), (15, 30), 1e-5)

    def test_rounded_cubes_and_tiles_go_round(self):
        self.assert_goes_round("""
            cube{x = -1.5, scale = {2, 1, 0.5}, round = 0.2, texture = "builtin:uv"}
            cube{x = 0.5, y = 1, round = 0.2} cube{x = 2, y = 1, round = 0.4}
            cube{x = 0.5, y = -0.5, round = 0.2, material = material{texture = noise(2), tile = {2, 3}}}
            cube{x = 2, y = -0.5, round = 0.2, atlas = {3, 2}, texture = noise(6, {mipmaps = false})}
        """, within=4, stray=60)

    def test_the_camera_sees_the_same(self):
        for lens in ("camera.fov = 30", "camera.projection = 'orthographic'"):
            with self.subTest(lens):
                glb = self.export(f"""
                    cube{{scale = 9}} camera.position, camera.target = {{1, 2, 3}}, {{0, 1, 0}} {lens}
                    local x, y = camera:project{{0.3, 1.2, -0.4}} print(x, y)""", "--size", "400x200")
                x, y, z, _ = np.linalg.inv(glb.world["camera"]) @ (0.3, 1.2, -0.4, 1)
                camera = glb["cameras"][0][glb["cameras"][0]["type"]]
                height = camera.get("ymag") or -z * np.tan(camera["yfov"] / 2)
                width = camera.get("xmag") or height * camera["aspectRatio"]
                np.testing.assert_allclose([200 + 200 * x / width, 100 - 100 * y / height],
                                           np.loadtxt(self.printed_lines), atol=0.01)
                self.assertTrue(0 <= camera["znear"] < -z < camera["zfar"])

    def test_each_loss_has_one_notice_with_its_line(self):
        self.export("""
            axes() grid() cube{texture = "builtin:crate"}
            for i = 1, 3 do label{text = i} end
            cube{visible = false}
            cube{material = material{shader = shader{fragment = "void main() { gl_FragColor = vec4(1); }"}}}
            cube{material = material{wireframe = true, line_width = 4}}
            cube{material = material{depth_test = false}}
            shape(mesh{positions = {{0, 0}, {1, 0}}, colors = {"red", "blue"}, mode = "lines"})
            cube{texture = canvas{width = 4}}
            scene.effects = {material{shader = shader{fragment = "void main() { gl_FragColor = vec4(1); }"}}}
            cube{material = material{blend = "add"}}
            cube{material = material{stencil = {test = "equal", value = 1}}}""")
        wanted = {2: "label.*2 more", 3: "hidden", 4: "shaders", 5: "line_width", 6: "depth", 7: "gradients",
                  8: "canvases", 9: "effects", 10: "blends", 11: "stencil.*left out"}
        self.assertEqual(len(self.notices), len(wanted))
        for line, words in wanted.items():
            self.assertTrue(any(re.match(f"scene.lua:{line}: .*{words}", notice) for notice in self.notices), words)

    def test_it_replaces_no_input_and_nothing_after_a_fault(self):
        self.export("cube()")
        old = (self.folder / "out.glb").read_bytes()
        for scene, status in [("model 'out.glb'", 2), ("on_key('k', function() model 'out.glb' end)", 2),
                              (self.folder / "out.glb", 2), ("sphere() error 'no'", 1)]:
            with self.subTest(scene):
                self.on_scene("export", scene, "-o", "out.glb", status=status)
                self.assertEqual((self.folder / "out.glb").read_bytes(), old)


if __name__ == "__main__":
    main()
