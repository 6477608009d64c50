// What tests/bench/crowd.lua shows of its wave, as three.js' own examples would write it.
import * as THREE from "three";
import { setUp } from "./three_setup.js";

export function start(side) {
  const { renderer, camera } = setUp(1, side * 4);
  camera.position.set(0, side, side);
  camera.lookAt(0, 0, 0);

  const material = new THREE.MeshBasicMaterial();
  const cubes = new THREE.InstancedMesh(new THREE.BoxGeometry(), material, side * side);
  cubes.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
  cubes.frustumCulled = false;
  const [matrix, color] = [new THREE.Matrix4(), new THREE.Color()];
  renderer.setAnimationLoop((milliseconds) => {
    for (let i = 0; i < side * side; i++) {
      const x = Math.floor(i / side) - (side >> 1);
      const z = (i % side) - (side >> 1);
      const height = Math.sin(Math.sqrt(x * x + z * z) * 0.3 - milliseconds / 500);
      cubes.setMatrixAt(i, matrix.makeTranslation(x, height * 2, z));
      cubes.setColorAt(i, color.setRGB(0.5 + 0.5 * height, 0.3, 0.5 - 0.5 * height));
    }
    cubes.instanceMatrix.needsUpdate = cubes.instanceColor.needsUpdate = true;
    renderer.render(cubes, camera);
  });
}
