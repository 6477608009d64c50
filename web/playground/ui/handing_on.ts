// The Share and Download buttons.
import type { Address } from "../project/address";
import { listed } from "../project/project";
import type { Workspace } from "../project/workspace";
import { zipOf } from "../project/zip";
import { button, element } from "./dom";
import { say, warn } from "./messages";
import { popUp, toggles, withMenu } from "./overlays";
import { sceneOf, type Stage } from "./stage";

export function shareButton(address: Address): HTMLElement {
  const share = button("Share", null, { icon: "link", className: "primary" });
  return toggles(share, async () => {
    const leftOut = address.share();
    const heading = element("h2", { role: "status" }, "Copy this link");
    const link = element("input", { value: location.href, readOnly: true, ariaLabel: "The link" });
    link.onfocus = () => link.setSelectionRange(0, link.value.length, "backward");
    const missing = `Not in the link: ${listed(leftOut)}. To hand on everything, download a page or a zip.`;
    const onDisk =
      "This playground is a file on your disk, so others need it at the same place. " +
      "Put it on a web host, or download a page instead.";
    const content = element(
      "div",
      { className: "share", role: "dialog", ariaLabel: "Share" },
      heading,
      link,
      leftOut.length > 0 && element("p", "caution", missing),
      element("p", {}, "The scene is in the link itself, as it is now. Nothing is uploaded."),
      location.protocol === "file:" && element("p", {}, onDisk),
    );
    popUp(share, content);
    link.focus();
    link.scrollLeft = 0;
    try {
      await navigator.clipboard.writeText(link.value);
      heading.textContent = "Link copied";
    } catch {
      // It is selected, under a heading that asks the user to copy it.
    }
  });
}

/** A name or an argument may come from a link, and the user is asked to paste it into a shell. */
const shellWord = (word: string) =>
  /^[\p{L}\d_./-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`;

export function downloadButton(workspace: Workspace, stage: Stage): HTMLElement {
  function download(blob: Blob, ending: string): void {
    const href = URL.createObjectURL(blob);
    element("a", { href, download: `${workspace.project.name}.${ending}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  function downloadZip(): void {
    const { blob, words, leftOut } = zipOf(workspace.project);
    download(blob, "zip");
    say(`Unpack it, and there run: mooncube ${words.map(shellWord).join(" ")}`);
    if (leftOut.length) warn(`A zip cannot hold files with these names: ${listed(leftOut)}.`);
  }
  return withMenu(button("Download", null, { icon: "download", title: "Download" }), () => [
    {
      label: "Page",
      detail: "One HTML file that plays in any browser",
      choose: () => download(window.mooncube.playablePage(sceneOf(workspace.project)), "html"),
    },
    { label: "Zip", detail: "All the files, for the desktop program", choose: downloadZip },
    {
      label: "Picture",
      detail: "The scene as it is now, as a PNG",
      choose: async () => download(await stage.picture(), "png"),
    },
  ]);
}
