// Gives the scene the keys that are pressed in its canvas, less those that are the browser's.
import type { InputSink, KeyPress } from "./input";

/** What a US keyboard has at the positions whose names do not say. */
const SYMBOLS: Record<string, string> = {
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  Semicolon: ";",
  Quote: "'",
  Backquote: "`",
  Comma: ",",
  Period: ".",
  Slash: "/",
  NumpadDivide: "/",
  NumpadMultiply: "*",
  NumpadSubtract: "-",
  NumpadAdd: "+",
  NumpadDecimal: ".",
  NumpadEqual: "=",
};

const MODIFIERS = [
  { flag: "ctrlKey", name: "control" },
  { flag: "altKey", name: "alt" },
  { flag: "shiftKey", name: "shift" },
  { flag: "metaKey", name: "meta" },
] as const;

/** With Ctrl or Command, these edit the script. */
const EDITING_KEYS = /^[sdzy]$/;

function physicalKey(code: string): string {
  const name = code.replace(/^(Key|Digit|Numpad)|(?<=^(Shift|Control|Alt|Meta))(Left|Right)$/, "");
  return SYMBOLS[code] ?? name.toLowerCase();
}

function isCharacter(key: string): boolean {
  return [...key].length === 1;
}

export class Keyboard {
  private readonly held = new Map<string, KeyPress>();
  /** A browser gives only what a key types. This is what each has typed with no modifier. */
  private readonly plainKeys = new Map<string, string>();
  private isDragging = false;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly sink: InputSink,
  ) {
    canvas.addEventListener("keydown", (event) => this.press(event));
    canvas.addEventListener("keyup", (event) => {
      this.release(event.code || event.key);
      // macOS tells of no key coming up while Command is down.
      if (event.key === "Meta") this.releaseAll();
      this.followModifiers(event);
    });
    canvas.addEventListener("blur", () => this.releaseAll());
    canvas.addEventListener("pointerdown", () => (this.isDragging = true));
    for (const type of ["pointerup", "pointercancel"])
      canvas.addEventListener(type, () => (this.isDragging = false));
  }

  /** Modifiers may have changed while the keys went elsewhere. */
  followModifiers(event: KeyboardEvent | MouseEvent): void {
    for (const { flag, name } of MODIFIERS) {
      const press = { key: name, physical: name, typed: "" };
      if (event[flag] === this.held.has(name)) continue;
      if (event[flag]) this.held.set(name, press);
      else this.held.delete(name);
      this.sink.key(event[flag], press);
    }
  }

  private pressOf(event: KeyboardEvent): KeyPress {
    const physical = physicalKey(event.code);
    const typed = event.key.toLowerCase();
    if (event.code.startsWith("Numpad")) return { key: physical, physical, typed: "" };
    if (!isCharacter(event.key)) return { key: typed, physical, typed: "" };
    const isModified = event.shiftKey || event.altKey || event.getModifierState("AltGraph");
    if (!isModified) this.plainKeys.set(event.code, typed);
    const isCapital = typed !== event.key && !event.altKey;
    const key = isCapital ? typed : (this.plainKeys.get(event.code) ?? (physical || typed));
    return { key, physical, typed };
  }

  private isReserved(event: KeyboardEvent, key: string): boolean {
    return this.sink.leavesKey(key) || ((event.ctrlKey || event.metaKey) && /^[rtwl]$/.test(key));
  }

  /** Tab and most chords keep their meaning, so that the page can be left, zoomed and searched. */
  private keepsFromBrowser(event: KeyboardEvent, key: string): boolean {
    if (key === "tab" && this.isDragging) return true; // it takes the next number to edit
    if (key !== "tab" && !event.ctrlKey && !event.metaKey && !event.altKey) return true;
    const modifiers = MODIFIERS.filter(({ flag }) => event[flag]).map(({ name }) => name);
    const edits = (event.ctrlKey || event.metaKey) && !event.altKey && EDITING_KEYS.test(key);
    return edits || this.sink.usesChord([...modifiers, key].join("+"));
  }

  private press(event: KeyboardEvent): void {
    this.followModifiers(event);
    const press = this.pressOf(event);
    if (MODIFIERS.some(({ name }) => name === press.key) || this.isReserved(event, press.key))
      return;
    if (this.keepsFromBrowser(event, press.key)) event.preventDefault();
    this.held.set(event.code || event.key, press);
    this.sink.key(true, press);
  }

  private release(code: string): void {
    const press = this.held.get(code);
    this.held.delete(code);
    if (press) this.sink.key(false, press);
  }

  private releaseAll(): void {
    for (const code of this.held.keys()) this.release(code);
  }
}
