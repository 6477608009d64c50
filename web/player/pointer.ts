// Gives the scene the mouse, and fingers as a mouse: one drags, two pinch and pan, a tap clicks.
import { Button, type InputSink } from "./input";

/** The bits of `PointerEvent.buttons`. */
const BUTTON_BITS = [
  [1, Button.left],
  [4, Button.middle],
  [2, Button.right],
] as const;

/** How much one step of the wheel magnifies, as in src/scene/camera/controls.c. */
const WHEEL_FACTOR = 1.12;
/** One step of the wheel, in each `deltaMode`: pixels, lines and pages. */
const WHEEL_STEP = [100, 3, 1];
/** A pinch on a touchpad comes as the wheel with Ctrl, this many pixels to a factor of e. */
const PINCH_PIXELS = 100;
/** A finger wavers more than a mouse does in a click. */
const TAP_REACH = 10;

interface Place {
  x: number;
  y: number;
}

export class Pointer {
  private buttons = 0;
  private readonly fingers = new Map<number, Place>();
  /** Where the one finger came down, until it has left there. */
  private tapped: Place | undefined;
  private spread = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly sink: InputSink,
    followModifiers: (event: MouseEvent) => void,
  ) {
    for (const type of ["enter", "down", "move", "up", "cancel"] as const)
      canvas.addEventListener(`pointer${type}`, (event) => {
        if (type === "down") {
          canvas.focus({ preventScroll: true });
          if (!this.isLocked) canvas.setPointerCapture(event.pointerId);
        }
        if (document.activeElement === canvas) followModifiers(event);
        if (event.pointerType === "touch") this.touch(event, type);
        else if (type === "cancel") this.setButtons(0, true);
        else this.mouse(event, type);
      });
    canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    canvas.addEventListener("blur", () => this.setButtons(0, true));
    // These would open a menu, and scroll by the middle button.
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("mousedown", (event) => event.preventDefault());
  }

  private get isLocked(): boolean {
    return document.pointerLockElement === this.canvas;
  }

  private placeOf(event: MouseEvent): Place {
    const box = this.canvas.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  }

  private setButtons(buttons: number, cancelled: boolean): void {
    for (const [bit, button] of BUTTON_BITS)
      if ((buttons ^ this.buttons) & bit) this.sink.button(button, !!(buttons & bit), cancelled);
    this.buttons = buttons;
  }

  private mouse(event: PointerEvent, type: string): void {
    const { x, y } = this.placeOf(event);
    if (!this.isLocked) this.sink.move(x, y, type === "enter" && !this.buttons);
    else if (type === "move") this.sink.look(event.movementX, event.movementY);
    // A drag that began elsewhere, such as in an editor, presses nothing here.
    if (type === "down" || this.buttons) this.setButtons(event.buttons, false);
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    const { deltaMode, deltaY, ctrlKey } = event;
    const pinches = ctrlKey && deltaMode === 0 && Math.abs(deltaY) < 50;
    const step = pinches ? PINCH_PIXELS * Math.log(WHEEL_FACTOR) : WHEEL_STEP[deltaMode];
    if (deltaY && step) this.sink.wheel(-deltaY / step);
  }

  private touch(event: PointerEvent, type: string): void {
    const count = this.fingers.size;
    if (type === "down" || (type === "move" && this.fingers.has(event.pointerId)))
      this.fingers.set(event.pointerId, this.placeOf(event));
    else if (type === "up" || type === "cancel") this.fingers.delete(event.pointerId);
    const changed = this.fingers.size !== count;
    if (changed) this.setButtons(0, type !== "up" || count > 1);

    const [first, second] = this.fingers.values();
    if (first && second) this.pinch(first, second, changed);
    // The finger that a pinch leaves behind does nothing.
    else if (first && (changed ? count === 0 : this.buttons)) this.drag(first, changed);
  }

  private drag(finger: Place, begins: boolean): void {
    if (begins) this.tapped = finger;
    else if (this.tapped && distance(finger, this.tapped) < TAP_REACH) return;
    else this.tapped = undefined;
    this.sink.move(finger.x, finger.y, begins);
    this.setButtons(1, false);
  }

  private pinch(first: Place, second: Place, begins: boolean): void {
    const spread = Math.max(distance(first, second), 1);
    this.sink.move((first.x + second.x) / 2, (first.y + second.y) / 2, begins);
    this.setButtons(4, false);
    if (!begins) this.sink.wheel(Math.log(spread / this.spread) / Math.log(WHEEL_FACTOR));
    this.spread = spread;
  }
}

function distance(a: Place, b: Place): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
