// What the browser knows of characters. Places in a text are its own indices.

const graphemes = new Intl.Segmenter(undefined, { granularity: "grapheme" });
const words = new Intl.Segmenter(undefined, { granularity: "word" });

function scripts(names: string): string {
  return names.replace(/(\w+) ?/g, "\\p{Script=$1}");
}

const IDEOGRAPHS = scripts("Han Hiragana Katakana Hangul");
const STANDS_APART = new RegExp(
  `^[${scripts("Common Inherited Latin Greek Cyrillic") + IDEOGRAPHS}]*$`,
  "u",
);
const RIGHT_TO_LEFT = new RegExp(
  `^\\P{L}*[${scripts("Hebrew Arabic Syriac Thaana Nko Adlam Mandaic")}]`,
  "u",
);
const UNSPACED = new RegExp(`[${IDEOGRAPHS + scripts("Thai Lao Khmer Myanmar")}、。，]`, "u");

export function characters(text: string): string[] {
  return Array.from(graphemes.segment(text), ({ segment }) => segment);
}

/** Whether each character looks the same beside any other, and they run from the left. */
export function standsApart(text: string): boolean {
  return STANDS_APART.test(text);
}

export function isRightToLeft(paragraph: string): boolean {
  return RIGHT_TO_LEFT.test(paragraph);
}

/** This and the next give the last boundary that is not after `at`. */
export function characterBoundary(text: string, at: number): number {
  return graphemes.segment(text).containing(at)?.index ?? text.length;
}

/** A browser shows its line breaks only by laying text out, so these are breaks between words. */
export function lineBoundary(text: string, at: number): number {
  let boundary = 0;
  let before = "";
  for (const { segment, index, isWordLike } of words.segment(text)) {
    if (index > at) break;
    const afterSpace = /\s$/u.test(before) && !/^\s/u.test(segment);
    const betweenWords = isWordLike && (/[-/]$/.test(before) || UNSPACED.test(before + segment));
    if (afterSpace || (betweenWords && !/\p{Ps}$/u.test(before))) boundary = index;
    before = segment;
  }
  return at < text.length ? boundary : text.length;
}
