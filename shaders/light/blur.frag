// Blurs the occlusion map in one direction, among texels of the same surface. The weights of every
// fourth one add up alike, which cancels the pattern of horizons.frag.
out vec4 result;

uniform highp sampler2D picture;
uniform ivec2 way;
uniform float strength; // 1 in the first of the two passes

void main() {
  const float WEIGHTS[7] = float[](1.0, 4.0, 7.0, 8.0, 7.0, 4.0, 1.0);
  ivec2 at = ivec2(gl_FragCoord.xy), size = textureSize(picture, 0);
  int own = at.x * way.x + at.y * way.y, end = size.x * way.x + size.y * way.y;
  vec4 texels[7];
  float rises[7], offsets[7];
  for (int i = 0; i < 7; i++) {
    int offset = i - 3; // or beyond the edge, the nearest with the same place in the pattern
    offset += own + offset < 0 ? 4 : own + offset >= end ? -4 : 0;
    offsets[i] = float(offset);
    texels[i] = texelFetch(picture, clamp(at + offset * way, ivec2(0), size - 1), 0);
  }
  for (int i = 0; i < 7; i++) rises[i] = depth_between(depth_in(texels[i]), depth_in(texels[3]));
  vec2 slopes = vec2(rises[2] / offsets[2], rises[4] / offsets[4]);
  vec2 bends = abs(vec2(rises[1] / offsets[1], rises[5] / offsets[5]) - slopes);
  float slope = bends.x < bends.y ? slopes.x : slopes.y; // of the side that goes on straighter
  float tolerance = 2.5 + 0.5 * abs(slope);

  vec2 sum = vec2(0);
  for (int i = 0; i < 7; i++) {
    float miss = abs(rises[i] - slope * offsets[i]) / tolerance;
    sum += vec2(texels[i].x, 1) * WEIGHTS[i] * clamp(2.0 - miss, 0.0, 1.0);
  }
  result = vec4(pow(max(sum.x / sum.y, 1e-3), strength), texels[3].yzw);
}
