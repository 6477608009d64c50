// Enter after `do`, `then` or a function's parameters writes the `end`, so that the script runs while
// its body is typed. Someone who types that `end` anyway, or a closing bracket, passes over it.
import { getIndentUnit } from "@codemirror/language";
import type { ChangeSet, Extension, Text } from "@codemirror/state";
import { type Command, EditorView, keymap } from "@codemirror/view";
import { analyse } from "./descriptions";
import type { Analysis } from "./lua_analysis";

const BLOCKS = ["function", "if", "do"];

/** How many more are opened than closed. */
function unclosed({ tokens }: Analysis, closer: string): number {
  const openers = { end: BLOCKS, "}": ["{"], ")": ["("] }[closer] ?? [];
  const count = (texts: string[]) => tokens.filter(({ text }) => texts.includes(text)).length;
  return count(openers) - count([closer]);
}

const writeEnd: Command = (view) => {
  const { state } = view;
  const { head, empty } = state.selection.main;
  const line = state.doc.lineAt(head);
  if (!empty || state.readOnly || state.selection.ranges.length > 1) return false;
  const code = analyse(state, head);
  const last = code.indexBefore(head);
  const { partner = -1, from } = code.token(last);
  const beginsBody = code.is(last, "do", "then") || code.opensParameters(partner);
  const endsLine = from >= line.from && /^[\s)}]*$/.test(state.sliceDoc(head, line.to));
  if (!beginsBody || !endsLine || unclosed(code, "end") <= 0) return false;

  const opener = state.doc.lineAt(code.token(code.withinAfter(last)).from);
  const margin = `\n${/^\s*/.exec(opener.text)?.[0]}`;
  const body = margin + " ".repeat(getIndentUnit(state));
  view.dispatch({
    changes: { from: head, insert: `${body}${margin}end` },
    selection: { anchor: head + body.length },
    userEvent: "input",
    scrollIntoView: true,
  });
  return true;
};

/** For a text in which an `end` has just been passed over: the way back, should it become `ending`. */
const waysBack = new WeakMap<Text, { changes: ChangeSet; place: number; cursor: number }>();

const passOverEnd = EditorView.inputHandler.of((view, from, to, text) => {
  const { doc } = view.state;
  const back = waysBack.get(doc);
  if (back?.cursor === from && from === to && /^\w$/.test(text)) {
    view.dispatch({
      changes: back.changes,
      selection: { anchor: back.place },
      userEvent: "input.type",
    });
    view.dispatch(view.state.replaceSelection(`d${text}`), { userEvent: "input.type" });
    return true;
  }

  const isSpare = (closer: string) => unclosed(analyse(view.state, from), closer) <= 0;
  if (from === to && [")", "}"].includes(text) && doc.sliceString(to, to + 1) === text) {
    if (!isSpare(text)) return false;
    view.dispatch({ selection: { anchor: to + 1 } });
    return true;
  }

  const line = doc.lineAt(from);
  const closer = line.text.trimStart() + text;
  if (!["end", "}"].includes(closer) || from !== line.to || line.number === doc.lines) return false;
  const next = doc.line(line.number + 1);
  const written = /^\s*(end\b|\})/.exec(next.text);
  if (written?.[1] !== closer || !isSpare(closer)) return false;
  const cursor = line.from + written[0].length;
  const changes = view.state.changes({ from: line.from, to: next.from });
  view.dispatch({ changes, selection: { anchor: cursor }, userEvent: "input.type" });
  if (closer === "end")
    waysBack.set(view.state.doc, { changes: changes.invert(doc), place: from, cursor });
  return true;
});

export const blockEnds: Extension = [keymap.of([{ key: "Enter", run: writeEnd }]), passOverEnd];
