// Blurs the occlusion map in one direction, among texels of the same surface. The weights of every
// fourth one add up alike, which cancels the pattern of horizons.frag.
out vec4 result;

uniform highp sampler2D picture;
uniform ivec2 way;
uniform float strength; // 1 in the first of the two passes

// A texel and the next three on one side, and how far along each is. For one beyond the edge, it is
// the nearest with the same place in the pattern.
mat4 row_from(ivec2 at, int side, out vec4 offsets) {
  ivec2 last = textureSize(picture, 0) - 1;
  ivec4 steps = side * ivec4(0, 1, 2, 3), places = at.x * way.x + at.y * way.y + steps;
  ivec4 end = ivec4(last.x * way.x + last.y * way.y);
  steps += 4 * (ivec4(lessThan(places, ivec4(0))) - ivec4(greaterThan(places, end)));
  offsets = vec4(steps);
  return mat4(texelFetch(picture, at, 0), texelFetch(picture, clamp(at + steps.y * way, ivec2(0), last), 0),
              texelFetch(picture, clamp(at + steps.z * way, ivec2(0), last), 0),
              texelFetch(picture, clamp(at + steps.w * way, ivec2(0), last), 0));
}

vec4 weights_for(vec4 misses, float slope) {
  return vec4(4, 7, 4, 1) * clamp(2.0 - abs(misses) * (1.0 / (2.5 + 0.5 * abs(slope))), 0.0, 1.0);
}

void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  vec4 behind, ahead;
  mat4 before = row_from(at, -1, behind), after = row_from(at, 1, ahead);
  float own = depths_in(after).x;
  vec4 falls = depths_between(depths_in(before), own), rises = depths_between(depths_in(after), own);
  vec4 slopes = vec4(falls.yz, rises.yz) / vec4(behind.yz, ahead.yz);
  // Of the side that goes on straighter.
  float slope = abs(slopes.x - slopes.y) < abs(slopes.z - slopes.w) ? slopes.x : slopes.z;
  vec4 first = weights_for(falls - slope * behind, slope), second = weights_for(rises - slope * ahead, slope);
  float open = (before * first + after * second).x / dot(first + second, vec4(1));
  result = vec4(pow(max(open, 1e-3), strength), after[0].yzw);
}
