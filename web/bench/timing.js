// Times the pictures of a page in Chromium, ours or three.js'.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { launch } from "../tests/browser.js";
import { inProject, mooncube, scratch, until } from "../tests/stage.js";

const viewport = { width: 1280, height: 720 };

export const median = (numbers) => [...numbers].sort((a, b) => a - b)[numbers.length >> 1];
export const addressOf = (name) => pathToFileURL(join(scratch, name)).href;

export async function inBrowser(use) {
  const browser = await launch();
  try {
    return await use(browser);
  } finally {
    await browser.close();
  }
}

export async function timesOf(count, measure) {
  const times = [];
  while (times.length < count) times.push(await measure(times.length));
  return times;
}

// Runs in the page. After each turn that draws to the canvas, it waits for the rasteriser by reading
// the middle pixel, and notes that with the time.
function notePictures() {
  window.pictures = [];
  let isDue = false;
  const note = (gl) => {
    const pixel = new Uint8Array(4);
    const [x, y] = [gl.drawingBufferWidth >> 1, gl.drawingBufferHeight >> 1];
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl.readPixels(x, y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    window.pictures.push({ time: performance.now(), color: pixel.slice(0, 3).join(" ") });
    isDue = false;
  };
  const { prototype } = WebGL2RenderingContext;
  for (const name of ["blitFramebuffer", "drawArrays", "drawElements", "drawElementsInstanced"]) {
    const draw = prototype[name];
    prototype[name] = function (...given) {
      draw.apply(this, given);
      if (isDue || this.getParameter(this.DRAW_FRAMEBUFFER_BINDING)) return;
      isDue = true;
      queueMicrotask(() => note(this));
    };
  }
  addEventListener("keydown", (event) => (window.typedAt = event.timeStamp), true);
}

export async function watchedPage(browser, address) {
  const page = await browser.newPage({ viewport });
  await page.addInitScript(notePictures);
  await page.goto(address);
  return page;
}

export function picturesOf(page, count) {
  return until(() => page.evaluate((n) => window.pictures.length >= n && window.pictures, count));
}

async function frameTime(page) {
  const times = (await picturesOf(page, 7)).slice(1, 7).map(({ time }) => time);
  await page.close();
  return median(times.slice(1).map((time, i) => time - times[i]));
}

async function threePage(browser, [module, ...given]) {
  const entryPoints = [inProject(`web/bench/${module}`)];
  const bundle = await build({ entryPoints, bundle: true, write: false, globalName: "rival" });
  const page = await watchedPage(browser, "about:blank");
  await page.addScriptTag({ content: bundle.outputFiles[0].text });
  await page.evaluate((all) => window.rival.start(...all), given);
  return page;
}

/** The frame times of a script in tests/bench and a module here, each followed by its arguments. */
export async function race([script, ...given], rival, runs) {
  const options = ["-o", "race.html", "--msaa", 0, "--timeout", 600, "--", ...given];
  mooncube("export", inProject(`tests/bench/${script}`), ...options);
  const rounds = await inBrowser((browser) =>
    timesOf(runs, async () => [
      await frameTime(await watchedPage(browser, addressOf("race.html") + "#hud=0")),
      await frameTime(await threePage(browser, rival)),
    ]),
  );
  const [ours, theirs] = [0, 1].map((i) => Math.min(...rounds.map((round) => round[i])));
  return { ours, theirs };
}
