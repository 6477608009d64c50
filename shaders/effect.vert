// The square that covers the picture, for an effect or a copy.
layout(location = 0) in vec3 a_position;

void main() {
  mc_uv = a_position.xy * 0.5 + 0.5;
  mc_normal = vec3(0, 0, 1);
  mc_world_position = a_position;
  mc_color = mc_tint;
  gl_Position = vec4(a_position, 1);
}
