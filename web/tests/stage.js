// What the tests share: the program, a scratch folder, pixels, and a page with the player alone.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { inflateSync } from "node:zlib";

const PATIENCE = 120_000;

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const PROGRAM = resolve(process.env.MOONCUBE ?? inProject("build/mooncube"));
export const scratch = mkdtempSync(join(tmpdir(), "mooncube-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const [RED, GREEN, BLUE] = ["255 0 0", "0 255 0", "0 0 255"];

/** Writes a file under the scratch folder, and gives its path. */
export function write(name, content) {
  const path = join(scratch, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

export function mooncube(...words) {
  return execFileSync(PROGRAM, words.map(String), { cwd: scratch, stdio: "pipe" }).toString();
}

/** Gives the page's address. */
export function exportScript(name, script, ...options) {
  write(`${name}.lua`, script);
  mooncube("export", `${name}.lua`, "-o", `${name}.html`, ...options);
  return pathToFileURL(join(scratch, `${name}.html`)).href;
}

/** All the files under a folder of the project, by their paths from it. */
export function filesIn(folder) {
  const path = (name) => join(inProject(folder), name);
  const names = readdirSync(path(""), { recursive: true });
  const files = names.filter((name) => statSync(path(name)).isFile());
  return Object.fromEntries(files.map((name) => [name, readFileSync(path(name))]));
}

/** Gives the first answer that is truthy. */
export async function until(ask, what) {
  for (const began = Date.now(); Date.now() - began < PATIENCE; await setTimeout(20)) {
    const answer = await ask();
    if (answer) return answer;
  }
  assert.fail(`never saw ${what ?? ask}`);
}

/** The RGBA bytes of a PNG, as the browser decodes it. */
export async function pixelsOf(page, png) {
  const text = await page.evaluate(async (given) => {
    const bitmap = await createImageBitmap(new Blob([Uint8Array.fromBase64(given)]));
    const pen = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
    pen.drawImage(bitmap, 0, 0);
    return new Uint8Array(pen.getImageData(0, 0, bitmap.width, bitmap.height).data).toBase64();
  }, png.toString("base64"));
  return Buffer.from(text, "base64");
}

/** The screen's colour in the middle of a box, as "red green blue". */
export async function colorIn(page, { x = 0, y = 0, width, height }) {
  const clip = { x: Math.round(x + width / 2), y: Math.round(y + height / 2), width: 1, height: 1 };
  const png = await page.screenshot({ clip, caret: "initial" });
  // No filter changes a PNG's first pixel, so the page is not needed to decode it.
  const parts = [];
  for (let at = png.indexOf("IDAT"); at > 0; at = png.indexOf("IDAT", at + 4))
    parts.push(png.subarray(at + 4, at + 4 + png.readUInt32BE(at - 4)));
  return inflateSync(Buffer.concat(parts)).subarray(1, 4).join(" ");
}

export function shows(page, color) {
  const isShown = async () => (await colorIn(page, page.viewportSize())) === color;
  return until(isShown, `the colour ${color}`);
}

/** What a page writes to the console, by its kind, and its exceptions among the errors. */
export function listen(page) {
  const heard = { log: [], error: [], warning: [] };
  page.on("console", (message) => heard[message.type()]?.push(message.text()));
  page.on("pageerror", (error) => heard.error.push(String(error)));
  return heard;
}

let barePage;

function bareAddress() {
  if (barePage) return barePage;
  barePage = exportScript("bare", "local unused = shader");
  const html = readFileSync(new URL(barePage), "utf8");
  writeFileSync(new URL(barePage), html.replace(/<script[^>]* id="scene">.*?<\/script>/s, ""));
  return barePage;
}

// Runs in the page.
async function setUp() {
  document.body.style.cssText = "position: fixed; inset: 0; margin: 0";
  let settle;
  window.player = await window.mooncube.createPlayer(document.body, {
    shown: () => settle?.(null),
    fault: (fault) => fault && settle?.(`${fault.file}:${fault.line}: ${fault.message}`),
    paused: (paused) => (window.paused = paused),
    print: (line) => window.onPrint?.(line),
  });
  window.player.focus();
  window.outcomeOf = (act, packed) =>
    new Promise((resolve) => {
      settle = resolve;
      act(new Map(packed.map(([name, text]) => [name, Uint8Array.fromBase64(text)])));
    });
}

function packed(files) {
  const entries = Object.entries(typeof files === "string" ? { "main.lua": files } : files);
  return entries.map(([name, content]) => [name, Buffer.from(content).toString("base64")]);
}

/**
 * `play` and `save` take a script, or files by name. They give the fault that kept it from being
 * shown, or null. `prepare` runs in the page before any of its own code.
 */
export async function openStage(browser, options = {}, prepare) {
  const page = await browser.newPage({ viewport: { width: 200, height: 150 }, ...options });
  page.setDefaultTimeout(PATIENCE);
  const heard = listen(page);
  if (prepare) await page.addInitScript(prepare);
  await page.goto(bareAddress());
  await page.evaluate(setUp);
  return {
    page,
    heard,
    play(files, { address = "", ...settings } = {}) {
      for (const lines of Object.values(heard)) lines.length = 0;
      const scene = { name: "test", main: "main.lua", storageKey: "test", timeout: 300 };
      return page.evaluate(
        ([all, scene, address]) => {
          location.hash = address;
          return window.outcomeOf((files) => window.player.open({ ...scene, files }), all);
        },
        [packed(files), { ...scene, ...settings }, address],
      );
    },
    save: (files) =>
      page.evaluate((all) => window.outcomeOf((f) => window.player.save(f), all), packed(files)),
    prints: (line) => until(() => heard.log.includes(line), `the line "${line}"`),
  };
}
