// Goes from one picture to another of the same size: see src/render/offscreen/sheet.h.
uniform sampler2D mc_texture, mc_texture2;
uniform int kind;
out vec4 result;

const int OTHER_ALPHA = 1, AS_LIGHT = 2, IF_DIFFERENT = 3;

void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  result = texelFetch(mc_texture, at, 0);
  if (kind == OTHER_ALPHA) result.a = 1.0 - result.a;
  if (kind == AS_LIGHT) result.rgb = mc_to_linear(max(result.rgb, 0.0));
  if (kind == IF_DIFFERENT && floatBitsToUint(result) == floatBitsToUint(texelFetch(mc_texture2, at, 0)))
    discard;
}
