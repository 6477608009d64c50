// Lua text as tokens, for working out what a name refers to. Half-typed code is fine.

export interface Token {
  kind: "name" | "keyword" | "string" | "number" | "comment" | "symbol";
  text: string;
  from: number;
  to: number;
  /** For a bracket: the index of the other one, if there is one. */
  partner?: number;
  /** The index of the bracket, `function` or other keyword that opens what this is in, or -1. */
  within: number;
}

export const KEYWORDS = `and break do else elseif end false for function goto if in local nil not or
  repeat return then true until while`.split(/\s+/);

export const NUMBER = /0[xX][\da-fA-F.]*(?:[pP][+-]?\d+)?|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?/;
export const SHORT_STRING = /"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/;
export const SYMBOL = /\.\.\.?|[=~<>]=|::|\S/;
export const OPENERS = ["(", "{", "[", "function", "if", "do", "repeat"];
export const CLOSERS = [")", "}", "]", "end", "until"];

const long = (group: string) => String.raw`\[(?<${group}>=*)\[[^]*?(?:\]\k<${group}>\]|$)`;
const TOKEN = new RegExp(
  [
    String.raw`(?<comment>--(?:${long("a")}|.*))`,
    `(?<string>${SHORT_STRING.source}|${long("b")})`,
    `(?<number>${NUMBER.source})`,
    String.raw`(?<name>[A-Za-z_]\w*)`,
    SYMBOL.source,
  ].join("|"),
  "g",
);
const KINDS = ["comment", "string", "number", "name"] as const;

/** Comments are left out, but for one that `place` is in. */
export function tokenize(source: string, place = -1): Token[] {
  const tokens: Token[] = [];
  const open: number[] = [];
  for (const { 0: text, index: from, groups } of source.matchAll(TOKEN)) {
    const kind = KEYWORDS.includes(text) ? "keyword" : (KINDS.find((k) => groups?.[k]) ?? "symbol");
    const to = from + text.length;
    if (kind === "comment" && !(from < place && place <= to)) continue;
    const token: Token = { kind, text, from, to, within: open.at(-1) ?? -1 };
    const opener = tokens[token.within];
    // `end` closes only a keyword, and a bracket only a bracket.
    if (CLOSERS.includes(text) && opener?.kind === kind) {
      token.partner = open.pop();
      token.within = opener.within;
      opener.partner = tokens.length;
    }
    if (OPENERS.includes(text)) open.push(tokens.length);
    tokens.push(token);
  }
  return tokens;
}
