// How much of a light gets past what is in its way. A map's space is a unit cube.
uniform highp sampler2DArrayShadow mc_shadow_maps;
uniform mediump sampler2DArray mc_shades; // the share of the light that the veils let through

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
  float slack; // in depth, from `at` down to the surface
  int map;
  float unit; // the depth that is as long as the map is wide
  bool matters; // the light would reach it
};

float lit_at(Probe probe, vec2 offset, float bias) {
  // Only once its slack is used up does a sample go toward the light, where a wall may be.
  float rise = dot(offset, probe.slope);
  float depth = probe.at.z + min(rise + probe.slack, max(rise, 0.0)) - bias;
  vec4 at = vec4(probe.at.xy + offset, probe.map, min(depth, 1.0));
#ifdef VEILS // see layers_per_map in src/render/lighting/shadows.c
  at.z *= 2.0;
#ifdef SEE_THROUGH // it may be one of the veils, so only the first is sure to be in its way
  float shade = textureLod(mc_shades, at.xyz + vec3(0, 0, 1), 0.0).r;
#else
  float shade = textureLod(mc_shades, at.xyz, 0.0).r;
#endif
  float unveiled = max(texture(mc_shadow_maps, at + vec4(0, 0, 1, 0)), shade);
  // A product would leave a lit line along a solid's rim, behind which no veil was drawn.
  return max(texture(mc_shadow_maps, at) + unveiled - 1.0, 0.0);
#else
  return texture(mc_shadow_maps, at);
#endif
}

// Moves a point off its surface and toward the eye, for samples that reach `spread` around it. They
// may lie under the floor or beyond a wall, as may an edge pixel's own middle, but what shows of that
// pixel is always nearer to the eye.
vec3 lift_for(vec3 point, vec3 normal, float spread) {
  vec3 view = toward_eye(point);
  float away = length(view), facing = dot(normal, view);
  // Seen head on it needs no pixel's height, which would shift a low light's shadows by several.
  float head_on = facing / away, share = 0.5 * lights.pixel_size / max(head_on, 0.1);
  vec3 along = (view - normal * (facing * head_on * head_on)) * share;
  return 0.5 * spread * normal + view * (spread / max(facing, 0.4 * away)) + along;
}

// `height` is a share of the map's width. A sample is filtered from texels up to one away, and a
// round thing's facets slope otherwise than its normals.
float slack_of(vec2 slope, float height) { return 0.7 * height * length(slope) - TEXEL * (abs(slope.x) + abs(slope.y)); }

// A sun's map has no perspective, and is scaled evenly in x and y.
mat3x4 sun_rows(int map) {
  return mat3x4(lights.map_rows[map][0], lights.map_rows[map][1], lights.map_rows[map][2]);
}

// A plane's depth is as even across a perspective map as across a sun's.
Probe lamp_probe(int slot, vec3 point, vec3 normal, Arrival arrival) {
  vec3 toward = arrival.toward, size = abs(toward);
  int face = size.x >= max(size.y, size.z) ? int(toward.x > 0.0)
             : size.y >= size.z            ? 2 + int(toward.y > 0.0)
                                           : 4 + int(toward.z > 0.0);
  int map = first_map(slot) + min(face, lights.shadows[slot].map_count - 1);
  mat4 rows = lights.map_rows[map];
  float width = dot(rows[3], vec4(point, 1)) / length(rows[0].xyz - 0.5 * rows[3].xyz);
  vec3 lift = lift_for(point, normal, 1.5 * TEXEL * width);
  vec4 place = vec4(point + lift, 1) * rows;
  vec3 at = place.xyz / max(place.w, 1e-20);
  vec3 x = rows[0].xyz - at.x * rows[3].xyz, y = rows[1].xyz - at.y * rows[3].xyz;
  vec3 z = rows[2].xyz - at.z * rows[3].xyz, back = cross(x, y);
  vec2 slope = vec2(dot(z, cross(y, normal)), dot(z, cross(normal, x))) /
               max(dot(normal, back), 0.1 * length(back));
  at.z -= 1.5e-7;
  return Probe(at, slope, slack_of(slope, dot(lift, normal) / width), map, 0.0, dot(normal, toward) > 0.0 && arrival.light != vec3(0));
}

float from_middle(vec2 at) { return 2.0 * max(abs(at.x - 0.5), abs(at.y - 0.5)); }

#ifdef STUDIO
// A penumbra's least radius, which hides the texels' steps.
const float LEAST_RADIUS = 1.4;

// The mean over a disc, whose radius is in texels. The samples lie on a sunflower's spiral, which
// grows smoothly with the radius. In a wide one they are far enough apart to draw streaks, so each
// pixel turns it a little, its own way.
float lit_within(Probe probe, float radius) {
  const mat2 GOLDEN_TURN = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
  float count = 1.0 + radius * (2.5 + radius / 6.0), taken = 0.0, sum = 0.0;
  float spacing = radius * TEXEL * inversesqrt(count);
  vec2 way = vec2(1, 0);
#ifndef PER_FACE
  way.y = (fract(dot(gl_FragCoord.xy, vec2(0.754878, 0.56984))) - 0.5) * clamp(radius / 16.0 - 0.25, 0.0, 0.3);
#endif
  way = normalize(way);
  do { // not `for`: a software rasteriser would go round once more
    float reach = spacing * sqrt(taken + 0.5);
    // What is not much higher than it is far aside is a fold of the same surface.
    float bias = 3.0 * max(reach - LEAST_RADIUS * TEXEL, 0.0) * probe.unit;
    sum += min(count - taken, 1.0) * lit_at(probe, way * reach, bias);
    way = GOLDEN_TURN * way;
  } while (++taken < count);
  return sum / count;
}

// For the map that is `square` of the one with those `rows`, and samples within `radius` texels.
Probe sun_probe(mat3x4 rows, vec3 square, int map, vec3 point, vec3 normal, float radius) {
  float width = inversesqrt(dot(rows[0].xyz, rows[0].xyz)), depth = length(rows[2].xyz);
  float own_width = width / square.z, unit = depth * own_width;
  vec3 lift = lift_for(point, normal, radius * TEXEL * own_width);
  vec3 at = vec4(point + lift, 1) * rows, facing = normal * mat3(rows);
  vec2 slope = facing.xy * (width * depth * unit / max(-facing.z, 0.1 * depth));
  at = vec3(square.xy + at.xy * square.z, at.z - 1e-6);
  return Probe(at, slope, slack_of(slope, dot(lift, normal) / own_width), map, unit, facing.z < 0.0);
}

uniform highp usampler2D mc_penumbras; // see penumbras.frag

// In texels, or 0 if no edge is near.
float penumbra_at(Probe probe, ivec2 tile, float least, float most) {
  const int CELLS = SHADOW_MAP_SIZE / PENUMBRA_CELL;
  vec2 at = clamp(probe.at.xy, 0.0, 1.0 - TEXEL) * float(CELLS), within = fract(at);
  vec4 corners = uintBitsToFloat(texelFetch(mc_penumbras, tile * CELLS + ivec2(at), 0));
  vec2 sides = mix(corners.xy, corners.zw, within.y);
  float radius = (probe.at.z - mix(sides.x, sides.y, within.x)) * (SUN_RADIUS / TEXEL) / probe.unit;
  return corners.x < 0.0 ? 0.0 : max(min(radius, most), least);
}

// Takes the finest map that holds the point. Toward its rim, and just beyond, the radius is kept to
// what both it and the next can give, so no seam shows.
Probe soft_sun_probe(int slot, vec3 point, vec3 normal, out float radius, out float strength) {
  const float RIM = 0.95, GROWTH = float(MAP_GROWTH);
  mat3x4 rows = sun_rows(first_map(slot));
  vec2 first = vec4(point, 1) * mat2x4(rows);
  vec4 square;
  float outward = 9.0, finer_outward;
  int level = -1;
  do {
    finer_outward = outward;
    square = lights.shadows[slot].squares[++level];
    outward = from_middle(square.xy + first * square.z);
  } while (outward > RIM && square.w >= GROWTH);
  float least = LEAST_RADIUS * mix(1.0, square.w, max(outward - 0.65, 0.0) * (1.0 / (RIM - 0.65)));
  float most = float(PENUMBRA_LIMIT) * min(1.0 / GROWTH + finer_outward - RIM, 1.0);
  strength = clamp((1.0 - outward) * (1.0 / (1.0 - RIM)), 0.0, 1.0);
  Probe probe = sun_probe(rows, square.xyz, first_map(slot) + level, point, normal, least);
  radius = penumbra_at(probe, ivec2(level, slot), least, most);
  return probe;
}

float lit_by(int slot, int index, vec3 point, vec3 normal, bool is_lamp) {
  float radius = 2.0, strength = 1.0;
  Probe probe;
  if (is_lamp)
    probe = lamp_probe(slot, point, normal, unhindered(index, point));
  else
    probe = soft_sun_probe(slot, point, normal, radius, strength);
  return mix(1.0, lit_within(probe, probe.matters && strength > 0.0 ? radius : 0.0), strength);
}
#else
// Lifted straight off the surface, and not toward the eye, as a course's shadow map is.
Probe hard_sun_probe(int slot, vec3 point, vec3 normal) {
  int map = first_map(slot), last = map + lights.shadows[slot].map_count - 1;
  while (map < last && from_middle(vec4(point, 1) * mat2x4(sun_rows(map))) > 1.0 - 12.0 * TEXEL) map++;
  mat3x4 rows = sun_rows(map);
  vec3 scales = vec3(length(rows[0].xyz), length(rows[1].xyz), length(rows[2].xyz));
  vec3 at = vec4(point + normal * 1.5 * TEXEL / scales.x, 1) * rows, facing = normal * mat3(rows) / scales;
  vec2 slope = facing.xy / max(-facing.z, 0.1) * scales.z / scales.x;
  at.z -= 0.5 * TEXEL * (abs(slope.x) + abs(slope.y)) + 1e-6;
  return Probe(at, slope, 0.0, map, 0.0, true);
}

float lit_by(int slot, int index, vec3 point, vec3 normal, bool is_lamp) {
  Probe probe;
  if (is_lamp)
    probe = lamp_probe(slot, point, normal, unhindered(index, point));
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
  return lit_by(slot, index, point, normal, is_lamp);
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
