// The timeline in a browser, where a seek has no thread of its own.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "./browser.js";
import { BLUE, GREEN, openStage, RED, shows, until } from "./stage.js";

const counter = (step) => `
  scene.view_cube, scene.background = false, "blue"
  local n = 0
  on_key("k", function()
    n = n + ${step}
    scene.background = ({ "red", "lime" })[n] or "white"
    print(n)
  end)`;

const browser = await launch();
after(() => browser.close());

test("input runs again under new code, silently, and play goes on from there", async () => {
  const viewport = { width: 390, height: 400 };
  const { page, heard, play, save, prints } = await openStage(browser, { viewport });
  await play(counter(1));
  await shows(page, BLUE);
  await page.keyboard.press("k");
  await shows(page, RED);
  await page.keyboard.press("F9");
  await page.keyboard.press("Home");
  await shows(page, BLUE);
  await page.evaluate(() => window.player.setPaused(false));
  await shows(page, RED);

  assert.equal(await save(counter(2)), null);
  await shows(page, GREEN);
  await page.keyboard.press("F9");
  await until(() => page.evaluate(() => !window.paused), "the timeline close");
  await page.keyboard.press("k");
  await prints("4");
  assert.deepEqual(heard.log, ["1", "4"]);
});
