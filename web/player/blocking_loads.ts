// Where the browser cannot suspend the program, the page stands still for the whole of a load.
// So that someone who types can go on, a slow save waits for a pause, and an endless one is stopped.

/** All in milliseconds. */
const NOTICEABLE = 150;
const TYPING_PAUSE = 1000;
const LEAST_ALLOWED = 1000;

export class BlockingLoads {
  private followsSave = false;
  /** Of the load that has not ended yet. */
  private began: number | undefined;
  private stopsAt = Infinity;
  private lastTook = 0;
  /** By the last load that was shown, since a scene may well be slow. */
  private allowed = LEAST_ALLOWED;
  private heldBack: { timer: number; save(): void } | undefined;

  /** Calls `save` now or after a pause, in place of any that is still held back. */
  pace(save: () => void): void {
    clearTimeout(this.heldBack?.timer);
    this.heldBack = { save, timer: setTimeout(() => this.release(), TYPING_PAUSE) };
    if (this.lastTook < NOTICEABLE) this.release();
  }

  release(): void {
    const { heldBack } = this;
    if (!heldBack) return;
    clearTimeout(heldBack.timer);
    this.heldBack = undefined;
    this.followsSave = true;
    heldBack.save();
  }

  /** The next load has the scene's whole time limit. */
  allowInFull(): void {
    this.release();
    this.followsSave = false;
  }

  noteBeginning(): void {
    this.began = performance.now();
    this.stopsAt = this.followsSave ? this.began + this.allowed : Infinity;
    this.followsSave = false;
  }

  /** The call in which a load may have run has returned. */
  noteReturn(): void {
    if (this.began !== undefined) this.lastTook = performance.now() - this.began;
    this.began = undefined;
    this.stopsAt = Infinity;
  }

  noteShown(): void {
    this.allowed = Math.max(LEAST_ALLOWED, 2 * this.lastTook);
  }

  /** Why the load must stop, just once, or the last good scene would be stopped as well. */
  takeReasonToStop(): string | undefined {
    if (performance.now() < this.stopsAt) return undefined;
    this.stopsAt = Infinity;
    return (
      `stopped after ${Math.round(this.allowed / 1000)} s, so that you can type on. ` +
      "Restart gives the script its full time, and finds the line of an endless loop."
    );
  }
}
