// How a surface looks. After changing a plain field, call scene_changed.
#pragma once

#include <float.h>

#include "math/color.h"
#include "scene/material/map_kind.h"
#include "scene/material/shader.h"
#include "scene/material/texture.h"

// Each row makes a field below, a property in Lua, and `uniform float mc_NAME` in shaders/. A value
// outside the range is clamped, or else refused in the last column's words. With `optional`, the
// shaders have `#define USES_NAME` only while the number is not 0, so that unused it costs nothing.
// clang-format off
#define MATERIAL_NUMBERS(ROW)                                                                      \
  /*  name        default least most     optional refusal */                                       \
  ROW(mix,        0.5F,   0,    1,       false,   NULL)                                            \
  ROW(glow,       1,      0,    FLT_MAX, false,   "0 or more")                                     \
  ROW(shininess,  0,      0,    FLT_MAX, true,    "0 or more")                                     \
  ROW(metallic,   0,      0,    1,       false,   NULL)                                            \
  ROW(roughness,  0.5F,   0,    1,       false,   NULL)                                            \
  ROW(normal_scale, 1,    -1e3, 1e3,     false,   NULL)                                            \
  ROW(occlusion_strength, 1, 0, 1,       false,   NULL)                                            \
  ROW(line_width, 1,      0,    1024,    false,   "from 0 to 1024 pixels")                         \
  ROW(point_size, 1,      0,    1024,    false,   "from 0 to 1024 pixels")
// clang-format on

#define MATERIAL_NUMBER_INDEX(name, ...) MATERIAL_##name,
#define MATERIAL_NUMBER_FIELD(name, ...) float name;
// NOLINTNEXTLINE(readability-identifier-naming): the rows' names are in lower case
enum { MATERIAL_NUMBERS(MATERIAL_NUMBER_INDEX) MATERIAL_NUMBER_COUNT };

// A value for a shader. The renderer converts it to the type that the shader declares.
typedef struct {
  char *name;
  Texture *texture; // or else:
  double *numbers;  // a matrix by columns, an array flat
  size_t count;
  size_t entries;    // how many values `numbers` was made from, if it is a list of them; else 0
  SourceLine source; // where it was set
} Uniform;

// What the alpha of the texture and of the vertices means.
typedef enum {
  ALPHA_BY_PICTURE, // a picture that is solid or clear cuts holes, and any other is blended
  ALPHA_MASK,       // solid where it reaches `alpha_cutoff`, and a hole elsewhere
  ALPHA_BLEND,
} AlphaMode;

// In each of these three, the first leaves it to the mesh and the colours.
typedef enum { CULL_USUAL, CULL_BACK, CULL_FRONT, CULL_NONE } Cull;
typedef enum { BLEND_USUAL, BLEND_ALPHA, BLEND_ADD, BLEND_MULTIPLY } Blending;
typedef enum { DEPTH_WRITE_USUAL, DEPTH_WRITE_OFF, DEPTH_WRITE_ON } DepthWrite;

typedef enum { STENCIL_ALWAYS, STENCIL_EQUAL, STENCIL_NOT_EQUAL } StencilTest;

// A zeroed one is not in use.
typedef struct {
  uint8_t test; // a StencilTest
  bool writes;
  uint8_t value; // that is tested for, and written
} Stencil;

static inline bool stencil_is_used(Stencil stencil) { return stencil.test || stencil.writes; }

typedef struct Material {
  Resource resource;
  Color color;                                   // the look runs from here up to `implicit`
  Color emissive;                                // added after the lights, times `glow` and any map
  Texture *texture, *texture2, *maps[MAP_COUNT]; // these and `shader` hold a reference, or are NULL
  Shader *shader;
  union {
    struct {
      MATERIAL_NUMBERS(MATERIAL_NUMBER_FIELD)
    };
    float numbers[MATERIAL_NUMBER_COUNT];
  };
  float tile[2]; // how often the textures repeat, along u and v
  AlphaMode alpha_mode;
  float alpha_cutoff;
  Cull cull;
  Blending blend;
  DepthWrite depth_write;
  Stencil stencil;
  bool one_sided; // even an open mesh hides its back, unless `double_sided`
  bool unlit, wireframe, double_sided, depth_test;
  bool implicit; // made by Mooncube and shared behind the script's back, so never to be changed
  ARRAY(Uniform) uniforms;

  // For the script's bindings, which keep an implicit material in line with a `top` and a `base`.
  // A partial one, which has only a `base`, is a `top` for what was `assigned` to it and no more.
  struct Material *top, *base; // each holds a reference, or is NULL
  uint32_t assigned;           // a bit for each property
  bool partial;
} Material;

// Each gives one reference.
Material *material_create(Resources *owner, Error *error);
Material *material_copy(const Material *material, Error *error); // the copy is not implicit

// Takes all that is drawn from `other`, apart from the uniforms.
void material_take_look(Material *material, const Material *other);

// Whether it has a texture whose alpha is blended.
bool material_blends_texture(const Material *material);

static inline bool material_is_tiled(const Material *material) {
  return material->tile[0] != 1 || material->tile[1] != 1;
}

// False for two that have a shader, whose uniforms may differ.
bool material_alike_but_for_color(const Material *a, const Material *b);

// Copies `value`. With neither a texture nor numbers, it unsets the uniform of that name.
bool material_set_uniform(Material *material, const Uniform *value, Error *error);
const Uniform *material_uniform(const Material *material, const char *name);
