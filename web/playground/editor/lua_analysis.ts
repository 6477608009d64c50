// Works out what the names in a script refer to, as far as a look at the tokens can tell.
import { type Entry, GLOBALS, isSettable, itemOf, membersOf, parametersOf } from "./api";
import { OPENERS, type Token, tokenize } from "./lua_tokens";

/** One argument's place in a call. */
export interface Argument {
  callee: Entry;
  /** The index of the callee's name. */
  calleeAt: number;
  position: number;
}

const UNKNOWN: Entry = { name: "", text: "", type: "" };
const ofType = (type: string): Entry => ({ ...UNKNOWN, type });
const NO_TOKEN: Token = { kind: "symbol", text: "", from: 0, to: 0, within: -1 };
const DEEPEST_SEARCH = 50;

/** All indexes are those of tokens. */
export class Analysis {
  readonly tokens: Token[];
  private readonly values = new Map<number, Entry>();
  private depth = 0;

  constructor(source: string, place: number) {
    this.tokens = tokenize(source, place);
  }

  token(index: number): Token {
    return this.tokens[index] ?? NO_TOKEN;
  }

  is(index: number, ...texts: string[]): boolean {
    return texts.includes(this.token(index).text);
  }

  /** The last token that begins before `place`, or -1. */
  indexBefore(place: number): number {
    const next = this.tokens.findIndex(({ from }) => from >= place);
    return (next < 0 ? this.tokens.length : next) - 1;
  }

  /** The opener of what a token that follows `index` is in. */
  withinAfter(index: number): number {
    return this.is(index, ...OPENERS) ? index : this.token(index).within;
  }

  private endsValue(index: number): boolean {
    return this.token(index).kind === "name" || this.is(index, ")", "]", "}");
  }

  /** Whether the `(` there begins the parameters of a function that is being written. */
  opensParameters(index: number): boolean {
    let before = index - 1;
    while (this.token(before).kind === "name" || this.is(before, ".", ":")) before--;
    return this.is(index, "(") && this.is(before, "function");
  }

  /** The `local`, `for` or `(` that a name at `index` is declared by, or -1. */
  declarerOf(index: number): number {
    if (this.is(index - 1, "function")) return index - 1;
    while (this.is(index - 1, ",") && this.token(index - 2).kind === "name") index -= 2;
    return this.is(index - 1, "local", "for") || this.opensParameters(index - 1) ? index - 1 : -1;
  }

  isKey(index: number): boolean {
    return this.is(this.withinAfter(index - 1), "{") && this.is(index - 1, "{", ",", ";");
  }

  private isBinding(index: number): boolean {
    if (this.token(index).kind !== "name" || this.is(index - 1, ".", ":")) return false;
    return this.declarerOf(index) >= 0 || (this.is(index + 1, "=") && !this.isKey(index));
  }

  /** Whether what is bound at `binding` can be seen from `index`. */
  private reaches(binding: number, index: number): boolean {
    const declarer = this.declarerOf(binding);
    const isGlobal =
      declarer < 0 || (this.is(declarer, "function") && !this.is(declarer - 1, "local"));
    if (isGlobal) return true;
    const block = this.is(declarer, "for")
      ? this.tokens.findIndex(({ text }, i) => i > declarer && text === "do")
      : this.token(declarer).within;
    return binding <= index && index <= (this.token(block).partner ?? Infinity);
  }

  /** The script's own names that can be seen from `index`, each with where it was last bound. */
  bindings(index: number, only?: string): Map<string, number> {
    const found = new Map<string, number>();
    this.tokens.forEach(({ text }, i) => {
      if ((only ?? text) !== text || !this.isBinding(i) || !this.reaches(i, index)) return;
      const earlier = found.get(text);
      // A later `x = ...` says more only than a bare `local x` does.
      const wasBare =
        earlier !== undefined && this.is(earlier - 1, "local") && !this.is(earlier + 1, "=");
      if (earlier === undefined || wasBare || this.declarerOf(i) >= 0) found.set(text, i);
    });
    return found;
  }

  /** The last token of the name, with all its indexes and calls, or of the table, that begins here. */
  private endOfValue(index: number): number {
    if (this.is(index, "{", "(")) index = this.token(index).partner ?? index;
    for (;;) {
      const next = this.token(index + 1);
      if (this.is(index + 1, ".", ":")) index += 2;
      else if (next.kind === "string") index += 1;
      else if (this.is(index + 1, "(", "{", "[") && next.partner) index = next.partner;
      else return index;
    }
  }

  private valueFrom(index: number): Entry {
    if (!this.is(index, "function")) return this.valueEndingAt(this.endOfValue(index));
    const open = this.is(index + 1, "(") ? index + 1 : index + 2;
    const inside = this.tokens.slice(open + 1, this.token(open).partner ?? open);
    const names = inside.filter(({ text }) => text !== ",");
    return { ...UNKNOWN, parameters: names.map(({ text }) => ({ name: text, type: "" })) };
  }

  /** What the name that is bound at `index` holds. */
  bound(index: number): Entry {
    const name = this.token(index).text;
    const declarer = this.declarerOf(index);
    const position = declarer < 0 ? 0 : (index - declarer - 1) / 2;
    let value = UNKNOWN;
    if (this.is(declarer, "function")) {
      value = this.valueFrom(declarer);
    } else if (this.is(declarer, "(")) {
      value = ofType(parametersOf(this.wantedAt(declarer - 1).type)[position]?.type ?? "");
    } else if (
      position === 1 &&
      this.is(index + 1, "in") &&
      this.is(index + 2, "ipairs", "pairs")
    ) {
      value = ofType(itemOf(this.valueFrom(index + 4).type));
    } else if (position === 0 && this.is(index + 1, "=")) {
      value = this.valueFrom(index + 2);
    }
    return { name, text: "", type: value.type, parameters: value.parameters, keys: value.keys };
  }

  /** The keys that the table which opens at `index` has, with where they are. */
  keysOf(index: number): [string, number][] {
    return this.tokens.flatMap(({ kind, text, within }, i) =>
      within === index && kind === "name" && this.is(i + 1, "=") ? [[text, i]] : [],
    );
  }

  membersOf(value: Entry): Entry[] {
    return value.keys ?? membersOf(value.type);
  }

  private resultOf(calleeAt: number): Entry {
    const { type, prefix } = this.valueEndingAt(calleeAt);
    if (type !== "T") return ofType(type === "N" ? "number" : type);
    // The stubs' generic results are like the method's object, or else like the first argument.
    if (prefix) return this.valueEndingAt(calleeAt - 2);
    return this.firstArgument(calleeAt);
  }

  firstArgument(calleeAt: number): Entry {
    const open = calleeAt + 1;
    if (this.is(open, "{")) return this.tableAt(open);
    return this.is(open, "(") ? this.valueFrom(open + 1) : UNKNOWN;
  }

  valueEndingAt(index: number): Entry {
    if (!this.values.has(index) && this.depth < DEEPEST_SEARCH) {
      this.values.set(index, UNKNOWN); // for when it leads to itself, as in `local a = a.next`
      this.depth++;
      this.values.set(index, this.lookUp(index));
      this.depth--;
    }
    return this.values.get(index) ?? UNKNOWN;
  }

  private lookUp(index: number): Entry {
    const { kind, text, partner } = this.token(index);
    if (kind === "number") return ofType("number");
    if (this.is(index, "true", "false")) return ofType("boolean");
    if (kind === "string") {
      return this.endsValue(index - 1) ? this.resultOf(index - 1) : ofType("string");
    }
    if (kind === "name" && this.is(index - 1, ".", ":")) {
      const owner = this.valueEndingAt(index - 2);
      const members = owner.type || owner.keys ? this.membersOf(owner) : membersOf("AnyNode");
      return members.find(({ name }) => name === text) ?? UNKNOWN;
    }
    if (kind === "name") {
      const binding = this.bindings(index, text).get(text);
      return binding === undefined ? (GLOBALS.get(text) ?? UNKNOWN) : this.bound(binding);
    }
    if (partner === undefined || partner > index) return UNKNOWN;
    if (text === "]") return ofType(itemOf(this.valueEndingAt(partner - 1).type));
    if (this.endsValue(partner - 1)) return this.resultOf(partner - 1);
    if (text === ")") return this.valueFrom(partner + 1);
    return text === "}" ? this.tableAt(partner) : UNKNOWN;
  }

  private tableAt(open: number): Entry {
    const keys = this.keysOf(open).map(([name, i]) => ({
      ...this.valueFrom(i + 2),
      name,
      text: "",
    }));
    return { ...UNKNOWN, type: "table", keys };
  }

  /** The call in whose round brackets a token that follows `index` would be an argument. */
  argumentAfter(index: number): Argument | undefined {
    const open = this.withinAfter(index);
    if (!this.is(open, "(") || !this.endsValue(open - 1) || this.opensParameters(open)) return;
    const before = this.tokens.slice(open, index + 1);
    const position = before.filter(({ text, within }) => text === "," && within === open).length;
    return { callee: this.valueEndingAt(open - 1), calleeAt: open - 1, position };
  }

  /** The call of which the value that begins at `index` is an argument. */
  argumentAt(index: number): Argument | undefined {
    if (this.is(index - 1, "(", ",")) return this.argumentAfter(index - 1);
    if (!this.endsValue(index - 1)) return undefined;
    return { callee: this.valueEndingAt(index - 1), calleeAt: index - 1, position: 0 };
  }

  /** The property or parameter that a value which begins at `index` is for. */
  wantedAt(index: number): Entry {
    if (this.is(index - 1, "=", "==", "~=")) {
      return this.isKey(index - 2) ? this.optionAt(index - 2) : this.valueEndingAt(index - 2);
    }
    if (this.is(index - 1, "and", "or")) {
      // As in `color = lit and "gold" or "grey"`.
      let start = index - 1;
      const { within } = this.token(start);
      const begins = (i: number) => this.is(i, "=", ",") && this.token(i).within === within;
      while (start - 1 > within && !begins(start - 1)) start--;
      return start < index - 1 ? this.wantedAt(start) : UNKNOWN;
    }
    const call = this.argumentAt(index);
    const parameter = call?.callee.parameters?.[call.position];
    if (parameter) return { ...parameter, text: "" };
    const table = this.withinAfter(index - 1);
    if (!this.isKey(index)) return UNKNOWN;
    // `label { "Score" }` is like `label "Score"`.
    const { type } = this.wantedAt(table);
    return ofType(itemOf(type) || (index === table + 1 ? type : ""));
  }

  /** The named arguments that fit in the table which opens at `index`. */
  optionsOf(index: number): Entry[] {
    const call = this.argumentAt(index);
    const { name, type } = this.wantedAt(index);
    if (call && name === "goals") return this.settable(this.firstArgument(call.calleeAt));
    if (call && name === "overrides?") return this.settable(this.valueEndingAt(call.calleeAt - 2));
    return membersOf(type).filter(isSettable);
  }

  settable(value: Entry): Entry[] {
    return this.membersOf(value.type ? value : ofType("Solid")).filter(isSettable);
  }

  private optionAt(index: number): Entry {
    const { text, within } = this.token(index);
    return this.optionsOf(within).find(({ name }) => name === text) ?? UNKNOWN;
  }

  /** What the name at `index` stands for. */
  entryAt(index: number): Entry {
    return this.isKey(index) && this.is(index + 1, "=")
      ? this.optionAt(index)
      : this.valueEndingAt(index);
  }
}
