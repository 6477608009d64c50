// The canvas with its input, which outlast the scenes that are played in it.
import type { Files, Player, PlayerListener, Scene } from "./api";
import { reportFault } from "./console";
import { Display } from "./display";
import type { InputSink } from "./input";
import { Keyboard } from "./keyboard";
import { MouseLock } from "./mouse_lock";
import { Pointer } from "./pointer";
import { Run, type RunListener, type ViewOptions } from "./run";
import { addFonts } from "./text";

const NO_WEBGL =
  "This scene needs WebGL 2, which this browser lacks or has turned off. " +
  "Try a current browser, with hardware acceleration on.";

/** From an address that ends in #time=T&hud=0&msaa=N. What is out of range is ignored. */
function viewOptions(): ViewOptions {
  const given = new URLSearchParams(location.hash.slice(1));
  const number = (name: string, most: number): number | undefined => {
    const value = parseFloat(given.get(name) ?? "");
    return value >= 0 && value <= most ? value : undefined;
  };
  return {
    time: number("time", 1e9),
    showsHud: given.get("hud") !== "0",
    msaa: number("msaa", 1024),
  };
}

class CanvasPlayer implements Player {
  readonly display: Display;
  private readonly mouseLock: MouseLock;
  private scene: Scene | undefined;
  /** There is none once the scene has ended, nor from its opening until there is a context. */
  private run: Run | undefined;
  private lastClosed: Promise<unknown> = addFonts();
  private title = "";

  constructor(
    container: HTMLElement,
    private readonly listener: PlayerListener,
  ) {
    this.display = new Display(container, {
      changed: () => {
        if (document.hidden) this.run?.writeValues();
        this.run?.expose();
      },
      contextLost: () => {
        this.run?.loseContext();
        this.display.say("Waiting for the browser to give the graphics back…");
      },
      contextRestored: () => {
        this.display.say();
        if (this.run) this.run.regainContext();
        else this.restart();
      },
    });
    addEventListener("pagehide", () => {
      // A script that is suspended must be stopped before its values can be written.
      if (this.run?.isBusy) this.end("The scene was stopped when you left this page.");
      else this.run?.writeValues();
    });
    this.display.canvas.addEventListener("focus", () => this.run?.releaseSave());

    this.mouseLock = new MouseLock(this.display.canvas, () => this.run?.loseMouse());
    const input: InputSink = {
      key: (...event) => this.run?.input.key(...event),
      move: (...event) => this.run?.input.move(...event),
      look: (...event) => this.run?.input.look(...event),
      button: (...event) => this.run?.input.button(...event),
      wheel: (steps) => this.run?.input.wheel(steps),
      usesChord: (name) => this.run?.input.usesChord(name) ?? false,
      leavesKey: (name) => this.run?.input.leavesKey(name) ?? true,
    };
    const keyboard = new Keyboard(this.display.canvas, input);
    new Pointer(this.display.canvas, input, (event) => keyboard.followModifiers(event));
  }

  private end(message?: string): void {
    if (this.run) this.lastClosed = this.run.close();
    this.run = undefined;
    this.mouseLock.set(false);
    this.listener.loadEnded?.();
    this.listener.toolOpen?.(false);
    const press = (): void => {
      this.restart();
      this.focus();
    };
    if (message) this.display.say(message, { label: "Play again", press });
  }

  private runListener(): RunListener {
    const { listener } = this;
    return {
      ...listener,
      title: (title) => {
        if (title !== this.title) listener.title?.((this.title = title));
      },
      lockMouse: (locks) => this.mouseLock.set(locks),
      ended: () => this.end("The scene has ended."),
      crashed: (reason) => {
        const message = `the player has stopped: ${reason instanceof Error ? reason.message : reason}`;
        reportFault(listener, { file: "", line: 0, message, trace: "" });
        this.end("The player has stopped. The browser's console says why.");
      },
    };
  }

  open(scene: Scene): void {
    this.end();
    this.scene = scene;
    if (this.display.context?.isContextLost()) return;
    this.display.say();
    this.listener.paused?.(false);
    this.run = new Run(this.display, scene, viewOptions(), this.runListener(), this.lastClosed);
  }

  save(files: Files): void {
    if (!this.scene) return;
    this.scene = { ...this.scene, files };
    if (this.run) this.run.save(files);
    else this.open(this.scene);
  }

  restart(): void {
    if (this.run) this.run.restart();
    else if (this.scene) this.open(this.scene);
  }

  setPaused(paused: boolean): void {
    this.run?.setPaused(paused);
  }

  setQuiet(quiet: boolean): void {
    this.display.isQuiet = quiet;
    this.run?.expose();
  }

  press(key: string): void {
    for (const down of [true, false]) this.run?.input.key(down, { key, physical: key, typed: "" });
  }

  picture(): Promise<Blob> {
    return this.run?.picture() ?? Promise.reject(new Error("no scene is playing"));
  }

  focus(): void {
    this.display.canvas.focus({ preventScroll: true });
  }
}

export async function createPlayer(
  container: HTMLElement,
  listener: PlayerListener,
): Promise<Player> {
  const player = new CanvasPlayer(container, listener);
  if (player.display.context) return player;
  player.display.say(NO_WEBGL);
  throw new Error(NO_WEBGL);
}
