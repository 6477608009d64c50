// The modules `playground:NAME`, made at build time from the rest of the repository.
// generated.d.ts has their types.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Marked } from "marked";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const HELP_TABS = ["cheat-sheet", "guide", "reference", "shaders", "playground"];
// The others are reached by links.
const HELP_PAGES = [
  ...HELP_TABS,
  "course",
  "looks",
  "lights",
  "effects",
  "bodies",
  "sound",
  "games",
];
const DESKTOP_EXAMPLES = ["welcome"];

const text = (path) => readFileSync(join(ROOT, path), "utf8");
const base64 = (path) => readFileSync(join(ROOT, path), "base64");

function captures(source, pattern) {
  const found = [...source.matchAll(pattern)].map((match) => match[1]);
  if (found.length === 0) throw new Error(`nothing matches ${pattern}`);
  return found;
}

function pictureAddress(path) {
  const type = extname(path) === ".jpg" ? "jpeg" : extname(path).slice(1);
  return `data:image/${type};base64,${base64(path)}`;
}

function example(name, section) {
  const folder = `scripts/${name}`;
  const paths = existsSync(join(ROOT, folder))
    ? readdirSync(join(ROOT, folder)).map((file) => [file, `${folder}/${file}`])
    : [["main.lua", `${folder}.lua`]];
  const files = paths.map(([file, path]) => [file, base64(path)]);
  const [summary] = captures(text(new Map(paths).get("main.lua")), /^-- (.*)/g);
  const picture = pictureAddress(`docs/images/gallery/${name}.jpg`);
  return { name, section, summary, picture, files };
}

/** In the gallery's order and sections. */
function examples() {
  const sections = text("docs/gallery.md").split(/^## /m);
  return sections
    .filter((section) => section.includes("<img"))
    .flatMap((section) =>
      captures(section, /images\/gallery\/(\w+)\.jpg/g)
        .filter((name) => !DESKTOP_EXAMPLES.includes(name))
        .map((name) => example(name, section.split("\n")[0])),
    );
}

const slug = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

function helpPage(name) {
  const renderer = {
    html: () => "",
    heading({ tokens, depth, text }) {
      const inner = this.parser.parseInline(tokens);
      return `<h${depth} data-anchor="${slug(text)}">${inner}</h${depth}>`;
    },
    // A link must leave the address alone, and may lead only to a page that is here.
    link({ href, tokens }) {
      const [file, anchor = ""] = href.split("#");
      const page = file.replace(/\.md$/, "") || name;
      const inner = this.parser.parseInline(tokens);
      if (!HELP_PAGES.includes(page)) return inner;
      return `<button class="link" data-page="${page}" data-goal="${anchor}">${inner}</button>`;
    },
  };
  const walkTokens = (token) => {
    if (token.type === "image") token.href = pictureAddress(`docs/${token.href}`);
  };
  const source = text(`docs/${name}.md`);
  const [title] = captures(source, /^# (.*)/gm);
  return {
    name,
    title,
    hasTab: HELP_TABS.includes(name),
    html: new Marked({ renderer, walkTokens }).parse(source),
  };
}

const MODULES = {
  examples: () => ({ EXAMPLES: examples() }),
  help: () => ({ HELP_PAGES: HELP_PAGES.map(helpPage) }),
  api: () => ({
    STUBS: JSON.parse(execFileSync("python3", [join(ROOT, "web/playground/stubs_as_json.py")])),
    COLORS: captures(text("src/math/color.c"), /\{"([a-z]+)", 0x/g),
    KEYS: captures(text("src/input/key.c").split("ALIASES")[0], /\{"(\w+)", KEY_/g),
    PICTURES: captures(readdirSync(join(ROOT, "assets")).join("\n"), /^(\w+)\.png$/gm),
  }),
};

export const plugins = [
  {
    name: "playground",
    setup(build) {
      const namespace = "playground";
      build.onResolve({ filter: /^playground:/ }, ({ path }) => ({ path, namespace }));
      build.onLoad({ filter: /./, namespace }, ({ path }) => ({
        contents: JSON.stringify(MODULES[path.split(":")[1]]()),
        loader: "json",
      }));
    },
  },
];
