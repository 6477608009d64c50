// The HUD's draw list: DrawVertex in src/base/draw_list.h.
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec2 a_texel;
layout(location = 2) in vec4 a_color;

uniform vec2 viewport;

out vec2 v_texel;
out vec4 v_color;

void main() {
  v_texel = a_texel;
  v_color = a_color;
  gl_Position = vec4((a_position / vec3(viewport, 1) * 2.0 - 1.0) * vec3(1, -1, 1), 1);
}
