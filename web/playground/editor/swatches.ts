// A dot beside each colour in a script, which opens a picker.
import { syntaxTree } from "@codemirror/language";
import { Transaction } from "@codemirror/state";
import { Decoration, type EditorView, MatchDecorator, WidgetType } from "@codemirror/view";
import { COLORS } from "playground:api";
import { element } from "../ui/dom";

const COLOR = new RegExp(
  `["'](#[\\da-f]{3}|#[\\da-f]{6}|#[\\da-f]{8}|${COLORS.join("|")})["']`,
  "gi",
);

/** As `#rrggbb`, which is all that a picker takes. */
function hexOf(dot: HTMLElement): string {
  const parts = getComputedStyle(dot).backgroundColor.match(/\d+/g) ?? [];
  const digits = parts.slice(0, 3).map((part) => Number(part).toString(16).padStart(2, "0"));
  return `#${digits.join("")}`;
}

function pick(view: EditorView, dot: HTMLElement, color: string): void {
  const from = view.posAtDOM(dot) + 1;
  const alpha = color.startsWith("#") ? color.slice(7) : "";
  const { left, top } = dot.getBoundingClientRect();
  // The dot is replaced at each change, so the picker hangs from an element of its own.
  const input = element("input", { type: "color", className: "color-picker", value: hexOf(dot) });
  Object.assign(input.style, { left: `${left}px`, top: `${top}px` });
  const began = Date.now();
  input.tabIndex = -1;
  input.oninput = () => {
    const to = from + color.length;
    if (view.state.sliceDoc(from, to) !== color) return;
    color = input.value + alpha;
    // With one time, all the changes are one step of undo.
    view.dispatch({
      changes: { from, to, insert: color },
      annotations: Transaction.time.of(began),
    });
  };
  view.dom.querySelector(".color-picker")?.remove();
  view.dom.append(input);
  input.getBoundingClientRect(); // It must have been laid out.
  input.click();
}

class Swatch extends WidgetType {
  constructor(private readonly color: string) {
    super();
  }

  override eq(other: Swatch): boolean {
    return other.color === this.color;
  }

  toDOM(view: EditorView): HTMLElement {
    const dot = swatch(this.color);
    dot.title = "Pick a colour";
    dot.onclick = () => view.state.readOnly || pick(view, dot, this.color);
    return dot;
  }
}

export function swatch(color: string): HTMLElement {
  const dot = element("span", "swatch");
  dot.style.backgroundColor = color;
  return dot;
}

export const swatches = new MatchDecorator({
  regexp: COLOR,
  decorate(add, from, _to, match, view) {
    if (syntaxTree(view.state).resolveInner(from, 1).name === "comment") return;
    add(from, from, Decoration.widget({ widget: new Swatch(match[1] ?? ""), side: 1 }));
  },
});
