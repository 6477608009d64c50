// The user's projects, and what can be done with them.
import type { Address } from "../project/address";
import type { Revision } from "../project/database";
import { utf8 } from "../project/text";
import type { Workspace } from "../project/workspace";
import type { BringingIn } from "./bringing_in";
import { button, element } from "./dom";
import { attempt } from "./messages";
import { askName, confirmed, withMenu } from "./overlays";

const NEW_SCRIPT = `-- Change anything, and the scene follows.
cube { color = "tomato", spin = 30 }
`;

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export class ProjectList {
  private readonly list = element("ul");
  private readonly create = button("New project", () => this.createProject(), {
    icon: "plus",
    className: "outlined",
  });
  readonly dom: HTMLElement;
  private drawn = "";

  constructor(
    private readonly workspace: Workspace,
    private readonly address: Address,
    bringingIn: BringingIn,
    /** A project has been opened from here, to be worked on. */
    private readonly chosen: () => void,
  ) {
    const open = withMenu(button("Open…", null, { icon: "folder", className: "outlined" }), () => [
      { label: "A zip", detail: "As Download makes one", choose: () => bringingIn.pick("zip") },
      { label: "A copy of a folder", choose: () => bringingIn.pick("folder") },
      {
        label: "A folder, to follow",
        detail: "For use with your own editor",
        choose: () => bringingIn.openFolder(),
      },
    ]);
    const note = "Your projects are in this browser alone. Download a zip to keep one elsewhere.";
    this.dom = element(
      "div",
      "projects",
      element("div", "actions", this.create, open),
      this.list,
      element("p", "note", note),
    );
    workspace.on("listed", () => this.dom.checkVisibility() && this.draw());
  }

  private createProject(): void {
    const files = new Map([["main.lua", utf8(NEW_SCRIPT)]]);
    this.workspace.create({ name: "Untitled", main: "main.lua", files });
    this.chosen();
  }

  draw(): void {
    const rows = this.workspace.projects.map((record) => ({
      record,
      detail: WHEN.format(record.modified),
      isOpen: this.workspace.isOpen(record),
    }));
    // Left alone, the rows keep the focus and any open menu.
    const summary = JSON.stringify(
      rows.map(({ record, detail, isOpen }) => [record.revision, detail, isOpen]),
    );
    if (summary === this.drawn) return;
    this.drawn = summary;
    const hadFocus = this.list.contains(document.activeElement);
    this.list.replaceChildren(
      ...rows.map(({ record, detail, isOpen }) => this.row(record, detail, isOpen)),
    );
    if (rows.length === 0) {
      this.list.append(element("li", "note", "None yet. Change an example, and it becomes yours."));
    }
    if (hadFocus) (this.list.querySelector<HTMLElement>("[aria-current]") ?? this.create).focus();
  }

  private row(record: Revision, detail: string, isOpen: boolean): HTMLElement {
    const { name } = record;
    const onclick = () => attempt(() => this.workspace.open(record).then(this.chosen));
    const words = element("span", {}, element("b", {}, name), element("small", {}, detail));
    const open = element(
      "button",
      { className: "card", onclick, ariaCurrent: isOpen ? "true" : null },
      words,
    );
    const more = withMenu(
      button(`Actions for ${name}`, null, { icon: "more", className: "bare" }),
      () => [
        { label: "Rename", choose: () => this.rename(record) },
        { label: "Duplicate", choose: () => this.workspace.duplicate(record) },
        { label: "Delete", choose: () => this.remove(record) },
      ],
    );
    return element("li", {}, open, more);
  }

  private async rename(record: Revision): Promise<void> {
    const faultOf = (name: string) => (name ? undefined : "A project needs a name.");
    const name = await askName("Rename the project", "Rename", record.name, faultOf);
    if (name) await this.workspace.rename(record, name);
  }

  private async remove(record: Revision): Promise<void> {
    const text = "Its files, and the values that it stored, will be gone for good.";
    if (!(await confirmed(`Delete “${record.name}”?`, text, "Delete"))) return;
    const { workspace } = this;
    const wasOpen = workspace.isOpen(record);
    await workspace.remove(record);
    if (wasOpen) await this.address.openUsual();
    const { storageKey } = record;
    if (
      ![workspace.project, ...workspace.projects].some((other) => other.storageKey === storageKey)
    ) {
      window.mooncube.forget(storageKey);
    }
  }
}
