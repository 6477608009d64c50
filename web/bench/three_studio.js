// What tests/bench/studio.lua draws under its panorama, as three.js' own examples would write it.
import * as THREE from "three";
import { bloom } from "three/addons/tsl/display/BloomNode.js";
import { ssao } from "three/addons/tsl/display/SSAONode.js";
import { builtinAOContext, mrt, normalView, pass, screenUV } from "three/tsl";
import { RenderPipeline, WebGPURenderer } from "three/webgpu";
import { setUp } from "./three_setup.js";

function panorama() {
  const texels = new Uint8Array(1024 * 512 * 4);
  for (let i = 0; i < 1024 * 512; i++) {
    const haze = 1 - Math.abs((i >> 10) / 256 - 1);
    const color = [0.3 + 0.5 * haze, 0.4 + 0.4 * haze, 0.6 + 0.25 * haze, 1];
    color.forEach((part, channel) => (texels[4 * i + channel] = 255 * part));
  }
  return Object.assign(new THREE.DataTexture(texels, 1024, 512), {
    mapping: THREE.EquirectangularReflectionMapping,
    colorSpace: THREE.SRGBColorSpace,
    minFilter: THREE.LinearFilter,
    magFilter: THREE.LinearFilter,
    needsUpdate: true,
  });
}

function sun() {
  const light = new THREE.DirectionalLight("white", 0.7 * Math.PI);
  light.position.set(-9, 15, 10);
  light.castShadow = true;
  light.shadow.mapSize.set(1024, 1024);
  Object.assign(light.shadow, { radius: 3, normalBias: 0.03 });
  Object.assign(light.shadow.camera, { left: -7, right: 7, bottom: -7, top: 7 });
  return light;
}

function shapes() {
  const [paint, metal, lamp] = [
    { color: "tomato", roughness: 0.5 },
    { color: "gold", metalness: 1, roughness: 0.3 },
    { color: "black", roughness: 0.5, emissive: "orange", emissiveIntensity: 4 },
  ].map((values) => new THREE.MeshStandardMaterial(values));
  const geometries = [new THREE.SphereGeometry(0.5, 40, 20), new THREE.BoxGeometry()];
  return Array.from({ length: 25 }, (_, i) => {
    const mesh = new THREE.Mesh(geometries[i % 2], i === 22 ? lamp : i % 3 ? paint : metal);
    mesh.position.set(((i % 5) - 2) * 2, 0.5, (Math.floor(i / 5) - 2) * 2);
    return Object.assign(mesh, { castShadow: true, receiveShadow: true });
  });
}

// The quicker of its two kinds of occlusion, at the size of ours.
function withEffects(renderer, scene, camera) {
  const normals = pass(scene, camera).setMRT(mrt({ output: normalView }));
  const occlusion = ssao(normals.getTextureNode("depth"), normals.getTextureNode(), camera);
  occlusion.resolutionScale = 480 / innerWidth;
  normals.setResolutionScale(occlusion.resolutionScale);
  const lit = pass(scene, camera);
  lit.contextNode = builtinAOContext(occlusion.getTextureNode().sample(screenUV).r);
  const color = lit.getTextureNode();
  return new RenderPipeline(renderer, color.add(bloom(color, 0.3, 0, 1)));
}

export async function start(hasEffects) {
  // Only its newer renderer has occlusion.
  const newer = hasEffects ? await new WebGPURenderer({ forceWebGL: true }).init() : undefined;
  const { renderer, camera } = setUp(0.1, 100, newer);
  renderer.shadowMap.enabled = true;
  renderer.toneMapping = THREE.NeutralToneMapping;
  camera.position.set(0, 3.5, 10);
  camera.lookAt(0, 1, 0);

  const floor = new THREE.Mesh(
    new THREE.PlaneGeometry(30, 30).rotateX(-Math.PI / 2),
    new THREE.MeshStandardMaterial({ color: "silver", roughness: 0.5 }),
  );
  floor.receiveShadow = true;
  const turning = shapes();
  const scene = new THREE.Scene().add(sun(), floor, ...turning);
  scene.background = scene.environment = panorama();

  const pipeline = hasEffects && withEffects(renderer, scene, camera);
  renderer.setAnimationLoop((milliseconds) => {
    for (const mesh of turning) mesh.rotation.y = THREE.MathUtils.degToRad(milliseconds / 20);
    if (pipeline) pipeline.render();
    else renderer.render(scene, camera);
  });
}
