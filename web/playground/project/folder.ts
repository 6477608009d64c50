// Follows a folder on the user's disk, by asking for its files' times again and again.
import { bytesOf, isClutter, sizeLimiter } from "./incoming";
import { findMain, Refusal } from "./project";
import type { Workspace } from "./workspace";

declare global {
  interface Window {
    showDirectoryPicker?(options: { id: string }): Promise<FileSystemDirectoryHandle>;
  }
}

const SHORTEST_PAUSE_MS = 60;
/** Editors empty or remove a file for a moment as they save it. */
const SETTLING_MS = 150;
const LONGEST_ABSENCE_MS = 2000;

type Snapshot = Map<string, { stamp: string; bytes: Uint8Array }>;

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
const filesOf = (snapshot: Snapshot) => new Map([...snapshot].map(([n, file]) => [n, file.bytes]));

async function scan(root: FileSystemDirectoryHandle, last: Snapshot): Promise<Snapshot> {
  const limit = sizeLimiter();
  const found: [string, File][] = [];
  async function visit(folder: FileSystemDirectoryHandle, prefix: string): Promise<void> {
    for await (const [name, handle] of folder) {
      if (isClutter(name)) continue;
      const path = prefix + name.normalize();
      if (handle.kind === "directory") {
        await visit(handle as FileSystemDirectoryHandle, `${path}/`);
      } else {
        const file = await (handle as FileSystemFileHandle).getFile();
        limit(file.size);
        found.push([path, file]);
      }
    }
  }
  await visit(root, "");
  const snapshot: Snapshot = new Map();
  for (const [path, file] of found) {
    const stamp = `${file.lastModified} ${file.size}`;
    const known = last.get(path);
    snapshot.set(path, known?.stamp === stamp ? known : { stamp, bytes: await bytesOf(file) });
  }
  return snapshot;
}

/** Ends when another project is opened. `say` hears, once each time, that the folder is unreadable. */
export async function followFolder(
  root: FileSystemDirectoryHandle,
  workspace: Workspace,
  say: (message: string) => void,
): Promise<void> {
  let last = await scan(root, new Map());
  const main = findMain(filesOf(last), root.name);
  if (!main) throw new Refusal(`The folder ${root.name} has no main.lua, nor any other script.`);
  const contents = { name: root.name, main, files: filesOf(last) };
  workspace.openDraft(contents, `folder:${root.name}`, root.name);

  const { id } = workspace.project;
  let lastRead = performance.now();
  while (workspace.project.id === id) {
    const start = performance.now();
    try {
      let next = await scan(root, last);
      if ([...last].some(([name, { bytes }]) => bytes.length && !next.get(name)?.bytes.length)) {
        await pause(SETTLING_MS);
        next = await scan(root, next);
      }
      if (!next.has(main)) throw new Refusal(`${main} is missing.`);
      const changed =
        next.size !== last.size || [...next].some(([n, file]) => last.get(n) !== file);
      if (changed && workspace.project.id === id) workspace.followFolder(filesOf(next));
      [last, lastRead] = [next, performance.now()];
    } catch (error) {
      if (start - lastRead > LONGEST_ABSENCE_MS) {
        say(`The folder ${root.name} cannot be followed for now. ${(error as Error).message}`);
        lastRead = Infinity;
      }
    }
    // A large folder is asked less often.
    await pause(Math.max(SHORTEST_PAUSE_MS, 2 * (performance.now() - start)));
  }
}
