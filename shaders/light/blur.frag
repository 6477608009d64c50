// The mean of four texels of the occlusion map in one direction, of those on the same surface.
out vec4 result;

uniform highp sampler2D picture;
uniform ivec2 way;
uniform float strength; // 0 in the first of the two passes

void main() {
  ivec2 at = ivec2(gl_FragCoord.xy), last = textureSize(picture, 0) - 1;
  vec4 texels[5];
  float rises[5];
  for (int i = 0; i < 5; i++) texels[i] = texelFetch(picture, clamp(at + (i - 2) * way, ivec2(0), last), 0);
  for (int i = 0; i < 5; i++) rises[i] = depth_between(depth_in(texels[i]), depth_in(texels[2]));
  float slope = abs(rises[3]) < abs(rises[1]) ? rises[3] : -rises[1], tolerance = 3.0 + 0.5 * abs(slope);

  vec2 sum = vec2(0);
  for (int i = 0; i < 5; i++) {
    float weight = clamp(2.0 - abs(rises[i] - slope * float(i - 2)) / tolerance, 0.0, 1.0);
    sum += vec2(texels[i].x, 1) * weight * (i == 0 || i == 4 ? 0.5 : 1.0);
  }
  bool is_smooth = abs(rises[1] + rises[3]) < tolerance && (strength == 0.0 || texels[2].y > 0.5);
  float open = sum.x / sum.y;
  result = vec4(strength > 0.0 ? pow(max(open, 1e-3), strength) : open, is_smooth, texels[2].zw);
}
