// Which project the page opens on, and what the address and the tab's history say of it.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { EXAMPLES, type Example } from "playground:examples";
import { fromBase64 } from "../../player/bytes";
import { decodeLink, encodeLink } from "./link";
import { type Contents, Refusal } from "./project";
import { utf8 } from "./text";
import type { Workspace } from "./workspace";

const FIRST_EXAMPLE = "wave";

/** Kept in the tab's history, so that each tab comes back to its own project. */
interface Visit {
  project: string;
  /** The page's own scene at that time. If it has changed since, the new one is shown. */
  page: string;
}

export interface Arrival {
  /** Nothing was asked for, and nothing was stored. */
  firstVisit?: boolean;
  /** The page's scene, as the user last left it, was opened in place of the original. */
  resumed?: boolean;
}

function fingerprint({ main, files, arguments: words }: Contents): string {
  const entries = [...files].sort(([a], [b]) => (a < b ? -1 : 1));
  const sizes = entries.map(([name, bytes]) => [name, bytes.length]);
  const hash = sha256.create().update(utf8(JSON.stringify([main, words ?? [], sizes])));
  for (const [, bytes] of entries) hash.update(bytes);
  return bytesToHex(hash.digest().subarray(0, 16));
}

const parameters = () => new URLSearchParams(location.hash.slice(1));

export class Address {
  readonly pageOrigin: string;
  /** The link that holds the project on show, until that changes. */
  private link: string | undefined;

  constructor(
    private readonly workspace: Workspace,
    readonly pageScene: Contents | null,
  ) {
    this.pageOrigin = pageScene ? `page:${fingerprint(pageScene)}` : "";
    for (const event of ["opened", "changed"] as const) workspace.on(event, () => this.write());
  }

  private write(link?: string): void {
    const { project, standing } = this.workspace;
    this.link = link;
    const example = standing === "draft" ? /^example:(.*)/.exec(project.origin)?.[1] : undefined;
    const values = parameters(); // The player's own stay.
    for (const name of ["scene", "example"]) values.delete(name);
    if (link) values.set("scene", link);
    else if (example) values.set("example", example);
    const address = new URL(location.href);
    address.hash = values.toString();
    const visit: Visit | null =
      standing === "draft" ? null : { project: project.id, page: this.pageOrigin };
    // Browsers limit how often this may be called.
    if (address.href !== location.href || JSON.stringify(visit) !== JSON.stringify(history.state)) {
      history.replaceState(visit, "", address);
    }
  }

  /** Puts the project into the address, and names the files that did not fit. */
  share(): string[] {
    const { link, leftOut } = encodeLink(this.workspace.project);
    this.write(link);
    return leftOut;
  }

  openExample({ name, files }: Example): void {
    const bytes = new Map(files.map(([file, base64]) => [file, fromBase64(base64)]));
    this.workspace.openDraft({ name, main: "main.lua", files: bytes }, `example:${name}`);
  }

  private openExampleCalled(name: string): void {
    const example = EXAMPLES.find((candidate) => candidate.name === name);
    if (!example) throw new Refusal(`There is no example called “${name.slice(0, 60)}”.`);
    this.openExample(example);
  }

  /** The page's own scene as it was exported, or without one the first example. */
  openOriginal(): void {
    if (this.pageScene) this.workspace.openDraft(this.pageScene, this.pageOrigin);
    else this.openExampleCalled(FIRST_EXAMPLE);
  }

  /** Opens what the tab's history or the address names, and says whether there was anything. */
  async openNamed(): Promise<boolean> {
    const visit = history.state as Visit | null;
    const record = this.workspace.projects.find(({ id }) => id === visit?.project);
    const [link, example] = [parameters().get("scene"), parameters().get("example")];
    if (record && visit?.page === this.pageOrigin) {
      await this.workspace.open(record);
    } else if (link !== null) {
      const contents = await decodeLink(link);
      this.workspace.openDraft(contents, `link:${fingerprint(contents)}`);
      this.write(link);
    } else if (example !== null) {
      this.openExampleCalled(example);
    } else {
      return false;
    }
    return true;
  }

  /** After the address was changed to something that opened nothing. */
  restore(): void {
    this.write(this.link);
  }

  /** Opens the user's last work on this page, or else the original. */
  async openUsual(): Promise<Arrival> {
    const { projects } = this.workspace;
    const last = projects.find(({ origin }) => !this.pageScene || origin === this.pageOrigin);
    if (last) await this.workspace.open(last);
    else this.openOriginal();
    return this.pageScene ? { resumed: Boolean(last) } : { firstVisit: !last };
  }
}
