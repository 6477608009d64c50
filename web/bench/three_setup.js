import * as THREE from "three";

/** A renderer that fills the page with no MSAA, and a camera with our lens. */
export function setUp(near, far, renderer = new THREE.WebGLRenderer({ antialias: false })) {
  renderer.setSize(innerWidth, innerHeight);
  document.body.style.margin = "0";
  document.body.append(renderer.domElement);
  return { renderer, camera: new THREE.PerspectiveCamera(45, innerWidth / innerHeight, near, far) };
}
