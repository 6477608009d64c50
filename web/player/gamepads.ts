// Reads gamepads for src/platform/web/window.c, which asks in each of its turns.
import type { Heap, Pointer } from "./heap";

/** The standard mapping's buttons, in the order of the keys from `KEY_PAD_A` on. */
const BUTTONS = [0, 1, 2, 3, 8, 16, 9, 10, 11, 4, 5, 12, 13, 14, 15];
const TRIGGERS = [6, 7];

function pluggedIn(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad): pad is Gamepad => pad?.connected === true);
  } catch {
    return []; // a frame may be denied them
  }
}

/** As `PadAxis` has them. Of a pad whose layout is unknown, only the first stick is sure. */
function axesOf({ axes, buttons, mapping }: Gamepad): number[] {
  const sticks = [0, 1, 2, 3].map((i) => (i % 2 ? -1 : 1) * (axes[i] ?? 0));
  const all = [...sticks, ...TRIGGERS.map((i) => buttons[i]?.value ?? 0)];
  return all.map((value, i) =>
    mapping === "standard" || i < 2 ? Math.min(Math.max(value || 0, -1), 1) : 0,
  );
}

export class Gamepads {
  private pads: Gamepad[] = [];

  /** No event tells of a press, so the program must then keep asking. */
  get areInUse(): boolean {
    return this.pads.length > 0;
  }

  imports(heap: Heap): WebAssembly.ModuleImports {
    return {
      gamepadsLook: (uses: number) => (this.pads = uses ? pluggedIn() : []).length,
      gamepadRead: (place: number, axes: Pointer) => {
        const pad = this.pads[place] as Gamepad;
        heap.floats(axes, 6).set(axesOf(pad));
        return BUTTONS.reduce((bits, i, bit) => bits | (pad.buttons[i]?.pressed ? 1 << bit : 0), 0);
      },
    };
  }
}
