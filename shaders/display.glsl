// From the light that leaves a surface or the sky to the numbers in the picture.

const float BRIGHTEST = 1e9; // infinity would turn to black

float peak_of(vec3 light) { return max(light.r, max(light.g, light.b)); }

// Khronos' PBR Neutral: it takes off what a plain surface reflects, leaves most colours alone, and
// eases the brightest into white.
vec3 tone_mapped(vec3 light) {
#ifdef TONE_MAPPED
  const float START = 0.76, REST = 1.0 - START, PALING = 0.15;
  float least = min(min(light.r, light.g), min(light.b, 0.08));
  light = min(light, BRIGHTEST) - (least - 6.25 * least * least);
  float peak = max(peak_of(light), START), eased = 1.0 - REST * REST / (peak + REST - START);
  return mix(vec3(eased), light * (eased / peak), 1.0 / (PALING * (peak - eased) + 1.0));
#else
  return light;
#endif
}

// Moves by less than half a step of the picture's 255, in Bayer's pattern, which hides bands.
vec3 dithered(vec3 color) {
  ivec2 at = ivec2(gl_FragCoord.xy);
  int rank = (at.x ^ at.y) << 3 & 8 | at.y << 2 & 4 | (at.x ^ at.y) & 2 | at.y >> 1 & 1;
  return color + (float(rank) - 7.5) / (16.0 * 255.0);
}

// From light that has been through tone_mapped to the picture's numbers.
vec3 displayed(vec3 light) {
#ifdef TONE_MAPPED // up to white this is within a hundredth of a step, and cheaper than a power
  vec3 root = sqrt(sqrt(max(light, 0.0)));
  vec3 curve = -0.06479 + root * (0.19781 + root * (1.11754 + root * (-0.32903 + root * 0.07847)));
  return dithered(mix(light * 12.92, curve, step(0.0031308, light)));
#else
  return dithered(mc_to_srgb(light));
#endif
}

// What is brighter than white, as src/render/passes/bloom.c takes it. Tone mapping brings reflected
// light to white only at about 2.
vec3 glow_of(vec3 reflected, vec3 emitted) {
  vec3 light = min(max(reflected / REFLECTED_WHITE, emitted), BRIGHTEST);
  float peak = max(peak_of(light), 1.0);
  return light / peak * (peak - 1.0) / (peak - 1.0 + MOST_GLOW); // as a share of that most
}
