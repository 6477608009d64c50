// Covers the picture in squares, and leaves out those that get no glow, which are most.
out vec2 v_uv;

uniform sampler2D mc_texture;
uniform float share;

void main() {
  const float FAINTEST = 1e-4; // a quarter of what bloom.frag would show, for what lies between probes
  ivec2 size = textureSize(mc_texture, 0), squares = size / GLOW_SQUARE;
  int index = gl_VertexID / 6, vertex = gl_VertexID % 6;
  ivec2 square = ivec2(index % squares.x, index / squares.x);
  vec3 kept = vec3(0);
  for (int i = 0; i < 25; i++) {
    ivec2 probe = square * GLOW_SQUARE + ivec2(i % 5, i / 5) * (GLOW_SQUARE / 4);
    kept = max(kept, texelFetch(mc_texture, min(probe, size - 1), 0).rgb);
  }
  bool glows = any(greaterThan(kept * kept * MOST_GLOW * share, vec3(FAINTEST)));
  ivec2 corner = glows ? ivec2(0x32, 0x2C) >> vertex & 1 : ivec2(0);
  v_uv = vec2(square + corner) / vec2(squares);
  gl_Position = vec4(v_uv * 2.0 - 1.0, 1, 1);
}
