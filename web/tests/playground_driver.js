// Drives the playground as a user does. One browser serves all the tests of a file.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, before } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { deflateSync } from "node:zlib";
import { launch } from "./browser.js";
import { colorIn, inProject, write } from "./stage.js";

const PATIENCE_MS = 45_000;
export const FILE = resolve(process.env.MOONCUBE_PLAYGROUND ?? inProject("build/playground.html"));
export const ADDRESS = pathToFileURL(FILE).href;
/** For what needs an origin. The test answers for it, so nothing is sent anywhere. */
export const HOST = "https://playground.test";

export const fixture = (name) => readFileSync(inProject(`tests/fixtures/${name}`), "utf8");
/** A still scene of one colour. */
export const plain = (color) => `scene.background = "${color}" scene.view_cube = false`;

let browser;
// The page around the scene is drawn far more cheaply without the software GPU.
before(async () => (browser = await launch(["--disable-gpu-compositing"])));
after(() => browser.close());

/** The playground with a scene of these files, as `mooncube export --edit` writes it. */
export function withScene(files, name = "lesson") {
  const packed = Object.entries(files).map(([f, text]) => [
    f,
    deflateSync(text).toString("base64"),
  ]);
  const scene = { name, main: Object.keys(files)[0], msaa: 0, files: Object.fromEntries(packed) };
  const data = `<script type="application/json" id="scene">${JSON.stringify(scene)}</script>`;
  return readFileSync(FILE, "utf8").replace("</title>", () => `</title>${data}`);
}

export const pageWith = (files) => pathToFileURL(write("lesson.html", withScene(files))).href;

/** Waits until `read` gives `wanted`, or something that matches it. */
export async function comesTo(read, wanted) {
  const isPattern = wanted instanceof RegExp;
  for (const end = Date.now() + PATIENCE_MS; ; await pause(40)) {
    const got = await read();
    if (isPattern ? wanted.test(got) : isDeepStrictEqual(got, wanted)) return;
    if (Date.now() > end) (isPattern ? assert.match : assert.deepEqual)(got, wanted);
  }
}

/** A new, empty profile, which ends with the test. Any exception in its pages fails that. */
export async function profile(test, options = {}) {
  const context = await browser.newContext({ viewport: { width: 760, height: 420 }, ...options });
  const exceptions = [];
  context.setDefaultTimeout(PATIENCE_MS);
  context.on("weberror", (event) => exceptions.push(event.error().stack));
  test.after(async () => {
    await context.close();
    assert.deepEqual(exceptions, []);
  });
  return {
    context,
    serve: (body) =>
      context.route(`${HOST}/`, (r) => r.fulfill({ body, contentType: "text/html" })),
    async open(address) {
      const page = await context.newPage();
      await page.goto(address);
      return new Tab(page);
    },
  };
}

export class Tab {
  /** `frame` is where the playground is, if that is not the page itself. */
  constructor(page, frame = page) {
    Object.assign(this, { page, frame, keys: page.keyboard });
  }

  find = (selector) => this.frame.locator(selector);
  button = (name) => this.frame.getByRole("button", { name, exact: true });
  textsOf = (selector) => this.find(selector).allTextContents();
  code = async () => (await this.textsOf(".cm-line")).join("\n");
  tabs = () => this.textsOf("[role=tab]");
  printed = () => this.textsOf(".printed > div");
  holds = (text) => comesTo(this.code, text);
  says = (pattern) => comesTo(() => this.find("body").innerText(), pattern);
  shows = (color) =>
    comesTo(async () => colorIn(this.page, await this.find("canvas").boundingBox()), color);

  async focusEditor() {
    await this.find("[role=tab]").first().waitFor();
    await this.find(".cm-content").focus();
  }

  async replaceCode(text) {
    await this.focusEditor();
    await this.keys.press("Control+a");
    await this.keys.insertText(text);
  }

  async typeAtEnd(text) {
    await this.focusEditor();
    await this.keys.press("Control+End");
    await this.keys.type(text);
  }

  async choose(menu, item) {
    await this.button(menu).click();
    await this.frame.getByRole("menuitem", { name: item }).click();
  }

  /** Answers the dialog that asks for a name. */
  async answer(name) {
    await this.find("dialog input").fill(name);
    await this.keys.press("Enter");
  }

  async showPanel(name) {
    const button = this.find("header").getByRole("button", { name });
    if ((await button.getAttribute("aria-expanded")) !== "true") await button.click();
  }

  projects = async () => {
    await this.showPanel("Projects");
    return this.textsOf(".projects li b");
  };

  async openProject(name) {
    await this.showPanel("Projects");
    await this.find(".projects").getByText(name, { exact: true }).click();
  }

  async share() {
    await this.button("Share").click();
    return this.find(".share input").inputValue();
  }

  async download(item) {
    const started = this.page.waitForEvent("download");
    await this.choose("Download", item);
    const download = await started;
    return write(`downloads/${download.suggestedFilename()}`, readFileSync(await download.path()));
  }

  /** Drags these files or folders from the disk onto the editor. */
  async drop(...files) {
    await this.focusEditor();
    const session = await this.page.context().newCDPSession(this.page);
    const drag = { x: 150, y: 200, data: { items: [], files, dragOperationsMask: 1 } };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, ...drag });
    }
  }
}
