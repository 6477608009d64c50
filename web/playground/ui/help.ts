// The manual's pages, with their scripts highlighted and ready to run.
import { highlightCode } from "@lezer/highlight";
import { HELP_PAGES } from "playground:help";
import { highlighter, lua } from "../editor/languages";
import { utf8 } from "../project/text";
import type { Workspace } from "../project/workspace";
import { button, element } from "./dom";

function highlight(code: Element, source: string): void {
  const put = (text: string, style: string) =>
    code.append(style ? element("span", style, text) : text);
  code.replaceChildren();
  highlightCode(source, lua.parser.parse(source), highlighter, put, () => code.append("\n"));
}

export function help(workspace: Workspace, tried: () => void): HTMLElement {
  const article = element("article", { tabIndex: 0 });
  const tabs = HELP_PAGES.filter(({ hasTab }) => hasTab);
  const links = tabs.map(({ name, title }) => button(title, () => show(name)));

  function show(name: string, anchor = ""): void {
    const page = HELP_PAGES.find((candidate) => candidate.name === name);
    tabs.forEach((other, i) => links[i] && (links[i].ariaCurrent = other === page ? "page" : null));
    article.innerHTML = page?.html ?? ""; // Our own pages, made at build time.
    for (const code of article.querySelectorAll("code.language-lua")) {
      const source = code.textContent;
      const run = () => {
        const files = new Map([["main.lua", utf8(source)]]);
        workspace.openDraft(
          { name: `From “${page?.title ?? name}”`, main: "main.lua", files },
          "help",
        );
        tried();
      };
      highlight(code, source);
      code.parentElement?.after(button("Run this", run, { icon: "play", className: "run" }));
    }
    const goal = article.querySelector<HTMLElement>(`[data-anchor="${anchor}"]`);
    article.scrollTop = goal?.offsetTop ?? 0;
  }

  article.onclick = ({ target }) => {
    const { page, goal } = (target as Element).closest<HTMLElement>("[data-page]")?.dataset ?? {};
    if (!page) return;
    show(page, goal);
    article.focus();
  };
  show("cheat-sheet");
  return element("div", "help", element("nav", { ariaLabel: "Pages" }, ...links), article);
}
