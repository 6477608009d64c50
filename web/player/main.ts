// Defines `window.mooncube`, and in a page with no editor plays the scene over all of it.
import { hasPart, pageScene, playablePage } from "./page";
import { createPlayer } from "./player";
import { forgetValues } from "./values";

async function play(): Promise<void> {
  const scene = pageScene();
  if (!scene) return;
  document.body.style.cssText = "position: fixed; inset: 0; margin: 0; background: #14171d";
  const title = (text: string): void => {
    document.title = text;
  };
  const player = await createPlayer(document.body, { title });
  player.open(scene);
  // In a frame, that would take the keys from the page around it.
  if (window === window.top) player.focus();
}

window.mooncube = { createPlayer, pageScene, playablePage, forget: forgetValues };
document.addEventListener("DOMContentLoaded", () => {
  if (!hasPart("playground")) play().catch((reason: Error) => console.error(reason.message));
});
