// The four inputs of a fragment stage, from varyings.glsl.
vec3 mc_read_normal() { return mc_normal; }
vec3 mc_read_world_position() { return mc_world_position; }

#ifdef TINT_ONLY
// Each varying that is read adds to what the software rasteriser stores for every triangle.
vec4 mc_read_color() { return mc_tint; }
#else
vec4 mc_read_color() { return mc_from_mixed(mc_color); }
#endif

vec2 mc_read_uv() {
#ifdef CUBES
  vec2 uv = mc_cube_uv(mc_local, mc_face);
#ifdef ATLAS
  uv = mc_cell.xy + uv * mc_cell.zw;
#endif
  return uv;
#else
  return mc_uv;
#endif
}

// Drops what should not be drawn. Nodes in one draw may be mirrored or not, so the rasteriser
// cannot tell an open mesh's back.
void mc_cull() {
  mc_keep_to_slice();
#ifdef ONE_SIDED
  if (gl_FrontFacing != (mc_mirror > 0.0)) discard;
#endif
}
