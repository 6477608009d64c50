// Stands in the editor's place for a file that is not text.
import { kindOf } from "../project/project";
import { button, element } from "./dom";

function sizeInWords(bytes: number): string {
  if (bytes < 1000) return `${bytes} bytes`;
  return bytes < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** A line of Lua that shows the file, if it is something to show. */
export function lineThatUses(name: string): string | undefined {
  const path = JSON.stringify(name);
  const lines = {
    picture: `cube { texture = ${path} }`,
    model: `model { file = ${path} }`,
    sound: `sound(${path}):play()`,
  };
  return (lines as Record<string, string>)[kindOf(name)];
}

export function filePreview(name: string, bytes: Uint8Array, use: (line: string) => void) {
  const facts = element("p", {}, sizeInWords(bytes.length));
  const line = lineThatUses(name);
  const preview = element("div", "preview", element("h2", {}, name), facts);
  if (line) {
    const add = button("Add this line to the script", () => use(line), { className: "outlined" });
    preview.append(element("code", {}, line), add);
  }
  if (kindOf(name) === "picture") {
    const src = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]));
    const picture = element("img", { src, alt: "" });
    const measure = () =>
      facts.prepend(`${picture.naturalWidth} × ${picture.naturalHeight} pixels, `);
    picture
      .decode()
      .then(measure, () => picture.remove()) // No browser shows a TGA.
      .finally(() => URL.revokeObjectURL(src));
    preview.prepend(picture);
  }
  return preview;
}
