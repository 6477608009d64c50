// What the player offers to the page around it, as `window.mooncube`.

/** By path from the main file's folder. A file's bytes are never changed in place. */
export type Files = ReadonlyMap<string, Uint8Array>;

export interface Scene {
  /** For the title, where the script sets none. */
  name: string;
  main: string;
  files: Files;
  /** Scenes with different keys share no `keep` or `store` values. */
  storageKey: string;
  arguments?: readonly string[];
  /** Seconds for the top level. A frame gets a fifth. */
  timeout?: number;
  /** In MiB. */
  memory?: number;
  msaa?: number;
}

/** A fault or a notice. All of it is the user's own text. */
export interface Problem {
  /** One of the scene's files, or empty if none is to blame. */
  file: string;
  /** From 1, or 0 if unknown. */
  line: number;
  message: string;
  /** The calls that led there, one a line, innermost first. */
  trace: string;
}

/** It hears nothing of a scene once another has been opened. */
export interface PlayerListener {
  /** A line from `print`. The console gets it too, as it does the faults and notices. */
  print?(line: string): void;
  /** Something odd that stops nothing. */
  notice?(notice: Problem): void;
  /** The fault on show is now this one, or there is none any more. */
  fault?(fault: Problem | null): void;
  /** A run of the script, which may have printed already, has taken the place of the last. */
  shown?(): void;
  /** A run of the script begins, after `open`, `save` or `restart`. */
  loadBegan?(): void;
  /** No run is under way any more, whatever became of it. */
  loadEnded?(): void;
  /** Whether the inspector or the timeline, which cover part of the scene, is open. */
  toolOpen?(isOpen: boolean): void;
  paused?(paused: boolean): void;
  title?(title: string): void;
  /** The user's gesture in the scene has changed a file. Without this, the files are read-only. */
  edited?(file: string, bytes: Uint8Array): void;
}

export interface Player {
  /** Ends any other scene, and starts this one afresh. */
  open(scene: Scene): void;
  /** The scene's files are now these, by the rules of a save. Unchanged ones cost nothing. */
  save(files: Files): void;
  restart(): void;
  setPaused(paused: boolean): void;
  /** While quiet, the picture has no error panel, no notices of the scene's and no "Reloaded". */
  setQuiet(quiet: boolean): void;
  /** Taps a key in the scene, such as "f2", for a keyboard that lacks it. */
  press(key: string): void;
  /** The scene as it is on show, as a PNG. */
  picture(): Promise<Blob>;
  focus(): void;
}

export interface Mooncube {
  /**
   * Fills `container`, which must be positioned, with a canvas that follows its size. A page has
   * one player. Where it cannot run, the container says why in words, and the promise is rejected.
   */
  createPlayer(container: HTMLElement, listener: PlayerListener): Promise<Player>;
  /** The scene that this page was exported with, if any. */
  pageScene(): Scene | null;
  /** A page that plays `scene`, as `mooncube export` writes one. */
  playablePage(scene: Scene): Blob;
  /** Deletes the `keep` and `store` values of a scene that is not open. */
  forget(storageKey: string): void;
}

declare global {
  interface Window {
    mooncube: Mooncube;
  }
}
