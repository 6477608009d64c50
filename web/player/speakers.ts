// What src/audio/speakers.h asks for, in Web Audio. Nothing is opened until a scene has a sound and
// the user has made a gesture.
import type { Heap, Pointer } from "./heap";

export const RATE = 48000;
const State = { off: 0, opening: 1, on: 2 } as const;
/** The time constant of each change, in seconds. Ten of them pass within SPEAKERS_FADE. */
const GLIDE = 0.006;
/** In decibels. The compressor holds the sum near this, and then makes up for 0.6 of its cut. */
const THRESHOLD = -3;
const RATIO = 20;
/** What is left above the knee is bent, so that it never reaches 1. */
const KNEE = 0.85;
const BENT_RANGE = 8;

let hasGesture = false;
const awaitingGesture = new Set<() => void>();

for (const type of ["keydown", "mousedown", "pointerup", "touchend"]) {
  const note = (): void => {
    // A key such as Escape is no gesture.
    hasGesture ||= navigator.userActivation?.hasBeenActive ?? true;
    for (const call of awaitingGesture) call();
  };
  addEventListener(type, note, { capture: true, passive: true });
}

function bend(value: number): number {
  const over = Math.abs(value) - KNEE;
  const room = 0.99 - KNEE;
  return over <= 0 ? value : Math.sign(value) * (KNEE + room * Math.tanh(over / room));
}

/** Gives the node to play into. */
function connectLimiter(context: AudioContext): AudioNode {
  const compressor = new DynamicsCompressorNode(context, {
    threshold: THRESHOLD,
    ratio: RATIO,
    knee: 0,
    attack: 0.001,
    release: 0.2,
  });
  const madeUp = 10 ** ((-THRESHOLD * (1 - 1 / RATIO) * 0.6) / 20);
  const curve = Float32Array.from({ length: 4097 }, (_, i) => bend((i / 2048 - 1) * BENT_RANGE));
  compressor
    .connect(new GainNode(context, { gain: 1 / madeUp / BENT_RANGE }))
    .connect(new WaveShaperNode(context, { curve }))
    .connect(context.destination);
  return compressor;
}

interface Channel {
  source: AudioBufferSourceNode;
  gain: GainNode;
  panner: StereoPannerNode;
}

export class Speakers {
  private output: { context: AudioContext; input: GainNode } | undefined;
  private readonly clips = new Map<number, AudioBuffer>();
  private readonly channels = new Map<number, Channel>();
  private rests = false;

  constructor(private readonly isVisible: () => boolean) {}

  /** Some browsers allow it only within a gesture, so it is called at each. */
  private readonly open = (): void => {
    if (!hasGesture) return;
    if (!this.output) {
      const context = new AudioContext({ sampleRate: RATE });
      this.output = { context, input: new GainNode(context) };
      this.output.input.connect(connectLimiter(context));
    }
    if (!this.rests && this.output.context.state !== "running") void this.output.context.resume();
  };

  /** Out of sight the scene stands still, and may take no step in which to stop its voices. */
  followVisibility(): void {
    const { context, input } = this.output ?? {};
    input?.gain.setTargetAtTime(Number(this.isVisible()), context?.currentTime ?? 0, GLIDE);
  }

  private state(): number {
    awaitingGesture.add(this.open);
    if (!this.output) this.open();
    if (!this.output || !this.isVisible()) return State.off;
    return this.rests || this.output.context.state === "running" ? State.on : State.opening;
  }

  private load(clip: number, values: Int16Array, sides: number): boolean {
    try {
      const length = values.length / sides;
      const buffer = new AudioBuffer({ length, numberOfChannels: sides, sampleRate: RATE });
      for (let side = 0; side < sides; side++) {
        const data = buffer.getChannelData(side);
        for (let i = 0; i < length; i++) data[i] = (values[i * sides + side] ?? 0) / 32767;
      }
      this.clips.set(clip, buffer);
      return true;
    } catch {
      return false; // for want of memory
    }
  }

  private start(
    channel: number,
    clip: number,
    frame: number,
    loops: number,
    volume: number,
    pan: number,
    speed: number,
  ): void {
    if (!this.output) return;
    const { context, input } = this.output;
    const buffer = this.clips.get(clip);
    const source = new AudioBufferSourceNode(context, {
      buffer,
      loop: !!loops,
      playbackRate: speed,
    });
    const gain = new GainNode(context, { gain: frame ? 0 : volume });
    const panner = new StereoPannerNode(context, { pan });
    source.connect(gain).connect(panner).connect(input);
    source.start(0, frame / RATE);
    if (frame) gain.gain.setTargetAtTime(volume, context.currentTime, GLIDE);
    this.channels.set(channel, { source, gain, panner });
  }

  private adjust(channel: number, volume: number, pan: number, speed: number): void {
    const playing = this.channels.get(channel);
    if (!playing) return;
    const now = playing.source.context.currentTime;
    playing.gain.gain.setTargetAtTime(volume, now, GLIDE);
    playing.panner.pan.setTargetAtTime(pan, now, GLIDE);
    playing.source.playbackRate.value = speed;
  }

  private stop(channel: number): void {
    const playing = this.channels.get(channel);
    playing?.source.stop();
    playing?.panner.disconnect();
    this.channels.delete(channel);
  }

  private rest(rests: boolean): void {
    this.rests = rests;
    void (rests ? this.output?.context.suspend() : this.output?.context.resume());
  }

  /** Fades out. It may be called again. */
  close(): void {
    awaitingGesture.delete(this.open);
    const context = this.output?.context;
    if (!context) return;
    this.output = undefined;
    for (const { gain } of this.channels.values())
      gain.gain.setTargetAtTime(0, context.currentTime, GLIDE);
    this.channels.clear();
    setTimeout(() => void context.close(), 30 * GLIDE * 1000);
  }

  imports(heap: Heap): WebAssembly.ModuleImports {
    return {
      speakersState: () => this.state(),
      speakersClose: () => this.close(),
      speakersClock: () => this.output?.context.currentTime ?? 0,
      speakersRest: (rests: number) => this.rest(!!rests),
      speakersLoad: (clip: number, values: Pointer, frames: number, sides: number) =>
        this.load(clip, heap.shorts(values, frames * sides), sides),
      speakersUnload: (clip: number) => this.clips.delete(clip),
      speakersStart: this.start.bind(this),
      speakersAdjust: this.adjust.bind(this),
      speakersStop: this.stop.bind(this),
    };
  }
}
