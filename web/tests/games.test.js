// The gamepad, the locked mouse and the screen layer, as a script meets them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { launch } from "./browser.js";
import { colorIn, GREEN, openStage, until } from "./stage.js";

const browser = await launch();
after(() => browser.close());
// Chromium has no virtual gamepad, so the page is given its list.
const { page, heard, play, prints } = await openStage(browser, {}, () => {
  Object.assign(window, { pads: [null], looks: 0 });
  navigator.getGamepads = () => (window.looks++, window.pads);
});

async function ask() {
  const count = heard.log.length;
  await page.keyboard.press("p");
  return until(() => heard.log[count]);
}

test("a gamepad comes and goes, and only a scene that uses one looks for it", async () => {
  await play(`on_key("p", function() print "idle" end)`);
  await ask();
  assert.equal(await page.evaluate(() => window.looks), 0);
  await play(`local function show() print(pad.left_x, pad.left_y, pad.right_x, pad.left_trigger) end
    on_key("pad:start", show) on_key_up("pad:start", show)`);
  await page.evaluate(() => {
    const buttons = Object.assign([], { 6: { value: 0.5 }, 9: { pressed: true } });
    window.pads = [null, { connected: true, mapping: "standard", axes: [0.5, -1, 0.1], buttons }];
  });
  await prints("0.5\t1.0\t0.0\t0.5");
  await page.evaluate(() => (window.pads = []));
  await prints("0.0\t0.0\t0.0\t0.0");
});

const isHeld = (wanted) =>
  until(async () => wanted === (await page.evaluate(() => !!document.pointerLockElement)));

test("a click locks the mouse, and the scene hears when the browser ends that", async () => {
  await page.locator("canvas").blur();
  await play(`mouse.locked = true local turned = 0 cube()
    on_update(function() turned = turned + mouse.dx end)
    on_click(function(hit) print(hit and "hit") turned = 0 end)
    on_key("p", function() print(mouse.locked) end) on_key("t", function() print(turned) end)
    on_key("e", error) after(0.1, function() print(mouse.locked) end)`);
  await prints("false");
  await page.mouse.click(5, 5);
  await isHeld(true);
  await page.mouse.click(5, 5);
  await prints("hit");
  await page.locator("canvas").evaluate((canvas) => {
    for (let i = 0; i < 3; i++)
      canvas.dispatchEvent(new PointerEvent("pointermove", { movementX: 500, bubbles: true }));
  });
  await until(() => page.keyboard.press("t").then(() => heard.log.includes("1500.0")));
  await page.evaluate(() => document.exitPointerLock());
  await until(async () => (await ask()) === "false");
  await page.mouse.click(5, 5);
  await isHeld(true);
  await page.keyboard.press("e");
  await isHeld(false);
});

test("a panel shows its picture, and a label its own font", async () => {
  await play({
    "wide.ttf": readFileSync("/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf"),
    // In the built-in font the dots are so narrow that the block would lie left of the middle.
    "main.lua": `label { "....█", font = "wide.ttf", anchor = "left", size = 43, color = "blue" }
      local skin = texture { width = 1, height = 1, pixel = function() return "lime" end }
      panel { anchor = "bottom left", size = 20, texture = skin } scene.view_cube = false`,
  });
  await until(async () => (await colorIn(page, page.viewportSize())) === "0 0 255");
  assert.equal(await colorIn(page, { y: 130, width: 20, height: 20 }), GREEN);
  assert.deepEqual(heard.error, []);
});
