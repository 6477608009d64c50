// The steps of src/render/passes/bloom.c. Between them the glow is kept as its square root, so that
// ten bits do for its faint edge too.
in vec2 v_uv;
out vec4 result;

uniform sampler2D mc_texture, mc_texture2; // the second is for summing, and twice as fine
uniform bool is_linear;
uniform float share; // of the first

vec3 glow_at(sampler2D source, vec2 uv) {
  vec3 kept = textureLod(source, uv, 0.0).rgb;
  return is_linear ? kept : kept * kept;
}

void main() {
#ifdef GLOW
  // The wider reach is hollow in its middle, so in enlarging it would give a small lamp four rays.
  vec2 reach = (share < 1.0 ? 0.5 : 0.75) / vec2(textureSize(mc_texture, 0)), turned = vec2(reach.x, -reach.y);
  vec3 glow = glow_at(mc_texture, v_uv + reach) + glow_at(mc_texture, v_uv - reach) +
              glow_at(mc_texture, v_uv + turned) + glow_at(mc_texture, v_uv - turned);
  glow *= 0.25;
  if (share < 1.0) glow = mix(glow_at(mc_texture2, v_uv), glow, share);
  result = vec4(sqrt(glow), 1);
#else
  // Near enough to sRGB, but gentler at its foot, where it would veil the whole picture.
  vec3 glow = sqrt(glow_at(mc_texture, v_uv) * MOST_GLOW * share + 0.01) - 0.1;
  if (peak_of(glow) < 0.5 / 255.0) discard;
  glow = clamp(dithered(glow / sqrt(1.0 + glow * glow)), 0.0, 1.0);
  result = vec4(glow, peak_of(glow));
#endif
}
