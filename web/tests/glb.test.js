// Holds what `mooncube export` writes as glTF to Khronos' validator.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import validator from "gltf-validator";
import { mooncube, scratch, write } from "./stage.js";

const ODD_SCENES = {
  empty: "",
  "only what draws nothing": `group() light() label "text" shape() shape(mesh{positions = {}})`,
  "100,000 cubes": `for i = 1, 100000 do cube{x = i, color = {i % 7 / 7, 1, 1}} end`,
  "zero, mirrored and huge scales": `cube{scale = 0} cube{scale = {1, 0, -1}}
    cube{scale = 1e30, parent = group{scale = 1e30}} cube{angle = 3e38, spin = 3e38}`,
  "sheared and flat matrices": `local turn = mat4.rotate(40, {1, 2, 3})
    for _, scale in ipairs{{1, 2, 3}, {1, 0, 3}, {0, 0, -1}, {0, 0, 0}, {1e-30, 1, 1e30}} do
      cube{parent = cube{matrix = mat4.scale(scale) * turn}}
    end`,
  "hidden nodes": `cube{parent = group{visible = false}} light{visible = false}`,
  "a deep chain": `local node for i = 1, 999 do node = group{parent = node, x = 1} end`,
  "lines and points": `axes() axes{size = 0} grid() cube{material = material{wireframe = true}}
    for _, mode in ipairs{"lines", "line_strip", "points"} do
      shape{mesh = mesh{positions = {{0, 0}, {1, 1}}, mode = mode}, texture = "builtin:uv"}
    end`,
  "triangles with no area": `shape(mesh{positions = {{0, 0}, {0, 0}, {0, 0}}})
    shape(mesh{positions = {{0, 0}, {1, 0}, {0, 1}}, normals = {{0, 0, 9}, {0, 0, 0}, {1e-30, 0, 0}}})`,
  "65,535 vertices and one more": `local all = {} for i = 1, 3 * 65535 do all[i] = i end
    shape(mesh{positions = all, mode = "points"}) shape(surface(function(u, v) return u, v, 0 end, 255))`,
  "every kind of material": `local holes = texture{width = 3, height = 1, mipmaps = false, wrap = "mirror",
      filter = "nearest", pixel = function(x) return 1, 1, 1, x % 2 end}
    cube{material = material{texture = holes, texture2 = "builtin:moon", shininess = 1e30}, atlas = {7, 5}}
    cube{material = material{emissive = "red", glow = 1e30, double_sided = true}, color = "#fff8"}
    cube{material = material{emissive = "red", unlit = true, texture = holes}}`,
  "odd lights": `light{intensity = 0} light{intensity = 1e30, position = {1e30, 0, 0}} cube()
    cube{parent = light{direction = {0, 1, 0}, scale = 0}} light{range = 1e-30}`,
  "an orthographic camera": `cube{scale = 50} camera.projection = "orthographic"
    camera.position = {0, 1, 0} camera.near = -100`,
  "a camera's own matrix": `cube() camera.projection_matrix = mat4.orthographic(0, 1, 1, 0, -1, 1)`,
};

async function assertValid(scene) {
  mooncube("export", scene, "-o", "out.glb", "--time", "0.1");
  const { issues } = await validator.validateBytes(readFileSync(join(scratch, "out.glb")), {
    // Pictures may have any size, and a mesh keeps its UVs for whoever textures it later.
    ignoredIssues: ["IMAGE_NPOT_DIMENSIONS", "UNUSED_OBJECT", "NODE_EMPTY"],
  });
  const [ERROR, WARNING] = [0, 1];
  assert.deepEqual(
    issues.messages.filter(({ severity }) => severity === ERROR || severity === WARNING),
    [],
  );
}

for (const name of mooncube("examples").match(/^\S+/gm)) {
  test(`example:${name} is valid glTF`, () => assertValid(`example:${name}`));
}

test("valid glTF: an imported model", () => {
  mooncube("export", "example:solar_system", "-o", "first.glb");
  return assertValid("first.glb");
});

for (const [name, script] of Object.entries(ODD_SCENES)) {
  test(`valid glTF: ${name}`, () => {
    write("scene.lua", script);
    return assertValid("scene.lua");
  });
}
