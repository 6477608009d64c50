// Holds the mouse for a scene. A browser allows that only soon after a gesture, and ends it at Escape.

export class MouseLock {
  private isWanted = false;
  /** A finger cannot be locked and needs no lock: its drags already give distances. */
  private isTouched = matchMedia("(pointer: coarse)").matches;

  /** `lost` is called when the browser refuses the lock or ends it. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly lost: () => void,
  ) {
    canvas.addEventListener("pointerdown", (event) => {
      const wasTouched = this.isTouched;
      this.isTouched = event.pointerType === "touch";
      if (wasTouched && !this.isTouched) this.lose();
    });
    canvas.addEventListener("blur", () => this.lose());
    document.addEventListener("pointerlockerror", () => this.lose());
    document.addEventListener("pointerlockchange", () => {
      if (!this.isHeld) this.lose();
      else if (!this.isWanted) document.exitPointerLock(); // it was granted too late
    });
  }

  get isHeld(): boolean {
    return document.pointerLockElement === this.canvas;
  }

  set(locks: boolean): void {
    this.isWanted = locks;
    if (!locks && this.isHeld) document.exitPointerLock();
    if (!locks || this.isHeld || this.isTouched) return;
    // Typing in an editor is a gesture too, and must not cost its user the mouse.
    if (document.activeElement !== this.canvas || !navigator.userActivation.isActive) this.lose();
    else Promise.resolve(this.canvas.requestPointerLock()).catch(() => this.lose());
  }

  private lose(): void {
    if (!this.isWanted) return;
    this.set(false);
    this.lost();
  }
}
