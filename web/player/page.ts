// An exported page: its parts, and the scene in it. `mooncube export` writes the same.
import type { Scene } from "./api";
import { pack, unpack } from "./bytes";

type PackedScene = Omit<Scene, "files" | "storageKey"> & { files: Record<string, string> };

export function pageScene(): Scene | null {
  const text = document.getElementById("scene")?.textContent;
  if (!text) return null;
  const scene = JSON.parse(text) as PackedScene;
  return {
    ...scene,
    files: new Map(Object.entries(scene.files).map(([name, file]) => [name, unpack(file)])),
    // Pages on one host, or on one disk, share their storage.
    storageKey: `page ${location.pathname.replace(/\/index\.html?$/i, "/")} ${scene.name}`,
  };
}

export function hasPart(name: string): boolean {
  return document.querySelector(`[data-part="${name}"]`) !== null;
}

function part(name: string): string {
  const elements = document.querySelectorAll(`[data-part="${name}"]`);
  return Array.from(elements, (element) => element.outerHTML + "\n").join("");
}

/** It errs on the side of yes. */
function mayHaveShader({ main, files }: Scene): boolean {
  const decoder = new TextDecoder();
  const scripts = [...files].filter(([name]) => /\.lua$/i.test(name));
  return !/\.lua$/i.test(main) || scripts.some(([, bytes]) => /shader/.test(decoder.decode(bytes)));
}

export function playablePage(scene: Scene): Blob {
  const files = Object.fromEntries([...scene.files].map(([name, bytes]) => [name, pack(bytes)]));
  const json = JSON.stringify({ ...scene, files, storageKey: undefined });
  const title = document.createElement("title");
  title.textContent = scene.name;
  const data = document.createElement("script");
  data.type = "application/json";
  data.id = "scene";
  data.textContent = json.replaceAll("<", "\\u003c");
  const parts = [
    '<!doctype html>\n<html lang="en">\n',
    part("head"),
    title.outerHTML,
    data.outerHTML,
    mayHaveShader(scene) ? part("translator") : "",
    part("player"),
    part("notices"),
  ];
  return new Blob(parts, { type: "text/html" });
}
