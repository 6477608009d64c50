// Bytes as text, for the places that hold nothing else: a page's source and the browser's storage.
import { unzlibSync, zlibSync } from "fflate";

export function toBase64(bytes: Uint8Array): string {
  const PIECE = 0x4000; // of a size that any browser takes as arguments
  let binary = "";
  for (let at = 0; at < bytes.length; at += PIECE)
    binary += String.fromCharCode(...bytes.subarray(at, at + PIECE));
  return btoa(binary);
}

export function fromBase64(text: string): Uint8Array {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

export function pack(bytes: Uint8Array): string {
  return toBase64(zlibSync(bytes));
}

export function unpack(text: string): Uint8Array<ArrayBuffer> {
  return unzlibSync(fromBase64(text)) as Uint8Array<ArrayBuffer>;
}
