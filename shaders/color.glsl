// Between colours as they are written, which are sRGB, and amounts of light.
vec3 mc_to_linear(vec3 color) {
  vec3 curve = pow((color + 0.055) / 1.055, vec3(2.4));
  return mix(color / 12.92, curve, step(0.04045, color));
}

vec3 mc_to_srgb(vec3 light) {
  vec3 curve = 1.055 * pow(max(light, 0.001), vec3(1.0 / 2.4)) - 0.055;
  return mix(light * 12.92, curve, step(0.0031308, light));
}

// Between a written colour and the form in which the look adds light.
#ifdef STUDIO
#define mc_from_written mc_to_linear
#define mc_to_written mc_to_srgb
#else
#define mc_from_written(color) (color)
#define mc_to_written(color) (color)
#endif
