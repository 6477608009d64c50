// Reads the occlusion map, which is coarser than the picture. Beside a silhouette only its texels
// that lie on this surface count, so there is no halo.
uniform highp sampler2D mc_occlusion;

vec4 occlusion_texel(ivec2 at, ivec2 size) { return texelFetch(mc_occlusion, min(at, size - 1), 0); }

float open_sky_at(vec3 point, vec3 normal) {
  ivec2 size = textureSize(mc_occlusion, 0);
  vec2 at = max(gl_FragCoord.xy / frame.viewport * vec2(size) - 0.5, 0.0);
  ivec2 first = ivec2(at);
  mat4 texels = mat4(occlusion_texel(first, size), occlusion_texel(first + ivec2(1, 0), size),
                     occlusion_texel(first + ivec2(0, 1), size), occlusion_texel(first + 1, size));
  float own = counted_depth(dot(lights.to_depth, vec4(point, 1)), frame.eye.w > 0.0, lights.depth_steps);
  float facing = max(abs(dot(normal, normalize(toward_eye(point)))), 0.03);
  vec4 miss = depths_between(depths_in(texels), own) * (facing / (1.0 + facing));
  vec4 nearness = vec4(1.0 - fract(at), fract(at)) + 0.02;
  vec4 weights = nearness.xzxz * nearness.yyww / (1.0 + (miss * miss) * (miss * miss));
  vec2 sum = vec2((texels * weights).x, dot(vec4(1), weights)) + 1e-4;
#ifdef OCCLUSION_FADES
  return mix(1.0, sum.x / sum.y, mc_occlusion_share);
#else
  return sum.x / sum.y;
#endif
}
