// Puts the playground together, and opens its first project.
import "./style/base.css";
import "./style/layout.css";
import "./style/editor.css";
import "./style/side.css";
import "./style/overlays.css";
import { Editor } from "./editor/editor";
import { Address } from "./project/address";
import { Workspace } from "./project/workspace";
import { BringingIn, CAN_FOLLOW, CANNOT_FOLLOW } from "./ui/bringing_in";
import { button, element } from "./ui/dom";
import { Files } from "./ui/files";
import { gallery } from "./ui/gallery";
import { downloadButton, shareButton } from "./ui/handing_on";
import { help } from "./ui/help";
import { attempt, messages, say, warn, warnOf } from "./ui/messages";
import { Output } from "./ui/output";
import { divider, themeButton } from "./ui/preferences";
import { ProjectList } from "./ui/project_list";
import { SidePanel } from "./ui/side_panel";
import { Stage } from "./ui/stage";
import { banners, projectTitle } from "./ui/standing";

function header(workspace: Workspace, address: Address, parts: Parts): HTMLElement {
  const { side, stage, editor, bringingIn } = parts;
  const uncoverEditor = () => getComputedStyle(side.dom).position === "absolute" && side.close();
  const projects = new ProjectList(workspace, address, bringingIn, () => {
    uncoverEditor();
    if (matchMedia("(pointer: fine)").matches) editor.focus();
  });
  const examples = gallery(workspace, address, () => stage.focus());
  let manual: HTMLElement | undefined;
  const logo = document.querySelector<HTMLLinkElement>("link[rel=icon]")?.href;
  const openFolder = button("Open folder", () => attempt(() => bringingIn.openFolder()), {
    icon: "folder",
    className: "wide-only",
    title: CAN_FOLLOW ? "Follow a folder on your disk, and use your own editor" : CANNOT_FOLLOW,
  });
  return element(
    "header",
    {},
    element("h1", {}, element("img", { src: logo, alt: "" }), element("span", "label", "Mooncube")),
    side.add("Examples", "examples", () => examples),
    side.add("Projects", "projects", () => (projects.draw(), projects.dom)),
    side.add("Help", "help", () => (manual ??= help(workspace, uncoverEditor))),
    projectTitle(workspace),
    themeButton(),
    openFolder,
    downloadButton(workspace, stage),
    shareButton(address),
  );
}

/** They listen to the workspace in this order, so the editor is ready before its file is shown. */
function makeParts(workspace: Workspace) {
  const editor = new Editor(workspace);
  const files: Files = new Files(workspace, editor, () => bringingIn.pick("files"));
  const bringingIn = new BringingIn(workspace, files);
  const stage = new Stage(workspace);
  const goTo = (file: string, line: number) => {
    if (!workspace.project.files.has(file)) return;
    files.show(file);
    editor.goTo(line);
  };
  const output = new Output(editor, goTo);
  workspace.on("opened", () => output.reset());
  return { editor, files, bringingIn, stage, output, side: new SidePanel() };
}

type Parts = ReturnType<typeof makeParts>;

function listenForShortcuts(workspace: Workspace, { stage, editor }: Parts): void {
  const handle = (event: KeyboardEvent) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || document.querySelector(":modal"))
      return;
    if (event.key === "Enter" && event.shiftKey) {
      stage.restart();
    } else if (event.key === "Enter" && stage.hasFocus) {
      stage.setExpanded(false);
      editor.focus();
    } else if (event.key === "Enter") {
      stage.focus();
    } else if (event.key === "s" && !stage.hasFocus) {
      attempt(() => workspace.change({}));
      if (workspace.standing === "stored") say("Your work is saved in this browser as you type.");
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("keydown", handle, { capture: true });
}

async function arrive(workspace: Workspace, address: Address, side: SidePanel): Promise<void> {
  if (await address.openNamed().catch(warnOf)) return;
  const arrival = await address.openUsual().catch((error: unknown) => {
    warnOf(error);
    address.openOriginal();
  });
  if (arrival?.firstVisit) side.open("Examples");
  if (arrival?.resumed) {
    say("This is the scene as you left it.", {
      label: "Open the original",
      take: () => address.openOriginal(),
    });
  }
  const { pageScene } = address;
  const earlier = workspace.projects.find(
    ({ origin, name }) =>
      origin.startsWith("page:") && name.replace(/ \d+$/, "") === pageScene?.name,
  );
  if (earlier && workspace.standing === "draft") {
    const offer = { label: "Open it", take: () => workspace.open(earlier) };
    say(`This scene is new. Your earlier work is in Projects, as “${earlier.name}”.`, offer);
  }
}

async function start(): Promise<void> {
  const workspace = await Workspace.start();
  const address = new Address(workspace, window.mooncube.pageScene());
  const parts = makeParts(workspace);
  const { editor, files, bringingIn, stage, output, side } = parts;
  workspace.on("said", warn);

  const panes = element("div", "panes");
  const code = element("section", { className: "code", ariaLabel: "Code" }, files.bar, files.panel);
  panes.append(code, divider(panes), stage.dom, output.dom);
  const main = element("main", {}, side.dom, element("div", "desk", panes));
  document.body.append(
    header(workspace, address, parts),
    banners(workspace),
    main,
    messages,
    bringingIn.dom,
  );
  listenForShortcuts(workspace, parts);

  await stage.start({
    ...output.listener,
    toolOpen(isOpen) {
      document.body.classList.toggle("tool-open", isOpen);
      if (isOpen && document.body.dataset.side === "examples") side.close();
    },
    edited(file, bytes) {
      editor.prepare(file);
      attempt(() => workspace.changeFiles([[file, bytes]]));
      stage.saveSoon(); // If that was refused, the scene goes back.
    },
  });
  await arrive(workspace, address, side);
  // What was sent is played before it is edited. In a frame, the keys stay with the page around it.
  if (workspace.standing === "draft" && location.hash.includes("scene=") && window === top)
    stage.focus();
  addEventListener("popstate", async () => {
    if (!(await address.openNamed().catch(warnOf))) address.restore();
  });
}

document.addEventListener("DOMContentLoaded", () => void start());
