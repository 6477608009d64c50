// Every built-in material. The renderer defines only the features that one uses.
PER_FACE in vec3 v_normal;
in vec3 v_world_position;
out vec4 result;

#ifdef TINT_ONLY
// Each input adds to what the software rasteriser stores for every triangle.
uniform vec4 mc_tint;
#define v_color mc_tint
#else
PER_FACE in vec4 v_color;
#endif

uniform sampler2D mc_texture, mc_texture2;
uniform float mc_mix;

#ifdef FAN
in vec3 v_local;
flat in vec3 v_face;

vec2 surface_uv() {
  float level = abs(v_face.y);
  return 0.5 + vec2(v_local.x * (v_face.z + level) - v_local.z * v_face.x,
                    v_local.y * (1.0 - level) - v_local.z * v_face.y);
}
#else
in vec2 v_uv;

vec2 surface_uv() { return v_uv; }
#endif

#ifdef ATLAS
flat in vec4 v_cell;

// Keeps the filter from reaching into the neighbouring cell.
vec4 read(sampler2D picture) {
  vec2 margin = max(0.5 / vec2(textureSize(picture, 0)), 0.5 * fwidth(v_uv));
  margin = min(margin, 0.5 * v_cell.zw);
  vec2 uv = clamp(v_uv, v_cell.xy + margin, v_cell.xy + v_cell.zw - margin);
  return textureGrad(picture, uv, dFdx(v_uv), dFdy(v_uv));
}
#else
vec4 read(sampler2D picture) { return texture(picture, surface_uv()); }
#endif

vec3 surface_normal() {
  vec3 normal = normalize(v_normal);
#ifdef TWO_SIDED
  // Not gl_FrontFacing: a mesh's winding need not agree with its normals.
  vec3 flat_normal = cross(normalize(dFdx(v_world_position)), normalize(dFdy(v_world_position)));
  if (dot(flat_normal, normal) * dot(flat_normal, toward_eye(v_world_position)) < 0.0)
    normal = -normal;
#endif
  return normal;
}

void main() {
  vec4 picture = vec4(1);
#ifdef TEXTURE
  picture = read(mc_texture);
#endif
#ifdef TEXTURE2
  picture.rgb = mix(picture.rgb, read(mc_texture2).rgb, mc_mix);
#endif
  result = picture * v_color;
#ifdef LIT
  result.rgb = shade(result.rgb, v_world_position, surface_normal());
#endif
#ifdef CUT_OUT
  if (picture.a < 0.5) discard;
  result.a = v_color.a;
#endif
#ifdef POINTS
  if (distance(gl_PointCoord, vec2(0.5)) > 0.5) discard;
#endif
}
