// Keys, the mouse and fingers, as a script and the camera meet them.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "./browser.js";
import { openStage, until } from "./stage.js";

const browser = await launch();
after(() => browser.close());
const { page, heard, play, prints } = await openStage(browser, { hasTouch: true });
const devTools = await page.context().newCDPSession(page);

function binding(...names) {
  return names.map((name) => `on_key("${name}", function() print "${name}" end)`).join(" ");
}

test("keys have the desktop's names", async () => {
  const pressed = {
    a: "a",
    "Shift+B": "shift+b",
    "Control+e": "ctrl+e",
    ArrowUp: "up",
    PageDown: "page_down",
    Space: "space",
    Enter: "enter",
    NumpadEnter: "enter",
    Numpad7: "7",
    "Shift+Equal": "+",
    Slash: "/",
    F1: "f1",
  };
  await play(binding(...new Set(Object.values(pressed))));
  for (const key of Object.keys(pressed)) await page.keyboard.press(key);
  await prints("f1");
  assert.deepEqual(heard.log, Object.values(pressed));
});

test("keys go by the layout, or by their place where a script asks", async () => {
  await play(binding("z", "physical:q", "s", "é"));
  for (const [key, code] of Object.entries({ z: "KeyW", a: "KeyQ", ы: "KeyS", é: "Digit2" }))
    for (const type of ["keyDown", "keyUp"])
      await devTools.send("Input.dispatchKeyEvent", { type, key, code });
  await prints("é");
  assert.deepEqual(heard.log, ["z", "physical:q", "s", "é"]);
});

test("the scene's keys are kept from the browser, and the browser's from the scene", async () => {
  await play(binding("f5", "ctrl+r", "ctrl+p", "k"));
  const isKept = (key, code, ctrlKey) =>
    page.locator("canvas").evaluate(
      (canvas, init) => {
        const passed = canvas.dispatchEvent(new KeyboardEvent("keydown", init));
        canvas.dispatchEvent(new KeyboardEvent("keyup", { ...init, ctrlKey: false }));
        return !passed;
      },
      { key, code, ctrlKey, cancelable: true },
    );
  for (const key of ["F5", "F11", "F12", "Tab"]) assert.equal(await isKept(key, key), false, key);
  for (const key of "rtwlf")
    assert.equal(await isKept(key, `Key${key.toUpperCase()}`, true), false, key);
  assert.ok(await isKept("ArrowDown", "ArrowDown"));
  assert.ok(await isKept(" ", "Space"));
  assert.ok(await isKept("p", "KeyP", true));
  await prints("ctrl+p");
  assert.deepEqual(heard.log, ["ctrl+p"]);
});

test("a key comes up when the focus leaves", async () => {
  await play(`on_key_up("k", function() print "up" end)`);
  await page.keyboard.down("k");
  await page.locator("canvas").blur();
  await prints("up");
  await page.keyboard.up("k");
  await page.locator("canvas").focus();
});

test("a key comes up though it repeated under another name", async () => {
  await play(`on_key("k", function() print(key_down "7", key_down "è") end)`);
  const send = (type, key, modifiers) =>
    devTools.send("Input.dispatchKeyEvent", { type, key, code: "Digit7", modifiers });
  await send("keyDown", "7", 8); // with Shift, on a French keyboard
  await send("keyDown", "è", 0);
  await send("keyUp", "è", 0);
  // A tap counts as held for the frame in which it came, so the second answer is the one.
  await page.keyboard.press("k");
  await until(() => heard.log[0]);
  await page.keyboard.press("k");
  assert.equal(await until(() => heard.log[1]), "false\tfalse");
});

const VIEW = `scene.view_cube = false camera.position = {0, 0, 10} cube{scale = 4}
  on_click(function(hit) print(hit and "hit" or "missed") end)
  on_key("p", function()
    local p, t = camera.position, camera.target
    print(("[%f, %f, %f]"):format((p - t):length(), p.x - t.x, t.x))
  end)`;

async function pose() {
  const count = heard.log.length;
  await page.keyboard.press("p");
  const line = await until(() => heard.log.slice(count).find((each) => each.startsWith("[")));
  const [distance, turned, panned] = JSON.parse(line).map((each) => Number(each.toFixed(2)) + 0);
  return { distance, turned: Math.sign(turned), panned: Math.sign(panned) };
}

const clicks = () => heard.log.filter((line) => !line.startsWith("["));

test("the mouse clicks, turns the view and zooms it", async () => {
  await play(VIEW);
  await page.mouse.click(100, 75);
  await page.mouse.click(5, 5);
  await page.mouse.down();
  await page.mouse.move(35, 5);
  await page.mouse.up();
  assert.deepEqual(await pose(), { distance: 10, turned: -1, panned: 0 });
  await page.mouse.wheel(0, 100);
  await until(async () => (await pose()).distance === 11.2);
  assert.deepEqual(clicks(), ["hit", "missed"]);
});

/** Each step has the x of every finger. */
async function touch(...steps) {
  for (const [i, step] of [...steps, []].entries()) {
    const type = i === 0 ? "touchStart" : step.length ? "touchMove" : "touchEnd";
    const touchPoints = step.map((x, id) => ({ x, y: 75, id }));
    await devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
}

test("a tap is a click, one finger drags, and two pinch and pan", async () => {
  await play(VIEW);
  await touch([100], [106]);
  assert.deepEqual(await pose(), { distance: 10, turned: 0, panned: 0 });
  await touch([60, 100], [80, 160]);
  assert.deepEqual(await pose(), { distance: 5, turned: 0, panned: -1 });
  await touch([100], [130]);
  assert.deepEqual(await pose(), { distance: 5, turned: -1, panned: -1 });
  assert.deepEqual(clicks(), ["hit"]);
});
