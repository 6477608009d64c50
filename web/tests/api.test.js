// The API's own tests, in the browser.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "./browser.js";
import { filesIn, openStage, until } from "./stage.js";

const browser = await launch();
after(() => browser.close());
// The size that scene_test.lua asks for, which a page does not grant.
const { page, heard, play } = await openStage(browser, { viewport: { width: 400, height: 300 } });
const files = filesIn("tests/api");

for (const main of Object.keys(files).filter((name) => name.endsWith("_test.lua")))
  test(main, async () => {
    const moves = main.endsWith("_motion_test.lua"); // see motion.lua
    const address = `time=${moves ? 10 : 0}`;
    assert.equal(await play(files, { main, storageKey: main, address }), null);
    await until(() => page.evaluate(() => window.paused), "the last frame's end");
    if (moves) await until(() => heard.log.includes("all passed"), "its last case pass");
    assert.deepEqual(heard.error, []);
  });

test("a test that fails would be seen to", async () => {
  const main = 'require("expect").equal(1, 2)';
  assert.match(await play({ ...files, "main.lua": main }), /^main\.lua:1: /);
});
