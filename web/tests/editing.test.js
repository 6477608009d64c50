// A drag in the scene, which changes the playground's text.
import assert from "node:assert/strict";
import test from "node:test";
import { comesTo, pageWith, profile } from "./playground_driver.js";
import { RED } from "./stage.js";

const script = (x) => `scene.view_cube = false
camera.position, camera.projection = { 0, 0, 5 }, "orthographic"
camera.height = scene.height / 100
local a = 1
cube { x = ${x}, scale = 3, material = material { color = "red", unlit = true } }`;

test("a drag changes the text, as one step of the editor's undo", async (t) => {
  const browser = await profile(t, { viewport: { width: 1400, height: 480 } });
  const tab = await browser.open(pageWith({ "scene.lua": script("a - 1") }));
  const { mouse } = tab.page;
  await tab.shows(RED);
  await tab.button("Inspect (F2)").click();
  await comesTo(async () => (await tab.find("canvas").boundingBox()).width, 860);
  await tab.shows(RED);
  const box = await tab.find("canvas").boundingBox();
  const [x, y] = [Math.round(box.x + box.width / 2 + 20), Math.round(box.y + box.height / 2 + 10)];
  await mouse.click(x, y);
  await mouse.down();
  await mouse.move(x + 50, y, { steps: 3 });
  await tab.keys.press("Tab"); // which must take the next number, and not the focus
  await mouse.up();
  await comesTo(tab.code, /cube \{ x = a - 0\.[45]\d*, scale/);
  assert.match(await tab.code(), /local a = 1\n/);

  await tab.focusEditor();
  await tab.keys.press("Control+z");
  await tab.holds(script("a - 1"));
});
