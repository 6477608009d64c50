// Sound files, which the browser decodes. It will not do that while the program waits, so each is
// decoded before the program is given it.
import type { Files } from "./api";
import type { Heap, Pointer } from "./heap";
import { RATE } from "./speakers";

/** Null for a file that the browser has refused. */
const decoded = new WeakMap<Uint8Array, AudioBuffer | null>();
/** So that each save while a long file is being decoded does not begin it again. */
const begun = new WeakMap<Uint8Array, Promise<void>>();

/** Whatever its name, as in src/asset/sound/header.c. */
function mayBeSound(bytes: Uint8Array): boolean {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  const firstTwo = (start.charCodeAt(0) << 8) | start.charCodeAt(1);
  return /^((RIFF|RF64)....WAVE|OggS|fLaC|ID3)/s.test(start) || (firstTwo & 0xffe6) === 0xffe2;
}

async function decode(bytes: Uint8Array): Promise<void> {
  try {
    const context = new OfflineAudioContext(1, 1, RATE); // which opens no device
    decoded.set(bytes, await context.decodeAudioData(bytes.slice().buffer));
  } catch {
    decoded.set(bytes, null); // The program says so, if the scene ever asks for it.
  }
}

/** Undefined if there is nothing to wait for. */
export function decodeSounds(files: Files): Promise<unknown> | undefined {
  const fresh = [...files.values()].filter((bytes) => !decoded.has(bytes) && mayBeSound(bytes));
  for (const bytes of fresh) if (!begun.has(bytes)) begun.set(bytes, decode(bytes));
  return fresh.length ? Promise.all(fresh.map((bytes) => begun.get(bytes))) : undefined;
}

export function soundFileImports(heap: Heap, files: () => Uint8Array[]): WebAssembly.ModuleImports {
  let channels: Float32Array[] = [];
  return {
    soundOpen: (bytes: Pointer, size: number, facts: Pointer) => {
      const content = heap.bytes(bytes, size);
      const file = files().find(
        (other) => other.length === size && other.every((byte, i) => byte === content[i]),
      );
      const sound = file && decoded.get(file);
      if (!sound) return false;
      channels = Array.from({ length: sound.numberOfChannels }, (_, i) => sound.getChannelData(i));
      heap.integers(facts, 3).set([sound.length, channels.length, sound.sampleRate]);
      return true;
    },
    soundRead: (first: number, at: Pointer, frames: number) => {
      const count = channels.length;
      const values = heap.floats(at, frames * count);
      const parts = channels.map((channel) => channel.subarray(first, first + frames));
      for (const [side, part] of parts.entries())
        for (let i = 0; i < part.length; i++) values[i * count + side] = part[i] ?? 0;
      return parts[0]?.length ?? 0;
    },
  };
}
