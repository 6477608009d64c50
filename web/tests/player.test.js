// The player as a program in a page: saves, faults, stored values, and what it asks of the browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "./browser.js";
import {
  BLUE,
  exportScript,
  GREEN,
  inProject,
  listen,
  openStage,
  RED,
  shows,
  until,
  write,
} from "./stage.js";

const solid = (color) => `local c = cube{color = "${color}", material = material{unlit = true}} `;

function countDraws() {
  const { drawElementsInstanced } = WebGL2RenderingContext.prototype;
  window.draws = 0;
  WebGL2RenderingContext.prototype.drawElementsInstanced = function (...given) {
    window.draws++;
    drawElementsInstanced.apply(this, given);
  };
}

const browser = await launch();
after(() => browser.close());
const { page, heard, play, save, prints } = await openStage(browser, {}, countDraws);

function drawsInFrames(count) {
  return page.evaluate(async (count) => {
    const before = window.draws;
    for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
    return window.draws - before;
  }, count);
}

test("a save keeps values, and a mistake leaves the last good scene", async () => {
  const counter = `local s = keep{n = 0} on_key("k", function() s.n = s.n + 1 print("n", s.n) end)`;
  await play(solid("red") + counter, { address: "hud=0" });
  await page.keyboard.press("k");
  await prints("n\t1");
  assert.equal(await save(solid("blue") + counter), null);
  assert.match(await save(solid("lime") + "\ncube{colr = 1}"), /^main\.lua:2: .*colr/);
  assert.match(heard.error[0], /^main\.lua:2: .*colr/);
  await page.keyboard.press("k");
  await prints("n\t2");
  await shows(page, BLUE);
});

test("files are found by any path to them, and a near miss is named", async () => {
  const files = { "lib/é.lua": "return 7", "Data.txt": "\ufeffa\r\n" };
  const script = `print(dofile "./x/../lib/e\u0301.lua") print(select(2, io.open "data.txt"))`;
  await play({ ...files, "main.lua": script });
  await prints("7");
  assert.match(heard.log[1], /did you mean 'Data\.txt'/);
  assert.match(await save({ ...files, "main.lua": `require "later"` }), /later/);
  assert.equal(await save({ "later.lua": "", "main.lua": `require "later"` }), null);
});

test("the page runs on during an endless load, and the next save ends that", async () => {
  await play(solid("red"));
  void save(`print "stuck" while true do end`).catch(() => {});
  await prints("stuck");
  assert.equal(await save(solid("lime")), null);
  assert.deepEqual(heard.error, []);
});

test("nothing is heard of a scene once another has been opened", async () => {
  await page.evaluate(() => {
    window.lines = [];
    window.onPrint = (line) => {
      if (window.lines.push(line) > 1) return;
      const files = new Map([["main.lua", new TextEncoder().encode('print "new"')]]);
      window.player.open({ name: "new", main: "main.lua", storageKey: "new", files });
    };
  });
  await play(`print "first" print "second"`);
  await prints("new");
  assert.deepEqual(await page.evaluate(() => window.lines), ["first", "new"]);
  await page.evaluate(() => delete window.onPrint);
});

test("a browser that cannot suspend the program still stops a runaway", async () => {
  const stage = await openStage(browser, {}, () => delete WebAssembly.Suspending);
  const fault = await stage.play("\nwhile true do end", { timeout: 0.3 });
  assert.match(fault, /^main\.lua:2: timeout/);
  const answering = `on_key("k", function() print "alive" end)`;
  assert.equal(await stage.play(answering, { timeout: 30 }), null);
  assert.match(await stage.save("while true do end"), /^main\.lua:0: stopped after \d+ s/);
  await stage.page.keyboard.press("k");
  await stage.prints("alive");

  // Of the keystrokes that follow, only the last is run.
  await stage.page.evaluate(async () => {
    for (const text of ['print "early"', 'print "late"']) {
      window.player.save(new Map([["main.lua", new TextEncoder().encode(text)]]));
      await new Promise((resolve) => setTimeout(resolve, 150));
    }
  });
  await stage.prints("late");
  assert.deepEqual(stage.heard.log, ["alive", "late"]);
  await stage.page.close();
});

test("memory and the stack have limits, after which scenes still play", async () => {
  const hoard = `local all = {}\nfor i = 1, 1e9 do all[i] = ("x"):rep(1 << 26) .. i end`;
  assert.match(await play(hoard, { memory: 1 << 20 }), /^main\.lua:2: out of memory.* 768 MiB/);
  const nest = `local function f() ("a"):gsub(".", function() table.sort({1, 2}, f) end) end f()`;
  assert.match(await save(nest), /^main\.lua:1: .*(overflow|deep)/);
  assert.equal(await save("cube()"), null);
});

test("a scene at rest or out of sight draws nothing", async () => {
  await play("cube()");
  await until(async () => (await drawsInFrames(5)) === 0, "rest");
  assert.equal(await drawsInFrames(30), 0);
  await save("cube{spin = 90}");
  assert.ok((await drawsInFrames(5)) > 0);
  await page.evaluate(() => (document.body.style.translate = "0 200vh"));
  await until(async () => (await drawsInFrames(5)) === 0, "no drawing");
  await page.evaluate(() => (document.body.style.translate = ""));
  await until(async () => (await drawsInFrames(5)) > 0, "drawing again");
});

test("it follows the size and the density of its frame", async () => {
  const stage = await openStage(browser, { deviceScaleFactor: 2 });
  await stage.play(`scene.size = {640, 480}
    on_update(function() print(scene.width .. "x" .. scene.height) end)`);
  await stage.prints("200x150");
  await stage.page.setViewportSize({ width: 120, height: 90 });
  await stage.prints("120x90");
  assert.equal(await stage.page.locator("canvas").getAttribute("width"), "240");
  await stage.page.close();
});

test("it comes back from a lost context, with the saves made meanwhile", async () => {
  const script = (color) => `local s = keep{n = 0} s.n = s.n + 1 print(s.n)
    cube{material = material{unlit = true, texture = texture{width = 1, height = 1,
      pixel = function() return "${color}" end}}}`;
  const lose = async () => {
    await page.evaluate(() => {
      const context = document.querySelector("canvas").getContext("webgl2");
      window.loser = context.getExtension("WEBGL_lose_context");
      window.loser.loseContext();
    });
    await page.getByRole("alert").waitFor();
  };
  await play(script("red"), { address: "hud=0" });
  await lose();
  await page.evaluate(() => window.loser.restoreContext());
  await shows(page, RED);
  await lose();
  const saved = save(script("lime"));
  await page.evaluate(() => window.loser.restoreContext());
  assert.equal(await saved, null);
  await shows(page, GREEN);
  assert.deepEqual([heard.log, heard.error], [["1", "2"], []]);
});

test("it never waits for a rasteriser, though Firefox gives its name", async () => {
  const stage = await openStage(browser, {}, () => {
    const { getParameter } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getParameter = function (name) {
      return name === this.RENDERER ? "llvmpipe, or similar" : getParameter.call(this, name);
    };
  });
  await stage.play(`for i = 1, 3000 do cube{scale = 0.01} end local frames = 0
    on_update(function() frames = frames + 1 scene.ambient = frames / 99 print(frames) end)`);
  await until(() => stage.heard.log.includes("15") || stage.heard.error.length);
  assert.deepEqual(stage.heard.error, []);
  await stage.page.close();
});

test("a shader's endless loop is found before anything has been drawn", async () => {
  const loop =
    "void main() { float x = uv.x;\nwhile (x > -1.0) x = abs(x); gl_FragColor = vec4(x); }";
  const main = `cube{material = material{shader = shader{fragment = "a.frag"}}}`;
  await play({ "main.lua": main, "a.frag": loop });
  assert.match(await until(() => heard.error[0]), /^a\.frag:2: .*endless/);
});

test("quit offers to play again, and Escape does not quit", async () => {
  await play(
    `print "begun" on_key("q", function() scene:quit() end) on_key("k", function() print "alive" end)`,
  );
  await page.keyboard.press("Escape");
  await drawsInFrames(3);
  await page.keyboard.press("k");
  await prints("alive");
  await page.keyboard.press("q");
  await page.getByRole("button", { name: "Play again" }).waitFor();
  await page.keyboard.press("Enter");
  await until(() => heard.log.join() === "begun,alive,begun");
});

test("store outlasts the page, even in mid-script, apart for each scene, and F8 brings back keep", async () => {
  const script = `local best, s = store{n = 0}, keep{n = 0} print(best.n .. " " .. s.n)
    on_key("k", function() best.n, s.n = 5, 6 print "set" end)
    on_key("j", function() best.n = 7 print "stuck" while true do end end)`;
  const [first, second] = [exportScript("first", script), exportScript("second", script)];
  const tab = await browser.newPage({ viewport: { width: 64, height: 64 } });
  const { log } = listen(tab);
  const says = async (action, line) => {
    log.length = 0;
    await action();
    await until(() => log.length > 0);
    assert.equal(log[0], line);
  };
  await says(() => tab.goto(first), "0 0");
  await says(() => tab.keyboard.press("k"), "set");
  await says(() => tab.goto(second), "0 0");
  const key = `mooncube values "page ${new URL(first).pathname} first" data/store`;
  assert.ok(await tab.evaluate((key) => key in localStorage, key), "the key is a stored format");
  await says(() => tab.goto(first), "5 0");
  await says(() => tab.keyboard.press("F8"), "5 6");
  await says(() => tab.keyboard.press("j"), "stuck");
  await says(() => tab.reload(), "7 0");
  await tab.close();
});

test("values of version 1 open from where a page stored them", async () => {
  const file = readFileSync(inProject("tests/fixtures/values-v1.bin"), "base64");
  const key = 'mooncube values "page /games/ tower" data/store';
  await page.evaluate((given) => localStorage.setItem(...given), [key, file]);
  const main = `local s = store{version = 3, all = {}} print(s.all[3], require("part").n)`;
  const files = { "main.lua": main, "part.lua": "return store{n = 0}" };
  await play(files, { storageKey: "page /games/ tower" });
  await prints("-65\t-9223372036854775808");
});

test("one scene cannot fill the storage that it shares", async () => {
  await play(`local s = store{text = ""} s.text = ("x"):rep(3e6)`, { storageKey: "greedy" });
  await until(() => heard.warning.some((line) => /cannot be stored/.test(line)));
  assert.ok((await page.evaluate(() => JSON.stringify(localStorage).length)) < 1e6);
});

test("kept values do not crowd out store", async () => {
  const prefix = 'mooncube values "crowded" ';
  await page.evaluate((key) => (localStorage[key] = "A".repeat(1_400_000)), `${prefix}state/other`);
  await play(`store{n = 0}.n = 1`, { storageKey: "crowded" });
  await until(() => page.evaluate((key) => key in localStorage, `${prefix}data/store`));
});

test("an exported page plays in a sandboxed frame, and makes no request", async () => {
  exportScript("framed", solid("red") + "store{n = 1}.n = 2");
  const style = "position: fixed; inset: 0; width: 100%; height: 100%; border: 0";
  const frame = `<iframe sandbox="allow-scripts" src="framed.html#hud=0" style="${style}"></iframe>`;
  const around = write("around.html", frame);
  const tab = await browser.newPage({ viewport: { width: 64, height: 64 } });
  const [{ error }, asked] = [listen(tab), []];
  tab.on("request", (request) => asked.push(request.url().replace(/.*\/|#.*/g, "")));
  await tab.goto(pathToFileURL(around).href);
  await shows(tab, RED);
  assert.deepEqual([asked, error], [["around.html", "framed.html"], []]);
  await tab.close();
});

test("without WebGL 2 the page says so", async () => {
  const tab = await browser.newPage();
  await tab.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await tab.goto(exportScript("plain", "cube()"));
  assert.match(await tab.getByRole("alert").textContent(), /needs WebGL 2/);
  await tab.close();
});
