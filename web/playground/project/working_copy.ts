// One project as this tab has it, and how far it has been stored.
import { type Database, largeFilesOf, type Revision, revisionOf, type Written } from "./database";
import { type Project, randomId } from "./project";

/** A draft is an example, a link or the like that nobody has changed, and is not stored. */
export type Standing = "draft" | "stored" | "full" | "refused";

export interface CopyListener {
  /** A write has ended, well or not. */
  settled(copy: WorkingCopy): void;
  /** Another tab changed the project at the same time, so this copy is now a project of its own. */
  parted(copy: WorkingCopy, before: Project): void;
}

export class WorkingCopy {
  standing: Standing = "draft";
  /** The last that was written, or tried. */
  record: Revision | undefined;
  /** Its revisions include those still on their way. */
  private written: Written = { revisions: [], fileKeys: new Set() };
  private writesUnderWay = 0;

  constructor(
    public project: Project,
    private readonly database: Database | undefined,
    private readonly listener: CopyListener,
    record?: Revision,
  ) {
    if (record) this.adopt(project, record);
  }

  get unsaved(): boolean {
    return this.standing === "full" || this.standing === "refused";
  }

  get writing(): boolean {
    return this.writesUnderWay > 0;
  }

  private adopt(project: Project, record: Revision): void {
    this.project = project;
    this.record = record;
    this.written = { revisions: [record.revision], fileKeys: new Set(largeFilesOf(record)) };
    this.standing = "stored";
  }

  /** Whether this revision in the database is, or was, this copy's. */
  owns({ revision }: Revision): boolean {
    return this.record?.revision === revision || this.written.revisions.includes(revision);
  }

  /** The write is on its way before this first waits. */
  async store(project: Project): Promise<void> {
    const record = revisionOf(project);
    const before = this.written;
    this.project = project;
    this.record = record;
    this.written = { ...before, revisions: [...before.revisions, record.revision] };
    if (this.standing === "draft") this.standing = this.database ? "stored" : "refused";
    this.writesUnderWay++;
    try {
      const after = await this.database?.write(project, record, before);
      if (after && project.id === this.project.id) await this.afterWrite(record, before, after);
    } catch {
      this.standing = "full"; // Chromium has several names for that, so none is asked for.
      const revisions = this.written.revisions.filter((revision) => revision !== record.revision);
      this.written = { ...this.written, revisions };
    }
    this.writesUnderWay--;
    this.listener.settled(this);
  }

  private async afterWrite(record: Revision, before: Written, after: Written): Promise<void> {
    const revisions = this.written.revisions.filter((old) => !before.revisions.includes(old));
    this.written = { revisions, fileKeys: after.fileKeys };
    this.standing = "stored";
    if (after.revisions.length > 1) return this.part();
    if (record !== this.record) return;
    const needed = new Set(largeFilesOf(record));
    if ([...needed].some((key) => !after.fileKeys.has(key))) return this.store(this.project);
    if (after.fileKeys.size > needed.size) {
      this.written = { revisions, fileKeys: needed };
      await this.database?.remove(record.id, []);
    }
  }

  private async part(): Promise<void> {
    const before = this.project;
    const { id, name } = before;
    const { revisions } = this.written;
    const newId = randomId();
    this.written = { revisions: [], fileKeys: new Set() };
    const storageKey = `project:${newId}`;
    const stored = this.store({ ...this.project, id: newId, name: `${name} (copy)`, storageKey });
    this.listener.parted(this, before);
    await stored;
    if (!this.unsaved) await this.database?.remove(id, revisions);
  }

  /** Takes up what another tab has made of the project, unless this one has changes of its own. */
  async catchUp(): Promise<"same" | "changed" | "deleted"> {
    const { database, record } = this;
    if (!database || this.standing !== "stored" || this.writing) return "same";
    const revisions = await database.list(this.project.id);
    if (revisions.some((revision) => this.owns(revision))) return "same";
    const [newest] = revisions;
    const project = newest && (await database.read(newest, this.project));
    if (record !== this.record) return "same";
    if (newest && project) {
      this.adopt(project, newest);
      return "changed";
    }
    this.forgetStored();
    return "deleted";
  }

  private forgetStored(): void {
    this.standing = "draft";
    this.record = undefined;
    this.written = { revisions: [], fileKeys: new Set() };
  }

  async remove(): Promise<void> {
    await this.database?.remove(this.project.id, this.written.revisions);
    this.forgetStored();
  }
}
