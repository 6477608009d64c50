// How much of a light gets past what is in its way. A map's space is a unit cube.
uniform highp sampler2DArrayShadow mc_shadow_maps;

const float TEXEL = 1.0 / float(SHADOW_MAP_SIZE);

#ifdef ONE_SHADOW
#define first_map(slot) 0
#else
#define first_map(slot) lights.shadows[slot].first_map
#endif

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

// For a sun, whose `to_map` is scaled evenly in x and y. `texel` is as that measures it.
Probe sun_probe(mat4 to_map, vec3 scales, vec3 point, vec3 normal, float texel) {
  vec3 at = (to_map * vec4(point, 1)).xyz;
  vec3 facing = mat3(to_map) * normal / scales;
  vec2 slope = facing.xy / max(-facing.z, 0.1) * scales.z / scales.x;
  at.z -= 0.5 * texel * (abs(slope.x) + abs(slope.y)) + 1e-6;
  return Probe(at, slope, 0, scales.z / scales.x);
}

// Moves a point off its surface, by about `texel` in the world. An edge pixel's middle may lie under
// the floor or beyond a wall, but what shows of it is always nearer to the eye.
vec3 lifted(vec3 point, vec3 normal, float texel) {
  vec3 view = toward_eye(point);
  float away = length(view), reach = max(texel, away * lights.pixel_size);
  return point + 0.5 * texel * normal + view * reach / max(dot(normal, view), 0.4 * away);
}

// A plane's depth is as even across a perspective map as across a sun's.
Probe lamp_probe(int slot, vec3 point, vec3 normal, vec3 toward) {
  vec3 size = abs(toward);
  int face = size.x >= max(size.y, size.z) ? int(toward.x > 0.0)
             : size.y >= size.z            ? 2 + int(toward.y > 0.0)
                                           : 4 + int(toward.z > 0.0);
  int map = first_map(slot) + min(face, lights.shadows[slot].map_count - 1);
  mat4 rows = transpose(lights.to_map[map]);
  float width = dot(rows[3], vec4(point, 1)) / length(rows[0].xyz - 0.5 * rows[3].xyz);
  vec4 place = vec4(lifted(point, normal, 1.5 * TEXEL * width), 1) * rows;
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
  float count = 1.0 + 3.0 * radius, taken = 0.0, sum = 0.0;
  vec2 way = vec2(1, 0);
  do { // not `for`: a software rasteriser would go round once more
    float reach = radius * TEXEL * sqrt((taken + 0.5) / count);
    // What is not much higher than it is far aside is a fold of the same surface.
    float bias = 3.0 * max(reach - LEAST_RADIUS * TEXEL, 0.0) * probe.unit;
    sum += min(count - taken, 1.0) * lit_at(probe, way * reach, bias);
    way = GOLDEN_TURN * way;
  } while (++taken < count);
  return sum / count;
}

uniform highp sampler2D mc_penumbras; // see src/render/lighting/penumbras.h

// In texels, and negative if no edge is near. Its depths cannot be filtered as they are kept, and
// most pixels need only the first of the four.
float penumbra_at(Probe probe, ivec2 tile) {
  const int CELLS = SHADOW_MAP_SIZE / PENUMBRA_CELL;
  vec2 at = clamp(probe.at.xy * float(CELLS), 1.0, float(CELLS - 1)), aside = fract(at) - 0.5;
  vec2 sum = vec2(0);
  int taken = 0;
  do {
    vec2 far = vec2(taken & 1, taken >> 1), shares = abs(1.0 - far - abs(aside));
    vec4 cell = texelFetch(mc_penumbras, tile * CELLS + ivec2(at + far * sign(aside)), 0);
    sum += vec2(probe.at.z - edge_depth_in(cell), 1) * cell.x * shares.x * shares.y;
  } while (sum.y > 0.0 && ++taken < 4);
  return sum.y > 0.0 ? max(sum.x / sum.y, 0.0) * SUN_RADIUS / (TEXEL * probe.unit) : -1.0;
}

float from_middle(vec2 at) { return 2.0 * max(abs(at.x - 0.5), abs(at.y - 0.5)); }

// Takes the finest map that holds the point. Toward its rim, and just beyond, the radius is kept to
// what both it and the next can give, so no seam shows.
Probe soft_sun_probe(int slot, vec3 point, vec3 normal, out float radius, out float strength) {
  const float RIM = 0.95;
  mat4 to_first = lights.to_map[first_map(slot)];
  vec2 first = (to_first * vec4(point, 1)).xy;
  vec4 square = vec4(1);
  float outward = 9.0, finer_outward, finer_ratio;
  int level = -1;
  do {
    finer_outward = outward;
    finer_ratio = square.w;
    square = lights.shadows[slot].squares[++level];
    outward = from_middle(square.xy + first * square.z);
  } while (outward > RIM && square.w > 1.0);
  float least = LEAST_RADIUS * mix(1.0, square.w, smoothstep(0.6, RIM, outward));
  float most = float(PENUMBRA_LIMIT) * mix(1.0 / finer_ratio, 1.0, smoothstep(RIM, 1.6, finer_outward));
  strength = square.w > 1.0 ? 1.0 : 1.0 - smoothstep(0.85, RIM, outward);

  vec3 scales = vec3(1, 1, lights.shadows[slot].unit) * lights.shadows[slot].scale;
  point = lifted(point, normal, least * TEXEL / (square.z * scales.x));
  Probe probe = sun_probe(to_first, scales, point, normal, TEXEL / square.z);
  probe = Probe(vec3(square.xy + probe.at.xy * square.z, probe.at.z),
                probe.slope / square.z, first_map(slot) + level, probe.unit / square.z);
  radius = penumbra_at(probe, ivec2(level, slot));
  radius = radius < 0.0 ? 0.0 : max(min(radius, most), least);
  return probe;
}

float lit_by(int slot, vec3 point, vec3 normal, Arrival arrival, bool is_lamp) {
  float radius = 2.0, strength = 1.0;
  Probe probe;
  if (is_lamp)
    probe = lamp_probe(slot, point, normal, arrival.toward);
  else
    probe = soft_sun_probe(slot, point, normal, radius, strength);
  bool matters = strength > 0.0 && dot(normal, arrival.toward) > 0.0 && arrival.light != vec3(0);
  return mix(1.0, lit_within(probe, matters ? radius : 0.0), strength);
}
#else
Probe hard_sun_probe(int slot, vec3 point, vec3 normal) {
  int map = first_map(slot), last = map + lights.shadows[slot].map_count - 1;
  for (; map < last; map++) {
    vec2 from_center = abs((lights.to_map[map] * vec4(point, 1)).xy - 0.5);
    if (max(from_center.x, from_center.y) < 0.5 - 6.0 * TEXEL) break;
  }
  mat3 rows = transpose(mat3(lights.to_map[map]));
  vec3 scales = vec3(length(rows[0]), length(rows[1]), length(rows[2]));
  Probe probe = sun_probe(lights.to_map[map], scales, point + normal * 1.5 * TEXEL / scales.x, normal, TEXEL);
  probe.map = map;
  return probe;
}

float lit_by(int slot, vec3 point, vec3 normal, Arrival arrival, bool is_lamp) {
  Probe probe;
  if (is_lamp)
    probe = lamp_probe(slot, point, normal, arrival.toward);
  else
    probe = hard_sun_probe(slot, point, normal);
  float sum = 0.0;
  for (int y = -1; y <= 1; y++)
    for (int x = -1; x <= 1; x++)
      sum += lit_at(probe, vec2(x, y) * 1.25 * TEXEL, 0.0) * float((2 - abs(x)) * (2 - abs(y)));
  return sum / 16.0;
}
#endif

float unshadowed(int slot, vec3 point, vec3 normal) {
#ifdef ONE_LIGHT
  const int index = 0;
#else
  int index = lights.casting[slot];
#endif
#if defined(SUN_SHADOWS) && defined(LAMP_SHADOWS)
  bool is_lamp = lights.each[index].place.w > 0.0;
#elif defined(LAMP_SHADOWS)
  const bool is_lamp = true;
#else
  const bool is_lamp = false;
#endif
  return lit_by(slot, point, normal, unhindered(index, point), is_lamp);
}

// Apart from the loop over all lights, where a software rasteriser would run it for each. `normal` is
// the geometry's, before any map bends it.
void find_shadows(vec3 point, vec3 normal) {
#ifdef ONE_SHADOW
  mc_unshadowed = vec4(unshadowed(0, point, normal));
#else
  mc_unshadowed = vec4(0);
  int slot = 0;
  do {
    mc_unshadowed += vec4(equal(ivec4(0, 1, 2, 3), ivec4(slot))) * unshadowed(slot, point, normal);
  } while (++slot < SHADOW_LIGHT_LIMIT && lights.casting[slot & 3] >= 0);
#endif
}
