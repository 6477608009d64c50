// The share of the sky that each surface sees, from how high its horizon is in a few directions.
// Each of 4 by 4 texels looks in others, and blur.frag takes their mean.
out vec4 result;

uniform highp sampler2DArray mc_layer_0;
uniform mat4 to_view; // from a texel and its depth
uniform bool in_perspective;
uniform float depth_steps;
uniform float radius; // in texels
uniform vec3 up;

float depth_at(ivec2 texel) { return texelFetch(mc_layer_0, ivec3(texel, 0), 0).r; }

vec3 point_at(ivec2 texel, float depth) {
  vec4 point = to_view * vec4(vec2(texel) + 0.5, depth, 1);
  return point.xyz * (1.0 / point.w);
}

ivec2 within(ivec2 texel) { return clamp(texel, ivec2(0), textureSize(mc_layer_0, 0).xy - 1); }

// Toward whichever neighbour is nearer in depth, and so more likely on the same surface.
vec3 tangent(ivec2 texel, float depth, vec3 point, ivec2 way) {
  ivec2 next = within(texel + way), last = within(texel - way);
  float ahead = depth_at(next), behind = depth_at(last);
  bool takes_next = last == texel || (next != texel && abs(ahead - depth) < abs(behind - depth));
  return (point_at(takes_next ? next : last, takes_next ? ahead : behind) - point) *
         (takes_next ? 1.0 : -1.0);
}

// Of the half plane between the eye's direction and another, the cosine-weighted part from the first
// down to an angle with this cosine. `normal` is along those two directions.
float open_down_to(float cosine, vec2 normal) {
  float sine = sqrt(max(1.0 - cosine * cosine, 0.0));
  return normal.x * sine * sine + normal.y * (acos(clamp(cosine, -1.0, 1.0)) - sine * cosine);
}

// From a point to the surface that shows so many texels away, with a w of 0 if that is the sky.
vec4 way_to(ivec2 texel, vec3 point, vec2 offset, float scale) {
  ivec2 other = within(texel + ivec2(round(offset)));
  float depth = depth_at(other);
  return vec4((point_at(other, depth) - point) * scale, depth < 1.0);
}

void main() {
  const int WAYS = 4, STEPS = 3;
  const float MISSED = 1.3; // so few steps find only part of a horizon
  const float SOLID_SHARE = 0.35;
  ivec2 texel = ivec2(gl_FragCoord.xy);
  float depth = depth_at(texel);
  vec3 point = point_at(texel, depth);
  float width = (in_perspective ? -point.z : 1.0) / depth_steps; // of a texel, here
  vec3 normal = normalize(cross(tangent(texel, depth, point, ivec2(1, 0)) / width,
                                tangent(texel, depth, point, ivec2(0, 1)) / width));
  vec3 back = in_perspective ? -normalize(point / width) : vec3(0, 0, 1);
  normal = faceforward(normal, -back, normal);

  // Each row and each column of the pattern has near and far, and ways all round.
  ivec2 cell = texel & 3;
  float angle = (float(4 * (cell.x + 2 * cell.y & 3) + cell.y) + 0.5) * (6.2831853 / float(16 * WAYS));
  float jitter = (float(4 * (cell.x + cell.y & 3) + (3 * cell.x & 3)) + 0.5) / 16.0;
  vec2 way = vec2(cos(angle), sin(angle));
  float least = clamp(0.2 - 2.0 * dot(normal, up), 0.2, 1.0); // an underside faces its own shadow
  float hidden = 0.0, scale = 1.0 / (width * radius);
  int turn = 0;
  do {
    vec3 aside = normalize(vec3(way, 0) - back * dot(way, back.xy));
    vec2 leaning = vec2(dot(normal, back), dot(normal, aside));
    float level = -leaning.y * inversesqrt(dot(leaning, leaning) + 1e-9), next_best = 0.0;
    vec3 best = vec3(0); // how far it lifts the horizon, its offset, and its height over this surface
    for (int i = 0; i < STEPS; i++) {
      float share = (float(i) + fract(jitter + float(turn) / float(WAYS))) / float(STEPS);
      float offset = 1.0 + radius * share * share;
      vec4 other = way_to(texel, point, way * offset, scale);
      float squared = dot(other.xyz, other.xyz) + 1e-5;
      vec3 apart = other.xyz * inversesqrt(squared);
      // What is far in front would leave a halo, and what lies flat is this surface itself.
      float weight = max(other.w - squared, 0.0) * clamp(8.0 * dot(apart, normal) - 0.4, 0.0, 1.0);
      // What lies below hides only the sky's ground, and is lit, so it counts only where it is close.
      weight *= clamp(max(0.6 + 1.5 * dot(apart, up), 1.05 - 12.0 * squared), least, 1.0);
      float rise = (dot(apart, back) - level) * weight;
      next_best = max(next_best, min(rise, best.x));
      if (rise > best.x) best = vec3(rise, offset, dot(other.xyz, normal));
    }
    // A pole hides only a strip of the sky, and not all that is below it. So the highest thing counts
    // only if it goes on for a part of that height.
    vec4 beyond = way_to(texel, point, way * (best.y + SOLID_SHARE * radius * best.z), scale);
    bool is_solid = dot(beyond.xyz, normal) > 0.25 * best.z && dot(beyond.xyz, back) > -1.0 && beyond.w > 0.0;
    float risen = is_solid ? best.x : next_best;
    hidden += (open_down_to(level, leaning) - open_down_to(level + risen, leaning)) / float(WAYS);
    way = vec2(-way.y, way.x);
  } while (++turn < WAYS && depth < 1.0);
  result = vec4(1.0 - MISSED * hidden, 0, packed_depth(counted_depth(-point.z, in_perspective, depth_steps)));
}
