// One scene, played by a program of its own: nothing that it does to that reaches the next scene.
import type { Files, PlayerListener, Scene } from "./api";
import { BlockingLoads } from "./blocking_loads";
import { consoleImports, print, reportFault } from "./console";
import type { Display } from "./display";
import { SceneFiles } from "./files";
import { Gamepads } from "./gamepads";
import { Heap, type Pointer } from "./heap";
import type { InputSink } from "./input";
import { CAN_SUSPEND, createProgram, State, type Program } from "./program";
import { decodeSounds, soundFileImports } from "./sound_files";
import { Speakers } from "./speakers";
import { textImports } from "./text";
import { translatorImports } from "./translator";
import { valueImports } from "./values";

/** In MiB. A save holds two scenes at once, and WebAssembly has 2048 in all. */
const MOST_MEMORY = 768;
/** Between turns while nothing is drawn, in milliseconds. */
const WAIT = { working: 2, gamepad: 16, afterSave: 20, resting: 80, outOfSight: 1000 };
/** The program looks at so many files a turn, so a save is followed up for this long. */
const SAVE_MILLISECONDS = 1000;

/** What the address asks for. */
export interface ViewOptions {
  time?: number;
  showsHud: boolean;
  msaa?: number;
}

export interface RunListener extends PlayerListener {
  /** By the script's `quit`. */
  ended(): void;
  lockMouse(locks: boolean): void;
  /** The program itself has failed, and takes no more calls. */
  crashed(reason: unknown): void;
}

export class Run {
  private readonly heap = new Heap();
  private readonly gamepads = new Gamepads();
  private readonly files: SceneFiles;
  private readonly speakers = new Speakers(() => this.display.isVisible);
  private newestFiles: Files | undefined;
  private readonly blockingLoads = CAN_SUSPEND ? undefined : new BlockingLoads();
  /** It is emptied on closing, since the page has another scene by the time that this one stops. */
  private readonly listener: Partial<RunListener>;
  private program: Program | undefined;
  /** Ends when the program is free for the next call. */
  private queue: Promise<void> = Promise.resolve();
  private waiting = 0;
  private closing = false;
  private isLoading = false;
  private hasContext = true;
  private state: number = State.moving;
  private savedAt = -Infinity;
  private timer: number | undefined;
  private animationFrame: number | undefined;

  constructor(
    private readonly display: Display,
    scene: Scene,
    view: ViewOptions,
    listener: RunListener,
    after: Promise<unknown>,
  ) {
    this.listener = {
      ...listener,
      loadBegan: () => {
        this.isLoading = true;
        this.blockingLoads?.noteBeginning();
        listener.loadBegan?.();
      },
      shown: () => {
        this.blockingLoads?.noteShown();
        listener.shown?.();
      },
    };
    this.files = new SceneFiles(scene.files, this.listener);
    this.queue = after.then(() => this.start(scene)).catch((reason) => this.crash(reason));
    void this.enqueue(async (program) => {
      for (const argument of scene.arguments ?? [])
        program.calls.player_add_argument(this.heap.newText(argument));
      const opened = await program.callLong(
        "player_open",
        this.heap.newText(scene.main),
        this.heap.newText(scene.name),
        scene.timeout ?? 10,
        Math.min(scene.memory ?? MOST_MEMORY, MOST_MEMORY),
        view.msaa ?? scene.msaa ?? 4,
        view.showsHud,
        view.time ?? -1,
      );
      if (!opened) throw new Error("the scene could not be started");
    });
  }

  private async start(scene: Scene): Promise<void> {
    const { heap, display, listener } = this;
    const context = display.context as WebGL2RenderingContext;
    await decodeSounds(scene.files);
    if (this.closing) return;
    this.program = await createProgram({
      context,
      heap,
      print: (line) => print(listener, line),
      imports: {
        ...this.files.imports(heap),
        ...valueImports(heap, scene.storageKey),
        ...this.gamepads.imports(heap),
        ...textImports(heap),
        ...translatorImports(heap),
        ...soundFileImports(heap, () => this.files.contents()),
        ...this.speakers.imports(heap),
        // What fails for want of a context is no fault of the scene's.
        ...consoleImports(heap, this.files, listener, () => !context.isContextLost()),
        size: (sizes: Pointer) => heap.integers(sizes, 4).set(display.fit()),
        isVisible: () => display.isVisible,
        isQuiet: () => display.isQuiet,
        isClosing: () => this.closing || this.stopsBlockingLoad(scene.main),
        lockMouse: (locks: number) => listener.lockMouse?.(Boolean(locks)),
        setTitle: (title: Pointer) => listener.title?.(heap.text(title)),
      },
    });
  }

  private stopsBlockingLoad(file: string): boolean {
    const message = this.blockingLoads?.takeReasonToStop();
    if (message) reportFault(this.listener, { file, line: 0, message, trace: "" });
    return message !== undefined;
  }

  private crash(reason: unknown): void {
    this.program = undefined;
    this.speakers.close();
    this.listener.crashed?.(reason);
  }

  /** The program may be suspended in a script, so all that changes it takes its turn. */
  private enqueue(work: (program: Program) => unknown): Promise<void> {
    this.waiting++;
    return (this.queue = this.queue
      .then(async () => {
        if (this.program) await work(this.program);
        this.blockingLoads?.noteReturn();
        if (--this.waiting === 0 && this.program && !this.closing) this.plan(this.program);
      })
      .catch((reason) => this.crash(reason)));
  }

  private frame(displayAsks: boolean): void {
    if (this.waiting > 0) return;
    void this.enqueue(async (program) => {
      const isLost = (): boolean => this.display.context?.isContextLost() ?? true;
      if (!this.hasContext || isLost() || this.closing) return;
      if (!(await program.callLong("player_frame", displayAsks)) && !isLost())
        throw new Error("the frame could not be drawn");
    });
  }

  private plan(program: Program): void {
    const before = this.state;
    const state = (this.state = program.calls.player_state());
    if ((before ^ state) & State.paused) this.listener.paused?.(!!(state & State.paused));
    if ((before ^ state) & State.toolOpen) this.listener.toolOpen?.(!!(state & State.toolOpen));
    if (this.isLoading && !(state & State.working)) {
      this.isLoading = false;
      this.listener.loadEnded?.();
    }
    clearTimeout(this.timer);
    if (state & State.ended) return this.listener.ended?.();
    if (!this.hasContext) return;
    const moves = state & State.moving && this.display.isVisible;
    if (moves) this.wake();
    let wait = this.display.isVisible ? WAIT.resting : WAIT.outOfSight;
    if (performance.now() - this.savedAt < SAVE_MILLISECONDS) wait = WAIT.afterSave;
    if (this.gamepads.areInUse && this.display.isVisible) wait = WAIT.gamepad;
    if (state & State.working) wait = WAIT.working;
    if (!moves || state & State.working) this.timer = setTimeout(() => this.frame(false), wait);
  }

  private wake(): void {
    this.animationFrame ??= requestAnimationFrame(() => {
      this.animationFrame = undefined;
      this.frame(true);
    });
  }

  /** For the calls that are safe while the program is suspended. */
  private tell(call: (program: Program) => void): void {
    if (!this.program || this.closing) return;
    call(this.program);
    this.wake();
  }

  readonly input: InputSink = {
    key: (down, { key, physical, typed }) =>
      this.tell(({ calls }) =>
        this.heap.withTexts([key, physical, typed], (a, b, c) =>
          calls.window_add_key(down, a, b, c),
        ),
      ),
    move: (x, y, enters) => this.tell(({ calls }) => calls.window_add_move(x, y, enters)),
    look: (dx, dy) => this.tell(({ calls }) => calls.window_add_look(dx, dy)),
    button: (button, down, cancelled) =>
      this.tell(({ calls }) => calls.window_add_button(button, down, cancelled)),
    wheel: (steps) => this.tell(({ calls }) => calls.window_add_wheel(steps)),
    usesChord: (name) => {
      const calls = this.program?.calls;
      return !!calls && !!this.heap.withTexts([name], calls.player_uses_chord);
    },
    leavesKey: (name) => {
      const calls = this.program?.calls;
      return !calls || !!this.heap.withTexts([name], calls.player_leaves_key);
    },
  };

  loseMouse(): void {
    this.tell(({ calls }) => calls.window_add_unlock());
  }

  /** Whether a call has not returned, so that no other would be made before the page's next task. */
  get isBusy(): boolean {
    return this.waiting > 0;
  }

  save(files: Files): void {
    this.newestFiles = files;
    const decoding = decodeSounds(files);
    if (decoding) return void decoding.then(() => this.newestFiles === files && this.save(files));
    const save = (): void => {
      this.files.replace(files);
      this.savedAt = performance.now();
      this.frame(false);
    };
    if (this.blockingLoads) this.blockingLoads.pace(save);
    else save();
  }

  /** An edit in the scene must start from the text that the user last typed. */
  releaseSave(): void {
    this.blockingLoads?.release();
  }

  /** At once, so that a new size is never shown with the old picture stretched. */
  expose(): void {
    this.speakers.followVisibility();
    this.tell(({ calls }) => calls.window_expose());
    this.frame(true);
  }

  restart(): void {
    void this.enqueue((program) => this.hasContext && program.callLong("player_restart"));
    this.blockingLoads?.allowInFull();
  }

  setPaused(paused: boolean): void {
    void this.enqueue(({ calls }) => calls.player_set_paused(paused));
    this.wake();
  }

  writeValues(): void {
    void this.enqueue(({ calls }) => calls.player_write_values());
  }

  loseContext(): void {
    this.hasContext = false;
    void this.enqueue(({ calls }) => calls.player_lose_context());
  }

  regainContext(): void {
    void this.enqueue(async (program) => {
      this.hasContext = !!(await program.callLong("player_regain_context"));
      program.calls.window_expose();
    });
  }

  async picture(): Promise<Blob> {
    let picture = Promise.resolve<Blob | null>(null);
    await this.enqueue(({ calls }) => {
      if (!this.hasContext) return;
      this.display.clear(); // Chromium would do so after a frame that has no draw call.
      if (!calls.player_draw_bare()) return;
      picture = new Promise((resolve) => this.display.canvas.toBlob(resolve));
      calls.window_expose();
    });
    this.frame(true);
    return (await picture) ?? Promise.reject(new Error("there is no picture yet"));
  }

  /** Stops a script that is running, and stores its values. */
  close(): Promise<void> {
    this.closing = true;
    for (const name of Object.keys(this.listener)) Reflect.deleteProperty(this.listener, name);
    clearTimeout(this.timer);
    this.program?.resume();
    return this.enqueue(({ calls }) => {
      calls.player_close();
      this.program = undefined;
    });
  }
}
