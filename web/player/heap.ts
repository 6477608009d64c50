// The program's memory. It may grow at any call into the program, so no view of it is kept.

export type Pointer = number;

interface Allocator {
  memory: WebAssembly.Memory;
  malloc(size: number): Pointer;
  free(block: Pointer): void;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Heap {
  /** Set once the program exists, which is after its imports do. */
  allocator!: Allocator;

  private get buffer(): ArrayBuffer {
    return this.allocator.memory.buffer;
  }

  bytes(at: Pointer, count?: number): Uint8Array {
    return new Uint8Array(this.buffer, at, count);
  }

  shorts(at: Pointer, count: number): Int16Array {
    return new Int16Array(this.buffer, at, count);
  }

  integers(at: Pointer, count: number): Int32Array {
    return new Int32Array(this.buffer, at, count);
  }

  floats(at: Pointer, count: number): Float32Array {
    return new Float32Array(this.buffer, at, count);
  }

  text(at: Pointer): string {
    const rest = this.bytes(at);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  /** False if it does not fit. */
  putText(text: string, at: Pointer, room: number): boolean {
    const bytes = encoder.encode(text + "\0");
    if (bytes.length <= room) this.bytes(at).set(bytes);
    return bytes.length <= room;
  }

  newText(text: string): Pointer {
    const room = 3 * text.length + 1;
    const at = this.allocator.malloc(room);
    if (!at) throw new RangeError("out of memory");
    this.putText(text, at, room);
    return at;
  }

  withTexts<R>(texts: string[], use: (...pointers: Pointer[]) => R): R {
    const pointers = texts.map((text) => this.newText(text));
    const result = use(...pointers);
    for (const at of pointers) this.allocator.free(at);
    return result;
  }
}
