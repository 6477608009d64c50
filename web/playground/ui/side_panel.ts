// The panel beside the editor, which shows the examples, the projects or the help.
import { button, element } from "./dom";
import type { IconName } from "./icons";

export class SidePanel {
  private readonly heading = element("h2");
  private readonly content = element("div", "content");
  readonly dom = element(
    "aside",
    { className: "side", hidden: true },
    element(
      "div",
      "bar",
      this.heading,
      button("Close", () => this.close(), { icon: "close", className: "bare" }),
    ),
    this.content,
  );
  private opener: HTMLElement | undefined;
  private readonly pages = new Map<string, { opener: HTMLElement; make: () => HTMLElement }>();

  constructor() {
    this.dom.onkeydown = ({ key }) => {
      if (key === "Escape" && !this.dom.querySelector(":popover-open")) this.close();
    };
  }

  /** Gives the button that opens and closes the page. */
  add(title: string, icon: IconName, make: () => HTMLElement): HTMLElement {
    const toggle = () => {
      if (this.opener === opener) return this.close();
      this.open(title);
      const first = (selector: string) => this.content.querySelector<HTMLElement>(selector);
      (first("[aria-current]") ?? first("button"))?.focus();
    };
    const opener = button(title, toggle, { icon, title });
    opener.ariaExpanded = "false";
    this.pages.set(title, { opener, make });
    return opener;
  }

  open(title: string): void {
    const page = this.pages.get(title);
    for (const { opener } of this.pages.values())
      opener.ariaExpanded = String(opener === page?.opener);
    this.opener = page?.opener;
    this.dom.hidden = !page;
    this.heading.textContent = this.dom.ariaLabel = title;
    document.body.dataset.side = title.toLowerCase();
    this.content.replaceChildren(...(page ? [page.make()] : []));
  }

  close(): void {
    if (this.dom.contains(document.activeElement)) this.opener?.focus();
    this.open("");
  }
}
