// What the maps that the studio look works out hold. They are in formats that every driver can draw
// into, so those of edges and penumbras keep floats as their bits.

// The tangent of the angle from the soft sun's middle to its rim.
const float SUN_RADIUS = 0.05;

// A texel of the occlusion map has the share of the sky that its surface sees, and in the last two
// bytes its depth.
//
// That depth is counted in the widths of a texel at that place, so one tolerance serves near and
// far. It wraps round, since only differences matter.
const float DEPTH_WRAP = 8192.0;

float counted_depth(float ahead, bool in_perspective, float steps) {
  return (in_perspective ? log(max(ahead, 1e-30)) : ahead) * steps;
}

vec2 packed_depth(float depth) {
  float eighths = floor(fract(depth / DEPTH_WRAP) * 65536.0), high = floor(eighths / 256.0);
  return vec2(high, eighths - 256.0 * high) / 255.0;
}

vec4 depths_in(mat4 texels) { return (vec4(0, 0, 256, 1) * (255.0 / 8.0)) * texels; }
vec4 depths_between(vec4 a, float b) { return a - b - DEPTH_WRAP * round((a - b) / DEPTH_WRAP); }
