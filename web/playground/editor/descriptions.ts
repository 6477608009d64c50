// How a name is explained: beside its completion, under the pointer, and in the line of hints.
import type { EditorState } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { element, withCode } from "../ui/dom";
import { type Entry, spellingOf } from "./api";
import { GLSL_VALUES } from "./glsl_names";
import { Analysis } from "./lua_analysis";

/** A longer script is data, and would make typing slow. */
const LONGEST_ANALYSED = 300_000;

export function analyse({ doc }: EditorState, place: number): Analysis {
  return new Analysis(doc.length > LONGEST_ANALYSED ? "" : doc.toString(), place);
}

export const parameterList = ({ parameters = [] }: Entry): string =>
  parameters.map(({ name }) => name).join(", ");

function signature({ prefix = "", name, parameters, type }: Entry): string {
  if (!parameters) return type.toLowerCase() === name ? name : `${prefix}${name}: ${type}`;
  const list = parameters.map(({ name, type }) => (type ? `${name}: ${type}` : name)).join(", ");
  return `${prefix}${name}(${list})${type && ` → ${type}`}`;
}

export function description(entry: Entry): HTMLElement {
  const spelling = !entry.parameters && spellingOf(entry.type);
  return element(
    "div",
    "description",
    element("code", "signature", signature(entry)),
    entry.text !== "" && element("p", {}, ...withCode(entry.text)),
    spelling ? element("p", "aside", ...withCode(spelling)) : undefined,
  );
}

function hover(entryAt: (state: EditorState, from: number, to: number) => Entry | undefined) {
  return hoverTooltip(({ state }, place) => {
    const word = state.wordAt(place);
    const entry = word && entryAt(state, word.from, word.to);
    if (!entry?.name || !(entry.type || entry.parameters)) return null;
    return { pos: word?.from ?? place, end: word?.to, create: () => ({ dom: description(entry) }) };
  });
}

export const luaHover = hover((state, from, to) => {
  const code = analyse(state, to);
  const index = code.indexBefore(to);
  return code.token(index).from === from ? code.entryAt(index) : undefined;
});

export const glslHover = hover((state, from, to) => {
  const found = GLSL_VALUES.find(([name]) => name === state.sliceDoc(from, to));
  return found && { name: found[0], type: found[1], text: found[2] };
});

/** One line on the name or the call that the cursor is in, with the argument that is due. */
export function hintAt(state: EditorState): (Node | string)[] {
  const place = state.selection.main.head;
  const code = analyse(state, place);
  const index = code.indexBefore(place);
  const { kind, to } = code.token(index);
  const line = ({ prefix = "", name, parameters, text }: Entry, due = -1) => {
    const list = (parameters ?? []).flatMap(({ name }, i) => [
      i ? ", " : "",
      i === due ? element("b", {}, name) : name,
    ]);
    const head = element(
      "code",
      "signature",
      prefix + name,
      ...(parameters ? ["(", ...list, ")"] : []),
    );
    return [head, ...withCode(text)];
  };

  const entry = kind === "name" && place <= to ? code.entryAt(index) : undefined;
  if (entry?.text) return line(entry);
  // Outward, through tables and plain brackets, but not out of a function's body.
  for (
    let at = index;
    code.is(code.withinAfter(at), "(", "{", "[");
    at = code.withinAfter(at) - 1
  ) {
    const open = code.withinAfter(at);
    const call = code.is(open, "{") ? code.argumentAt(open) : code.argumentAfter(at);
    const key = code
      .keysOf(open)
      .filter(([, i]) => i <= at)
      .pop()?.[1];
    const option = key === undefined ? undefined : code.entryAt(key);
    const passed = code.tokens.slice(key, at + 1).some((t) => t.within === open && t.text === ",");
    if (option?.text && !passed) return line(option);
    if (call?.callee.parameters) return line(call.callee, call.position);
  }
  return [];
}
