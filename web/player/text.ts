// Sets and draws text for src/platform/web/typesetter.c. A canvas shows no glyphs, so one here is
// a character as a reader counts them, or else a strip of a line whose letters join or reorder.
import packedSans from "packed:DejaVuSans.ttf";
import packedMono from "packed:DejaVuSansMono.ttf";
import { unpack } from "./bytes";
import type { Heap, Pointer } from "./heap";
import { characterBoundary, characters, isRightToLeft, lineBoundary, standsApart } from "./unicode";

/** In the order of `Typeface`. */
const FACES = [
  { family: "Mooncube Sans", packed: packedSans, fallback: "sans-serif" },
  { family: "Mooncube Mono", packed: packedMono, fallback: "monospace" },
];

/** Text is measured and drawn at this many pixels, and scaled, so that no hinting shifts it. */
const EM = 256;
const STRIP_EMS = 2;
/** More than the program's cache of lines can hold, so that none that it knows is forgotten. */
const MOST_GLYPHS = 500_000;

interface Setting {
  face: number;
  rightToLeft: boolean;
  text: string;
}

interface Glyph extends Setting {
  id: number;
  /** Of a strip, in ems from the line's left end. */
  start?: number;
  isLast?: boolean;
}

let fontsAdded: Promise<unknown> | undefined;

export function addFonts(): Promise<unknown> {
  return (fontsAdded ??= Promise.all(
    FACES.map(async ({ family, packed }) => {
      document.fonts.add(await new FontFace(family, unpack(packed)).load());
    }),
  ));
}

/** The fonts that scenes have named, by their `Typeface`. They are the whole document's. */
const ownFaces = new Map<number, FontFace>();
let nextFace = FACES.length;

function familiesOf(face: number): string {
  const builtIn = FACES[face];
  if (builtIn) return `"${builtIn.family}", ${builtIn.fallback}`;
  return `"Mooncube ${face}", ${familiesOf(0)}`;
}

function faceImports(heap: Heap): WebAssembly.ModuleImports {
  let hasRefusal = false;
  return {
    textAddFace(bytes: Pointer, size: number) {
      const font = new FontFace(`Mooncube ${nextFace}`, heap.bytes(bytes).slice(0, size));
      font.loaded.catch(() => (hasRefusal = true));
      document.fonts.add(font);
      ownFaces.set(nextFace, font);
      return nextFace++;
    },
    textRemoveFace(face: number) {
      const font = ownFaces.get(face);
      if (font) document.fonts.delete(font);
      ownFaces.delete(face);
    },
    textFaceIsReady: (face: number) => ownFaces.get(face)?.status === "loaded",
    textTakeRefusal() {
      const had = hasRefusal;
      hasRefusal = false;
      return had;
    },
  };
}

class Typesetter {
  private readonly canvas = document.createElement("canvas");
  private readonly pen = this.canvas.getContext("2d", {
    willReadFrequently: true,
  }) as CanvasRenderingContext2D;
  /** The least lately set comes first. */
  private readonly byKey = new Map<string, Glyph>();
  private readonly byId = new Map<number, Glyph>();
  private lastId = 0;
  private chosen = "";

  placed: { id: number; x: number }[] = [];
  coverage = new Uint8Array();

  private measure({ face, rightToLeft, text }: Setting): TextMetrics {
    const choice = `${face} ${rightToLeft}`;
    if (choice !== this.chosen) {
      this.pen.font = `${EM}px ${familiesOf(face)}`;
      this.pen.direction = rightToLeft ? "rtl" : "ltr";
      this.pen.textAlign = "left";
      this.pen.textRendering = "geometricPrecision";
      this.chosen = choice;
    }
    return this.pen.measureText(text);
  }

  private place(wanted: Omit<Glyph, "id">, x: number): void {
    const key = `${wanted.face} ${wanted.rightToLeft} ${wanted.start} ${wanted.text}`;
    const glyph = this.byKey.get(key) ?? { ...wanted, id: ++this.lastId };
    this.byKey.delete(key);
    this.byKey.set(key, glyph);
    this.byId.set(glyph.id, glyph);
    this.placed.push({ id: glyph.id, x });
    if (this.byKey.size <= MOST_GLYPHS) return;
    const [oldKey, oldest] = this.byKey.entries().next().value as [string, Glyph];
    this.byKey.delete(oldKey);
    this.byId.delete(oldest.id);
  }

  /** Gives the width in ems. */
  shape(line: Setting): number {
    const widthOf = (text: string): number => this.measure({ ...line, text }).width / EM;
    this.placed = [];
    if (line.rightToLeft || !standsApart(line.text)) {
      const width = widthOf(line.text);
      for (let start = 0; start < width; start += STRIP_EMS)
        this.place({ ...line, start, isLast: start + STRIP_EMS >= width }, start);
      return width;
    }
    let x = 0;
    const parts = characters(line.text);
    for (const [i, text] of parts.entries()) {
      const next = parts[i + 1] ?? "";
      this.place({ ...line, text }, x);
      x += widthOf(text + next) - widthOf(next); // with the pair's kerning
    }
    return x;
  }

  /** Gives the picture's left, top, width and height. */
  draw(id: number, width: number, height: number, shift: number): number[] {
    const glyph = this.byId.get(id);
    this.coverage = new Uint8Array();
    if (!glyph) return [0, 0, 0, 0];
    const ink = this.measure(glyph);
    const [across, down] = [width / EM, height / EM];
    const origin = shift - (glyph.start ?? 0) * width;
    let left = Math.floor(origin - ink.actualBoundingBoxLeft * across);
    let right = Math.ceil(origin + ink.actualBoundingBoxRight * across);
    if (glyph.start) left = Math.max(left, Math.floor(shift));
    if (glyph.isLast === false) right = Math.min(right, Math.ceil(shift + STRIP_EMS * width));
    const top = Math.floor(-ink.actualBoundingBoxAscent * down);
    const columns = right - left;
    const rows = Math.ceil(ink.actualBoundingBoxDescent * down) - top;
    if (columns <= 0 || rows <= 0) return [0, 0, 0, 0];

    if (this.canvas.width < columns || this.canvas.height < rows) {
      this.canvas.width = Math.max(this.canvas.width, columns);
      this.canvas.height = Math.max(this.canvas.height, rows);
      this.chosen = ""; // a new size resets the font
      this.measure(glyph);
    }
    this.pen.clearRect(0, 0, columns, rows);
    this.pen.setTransform(across, 0, 0, down, origin - left, -top);
    this.pen.fillStyle = "white";
    this.pen.fillText(glyph.text, 0, 0);
    this.pen.resetTransform();
    const { data } = this.pen.getImageData(0, 0, columns, rows);
    // By brightness as well, so that a coloured emoji is more than its outline.
    this.coverage = new Uint8Array(columns * rows).map((_, i) => {
      const [red = 0, green = 0, blue = 0, alpha = 0] = data.subarray(4 * i, 4 * i + 4);
      return ((red + 2 * green + blue) * alpha) / (4 * 255);
    });
    return [left, top, columns, rows];
  }
}

export function textImports(heap: Heap): WebAssembly.ModuleImports {
  const typesetter = new Typesetter();
  const textOf = (at: Pointer, count: number): string =>
    Array.from(heap.integers(at, count), (code) => String.fromCodePoint(code)).join("");
  return {
    ...faceImports(heap),
    textIsRightToLeft: (text: Pointer, count: number) => isRightToLeft(textOf(text, count)),
    textShape(face: number, rightToLeft: number, text: Pointer, count: number, width: Pointer) {
      const line = { face, rightToLeft: Boolean(rightToLeft), text: textOf(text, count) };
      heap.floats(width, 1)[0] = typesetter.shape(line);
      return typesetter.placed.length;
    },
    textTakeGlyphs(glyphs: Pointer) {
      const size = 3 * typesetter.placed.length; // of PlacedGlyph
      heap.floats(glyphs, size).set(typesetter.placed.flatMap(({ x }) => [0, x, 0]));
      const ids = heap.integers(glyphs, size);
      typesetter.placed.forEach(({ id }, i) => (ids[3 * i] = id));
    },
    textDraw(glyph: number, width: number, height: number, shift: number, box: Pointer) {
      heap.integers(box, 4).set(typesetter.draw(glyph, width, height, shift));
    },
    textTakeCoverage: (coverage: Pointer) => heap.bytes(coverage).set(typesetter.coverage),
    textBoundary(ofLine: number, text: Pointer, count: number, at: number) {
      const whole = textOf(text, count);
      const boundary = (ofLine ? lineBoundary : characterBoundary)(whole, textOf(text, at).length);
      return [...whole.slice(0, boundary)].length;
    },
  };
}
