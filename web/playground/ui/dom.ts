// Builds elements. Strings become text, never HTML.
import { icon, type IconName } from "./icons";

type Child = Node | string | false | undefined;
type Properties<E> = Partial<Omit<E, "style">>;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: string | Properties<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  Object.assign(made, typeof properties === "string" ? { className: properties } : properties);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

export interface ButtonLook {
  icon?: IconName;
  /** With "bare", the label is for screen readers and the tooltip only. */
  className?: string;
  title?: string;
}

export function button(label: string, onclick: (() => void) | null, look: ButtonLook = {}) {
  const { className = "", title = className.includes("bare") ? label : "" } = look;
  const caption = element("span", "label", label);
  return element("button", { className, title, onclick }, look.icon && icon(look.icon), caption);
}

/** Text in which `this` is code. */
export function withCode(text: string): (Node | string)[] {
  return text.split("`").map((part, i) => (i % 2 ? element("code", {}, part) : part));
}

/** The arrow keys, Home and End move among `items`. Gives the one that the key leads to. */
export function itemAfterKey<T>(key: string, items: readonly T[], current: T): T | undefined {
  const index = items.indexOf(current);
  if (key === "ArrowRight" || key === "ArrowDown") return items[(index + 1) % items.length];
  if (key === "ArrowLeft" || key === "ArrowUp") return items.at(index - 1);
  return key === "Home" ? items[0] : key === "End" ? items.at(-1) : undefined;
}

export const MODIFIER = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";
