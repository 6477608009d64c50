// The canvas: its size in real pixels, whether it can be seen, and a message in its place.

export interface DisplayListener {
  /** Its size or its visibility has changed. */
  changed(): void;
  contextLost(): void;
  contextRestored(): void;
}

export class Display {
  readonly canvas = document.createElement("canvas");
  readonly context: WebGL2RenderingContext | null;
  /** The page tells of errors, notices and saves, so the picture does not. */
  isQuiet = false;
  private message: HTMLElement | undefined;
  private inView = true;
  /** As the browser has laid them out, where it tells. */
  private exactPixels: { width: number; height: number } | undefined;

  constructor(
    private readonly container: HTMLElement,
    listener: DisplayListener,
  ) {
    const { canvas } = this;
    canvas.tabIndex = 0;
    canvas.role = "application";
    canvas.ariaLabel = "The scene. F1 lists its keys.";
    canvas.style.cssText =
      "position: absolute; inset: 0; width: 100%; height: 100%; touch-action: none; outline: none";
    container.append(canvas);
    // The renderer draws into a target of its own, and copies that here.
    this.context = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    this.enableExtensions();

    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // or it would never come back
      listener.contextLost();
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.enableExtensions();
      listener.contextRestored();
    });
    document.addEventListener("visibilitychange", listener.changed);
    new IntersectionObserver((entries) => {
      this.inView = entries.at(-1)?.isIntersecting ?? true;
      listener.changed();
    }).observe(canvas);
    const countsPixels = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
    new ResizeObserver(([entry]) => {
      const size = entry?.devicePixelContentBoxSize?.[0];
      this.exactPixels = size && { width: size.inlineSize, height: size.blockSize };
      listener.changed();
    }).observe(canvas, { box: countsPixels ? "device-pixel-content-box" : "content-box" });
    addEventListener("resize", listener.changed); // which a zoom is too
  }

  /** Effects and float canvases draw into half floats, for which either of these will do. */
  private enableExtensions(): void {
    this.context?.getExtension("EXT_color_buffer_float");
    this.context?.getExtension("EXT_color_buffer_half_float");
  }

  get isVisible(): boolean {
    return (
      this.inView && !document.hidden && this.canvas.clientWidth * this.canvas.clientHeight > 0
    );
  }

  /** Width and height in logical pixels and then in real ones, which the canvas now has. */
  fit(): number[] {
    const { canvas } = this;
    const sizes = [canvas.clientWidth || canvas.width, canvas.clientHeight || canvas.height];
    if (!this.isVisible) return [...sizes, canvas.width, canvas.height];
    for (const [i, side] of (["width", "height"] as const).entries()) {
      const rough = Math.round((sizes[i] ?? 1) * devicePixelRatio);
      const exact = this.exactPixels?.[side] ?? rough;
      const pixels = Math.max(Math.abs(exact - rough) <= devicePixelRatio ? exact : rough, 1);
      if (canvas[side] !== pixels) canvas[side] = pixels; // setting it clears the picture
    }
    return [...sizes, canvas.width, canvas.height];
  }

  clear(): void {
    this.context?.bindFramebuffer(this.context.FRAMEBUFFER, null);
    this.context?.clear(this.context.COLOR_BUFFER_BIT);
  }

  /** Covers the scene with a line of text, and perhaps a button. With no text, uncovers it. */
  say(text?: string, button?: { label: string; press(): void }): void {
    this.message?.remove();
    if (text === undefined) return;
    this.message = document.createElement("div");
    this.message.role = "alert";
    this.message.textContent = text;
    this.message.style.cssText = `position: absolute; inset: 0; display: grid; gap: 1em;
      place-content: center; justify-items: center; padding: 2em; text-align: center;
      font: 1rem/1.5 system-ui, sans-serif; color: #eef1f6; background: #14171dd9`;
    this.container.append(this.message);
    if (!button) return;
    const element = document.createElement("button");
    element.textContent = button.label;
    element.style.cssText = `padding: 0.5em 1.25em; border: 0; border-radius: 6px; font: inherit;
      color: #14171d; background: #eef1f6; cursor: pointer`;
    element.addEventListener("click", button.press);
    this.message.append(element);
    if (document.activeElement === this.canvas) element.focus();
  }
}
