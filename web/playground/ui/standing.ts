// The project's name, and whether the user's work is safe.
import { LONGEST_NAME } from "../project/project";
import type { Workspace } from "../project/workspace";
import { button, element } from "./dom";

const DRAFTS: Record<string, string> = { example: "Example", link: "From a link", help: "Example" };
const ADVICE = "Changes last only while this tab is open, so use Download or Share.";
const TROUBLES: Record<string, string> = {
  full: `Not saved: this browser's storage is full, or has failed. Remove a large file or an old project. ${ADVICE}`,
  refused: `Not saved: this browser refuses the page any storage. ${ADVICE}`,
};

export function projectTitle(workspace: Workspace): HTMLElement {
  const name = element("input", {
    ariaLabel: "The project's name",
    maxLength: LONGEST_NAME,
    spellcheck: false,
  });
  const standing = element("span", "standing");
  function draw(): void {
    const { project, folder } = workspace;
    const words = {
      draft: folder === undefined ? (DRAFTS[project.origin.split(":")[0] ?? ""] ?? "") : "Folder",
      stored: "Saved",
      full: "Not saved",
      refused: "Not saved",
    };
    if (document.activeElement !== name) name.value = project.name;
    name.readOnly = folder !== undefined;
    standing.textContent = words[workspace.standing];
    standing.title =
      workspace.standing === "draft" ? "Change it, and it becomes a project of yours" : "";
    document.title = `${project.name} – Mooncube`;
  }
  name.onchange = () => name.value.trim() && workspace.change({ name: name.value.trim() });
  name.onblur = () => (name.value = workspace.project.name);
  name.onkeydown = ({ key }) => {
    if (key === "Escape") name.value = workspace.project.name;
  };
  for (const event of ["changed", "listed"] as const) workspace.on(event, draw);
  return element("div", "title", name, standing);
}

export function banners(workspace: Workspace): HTMLElement {
  const trouble = element("p", { className: "banner trouble", role: "alert", hidden: true });
  const folder = element("span");
  const copy = button("Edit a copy here", () => workspace.create(workspace.project), {
    className: "link",
  });
  const following = element("p", { className: "banner", hidden: true }, folder, copy);
  workspace.on("listed", () => {
    const text = TROUBLES[workspace.trouble ?? ""] ?? "";
    if (trouble.textContent !== text) trouble.textContent = text;
    trouble.hidden = !text;
    following.hidden = workspace.folder === undefined;
    folder.textContent = `Following the folder ${workspace.folder}. Save in any editor, and the scene changes.`;
  });
  return element("div", {}, trouble, following);
}
