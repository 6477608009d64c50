// What a scene prints and what goes wrong in it, for the browser's console and for the page.
import type { PlayerListener, Problem } from "./api";
import type { SceneFiles } from "./files";
import type { Heap, Pointer } from "./heap";

function described({ file, line, message, trace }: Problem): string {
  const place = (file || "mooncube") + (line > 0 ? `:${line}` : "");
  const calls = trace.split("\n").filter(Boolean);
  return [`${place}: ${message}`, ...calls].join("\n  ");
}

// The console reads "%" in a first argument only if more follow, so each gets one alone.

export function print(listener: PlayerListener, line: string): void {
  console.log(line);
  listener.print?.(line);
}

export function reportFault(listener: PlayerListener, fault: Problem): void {
  console.error(described(fault));
  listener.fault?.(fault);
}

export function consoleImports(
  heap: Heap,
  files: SceneFiles,
  listener: PlayerListener,
  isHeard: () => boolean,
): WebAssembly.ModuleImports {
  return {
    report(isFault: number, file: Pointer, line: number, message: Pointer, trace: Pointer) {
      if (!isHeard()) return;
      const problem = {
        file: files.nameOf(heap.text(file)),
        line,
        message: heap.text(message),
        trace: heap.text(trace),
      };
      if (isFault) return reportFault(listener, problem);
      console.warn(described(problem));
      listener.notice?.(problem);
    },
    loadBegan: () => listener.loadBegan?.(),
    loadShown() {
      listener.fault?.(null);
      listener.shown?.();
    },
  };
}
