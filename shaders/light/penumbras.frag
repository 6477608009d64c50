// Gives the mean depth of the edges that edges.frag found near each corner of this cell, or -1 for all
// four if no penumbra reaches the cell. So one fetch gives a pixel a depth that runs on smoothly.
in vec2 v_uv;
out uvec4 result;

uniform highp usampler2D edges;

void main() {
  const float CELL = float(PENUMBRA_CELL);
  ivec2 size = textureSize(edges, 0), cell = ivec2(v_uv * vec2(size));
  vec4 depths = vec4(0), weights = vec4(0);
  bool is_reached = false;
  int taken = 0;
  do {
    ivec2 aside = ivec2(taken % 5, taken / 5) - 2;
    uvec4 edge = texelFetch(edges, clamp(cell + aside, ivec2(0), size - 1), 0);
    float radius = uintBitsToFloat(edge.x);
    vec4 box = vec4(edge.zzww >> uvec4(0, 8, 0, 8) & 255u) + CELL * vec4(aside, aside);
    vec2 gap = max(max(box.xy - CELL, -box.zw - 1.0), 0.0);
    is_reached = is_reached || radius > 0.0 && length(gap) < radius + 2.5;

    vec4 x = float(aside.x) + vec4(0.5, -0.5, 0.5, -0.5), y = float(aside.y) + vec4(0.5, 0.5, -0.5, -0.5);
    vec4 nearness = max(1.0 - sqrt(x * x + y * y) / min(radius / CELL + 1.6, 2.5), 1e-3);
    vec4 weight = radius > 0.0 ? nearness * nearness : vec4(0);
    depths += weight * uintBitsToFloat(edge.y);
    weights += weight;
  } while (++taken < 25);
  result = floatBitsToUint(is_reached ? depths / weights : vec4(-1));
}
