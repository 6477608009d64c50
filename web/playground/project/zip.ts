// A project as a zip that the desktop program runs once it is unpacked.
import { zipSync } from "fflate";
import { clashWith, type Contents, kindOf, nameFault } from "./project";
import { utf8 } from "./text";

export interface Zip {
  blob: Blob;
  /** What to give `mooncube`, from the folder in which it was unpacked. */
  words: string[];
  /** Files that an exported scene named by an absolute path. */
  leftOut: string[];
}

export function zipOf({ main, files, arguments: words = [] }: Contents): Zip {
  // An exported scene may use `../art/x.png`. Then it lies that far down in the zip.
  const stepsUp = (name: string) => (/^(\.\.\/)*/.exec(name)?.[0].length ?? 0) / "../".length;
  const depth = Math.max(...[...files.keys()].map(stepsUp));
  const pathOf = (name: string) =>
    "scene/".repeat(depth - stepsUp(name)) + name.slice("../".length * stepsUp(name));

  const leftOut = [...files.keys()].filter((name) => nameFault(pathOf(name)));
  const kept = [...files].filter(([name]) => !leftOut.includes(name));
  const entries = new Map(kept.map(([name, bytes]) => [pathOf(name), bytes]));
  if (kindOf(main) === "lua" && !clashWith("main.lua", entries.keys())) {
    const launcher = `assert(loadfile ${JSON.stringify(pathOf(main))})(...)\n`;
    entries.set("main.lua", utf8(`-- Lets Mooncube run this folder by its name.\n${launcher}`));
  }
  const bytes = zipSync(Object.fromEntries(entries)) as Uint8Array<ArrayBuffer>;
  return {
    blob: new Blob([bytes], { type: "application/zip" }),
    words: [pathOf(main).replace(/^-/, "./-"), ...(words.length ? ["--", ...words] : [])],
    leftOut,
  };
}
