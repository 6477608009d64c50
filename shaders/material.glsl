// What a built-in material is at one pixel, before any light falls on it.
struct Surface {
  vec3 color; // this and `emissive` are as mc_from_written gives them
  float alpha;
  vec3 normal; // in world space
  float metallic, roughness;
  vec3 emissive;
  float occlusion; // the share of the sky or the ambient light that reaches it
};

uniform sampler2D mc_texture, mc_texture2;
uniform sampler2D mc_emissive_map, mc_normal_map, mc_metallic_roughness_map, mc_occlusion_map;
uniform vec3 mc_emissive;

#ifdef TILED
uniform vec2 mc_tile;
#else
const vec2 mc_tile = vec2(1);
#endif

#ifdef ATLAS
// Keeps the filter from reaching into the neighbouring cell.
vec4 read(sampler2D picture) {
  vec2 uv = mc_read_uv(), across = dFdx(uv) * mc_tile, up = dFdy(uv) * mc_tile;
#ifdef TILED
  vec2 in_cell = clamp((uv - mc_cell.xy) / mc_cell.zw, 1e-5, 1.0 - 1e-5);
  uv = mc_cell.xy + fract(in_cell * mc_tile) * mc_cell.zw;
#endif
  vec2 margin = max(0.5 / vec2(textureSize(picture, 0)), 0.5 * (abs(across) + abs(up)));
  margin = min(margin, 0.5 * mc_cell.zw);
  vec2 inside = clamp(uv, mc_cell.xy + margin, mc_cell.xy + mc_cell.zw - margin);
  return textureGrad(picture, inside, across, up);
}
#else
vec4 read(sampler2D picture) { return texture(picture, mc_read_uv() * mc_tile); }
#endif

vec3 geometry_normal() {
  vec3 normal = normalize(mc_normal);
#ifdef TWO_SIDED
  // Not gl_FrontFacing: a mesh's winding need not agree with its normals.
  vec3 flat_normal = cross(normalize(dFdx(mc_world_position)), normalize(dFdy(mc_world_position)));
  if (dot(flat_normal, normal) * dot(flat_normal, toward_eye(mc_world_position)) < 0.0)
    normal = -normal;
#endif
  return normal;
}

#ifdef MAP_UVS
#define uv_of_map(own) (own * mc_tile)
#define read_map(map, own) texture(map, uv_of_map(own))
#else
#define uv_of_map(own) (mc_read_uv() * mc_tile)
#define read_map(map, own) read(map)
#endif

#ifdef NORMAL_MAP
// `normal` has been turned to the side that is seen, and on the back the bumps turn with it.
vec3 bumped(vec3 normal) {
  float side = dot(normal, mc_normal) < 0.0 ? -1.0 : 1.0;
  normal *= side;
#ifdef TANGENTS
  vec3 right = mc_tangent.xyz * sign(mc_tile.x);
  vec3 up = cross(normal, mc_tangent.xyz) * mc_tangent.w * sign(mc_tile.y);
#else
  vec2 uv = uv_of_map(mc_first_uvs.zw), uv_x = dFdx(uv), uv_y = dFdy(uv);
  vec3 point_x = dFdx(mc_world_position), point_y = dFdy(mc_world_position);
  float area = uv_x.x * uv_y.y - uv_x.y * uv_y.x;
  float scale = sign(area) / (length(fwidth(uv)) * length(fwidth(mc_world_position)) + 1e-30);
  vec3 right = (point_x * uv_y.y - point_y * uv_x.y) * scale;
  vec3 up = (point_y * uv_x.x - point_x * uv_y.x) * scale;
#endif
  right -= normal * dot(normal, right);
  right *= inversesqrt(dot(right, right) + 1e-30); // and 0 where the uvs tell nothing
  vec3 across = cross(normal, right);
  vec3 bump = read_map(mc_normal_map, mc_first_uvs.zw).rgb * 2.0 - 1.0;
  bump.xy *= mc_normal_scale * vec2(1, sign(dot(across, up)));
  return side * normalize(right * bump.x + across * bump.y + normal * max(bump.z, 1e-3));
}
#endif

vec4 read_picture() {
  vec4 picture = vec4(1);
#ifdef TEXTURE
  picture = read(mc_texture);
#endif
#ifdef TEXTURE2
  picture.rgb = mix(picture.rgb, read(mc_texture2).rgb, mc_mix);
#endif
  return picture;
}

Surface read_surface(vec4 picture, vec3 normal) {
  vec4 color = picture * mc_read_color();
  Surface s = Surface(color.rgb, color.a, normal, mc_metallic, mc_roughness, vec3(0), 1.0);
#ifdef EMISSIVE
  s.emissive = mc_from_written(mc_emissive) * mc_glow;
#endif
#ifdef EMISSIVE_MAP
  s.emissive *= read_map(mc_emissive_map, mc_first_uvs.xy).rgb;
#endif
#ifdef NORMAL_MAP
  s.normal = bumped(normal);
#endif
#ifdef METALLIC_ROUGHNESS_MAP
  vec4 shares = read_map(mc_metallic_roughness_map, mc_second_uvs.xy);
  s.roughness *= shares.g;
  s.metallic *= shares.b;
#endif
#ifdef OCCLUSION_MAP
  s.occlusion = mix(1.0, read_map(mc_occlusion_map, mc_second_uvs.zw).r, mc_occlusion_strength);
#endif
  return s;
}
