// Draws a GLB file with three.js: by its usual renderer, and by its newer one, which has occlusion.
import { WebGLRenderer } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { HDRLoader } from "three/addons/loaders/HDRLoader.js";
import { ao } from "three/addons/tsl/display/GTAONode.js";
import { builtinAOContext, mrt, normalView, pass, screenUV } from "three/tsl";
import * as THREE from "three/webgpu";

const LUMENS_PER_WATT = 683;

// The map is fitted by hand to these scenes.
function setUpSun(sun) {
  sun.intensity /= LUMENS_PER_WATT;
  sun.castShadow = true;
  Object.assign(sun.shadow, { radius: 6, normalBias: 0.04 });
  sun.shadow.mapSize.set(2048, 2048);
  Object.assign(sun.shadow.camera, { left: -6, right: 6, bottom: -6, top: 6, near: -12, far: 12 });
}

async function load(glb, sky) {
  const { scene: model, cameras } = await new GLTFLoader().loadAsync(glb);
  model.traverse((node) => {
    if (node.isLight) setUpSun(node);
    if (!node.isMesh) return;
    node.receiveShadow = true;
    node.castShadow = node.material.opacity > 0.3; // its shadows are all or nothing
    if (node.material.map) node.material.map.anisotropy = 8;
  });
  const scene = new THREE.Scene().add(model);
  scene.background = scene.environment = await new HDRLoader().loadAsync(sky);
  scene.environment.mapping = THREE.EquirectangularReflectionMapping;
  return [scene, cameras[0]];
}

function drawOccluded(renderer, scene, camera) {
  const shapes = pass(scene, camera, { samples: 0 }).setMRT(mrt({ output: normalView }));
  shapes.transparent = false;
  const occlusion = ao(shapes.getTextureNode("depth"), shapes.getTextureNode(), camera);
  occlusion.radius.value = 1;
  occlusion.samples.value = 64; // in place of a filter for its noise
  const picture = pass(scene, camera);
  picture.contextNode = builtinAOContext(occlusion.getTextureNode().sample(screenUV).r);
  new THREE.RenderPipeline(renderer, picture).render();
}

export async function draw({ glb, sky, width, height, occluded }) {
  const renderer = occluded
    ? await new THREE.WebGPURenderer({ antialias: true, forceWebGL: true }).init()
    : new WebGLRenderer({ antialias: true });
  renderer.setSize(width, height);
  renderer.toneMapping = THREE.NeutralToneMapping;
  renderer.shadowMap.enabled = true;
  const [scene, camera] = await load(glb, sky);
  if (occluded) drawOccluded(renderer, scene, camera);
  else renderer.render(scene, camera);
  const picture = renderer.domElement.toDataURL();
  renderer.dispose();
  return picture;
}
