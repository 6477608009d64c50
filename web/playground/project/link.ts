// A project's text files as a value for the address. docs/playground.md has the format.
import { zlibSync } from "fflate";
import { type Contents, kindOf, LONGEST_NAME, MOST_FILES, nameFault, Refusal } from "./project";
import { charactersOf, utf8 } from "./text";

const VERSION = 1;
/** In characters. Longer addresses do not pass through every browser. */
const LONGEST_LINK = 60_000;
const MOST_UNPACKED_BYTES = 4 << 20;
const DAMAGED = "This link is damaged or cut off. Ask for it again, and copy all of it.";

type TextEntry = [name: string, text: string];

function pack({ name, main, arguments: words }: Contents, files: TextEntry[]): string | undefined {
  const json = utf8(JSON.stringify({ name, main, arguments: words, files }));
  if (json.length > MOST_UNPACKED_BYTES) return undefined;
  const packed = zlibSync(json, { level: 9 });
  if ((packed.length * 4) / 3 > LONGEST_LINK) return undefined;
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  return `${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Takes as many files as fit: the main one, then code, then the rest, the smallest first. */
export function encodeLink(contents: Contents): { link: string; leftOut: string[] } {
  const rank = (name: string) =>
    name === contents.main ? 0 : ["lua", "shader"].includes(kindOf(name)) ? 1 : 2;
  const texts = [...contents.files]
    .map(([name, bytes]) => [name, nameFault(name) ? undefined : charactersOf(name, bytes)])
    .filter((entry): entry is TextEntry => entry[1] !== undefined)
    .sort((a, b) => rank(a[0]) - rank(b[0]) || a[1].length - b[1].length)
    .slice(0, MOST_FILES);

  let link: string | undefined;
  let count = 0;
  for (let tooMany = texts.length + 1, tried = texts.length; tried > count;) {
    const packed = pack(contents, texts.slice(0, tried));
    if (packed) [link, count] = [packed, tried];
    else tooMany = tried;
    tried = (count + tooMany) >> 1;
  }
  if (!link || texts[0]?.[0] !== contents.main) {
    throw new Refusal(`${contents.main} does not fit in a link. Download a page or a zip instead.`);
  }
  const taken = new Set(texts.slice(0, count).map(([name]) => name));
  return { link, leftOut: [...contents.files.keys()].filter((name) => !taken.has(name)) };
}

async function unpack(base64url: string): Promise<unknown> {
  const binary = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  // Unlike fflate, the browser's inflater checks the stream's checksum.
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const reader = stream.getReader();
  const chunks = [];
  for (let size = 0, next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MOST_UNPACKED_BYTES) throw new Refusal("This link holds more than a link may.");
    chunks.push(next.value);
  }
  return JSON.parse(await new Blob(chunks).text());
}

const isTexts = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === "string");

const isEntry = (value: unknown): value is TextEntry => isTexts(value) && value.length === 2;

/** Takes nothing from the link but what is named here, so it sets no limit and no storage key. */
export async function decodeLink(link: string): Promise<Contents> {
  const [, version, body = ""] = /^([1-9]\d*)\.(.*)$/.exec(link) ?? [];
  if (Number(version) > VERSION) {
    throw new Refusal("This link was made by a newer Mooncube. Open it in a newer playground.");
  }
  if (!version || body.length > LONGEST_LINK) throw new Refusal(DAMAGED);
  const value = await unpack(body).catch((error: unknown) => {
    throw error instanceof Refusal ? error : new Refusal(DAMAGED);
  });

  const { name, main, files, arguments: words } = Object(value) as Record<string, unknown>;
  const wellFormed =
    typeof name === "string" &&
    typeof main === "string" &&
    (words === undefined || isTexts(words)) &&
    Array.isArray(files) &&
    files.length <= MOST_FILES &&
    files.every(isEntry);
  if (!wellFormed) throw new Refusal(DAMAGED);
  for (const [file] of files) {
    const fault = nameFault(file);
    if (fault) throw new Refusal(`This link has a file called “${file.slice(0, 60)}”. ${fault}`);
  }
  const byName = new Map(files.map(([file, text]) => [file, utf8(text)]));
  if (byName.size < files.length || !byName.has(main)) throw new Refusal(DAMAGED);
  const title = name.trim().slice(0, LONGEST_NAME) || "Shared scene";
  return { name: title, main, files: byName, arguments: words };
}
