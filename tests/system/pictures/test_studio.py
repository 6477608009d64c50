"""The studio look, against glTF's formulas, sums over the hemisphere and Khronos' tone curve."""
import json
import struct

import numpy as np

import harness
from gltf_writer import Gltf, linear
from PIL import Image

# Seen along -z, with 40 pixels to a unit in a picture of 160x120.
STAGE = """
    scene.look, scene.tone_mapping, scene.bloom, scene.occlusion = 'studio', 'none', 0, 0
    camera.position, camera.projection, camera.height = {0, 0, 9}, 'orthographic', 3
    function patch(i, options)
      return cube { x = (i - 1) % 4 - 1.5, y = 1 - (i - 1) // 4, material = material(options) }
    end
"""
DARK = STAGE + "light { intensity = 0 } "
X, Y = np.meshgrid((np.arange(160) - 79.5) / 40, (59.5 - np.arange(120)) / 40)
BALL = "sphere { scale = 2.8, material = material { %s } } "
ON_BALL = np.hypot(X, Y) < 1.3
NORMALS = np.dstack([X, Y, np.sqrt((1.96 - X**2 - Y**2).clip(1e-3))]) / 1.4


def srgb(light):
    light = np.clip(light, 0, 1)
    return 255 * np.where(light <= 0.0031308, 12.92 * light, 1.055 * light**(1 / 2.4) - 0.055)


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def patches(picture, count):
    """The mean colour in the middle of each."""
    return np.array([[picture[i // 4 * 40 + 16:, i % 4 * 40 + 16:][:8, :8].mean((0, 1)) for i in range(count)]])


def microfacets(normal, view, light, roughness):
    """Appendix B of glTF 2.0 without its Fresnel term, times the cosine."""
    a2 = roughness**4
    nl, nv, nh = ((normal * way).sum(-1).clip(1e-6) for way in (light, view, unit(view + light)))
    distribution = a2 / (np.pi * (nh**2 * (a2 - 1) + 1)**2)
    return nl * distribution * 0.5 / (nl * np.sqrt(a2 + (1 - a2) * nv**2) + nv * np.sqrt(a2 + (1 - a2) * nl**2))


def albedo(cosines, roughness):
    count = 20000
    z, turn = (np.arange(count) + 0.5) / count, np.arange(count) * np.pi * (3 - np.sqrt(5))
    lights = np.stack([np.sqrt(1 - z * z) * np.cos(turn), np.sqrt(1 - z * z) * np.sin(turn), z], 1)
    known = np.linspace(0.05, 1, 20)
    sums = [microfacets(np.array([0, 0, 1]), np.array([np.sqrt(1 - c * c), 0, c]), lights, roughness).mean()
            for c in known]
    return 2 * np.pi * np.interp(cosines, known, sums)


def neutral(light):
    """From the specification of Khronos' PBR Neutral."""
    least = light.min()
    light = light - (least - least**2 / 0.16 if least < 0.08 else 0.04)
    peak = light.max()
    if peak <= 0.76:
        return light
    new_peak = 1 - 0.24**2 / (peak + 1 - 2 * 0.76)
    kept = 1 / (0.15 * (peak - new_peak) + 1)
    return light * new_peak / peak * kept + new_peak * (1 - kept)


def hdr_file(light):
    exponent = np.frexp(light.max(-1, keepdims=True))[1]
    pixels = np.uint8(np.dstack([light * 256 / 2.0**exponent, exponent + 128]))
    return b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n" % light.shape[:2] + pixels.tobytes()


class Light(harness.TestCase):
    def test_lights_add_and_1_gives_1(self):
        picture = self.render(STAGE + """
            scene.sky = 'black'
            light { direction = {0, 0, -1}, intensity = 0.25 }
            light { direction = {0, 0, -1}, intensity = 0.25, color = {1, 0.5, 0} }
            patch(1, { roughness = 1 })""")
        self.assert_picture(patches(picture, 1), srgb(0.25 + 0.25 * linear([1, 0.5, 0])), 1.5)

    def test_metal_follows_the_specification_and_makes_up_what_that_loses(self):
        toward = unit(np.array([1, 2, 2.0]))
        pictures = self.frames(STAGE + """
            scene.sky = 'black'
            light { direction = {-1, -2, -2}, intensity = 0.3 }
            local ball = """ + BALL % "metallic = 1" + """
            on_update(function(_, t) ball.material.roughness = 0.4 + 0.3 * math.floor(t + 0.5) end)""", 3)
        for picture, roughness in zip(pictures, (0.4, 0.7, 1)):
            single = np.pi * microfacets(NORMALS, np.array([0, 0, 1]), toward, roughness)
            wanted = srgb(0.3 * single / albedo(NORMALS[..., 2], roughness))[..., None]
            self.assert_picture(picture, wanted, 5, where=ON_BALL & (NORMALS @ toward > 0.1))

    def test_white_of_any_finish_vanishes_under_an_even_sky(self):
        picture = self.render(DARK + """
            scene.sky = '#999'
            for i = 0, 11 do
              local color = {1, 1, 1, i == 0 and 0.3 or 1}
              sphere { x = i % 4 - 1.5, y = i // 4 - 1,
                material = material { color = color, metallic = i // 4 / 2, roughness = i % 4 / 3 } }
            end""")
        self.assert_picture(picture, 153, 1)

    def test_the_tone_curve_is_for_light_and_not_for_written_colours(self):
        colors = [((0.2, 0.25, 0.5), 1), ((0.6, 0.7, 0.5), 1), ((1, 0.5, 0.2), 1), ((1, 0.3, 0), 9)]
        picture = self.render(DARK + "".join(
            "patch(%d, { color = 'black', emissive = {%s, %s, %s}, glow = %s }) " % (i + 1, *color, glow)
            for i, (color, glow) in enumerate(colors)) + """
            scene.sky, scene.background, scene.tone_mapping, scene.exposure = 'black', '#fa3', 'neutral', 1.5
            patch(5, { unlit = true, color = '#f4c' })
            patch(6, { shader = shader { fragment = 'void main() { gl_FragColor = vec4(0.2, 1, 0.6, 1); }' } })""")
        wanted = [srgb(neutral(linear(color) * glow * 1.5)) for color, glow in colors]
        self.assert_picture(patches(picture, 7), [*wanted, (255, 68, 204), (51, 255, 153), (255, 170, 51)], 0.5)

    def test_shades_between_two_of_the_pictures_steps_are_told_apart(self):
        picture = self.render(DARK + """
            scene.sky = 'black'
            for i = 1, 8 do
              local grey = (40 + i / 8) / 255
              patch(i, { color = 'black', emissive = {grey, grey, grey} })
            end""")
        self.assert_picture(patches(picture, 8), 40 + np.arange(1, 9)[:, None] / 8, 0.1)

    def test_a_small_highlight_stays_as_it_moves_between_pixels(self):
        picture = self.render(STAGE + """
            scene.sky = 'black'
            light { direction = {0, 0, -1} }
            for i = 0, 7 do
              sphere { x = i * 0.503 - 1.75, y = i * 0.003, scale = 0.4,
                material = material { metallic = 1, roughness = 0 } }
            end""")
        sums = linear(picture[..., 0] / 255).reshape(120, 8, 20).sum((0, 2))
        self.assertGreater(sums.min(), 0.75 * sums.max())
        self.assertGreater(sums.min(), 2)

    def test_glass_keeps_its_reflections_until_it_has_faded(self):
        picture = self.render(DARK + """
            scene.sky, scene.background = 'white', 'black'
            for i, alpha in ipairs {1, 0.15, 0} do patch(i, { color = {0, 0, 0, alpha}, roughness = 0 }) end
            light { direction = {0, 0, -1} }""")
        self.assert_picture(patches(picture, 3), [[255], [255], [0]], 1)


class Pictures(harness.TestCase):
    def test_they_are_filtered_as_light(self):
        picture = self.render(DARK + """
            scene.sky = 'white'
            local function stripes(side) return texture { width = side, height = 1, pixel = function(x) return x % 2 end } end
            patch(1, { texture = stripes(1024), unlit = true })
            patch(2, { texture = stripes(2), unlit = true })
            patch(3, { texture = texture { width = 1, height = 1, pixel = function() return '#3c82c8' end }, unlit = true })""")
        self.assert_picture(patches(picture, 3), [srgb([0.5] * 3), srgb([0.5] * 3), (60, 130, 200)], 2)

    def test_a_panorama_and_a_cube_map_lie_behind_and_are_mirrored(self):
        ahead, right, behind, left = (200, 30, 30), (30, 200, 30), (30, 30, 200), (200, 200, 30)
        up, down = (30, 200, 200), (200, 30, 200)
        around = np.repeat([behind, left, left, ahead, ahead, right, right, behind], 16, axis=0)
        self.write("sky.png", np.array([[up] * 128] * 16 + [around] * 32 + [[down] * 128] * 16))
        for i, color in enumerate((right, left, up, down, behind, ahead)):
            self.write(f"{i}.png", np.full((4, 4, 3), color))
        for picture in self.frames(DARK + BALL % "metallic = 1, roughness = 0" + """
                local skies = { 'sky.png', texture { faces = {'0.png', '1.png', '2.png', '3.png', '4.png', '5.png'} } }
                on_update(function(_, t) scene.sky = skies[t < 0.5 and 1 or 2] end)""", 2):
            seen = picture[None, [60, 60, 60, 20, 100, 60], [80, 120, 40, 80, 80, 3]]
            self.assert_picture(seen, [behind, right, left, up, down, ahead])

    def test_only_white_letters_before_the_daylight_get_a_rim(self):
        white, yellow, on_grey = self.frames("""
            scene.look = "studio"
            camera.position, camera.target = { 0, 0, 0 }, { 0, 1, -1 }
            local text = label { "H", anchor = "center", size = 48 }
            on_update(function(_, t)
              text.color = t == 1 and { 1, 1, 0.9 } or "white"
              scene.background = t == 2 and "#c0c0c0" or nil
            end)""", 3, size=(64, 64))
        self.assertGreater((white == 255).all(axis=-1).sum(), 100)
        self.assertGreater((white.max(axis=-1) < 0.7 * yellow.max(axis=-1)).sum(), 100)
        self.assertEqual(on_grey.min(), 0xC0)

    def test_the_sky_fills_all_that_a_floor_leaves(self):
        pictures = self.frames("""
            scene.look, scene.occlusion = 'studio', 0
            scene.sky = texture { width = 2, height = 1, pixel = function() return 'red' end }
            local lace = texture { width = 8, height = 8, pixel = function(x) return 1, 1, 1, x % 2 end }
            local function any(most) return most * (2 * math.random() - 1) end
            light { intensity = 0 }
            math.randomseed(1)
            local floor = group()
            on_update(function(_, t)
              floor:remove()
              local paint = material { color = 'lime', unlit = true, texture = t % 5 == 0 and lace or nil }
              floor = (t % 2 == 0 and plane or cube) { scale = { 20, 2, 20 }, material = paint, angle = any(90) }
              camera.position, camera.target = { any(6), 1.5 + any(2), any(6) }, { any(2), any(1), any(2) }
              camera.far = t % 3 == 0 and 3 or 100
              if t == 39 then -- an upright edge comes through the near plane
                floor.scale, floor.angle, floor.rotation = { 30, 10, 30 }, 0, { 0, 45, 0 }
                camera.position, camera.target, camera.near = { 0, 0, 22 }, { 0, 0, 0 }, 1
              end
            end)""", 40, size=(64, 48), msaa=4)
        for picture in pictures:
            np.testing.assert_allclose(picture[..., 0] + picture[..., 1], 255, atol=2)

    def test_a_matt_surface_gives_the_skys_mean_by_the_cosine(self):
        def light(x, y, z):
            return np.stack([0.4 + 0.3 * x - 0.2 * y * z, 0.3 + 0.2 * y + 0.3 * x * y + 0.3 * x * x,
                             0.3 + 0.2 * z + 0.2 * z * x + 0.4 * y * y], -1)

        turn, height = np.pi * np.array(np.meshgrid((np.arange(64) - 31.5) / 32, (15.5 - np.arange(32)) / 32))
        ways = np.cos(height) * np.array([np.sin(turn), np.tan(height), -np.cos(turn)])
        self.write("sky.png", srgb(light(*ways)))
        weights = (NORMALS @ ways.reshape(3, -1)).clip(0) * np.cos(height).ravel()
        wanted = weights @ light(*ways).reshape(-1, 3) / weights.sum(-1, keepdims=True)
        picture = self.render(DARK + "scene.sky = 'sky.png' " + BALL % "roughness = 1")
        self.assert_picture(picture, srgb(wanted), 2, where=ON_BALL)

    def test_a_sun_of_one_pixel_lights_as_a_distant_light_does(self):
        sky, row, column = np.full((256, 512, 3), 2.0**-20), 80, 420
        sky[row, column] = 4096, 8192, 12288
        self.write("sky.hdr", hdr_file(sky))
        height, turn = np.pi * (0.5 - (row + 0.5) / 256), 2 * np.pi * ((column + 0.5) / 512 - 0.5)
        toward = np.cos(height) * np.array([np.sin(turn), np.tan(height), -np.cos(turn)])
        arriving = sky[row, column] * np.cos(height) * (np.pi / 256)**2 / np.pi
        picture = self.render(DARK + "scene.sky = 'sky.hdr' " + BALL % "roughness = 1")
        facing = NORMALS @ toward
        self.assert_picture(picture, srgb(facing[..., None] * arriving), 4, where=ON_BALL & (abs(facing) > 0.1))

    def test_its_sun_casts_shadows_in_place_of_the_default_one(self):
        sky = np.full((128, 256, 3), 0.125)
        sky[63:65, 223:225] = 1024  # on the horizon, half way from +x to +z
        self.write("sunny.hdr", hdr_file(sky))
        sky[50:78, 210:238] = 8
        self.write("window.hdr", hdr_file(sky))
        wall = STAGE + """
            local matt = material { roughness = 1 }
            cube { scale = { 4, 3, 0.1 }, z = -0.05, material = matt }
            cube { z = 0.5, material = matt }"""
        sun = 4 * 1024 * (np.pi / 128)**2 / np.pi * np.sqrt(0.5)
        alone, with_spot = self.frames(wall + """
            scene.sky = 'sunny.hdr'
            after(0.5, function() light { z = 3, direction = { 0, 0, 1 }, cone = 9 } end)""", 2)
        self.assert_picture(alone[50:70, 30:55], srgb(np.array(0.125)))
        self.assert_picture(alone[:30], srgb(np.array(0.125 + sun)), 3)
        self.assert_picture(with_spot, alone)
        for name, has_default_sun in (("sunny", False), ("window", True)):
            self.on_scene("export", wall + f"scene.sky = '{name}.hdr'", "-o", "out.glb")
            self.assertEqual(b'"directional"' in (self.folder / "out.glb").read_bytes(), has_default_sun)


class Maps(harness.TestCase):
    LIT = STAGE + "scene.sky = '#555' light { direction = {-2, -1, -2}, intensity = 0.7 } "

    def model(self):
        """Each square with a map, and under it one that says the same without."""
        file, bump = Gltf(), np.array([200, 90, 230])
        x, y, z = bump / 127.5 - 1
        uvs, places = np.array([(0, 1), (1, 1), (1, 0), (0, 0)]), iter(range(24))

        def square(material, normal=(0, 0, 1), scale=(1, 1, 1), **attributes):
            place = next(places)
            mesh = file.mesh({"POSITION": [(u - 0.5, 0.5 - v, 0) for u, v in uvs], "TEXCOORD_0": uvs,
                              "NORMAL": [unit(np.array(normal, float))] * 4, **attributes},
                             indices=file.accessor([0, 1, 2, 0, 2, 3], "uint8"),
                             material=file.add("materials", doubleSided=True, **material))
            file.node(mesh=mesh, scale=np.array(scale) / 2, translation=(place // 2 / 2 - 1.75, 0.5 - place % 2, 0))

        def finish(metallic=0, roughness=0.8, **fields):
            return {"pbrMetallicRoughness": {"metallicFactor": metallic, "roughnessFactor": roughness, **fields}}

        bumps = {"index": file.texture([[bump]])}
        for given, attributes, normal in [
                (bumps, {}, (x, y, z)),
                ({**bumps, "scale": 0.5}, {"scale": (-1, 1, 1)}, (-x / 2, y / 2, z)),
                ({**bumps, "texCoord": 1}, {"TEXCOORD_1": uvs * (1, -1)}, (x, -y, z)),
                (bumps, {"TANGENT": [(0, 1, 0, -1)] * 4}, (y, x, z)),
                (bumps, {"scale": (-1, 1, -1)}, (x, -y, z))]:
            square({**finish(), "normalTexture": given}, **attributes)
            square(finish(), normal)
        halves = {"index": file.texture([[(0, 0, 0), (51, 102, 204)]], nearest=True),
                  "extensions": {"KHR_texture_transform": {"offset": (0.7, 0), "scale": (0.1, 1)}}}
        square(finish(0.9, 1, metallicRoughnessTexture=halves))
        square(finish(0.9 * 0.8, 0.4))
        square({**finish(), "occlusionTexture": {**halves, "strength": 0.5}})
        square(finish())
        self.write("maps.glb", file.glb())

    def test_gltfs_maps_are_drawn_as_specified_and_survive_an_export(self):
        self.model()
        picture = self.render(self.LIT + "model 'maps.glb'")
        mapped, plain = picture[None, 40, 10:140:20], picture[None, 80, 10:140:20]
        self.assert_picture(mapped[:, :6], plain[:, :6])
        self.assert_picture(mapped[:, 6:], srgb(linear(plain[:, 6:] / 255) - 0.5 * 0.8 * linear(1 / 3)))
        self.on_scene("export", self.LIT + "model 'maps.glb'", "-o", "again.glb")
        self.assert_picture(self.render(self.LIT + "model 'again.glb'"), picture)

    def test_maps_come_whenever_the_look_is_chosen_and_reach_a_plain_scenes_export(self):
        self.model()
        wanted = self.render(self.LIT + "model 'maps.glb'")
        plain = self.LIT + "scene.look = 'plain' model 'maps.glb' "
        pictures = self.frames(plain + "on_update(function(_, t) if t > 0.5 then scene.look = 'studio' end end)", 2)
        self.assert_picture(pictures[1], wanted, 0)
        self.on_scene("export", plain, "-o", "again.glb")
        self.assert_picture(self.render(self.LIT + "model 'again.glb'"), wanted)

    def test_the_plain_look_does_not_load_maps_until_the_script_asks(self):
        file = Gltf()
        large, damaged = file.texture(np.zeros((1024, 1024, 3))), file.add("images", bufferView=file.view(b"junk"))
        material = file.add("materials", normalTexture={"index": large},
                            occlusionTexture={"index": file.add("textures", source=damaged)})
        file.node(mesh=file.mesh({"POSITION": [(0, 0, 0), (1, 0, 0), (0, 1, 0)]}, material=material))
        self.write("large.glb", file.glb())
        scene = "local m = model 'large.glb'\n"
        self.assertEqual(self.check(scene, "--memory", 3).stderr, "")
        done = self.check(scene + "print(m.material.normal_map.width, m.material.occlusion_map)")
        self.assertEqual(done.stdout, "1024\tnil\n")
        self.assertEqual(done.stderr.count("cannot load the picture 'embedded image 2'"), 1)
        self.assertIn("needs 4 MiB", self.check(scene + "scene.look = 'studio'", "--memory", 3).stderr)

    def test_transmission_makes_glass_in_this_look_only(self):
        file = Gltf()
        glass = file.add("materials", pbrMetallicRoughness={"metallicFactor": 0, "roughnessFactor": 0},
                         extensions={"KHR_materials_transmission": {"transmissionFactor": 1}})
        file.node(mesh=file.mesh({"POSITION": [(-2, -1, 0), (2, -1, 0), (0, 2, 0)]}, material=glass))
        self.write("glass.glb", file.glb())
        picture = self.render(DARK + """
            scene.sky, scene.background = 'black', 'red'
            model { file = 'glass.glb', x = -1, scale = 0.4 }
            scene.look = 'plain'
            model { file = 'glass.glb', x = 1, scale = 0.4 }
            scene.look = 'studio'""")
        self.assert_picture(picture[None, 60, [40, 120]], np.array([[(220, 0, 0), (0, 0, 0)]]), 3)

    def test_a_normal_map_lies_on_a_cube_as_its_texture_does(self):
        picture = self.render(self.LIT + """
            patch(1, { roughness = 1, normal_map = texture { width = 1, height = 1,
              pixel = function() return 0.5 + 1 / 3, 0.5 + 1 / 6, 0.5 + 1 / 3 end } })""")
        self.assert_picture(patches(picture, 1), srgb(0.7 + linear(1 / 3)))

    def test_an_export_has_the_sun_and_linear_amounts(self):
        def exported(more):
            self.on_scene("export", "scene.look = 'studio' " + more, "-o", "out.glb")
            data = (self.folder / "out.glb").read_bytes()
            return json.loads(data[20:20 + struct.unpack_from("<I", data, 12)[0]])

        file = exported("cube { material = material { metallic = 0.25, emissive = 'red', glow = 4 } }")
        material, (sun,) = file["materials"][0], file["extensions"]["KHR_lights_punctual"]["lights"]
        self.assertEqual([material["pbrMetallicRoughness"][key + "Factor"] for key in ("metallic", "roughness")], [0.25, 0.5])
        self.assertEqual(material["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"], 4)
        self.assertEqual(sun["type"], "directional")
        half, = exported("light { intensity = 0.5 }")["extensions"]["KHR_lights_punctual"]["lights"]
        self.assertAlmostEqual(half["intensity"], 683 * np.pi / 2, 2)


class Glow(harness.TestCase):
    LAMP = DARK + """
        scene.sky, scene.bloom = 'black', 1
        local lamp = cube { scale = 0.5, material = material { color = 'black', emissive = 'red', glow = 8 } }
    """

    def test_it_spreads_evenly_from_what_is_seen_and_brighter_than_white(self):
        glowing, white, off, hidden = self.frames(self.LAMP + """
            local cover = cube { z = 2, scale = 0.6, material = material {
              shader = shader { fragment = 'void main() { gl_FragColor = vec4(0, 0, 1, 1); }' } } }
            on_update(function(_, t)
              local step = math.floor(t + 0.5)
              lamp.material.glow, scene.bloom, cover.visible = step == 1 and 1 or 8, step == 2 and 0 or 1, step == 3
            end)""", 4, msaa=4)
        outward = glowing[60, 91:108:4, 0]
        self.assertTrue(outward[0] > 60 and all(np.diff(outward) < 0), outward)
        self.assertEqual(glowing[..., 1:].max(), 0)
        self.assert_picture(glowing[::-1, ::-1], glowing, 3)
        self.assert_picture(glowing[:, 20:140].transpose(1, 0, 2), glowing[:, 20:140], 8)
        for picture in (white, off, hidden):
            self.assert_picture(picture, 0, 0, where=np.maximum(abs(X), abs(Y)) > 0.32)

    def test_a_small_lamps_glow_is_round(self):
        red = self.render(self.LAMP + "lamp.scale, lamp.material.glow, scene.bloom = 0.04, 30, 8",
                          size=(320, 320), msaa=4)[..., 0]
        radii = np.hypot(*np.mgrid[:320, :320] - 159.5)
        for radius in range(6, 20, 2):
            ring = red[abs(radii - radius) < 0.3]
            self.assertLess(ring.max(), 1.3 * ring.min(), radius)

    def test_it_shows_on_a_clear_background(self):
        self.render(self.LAMP + "scene.background = {0, 0, 0, 0}")
        with Image.open(self.folder / "out.png") as picture:
            middle, near, far = np.asarray(picture)[60, [80, 93, 159]]
        self.assertEqual([middle[3], far[3]], [255, 0])
        self.assertTrue(near[0] > 250 and 30 < near[3] < 200, near)


if __name__ == "__main__":
    harness.main()
