// Spreads what edges.frag found to the cells that each penumbra reaches. Where several meet, the
// narrowest counts most, since it changes fastest.
in vec2 v_uv;
out vec4 result;

uniform sampler2D edges;

void main() {
  vec2 cell = 1.0 / vec2(textureSize(edges, 0)), sum = vec2(0);
  int row = -2;
  do {
    for (int column = -2; column <= 2; column++) {
      vec2 offset = vec2(column, row);
      float radius = textureLod(edges, v_uv + offset * cell, 0.0).r;
      float reach = radius * float(PENUMBRA_LIMIT) + 7.0;
      float nearness = max(1.0 - float(PENUMBRA_CELL) * length(offset) / reach, 0.0) / reach;
      sum += vec2(radius, 1) * (radius > 0.0 ? nearness * nearness : 0.0);
    }
  } while (++row <= 2);
  result = sum.y > 0.0 ? vec4(sum.x / sum.y, 1, 0, 1) : vec4(0);
}
