// Completion needs no browser. In each script, | is the cursor.
import assert from "node:assert/strict";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { plugins } from "../playground/build.js";

const contents = `export * from "./completion"; export { analyse } from "./descriptions";
  export { EditorState } from "@codemirror/state";`;
const resolveDir = fileURLToPath(new URL("../playground/editor", import.meta.url));
const options = {
  stdin: { contents, resolveDir },
  plugins,
  bundle: true,
  format: "esm",
  write: false,
};
const [bundle] = (
  await build({ ...options, banner: { js: 'const navigator = { userAgent: "" };' } })
).outputFiles;
const { analyse, EditorState, luaCompletion } = await import(
  `data:text/javascript;base64,${Buffer.from(bundle.contents).toString("base64")}`
);

const FILES = ["art/wall.png", "boat.glb", "glow.frag", "lib/shapes.lua"];
const at = (script) => ({
  state: EditorState.create({ doc: script.replace("|", "") }),
  pos: script.indexOf("|"),
});
const offered = (script) =>
  luaCompletion(() => FILES)(at(script))?.options.map(({ label }) => label) ?? [];

// Each with names that must be offered, and after a minus, names that must not.
const CASES = {
  "cu|": "cube math ipairs function -position",
  "cube { po| }": "position color atlas -children -move -cube",
  "cube { x = 1, c|": "color -x",
  "sphere({ a| })": "axis -atlas",
  "cube { x = ma| }": "math -matrix",
  "cube { faces = { t| } }": "top -texture",
  "local name = 1 label { n| }": "name text",
  "material { sh| }": "shader shininess -spin",
  "on_key('a', f, { r| })": "repeats help",
  "local l = light() tween(l, 1, { i| })": "intensity",
  "local c = cube() c:clone { a| }": "atlas",
  "camera.|": "fov position -orbit",
  "camera:|": "orbit fit -fov",
  "ui.|": "slider",
  "math.|": "floor pi -position",
  "local t = 'a' t:|": "upper -move",
  "local c = cube {} c.|": "atlas children -move",
  "local c = label 'Hi'\nc.|": "text -atlas",
  "local c = cube() c.material.|": "unlit",
  "local c = cube():clone() c:|": "move -length",
  "local v = vec3(1, 2, 3):normalized() v:|": "cross -move",
  "local l\nl = light()\nl.|": "intensity",
  "on_click(function(hit) hit.| end)": "node normal -spin",
  "on_click(function(hit) hit.node:| end)": "remove",
  "for _, c in ipairs(scene.children) do c.| end": "intensity",
  "things[i].|": "position",
  "local s = keep { score = 0 } s.lives = 3 s.|": "score lives -position",
  "local a = { b = a, c = a, d = a, e = a, f = a, g = a, h = a } a.|": "b h",
  "local a = a.next a.|": "position",
  "local function f(near) local gone end local speed for i = 1, 2 do s| end":
    "speed f i -near -gone",
  "cube { color = 'r|' }": "red rebeccapurple",
  "scene.background = '|'": "navy",
  "c.color = lit and 'gold' or '|'": "grey",
  "on_key('ctrl+|')": "space up a -red",
  "if key_down '|' then end": "left",
  "camera.controls = '|'": "fly -red",
  "tween(c, 1, {}, '|')": "bounce",
  "local s = keep { speed = 1 } ui.slider(s, '|')": "speed -space",
  "cube { texture = '|' }": "art/wall.png builtin:crate -boat.glb",
  "model '|'": "boat.glb -art/wall.png",
  "shader { fragment = '|' }": "glow.frag",
  "require '|'": "lib.shapes",
};

for (const [script, names] of Object.entries(CASES)) {
  test(`completes ${JSON.stringify(script)}`, () => {
    const labels = offered(script);
    for (const name of names.split(" ")) {
      assert.equal(labels.includes(name.replace(/^-/, "")), !name.startsWith("-"), name);
    }
  });
}

test("offers nothing in a comment, a number, plain text or a new name", () => {
  for (const script of [
    "-- cu|",
    "--[[\ncu| ]]",
    "x = 1.|",
    "print('r|')",
    "for i, c|",
    "function f(c|",
  ]) {
    assert.deepEqual(offered(script), [], script);
  }
});

test("explains a name by what it belongs to", () => {
  const meaning = (script) => {
    const { state, pos } = at(script);
    const code = analyse(state, pos);
    return code.entryAt(code.indexBefore(pos)).text;
  };
  assert.match(meaning("label { size| = 1 }"), /height of a line/);
  assert.match(meaning("grid { size| = 1 }"), /length of a side/);
  assert.match(meaning("camera:move|()"), /Shifts both/);
  assert.equal(meaning("local cube = 1 print(cube|)"), "");
});
