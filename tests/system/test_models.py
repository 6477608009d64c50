"""Models in each format, written here, come out upright, unmirrored and at their own size."""
import base64
import json
import struct

import numpy as np

import harness
import reference
from reference import SUN, Lua, Mesh, Node, Scene, gradient, rotation, translation

# Two flaps of a lopsided roof, well off the origin.
POINTS = np.array([(-1, -1, 1), (1.5, -0.8, 1.2), (0, 2, 0), (1.5, -0.8, 1.2), (2.5, 0, -1), (0, 2, 0)])
UVS = np.array([(0, 0), (0.5, 0), (0.5, 1), (0.5, 0), (1, 0), (0.5, 1)])
TINT = (1, 0.6, 0.8)
ROOF = Mesh(positions=POINTS, uvs=UVS)


def rows(word, values):
    return "".join(f"{word} {' '.join(map(str, row))}\n" for row in values)


class Models(reference.TestCase):
    def assert_model(self, file, *wanted):
        """`wanted` are the nodes that the file amounts to."""
        placing = {"position": (-0.5, 0, 0), "angle": -20}
        script = Scene(SUN, Node("model", file=file, **placing)).lua()
        self.assert_picture(self.render(script), Scene(SUN, Node("group", *wanted, **placing)).trace((160, 120)),
                            within=5, stray=12)

    def picture(self):
        return self.write("my models/skin.png", gradient().pixels).read_bytes()

    def test_obj_with_its_material_and_picture(self):
        self.picture()
        text = ("mtllib roof.mtl\nusemtl tiles\n" + rows("v", POINTS) + rows("vt", UVS)
                + "f 1/1 2/2 3/3\nf -3/-3 -2/-2 -1/-1\n")
        looks = "newmtl tiles\n" + rows("Kd", [TINT]) + "map_Kd skin.png\n"
        for start, ending in (("", "\n"), ("\ufeff", "\r\n")):
            with self.subTest(ending=ending):
                self.write("my models/Roof.OBJ", (start + text.replace("\n", ending)).encode())
                self.write("my models/roof.mtl", (start + looks.replace("\n", ending)).encode())
                self.assert_model("my models/Roof.OBJ",
                                  Node("shape", mesh=ROOF, color=TINT, texture=gradient(wrap="repeat")))

    def test_stl_as_text_and_as_binary(self):
        facets = POINTS.reshape(2, 3, 3)
        text = "".join(f"facet normal 0 0 0\nouter loop\n{rows('vertex', facet)}endloop\nendfacet\n" for facet in facets)
        binary = b"".join(struct.pack("<12fH", 0, 0, 0, *facet.ravel(), 0) for facet in facets)
        for content in (f"solid roof\n{text}endsolid roof\n",
                        b"solid".ljust(80) + struct.pack("<I", 2) + binary):
            with self.subTest(type(content)):
                self.write("roof.stl", content)
                self.assert_model("roof.stl", Node("shape", mesh=ROOF))

    def gltf(self):
        """Gives the description, less its buffer and picture, and the buffer."""
        data = POINTS.astype("<f4").tobytes() + (UVS * (1, -1) + (0, 1)).astype("<f4").tobytes()
        half_turn = np.radians(30) / 2
        return {
            "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0, "children": [1], "rotation": [0, 0, np.sin(half_turn), np.cos(half_turn)]},
                      {"mesh": 0, "translation": [-2, -1, 0], "scale": [-0.5, 0.6, 0.5]}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1},
                                        "material": 0}]}],
            "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [*TINT, 1],
                                                    "baseColorTexture": {"index": 0}}}],
            "textures": [{"source": 0, "sampler": 0}], "samplers": [{"wrapS": 33071, "wrapT": 33071}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3"},
                          {"bufferView": 1, "componentType": 5126, "count": 6, "type": "VEC2"}],
            "bufferViews": [{"buffer": 0, "byteLength": 72},
                            {"buffer": 0, "byteOffset": 72, "byteLength": 48}],
        }, data

    def assert_gltf(self, file):
        looks = {"mesh": ROOF, "color": TINT, "texture": gradient()}
        child = Node("shape", matrix=Lua("", translation((-2, -1, 0)) @ np.diag([-0.5, 0.6, 0.5, 1])), **looks)
        self.assert_model(file, Node("shape", child, matrix=Lua("", rotation(30, (0, 0, 1))), **looks))

    def test_gltf_with_side_files_and_with_all_inside(self):
        description, data = self.gltf()
        self.write("my models/roof data.bin", data)
        inside = [f"data:{kind};base64,{base64.b64encode(content).decode()}"
                  for kind, content in (("application/octet-stream", data),
                                        ("image/png", self.picture()))]
        for buffer, image in (("roof%20data.bin", "skin.png"), inside):
            with self.subTest(buffer[:8]):
                description.update(buffers=[{"uri": buffer, "byteLength": len(data)}],
                                   images=[{"uri": image}])
                self.write("my models/roof.gltf", json.dumps(description))
                self.assert_gltf("my models/roof.gltf")

    def glb(self):
        (description, data), picture = self.gltf(), self.picture()
        description["bufferViews"].append({"buffer": 0, "byteOffset": len(data),
                                           "byteLength": len(picture)})
        description.update(buffers=[{"byteLength": len(data + picture)}],
                           images=[{"bufferView": 2, "mimeType": "image/png"}])
        chunks = b""
        for kind, content, filler in ((b"JSON", json.dumps(description).encode(), b" "),
                                      (b"BIN", data + picture, b"\0")):
            content += filler * (-len(content) % 4)
            chunks += struct.pack("<I4s", len(content), kind) + content
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks

    def test_glb(self):
        self.write("roof.glb", self.glb())
        self.assert_gltf("roof.glb")

    def test_a_file_that_is_cut_off_or_missing_is_named(self):
        self.write("half.glb", self.glb()[:700])
        for file in ("half.glb", "gone.obj"):
            self.assert_fault(f'cube()\nmodel {{ file = "{file}" }}', rf"^scene.lua:2: .*{file}")


if __name__ == "__main__":
    harness.main()
