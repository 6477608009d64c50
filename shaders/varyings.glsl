// What passes from our vertex stages to any fragment stage, a user's too: hence the mc_ on each name.
// MC_VARYING is `out` or `in`, and MC_name_AS is what the user's stage says, such as `flat`.
MC_world_position_AS MC_VARYING vec3 mc_world_position;

#ifdef CUBES
// A cube's faces share vertices, so what belongs to a face is flat, from each triangle's last one.
MC_uv_AS MC_VARYING vec3 mc_local;
flat MC_VARYING vec3 mc_face, mc_normal;
flat MC_VARYING vec4 mc_color;
#else
MC_uv_AS MC_VARYING vec2 mc_uv;
MC_normal_AS MC_VARYING vec3 mc_normal;
MC_color_AS MC_VARYING vec4 mc_color;
#endif

#ifdef PER_FACE
flat MC_VARYING float mc_face_unshadowed;
#endif
#if defined(OCCLUSION) && (defined(CUBES) || defined(ROUND))
#define OCCLUSION_FADES
flat MC_VARYING float mc_occlusion_share;
#endif

#ifdef ATLAS
flat MC_VARYING vec4 mc_cell;
#endif

#ifdef ONE_SIDED
flat MC_VARYING float mc_mirror;
#endif
#ifdef MASK
MC_VARYING float mc_vertex_alpha;
#endif
#ifdef MAP_UVS
MC_VARYING vec4 mc_first_uvs, mc_second_uvs; // of the four maps
#endif
#ifdef TANGENTS
MC_VARYING vec4 mc_tangent;
#endif

uniform vec4 mc_tint;

// Of a point in a cube's own space, on the face with that normal.
vec2 mc_cube_uv(vec3 local, vec3 face) {
  float level = abs(face.y);
  return 0.5 + vec2(local.x * (face.z + level) - local.z * face.x,
                    local.y * (1.0 - level) - local.z * face.y);
}

// To and from the form in which a colour is mixed between vertices.
#if defined(STUDIO)
#define mc_from_mixed(color) (color)
vec4 mc_to_mixed(vec4 color) { return vec4(mc_to_linear(color.rgb), color.a); }
#elif defined(LINEAR_COLORS)
vec4 mc_to_mixed(vec4 color) { return vec4(mc_to_linear(color.rgb), color.a); }
vec4 mc_from_mixed(vec4 color) { return vec4(mc_to_srgb(color.rgb), color.a); }
#else
#define mc_to_mixed(color) (color)
#define mc_from_mixed(color) (color)
#endif
