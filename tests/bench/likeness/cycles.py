"""Runs in Blender: blender -b -P cycles.py -- SCENE.glb SKY.hdr OUT.npy WIDTH HEIGHT SAMPLES

Writes linear light, with the top row first.
"""
import math
import sys

import bpy
import numpy as np

np.bool = bool  # Debian 12's importer is older than its numpy
model, sky, output, width, height, samples = sys.argv[sys.argv.index("--") + 1:]

bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=model)
scene = bpy.context.scene
scene.camera = next(each for each in scene.objects if each.type == "CAMERA")
for light in bpy.data.lights:
    light.angle = 2 * math.atan(0.05)  # glTF gives a sun no width; this is SUN_RADIUS

scene.world = bpy.data.worlds.new("sky")
scene.world.use_nodes = True
tree = scene.world.node_tree
panorama = tree.nodes.new("ShaderNodeTexEnvironment")
panorama.image = bpy.data.images.load(sky)
tree.links.new(panorama.outputs["Color"], tree.nodes["Background"].inputs["Color"])

scene.render.engine = "CYCLES"
scene.render.resolution_x, scene.render.resolution_y = int(width), int(height)
scene.cycles.samples, scene.cycles.use_denoising = int(samples), False
scene.cycles.pixel_filter_type = "BOX"  # as multisampling has
scene.render.image_settings.file_format = "OPEN_EXR"
scene.render.filepath = output + ".exr"
bpy.ops.render.render(write_still=True)
pixels = np.array(bpy.data.images.load(scene.render.filepath).pixels, np.float32)
np.save(output, pixels.reshape(int(height), int(width), 4)[::-1, :, :3])
