// What can be typed at the cursor.
import type { Completion, CompletionResult, CompletionSource } from "@codemirror/autocomplete";
import { COLORS, KEYS, PICTURES } from "playground:api";
import { type FileKind, kindOf } from "../project/project";
import { alternativesOf, type Entry, GLOBALS, membersOf } from "./api";
import { analyse, description, parameterList } from "./descriptions";
import { GLSL_FUNCTIONS, GLSL_KEYWORDS, GLSL_TYPES, GLSL_VALUES } from "./glsl_names";
import type { Analysis } from "./lua_analysis";
import { KEYWORDS } from "./lua_tokens";

const MODIFIERS = ["ctrl", "shift", "alt", "super"];

function optionOf(entry: Entry, boost = 0): Completion {
  const { name, parameters, type, text } = entry;
  return {
    label: name,
    detail: parameters ? `(${parameterList(entry)})` : /^[\w|]{1,16}$/.test(type) ? type : "",
    type: parameters ? "function" : "property",
    info: text ? () => description(entry) : undefined,
    boost,
  };
}

const plain = (labels: readonly string[], type: string): Completion[] =>
  labels.map((label) => ({ label, type }));

function stringOptions(code: Analysis, index: number, files: string[]): Completion[] {
  const { name, type } = code.wantedAt(index);
  const types = alternativesOf(type);
  const call = code.argumentAt(index);
  const filesOf = (kind: FileKind) => files.filter((file) => kindOf(file) === kind);

  if (types.includes("Paint")) return plain(COLORS, "color");
  if (name === "key" && type === "string") {
    return plain([...KEYS, ..."abcdefghijklmnopqrstuvwxyz"], "text");
  }
  if (name === "key" && call) {
    return code.settable(code.firstArgument(call.calleeAt)).map((entry) => optionOf(entry));
  }
  if (types.includes("Texture") || types.includes("Painting")) {
    return plain([...filesOf("picture"), ...PICTURES.map((name) => `builtin:${name}`)], "text");
  }
  if (name === "file" || types.includes("ModelOptions")) return plain(filesOf("model"), "text");
  if (types.includes("ComputedSound")) return plain(filesOf("sound"), "text");
  if (name === "vertex" || name === "fragment") return plain(filesOf("shader"), "text");
  if (name === "path") return plain(files, "text");
  if (name === "module") {
    const modules = filesOf("lua").map((file) => file.slice(0, -4).replaceAll("/", "."));
    return plain(modules, "text");
  }
  const literals = types.flatMap((part) => /^"(.*)"$/.exec(part)?.[1] ?? []);
  return plain(literals, "text");
}

/** `mark` is the index of the `.` or `:`. */
function memberOptions(code: Analysis, mark: number): Completion[] {
  const owner = code.valueEndingAt(mark - 1);
  const wantsMethod = code.is(mark, ":");
  const fits = ({ prefix }: Entry) =>
    owner.type === "string" || (prefix?.endsWith(":") ?? false) === wantsMethod;
  // What nothing is known of is most likely a node.
  const known = (owner.type ? code.membersOf(owner) : membersOf("Cube")).filter(fits);
  const isMember = (i: number) =>
    i !== mark + 1 &&
    code.is(i - 1, code.token(mark).text) &&
    code.is(i - 2, code.token(mark - 1).text);
  const isOpen = !owner.type || owner.type.startsWith("table<") || owner.keys;
  const used = code.tokens.filter(({ kind }, i) => isOpen && kind === "name" && isMember(i));
  const others = [...new Set(used.map(({ text }) => text))]
    .filter((text) => !known.some(({ name }) => name === text))
    .map((label) => ({ label, type: "property", boost: 1 }));
  return [...known.map((entry) => optionOf(entry)), ...others];
}

/** `index` is where the name is, or would be. */
function nameOptions(code: Analysis, index: number): Completion[] {
  const own = [...code.bindings(index)].filter(([name, at]) => at !== index && name !== "_");
  const globals = [...GLOBALS.values()].filter(({ name }) => !own.some(([mine]) => mine === name));
  return [
    ...own.map(([, at]) => ({ ...optionOf(code.bound(at), 2), type: "variable" })),
    ...globals.map((entry) => optionOf(entry)),
    ...KEYWORDS.map((label) => ({ label, type: "keyword", boost: 1 })),
  ];
}

function namedArguments(code: Analysis, index: number, hasEquals: boolean): Completion[] {
  const table = code.withinAfter(index - 1);
  if (!code.isKey(index)) return [];
  const given = code.keysOf(table).flatMap(([name, at]) => (at === index ? [] : [name]));
  return code
    .optionsOf(table)
    .filter(({ name }) => !given.includes(name))
    .map((entry) => ({ ...optionOf(entry), apply: hasEquals ? entry.name : `${entry.name} = ` }));
}

export function luaCompletion(files: () => string[]): CompletionSource {
  return ({ state, pos, explicit }): CompletionResult | null => {
    const code = analyse(state, pos);
    const last = code.indexBefore(pos);
    const token = code.token(last);
    const typed = token.text.slice(0, pos - token.from);
    const touches = pos <= token.to;
    if (touches && token.kind === "string") {
      if (!/^["'][^"']*$/.test(typed)) return null;
      const modifiers = new RegExp(`^.(?:(?:${MODIFIERS.join("|")})\\+)*`, "i").exec(typed);
      const from = token.from + (modifiers?.[0].length ?? 1);
      return { from, options: stringOptions(code, last, files()), validFor: /^[\w:./-]*$/ };
    }
    if (touches && (token.kind === "comment" || token.kind === "number")) return null;

    const inWord = touches && (token.kind === "name" || token.kind === "keyword");
    const [index, from] = inWord ? [last, token.from] : [last + 1, pos];
    const result = (options: Completion[]) => ({ from, options, validFor: /^\w*$/ });
    if (code.is(index - 1, ".", ":") && code.token(index - 1).to === from) {
      return result(memberOptions(code, index - 1));
    }
    if (!(inWord || explicit)) return null;
    if (code.declarerOf(index) >= 0) {
      return code.is(index - 1, "local") ? result(plain(["function"], "keyword")) : null;
    }
    const named = namedArguments(code, index, inWord && code.is(index + 1, "="));
    // The first place may also hold a value with no name, as in `label { text }`.
    const values = nameOptions(code, index);
    if (named.length === 0) return result(values);
    const own = values.filter(({ type }) => type === "variable" && code.is(index - 1, "{"));
    const others = own.filter(({ label }) => !named.some((option) => option.label === label));
    return result([...named, ...others.map((option) => ({ ...option, boost: -1 }))]);
  };
}

export const glslCompletion: CompletionSource = (context) => {
  const word = context.matchBefore(/(?<![\w.])[A-Za-z_]\w*/);
  if (!word || context.tokenBefore(["comment"])) return null;
  const given = [
    ...GLSL_VALUES.map(([name, type, text]) => optionOf({ name, type, text })),
    ...plain(GLSL_FUNCTIONS, "function"),
    ...plain([...GLSL_KEYWORDS, ...GLSL_TYPES], "keyword"),
  ];
  const { doc } = context.state;
  const around = `${doc.sliceString(0, word.from)} ${doc.sliceString(word.to)}`;
  const own = new Set(around.replace(/\/\/.*/g, "").match(/(?<![\w.])[A-Za-z_]\w*/g));
  for (const { label } of given) own.delete(label);
  return {
    from: word.from,
    options: [...given, ...plain([...own], "variable")],
    validFor: /^\w*$/,
  };
};
