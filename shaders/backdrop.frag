// The sky, where it shows behind everything.
in vec2 v_uv;
out vec4 result;

uniform mat3 to_direction; // from normalised device coordinates

#if defined(DAYLIGHT)
vec3 sky_at(vec3 direction) { return sky_reflected(direction, 0.0); }
#elif defined(CUBE_MAP)
uniform mediump samplerCube mc_texture;
vec3 sky_at(vec3 direction) { return texture(mc_texture, direction).rgb; }
#else
uniform sampler2D mc_texture;

// As panorama_place in src/scene/material/sky_map.c.
vec3 sky_at(vec3 direction) {
  vec2 angles = vec2(atan(direction.x, -direction.z), 2.0 * atan(direction.y, length(direction.xz)));
  vec2 uv = 0.5 + angles / 6.28318531;
  vec2 margin = 0.5 / vec2(textureSize(mc_texture, 0));
  return textureLod(mc_texture, vec2(uv.x, clamp(uv.y, margin.y, 1.0 - margin.y)), 0.0).rgb;
}
#endif

void main() {
  vec3 direction = normalize(to_direction * vec3(v_uv * 2.0 - 1.0, 1)), color = sky_at(direction);
#if defined(GLOW)
  color = glow_of(color * frame.exposure, vec3(0));
#elif defined(LIT) // it is light, and not a picture to be shown as it is
  color = tone_mapped(color * frame.exposure);
#elif defined(FOG)
  color = mc_to_linear(color);
#endif

#if defined(FOG) && defined(GLOW)
  color *= 1.0 - fog_before_sky(direction);
#elif defined(FOG)
  color = mix(color, lights.fog_color, fog_before_sky(direction));
#endif
#if (defined(LIT) || defined(FOG)) && !defined(GLOW)
  color = displayed(color);
#endif
  result = vec4(color, 1);
}
