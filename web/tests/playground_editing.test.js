import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { unzipSync } from "fflate";
import { ADDRESS, comesTo, FILE, pageWith, plain, profile } from "./playground_driver.js";
import { BLUE, GREEN, RED } from "./stage.js";

const focused = (tab) =>
  tab.page.evaluate(() => {
    const { ariaLabel, textContent } = document.activeElement;
    return ariaLabel ?? textContent;
  });

test("the page is at most 8 MB", () => assert.ok(readFileSync(FILE).length <= 8e6));

test("typing", async (t) => {
  const files = { "scene.lua": plain("red"), "lib.lua": "return 1\n" };
  const tab = await (await profile(t)).open(pageWith(files));
  await tab.shows(RED);

  await t.test("changes the scene, and keeps its values", async () => {
    const counter = "local s = keep { n = 0 } s.n = s.n + 1 print(s.n > 1)";
    await tab.replaceCode(`${plain("blue")} ${counter}`);
    await tab.shows(BLUE);
    await comesTo(tab.printed, ["false"]);
    await tab.typeAtEnd(" ");
    await comesTo(tab.printed, ["true"]);
  });

  await t.test("a mistake leaves the scene, and is pointed out after a pause", async () => {
    await tab.page.evaluate(() => {
      addEventListener("beforeinput", () => (window.typedAt = performance.now()), {
        once: true,
        capture: true,
      });
      const note = () => (window.delay ??= performance.now() - window.typedAt);
      new MutationObserver(note).observe(document.querySelector(".problems"), { childList: true });
    });
    await tab.replaceCode(`${plain("lime")}\n\ncube { colr = 1 }`);
    await tab.says(/scene\.lua:3: .*colr/);
    assert.ok((await tab.page.evaluate(() => window.delay)) > 500);
    assert.deepEqual(await tab.textsOf(".cm-line:has(.cm-lintRange-error)"), ["cube { colr = 1 }"]);
    await tab.shows(BLUE);
    await tab.replaceCode(plain("lime"));
    await tab.shows(GREEN);
    await comesTo(() => tab.find(".problem, .cm-lintRange").count(), 0);
  });

  await t.test("an error in another file leads there, and stays text", async () => {
    await tab.find("[role=tab]:has-text('lib.lua')").click();
    await tab.replaceCode('-- one\nerror("<img src=x>")');
    await tab.find("[role=tab]:has-text('scene.lua')").click();
    await tab.replaceCode('\nrequire "lib"');
    await tab.says(/lib\.lua:2: <img src=x>/);
    assert.equal(await tab.find(".cm-lintRange").count(), 0);
    await tab.find(".problem > button").click();
    assert.deepEqual(await tab.textsOf(".cm-activeLine:has(.cm-lintRange-error)"), [
      'error("<img src=x>")',
    ]);
    await tab.find(".trace button:has-text('scene.lua:2')").click();
    await comesTo(() => tab.textsOf(".cm-activeLine"), ['require "lib"']);
  });

  await t.test("a long load is said to run, in place of the last text's error", async () => {
    await tab.replaceCode("while true do end");
    await comesTo(() => tab.textsOf(".problem"), ["The script is running…"]);
    assert.equal(await tab.find(".cm-lintRange").count(), 0);
    await tab.replaceCode('local all = ("x"):rep(900 << 20)');
    await comesTo(() => tab.textsOf(".problem"), /^scene\.lua:1: out of memory.* MiB$/);
    // The program does not repeat an error that a restart meets again.
    await tab.button("Restart").click();
    await tab.page.waitForTimeout(800);
    await comesTo(() => tab.textsOf(".problem"), /out of memory/);
  });

  await t.test("a flood of print is cut short", async () => {
    const flood = "for i = 1, 500 do print(i) end for _ = 1, 50 do print('<b>') end";
    await tab.replaceCode("-- a long script\n".repeat(5000) + flood);
    await comesTo(async () => (await tab.printed()).at(-1), "<b>×50");
    const lines = await tab.printed();
    assert.deepEqual([lines.length, lines[0], lines[1]], [201, "301 earlier lines", "302"]);
  });

  await t.test("completes, indents, and explains a name", async () => {
    await tab.replaceCode("cube { spi");
    await comesTo(() => tab.textsOf(".cm-completionLabel"), ["spin"]);
    await tab.says(/Degrees a second/);
    await tab.page.waitForTimeout(100); // CodeMirror ignores Enter for a list that has only just opened.
    await tab.keys.press("Enter");
    await tab.keys.type(
      "0 }\nevery(1, function()\nif a then\nending = {\n1\n}\nend\nend)\ndo\nb()",
    );
    const body = ["  if a then", "    ending = {", "      1", "    }", "  end"];
    await tab.holds(
      ["cube { spin = 0 }", "every(1, function()", ...body, "end)", "do", "  b()", "end"].join(
        "\n",
      ),
    );
    await tab.find(".cm-line .code-builtin").first().hover();
    await comesTo(
      () => tab.textsOf(".cm-tooltip-hover .signature"),
      ["cube(options?: CubeOptions) → Cube"],
    );
  });
});

test("files", async (t) => {
  const script = "\uFEFFcube { x = 1 } -- é\r\nlocal here = 0\r\ncube { y = 2 }\r\n";
  const user = await profile(t);
  await user.context.addInitScript(() => {
    document.addEventListener("DOMContentLoaded", () => {
      const { createPlayer } = window.mooncube;
      window.mooncube.createPlayer = (box, listener) =>
        createPlayer(box, (window.listener = listener));
    });
  });
  const tab = await user.open(pageWith({ "main.lua": script }));

  await t.test("an edit from the scene is one step of undo, and keeps the cursor", async () => {
    await tab.focusEditor();
    for (const key of ["ArrowDown", "End"]) await tab.keys.press(key);
    await tab.keys.type("1");
    const edited = script.replace("= 1", "= 1.25").replace("= 0", "= 01").replace("= 2", "= -3");
    await tab.page.evaluate(
      (text) => window.listener.edited("main.lua", new TextEncoder().encode(text)),
      edited,
    );
    await tab.keys.type("2");
    await tab.holds("cube { x = 1.25 } -- é\nlocal here = 012\ncube { y = -3 }\n");
    for (const key of ["Control+z", "Control+z"]) await tab.keys.press(key);
    await tab.holds("cube { x = 1 } -- é\nlocal here = 01\ncube { y = 2 }\n");
  });

  await t.test("keep their byte order mark and CRLF", async () => {
    await tab.typeAtEnd("--\n");
    const saved = unzipSync(readFileSync(await tab.download("Zip")))["main.lua"];
    assert.equal(Buffer.from(saved).toString(), `${script.replace("= 0", "= 01")}--\r\n`);
  });

  await t.test("are added and renamed, under good names only", async () => {
    await tab.replaceCode('print(pcall(require, "tools") and "found" or "absent")');
    await tab.choose("Add a file", "New script");
    await tab.answer("../up.lua");
    await tab.says(/must lie inside the project/);
    await tab.answer("MAIN.lua");
    await tab.says(/already a file called main\.lua/);
    await tab.answer("helper");
    await comesTo(tab.tabs, ["main.lua", "helper.lua"]);
    await tab.replaceCode("-- mine");
    await comesTo(tab.printed, ["absent"]);
    await tab.choose("This file", "Rename");
    await tab.answer("tools.lua");
    await comesTo(tab.printed, ["found"]);
  });

  await t.test("are removed and brought back", async () => {
    await tab.choose("This file", "Remove");
    await comesTo(tab.printed, ["absent"]);
    assert.deepEqual(await tab.tabs(), ["main.lua"]);
    await tab.choose("Add a file", "Bring back tools.lua");
    await tab.holds("-- mine");
    await comesTo(tab.printed, ["found"]);
  });
});

test("the keyboard alone", async (t) => {
  const script = `${plain("red")} on_key("b", function() scene.background = "blue" end)`;
  const tab = await (await profile(t)).open(pageWith({ "main.lua": script }));
  const press = async (...keys) => {
    for (const key of keys) await tab.keys.press(key);
  };
  await tab.shows(RED);
  const stops = [];
  while (!stops.includes("Hide the editor") && stops.length < 30) {
    await press("Escape", "Tab");
    stops.push(await focused(tab));
  }
  for (const stop of ["Examples", "Projects", "Help", "Download", "Share", "main.lua", "Pause"]) {
    assert.ok(stops.includes(stop), `${stop} is not among ${stops}`);
  }
  await press("Control+Enter", "b");
  await tab.shows(BLUE);
  await press("Control+Shift+Enter");
  await tab.shows(RED);
  await press(
    "Control+Enter",
    "Escape",
    "Shift+Tab",
    "Shift+Tab",
    "Enter",
    "ArrowDown",
    "Enter",
    "Enter",
  );
  await comesTo(tab.tabs, ["main.lua", "shader.frag"]);
  await comesTo(() => focused(tab), /^shader\.frag\. /);
  await press("Escape", "Shift+Tab", "Shift+Tab", "Shift+Tab", "Delete");
  await comesTo(tab.tabs, ["main.lua"]);
  assert.equal(await focused(tab), "main.lua");
});

test("a first visit, on a phone in the dark", async (t) => {
  const phone = { viewport: { width: 390, height: 700 }, isMobile: true, hasTouch: true };
  const tab = await (
    await profile(t, { ...phone, colorScheme: "dark" })
  ).open(`${ADDRESS}#time=0&msaa=0`);
  await tab.holds(/^-- Ripples/);
  for (const part of ["canvas", ".cm-editor", ".gallery", "header > .primary"]) {
    const { x, y, width, height } = await tab.find(part).boundingBox();
    assert.ok(x >= 0 && x + width <= 390 && y + height <= 700, `${part} sticks out`);
    assert.ok(height > (part.startsWith("header") ? 30 : 90), `${part} is squeezed`);
  }
  assert.equal(
    await tab.find("html").evaluate((root) => getComputedStyle(root).colorScheme),
    "dark",
  );
  assert.ok(
    await tab
      .find(".card img")
      .evaluateAll((all) => all.length > 15 && all.every((i) => i.naturalWidth)),
  );

  await tab.find(".card:has-text('marble')").tap();
  await comesTo(tab.tabs, ["main.lua", "marble.glsl"]);
  assert.match(tab.page.url(), /#time=0&msaa=0&example=marble$/);
  const height = async () => (await tab.find("canvas").boundingBox()).height;
  const usual = await height();
  await tab.button("Inspect (F2)").tap();
  await comesTo(async () => (await height()) > 1.5 * usual, true);
  await tab.button("Inspect (F2)").tap();
  await comesTo(async () => (await height()) < 1.5 * usual, true);
  await tab.showPanel("Help");
  await tab.says(/Degrees and seconds/);
  await tab.button("Guide").tap();
  await tab.button("Run this").first().tap();
  await tab.holds('cube { color = "tomato", spin = 30 }\n');
  assert.deepEqual(await tab.projects(), [], "looking stores nothing");
});

test("an example brings its pictures whole", async (t) => {
  const tab = await (await profile(t)).open(`${ADDRESS}#time=0&msaa=0&example=sky_box`);
  await tab.replaceCode(`print(texture("right.jpg").width > 1)`);
  await comesTo(tab.printed, ["true"]);
});
