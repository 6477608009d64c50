// The project on show, and the user's others. Every change to a project passes through here.
import { Database, type Revision } from "./database";
import { type Contents, freeName, newProject, type Project, Refusal } from "./project";
import { type CopyListener, type Standing, WorkingCopy } from "./working_copy";

const RETRY_MS = { first: 2000, longest: 30_000 };

interface Events {
  /** Another project is on show. */
  opened: () => void;
  /** The project on show was `before` until now. */
  changed: (before: Project) => void;
  /** The list of projects, or how far one is stored, may be different. */
  listed: () => void;
  said: (message: string) => void;
}

export class Workspace {
  /** The user's projects, the last changed first. */
  projects: Revision[] = [];
  /** The name of the folder that the project on show follows, which makes it read-only. */
  folder: string | undefined;
  private copy: WorkingCopy;
  /** What storage has not taken stays here, so that opening another project does not lose it. */
  private readonly held = new Set<WorkingCopy>();
  private retry = { timer: 0, delay: RETRY_MS.first };
  private readonly otherTabs = new BroadcastChannel("mooncube-playground");
  private readonly listeners: { [E in keyof Events]: Events[E][] } = {
    opened: [],
    changed: [],
    listed: [],
    said: [],
  };

  private readonly copyListener: CopyListener = {
    settled: (copy) => {
      if (!copy.unsaved && !copy.writing) this.held.delete(copy);
      if (copy.standing === "full") this.retryLater();
      this.otherTabs.postMessage(null);
      this.announce("listed");
    },
    parted: (copy, before) => {
      if (copy === this.copy) this.announce("changed", before);
      const { name } = copy.project;
      this.announce("said", `Another tab changed this project too. Yours is now “${name}”.`);
      void this.relist();
    },
  };

  private constructor(private readonly database: Database | undefined) {
    this.copy = this.copyOf(newProject({ name: "", main: "", files: new Map() }));
    this.otherTabs.onmessage = () => document.hidden || void this.catchUp();
    document.addEventListener("visibilitychange", () => document.hidden || void this.catchUp());
    addEventListener("focus", () => void this.catchUp());
    addEventListener("beforeunload", (event) => {
      if ([...this.held].some((copy) => copy.unsaved)) event.preventDefault();
    });
  }

  static async start(): Promise<Workspace> {
    const workspace = new Workspace(await Database.open().catch(() => undefined));
    await workspace.relist();
    return workspace;
  }

  on<E extends keyof Events>(event: E, listener: Events[E]): void {
    this.listeners[event].push(listener);
  }

  private announce<E extends keyof Events>(event: E, ...values: Parameters<Events[E]>): void {
    for (const listener of this.listeners[event]) Reflect.apply(listener, undefined, values);
  }

  get project(): Project {
    return this.copy.project;
  }

  get standing(): Standing {
    return this.copy.standing;
  }

  /** Why some of the user's work is in this tab alone, if it is. */
  get trouble(): Standing | undefined {
    return this.database ? [...this.held].find((copy) => copy.unsaved)?.standing : "refused";
  }

  isOpen(record: Revision): boolean {
    return this.copy.owns(record);
  }

  private copyOf(project: Project, record?: Revision): WorkingCopy {
    return new WorkingCopy(project, this.database, this.copyListener, record);
  }

  private show(copy: WorkingCopy, folder?: string): void {
    this.copy = copy;
    this.folder = folder;
    this.announce("opened");
    this.announce("listed");
  }

  private store(copy: WorkingCopy, project: Project): void {
    this.projects = this.projects.filter((record) => !copy.owns(record));
    this.held.add(copy);
    void copy.store(project);
    if (copy.record) this.projects.unshift(copy.record);
    this.announce("listed");
  }

  /** Room may have been made by then. */
  private retryLater(): void {
    clearTimeout(this.retry.timer);
    this.retry.timer = setTimeout(() => {
      this.retry.delay = Math.min(2 * this.retry.delay, RETRY_MS.longest);
      for (const copy of this.held) if (copy.standing === "full") this.store(copy, copy.project);
    }, this.retry.delay);
  }

  private freeName(wanted: string): string {
    const taken = this.projects.map(({ name }) => name);
    return freeName(wanted, taken);
  }

  /** Shows something without storing it. Its first change makes it a project. */
  openDraft(contents: Contents, origin: string, folder?: string): void {
    // A draft finds its `store` values again, until a project that was made from it takes them over.
    const keys = this.projects.map(({ storageKey }) => storageKey);
    const storageKey = freeName(`${origin} 1`, keys);
    this.show(this.copyOf({ ...newProject(contents), origin, storageKey }), folder);
  }

  create(contents: Contents): void {
    const copy = this.copyOf(newProject({ ...contents, name: this.freeName(contents.name) }));
    this.store(copy, copy.project);
    this.show(copy);
  }

  private async workingCopy(record: Revision): Promise<WorkingCopy> {
    const here = [this.copy, ...this.held].find((copy) => copy.owns(record));
    if (here) return here;
    const revisions = (await this.database?.list(record.id)) ?? [];
    const found = revisions.find(({ revision }) => revision === record.revision) ?? revisions[0];
    if (!found || !this.database) throw new Refusal(`“${record.name}” is no longer stored.`);
    return this.copyOf(await this.database.read(found), found);
  }

  async open(record: Revision): Promise<void> {
    const copy = await this.workingCopy(record);
    if (copy !== this.copy) this.show(copy);
  }

  requireWritable(): void {
    if (this.folder === undefined) return;
    throw new Refusal(`This follows the folder ${this.folder}. Edit it there, or edit a copy.`);
  }

  change(changes: Partial<Contents>): void {
    this.requireWritable();
    this.retry.delay = RETRY_MS.first;
    const before = this.project;
    const name = this.standing === "draft" ? this.freeName(before.name) : before.name;
    this.store(this.copy, { ...before, name, ...changes });
    this.announce("changed", before);
  }

  /** Adds or replaces files, and removes those without bytes. */
  changeFiles(changes: Iterable<readonly [string, Uint8Array | undefined]>, main?: string): void {
    const files = new Map(this.project.files);
    for (const [name, bytes] of changes) {
      if (bytes) files.set(name, bytes);
      else files.delete(name);
    }
    this.change({ files, main: main ?? this.project.main });
  }

  /** The folder that is being followed now holds these. */
  followFolder(files: Project["files"]): void {
    const before = this.project;
    this.copy.project = { ...before, files };
    this.announce("changed", before);
  }

  async rename(record: Revision, name: string): Promise<void> {
    const copy = await this.workingCopy(record);
    if (copy === this.copy) return this.change({ name });
    this.store(copy, { ...copy.project, name });
  }

  async duplicate(record: Revision): Promise<void> {
    this.create((await this.workingCopy(record)).project);
  }

  async remove(record: Revision): Promise<void> {
    const copy = await this.workingCopy(record);
    await copy.remove();
    this.held.delete(copy);
    this.retry.delay = RETRY_MS.first;
    this.retryLater();
    this.otherTabs.postMessage(null);
    await this.relist();
  }

  private async relist(): Promise<void> {
    const stored = (await this.database?.list().catch(() => undefined)) ?? [];
    // This tab knows its own projects better than a list that was read a moment ago.
    const copies = [...new Set([this.copy, ...this.held])].filter((copy) => copy.record);
    const ids = new Set(copies.filter((c) => c.writing || c.unsaved).map((c) => c.project.id));
    const others = stored.filter((r) => !ids.has(r.id) && !copies.some((copy) => copy.owns(r)));
    const own = copies.flatMap(({ record }) => record ?? []);
    this.projects = [...own, ...others].sort((a, b) => b.modified - a.modified);
    this.announce("listed");
  }

  private async catchUp(): Promise<void> {
    const { copy, project: before } = this;
    // If storage cannot be read, the next write says so.
    const outcome = await copy.catchUp().catch(() => "same");
    if (copy === this.copy && outcome === "changed") this.announce("changed", before);
    if (copy === this.copy && outcome === "deleted") {
      this.announce("said", "Another tab deleted this project. Any change here stores it again.");
    }
    await this.relist();
  }
}
