in vec2 v_texel;
in vec4 v_color;
out vec4 result;

#ifdef TEXTURE
uniform sampler2D mc_texture;
vec4 ink() { return texture(mc_texture, v_texel); }
#else
uniform sampler2D atlas;
vec4 ink() { return vec4(1, 1, 1, texture(atlas, v_texel / vec2(textureSize(atlas, 0))).r); }
#endif

void main() {
  result = v_color * ink();
  mc_keep_to_slice();
}
