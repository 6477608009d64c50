// Finds the steps in depth within a cell of a sun's map. Gives the radius of the penumbra that the
// greatest casts, in texels, and the depth of its upper side; then the corners of a box round them
// all, in texels from the cell's own.
out uvec4 result;

uniform highp sampler2DArray mc_layer_0;
uniform ivec2 layers; // the first, and how many
uniform float texels_deep; // the whole range of depth

int layer;

float depth_at(ivec2 at) {
  return texelFetch(mc_layer_0, ivec3(clamp(at, 0, SHADOW_MAP_SIZE - 1), layer), 0).r;
}

const float SLIGHTEST = 0.03; // of radii; less may be only rounding
vec2 greatest = vec2(0);
vec4 box = vec4(PENUMBRA_CELL, PENUMBRA_CELL, 0, 0);

// Along seven samples, which a software rasteriser is slow to keep in an array. Unlike a fold or a
// bend, a step differs in the same way from the slopes on both its sides.
void find_steps(ivec2 corner, ivec2 start, ivec2 stride) {
  ivec2 at = corner + start;
  vec4 from = vec4(depth_at(at), depth_at(at + stride), depth_at(at + 2 * stride), depth_at(at + 3 * stride));
  vec4 to = vec4(from.yzw, depth_at(at + 4 * stride)), rise = to - from;
  vec4 before = rise - vec4(from.x - depth_at(at - stride), rise.xyz);
  vec4 after = rise - vec4(rise.yzw, depth_at(at + 5 * stride) - to.w);
  vec4 radii = max(min(before, after), -max(before, after)) * texels_deep * SUN_RADIUS;
  vec4 upper = min(from, to);
  greatest = radii.x > greatest.x ? vec2(radii.x, upper.x) : greatest;
  greatest = radii.y > greatest.x ? vec2(radii.y, upper.y) : greatest;
  greatest = radii.z > greatest.x ? vec2(radii.z, upper.z) : greatest;
  greatest = radii.w > greatest.x ? vec2(radii.w, upper.w) : greatest;

  bvec4 found = greaterThan(radii, vec4(SLIGHTEST));
  float first = found.x ? 0.0 : found.y ? 1.0 : found.z ? 2.0 : 3.0;
  float last = found.w ? 4.0 : found.z ? 3.0 : found.y ? 2.0 : 1.0;
  vec4 ends = vec4(start, start) + vec4(first * vec2(stride), last * vec2(stride));
  if (any(found)) box = vec4(min(box.xy, ends.xy), max(box.zw, ends.zw));
}

void main() {
  ivec2 corner = ivec2(gl_FragCoord.xy) * PENUMBRA_CELL;
  int taken = 0, end = PENUMBRA_CELL * layers.y, first_layer = layers.x;
  do { // every other row and column
    int line = taken & PENUMBRA_CELL - 1;
    layer = first_layer + int(taken >= PENUMBRA_CELL);
    find_steps(corner, ivec2(0, line), ivec2(2, 0));
    find_steps(corner, ivec2(line + 1, 1), ivec2(0, 2));
  } while ((taken += 2) < end);
  greatest.x = greatest.x > SLIGHTEST ? min(greatest.x, float(PENUMBRA_LIMIT)) : 0.0;
  result = uvec4(floatBitsToUint(greatest), uvec2(box.xz) | uvec2(box.yw) << 8);
}
