// The light that the sky sends to a surface. See src/scene/material/sky_map.h.
#if defined(SKY_MAP)
uniform mediump samplerCube mc_sky_reflected;

vec3 sky_diffuse(vec3 normal) {
  float x = normal.x, y = normal.y, z = normal.z;
  vec3 light = frame.sky_diffuse[0] + frame.sky_diffuse[1] * x + frame.sky_diffuse[2] * y +
               frame.sky_diffuse[3] * z + frame.sky_diffuse[4] * (x * y) + frame.sky_diffuse[5] * (y * z) +
               frame.sky_diffuse[6] * (z * x) + frame.sky_diffuse[7] * (3.0 * z * z - 1.0) +
               frame.sky_diffuse[8] * (x * x - y * y);
  return max(light, 0.0);
}

vec3 sky_reflected(vec3 direction, float roughness) {
  return textureLod(mc_sky_reflected, direction, float(SKY_LEVELS - 1) * sqrt(roughness)).rgb;
}
#elif defined(DAYLIGHT)
// A haze at the horizon and a bright patch above. Short formulas do for its maps, so there is
// nothing to filter.
const vec3 HORIZON = vec3(0.84, 0.87, 0.92), ZENITH = vec3(0.11, 0.16, 0.26);
const vec3 GROUND = vec3(0.16, 0.175, 0.21);
const vec3 PATCH = vec3(1.7, 1.55, 1.3), TOWARD_PATCH = vec3(-0.48, 0.8, 0.36);

// Of the zenith, the ground and the patch.
vec3 daylight(vec3 shares) {
  return HORIZON + mat3(ZENITH - HORIZON, GROUND - HORIZON, PATCH) * shares;
}

// Fitted to the cosine-weighted means of the shares in sky_reflected.
vec3 diffuse_shares(vec3 normal) {
  float near = 0.5 + 0.5 * dot(normal, TOWARD_PATCH);
  return vec3(vec2(0.326, 0.423) + normal.y * (vec2(0.426, -0.477) + normal.y * vec2(0.091, 0.047)),
              0.145 * near * near);
}

vec3 sky_diffuse(vec3 normal) { return daylight(diffuse_shares(normal)); }

vec3 sky_reflected(vec3 direction, float roughness) {
  const vec2 HAZE = vec2(0.35, 0.06); // how far the horizon's colour reaches, up and down
  const float PATCH_SIZE = 0.1;
  float height = direction.y, alpha = roughness * roughness, blur = 0.015 + alpha;
  vec2 beyond = 0.5 * (vec2(height, -height) + sqrt(height * height + blur * blur));
  float size = PATCH_SIZE + 2.0 * alpha * alpha, away = size + 1.0 - dot(direction, TOWARD_PATCH);
  vec3 shares = vec3(beyond * (1.0 + HAZE) / (beyond + HAZE + 0.7 * alpha), PATCH_SIZE * size / (away * away));
  return daylight(mix(shares, diffuse_shares(direction), alpha));
}
#else
vec3 sky_diffuse(vec3 normal) { return frame.sky_color; }
vec3 sky_reflected(vec3 direction, float roughness) { return frame.sky_color; }
#endif
