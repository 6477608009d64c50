// Puts together the text of a program's two stages, from shaders/ and from the user's.
#pragma once

#include "render/gpu/driver.h"
#include "scene/material/material.h"

// Each is a bit FEATURE_NAME here, and `#define NAME` in shaders/. CUBES, LINES and LOOP_CHECK also
// choose the vertex stage; without them it is mesh.vert. OVERLAY chooses both stages.
// clang-format off
#define FEATURES(ROW)                                                                              \
  /* The stages */                                                                                 \
  ROW(CUBES) ROW(LINES) ROW(LOOP_CHECK) ROW(OVERLAY) ROW(SLICE) ROW(EFFECT)                                \
  ROW(SURFACE_CHECK) ROW(DEPTH_ONLY)                                                               \
  /* The shape */                                                                                  \
  ROW(POINTS) ROW(SOLID) ROW(MANY_SPACES) ROW(ATLAS) ROW(TWO_SIDED) ROW(ONE_SIDED)                 \
  /* The material */                                                                               \
  ROW(TEXTURE) ROW(TEXTURE2) ROW(CUT_OUT) ROW(MASK) ROW(TINT_ONLY) ROW(LINEAR_COLORS)              \
  ROW(EMISSIVE) ROW(EMISSIVE_MAP) ROW(MAP_UVS)                                                     \
  /* The look */                                                                                   \
  ROW(STUDIO) ROW(DAYLIGHT) ROW(SKY_MAP) ROW(TONE_MAPPED) ROW(GLOW) ROW(SEE_THROUGH)               \
  ROW(NORMAL_MAP) ROW(METALLIC_ROUGHNESS_MAP) ROW(OCCLUSION_MAP) ROW(TANGENTS)                     \
  /* Passes over the whole picture */                                                              \
  ROW(BACKDROP) ROW(CUBE_MAP) ROW(BLOOM)                                                           \
  /* Details */                                                                                    \
  ROW(ROUND) ROW(TILED) ROW(FOG) ROW(ADDS) ROW(MULTIPLIES)                                                                   \
  /* The light */                                                                                  \
  ROW(LIT) ROW(ONE_LIGHT) ROW(SPOTS) ROW(SUN_SHADOWS) ROW(LAMP_SHADOWS) ROW(ONE_SHADOW) \
  ROW(VEILS) ROW(OCCLUSION) ROW(PER_FACE)
// clang-format on

// Those bits, and above them one for each of MATERIAL_NUMBERS.
typedef uint64_t Features;

#define FEATURE_INDEX(name) FEATURE_INDEX_##name,
#define FEATURE_BIT(name) static const Features FEATURE_##name = 1ULL << FEATURE_INDEX_##name;
enum { FEATURES(FEATURE_INDEX) FEATURE_COUNT };
FEATURES(FEATURE_BIT)
_Static_assert(FEATURE_COUNT + MATERIAL_NUMBER_COUNT <= 64, "Features needs more bits");

// The bits of the optional numbers that the material uses.
Features features_of_numbers(const Material *material);

// Each is a constant here and in shaders/.
// clang-format off
#define LIGHT_CONSTANTS(ROW)                                                                       \
  ROW(SHADOW_LIGHT_LIMIT, 4)                                                                       \
  ROW(SHADOW_MAP_LIMIT, 24) /* a lamp may need six */                                              \
  ROW(SUN_MAP_LIMIT, 6)                                                                            \
  ROW(MAP_GROWTH, 3)        /* from one of a soft sun's maps to the next */                        \
  ROW(SHADOW_MAP_SIZE, 1024)                                                                       \
  ROW(PENUMBRA_LIMIT, 16)   /* a radius, in a map's texels */                                      \
  ROW(PENUMBRA_CELL, 8)     /* so many of those each way share one */
// clang-format on
#define LIGHT_CONSTANT(name, value) name = (value),
enum { LIGHT_CONSTANTS(LIGHT_CONSTANT) };

enum { TINY_CUBE = 7 };    // pixels across; see detail_is_tiny
enum { GLOW_SQUARE = 16 }; // texels across; see bloom.vert

// The variant by which a user's shader is checked.
static inline Features features_for_check(const Shader *shader) {
  return shader->description.is_surface ? FEATURE_SURFACE_CHECK : 0;
}

// Fills the empty `texts`, which the caller frees whatever the result. `shader` may be NULL. Fails
// at the user's line if a fragment stage takes one of our inputs as the wrong type.
bool program_text_write(TextBuilder texts[STAGE_COUNT], const Driver *driver, Features features,
                        const Shader *shader, Error *error);
// The same for programs_get_pass.
bool program_text_write_pass(TextBuilder texts[STAGE_COUNT], const Driver *driver, const char *file,
                             Error *error);
void program_text_free(TextBuilder texts[STAGE_COUNT]);
