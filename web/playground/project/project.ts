// What a project is, and the rules for the names of its files.
import type { Files, Scene } from "../../player/api";

/** A scene before it has a place in this browser. */
export type Contents = Omit<Scene, "storageKey">;

/** Never changed in place. */
export interface Project extends Scene {
  id: string;
  /** What it began as: `example:NAME`, `link:HASH`, `page:HASH`, or empty. */
  origin: string;
}

/** A failure whose message is written for the user. */
export class Refusal extends Error {}

export const MOST_FILES = 2000;
export const MOST_BYTES = 256 << 20;
export const LONGEST_NAME = 200;

export function randomId(): string {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(words, (word) => word.toString(36).padStart(7, "0")).join("");
}

export function newProject(contents: Contents): Project {
  const id = randomId();
  return { ...contents, id, origin: "", storageKey: `project:${id}` };
}

const KINDS = {
  lua: /\.lua$/i,
  shader: /\.(frag|vert|glsl|fs|vs|fsh|vsh)$/i,
  picture: /\.(png|jpe?g|webp|bmp|tga|gif)$/i,
  model: /\.(glb|gltf|obj|stl)$/i,
  sound: /\.(wav|ogg|mp3|flac)$/i,
};

export type FileKind = keyof typeof KINDS | "other";

export function kindOf(name: string): FileKind {
  return (Object.keys(KINDS) as (keyof typeof KINDS)[]).find((k) => KINDS[k].test(name)) ?? "other";
}

/** Why no file may be called this, if that is so. A good name is safe to unpack on any system. */
export function nameFault(name: string): string | undefined {
  if (name === "") return "A file needs a name.";
  if (name.length > LONGEST_NAME) return `A name has at most ${LONGEST_NAME} characters.`;
  if (/[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\\:*?"<>|]/u.test(name)) {
    return 'A name cannot have control characters or any of \\ : * ? " < > |';
  }
  const parts = name.split("/");
  if (parts.some((part) => ["", ".", ".."].includes(part))) {
    return "A file must lie inside the project, as lib/shapes.lua does.";
  }
  // Libraries that list files as an object's properties would drop this one.
  if (parts.includes("__proto__")) return "A file cannot be called __proto__.";
  return undefined;
}

/** The name among `names` that could not lie beside `name` on a disk that ignores letter case. */
export function clashWith(name: string, names: Iterable<string>): string | undefined {
  const path = `${name.toLowerCase()}/`;
  return [...names].find((other) => {
    const otherPath = `${other.toLowerCase()}/`;
    return path.startsWith(otherPath) || otherPath.startsWith(path);
  });
}

/** The script to run among files that came from a disk. */
export function findMain(files: Files, folderName: string): string | undefined {
  const scripts = [...files.keys()].filter((name) => kindOf(name) === "lua" && !name.includes("/"));
  const called = (wanted: string) => scripts.find((n) => n.toLowerCase() === wanted.toLowerCase());
  return called("main.lua") ?? called(`${folderName}.lua`) ?? scripts.sort()[0];
}

/** The main file, and then the others by name. */
export function namesInOrder({ files, main }: Contents): string[] {
  return [main, ...[...files.keys()].filter((name) => name !== main).sort()];
}

/** `wanted`, or else the first of "wanted 2", "wanted 3" and so on that is free. */
export function freeName(wanted: string, taken: readonly string[]): string {
  const stem = taken.includes(wanted) ? wanted.replace(/ \d+$/, "") : wanted;
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${stem} ${number}`;
  return name;
}

export function listed(names: readonly string[]): string {
  const shown = names.length > 12 ? [...names.slice(0, 10), `${names.length - 10} more`] : names;
  return new Intl.ListFormat("en-GB").format(shown);
}
