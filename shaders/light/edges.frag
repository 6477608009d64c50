// For a cell of a sun's map: the radius of the penumbra that the greatest step in its depth casts.
out vec4 result;

uniform highp sampler2DArray mc_layer_0;
uniform int layer;
uniform float spread; // the radius for a step of 1, as a share of PENUMBRA_LIMIT

// Along seven samples. Unlike a fold or a bend, a step differs in the same way from the slopes on
// both its sides.
float greatest_step(ivec2 first, ivec2 stride) {
  float along[7], greatest = 0.0;
  for (int i = 0; i < 7; i++)
    along[i] = texelFetch(mc_layer_0, ivec3(clamp(first + i * stride, 0, SHADOW_MAP_SIZE - 1), layer), 0).r;
  for (int i = 1; i < 5; i++) {
    float rise = along[i + 1] - along[i];
    vec2 over = rise - vec2(along[i] - along[i - 1], along[i + 2] - along[i + 1]);
    greatest = max(greatest, max(min(over.x, over.y), -max(over.x, over.y)));
  }
  return greatest;
}

void main() {
  ivec2 corner = ivec2(gl_FragCoord.xy) * PENUMBRA_CELL;
  float greatest = 0.0;
  int line = 0;
  do { // rows, and then columns
    ivec2 way = line < 4 ? ivec2(1, 0) : ivec2(0, 1);
    greatest = max(greatest, greatest_step(corner + way.yx * 2 * (line & 3) + way.y - 2 * way, 2 * way));
  } while (++line < 8);
  result = vec4(greatest * spread);
}
