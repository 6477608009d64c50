#pragma once

struct Lamp {
  vec3 position, tint;
  float reach;
};

vec3 shine(Lamp lamp, vec3 point, vec3 normal, vec3 eye) {
  vec3 toward = normalize(lamp.position - point);
  float fade = 1 / (1 + distance(lamp.position, point) / lamp.reach);
  float gloss = pow(max(dot(normal, normalize(toward + normalize(eye - point))), 0), 32);
  return lamp.tint * fade * (max(dot(normal, toward), 0) + gloss);
}
