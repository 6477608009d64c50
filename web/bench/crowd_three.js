// The work of tests/bench/crowd.lua on an InstancedMesh of three.js, with nothing drawn.
// Arguments: the formula, the square's side, and how many frames.
import { Color, InstancedMesh, Matrix4 } from "three";
import { ImprovedNoise } from "three/addons/math/ImprovedNoise.js";

const [side, frames] = process.argv.slice(3).map(Number);
const mesh = new InstancedMesh(undefined, undefined, side * side);
const [matrix, color, perlin] = [new Matrix4(), new Color(), new ImprovedNoise()];

function set(i, x, y, z, red, green, blue) {
  mesh.setMatrixAt(i, matrix.makeTranslation(x, y, z));
  mesh.setColorAt(i, color.setRGB(red, green, blue));
}

const wave = (x, z, t) => Math.sin(Math.sqrt(x * x + z * z) * 0.3 - t * 2);
const show = (i, x, z, height) =>
  set(i, x, height * 2, z, 0.5 + 0.5 * height, 0.3, 0.5 - 0.5 * height);

const formula = {
  wave: (i, x, z, t) => show(i, x, z, wave(x, z, t)),
  branches(i, x, z, t) {
    const height = wave(x, z, t);
    if (height > 0.6) set(i, x, 1.2, z, 1, 1, 1);
    else if (height < -0.3 && i % 2 === 1) set(i, x, height * 4, z, 0, 0, 1);
    else show(i, x, z, height);
  },
  noise: (i, x, z, t) => show(i, x, z, perlin.noise(x * 0.05, z * 0.05, t)),
}[process.argv[2]];

function timeFrame(t) {
  const start = performance.now();
  for (let row = 0, i = 0; row < side; row++)
    for (let column = 0; column < side; column++)
      formula(i++, row - (side >> 1), column - (side >> 1), t);
  return performance.now() - start;
}

const times = Array.from({ length: frames }, (_, frame) => timeFrame(frame / 60));
console.log(JSON.stringify({ frame_ms: times.sort((a, b) => a - b)[frames >> 1] }));
