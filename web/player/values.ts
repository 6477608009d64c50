// A scene's `keep` and `store` values, in the browser's storage. See docs/stored-values.md.
import { fromBase64, toBase64 } from "./bytes";
import type { Heap, Pointer } from "./heap";

const MISSING = -1;
/**
 * In characters, for `store` and again for `keep`, so that the one cannot crowd out the other.
 * A site has about five million, which one scene must not take from the others.
 */
const MOST_FOR_AN_AREA = 1_400_000;

/** No scene's is the start of another's. */
function prefixOf(storageKey: string): string {
  return `mooncube values ${JSON.stringify(storageKey)} `;
}

/** Where storage is turned off, even naming it throws. */
function orElse<R>(fallback: R, use: (storage: Storage) => R): R {
  try {
    return use(localStorage);
  } catch {
    return fallback;
  }
}

function keysFrom(prefix: string): string[] {
  return orElse([], Object.keys).filter((key) => key.startsWith(prefix));
}

export function forgetValues(storageKey: string): void {
  for (const key of keysFrom(prefixOf(storageKey))) localStorage.removeItem(key);
}

export function valueImports(heap: Heap, storageKey: string): WebAssembly.ModuleImports {
  const prefix = prefixOf(storageKey);
  const textOf = (key: string): string | null => orElse(null, (storage) => storage.getItem(key));
  const bytesOf = (key: Pointer): Uint8Array | null => {
    const text = textOf(prefix + heap.text(key));
    // What is not even base64 reads as empty, which the program reports as damage.
    return text === null ? null : orElse(new Uint8Array(), () => fromBase64(text));
  };
  return {
    valuesSize: (key: Pointer) => bytesOf(key)?.length ?? MISSING,
    valuesRead(key: Pointer, bytes: Pointer, room: number) {
      const found = bytesOf(key)?.subarray(0, room) ?? [];
      heap.bytes(bytes).set(found);
      return found.length;
    },
    valuesWrite(key: Pointer, bytes: Pointer, size: number) {
      const name = prefix + heap.text(key);
      const area = name.slice(0, name.indexOf("/", prefix.length) + 1);
      const others = keysFrom(area).filter((other) => other !== name);
      const used = others.reduce((sum, other) => sum + (textOf(other)?.length ?? 0), 0);
      if (used + (size * 4) / 3 > MOST_FOR_AN_AREA) return false;
      return orElse(false, (storage) => {
        storage.setItem(name, toBase64(heap.bytes(bytes, size)));
        return true;
      });
    },
    valuesRemove(key: Pointer) {
      orElse(undefined, (storage) => storage.removeItem(prefix + heap.text(key)));
    },
    valuesNextKey(key: Pointer, room: number) {
      const last = prefix + heap.text(key);
      const next = keysFrom(prefix)
        .sort()
        .find((other) => other > last);
      return next !== undefined && heap.putText(next.slice(prefix.length), key, room);
    },
  };
}
