// The project's files: their tabs, and the one on show.
import type { Editor } from "../editor/editor";
import { clashWith, kindOf, nameFault, namesInOrder, Refusal } from "../project/project";
import { utf8 } from "../project/text";
import type { Workspace } from "../project/workspace";
import { button, element, itemAfterKey } from "./dom";
import { filePreview } from "./file_preview";
import { attempt, type Offer, say } from "./messages";
import { askName, withMenu } from "./overlays";

const NEW_MODULE = (name: string) =>
  `-- In another script: require "${name.slice(0, -4).replaceAll("/", ".")}"\n`;
const NEW_SHADER = (
  name: string,
) => `// In the script: cube { material = material { shader = shader { fragment = "${name}" } } }
uniform float time;

void main() {
  gl_FragColor = vec4(uv, 0.5 + 0.5 * sin(time), 1.0) * color;
}
`;

export class Files {
  private readonly tabs = element("div", {
    className: "tabs",
    role: "tablist",
    ariaLabel: "Files",
  });
  private readonly other = element("div", { className: "other-file", hidden: true });
  readonly bar: HTMLElement;
  readonly panel: HTMLElement;
  private current = "";
  /** Ways to undo the removals and replacements in this project, the latest first. */
  private undoings: Offer[] = [];

  constructor(
    private readonly workspace: Workspace,
    private readonly editor: Editor,
    pickFiles: () => void,
  ) {
    const add = withMenu(button("Add a file", null, { icon: "plus", className: "bare" }), () => [
      { label: "New script", choose: () => this.create("module.lua") },
      { label: "New shader", choose: () => this.create("shader.frag") },
      { label: "From your device…", detail: "Or drop files on the page", choose: pickFiles },
      ...this.undoings.slice(0, 5).map(({ label, take }) => ({ label, choose: take })),
    ]);
    const more = withMenu(button("This file", null, { icon: "more", className: "bare" }), () => {
      const name = this.current;
      const isMain = name === workspace.project.main;
      const canRun = !isMain && kindOf(name) === "lua" && !name.includes("/");
      return [
        { label: `Rename ${name}`, choose: () => this.rename(name) },
        !isMain && { label: `Remove ${name}`, choose: () => this.remove(name) },
        canRun && {
          label: "Run this as the main script",
          choose: () => workspace.change({ main: name }),
        },
      ];
    });
    this.bar = element("div", "bar file-bar", this.tabs, add, more);
    this.panel = element("div", { className: "file", role: "tabpanel" }, editor.dom, this.other);

    workspace.on("opened", () => {
      this.undoings = [];
      this.show(workspace.project.main);
    });
    workspace.on("changed", (before) => {
      const { files, main } = workspace.project;
      const sameNames =
        namesInOrder(before).join("\n") === namesInOrder(workspace.project).join("\n");
      const sameBytes = before.files.get(this.current) === files.get(this.current);
      if (!files.has(this.current)) this.show(main);
      else if (!sameNames || !(sameBytes || editor.shows(this.current))) this.show(this.current);
    });
  }

  show(name: string): void {
    const bytes = this.workspace.project.files.get(name);
    if (!bytes) return;
    this.current = this.panel.ariaLabel = name;
    this.other.hidden = this.editor.show(name);
    this.other.replaceChildren(
      ...(this.other.hidden ? [] : [filePreview(name, bytes, (line) => this.use(line))]),
    );
    this.drawTabs();
  }

  /** Adds a line to the main script. */
  use(line: string): void {
    const { main } = this.workspace.project;
    if (kindOf(main) !== "lua") throw new Refusal("This scene has no script to add that to.");
    this.workspace.requireWritable();
    this.show(main);
    this.editor.append(line);
  }

  private drawTabs(): void {
    const names = namesInOrder(this.workspace.project);
    const hadFocus = this.tabs.contains(document.activeElement);
    if (names.join("\n") !== [...this.tabs.children].map((tab) => tab.textContent).join("\n")) {
      this.tabs.replaceChildren(...names.map((name) => this.tab(name, names)));
    }
    for (const tab of this.tabs.querySelectorAll("button")) {
      const selected = tab.textContent === this.current;
      Object.assign(tab, { ariaSelected: String(selected), tabIndex: selected ? 0 : -1 });
      if (!selected) continue;
      this.tabs.scrollLeft = tab.offsetLeft + (tab.offsetWidth - this.tabs.clientWidth) / 2;
      if (hadFocus) tab.focus();
    }
  }

  private tab(name: string, names: string[]): HTMLElement {
    const tab = button(name, () => {
      this.show(name);
      // On a phone, that would bring up the keyboard.
      if (matchMedia("(pointer: fine)").matches) this.editor.focus();
    });
    tab.role = "tab";
    tab.ondblclick = () => attempt(() => this.rename(name));
    tab.onkeydown = (event) => {
      const next = itemAfterKey(event.key, names, name);
      if (next !== undefined) this.show(next);
      else if (event.key === "F2") attempt(() => this.rename(name));
      else if (event.key === "Delete") attempt(() => this.remove(name));
      else return;
      event.preventDefault();
    };
    return tab;
  }

  private faultOf(name: string, except?: string): string | undefined {
    const others = [...this.workspace.project.files.keys()].filter((other) => other !== except);
    const clash = clashWith(name, others);
    return nameFault(name) ?? (clash && `There is already a file called ${clash}.`);
  }

  /** A name with no ending gets that of `suggested`. */
  private async askFileName(title: string, verb: string, suggested: string, except?: string) {
    this.workspace.requireWritable();
    const ending = /\.\w+$/.exec(suggested)?.[0] ?? "";
    const whole = (name: string) => (/^$|\.|\/$/.test(name) ? name : name + ending);
    const name = await askName(title, verb, suggested, (typed) =>
      except === this.workspace.project.main
        ? this.mainFaultOf(whole(typed))
        : this.faultOf(whole(typed), except),
    );
    return name && whole(name);
  }

  private mainFaultOf(name: string): string | undefined {
    const { main } = this.workspace.project;
    if (name.includes("/")) return "The main file cannot be in a folder.";
    if (name && kindOf(name) !== kindOf(main))
      return `This must stay the same kind of file as ${main}.`;
    return this.faultOf(name, main);
  }

  private async create(suggested: string): Promise<void> {
    const name = await this.askFileName("New file", "Create", suggested);
    if (!name) return;
    const text =
      kindOf(name) === "lua" ? NEW_MODULE(name) : kindOf(name) === "shader" ? NEW_SHADER(name) : "";
    this.workspace.changeFiles([[name, utf8(text)]]);
    this.show(name);
    this.editor.goTo(Infinity);
  }

  private async rename(name: string): Promise<void> {
    const newName = await this.askFileName(`Rename ${name}`, "Rename", name, name);
    const { files, main } = this.workspace.project;
    if (!newName || newName === name || !files.has(name)) return;
    this.editor.rename(name, newName);
    this.current = newName;
    const changes = new Map([
      [name, undefined],
      [newName, files.get(name)],
    ]);
    this.workspace.changeFiles(changes, name === main ? newName : main);
  }

  private remove(name: string): void {
    if (name === this.workspace.project.main) throw new Refusal("The main file cannot be removed.");
    this.replace(new Map([[name, undefined]]), `Removed ${name}.`, name);
  }

  /** Changes or removes files in a way that can be undone. `what` names those that are lost. */
  replace(changes: Map<string, Uint8Array | undefined>, message: string, what: string): void {
    const before = this.workspace.project.files;
    const lost = new Map([...before].filter(([name]) => changes.has(name)));
    this.workspace.changeFiles(changes);
    const take = () => {
      if (!this.undoings.includes(undoing)) throw new Refusal("That can no longer be undone.");
      this.undoings = this.undoings.filter((other) => other !== undoing);
      const inTheWay = [...lost.keys()].some((name) => this.workspace.project.files.has(name));
      if (inTheWay) this.replace(lost, `Brought back ${what}.`, `the newer ${what}`);
      else this.workspace.changeFiles(lost);
      this.show([...lost.keys()][0] ?? "");
    };
    const undoing = { label: `Bring back ${what}`, take };
    this.undoings.unshift(undoing);
    say(message, { label: "Undo", take });
  }
}
