// The browser's pictures beside the desktop's, which the system tests hold to a ray tracer's.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { launch } from "./browser.js";
import { filesIn, mooncube, openStage, pixelsOf, PROGRAM, scratch, until } from "./stage.js";

const [WIDTH, HEIGHT] = [320, 240];
const browser = await launch();
after(() => browser.close());
const { page, heard, play } = await openStage(browser, {
  viewport: { width: WIDTH, height: HEIGHT },
});

function meanDifference(a, b) {
  return a.reduce((sum, byte, i) => sum + Math.abs(byte - b[i]), 0) / (WIDTH * HEIGHT * 3);
}

// The two rasterisers filter textures and round edges differently, hence `most`, in levels of 255.
async function compare(name, scene, files, main, { most = 3, msaa = 0 } = {}) {
  const size = `${WIDTH}x${HEIGHT}`;
  mooncube("render", scene, "-o", "out.png", "--size", size, "--msaa", msaa, "--time", 0.25);
  const address = `time=0.25&hud=0&msaa=${msaa}`;
  assert.equal(await play(files, { main, storageKey: name, address }), null);
  await until(() => page.evaluate(() => window.paused), "the pause");
  const wanted = await pixelsOf(page, readFileSync(join(scratch, "out.png")));
  const png = await page.screenshot();
  const difference = meanDifference(await pixelsOf(page, png), wanted);
  const kept = join(dirname(PROGRAM), `failed-in-browser-${name}.png`);
  if (difference > most) writeFileSync(kept, png);
  assert.ok(difference <= most, `off by ${difference.toFixed(2)} on average; see ${kept}`);
  assert.deepEqual([...heard.error, ...heard.warning.filter((line) => /INVALID/.test(line))], []);
}

function compareScript(name, script, options, others = {}) {
  const files = { ...others, "main.lua": script };
  for (const [file, content] of Object.entries(files)) writeFileSync(join(scratch, file), content);
  return compare(name, "main.lua", files, "main.lua", options);
}

const scripts = filesIn("scripts");
for (const name of mooncube("examples").match(/^\w+/gm))
  test(`the example ${name}`, () => {
    const main = `${name}.lua` in scripts ? `${name}.lua` : `${name}/main.lua`;
    return compare(name, `example:${name}`, scripts, main);
  });

test("shadows, glass, lines and points, with samples", () =>
  compareScript(
    "passes",
    `camera.position = {3, 3, 5} light{direction = {-1, -2, -1}, shadows = true}
    plane{scale = 6, y = -1} torus{color = "#4080ff80", scale = 2} cube{x = 1, color = "red"} axes()
    shape{mesh = mesh{positions = {{-2, 1}, {2, 1}}, mode = "points"}, material = material{point_size = 9}}`,
    { most: 1, msaa: 4 },
  ));

test("the studio look's maps, under a sky with a sun", () => {
  const sky = Buffer.alloc(128 * 64 * 4, Uint8Array.of(60, 90, 150, 127));
  sky.set([200, 180, 150, 138], (20 * 128 + 20) * 4);
  return compareScript(
    "maps",
    `scene.look, scene.sky, camera.position = "studio", "sky.hdr", {0, 1.5, 2.5}
    local function map(pixel) return texture{width = 32, height = 32, pixel = pixel} end
    local stripes = map(function(x, y) return x // 4 % 2, 0.3 + y / 50, y // 8 % 2 end)
    sphere{scale = 1.6, material = material{metallic = 1, roughness = 1, emissive = "#420",
      normal_map = map(function(x) return 0.5 + math.sin(x) / 3, 0.5, 1 end),
      metallic_roughness_map = stripes, occlusion_map = stripes, emissive_map = stripes}}
    plane{y = -0.8, scale = 5}`,
    { most: 1 },
    { "sky.hdr": Buffer.concat([Buffer.from("#?RADIANCE\n\n-Y 64 +X 128\n"), sky]) },
  );
});

test("compressed models", () => {
  const { "roof.drc": draco, "roof-meshopt.glb": meshopt } = filesIn("tests/fixtures");
  const packed = { bufferView: 0, attributes: { POSITION: 0 } };
  const extensions = { KHR_draco_mesh_compression: packed };
  const gltf = JSON.stringify({
    asset: { version: "2.0" },
    extensionsRequired: Object.keys(extensions),
    buffers: [{ uri: "roof.drc", byteLength: draco.length }],
    bufferViews: [{ buffer: 0, byteLength: draco.length }],
    accessors: [
      { count: 4, type: "VEC3", componentType: 5126 },
      { count: 6, type: "SCALAR", componentType: 5123 },
    ],
    meshes: [{ primitives: [{ attributes: packed.attributes, indices: 1, extensions }] }],
    nodes: [{ mesh: 0 }],
  });
  const files = { "a.glb": meshopt, "b.gltf": gltf, "roof.drc": draco };
  const script = `model{file = "a.glb", x = -1} model{file = "b.gltf", x = 1}`;
  return compareScript("models", script, { most: 0.5 }, files);
});

for (const [name, text] of Object.entries({
  latin: "AVATAR Työ é\\u{301}",
  cyrillic: "Привет, κόσμε",
  hebrew: "שלום עולם 123",
  arabic: "مرحبا بالعالم",
  mixed: "one שתיים three",
}))
  test(`text: ${name}`, () =>
    compareScript(
      name,
      `scene.background = "black" camera.position = {0, 0, 8} label{text = "${text}", size = 1}`,
      {
        most: 0.8,
      },
    ));
