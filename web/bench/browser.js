// Measures the player and the playground in Chromium, for tests/bench/bench.py. It prints JSON.
import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { launch } from "../tests/browser.js";
import { exportScript, inProject, mooncube, openStage, scratch, until } from "../tests/stage.js";

const SIDE = Number(process.env.SIDE ?? 316);
const RUNS = Number(process.env.RUNS ?? 5);
const viewport = { width: 1280, height: 720 };

const median = (numbers) => [...numbers].sort((a, b) => a - b)[numbers.length >> 1];
const megabytes = (name) => statSync(join(scratch, name)).size / 1e6;
const addressOf = (name) => pathToFileURL(join(scratch, name)).href;

async function inBrowser(use) {
  const browser = await launch();
  try {
    return await use(browser);
  } finally {
    await browser.close();
  }
}

async function timesOf(count, measure) {
  const times = [];
  while (times.length < count) times.push(await measure(times.length));
  return times;
}

// Runs in the page. After each turn that draws to the canvas, it waits for the rasteriser by reading
// the middle pixel, and notes that with the time.
function notePictures() {
  window.pictures = [];
  const { prototype } = WebGL2RenderingContext;
  for (const name of ["blitFramebuffer", "drawElementsInstanced"]) {
    const draw = prototype[name];
    prototype[name] = function (...given) {
      draw.apply(this, given);
      if (this.getParameter(this.DRAW_FRAMEBUFFER_BINDING)) return;
      const pixel = new Uint8Array(4);
      const [x, y] = [this.drawingBufferWidth >> 1, this.drawingBufferHeight >> 1];
      this.bindFramebuffer(this.READ_FRAMEBUFFER, null);
      this.readPixels(x, y, 1, 1, this.RGBA, this.UNSIGNED_BYTE, pixel);
      window.pictures.push({ time: performance.now(), color: pixel.slice(0, 3).join(" ") });
    };
  }
  addEventListener("keydown", (event) => (window.typedAt = event.timeStamp), true);
}

async function watchedPage(browser, address) {
  const page = await browser.newPage({ viewport });
  await page.addInitScript(notePictures);
  await page.goto(address);
  return page;
}

function picturesOf(page, count) {
  return until(() => page.evaluate((n) => window.pictures.length >= n && window.pictures, count));
}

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

async function frameTime(page) {
  const times = (await picturesOf(page, 7)).slice(1, 7).map(({ time }) => time);
  await page.close();
  return median(times.slice(1).map((time, i) => time - times[i]));
}

async function threePage(browser, module) {
  const entryPoints = [inProject(`web/bench/${module}`)];
  const bundle = await build({ entryPoints, bundle: true, write: false, globalName: "rival" });
  const page = await watchedPage(browser, "about:blank");
  await page.addScriptTag({ content: bundle.outputFiles[0].text });
  await page.evaluate((side) => window.rival.start(side), SIDE);
  return page;
}

async function race(browser, script, rival, ...given) {
  const options = ["-o", "race.html", "--msaa", 0, "--timeout", 600, "--", ...given];
  mooncube("export", inProject(`tests/bench/${script}`), ...options);
  // Only two, as a frame takes seconds on the software rasteriser.
  const rounds = await timesOf(2, async () => [
    await frameTime(await watchedPage(browser, addressOf("race.html") + "#hud=0")),
    await frameTime(await threePage(browser, rival)),
  ]);
  const [ours, theirs] = [0, 1].map((i) => Math.min(...rounds.map((round) => round[i])));
  return { ours, theirs };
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
const races = {
  "spinning cubes": await inBrowser((each) =>
    race(each, "grid.lua", "three_grid.js", "spin", SIDE),
  ),
  "animate, in view": await inBrowser((each) =>
    race(each, "crowd.lua", "three_wave.js", "wave", SIDE, "shown"),
  ),
};
const [typing, held] = [await inBrowser(keystroke), await inBrowser(reloads)];
console.log(JSON.stringify({ pages, races, typing, held }));
