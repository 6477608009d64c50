// How much of a light gets past what is in its way. A map's space is a unit cube.
uniform highp sampler2DArrayShadow mc_shadow_maps;

const float TEXEL = 1.0 / float(SHADOW_MAP_SIZE);

// A surface as a map has it. Each sample is compared at the depth that the surface has there, so
// that it cannot shade itself.
struct Probe {
  vec3 at;
  vec2 slope; // of its depth
  int map;
  float unit; // the depth that is as long as the map is wide
};

float lit_at(Probe probe, vec2 offset, float bias) {
  float depth = probe.at.z + dot(offset, probe.slope) - bias;
  return texture(mc_shadow_maps, vec4(probe.at.xy + offset, probe.map, min(depth, 1.0)));
}

// For a sun, whose `to_map` is scaled evenly in x and y. The point is lifted by so many texels.
Probe sun_probe(int map, vec3 point, vec3 normal, float lift, float texel) {
  mat4 to_map = lights.to_map[map];
  mat3 rows = transpose(mat3(to_map));
  vec3 scales = vec3(length(rows[0]), length(rows[1]), length(rows[2]));
  vec3 at = (to_map * vec4(point + normal * lift * texel / scales.x, 1)).xyz;
  vec3 facing = mat3(to_map) * normal / scales;
  vec2 slope = facing.xy / max(-facing.z, 0.1) * scales.z / scales.x;
  at.z -= 0.5 * texel * (abs(slope.x) + abs(slope.y)) + 1e-6;
  return Probe(at, slope, map, scales.z / scales.x);
}

// A plane's depth is as even across a perspective map as across a sun's.
Probe lamp_probe(Shadow shadow, vec3 point, vec3 normal, vec3 toward) {
  vec3 size = abs(toward);
  int face = size.x >= max(size.y, size.z) ? int(toward.x > 0.0)
             : size.y >= size.z            ? 2 + int(toward.y > 0.0)
                                           : 4 + int(toward.z > 0.0);
  int map = shadow.first_map + min(face, shadow.map_count - 1);
  mat4 rows = transpose(lights.to_map[map]);
  float width = dot(rows[3], vec4(point, 1)) / length(rows[0].xyz - 0.5 * rows[3].xyz);
  vec4 place = vec4(point + normal * 1.5 * TEXEL * width, 1) * rows;
  vec3 at = place.xyz / max(place.w, 1e-20);
  vec3 x = rows[0].xyz - at.x * rows[3].xyz, y = rows[1].xyz - at.y * rows[3].xyz;
  vec3 z = rows[2].xyz - at.z * rows[3].xyz, back = cross(x, y);
  vec2 slope = vec2(dot(z, cross(y, normal)), dot(z, cross(normal, x))) /
               max(dot(normal, back), 0.1 * length(back));
  at.z -= 0.5 * TEXEL * (abs(slope.x) + abs(slope.y)) + 3e-7;
  return Probe(at, slope, map, 0.0);
}

#ifdef STUDIO
// A penumbra's least radius, which hides the texels' steps.
const float LEAST_RADIUS = 1.4;

// The mean over a disc, whose radius is in texels. The samples lie on a sunflower's spiral, which
// grows smoothly with the radius, so it is the same for each pixel and makes no noise.
float lit_within(Probe probe, float radius) {
  const mat2 GOLDEN_TURN = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
  float count = min(1.0 + 3.5 * radius, 6.0 + 2.2 * radius), taken = 0.0, sum = 0.0;
  vec2 way = vec2(1, 0);
  do { // not `for`: a software rasteriser would go round once more
    float reach = radius * TEXEL * sqrt((taken + 0.5) / count);
    // What is hardly higher than it is far aside is a fold of the same surface.
    sum += min(count - taken, 1.0) * lit_at(probe, way * reach, reach * probe.unit);
    way = GOLDEN_TURN * way;
  } while (++taken < count);
  return sum / count;
}

uniform mediump sampler2D mc_penumbras; // see src/render/lighting/penumbras.h

float from_middle(vec2 at) { return 2.0 * max(abs(at.x - 0.5), abs(at.y - 0.5)); }

// Takes the finest map that holds the point. Toward its rim, and just beyond, the radius is kept to
// what both it and the next can give, so no seam shows.
Probe soft_sun_probe(int slot, vec3 point, vec3 normal, out float radius, out float strength) {
  const float RIM = 0.95;
  Shadow shadow = lights.shadows[slot];
  vec2 first = (lights.to_map[shadow.first_map] * vec4(point, 1)).xy;
  vec4 square = vec4(0); // its w is how many times as wide the next is
  float outward = 9.0, finer_outward = 9.0, finer_ratio = 1.0;
  int level = -1;
  do {
    finer_outward = outward;
    finer_ratio = max(square.w, 1.0);
    square = lights.shadows[slot].squares[++level];
    outward = from_middle(square.xy + first * square.z);
  } while (outward > RIM && level + 1 < shadow.map_count);
  float least = LEAST_RADIUS * mix(1.0, square.w, smoothstep(0.6, RIM, outward));
  float most = float(PENUMBRA_LIMIT) * mix(1.0 / finer_ratio, 1.0, smoothstep(RIM, 1.6, finer_outward));
  strength = level + 1 < shadow.map_count ? 1.0 : 1.0 - smoothstep(0.85, RIM, outward);

  Probe probe = sun_probe(shadow.first_map, point, normal, least, TEXEL / square.z);
  probe = Probe(vec3(square.xy + probe.at.xy * square.z, probe.at.z - shadow.rounding),
                probe.slope / square.z, shadow.first_map + level, probe.unit / square.z);
  vec2 tile = (probe.at.xy + vec2(level, slot)) / vec2(SUN_MAP_LIMIT, SHADOW_LIGHT_LIMIT);
  vec2 penumbra = textureLod(mc_penumbras, tile, 0.0).xy;
  radius = float(PENUMBRA_LIMIT) * penumbra.x / max(penumbra.y, 0.01);
  radius = penumbra.y > 0.1 ? max(min(radius, most), least) : 0.0;
  return probe;
}

float lit_by(int slot, vec3 point, vec3 normal, Arrival arrival, bool is_lamp, bool matters) {
  float radius = 2.0, strength = 1.0;
  Probe probe;
  if (is_lamp)
    probe = lamp_probe(lights.shadows[slot], point, normal, arrival.toward);
  else
    probe = soft_sun_probe(slot, point, normal, radius, strength);
  return mix(1.0, lit_within(probe, matters && strength > 0.0 ? radius : 0.0), strength);
}
#else
int finest_map(Shadow shadow, vec3 point) {
  int map = shadow.first_map, last = shadow.first_map + shadow.map_count - 1;
  for (; map < last; map++) {
    vec2 from_center = abs((lights.to_map[map] * vec4(point, 1)).xy - 0.5);
    if (max(from_center.x, from_center.y) < 0.5 - 6.0 * TEXEL) break;
  }
  return map;
}

float lit_by(int slot, vec3 point, vec3 normal, Arrival arrival, bool is_lamp, bool matters) {
  Probe probe;
  if (is_lamp)
    probe = lamp_probe(lights.shadows[slot], point, normal, arrival.toward);
  else
    probe = sun_probe(finest_map(lights.shadows[slot], point), point, normal, 1.5, TEXEL);
  float sum = 0.0;
  for (int y = -1; y <= 1; y++)
    for (int x = -1; x <= 1; x++)
      sum += lit_at(probe, vec2(x, y) * 1.25 * TEXEL, 0.0) * float((2 - abs(x)) * (2 - abs(y)));
  return sum / 16.0;
}
#endif

float unshadowed(int index, vec3 point, vec3 normal, Arrival arrival) {
#if defined(SUN_SHADOWS) && defined(LAMP_SHADOWS)
  bool is_lamp = lights.each[index].place.w > 0.0;
#elif defined(LAMP_SHADOWS)
  const bool is_lamp = true;
#else
  const bool is_lamp = false;
#endif
#ifdef ONE_LIGHT
  const int slot = 0;
#else
  int slot = int(dot(vec4(equal(lights.casting, ivec4(index))), vec4(1, 2, 3, 4))) - 1;
  if (slot < 0) return 1.0;
#endif
  bool matters = slot >= 0 && dot(normal, arrival.toward) > 0.0 && arrival.light != vec3(0);
  return lit_by(max(slot, 0), point, normal, arrival, is_lamp, matters);
}
