// Blurs the occlusion map in one direction, among texels of the same surface. The weights of every
// fourth one add up alike, which cancels the pattern of horizons.frag.
out vec4 result;

uniform highp sampler2D picture;
uniform ivec2 way;
uniform float strength; // 0 in the first of the two passes

void main() {
  const float WEIGHTS[7] = float[](1.0, 4.0, 7.0, 8.0, 7.0, 4.0, 1.0);
  ivec2 at = ivec2(gl_FragCoord.xy), last = textureSize(picture, 0) - 1;
  vec4 texels[7];
  float rises[7];
  for (int i = 0; i < 7; i++)
    texels[i] = texelFetch(picture, clamp(at + (i - 3) * way, ivec2(0), last), 0);
  for (int i = 0; i < 7; i++) rises[i] = depth_between(depth_in(texels[i]), depth_in(texels[3]));
  float slope = abs(rises[4]) < abs(rises[2]) ? rises[4] : -rises[2];
  float tolerance = 2.5 + 0.5 * abs(slope);

  vec2 sum = vec2(0);
  for (int i = 0; i < 7; i++) {
    float miss = abs(rises[i] - slope * float(i - 3)) / tolerance;
    sum += vec2(texels[i].x, 1) * WEIGHTS[i] * clamp(2.0 - miss, 0.0, 1.0);
  }
  bool is_first = strength == 0.0;
  bool is_smooth = abs(rises[2] + rises[4]) < tolerance && (is_first || texels[3].y > 0.5);
  float open = sum.x / sum.y;
  result = vec4(is_first ? open : pow(max(open, 1e-3), strength), is_smooth, texels[3].zw);
}
