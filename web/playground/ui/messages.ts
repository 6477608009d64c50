// Short messages at the foot of the page.
import { Refusal } from "../project/project";
import { button, element } from "./dom";

export interface Offer {
  label: string;
  take(): unknown;
}

const MOST_AT_ONCE = 3;
const MS_TO_NOTICE = 3500;
const MS_A_LETTER = 50;
const MS_TO_DECIDE = 8000;

export const messages = element("div", { className: "messages", role: "status" });

function show(text: string, className: string, offer?: Offer): HTMLElement {
  const dismiss = () => message.remove();
  const take = () => {
    dismiss();
    if (offer) attempt(offer.take);
  };
  const message = element(
    "div",
    `message ${className}`,
    element("span", {}, text),
    offer && button(offer.label, take, { className: "link" }),
    button("Dismiss", dismiss, { icon: "close", className: "bare" }),
  );
  for (const old of [...messages.children])
    if (old.textContent === message.textContent) old.remove();
  messages.append(message);
  if (messages.children.length > MOST_AT_ONCE) messages.firstChild?.remove();
  return message;
}

/** Goes away by itself. */
export function say(text: string, offer?: Offer): void {
  const message = show(text, "", offer);
  const expire = () =>
    message.matches(":hover, :focus-within") ? setTimeout(expire, MS_TO_NOTICE) : message.remove();
  setTimeout(expire, MS_TO_NOTICE + MS_A_LETTER * text.length + (offer ? MS_TO_DECIDE : 0));
}

/** Stays until it is dismissed. */
export function warn(text: string): void {
  show(text, "warning").role = "alert";
}

export function warnOf(error: unknown): void {
  warn(error instanceof Refusal ? error.message : `That did not work. ${(error as Error).message}`);
}

/** Does what the user asked for, or says why not. */
export function attempt(action: () => unknown): void {
  (async () => action())().catch(warnOf);
}
