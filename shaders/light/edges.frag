// Finds the greatest step in depth within a cell of a sun's map. Gives the radius of the penumbra
// that it casts, as a share of PENUMBRA_LIMIT, and the depth of its upper side.
out vec4 result;

uniform highp sampler2DArray mc_layer_0;
uniform int layer;
uniform float texels_deep; // the whole range of depth

// Along seven samples. Unlike a fold or a bend, a step differs in the same way from the slopes on
// both its sides.
vec2 greatest_step(vec2 greatest, ivec2 first, ivec2 stride) {
  float along[7];
  for (int i = 0; i < 7; i++) {
    ivec2 at = clamp(first + i * stride, 0, SHADOW_MAP_SIZE - 1);
    along[i] = texelFetch(mc_layer_0, ivec3(at, layer), 0).r;
  }
  for (int i = 1; i < 5; i++) {
    float rise = along[i + 1] - along[i];
    vec2 over = rise - vec2(along[i] - along[i - 1], along[i + 2] - along[i + 1]);
    float size = max(min(over.x, over.y), -max(over.x, over.y));
    greatest = size > greatest.x ? vec2(size, min(along[i], along[i + 1])) : greatest;
  }
  return greatest;
}

void main() {
  ivec2 corner = ivec2(gl_FragCoord.xy) * PENUMBRA_CELL;
  vec2 greatest = vec2(0);
  int line = 0;
  do { // every other row, and then column
    ivec2 way = line < 4 ? ivec2(1, 0) : ivec2(0, 1);
    greatest = greatest_step(greatest, corner + way.yx * 2 * (line & 3) + way.y - 2 * way, 2 * way);
  } while (++line < 8);
  result = with_edge_depth(greatest.x * texels_deep * SUN_RADIUS / float(PENUMBRA_LIMIT), greatest.y);
}
