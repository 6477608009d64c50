// Reads one node's records (see src/scene/data/batch.h), for every vertex stage.
// Loose uniforms start with mc_, since a user's fragment stage shares their namespace.
uniform highp usampler2D mc_placements, mc_motions, mc_bases;
uniform int mc_first;       // the first record of this draw
uniform int mc_first_shape; // the first cube or line of this call
uniform float mc_pixel_ratio;
uniform vec4 mc_cells[6]; // a cube's faces in its atlas

#ifdef MANY_SPACES
uniform highp usampler2D mc_spaces;
#else
uniform mat4 mc_space;
#endif

// Reads a DataTexture: see src/render/gpu/data_texture.h.
ivec2 texel_of(int index) { return ivec2(index & ((1 << DATA_ROW_BITS) - 1), index >> DATA_ROW_BITS); }
uvec4 fetch(highp usampler2D data, int index) { return texelFetch(data, texel_of(index), 0); }
mat4 fetch_matrix(highp usampler2D data, int index) {
  ivec2 at = texel_of(4 * index);
  return mat4(uintBitsToFloat(texelFetch(data, at, 0)),
              uintBitsToFloat(texelFetch(data, at + ivec2(1, 0), 0)),
              uintBitsToFloat(texelFetch(data, at + ivec2(2, 0), 0)),
              uintBitsToFloat(texelFetch(data, at + ivec2(3, 0), 0)));
}
vec4 fetch_floats(highp usampler2D data, int index) { return uintBitsToFloat(fetch(data, index)); }

struct Instance {
  mat3 basis; // in world space
  vec3 origin;
  vec4 color;
  bool hidden;
  vec3 size;    // along its own axes, in its parent's space; only for ROUND, as is:
  float radius; // of its edges
};

mat3 turn_about(vec3 axis, float radians) {
  float cosine = cos(radians);
  vec3 s = axis * sin(radians), k = axis * (1.0 - cosine);
  return mat3(k * axis.x + vec3(cosine, s.z, -s.y), k * axis.y + vec3(-s.z, cosine, s.x),
              k * axis.z + vec3(s.y, -s.x, cosine));
}

Instance read_instance(int index) {
  int record = mc_first + index;
  uvec4 placement = fetch(mc_placements, record), motion = fetch(mc_motions, record);
  vec4 x = fetch_floats(mc_bases, 3 * record), y = fetch_floats(mc_bases, 3 * record + 1),
       z = fetch_floats(mc_bases, 3 * record + 2);

  float turns = float(int(motion.x + motion.y * frame.whole_seconds)) / 4294967296.0 +
                uintBitsToFloat(motion.z) * frame.part_second;
  vec3 axis = vec3(x.w, y.w, z.w);
#ifdef ROUND
  float radius = length(axis);
  vec3 size = max(sqrt(x.xyz * x.xyz + y.xyz * y.xyz + z.xyz * z.xyz), 1e-12);
  axis /= radius;
#else
  const float radius = 0.0;
  const vec3 size = vec3(1);
#endif
  mat3 turn = turn_about(axis, 6.28318531 * (turns - round(turns)));

#ifdef MANY_SPACES
  mat4 space = fetch_matrix(mc_spaces, int(motion.w));
#else
  mat4 space = mc_space;
#endif
  return Instance(mat3(space) * (turn * transpose(mat3(x.xyz, y.xyz, z.xyz))),
                  (space * vec4(uintBitsToFloat(placement.xyz), 1)).xyz,
                  mc_tint * vec4(placement.wwww >> uvec4(0, 8, 16, 24) & 255u) / 255.0,
                  space[3].w == 0.0, size, radius);
}

// A vertex's place in its node's own space. See src/scene/geometry/rounded_cube.h.
vec3 rounded(Instance instance, vec3 position, vec3 normal) {
#ifdef ROUND
  vec3 size = instance.size;
  float radius = min(instance.radius, 0.5 * min(size.x, min(size.y, size.z)));
  position += (normal - 2.0 * position) * radius / size;
#endif
  return position;
}

// Which of mc_cells belongs to the face with this normal.
int cell_of(vec3 face) { return int(dot(abs(face), vec3(0, 2, 4))) + int(dot(face, vec3(1)) < 0.0); }

#ifdef OCCLUSION_FADES
// The occlusion map is too coarse for cubes of a few pixels, and would mottle a crowd of them.
float occlusion_share(Instance cube) {
  mat4 rows = transpose(frame.view_projection);
  float edge = max(length(cube.basis[0]), max(length(cube.basis[1]), length(cube.basis[2])));
  float depth = max(dot(rows[3], vec4(cube.origin, 1)), 1e-20);
  float pixels = edge * length(rows[1].xyz) * 0.5 * frame.viewport.y / depth;
  return smoothstep(1.0, 2.5, pixels / float(TINY_CUBE));
}
#endif

// Turns normals as `basis` turns surfaces, but for a mirror's sign. Unlike the inverse's transpose
// it exists when a scale is 0.
mat3 cofactors(mat3 basis) {
  return mat3(cross(basis[1], basis[2]), cross(basis[2], basis[0]), cross(basis[0], basis[1]));
}

float sign_of(float number) { return number < 0.0 ? -1.0 : 1.0; }

vec3 unit(vec3 vector) {
  vec3 size = abs(vector);
  float largest = max(size.x, max(size.y, size.z));
  return largest > 0.0 ? normalize(vector / largest) : vec3(0, 1, 0);
}

const vec4 OUT_OF_VIEW = vec4(2, 2, 2, 1);
