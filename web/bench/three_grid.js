// What tests/bench/grid.lua draws, as three.js' own examples would write it.
import * as THREE from "three";
import { setUp } from "./three_setup.js";

export function start(side) {
  const { renderer, camera } = setUp(1, side * 4);
  camera.position.z = side * 2.6;

  const texels = new Uint8Array(64 * 64 * 4);
  for (let i = 0; i < 64 * 64; i++)
    texels.set(((i >> 3) + (i >> 9)) % 2 ? [255, 255, 255, 255] : [224, 97, 33, 255], 4 * i);
  const map = new THREE.DataTexture(texels, 64, 64);
  Object.assign(map, { generateMipmaps: true, minFilter: THREE.LinearMipmapLinearFilter });
  map.needsUpdate = true;

  const material = new THREE.MeshBasicMaterial({ map });
  const cubes = new THREE.InstancedMesh(new THREE.BoxGeometry(), material, side * side);
  cubes.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
  cubes.frustumCulled = false;
  const axis = new THREE.Vector3(1, 0.3, 0.5).normalize();
  const matrix = new THREE.Matrix4();
  renderer.setAnimationLoop((milliseconds) => {
    for (let i = 0; i < side * side; i++) {
      matrix.makeRotationAxis(axis, THREE.MathUtils.degToRad(20 * (i % 18) + milliseconds / 20));
      matrix.setPosition(((i % side) - side / 2) * 2, (Math.floor(i / side) - side / 2) * 2, 0);
      cubes.setMatrixAt(i, matrix);
    }
    cubes.instanceMatrix.needsUpdate = true;
    renderer.render(cubes, camera);
  });
}
