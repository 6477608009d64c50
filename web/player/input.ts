// Where the keyboard, the mouse and fingers send their events.

/** As scripts name keys. Any may be empty. */
export interface KeyPress {
  key: string;
  physical: string;
  typed: string;
}

export const Button = { left: 0, middle: 1, right: 2 } as const;

export interface InputSink {
  key(down: boolean, press: KeyPress): void;
  /** With `enters`, the pointer has come from elsewhere, and so has moved no distance. */
  move(x: number, y: number, enters: boolean): void;
  /** The mouse is locked, and has moved that far. */
  look(dx: number, dy: number): void;
  /** A release that is `cancelled` completes no click. */
  button(button: number, down: boolean, cancelled: boolean): void;
  /** Positive is away from the user. */
  wheel(steps: number): void;
  usesChord(name: string): boolean;
  /** Whether the program leaves that key to the browser. */
  leavesKey(name: string): boolean;
}
