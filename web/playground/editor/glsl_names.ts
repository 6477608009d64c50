// The words of GLSL, and the names that Mooncube gives a shader.

const words = (text: string) => text.split(/\s+/);

export const GLSL_KEYWORDS = words(`attribute break case const continue default discard do else flat
  for highp if in inout layout lowp mediump out precision return smooth struct switch uniform varying
  while`);

export const GLSL_TYPES = words(`void bool int uint float vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2
  uvec3 uvec4 bvec2 bvec3 bvec4 mat2 mat3 mat4 sampler2D`);

export const GLSL_FUNCTIONS = words(`abs acos all any asin atan ceil clamp cos cosh cross dFdx dFdy
  degrees determinant distance dot equal exp exp2 faceforward floor fract fwidth greaterThan inverse
  inversesqrt isinf isnan length lessThan log log2 max min mix mod normalize pow radians reflect
  refract round sign sin sinh smoothstep sqrt step tan tanh texelFetch texture textureLod textureSize
  transpose trunc`);

export const GLSL_VALUES: [name: string, type: string, text: string][] = [
  ["uv", "vec2", "The place in the texture."],
  ["normal", "vec3", "The surface's direction in the world."],
  ["world_position", "vec3", "The point in the world."],
  ["color", "vec4", "The node's, the material's and the vertex's colours, multiplied."],
  ["time", "uniform float", "The scene's clock, once it is declared."],
  ["resolution", "uniform vec2", "The picture's size in pixels, once it is declared."],
  ["iTime", "float", "With `mainImage`: the scene's clock."],
  ["iResolution", "vec3", "With `mainImage`: the picture's size."],
  ["iMouse", "vec4", "With `mainImage`: the pointer, as on Shadertoy."],
  ["gl_FragColor", "vec4", "The colour that the fragment stage gives."],
  ["gl_FragCoord", "vec4", "The pixel's place, from the bottom left."],
  ["gl_Position", "vec4", "The place in clip space that the vertex stage gives."],
];
