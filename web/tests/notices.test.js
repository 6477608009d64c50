import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { noticesPart } from "../notices.js";

const words = (text) => text.replace(/\s+/g, " ").trim();
const bundleOf = (...paths) => ({
  outputs: { "main.js": { inputs: Object.fromEntries(paths.map((path) => [path, {}])) } },
});

test("each library whose sources the player is built from has its notice", () => {
  const dev = readFileSync(new URL("../../dev", import.meta.url), "utf8");
  const sources = dev.match(/^web_sources=\((.*)\)/m)[1].split(" ");
  const part = noticesPart([]);
  for (const name of sources) {
    assert.match(part, new RegExp(`^${name.replace(/[\d.]+$/, "")}\\n  Copyright `, "im"));
  }
});

test("a bundled package has its holder and its terms, and no other does", () => {
  const part = noticesPart([bundleOf("player/main.ts", "node_modules/fflate/esm/browser.js")]);
  const licence = readFileSync(new URL("../node_modules/fflate/LICENSE", import.meta.url), "utf8");
  assert.ok(part.includes(`fflate\n  ${licence.match(/Copyright.*/)[0]}`));
  assert.ok(words(part).includes(words(licence.slice(licence.indexOf("Permission")))));
  assert.doesNotMatch(noticesPart([]), /fflate/);
});

test("it is one short element of plain text", () => {
  const part = noticesPart([bundleOf("node_modules/@eslint/js/src/index.js")]);
  assert.match(part, /^@eslint\/js$/m);
  assert.deepEqual(part.match(/<\/?script|<!--/gi), ["<script", "</script"]);
  assert.ok(part.length < 50_000);
});
