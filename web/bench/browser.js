// Measures the player and the playground in Chromium, for tests/bench/bench.py. It prints JSON.
import { statSync } from "node:fs";
import { join } from "node:path";
import { exportScript, mooncube, openStage, scratch, until } from "../tests/stage.js";
import { addressOf, inBrowser, median, picturesOf, race, timesOf, watchedPage } from "./timing.js";

const SIDE = Number(process.env.SIDE ?? 316);
const RUNS = Number(process.env.RUNS ?? 5);

const megabytes = (name) => statSync(join(scratch, name)).size / 1e6;

// In a new browser each time, so that no shader is cached.
async function firstPicture(name) {
  const first = async (browser) =>
    (await picturesOf(await watchedPage(browser, addressOf(name)), 1))[0].time;
  return median(await timesOf(RUNS, () => inBrowser(first)));
}

async function keystroke(browser) {
  const script = "cube { material = material { unlit = true } }.color = { 0, 0, 0 } -- ";
  const page = await watchedPage(browser, exportScript("typed", script, "--edit"));
  await picturesOf(page, 1);
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+End");
  for (let i = 0; i < " } -- ".length; i++) await page.keyboard.press("ArrowLeft");
  const times = await timesOf(21, async (i) => {
    await page.keyboard.press("Shift+ArrowLeft");
    await page.waitForTimeout(300);
    await page.keyboard.press(i % 2 ? "0" : "1");
    await page.waitForTimeout(500);
    const delay = (color) =>
      window.pictures.find((each) => each.time > window.typedAt && each.color === color)?.time -
      window.typedAt;
    return until(() => page.evaluate(delay, i % 2 ? "0 0 0" : "0 0 255"));
  });
  return { median: median(times), worst: Math.max(...times) };
}

// Runs in the page.
function noteHoldings() {
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...given) => {
    const instance = await instantiate(...given);
    window.memory = instance.exports.memory;
    return instance;
  };
  window.objects = new Set();
  const { prototype } = WebGL2RenderingContext;
  for (const name of Object.keys(prototype).filter((name) => /^(create|delete)/.test(name))) {
    const call = prototype[name];
    prototype[name] = function (given) {
      const made = call.call(this, given);
      if (made) window.objects.add(made);
      else window.objects.delete(given);
      return made;
    };
  }
}

async function reloads(browser) {
  const { page, play, save } = await openStage(browser, {}, noteHoldings);
  const devTools = await page.context().newCDPSession(page);
  const script = (i) => `local s = keep{n = 0} s.n = s.n + 1 label("save " .. s.n)
    local skin = texture{width = 64, height = 64, pixel = function(x) return x / 64, ${i} / 1000, 0 end}
    for x = 1, 300 do cube{x = x, texture = skin} end ${i % 4 === 1 ? "mistake()" : ""}`;
  const held = [];
  await play(script(0));
  for (let i = 1; i <= 1100; i++) {
    await save(script(i));
    if (i % 1000 !== 100) continue;
    await page.waitForTimeout(500);
    await devTools.send("Runtime.discardConsoleEntries");
    await devTools.send("HeapProfiler.collectGarbage");
    const { usedSize } = await devTools.send("Runtime.getHeapUsage");
    const [bytes, objects] = await page.evaluate(() => [
      window.memory.buffer.byteLength,
      window.objects.size,
    ]);
    held.push({ program: bytes / 2 ** 20, page: usedSize / 2 ** 20, objects });
  }
  return held;
}

mooncube("export", "example:ten_cubes", "-o", "ten_cubes.html");
mooncube("export", "--edit", "-o", "playground.html");
const pages = {};
for (const name of ["ten_cubes", "playground"])
  pages[name] = { size: megabytes(`${name}.html`), first: await firstPicture(`${name}.html`) };
// Only two runs, as a frame takes seconds on the software rasteriser.
const races = {
  "spinning cubes": await race(["grid.lua", "spin", SIDE], ["three_grid.js", SIDE], 2),
  "animate, in view": await race(["crowd.lua", "wave", SIDE, "shown"], ["three_wave.js", SIDE], 2),
};
const [typing, held] = [await inBrowser(keystroke), await inBrowser(reloads)];
console.log(JSON.stringify({ pages, races, typing, held }));
