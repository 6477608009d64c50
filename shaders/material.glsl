// What a built-in material is at one pixel, before any light falls on it.
struct Surface {
  vec3 color; // this and `emissive` are as mc_from_written gives them
  float alpha;
  vec3 normal; // in world space
  float metallic, roughness;
  vec3 emissive;
  float occlusion; // the share of the sky or the ambient light that reaches it
};

uniform sampler2D mc_texture, mc_texture2, mc_emissive_map;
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

vec3 emitted() {
#if !defined(EMISSIVE)
  return vec3(0);
#elif !defined(EMISSIVE_MAP)
  return mc_from_written(mc_emissive) * mc_glow;
#elif defined(EMISSIVE_UV)
  return mc_from_written(mc_emissive) * mc_glow * texture(mc_emissive_map, mc_emissive_uv * mc_tile).rgb;
#else
  return mc_from_written(mc_emissive) * mc_glow * read(mc_emissive_map).rgb;
#endif
}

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
  return Surface(color.rgb, color.a, normal, mc_metallic, mc_roughness, emitted(), 1.0);
}
