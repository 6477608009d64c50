// Highlighting and indentation of Lua and GLSL.
import { StreamLanguage, type StringStream } from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";
import { tagHighlighter, tags } from "@lezer/highlight";
import { GLOBALS } from "./api";
import { GLSL_FUNCTIONS, GLSL_KEYWORDS, GLSL_TYPES } from "./glsl_names";
import { CLOSERS, KEYWORDS, NUMBER, OPENERS, SHORT_STRING, SYMBOL } from "./lua_tokens";

interface LuaState {
  /** For each open block or bracket, what opened it and that line's indentation. */
  open: { opener: string; indentation: number }[];
  /** The long string or comment that is under way. */
  long?: { style: string; end: string };
  afterDot: boolean;
  /** Of the line that began the statement, if this line closes something that it opened. */
  indentation: number;
}

const atStart = (pattern: RegExp) => new RegExp(`^(?:${pattern.source})`);
const [NUMBER_HERE, STRING_HERE, SYMBOL_HERE] = [
  atStart(NUMBER),
  atStart(SHORT_STRING),
  atStart(SYMBOL),
];

function nameStyle(stream: StringStream, state: LuaState): string | null {
  const name = stream.current();
  if (["true", "false", "nil"].includes(name)) return "atom";
  if (KEYWORDS.includes(name)) return "keyword";
  if (state.afterDot) return "propertyName";
  if (stream.match(/^\s*=(?!=)/, false)) {
    return state.open.at(-1)?.opener === "{" ? "propertyName" : null;
  }
  return GLOBALS.has(name) ? "builtin" : null;
}

function luaToken(stream: StringStream, state: LuaState): string | null {
  if (stream.sol()) state.indentation = stream.indentation();
  if (!state.long) {
    if (stream.eatSpace()) return null;
    const long = stream.match(/^(--)?\[(=*)\[/) as RegExpMatchArray | null;
    if (long) state.long = { style: long[1] ? "comment" : "string", end: `]${long[2]}]` };
  }
  if (state.long) {
    const { style, end } = state.long;
    if (stream.skipTo(end) && stream.match(end)) state.long = undefined;
    else stream.skipToEnd();
    return style;
  }
  if (stream.match(/^--.*/)) return "comment";
  if (stream.match(STRING_HERE)) return "string";
  if (stream.match(NUMBER_HERE)) return "number";
  const isName = stream.match(/^[A-Za-z_]\w*/);
  if (!isName) stream.match(SYMBOL_HERE);
  const text = stream.current();
  const style = isName ? nameStyle(stream, state) : "punctuation";
  if (OPENERS.includes(text)) state.open.push({ opener: text, indentation: state.indentation });
  if (CLOSERS.includes(text)) state.indentation = state.open.pop()?.indentation ?? 0;
  state.afterDot = text === "." || text === ":";
  return style;
}

export const lua = StreamLanguage.define<LuaState>({
  name: "lua",
  startState: () => ({ open: [], afterDot: false, indentation: 0 }),
  token: luaToken,
  indent({ open, long }, textAfter, { unit }) {
    const opened = open.at(-1);
    if (long) return null;
    if (opened === undefined) return 0;
    const closer = KEYWORDS.includes(opened.opener) ? /^(end|until|else|elseif)\b/ : /^[)}\]]/;
    return opened.indentation + (closer.test(textAfter) ? 0 : unit);
  },
  languageData: {
    // A further letter makes `end` a name, which goes back in.
    indentOnInput: /^\s*(?:(?:end|until|else|elseif)\w?|[)}\]])$/,
    commentTokens: { line: "--" },
  },
});

const wordSet = (words: readonly string[]) => Object.fromEntries(words.map((word) => [word, true]));

export const glsl = StreamLanguage.define(
  clike({
    name: "glsl",
    keywords: wordSet(GLSL_KEYWORDS),
    types: wordSet(GLSL_TYPES),
    builtin: wordSet(GLSL_FUNCTIONS),
    blockKeywords: wordSet(["for", "while", "do", "if", "else", "struct"]),
    atoms: wordSet(["true", "false"]),
    hooks: { "#": (stream: StringStream) => (stream.match(/^\s*\w*/), "meta") },
  }),
);

/** The classes are coloured in style/editor.css. */
export const highlighter = tagHighlighter([
  { tag: [tags.keyword, tags.meta], class: "code-keyword" },
  { tag: tags.string, class: "code-string" },
  { tag: [tags.number, tags.atom], class: "code-number" },
  { tag: tags.comment, class: "code-comment" },
  { tag: [tags.standard(tags.variableName), tags.typeName], class: "code-builtin" },
  { tag: tags.propertyName, class: "code-property" },
  { tag: tags.punctuation, class: "code-punctuation" },
]);
