// The studio look's shading: glTF's metallic-roughness model, in linear light.
#ifdef LIT
const float DIELECTRIC = 0.04; // what all but metal reflects head on

// A pixel covers many normals where a surface bends sharply. Their spread counts as roughness, or
// highlights would come and go between pixels.
float roughness_over_pixel(Surface s) {
  vec3 across = dFdx(s.normal), up = dFdy(s.normal);
  float spread = min(0.3 * (dot(across, across) + dot(up, up)), 0.1);
  float alpha = s.roughness * s.roughness;
  return sqrt(sqrt(min(alpha * alpha + spread, 1.0)));
}

// The GGX distribution times Smith's height-correlated visibility, times pi.
float lobe(float alpha2, float seen, float lit, float aligned) {
  float spread = aligned * aligned * (alpha2 - 1.0) + 1.0;
  float hidden = lit * sqrt(mix(seen * seen, 1.0, alpha2)) + seen * sqrt(mix(lit * lit, 1.0, alpha2));
  return 0.5 * alpha2 / (spread * spread * hidden);
}

// `geometry_normal` is as it was before a map or a script bent it.
vec4 shade(Surface s, vec3 point, vec3 geometry_normal) {
  vec3 view = normalize(toward_eye(point));
  float seen = clamp(dot(s.normal, view), 1e-3, 1.0);
  float alpha = max(s.roughness * s.roughness, 0.005);
  vec3 head_on = mix(vec3(DIELECTRIC), s.color, s.metallic);
  vec3 sky = vec3(0.3) * s.occlusion;
  vec3 diffuse = sky, reflected = sky * head_on;
  for (int i = 0; i < LIGHT_COUNT; i++) {
    Arrival arrival = arrival_at(i, point, geometry_normal);
    float lit = max(dot(s.normal, arrival.toward), 0.0);
    vec3 halfway = normalize(arrival.toward + view);
    vec3 fresnel = mix(head_on, vec3(1), pow(max(1.0 - dot(view, halfway), 0.0), 5.0));
    diffuse += arrival.light * lit;
    reflected += arrival.light * fresnel * lit * lobe(alpha * alpha, seen, lit, dot(s.normal, halfway));
  }
  return vec4(s.color * (1.0 - s.metallic) * (1.0 - DIELECTRIC) * diffuse + reflected, s.alpha);
}
#endif
