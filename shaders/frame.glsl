// What stays the same through a pass. Mirrors FrameBlock in src/render/passes/scene_pass.c.
layout(std140) uniform MooncubeFrame {
  mat4 view_projection;
  vec4 eye; // a point, or with w = 0 the direction to an orthographic one
  vec2 viewport;
  uint whole_seconds;
  float part_second;
  vec3 sky_color; // if it has only one
  float exposure;
  vec3 sky_diffuse[9]; // if it is a picture; see SkyDiffuse
}
frame;

vec3 toward_eye(vec3 point) { return frame.eye.xyz - point * frame.eye.w; }
