// How the editor behaves, for each kind of file.
import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  closeCompletion,
  completionKeymap,
  type CompletionSource,
  selectedCompletion,
} from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
} from "@codemirror/commands";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, Prec } from "@codemirror/state";
import {
  type Command,
  Decoration,
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  MatchDecorator,
  tooltips,
  ViewPlugin,
} from "@codemirror/view";
import { kindOf } from "../project/project";
import { blockEnds } from "./block_ends";
import { glslCompletion, luaCompletion } from "./completion";
import { glslHover, luaHover } from "./descriptions";
import { glsl, highlighter, lua } from "./languages";
import { swatch, swatches } from "./swatches";

/** After a whole word, such as `end`, Enter begins a new line as it would with no list open. */
const acceptUnlessTyped: Command = (view) => {
  const { state } = view;
  const { label = "" } = selectedCompletion(state) ?? {};
  const { head } = state.selection.main;
  if (state.sliceDoc(Math.max(head - label.length, 0), head) !== label)
    return acceptCompletion(view);
  closeCompletion(view);
  return false;
};

const indents = new MatchDecorator({
  regexp: /^ +/g,
  decorate(add, from, to) {
    add(
      from,
      from,
      Decoration.line({ attributes: { style: `--indent: ${Math.min(to - from, 16)}ch` } }),
    );
  },
});

const decorating = (matcher: MatchDecorator) =>
  ViewPlugin.define(
    (view) => ({
      decorations: matcher.createDeco(view),
      update({ docChanged, viewportChanged }) {
        if (docChanged || viewportChanged) this.decorations = matcher.createDeco(view);
      },
    }),
    { decorations: (plugin) => plugin.decorations },
  );

/** A phone's keyboard pastes by typing, which for thousands of lines takes Chromium minutes. */
const insertLinesAtOnce = EditorView.domEventHandlers({
  beforeinput({ inputType, data, cancelable }, view) {
    if (inputType !== "insertText" || !cancelable || view.state.readOnly) return false;
    if (!data || !/.\n|\n./s.test(data)) return false;
    view.dispatch(view.state.replaceSelection(data), {
      userEvent: "input.paste",
      scrollIntoView: true,
    });
    return true;
  },
});

const common: Extension = [
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  highlightSelectionMatches({ minSelectionLength: 2 }),
  drawSelection(),
  history(),
  search({ top: true }),
  tooltips({ position: "fixed" }),
  EditorView.lineWrapping,
  decorating(indents),
  insertLinesAtOnce,
  EditorState.allowMultipleSelections.of(true),
  keymap.of([
    { key: "Tab", run: indentMore, shift: indentLess },
    ...closeBracketsKeymap,
    ...searchKeymap,
    ...historyKeymap,
    ...defaultKeymap,
  ]),
];

function forCode(source: CompletionSource): Extension {
  return [
    syntaxHighlighting(highlighter),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    autocompletion({
      override: [source],
      defaultKeymap: false,
      filterStrict: true,
      icons: false,
      addToOptions: [
        { position: 20, render: ({ type, label }) => (type === "color" ? swatch(label) : null) },
      ],
    }),
    Prec.highest(
      keymap.of([
        { key: "Enter", run: acceptUnlessTyped },
        { key: "Tab", run: acceptCompletion },
        ...completionKeymap.filter(({ key }) => key !== "Enter"),
      ]),
    ),
  ];
}

export function extensionsFor(name: string, files: () => string[]): Extension {
  const label = EditorView.contentAttributes.of({
    "aria-label": `${name}. Escape and then Tab leaves the editor.`,
  });
  const kind = kindOf(name);
  if (kind === "lua")
    return [
      blockEnds,
      common,
      label,
      lua,
      forCode(luaCompletion(files)),
      luaHover,
      decorating(swatches),
    ];
  if (kind === "shader") return [common, label, glsl, forCode(glslCompletion), glslHover];
  return [common, label];
}
