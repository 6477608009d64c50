// Files and folders from the user's device: dropped, picked or followed.
import { followFolder } from "../project/folder";
import { type Incoming, readDropped, readPicked, sizeLimiter } from "../project/incoming";
import { clashWith, findMain, listed, Refusal } from "../project/project";
import type { Workspace } from "../project/workspace";
import { element } from "./dom";
import { lineThatUses } from "./file_preview";
import type { Files } from "./files";
import { attempt, say, warn } from "./messages";

export const CAN_FOLLOW = window.showDirectoryPicker !== undefined;
export const CANNOT_FOLLOW =
  "This browser cannot follow a folder, as Chrome and Edge can. Drop one on the page to copy it in.";

export class BringingIn {
  readonly dom = element(
    "div",
    { className: "drop-zone", hidden: true },
    element("h2", {}, "Drop it here"),
    element("p", {}, "Files join this project. A folder or a zip with a script becomes a new one."),
  );

  constructor(
    private readonly workspace: Workspace,
    private readonly files: Files,
  ) {
    // These come before the editor's own, which would paste a dropped file's text.
    const onFiles = (
      type: "dragenter" | "dragover" | "dragleave" | "drop",
      handle: (event: DragEvent, transfer: DataTransfer) => void,
    ) =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          event.stopPropagation();
          handle(event, event.dataTransfer);
        },
        { capture: true },
      );
    onFiles("dragenter", () => (this.dom.hidden = false));
    onFiles("dragover", () => (this.dom.hidden = false));
    onFiles("dragleave", ({ target }) => (this.dom.hidden ||= target === this.dom));
    onFiles("drop", (_, transfer) => {
      this.dom.hidden = true;
      attempt(async () => this.take(await readDropped(transfer)));
    });
  }

  private take({ folder, files }: Incoming): void {
    if (files.size === 0) throw new Refusal("There are no files in that.");
    const main = folder === undefined ? undefined : findMain(files, folder);
    if (folder !== undefined && main) {
      this.workspace.create({ name: folder, main, files });
      return say(`Copied ${folder} into a new project.`);
    }
    const prefix = folder === undefined ? "" : `${folder}/`;
    this.add(new Map([...files].map(([name, bytes]) => [prefix + name, bytes])));
  }

  private add(added: Map<string, Uint8Array>): void {
    const { files } = this.workspace.project;
    const limit = sizeLimiter();
    for (const bytes of new Map([...files, ...added]).values()) limit(bytes.length);
    const names = [...added.keys()];
    for (const name of names.filter((name) => !files.has(name))) {
      // One of the two would be lost when a zip is unpacked on Windows or macOS.
      const clash = clashWith(name, files.keys());
      if (clash)
        throw new Refusal(`${name} cannot be added. There is already a file called ${clash}.`);
    }
    const replaced = listed(names.filter((name) => files.has(name)));
    if (replaced)
      return this.files.replace(added, `Replaced ${replaced}.`, `the earlier ${replaced}`);
    this.workspace.changeFiles(added);
    const lines = names.flatMap((name) => lineThatUses(name) ?? []);
    const line = lines.find((text) => text.startsWith("model")) ?? lines[0];
    const offer = line
      ? { label: "Put it in the scene", take: () => this.files.use(line) }
      : undefined;
    say(`Added ${listed(names)}.`, offer);
  }

  pick(what: "files" | "folder" | "zip"): void {
    const input = element("input", {
      type: "file",
      multiple: what === "files",
      webkitdirectory: what === "folder",
      accept: what === "zip" ? ".zip" : "",
    });
    input.onchange = () =>
      attempt(async () => this.take(await readPicked([...(input.files ?? [])])));
    input.click();
  }

  async openFolder(): Promise<void> {
    const copyInstead = (reason: string) =>
      say(reason, { label: "Copy one in", take: () => this.pick("folder") });
    if (!window.showDirectoryPicker) return copyInstead(CANNOT_FOLLOW);
    const root = await window.showDirectoryPicker({ id: "mooncube" }).catch(({ name }: Error) => {
      if (name !== "AbortError") copyInstead("This page is not allowed to follow a folder.");
    });
    if (root) await followFolder(root, this.workspace, warn);
  }
}
