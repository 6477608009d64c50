// Has three.js draw GLB files, for tests/bench/likeness.py: likeness.js WIDTH HEIGHT SKY NAME...
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { launch } from "../tests/browser.js";

const [width, height, sky, ...names] = process.argv.slice(2);
const addressOf = (file) => `data:;base64,${readFileSync(file, "base64")}`;

const entryPoints = [fileURLToPath(new URL("three_likeness.js", import.meta.url))];
const bundle = await build({ entryPoints, bundle: true, write: false, globalName: "rival" });
const browser = await launch();
try {
  const page = await browser.newPage();
  page.on("console", (message) => console.error(message.text()));
  await page.addScriptTag({ content: bundle.outputFiles[0].text });
  for (const name of names) {
    for (const occluded of [false, true]) {
      const files = { glb: addressOf(`${name}.glb`), sky: addressOf(sky) };
      const job = { ...files, width: Number(width), height: Number(height), occluded };
      const picture = await page.evaluate((given) => window.rival.draw(given), job);
      const file = `${name}-three${occluded ? "-occluded" : ""}.png`;
      writeFileSync(file, picture.split(",")[1], "base64");
    }
  }
} finally {
  await browser.close();
}
