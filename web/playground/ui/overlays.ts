// Menus and dialogs. They use no forms, which a sandboxed frame would not submit.
import { LONGEST_NAME } from "../project/project";
import { button, element, itemAfterKey } from "./dom";
import { attempt } from "./messages";

export interface MenuItem {
  label: string;
  detail?: string;
  choose(): unknown;
}

const MARGIN = 8;

/** Shows `content` by `anchor`, until Escape or a click or the focus goes elsewhere. */
export function popUp(anchor: HTMLElement, content: HTMLElement): void {
  content.popover = "auto";
  content.classList.add("popup");
  const followFocus = ({ target }: Event) => {
    if (target !== anchor && !content.contains(target as Node)) close();
  };
  const close = () => {
    removeEventListener("focusin", followFocus);
    anchor.ariaExpanded = "false";
    content.remove();
  };
  content.addEventListener("toggle", () => content.matches(":popover-open") || close());
  // A press on the anchor closes it, and the click that follows must not open it again.
  if (anchor instanceof HTMLButtonElement) anchor.popoverTargetElement = content;
  anchor.focus();
  anchor.after(content);
  content.showPopover();
  anchor.ariaExpanded = "true";
  addEventListener("focusin", followFocus);
  const { right, top, bottom } = anchor.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = content;
  const fitsBelow = bottom + height + MARGIN < innerHeight;
  content.style.left = `${Math.max(MARGIN, right - width)}px`;
  content.style.top = `${Math.max(MARGIN, fitsBelow ? bottom + 4 : top - height - 4)}px`;
}

/** Makes a button open what `open` shows, or close it if it is open. */
export function toggles(anchor: HTMLButtonElement, open: () => void): HTMLButtonElement {
  anchor.ariaExpanded = "false";
  anchor.onclick = (event) => {
    if (anchor.popoverTargetElement?.matches(":popover-open")) return;
    event.preventDefault();
    attempt(open);
  };
  return anchor;
}

export function withMenu(anchor: HTMLButtonElement, items: () => (MenuItem | false)[]) {
  anchor.ariaHasPopup = "menu";
  return toggles(anchor, () => {
    const buttons = items()
      .filter((item) => item !== false)
      .map(({ label, detail, choose }) => {
        const item = button(label, () => {
          menu.hidePopover();
          attempt(choose);
        });
        if (detail) item.append(element("small", {}, detail));
        return Object.assign(item, { role: "menuitem", tabIndex: -1 });
      });
    const menu = element("div", { className: "menu", role: "menu" }, ...buttons);
    menu.onkeydown = (event) => {
      const next = itemAfterKey<EventTarget | null>(event.key, buttons, event.target);
      if (!next) return;
      (next as HTMLElement).focus();
      event.preventDefault();
    };
    popUp(anchor, menu);
    buttons[0]?.focus();
  });
}

/** `accept` gives the reason why the dialog must stay open, if there is one. */
function ask(title: string, body: HTMLElement, verb: string, accept: () => string | undefined) {
  return new Promise<boolean>((resolve) => {
    const fault = element("p", { className: "fault", role: "alert" });
    const confirm = () => {
      fault.textContent = accept() ?? "";
      if (!fault.textContent) dialog.close(verb);
    };
    const choices = [
      button("Cancel", () => dialog.close()),
      button(verb, confirm, { className: "primary" }),
    ];
    const dialog = element(
      "dialog",
      { className: "question", ariaLabel: title },
      element("h2", {}, title),
      body,
      fault,
      element("div", "choices", ...choices),
    );
    body.onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      confirm();
    };
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === verb);
    };
    document.body.append(dialog);
    dialog.showModal();
  });
}

export const confirmed = (title: string, text: string, verb: string): Promise<boolean> =>
  ask(title, element("p", {}, text), verb, () => undefined);

export async function askName(
  title: string,
  verb: string,
  value: string,
  faultOf: (name: string) => string | undefined,
): Promise<string | undefined> {
  const input = element("input", { value, ariaLabel: "Name", maxLength: LONGEST_NAME });
  Object.assign(input, { spellcheck: false, autocapitalize: "off" });
  const name = () => input.value.trim().normalize();
  const answer = ask(title, input, verb, () => faultOf(name()));
  input.setSelectionRange(0, value.replace(/\.\w+$/, "").length);
  return (await answer) ? name() : undefined;
}
