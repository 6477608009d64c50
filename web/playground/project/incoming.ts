// Files, folders and zips that the user drops or picks.
import { unzipSync } from "fflate";
import { MOST_BYTES, MOST_FILES, nameFault, Refusal } from "./project";

export interface Incoming {
  /** The name of the folder or the zip, if they came as just one of those. */
  folder?: string;
  files: Map<string, Uint8Array>;
}

/** What tools leave in a folder, and no scene needs. */
export const isClutter = (path: string): boolean =>
  /(^|\/)(\.[^./]|(node_modules|__MACOSX|Thumbs\.db|desktop\.ini)(\/|$))|~$/.test(path);

/** Counts files before they are read, so that a whole disk is refused at once. */
export function sizeLimiter(): (bytes: number) => void {
  let [count, total] = [0, 0];
  return (bytes) => {
    if (++count > MOST_FILES || (total += bytes) > MOST_BYTES) {
      const most = `${MOST_FILES.toLocaleString("en")} files and ${MOST_BYTES >> 20} MiB`;
      throw new Refusal(`That is too much: a project has at most ${most}.`);
    }
  };
}

export const bytesOf = async (file: Blob): Promise<Uint8Array> =>
  new Uint8Array(await file.arrayBuffer());

function checkedName(path: string): string {
  const name = path.normalize(); // macOS takes accents apart, and a keyboard does not.
  const fault = nameFault(name);
  if (fault) throw new Refusal(`“${name.slice(0, 60)}” cannot be added. ${fault}`);
  return name;
}

async function unzip(zip: File): Promise<Incoming> {
  const limit = sizeLimiter();
  const nameOf = (path: string) => path.replaceAll("\\", "/").replace(/^\.\//, "");
  limit(zip.size);
  let entries: [string, Uint8Array][];
  try {
    const unpacked = unzipSync(await bytesOf(zip), {
      filter({ name, size, originalSize }) {
        if (/[/\\]$/.test(name) || isClutter(nameOf(name))) return false;
        checkedName(nameOf(name));
        limit(Math.max(size, originalSize)); // Entries may share their bytes, and lie.
        return true;
      },
    });
    entries = Object.entries(unpacked).map(([name, bytes]) => [checkedName(nameOf(name)), bytes]);
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(`${zip.name} is damaged, or not a zip.`);
  }
  const top = /^[^/]+\//.exec(entries[0]?.[0] ?? "")?.[0];
  if (top && entries.every(([name]) => name.startsWith(top))) {
    const files = new Map(entries.map(([name, bytes]) => [name.slice(top.length), bytes]));
    return { folder: top.slice(0, -1), files };
  }
  return { folder: zip.name.replace(/\.zip$/i, ""), files: new Map(entries) };
}

async function read(found: [string, File][], folder?: string): Promise<Incoming> {
  const only = found.length === 1 && folder === undefined ? found[0]?.[1] : undefined;
  if (only && /\.zip$/i.test(only.name)) return unzip(only);
  const limit = sizeLimiter();
  for (const [, file] of found) limit(file.size);
  const files = new Map<string, Uint8Array>();
  for (const [path, file] of found) files.set(checkedName(path), await bytesOf(file));
  return { folder, files };
}

/** From a file input, which may be one that picks a folder. */
export function readPicked(picked: File[]): Promise<Incoming> {
  const folder = picked[0]?.webkitRelativePath.split("/")[0] || undefined;
  const pathOf = (file: File) =>
    folder ? file.webkitRelativePath.slice(folder.length + 1) : file.name;
  const found = picked.map((file): [string, File] => [pathOf(file), file]);
  return read(folder ? found.filter(([path]) => !isClutter(path)) : found, folder);
}

async function* childrenOf(folder: FileSystemEntry): AsyncGenerator<FileSystemEntry> {
  const reader = (folder as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (batch.length === 0) return;
    yield* batch.filter(({ name }) => !isClutter(name));
  }
}

/** Must be called during the drop event. */
export async function readDropped(transfer: DataTransfer): Promise<Incoming> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return readPicked([...transfer.files]);

  const limit = sizeLimiter();
  const found: [string, File][] = [];
  async function visit(entry: FileSystemEntry, path: string): Promise<void> {
    if (entry.isDirectory) {
      for await (const child of childrenOf(entry)) await visit(child, `${path}/${child.name}`);
    } else {
      const file = await new Promise<File>((...ends) =>
        (entry as FileSystemFileEntry).file(...ends),
      );
      limit(file.size);
      found.push([path.slice(1), file]);
    }
  }
  const folder = entries.length === 1 ? entries[0]?.name : undefined;
  for (const entry of entries) await visit(entry, folder ? "" : `/${entry.name}`);
  return read(found, folder);
}
