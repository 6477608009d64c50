// The desktop's GLSL in Chromium: its pictures, its mistakes, and what `export` refuses.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch } from "./browser.js";
import { inProject, mooncube, openStage, pixelsOf, PROGRAM, scratch, write } from "./stage.js";

const SCENES = inProject("tests/shaders");
const [WIDTH, HEIGHT] = [300, 200];

const WITH_FRAGMENT = 'cube { material = material { shader = shader { fragment = "a.frag" } } }';

// The body is on line 4.
function fragment(body, version = 330) {
  return `#version ${version}\nout vec4 result;\nvoid main() { result = vec4(0, 1, 0, 1);\n${body}\n}`;
}

function countModules() {
  window.modules = 0;
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct: (Module, given) => (window.modules++, new Module(...given)),
  });
}

const browser = await launch();
after(() => browser.close());
const stage = await openStage(
  browser,
  { viewport: { width: WIDTH, height: HEIGHT } },
  countModules,
);
const { page } = stage;

// The first file is the scene.
async function play(files, size = [8, 8]) {
  await page.evaluate(([width, height]) => {
    document.body.style.cssText = `position: fixed; width: ${width}px; height: ${height}px`;
  }, size);
  await stage.play(files, { main: Object.keys(files)[0], address: "time=0&hud=0&msaa=0" });
  const png = await page.evaluate(async () =>
    (await (await window.player.picture()).bytes()).toBase64(),
  );
  const fault = stage.heard.error[0] ?? null; // which may have come with the first picture
  return { fault, pixels: [...(await pixelsOf(page, Buffer.from(png, "base64")))] };
}

function read(...names) {
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(SCENES, name), "utf8")]));
}

test("the translator starts only for a shader that needs it", async () => {
  for (const [body, modules] of [
    ["result.r = 1.0;", 0],
    ["result.r = 1;", 1],
    ["result.r = 2;", 1],
  ]) {
    const { pixels } = await play({ "a.lua": WITH_FRAGMENT, "a.frag": fragment(body) }, [1, 1]);
    assert.deepEqual(pixels, [255, 255, 0, 255]);
    assert.equal(await page.evaluate(() => window.modules), modules);
  }
});

test("what GLSL ES lacks of the language works", async () => {
  mooncube("export", join(SCENES, "language.lua"), "-o", "language.html");
  const names = mooncube("check", join(SCENES, "language.lua")).trim().split("\n");
  const { fault, pixels } = await play(read("language.lua"), [names.length, 1]);
  assert.equal(fault, null);
  assert.deepEqual(
    names.map((name, i) => `${name}: ${pixels.slice(4 * i, 4 * i + 4)}`),
    names.map((name) => `${name}: 51,102,153,255`),
  );
});

async function compareWithDesktop(main, ...others) {
  const size = `${WIDTH}x${HEIGHT}`;
  mooncube("render", join(SCENES, main), "--size", size, "--msaa", "0", "-o", "a.png");
  const wanted = await pixelsOf(page, readFileSync(join(scratch, "a.png")));
  const { fault, pixels } = await play(read(main, ...others), [WIDTH, HEIGHT]);
  assert.equal(fault, null);
  assert.equal(pixels.length, wanted.length);
  // The two rasterisers place edges and filter pictures a little differently.
  const wrong = pixels.filter((value, i) => Math.abs(value - wanted[i]) > 12).length;
  assert.ok(wrong < 0.003 * wanted.length, `${wrong} of ${wanted.length} values differ`);
}

test("shaders from tutorials give the desktop's picture", () =>
  compareWithDesktop("tutorials.lua", "lights.glsl"));

test("so do tangents, a surface, a float canvas and an effect", () =>
  compareWithDesktop("course.lua"));

test("a mistake, an endless loop and the impossible are named at their lines", async () => {
  for (const [body, said] of [
    ["float one = 1;\nresult.r = oops;", /^a\.frag:5: 'oops'/],
    ["while (result.g > 0) result.r += 1;", /^a\.frag:4: .*endless/],
    ["\nresult.r = gl_PrimitiveID;", /^a\.frag:5: WebGL 2 cannot/],
  ]) {
    const { fault } = await play({ "a.lua": WITH_FRAGMENT, "a.frag": fragment(body) });
    assert.match(fault ?? "", said);
  }
});

test("export names what WebGL 2 cannot do, and writes nothing", () => {
  write("a.lua", WITH_FRAGMENT);
  write("a.frag", fragment('#include "wide.glsl"', 400));
  write("wide.glsl", "\nresult.r = float(sqrt(double(uv.x)));");
  const done = spawnSync(PROGRAM, ["export", "a.lua", "-o", "a.html"], { cwd: scratch });
  assert.equal(done.status, 1);
  assert.match(done.stderr.toString(), /^wide\.glsl:2: WebGL 2 cannot .*doubles/);
  assert.ok(!existsSync(join(scratch, "a.html")));
});
