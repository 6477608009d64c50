// The scene's files, as the program sees them.
import type { Files, PlayerListener } from "./api";
import type { Heap, Pointer } from "./heap";

/** As text alone: "a/./b/../c.png" is "a/c.png". */
function normalised(path: string): string {
  const names: string[] = [];
  for (const name of path.split("/")) {
    if (name === ".." && names.length > 0 && names.at(-1) !== "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  // A name from macOS has its accents apart, and one that is typed has them joined.
  return (path.startsWith("/") ? "/" : "") + names.join("/").normalize();
}

interface File {
  name: string;
  bytes: Uint8Array;
  version: number;
}

export class SceneFiles {
  private byPath = new Map<string, File>();
  private lastVersion = 0;

  constructor(
    files: Files,
    private readonly listener: PlayerListener,
  ) {
    this.replace(files);
  }

  replace(files: Files): void {
    const earlier = this.byPath;
    this.byPath = new Map();
    for (const [name, bytes] of files) {
      const path = normalised(name);
      const file = earlier.get(path);
      this.byPath.set(path, file?.bytes === bytes ? file : this.newFile(name, bytes));
    }
  }

  private newFile(name: string, bytes: Uint8Array): File {
    return { name, bytes, version: ++this.lastVersion };
  }

  contents(): Uint8Array[] {
    return [...this.byPath.values()].map((file) => file.bytes);
  }

  /** The name under which the page knows a path, if it is one of the files. */
  nameOf(path: string): string {
    return this.byPath.get(normalised(path))?.name ?? path;
  }

  imports(heap: Heap): WebAssembly.ModuleImports {
    const find = (path: Pointer): File | undefined => this.byPath.get(normalised(heap.text(path)));
    return {
      fileVersion: (path: Pointer) => find(path)?.version ?? 0,
      fileSize: (path: Pointer) => find(path)?.bytes.length ?? 0,
      fileRead: (path: Pointer, bytes: Pointer) => heap.bytes(bytes).set(find(path)?.bytes ?? []),
      fileInOtherCase: (path: Pointer, name: Pointer, room: number) => {
        const wanted = normalised(heap.text(path)).toLowerCase();
        const found = [...this.byPath.keys()].find((other) => other.toLowerCase() === wanted);
        return found !== undefined && heap.putText(found, name, room);
      },
      filesAreWritable: () => this.listener.edited !== undefined,
      fileWrite: (path: Pointer, bytes: Pointer, size: number) => {
        const file = this.newFile(this.nameOf(heap.text(path)), heap.bytes(bytes, size).slice());
        this.byPath.set(normalised(file.name), file);
        this.listener.edited?.(file.name, file.bytes);
      },
    };
  }
}
