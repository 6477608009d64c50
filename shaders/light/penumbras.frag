// Gives whether the penumbra of any edge that edges.frag found may reach this cell, and the mean
// depth of those edges.
in vec2 v_uv;
out vec4 result;

uniform highp sampler2D edges;

void main() {
  ivec2 size = textureSize(edges, 0), cell = ivec2(v_uv * vec2(size));
  vec2 sum = vec2(0);
  int row = -2;
  do {
    for (int column = -2; column <= 2; column++) {
      vec4 edge = texelFetch(edges, clamp(cell + ivec2(column, row), ivec2(0), size - 1), 0);
      float reach = (edge.x * float(PENUMBRA_LIMIT)) / float(PENUMBRA_CELL) + 1.45; // in cells
      float nearness = max(1.0 - length(vec2(column, row)) / reach, 0.0);
      sum += vec2(edge_depth_in(edge), 1) * (edge.x > 0.0 ? nearness * nearness : 0.0);
    }
  } while (++row <= 2);
  result = sum.y > 0.0 ? with_edge_depth(1.0, sum.x / sum.y) : vec4(0);
}
