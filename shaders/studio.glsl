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

// The GGX distribution times Smith's height-correlated visibility, times pi. It takes the cosines
// between the normal and the eye, the light, and half way between those.
float lobe(float alpha2, float seen, float lit, float aligned) {
  float spread = max(1.0 - aligned * aligned, 0.0) + aligned * aligned * alpha2;
  float hidden = lit * sqrt(mix(seen * seen, 1.0, alpha2)) + seen * sqrt(mix(lit * lit, 1.0, alpha2));
  return 0.5 * alpha2 / (spread * spread * hidden);
}

// What that lobe reflects of an even sky: in all, and weighted by Schlick's fifth power. These are
// least-squares fits to the integrals, and on average within 0.006 of them.
vec2 lobe_totals(float seen, float roughness) {
  const mat4 LOST = mat4(2.7835, -11.6614, 13.9826, -4.8568, -13.5645, 69.0868, -94.4619, 36.7941,
                         19.3895, -107.334, 159.3107, -65.9482, -8.7292, 51.3179, -79.631, 34.2145);
  const mat4 GRAZING = mat4(1.0895, 0.8704, -6.7465, 5.0033, -4.4857, 8.2228, 5.707, -10.8188,
                            6.8887, -27.0399, 21.75, 0.8542, -3.5047, 18.4411, -21.7478, 5.5211);
  float root = sqrt(seen), alpha = roughness * roughness;
  vec4 by_view = vec4(1, root, seen, seen * root);
  vec4 by_roughness = vec4(1, roughness, alpha, alpha * roughness);
  float total = min(1.0 - dot(by_view, LOST * by_roughness) * roughness, 1.0);
  float grazing = dot(by_view, GRAZING * by_roughness) * (1.0 - seen) * (1.0 - seen);
  return vec2(total, clamp(grazing, 0.0, total));
}

// The shares of light that a surface passes on.
struct Finish {
  vec3 head_on, grazing; // the ends of Schlick's curve
  vec3 mirrored;         // of an even sky, by those two
  vec3 diffuse;
};

// The lobe loses what bounces more than once between facets, so it is scaled up by as much. What
// it does not reflect goes in to be scattered, unless this is metal. So white loses nothing.
Finish finish_of(Surface s, float seen) {
  vec2 totals = lobe_totals(seen, s.roughness), weights = vec2(totals.x - totals.y, totals.y);
  float missing = 1.0 / totals.x - 1.0;
  float coat = (1.0 + DIELECTRIC * missing) * (1.0 - s.metallic);
  vec3 metal = (1.0 + s.color * missing) * s.metallic;
  vec3 head_on = coat * DIELECTRIC + metal * s.color, grazing = coat + metal;
  return Finish(head_on, grazing, head_on * weights.x + grazing * weights.y,
                s.color * (1.0 - s.metallic - coat * dot(weights, vec2(DIELECTRIC, 1))));
}

// Smooth glass reflects as much as if it were solid, and hides what is behind by that much more.
// The reflections still go as it fades to nothing, and where its picture is clear.
vec4 see_through(Surface s, vec3 diffuse, vec3 reflected, vec3 mirrored) {
  float tint = mc_read_color().a, glassy = 1.0 - smoothstep(0.1, 0.5, s.roughness);
  float more = glassy * (min(10.0 * tint, 1.0) - tint) * min(s.alpha / max(tint, 1e-6), 1.0);
  more *= 1.0 - s.metallic;
  float highlight = peak_of(reflected) * frame.exposure;
  float alpha = s.alpha + more * clamp(highlight, peak_of(mirrored), 1.0);
  return vec4((diffuse * s.alpha + reflected * (s.alpha + more)) / max(alpha, 1e-6), alpha);
}

// `geometry_normal` is as it was before a map or a script bent it.
vec4 shade(Surface s, vec3 point, vec3 geometry_normal) {
  vec3 view = normalize(toward_eye(point));
  float seen = clamp(dot(s.normal, view), 1e-3, 1.0), alpha = s.roughness * s.roughness;
  Finish finish = finish_of(s, seen);
  // The rougher it is, the nearer to the normal its reflections come from.
  vec3 mirror = mix(reflect(-view, s.normal), s.normal, alpha * (0.6 + 0.4 * alpha));
  vec3 diffuse = sky_diffuse(s.normal) * s.occlusion;
  vec3 reflected = sky_reflected(normalize(mirror), s.roughness) * finish.mirrored * s.occlusion;
  MC_FOR_EACH_LIGHT(i) {
    Arrival arrival = arrival_at(i, point, geometry_normal);
    float lit = max(dot(s.normal, arrival.toward), 0.0);
    vec3 halfway = arrival.toward + view;
    halfway *= inversesqrt(max(dot(halfway, halfway), 1e-12));
    float slant = 1.0 - dot(view, halfway), slant2 = slant * slant;
    vec3 fresnel = mix(finish.head_on, finish.grazing, slant2 * slant2 * slant);
    // No light is a mere point: each is about a degree wide, so that a mirror shows it.
    float share = lobe(alpha * alpha + 2.5e-5, seen, lit, dot(s.normal, halfway));
    diffuse += arrival.light * lit;
    reflected += arrival.light * lit * fresnel * share;
  }
#ifdef SEE_THROUGH
  return see_through(s, diffuse * finish.diffuse, reflected, finish.mirrored);
#else
  return vec4(diffuse * finish.diffuse + reflected, s.alpha);
#endif
}
#endif
