// Between a file's bytes and the editor's text, which has no byte order mark and only LF.
import { kindOf } from "./project";

const BOM = "\uFEFF";
const LARGEST_TEXT = 4 << 20;

export interface TextFile {
  text: string;
  bom: boolean;
  lineEnd: string;
}

export const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

/** All of a file's characters, or nothing if it is not for a text editor. */
export function charactersOf(name: string, bytes: Uint8Array): string | undefined {
  const kind = kindOf(name);
  if (bytes.length > LARGEST_TEXT || kind === "picture" || kind === "sound") return undefined;
  if (kind !== "lua" && kind !== "shader" && bytes.includes(0)) return undefined;
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

export function decodeText(name: string, bytes: Uint8Array): TextFile | undefined {
  const characters = charactersOf(name, bytes);
  if (characters === undefined) return undefined;
  const bom = characters.startsWith(BOM);
  const text = characters.slice(bom ? 1 : 0).replace(/\r\n?/g, "\n");
  return { text, bom, lineEnd: /\r\n?|\n/.exec(characters)?.[0] ?? "\n" };
}

export function encodeText({ text, bom, lineEnd }: TextFile): Uint8Array {
  return utf8((bom ? BOM : "") + text.replaceAll("\n", lineEnd));
}
