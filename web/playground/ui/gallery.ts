// The examples, with their pictures.
import { EXAMPLES } from "playground:examples";
import type { Address } from "../project/address";
import type { Workspace } from "../project/workspace";
import { element } from "./dom";

export function gallery(workspace: Workspace, address: Address, play: () => void): HTMLElement {
  const cards = new Map<string, HTMLElement>();
  function card(origin: string, name: string, summary: string, open: () => void, src?: string) {
    const onclick = ({ detail: clicks }: MouseEvent) => {
      open();
      if (clicks > 0) play(); // Someone who goes by keyboard stays in the list.
    };
    const picture = src
      ? element("img", { src, alt: "", draggable: false })
      : element("span", "no-picture");
    const words = element("span", {}, element("b", {}, name), element("small", {}, summary));
    const made = element("button", { className: "card", onclick }, picture, words);
    cards.set(origin, made);
    return made;
  }

  const list = element("div", "gallery");
  if (address.pageScene) {
    const summary = "The scene that this page came with.";
    const original = card(address.pageOrigin, address.pageScene.name, summary, () =>
      address.openOriginal(),
    );
    list.append(element("h3", {}, "This page"), original);
  }
  EXAMPLES.forEach((example, i) => {
    const { name, section, summary, picture } = example;
    if (section !== EXAMPLES[i - 1]?.section) list.append(element("h3", {}, section));
    list.append(
      card(`example:${name}`, name, summary, () => address.openExample(example), picture),
    );
  });

  workspace.on("listed", () => {
    const shown = workspace.standing === "draft" ? workspace.project.origin : "";
    for (const [origin, made] of cards) made.ariaCurrent = origin === shown ? "true" : null;
  });
  return list;
}
