// Makes the parts of a page, which `mooncube export` joins: node build.js WASM_FOLDER OUT_FOLDER
import { mkdirSync, readFileSync, writeFileSync, existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";
import { build } from "esbuild";
import { noticesPart } from "./notices.js";
import { plugins as playgroundPlugins } from "./playground/build.js";

const [wasmFolder, outFolder] = process.argv.slice(2).map((path) => resolve(path));
const FONT_FOLDER = "/usr/share/fonts/truetype/dejavu";
const here = new URL(".", import.meta.url);

// So that nothing in a page, whatever a scene does, can make a request.
const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'wasm-unsafe-eval'",
  "style-src 'unsafe-inline'",
  "img-src data: blob:",
  "form-action 'none'",
  "base-uri 'none'",
].join("; ");

const ICON = encodeURIComponent(readFileSync(new URL("icon.svg", here), "utf8").trim());

const HEAD = `<!doctype html>
<html lang="en">
<meta data-part="head" charset="utf-8">
<meta data-part="head" name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<meta data-part="head" http-equiv="Content-Security-Policy" content="${POLICY}">
<link data-part="head" rel="icon" href="data:image/svg+xml,${ICON}">
`;

function pack(path) {
  return deflateSync(readFileSync(path), { level: 9 }).toString("base64");
}

// See player/modules.d.ts.
const builtFiles = {
  name: "built files",
  setup(bundler) {
    const locate = (path) => {
      const name = path.split(":")[1];
      return join(name.endsWith(".ttf") ? FONT_FOLDER : wasmFolder, name);
    };
    bundler.onResolve({ filter: /^built:/ }, ({ path }) => ({ path: locate(path) }));
    bundler.onResolve({ filter: /^packed:/ }, ({ path }) => ({ path, namespace: "packed" }));
    bundler.onLoad({ filter: /./, namespace: "packed" }, ({ path }) => ({
      contents: pack(locate(path)),
      loader: "text",
    }));
  },
};

const metafiles = [];

async function bundle(name, plugins = []) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: fileURLToPath(here),
    entryPoints: [`${name}/main.ts`],
    plugins: [builtFiles, ...plugins],
    bundle: true,
    minify: true,
    target: "es2022",
    legalComments: "none", // the notices have them
    metafile: true,
    outdir: outFolder,
    write: false,
    logLevel: "warning",
  });
  metafiles.push(metafile);
  // esbuild escapes closing tags. After "<!--", an opening one would keep the script from ending.
  const elements = outputFiles
    .reverse()
    .map(({ path, text }) =>
      path.endsWith(".css")
        ? `<style data-part="${name}">${text}</style>\n`
        : `<script data-part="${name}">${text.replaceAll("<!--", "\\x3C!--")}</script>\n`,
    );
  return elements.join("");
}

// One that has not changed keeps its time, so that the program is not linked again.
function writePart(name, html) {
  const path = join(outFolder, `${name}.html`);
  if (!existsSync(path) || readFileSync(path, "utf8") !== html) writeFileSync(path, html);
}

mkdirSync(outFolder, { recursive: true });
writePart("head", HEAD);
writePart("player", await bundle("player"));
writePart("playground", await bundle("playground", playgroundPlugins));
const translator = pack(join(wasmFolder, "translator.wasm"));
writePart(
  "translator",
  `<script data-part="translator" type="text/plain">${translator}</script>\n`,
);
writePart("notices", noticesPart(metafiles));
