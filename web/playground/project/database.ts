// Projects in IndexedDB. docs/playground.md has the format.
//
// A write adds a revision and deletes those that it was made from. It reads nothing first, so it is
// committed before the keystroke's handler returns, and outlives a tab that then hangs or closes.
// Two tabs that write from one revision leave two, and neither can overwrite the other.
import { type Project, randomId, Refusal } from "./project";

const VERSION = 1;
/** A larger file is a record of its own, so that a keystroke does not write it again. */
const LARGEST_INLINE_FILE = 32 << 10;

export interface Revision extends Omit<Project, "files"> {
  version: number;
  revision: string;
  /** In milliseconds since 1970. */
  modified: number;
  /** Each file's bytes, or their key in the store `files`. */
  files: [name: string, content: Uint8Array | string][];
}

/** What the database holds of a project after a write. */
export interface Written {
  revisions: string[];
  fileKeys: Set<string>;
}

const fileKeys = new WeakMap<Uint8Array, string>();

function keyOf(bytes: Uint8Array): string {
  const key = fileKeys.get(bytes) ?? randomId();
  fileKeys.set(bytes, key);
  return key;
}

export function revisionOf(project: Project): Revision {
  const files: Revision["files"] = [...project.files].map(([name, bytes]) => [
    name,
    bytes.length > LARGEST_INLINE_FILE ? keyOf(bytes) : bytes,
  ]);
  return { ...project, version: VERSION, revision: randomId(), modified: Date.now(), files };
}

export const largeFilesOf = ({ files }: Revision): string[] =>
  files.map(([, content]) => content).filter((content) => typeof content === "string");

const allOf = (id: string) => IDBKeyRange.bound([id], [id, []]);
const lastParts = (keys: IDBValidKey[]) => keys.map((key) => (key as [string, string])[1]);
const newestFirst = (a: Revision, b: Revision) => b.modified - a.modified;

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect(): Promise<IDBDatabase> {
  const request = indexedDB.open("mooncube-playground", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("projects", { keyPath: ["id", "revision"] });
    request.result.createObjectStore("files");
  };
  return result(request);
}

export class Database {
  private connection!: IDBDatabase;

  static async open(): Promise<Database> {
    const database = new Database();
    database.use(await connect());
    return database;
  }

  private use(connection: IDBDatabase): void {
    this.connection = connection;
    connection.onversionchange = () => connection.close();
    // The user has cleared the site's data. If this fails, so does the next write, which says so.
    connection.onclose = () => connect().then((next) => this.use(next), console.warn);
  }

  private begin(mode: IDBTransactionMode) {
    const transaction = this.connection.transaction(["projects", "files"], mode);
    return {
      transaction,
      projects: transaction.objectStore("projects"),
      files: transaction.objectStore("files"),
      ended: () =>
        new Promise((resolve, reject) => {
          transaction.oncomplete = resolve;
          transaction.onabort = () => reject(transaction.error);
        }),
    };
  }

  /** The revisions of one project or of all, the newest first. */
  async list(id?: string): Promise<Revision[]> {
    const request = this.begin("readonly").projects.getAll(id === undefined ? null : allOf(id));
    return (await result<Revision[]>(request)).sort(newestFirst);
  }

  /** The large files that `earlier` has too are not read again. */
  async read(record: Revision, earlier?: Project): Promise<Project> {
    if (record.version > VERSION) {
      throw new Refusal(`“${record.name}” was stored by a newer Mooncube. Open it in that one.`);
    }
    const known = new Map([...(earlier?.files.values() ?? [])].map((b) => [fileKeys.get(b), b]));
    const { files } = this.begin("readonly");
    const entries = record.files.map(async ([name, content]) => {
      if (typeof content !== "string") return [name, content] as const;
      const bytes: unknown = known.get(content) ?? (await result(files.get([record.id, content])));
      if (!(bytes instanceof Uint8Array)) return undefined;
      fileKeys.set(bytes, content);
      return [name, bytes] as const;
    });
    const found = (await Promise.all(entries)).filter((entry) => entry !== undefined);
    const { id, origin, storageKey, name, main, timeout, memory, msaa } = record;
    const settings = { arguments: record.arguments, timeout, memory, msaa };
    return { id, origin, storageKey, name, main, ...settings, files: new Map(found) };
  }

  /** `record` is a revision of `project`. `before` is what of that the writer knows to be stored. */
  async write(project: Project, record: Revision, before: Written): Promise<Written> {
    const { transaction, projects, files, ended } = this.begin("readwrite");
    for (const bytes of project.files.values()) {
      const key = fileKeys.get(bytes);
      if (key && !before.fileKeys.has(key)) files.put(bytes, [project.id, key]);
    }
    projects.put(record);
    for (const revision of before.revisions) projects.delete([project.id, revision]);
    const revisions = projects.getAllKeys(allOf(project.id));
    const keys = files.getAllKeys(allOf(project.id));
    transaction.commit();
    await ended();
    return { revisions: lastParts(revisions.result), fileKeys: new Set(lastParts(keys.result)) };
  }

  /** Deletes these revisions, and then the project's large files that no other one names. */
  async remove(id: string, revisions: readonly string[]): Promise<void> {
    const { projects, files, ended } = this.begin("readwrite");
    for (const revision of revisions) projects.delete([id, revision]);
    const left = projects.getAll(allOf(id));
    const keys = files.getAllKeys(allOf(id));
    keys.onsuccess = () => {
      const records = left.result as Revision[];
      if (records.some(({ version }) => version > VERSION)) return;
      const needed = new Set(records.flatMap(largeFilesOf));
      for (const key of lastParts(keys.result)) if (!needed.has(key)) files.delete([id, key]);
    };
    await ended();
  }
}
