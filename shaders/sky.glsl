// The light that the sky sends to a surface. See src/scene/material/sky_map.h.
#if defined(SKY_MAP)
uniform mediump samplerCube mc_sky_reflected, mc_sky_diffuse;

vec3 sky_diffuse(vec3 normal) { return textureLod(mc_sky_diffuse, normal, 0.0).rgb; }

vec3 sky_reflected(vec3 direction, float roughness) {
  return textureLod(mc_sky_reflected, direction, float(SKY_LEVELS - 1) * sqrt(roughness)).rgb;
}
#elif defined(DAYLIGHT)
// It changes only with height, so short formulas do for maps, and there is nothing to filter.
const vec3 HORIZON = vec3(0.74, 0.76, 0.79), ZENITH = vec3(0.27, 0.35, 0.5);
const vec3 GROUND = vec3(0.3, 0.29, 0.28);

vec3 daylight(vec2 shares) {
  return HORIZON + (ZENITH - HORIZON) * shares.x + (GROUND - HORIZON) * shares.y;
}

// Fitted to the cosine-weighted means of the sharp shares below.
vec2 diffuse_shares(float height) {
  return vec2(0.326, 0.423) + height * (vec2(0.426, -0.477) + height * vec2(0.091, 0.047));
}

vec3 sky_diffuse(vec3 normal) { return daylight(diffuse_shares(normal.y)); }

vec3 sky_reflected(vec3 direction, float roughness) {
  const vec2 HAZE = vec2(0.35, 0.06); // how far the horizon's colour reaches, up and down
  float height = direction.y, alpha = roughness * roughness, blur = 0.015 + alpha;
  vec2 beyond = 0.5 * (vec2(height, -height) + sqrt(height * height + blur * blur));
  vec2 shares = beyond * (1.0 + HAZE) / (beyond + HAZE + 0.7 * alpha);
  return daylight(mix(shares, diffuse_shares(height), alpha));
}
#else
vec3 sky_diffuse(vec3 normal) { return frame.sky_color; }
vec3 sky_reflected(vec3 direction, float roughness) { return frame.sky_color; }
#endif
