import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import test from "node:test";
import {
  comesTo,
  fixture,
  HOST,
  pageWith,
  plain,
  profile,
  Tab,
  withScene,
} from "./playground_driver.js";
import { BLUE, GREEN, RED, write } from "./stage.js";

/** Puts records into the playground's stores, and says how many each then has. */
const database = (tab, records = {}) =>
  tab.page.evaluate(async (json) => {
    const bytes = (_, value) =>
      value?.base64 ? Uint8Array.from(atob(value.base64), (c) => c.charCodeAt()) : value;
    const { projects = [], files = [] } = JSON.parse(json, bytes);
    const result = (request) =>
      new Promise((done) => (request.onsuccess = () => done(request.result)));
    const connection = await result(indexedDB.open("mooncube-playground"));
    const transaction = connection.transaction(["projects", "files"], "readwrite");
    const stores = ["projects", "files"].map((name) => transaction.objectStore(name));
    for (const record of projects) stores[0].put(record);
    for (const { key, value } of files) stores[1].put(value, key);
    return Promise.all(stores.map((store) => result(store.count())));
  }, JSON.stringify(records));

test("a lesson's page", async (t) => {
  const pupil = await profile(t);
  const address = pageWith({ "lesson.lua": plain("red") });
  let tab = await pupil.open(address);

  await t.test("keeps the last keystroke before a reload", async () => {
    await tab.replaceCode(plain("blue"));
    await tab.typeAtEnd(" -- 山");
    await tab.page.reload();
    await tab.holds(`${plain("blue")} -- 山`);
    await tab.shows(BLUE);
  });

  await t.test("keeps work through a crash, in a new tab", async () => {
    await tab.replaceCode(`${plain("blue")} print "ran"`);
    await comesTo(tab.printed, ["ran"]);
    const crashed = tab.page.waitForEvent("crash");
    (await pupil.context.newCDPSession(tab.page)).send("Page.crash").catch(() => {});
    await crashed;
    tab = await pupil.open(address);
    await tab.holds(`${plain("blue")} print "ran"`);
  });

  await t.test("shows a changed lesson, and keeps the earlier work", async () => {
    pageWith({ "lesson.lua": plain("lime") });
    await tab.page.reload();
    await tab.shows(GREEN);
    await tab.says(/Your earlier work is in Projects/);
    await tab.typeAtEnd(" -- new");
    assert.deepEqual(await tab.projects(), ["lesson 2", "lesson"]);
    await tab.openProject("lesson");
    await tab.shows(BLUE);
  });

  await t.test("renames, duplicates and deletes projects", async () => {
    await tab.showPanel("Projects");
    await tab.choose("Actions for lesson 2", "Rename");
    await tab.answer("<i>sky</i>");
    await tab.choose("Actions for <i>sky</i>", "Duplicate");
    await comesTo(tab.projects, ["<i>sky</i> 2", "<i>sky</i>", "lesson"]);
    await tab.holds(`${plain("lime")} -- new`);
    await tab.choose("Actions for lesson", "Delete");
    await tab.button("Cancel").click();
    await tab.choose("Actions for <i>sky</i>", "Delete");
    await tab.button("Delete").click();
    await comesTo(tab.projects, ["<i>sky</i> 2", "lesson"]);
    assert.deepEqual(await database(tab), [2, 0]);
  });

  await t.test("opens a project of version 1, and leaves a newer one alone", async () => {
    const stored = JSON.parse(fixture("project-v1.json"));
    stored.projects.push({ id: "later", revision: "1", version: 2, name: "Later", modified: 0 });
    await database(tab, stored);
    await tab.page.evaluate(() => dispatchEvent(new Event("focus")));
    await tab.openProject("Später");
    await comesTo(tab.printed, ["山\t33000\tword"]);
    await tab.shows(RED);
    await tab.openProject("Later");
    await tab.says(/stored by a newer Mooncube/);
    assert.deepEqual(await database(tab), [4, 1]);
  });
});

test("two tabs", async (t) => {
  const user = await profile(t);
  const address = pageWith({ "main.lua": plain("red") });
  const first = await user.open(address);
  await first.replaceCode(plain("blue"));
  const second = await user.open(address);
  await second.shows(BLUE);

  await t.test("follow each other", async () => {
    await second.replaceCode(plain("lime"));
    await first.holds(plain("lime"));
    await first.shows(GREEN);
    await first.typeAtEnd(" -- both");
    await second.holds(`${plain("lime")} -- both`);
  });

  await t.test("keep both versions of a change made at once", async () => {
    // A hidden tab does not catch up, so it writes from what it had.
    await second.page.evaluate(() =>
      Object.defineProperty(document, "hidden", { value: true, configurable: true }),
    );
    await first.typeAtEnd(" first");
    await second.typeAtEnd(" second");
    await second.says(/Another tab changed this project too/);
    await second.holds(`${plain("lime")} -- both second`);
    await first.holds(`${plain("lime")} -- both first`);
    await comesTo(first.projects, ["lesson (copy)", "lesson"]);
    await first.openProject("lesson (copy)");
    await first.holds(`${plain("lime")} -- both second`);
    await second.page.evaluate(() => delete document.hidden);
  });

  await t.test("lose nothing when one deletes what the other has open", async () => {
    await first.showPanel("Projects");
    await first.choose("Actions for lesson (copy)", "Delete");
    await first.button("Delete").click();
    await second.says(/Another tab deleted this project/);
    await second.typeAtEnd("!");
    await comesTo(first.projects, ["lesson (copy)", "lesson"]);
  });
});

test("full storage is said, and work is held until there is room", async (t) => {
  const user = await profile(t);
  await user.serve(withScene({ "main.lua": plain("red") }));
  const page = await user.context.newPage();
  const session = await user.context.newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: HOST, quotaSize: 400_000 });
  await page.goto(HOST);
  const tab = new Tab(page);
  await tab.drop(write("small.bin", randomBytes(40_000)));
  await comesTo(() => database(tab), [1, 1]);
  await tab.drop(write("large.bin", randomBytes(900_000)));
  await tab.says(/storage is full/);
  await tab.replaceCode(plain("blue"));
  await tab.showPanel("Projects");
  await tab.button("New project").click();
  await tab.openProject("lesson");
  await tab.holds(plain("blue"));

  await session.send("Storage.overrideQuotaForOrigin", { origin: HOST });
  await tab.find(".banner.trouble").waitFor({ state: "hidden" });
  await comesTo(() => database(tab), [2, 2]);
  for (const name of ["large.bin", "small.bin"]) {
    await tab.find(`[role=tab]:has-text('${name}')`).press("Delete");
  }
  await comesTo(() => database(tab), [2, 0]);
  await page.reload();
  await tab.holds(plain("blue"));
});

test("a sandboxed frame, where storage throws, works and says so", async (t) => {
  const user = await profile(t);
  pageWith({ "main.lua": plain("red") });
  const frame =
    '<iframe sandbox="allow-scripts" src="lesson.html" width="740" height="400"></iframe>';
  const { page } = await user.open(`file://${write("framed.html", frame)}`);
  const tab = new Tab(page, page.frameLocator("iframe"));
  await tab.says(/refuses the page any storage/);
  await tab.replaceCode(plain("blue"));
  await tab.shows(BLUE);
  assert.match(await tab.share(), /#scene=1\./);
  await tab.keys.press("Escape");
  await tab.showPanel("Projects");
  await tab.button("New project").click();
  await tab.openProject("lesson");
  await tab.holds(plain("blue"));
});
