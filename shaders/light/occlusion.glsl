// Reads the occlusion map, which is coarser than the picture. Beside a silhouette only its texels
// that lie on this surface count, so there is no halo.
uniform highp sampler2D mc_occlusion;

float open_sky_at(vec3 point, vec3 normal) {
  vec2 size = vec2(textureSize(mc_occlusion, 0));
  vec2 at = clamp(gl_FragCoord.xy / frame.viewport * size, vec2(0.5), size - 0.5);
  float own = counted_depth(dot(lights.to_depth, vec4(point, 1)), frame.eye.w > 0.0, lights.depth_steps);
  float tolerance = 1.0 + 1.0 / max(abs(dot(normal, normalize(toward_eye(point)))), 0.03);
  vec2 corner = floor(at - 0.5) + 0.5, sum = vec2(1e-4);
  int taken = 0;
  bool is_smooth = false;
  do { // the filtered sample, and then if need be its four texels
    vec2 place = taken == 0 ? at : min(corner + vec2(taken & 1, taken >> 1 & 1), size - 0.5);
    vec4 texel = textureLod(mc_occlusion, place / size, 0.0);
    is_smooth = taken == 0 && texel.y > 0.999;
    vec2 nearness = 1.02 - abs(place - at);
    float miss = depth_between(depth_in(texel), own) / tolerance;
    float weight = nearness.x * nearness.y / (1.0 + miss * miss * miss * miss);
    sum += vec2(texel.x, 1) * (taken == 0 ? float(is_smooth) : weight);
  } while (!is_smooth && ++taken < 5);
#ifdef OCCLUSION_FADES
  return mix(1.0, sum.x / sum.y, mc_occlusion_share);
#else
  return sum.x / sum.y;
#endif
}
