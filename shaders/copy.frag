// Goes from one picture to another of the same size: see src/render/offscreen/sheet.h.
uniform sampler2D mc_texture, mc_texture2;
uniform int kind;
out vec4 result;

const int OTHER_ALPHA = 1, AS_LIGHT = 2, IF_DIFFERENT = 3, STRAIGHT = 4;

// Light that was added covers nothing, and would be lost.
vec4 covered(ivec2 at) {
  vec4 kept = texelFetch(mc_texture, clamp(at, ivec2(0), textureSize(mc_texture, 0) - 1), 0);
  return vec4(kept.rgb, max(max(1.0 - kept.a, kept.r), max(kept.g, kept.b)));
}

// A clear pixel takes its neighbours' colour, or filtering would give them a dark fringe.
vec4 straight(ivec2 at) {
  vec4 own = covered(at), sum = own;
  for (int i = 0; i < 9 && own.a == 0.0; i++) sum += covered(at + ivec2(i % 3, i / 3) - 1);
  return vec4(sum.rgb / max(sum.a, 1e-6), own.a);
}

void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  result = texelFetch(mc_texture, at, 0);
  if (kind == OTHER_ALPHA) result.a = 1.0 - result.a;
  if (kind == STRAIGHT) result = straight(at);
  if (kind == AS_LIGHT) result.rgb = mc_to_linear(max(result.rgb, 0.0));
  if (kind == IF_DIFFERENT && floatBitsToUint(result) == floatBitsToUint(texelFetch(mc_texture2, at, 0)))
    discard;
}
