// The desktop's GLSL in Chromium: its pictures, its mistakes, and what `export` refuses.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { launch } from "./browser.js";

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const PROGRAM = resolve(process.env.MOONCUBE ?? inProject("build/mooncube"));
const SCENES = inProject("tests/shaders");
const [WIDTH, HEIGHT] = [300, 200];
const folder = mkdtempSync(join(tmpdir(), "mooncube-"));
let browser, page;

function mooncube(...words) {
  return execFileSync(PROGRAM, words, { cwd: folder, stdio: "pipe" });
}

const WITH_FRAGMENT = 'cube { material = material { shader = shader { fragment = "a.frag" } } }';

// The body is on line 4.
function fragment(body, version = 330) {
  return `#version ${version}\nout vec4 result;\nvoid main() { result = vec4(0, 1, 0, 1);\n${body}\n}`;
}

// Runs in the page. The player is left for the tests to drive.
async function setUp() {
  window.modules = 0;
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct: (Module, given) => (window.modules++, new Module(...given)),
  });
  window.pixelsOf = async (blob) => {
    const bitmap = await createImageBitmap(blob);
    const canvas = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
    canvas.drawImage(bitmap, 0, 0);
    return [...canvas.getImageData(0, 0, bitmap.width, bitmap.height).data];
  };
  const container = document.body.appendChild(document.createElement("div"));
  let settle, fault;
  const player = await window.mooncube.createPlayer(container, {
    shown: () => settle(),
    fault(problem) {
      fault = problem && `${problem.file}:${problem.line}: ${problem.message}`;
      if (fault) settle();
    },
  });
  window.play = async (texts, [width, height]) => {
    container.style.cssText = `position: fixed; width: ${width}px; height: ${height}px`;
    const encoder = new TextEncoder();
    const files = new Map(texts.map(([name, text]) => [name, encoder.encode(text)]));
    await new Promise((done) => {
      settle = done;
      player.open({ name: "test", main: texts[0][0], files, storageKey: "test", timeout: 300 });
    });
    const pixels = fault ? [] : await window.pixelsOf(await player.picture());
    return { fault, pixels };
  };
}

// The first file is the scene.
function play(files, size = [8, 8]) {
  return page.evaluate((given) => window.play(...given), [Object.entries(files), size]);
}

function read(...names) {
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(SCENES, name), "utf8")]));
}

before(async () => {
  mooncube("export", join(SCENES, "tutorials.lua"), "-o", "page.html");
  const path = join(folder, "page.html");
  writeFileSync(path, readFileSync(path, "utf8").replace('id="scene"', ""));
  browser = await launch();
  page = await browser.newPage();
  await page.goto(`${pathToFileURL(path)}#hud=0&msaa=0`);
  await page.evaluate(setUp);
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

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
  const names = mooncube("check", join(SCENES, "language.lua")).toString().trim().split("\n");
  const { fault, pixels } = await play(read("language.lua"), [names.length, 1]);
  assert.equal(fault, null);
  assert.deepEqual(
    names.map((name, i) => `${name}: ${pixels.slice(4 * i, 4 * i + 4)}`),
    names.map((name) => `${name}: 51,102,153,255`),
  );
});

test("shaders from tutorials give the desktop's picture", async () => {
  const size = `${WIDTH}x${HEIGHT}`;
  mooncube("render", join(SCENES, "tutorials.lua"), "--size", size, "--msaa", "0", "-o", "a.png");
  const wanted = await page.evaluate(
    (bytes) => window.pixelsOf(new Blob([new Uint8Array(bytes)])),
    [...readFileSync(join(folder, "a.png"))],
  );
  const { fault, pixels } = await play(read("tutorials.lua", "lights.glsl"), [WIDTH, HEIGHT]);
  assert.equal(fault, null);
  assert.equal(pixels.length, wanted.length);
  // The two rasterisers place edges and filter pictures a little differently.
  const wrong = pixels.filter((value, i) => Math.abs(value - wanted[i]) > 12).length;
  assert.ok(wrong < 0.003 * wanted.length, `${wrong} of ${wanted.length} values differ`);
});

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
  writeFileSync(join(folder, "a.lua"), WITH_FRAGMENT);
  writeFileSync(join(folder, "a.frag"), fragment('#include "wide.glsl"', 400));
  writeFileSync(join(folder, "wide.glsl"), "\nresult.r = float(sqrt(double(uv.x)));");
  const done = spawnSync(PROGRAM, ["export", "a.lua", "-o", "a.html"], { cwd: folder });
  assert.equal(done.status, 1);
  assert.match(done.stderr.toString(), /^wide\.glsl:2: WebGL 2 cannot .*doubles/);
  assert.ok(!existsSync(join(folder, "a.html")));
});
