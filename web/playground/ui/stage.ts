// The scene, with its controls. It plays whatever the workspace has open.
import type { Player, PlayerListener, Scene } from "../../player/api";
import { type Project, Refusal } from "../project/project";
import type { Workspace } from "../project/workspace";
import { button, element, MODIFIER } from "./dom";
import { icon, type IconName } from "./icons";

/** Long enough for the editor to draw the keystroke first. */
const SAVE_DELAY_MS = 10;

/** Nothing else of a project may get into a page that is handed on. */
export function sceneOf(project: Project): Scene {
  const { name, main, files, storageKey, timeout, memory, msaa } = project;
  return { name, main, files, storageKey, arguments: project.arguments, timeout, memory, msaa };
}

export class Stage {
  private readonly screen = element("div", "screen");
  private readonly pause = button("Pause", () => this.player?.setPaused(!this.paused));
  private readonly expand = button("", () => this.setExpanded(!this.expanded));
  private readonly caption = element("span", "caption");
  readonly dom = element("section", { className: "stage", ariaLabel: "Scene" });
  private player: Player | undefined;
  private paused = false;
  private saveTimer: number | undefined;

  constructor(private readonly workspace: Workspace) {
    const key = (label: string, name: string, symbol: IconName) =>
      button(`${label} (${name.toUpperCase()})`, () => this.press(name), {
        icon: symbol,
        className: "bare",
      });
    const restart = { icon: "restart", title: `Restart (${MODIFIER}+Shift+Enter)` } as const;
    const bar = element(
      "div",
      "bar",
      button("Restart", () => this.restart(), restart),
      this.pause,
      this.caption,
      key("Inspect", "f2", "inspect"),
      key("Rewind", "f9", "rewind"),
      key("The scene's keys", "f1", "keys"),
      this.expand,
    );
    this.dom.append(bar, this.screen);
    this.screen.addEventListener("focusin", () => this.drawCaption());
    this.screen.addEventListener("focusout", () => this.drawCaption());
    this.showPaused(false);
    this.setExpanded(false);
    this.drawCaption();

    workspace.on("opened", () => this.open());
    workspace.on("changed", (before) => {
      const { main, storageKey, files } = workspace.project;
      if (main !== before.main || storageKey !== before.storageKey) return this.open();
      if (files !== before.files) this.saveSoon();
    });
  }

  saveSoon(): void {
    this.saveTimer ??= setTimeout(() => {
      this.saveTimer = undefined;
      this.player?.save(this.workspace.project.files);
    }, SAVE_DELAY_MS);
  }

  /** Without WebGL 2 the player says so in the scene's place, and the editor works on. */
  async start(listener: PlayerListener): Promise<void> {
    const paused = (now: boolean) => this.showPaused(now);
    const creating = window.mooncube.createPlayer(this.screen, { ...listener, paused });
    this.player = await creating.catch(() => undefined);
    this.player?.setQuiet(!this.expanded);
  }

  private open(): void {
    this.player?.open(sceneOf(this.workspace.project));
  }

  private showPaused(paused: boolean): void {
    this.paused = paused;
    const label = element("span", "label", paused ? "Play" : "Pause");
    this.pause.replaceChildren(icon(paused ? "play" : "pause"), label);
  }

  private drawCaption(): void {
    this.caption.textContent = this.hasFocus
      ? `The scene has the keys. ${MODIFIER}+Enter edits.`
      : `Click the scene to give it the keys.`;
  }

  get hasFocus(): boolean {
    return this.screen.contains(document.activeElement);
  }

  private get expanded(): boolean {
    return document.body.classList.contains("scene-only");
  }

  setExpanded(expanded: boolean): void {
    document.body.classList.toggle("scene-only", expanded);
    const label = expanded ? "Show the editor" : "Hide the editor";
    Object.assign(this.expand, { className: "bare", title: label });
    this.expand.replaceChildren(
      icon(expanded ? "shrink" : "expand"),
      element("span", "label", label),
    );
    this.player?.setQuiet(!expanded);
    if (expanded) this.focus();
  }

  private press(key: string): void {
    this.focus();
    this.player?.press(key);
  }

  restart(): void {
    this.player?.restart();
    this.focus();
  }

  focus(): void {
    this.player?.focus();
  }

  async picture(): Promise<Blob> {
    const picture = await this.player?.picture().catch(() => undefined);
    if (!picture) throw new Refusal("There is no picture, because no scene is playing.");
    return picture;
  }
}
