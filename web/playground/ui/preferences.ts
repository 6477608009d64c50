// Light or dark, and how the page is divided. Where storage is refused, they last until a reload.
import { button, element } from "./dom";

const PREFIX = "mooncube playground ";
const SHARE = { least: 0.2, most: 0.8, usual: 0.5, step: 0.05 };

function recall(name: string): string | null {
  try {
    return localStorage.getItem(PREFIX + name);
  } catch {
    return null;
  }
}

function remember(name: string, value: string): void {
  try {
    localStorage.setItem(PREFIX + name, value);
  } catch {
    // No work is lost by this.
  }
}

export function themeButton(): HTMLElement {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;
  const usual = () => (system.matches ? "dark" : "light");
  let chosen = recall("theme");
  const apply = () => (dataset.theme = chosen || usual());
  const swap = () => {
    const other = dataset.theme === "dark" ? "light" : "dark";
    remember("theme", (chosen = other === usual() ? "" : other));
    apply();
  };
  system.onchange = apply;
  apply();
  return button("Light or dark", swap, { icon: "theme", className: "bare wide-only" });
}

/** Between the editor and the scene, which lie side by side or with the scene above. */
export function divider(panes: HTMLElement): HTMLElement {
  const handle = element("div", { className: "divider", role: "separator", tabIndex: 0 });
  handle.ariaLabel = "The editor's share of the page";
  let share = SHARE.usual;
  function set(wanted: number): void {
    share = Math.min(Math.max(wanted, SHARE.least), SHARE.most);
    panes.style.setProperty("--editor-share", String(share));
    handle.ariaValueNow = String(Math.round(share * 100));
  }
  function choose(wanted: number): void {
    set(wanted);
    remember("share", String(share));
  }
  handle.onpointerdown = (event) => {
    event.preventDefault();
    handle.setPointerCapture(event.pointerId);
  };
  handle.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (!handle.hasPointerCapture(pointerId)) return;
    const { left, bottom, width, height } = panes.getBoundingClientRect();
    const isUpright = handle.offsetHeight > handle.offsetWidth;
    choose(isUpright ? (clientX - left) / width : (bottom - clientY) / height);
  };
  handle.ondblclick = () => choose(SHARE.usual);
  handle.onkeydown = ({ key }) => {
    if (key === "ArrowRight" || key === "ArrowUp") choose(share + SHARE.step);
    if (key === "ArrowLeft" || key === "ArrowDown") choose(share - SHARE.step);
  };
  set(Number(recall("share")) || SHARE.usual);
  return handle;
}
