// Runs src/platform/translator, which is a part of the page. Until a shader needs it, it is only
// text, and costs no time.
import { unpack } from "./bytes";
import { Heap, type Pointer } from "./heap";

interface Exports {
  memory: WebAssembly.Memory;
  malloc(size: number): Pointer;
  free(block: Pointer): void;
  _initialize(): void;
  translator_run_fragment(text: Pointer): Pointer;
  translator_run_vertex(text: Pointer, fragment: Pointer): Pointer;
}

type Call = Extract<keyof Exports, `translator_${string}`>;

// Scenes share it, since its first translation takes far longer than the others.
let running: { calls: Exports; heap: Heap } | undefined;

function packedModule(): string | undefined {
  return document.querySelector('[data-part="translator"]')?.textContent ?? undefined;
}

function start(): NonNullable<typeof running> {
  // Its C library would ask these for the environment and for files. It has neither.
  const system = new Proxy({}, { get: () => () => 0 });
  const module = new WebAssembly.Module(unpack(packedModule() ?? ""));
  const instance = new WebAssembly.Instance(module, {
    env: system,
    wasi_snapshot_preview1: system,
  });
  const calls = instance.exports as unknown as Exports;
  const heap = new Heap();
  heap.allocator = calls;
  calls._initialize();
  return { calls, heap };
}

function translate(call: Call, texts: string[]): string {
  try {
    const { calls, heap } = (running ??= start());
    return heap.withTexts(texts, (text, other) => heap.text(calls[call](text, other)));
  } catch (reason) {
    running = undefined; // it may have run out of stack or memory halfway
    return `error: this shader could not be translated for WebGL 2: ${String(reason)}`;
  }
}

/** What src/platform/web/translator.c declares. */
export function translatorImports(heap: Heap): WebAssembly.ModuleImports {
  return {
    translatorIsPresent: () => running !== undefined || packedModule() !== undefined,
    translateFragment: (text: Pointer) =>
      heap.newText(translate("translator_run_fragment", [heap.text(text)])),
    translateVertex: (text: Pointer, fragment: Pointer) =>
      heap.newText(translate("translator_run_vertex", [heap.text(text), heap.text(fragment)])),
  };
}
