import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import test from "node:test";
import { deflateSync } from "node:zlib";
import { unzipSync, zipSync } from "fflate";
import {
  ADDRESS,
  comesTo,
  fixture,
  HOST,
  pageWith,
  plain,
  profile,
  withScene,
} from "./playground_driver.js";
import { BLUE, GREEN, mooncube, pixelsOf, RED, write } from "./stage.js";

const PICTURE = readFileSync(new URL("../../assets/checker.png", import.meta.url));
const packed = (text) => `1.${deflateSync(text, { level: 9 }).toString("base64url")}`;
const linkTo = (files, more) =>
  packed(JSON.stringify({ name: "sent", main: "main.lua", files, ...more }));
const go = (tab, link) => tab.page.evaluate((value) => (location.hash = `scene=${value}`), link);

/** 300 files that claim to be empty, and each take in the megabyte that follows them. */
function zipOfSharedBytes() {
  const empty = Array.from({ length: 300 }, (_, i) => [`f${i}`, new Uint8Array()]);
  const files = { ...Object.fromEntries(empty), last: new Uint8Array(1e6) };
  const zip = Buffer.from(zipSync(files, { level: 0 }));
  const [ENTRY, PACKED_SIZE] = ["PK\x01\x02", 20];
  for (let at = zip.indexOf(ENTRY); at > 0; at = zip.indexOf(ENTRY, at + 1))
    zip.writeUInt32LE(1e6, at + PACKED_SIZE);
  return zip;
}

test("handing a project on", async (t) => {
  const script = `${plain("red")} print(require "lib/word", texture("tile.png").width)`;
  const files = { "game.lua": script, "lib/word.lua": 'return "山 é"', "tile.png": PICTURE };
  const user = await profile(t, { permissions: ["clipboard-read", "clipboard-write"] });
  const tab = await user.open(pageWith(files));
  const line = `山 é\t${PICTURE.readUInt32BE(16)}`;
  await comesTo(tab.printed, [line]);

  await t.test("a zip runs in the desktop program, and opens here again", async () => {
    const zip = await tab.download("Zip");
    const paths = Object.entries(unzipSync(readFileSync(zip))).map(([name, bytes]) =>
      write(`unpacked/${name}`, bytes),
    );
    for (const scene of [paths[0], dirname(paths[0])]) {
      assert.match(mooncube("check", scene), new RegExp(`^${line}$`, "m"));
    }
    await tab.drop(zip);
    await comesTo(tab.tabs, ["main.lua", "game.lua", "lib/word.lua", "tile.png"]);
    await comesTo(tab.printed, [line]);
  });

  await t.test("a picture is the scene", async () => {
    await tab.shows(RED);
    const pixels = await pixelsOf(tab.page, readFileSync(await tab.download("Picture")));
    const area = await tab.find("canvas").evaluate(({ width, height }) => width * height);
    assert.deepEqual([pixels.length, pixels.subarray(0, 4).join(" ")], [4 * area, `${RED} 255`]);
  });

  await t.test("a page plays, with no editor and nothing of this browser's", async () => {
    await tab.typeAtEnd('scene.background = "blue"');
    const path = await tab.download("Page");
    const scene = JSON.parse(/id="scene">(.*?)<\/script>/.exec(readFileSync(path, "utf8"))[1]);
    assert.deepEqual(Object.keys(scene), ["name", "main", "files"]);
    const played = await user.open(`file://${path}`);
    await played.shows(BLUE);
    assert.equal(await played.find(".cm-editor").count(), 0);
    await played.page.close();
  });

  await t.test("a link has the text files, and names the others", async (t) => {
    await tab.drop(write("noise.csv", randomBytes(90_000).toString("base64")));
    await tab.says(/Added noise\.csv/);
    await tab.replaceCode(`${plain("lime")} print((require "lib/word"))`);
    const link = await tab.share();
    await tab.says(/Link copied[^]*Not in the link: tile\.png and noise\.csv\./);
    assert.deepEqual(
      [tab.page.url(), await tab.page.evaluate(() => navigator.clipboard.readText())],
      [link, link],
    );
    await tab.typeAtEnd(" ");
    await comesTo(() => new URL(tab.page.url()).hash, ""); // It would be an older scene.

    const friend = await (await profile(t)).open(link);
    await friend.shows(GREEN);
    await comesTo(friend.printed, ["山 é"]);
    assert.deepEqual(await friend.tabs(), ["main.lua", "game.lua", "lib/word.lua"]);
  });
});

test("opening links", async (t) => {
  const tab = await (await profile(t)).open(`${ADDRESS}#scene=${fixture("link-v1.txt").trim()}`);
  const counter = (who) => `local s = store { who = "" } print("was", s.who) s.who = "${who}"`;

  await t.test("one of version 1 opens", async () => {
    await comesTo(tab.printed, ["山\tword"]);
    await tab.shows(BLUE);
    assert.equal(await tab.find(".title input").inputValue(), "Grüße");
  });

  await t.test("a bad one gives a message, and replaces nothing", async () => {
    await tab.replaceCode(counter("me"));
    const good = linkTo([["main.lua", "-- a scene that is long enough to be cut"]]);
    const named = (name) =>
      linkTo([
        ["main.lua", ""],
        [name, ""],
      ]);
    const cases = [
      ["", /damaged/],
      [good.slice(0, -3), /damaged/],
      [`${good.slice(0, -4)}AAAA`, /damaged/],
      ["1.%%%", /damaged/],
      [packed("null"), /damaged/],
      [linkTo([["other.lua", ""]]), /damaged/],
      [linkTo([["main.lua", 1]]), /damaged/],
      [named("main.lua"), /damaged/],
      [good.replace("1.", "2."), /newer Mooncube/],
      [packed(" ".repeat(30e6)), /more than a link may/],
      [named("../x.lua"), /inside the project/],
      [named("/etc/x"), /inside the project/],
      [named("__proto__"), /cannot be called __proto__/],
      [named("<img src=x>.lua"), /“<img src=x>\.lua”/],
    ];
    for (const [link, message] of cases) {
      await go(tab, link);
      await comesTo(() => tab.find(".message").textContent(), message);
      await tab.button("Dismiss").dispatchEvent("click");
      assert.equal(await tab.code(), counter("me"));
    }
    assert.deepEqual(await tab.projects(), ["Grüße"]);
  });

  await t.test("a good one has values of its own, and replaces nothing", async () => {
    const keys = () => tab.page.evaluate(() => Object.keys(localStorage).join());
    await comesTo(keys, /"link:/);
    const storageKey = JSON.parse(/"link:.*?"/.exec(await keys())[0]);
    await go(
      tab,
      linkTo([["main.lua", `${counter("them")} print "theirs"`]], { storageKey, name: "<b>x" }),
    );
    await comesTo(tab.printed, ["was\t", "theirs"]);
    assert.equal(await tab.page.title(), "<b>x – Mooncube");
    assert.deepEqual(await tab.projects(), ["Grüße"]);
    await tab.page.goBack();
    await tab.holds(counter("me"));
    await comesTo(tab.printed, ["was\tme"]);
  });

  await t.test("its words stay words in the command that runs its zip", async () => {
    const words = ["$(echo run)", `it's "so"`];
    await go(tab, linkTo([["-a.lua", "-- odd"]], { main: "-a.lua", arguments: words }));
    await tab.holds("-- odd");
    await tab.download("Zip");
    const [, command] = /run: mooncube (.*)/.exec((await tab.textsOf(".message > span")).at(-1));
    const given = execFileSync("sh", ["-c", `printf '%s\\n' ${command}`]).toString();
    assert.deepEqual(given.trimEnd().split("\n"), ["./-a.lua", "--", ...words]);
  });
});

test("bringing files in", async (t) => {
  const user = await profile(t);
  await user.serve(withScene({ "main.lua": plain("red") }));
  const tab = await user.open(HOST);

  await t.test("a dropped picture joins the project, and a replaced file comes back", async () => {
    await tab.drop(write("my tile.png", PICTURE));
    await tab.button("Put it in the scene").click();
    await tab.holds(`${plain("red")}\ncube { texture = "my tile.png" }\n`);
    await tab.drop(write("main.lua", plain("blue")));
    await tab.shows(BLUE);
    await tab.button("Undo").click();
    await tab.holds(/my tile/);
  });

  await t.test("a dropped sound is decoded for the scene", async () => {
    const made = ["-v", "error", "-f", "lavfi", "-i", "sine=d=0.5", "-f", "ogg", "-"];
    await tab.drop(write("main.lua", 'print(sound("my tune.ogg").seconds // 0.2)'));
    await tab.drop(write("my tune.ogg", execFileSync("ffmpeg", made)));
    await comesTo(tab.printed, ["2.0"]);
  });

  await t.test("a dropped folder becomes a project, and a bad zip does not", async () => {
    write("größe/.git/config", "");
    write("größe/lib/color.lua", plain("lime"));
    await tab.drop(dirname(write("größe/main.lua", 'require "lib.color"')));
    await tab.shows(GREEN);
    assert.deepEqual(await tab.tabs(), ["main.lua", "lib/color.lua"]);
    await tab.drop(write("up.zip", zipSync({ "../main.lua": new Uint8Array(1) })));
    await tab.says(/“\.\.\/main\.lua” cannot be added/);
    await tab.drop(write("text.zip", "this is no zip, whatever its name may say"));
    await tab.says(/text\.zip is damaged/);
    await tab.drop(write("bomb.zip", zipOfSharedBytes()));
    await tab.says(/That is too much/);
    await tab.drop(write("Main.lua", ""));
    await tab.says(/already a file called main\.lua/);
    await tab.button("Dismiss").evaluateAll((all) => all.forEach((button) => button.click()));
    assert.deepEqual(await tab.projects(), ["größe", "lesson"]);
  });

  await t.test("an open folder is followed, and not written", async () => {
    // A test cannot work the picker, so the folder is the origin's private one.
    const save = (name, text) =>
      tab.page.evaluate(
        async ([name, text]) => {
          const root = await navigator.storage.getDirectory();
          const folder = await root.getDirectoryHandle("sketch", { create: true });
          window.showDirectoryPicker = async () => folder;
          const file = await (await folder.getFileHandle(name, { create: true })).createWritable();
          await file.write(text);
          await file.close();
        },
        [name, text],
      );
    await save("main.lua", plain("red"));
    await tab.button("Open folder").click();
    await tab.shows(RED);
    await save("main.lua", 'require "later"');
    await tab.says(/main\.lua:1: .*later/);
    await save("later.lua", plain("blue"));
    await tab.shows(BLUE);
    await tab.typeAtEnd(" --");
    assert.equal(await tab.code(), 'require "later"');
    await tab.button("Edit a copy here").click();
    await tab.typeAtEnd(" --");
    await tab.holds('require "later" --');
  });

  await t.test("a browser that cannot follow a folder says so", async () => {
    await tab.page.evaluate(() => (window.showDirectoryPicker = undefined));
    await tab.button("Open folder").click();
    await tab.says(/cannot follow a folder/);
  });
});
