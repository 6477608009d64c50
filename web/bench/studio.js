// Races the studio look against three.js in Chromium, for tests/bench/bench.py. It prints JSON.
import { race } from "./timing.js";

const raceWith = (...effects) =>
  race(
    ["studio.lua", "studio", "panorama", "shadows", ...effects],
    ["three_studio.js", effects.length > 0],
    6,
  );

console.log(
  JSON.stringify({
    "sky and shadows": await raceWith(),
    "with occlusion and bloom": await raceWith("occlusion", "bloom"),
  }),
);
