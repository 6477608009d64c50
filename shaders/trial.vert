// An ordinary point of a surface, for a fragment shader on trial. Zeros could make a sound loop
// endless.
void main() {
  v_uv = vec2(0.37, 0.61);
  v_normal = vec3(0.48, 0.6, 0.64);
  v_world_position = vec3(0.37, 0.61, 0.23);
  v_color = COLOR_TYPE(vec4(0.8, 0.6, 0.4, 1));
}
