#include "render/programs/program_text.h"

#include "base/embedded.h"
#include "glsl/declarations.h"
#include "glsl/diagnostics.h"
#include "glsl/loop_guard.h"
#include "glsl/translate.h"
#include "scene/data/node.h"
#include "scene/material/glow.h"
#include "scene/material/sky_map.h"

#define FEATURE_NAME(name) #name,
#define NUMBER_FEATURE_NAME(name, ...) ("USES_" #name),
#define NUMBER_UNIFORM(name, ...) "uniform float mc_" #name ";\n"
#define CONSTANT_DEFINITION(name, value) "#define " #name " " #value "\n"
#define NUMBER_IS_OPTIONAL(name, preset, least, most, optional, ...) optional,

static const char *const FEATURE_NAMES[] = {FEATURES(FEATURE_NAME)
                                                MATERIAL_NUMBERS(NUMBER_FEATURE_NAME)};

// What a fragment stage that comes alone may use, with or without declaring it.
static const struct {
  const char *name, *type, *other_type;
} INPUTS[] = {{"uv", "vec2", ""},
              {"normal", "vec3", ""},
              {"world_position", "vec3", ""},
              {"color", "vec4", "vec3"}};

typedef struct {
  const Driver *driver;
  Features features;
  const char *vertex, *fragment; // the user's, or NULL
} Recipe;

Features features_of_numbers(const Material *material) {
  static const bool OPTIONAL[] = {MATERIAL_NUMBERS(NUMBER_IS_OPTIONAL)};
  Features features = 0;
  for (int i = 0; i < MATERIAL_NUMBER_COUNT; i++)
    features |= (Features)(OPTIONAL[i] && material->numbers[i] != 0) << (FEATURE_COUNT + i);
  return features;
}

static void add_file(TextBuilder *text, const char *name) {
  text_add(text, "%s", embedded_find(name)->bytes);
}

static void add_features(TextBuilder *text, const char *directive, Features features) {
  for (size_t i = 0; i < COUNT_OF(FEATURE_NAMES); i++)
    if (features >> i & 1) text_add(text, "%s %s\n", directive, FEATURE_NAMES[i]);
}

static bool is_input(GlslDeclaration declaration) {
  return glsl_is_any(declaration.storage, "in varying");
}

// What passes from our vertex stage, interpolated as a user's fragment stage asks.
static void add_varyings(TextBuilder *text, const Recipe *recipe, ShaderStage stage) {
  for (size_t i = 0; i < COUNT_OF(INPUTS); i++) {
    GlslToken how =
        glsl_declaration_of(recipe->fragment ? recipe->fragment : "", INPUTS[i].name).interpolation;
    text_add(text, "#define MC_%s_AS %.*s\n", INPUTS[i].name, how.size, how.size ? how.start : "");
  }
  text_add(text, "#define MC_VARYING %s\n", stage == STAGE_VERTEX ? "out" : "in");
  add_file(text, "shaders/color.glsl");
  add_file(text, "shaders/varyings.glsl");
  if (stage == STAGE_FRAGMENT) add_file(text, "shaders/fragment_inputs.glsl");
}

static const char *vertex_file(Features features) {
  if (features & FEATURE_LOOP_CHECK) return "shaders/loop_check.vert";
  if (features & FEATURE_EFFECT) return "shaders/effect.vert";
  if (features & FEATURE_CUBES) return "shaders/cube.vert";
  return features & FEATURE_LINES ? "shaders/line.vert" : "shaders/mesh.vert";
}

static void add_lights(TextBuilder *text, Features features) {
  text_add(text, "#define LIGHT_LIMIT %d\n" LIGHT_CONSTANTS(CONSTANT_DEFINITION), LIGHT_LIMIT);
  add_file(text, "shaders/light/lights.glsl");
  add_file(text, "shaders/light/fog.glsl");
  bool has_shadows = features & (FEATURE_SUN_SHADOWS | FEATURE_LAMP_SHADOWS);
  if (has_shadows || features & FEATURE_OCCLUSION) add_file(text, "shaders/light/maps.glsl");
  if (has_shadows) add_file(text, "shaders/light/shadows.glsl");
  if (features & FEATURE_OCCLUSION) add_file(text, "shaders/light/occlusion.glsl");
}

// NULL unless the program covers the whole picture.
static const char *screen_file(Features features) {
  if (features & FEATURE_BACKDROP) return "shaders/backdrop.frag";
  return features & FEATURE_BLOOM ? "shaders/bloom.frag" : NULL;
}

static void add_studio_files(TextBuilder *text) {
  text_add(text, "#define SKY_LEVELS %d\n#define REFLECTED_WHITE %d.0\n#define MOST_GLOW %d.0\n",
           SKY_LEVELS, REFLECTED_WHITE, MOST_GLOW);
  add_file(text, "shaders/sky.glsl");
  add_file(text, "shaders/display.glsl");
}

static void write_screen_stage(TextBuilder *text, Features features, ShaderStage stage) {
  if (stage == STAGE_VERTEX) {
    add_file(text, "shaders/screen.vert");
    return;
  }
  add_file(text, "shaders/frame.glsl");
  add_file(text, "shaders/color.glsl");
  add_lights(text, features & FEATURE_FOG);
  add_studio_files(text);
  add_file(text, screen_file(features));
}

static void write_ours(TextBuilder *text, const Recipe *recipe, ShaderStage stage) {
  glsl_add_heading(text, "", recipe->driver->glsl_version);
  add_features(text, "#define", recipe->features);
  if (stage == STAGE_FRAGMENT) add_file(text, "shaders/slice.glsl");
  if (recipe->features & FEATURE_OVERLAY) {
    add_file(text, stage == STAGE_VERTEX ? "shaders/overlay.vert" : "shaders/overlay.frag");
    return;
  }
  if (screen_file(recipe->features)) {
    write_screen_stage(text, recipe->features, stage);
    return;
  }
  text_add(text, "#define DATA_ROW_BITS %d\n#define TINY_CUBE %d\n%s",
           recipe->driver->data_row_bits, TINY_CUBE, MATERIAL_NUMBERS(NUMBER_UNIFORM));
  add_file(text, "shaders/frame.glsl");
  add_varyings(text, recipe, stage);
  if (stage == STAGE_VERTEX) {
    add_file(text, "shaders/instance.glsl");
    if (recipe->features & FEATURE_PER_FACE) add_lights(text, recipe->features);
    add_file(text, vertex_file(recipe->features));
    return;
  }
  add_lights(text, recipe->features);
  add_file(text, "shaders/material.glsl");
  if (recipe->features & FEATURE_STUDIO) add_studio_files(text);
  add_file(text, recipe->features & FEATURE_STUDIO ? "shaders/studio.glsl" : "shaders/plain.glsl");
  add_file(text, "shaders/surface.frag");
}

static void write_fragment_for_user_vertex(TextBuilder *text, const Recipe *recipe) {
  glsl_add_heading(text, "", recipe->driver->glsl_version);
  add_features(text, "#define", recipe->features);
  add_file(text, "shaders/slice.glsl");
  GlslDeclaration uv = glsl_declaration_of(recipe->vertex, "uv");
  GlslDeclaration color = glsl_declaration_of(recipe->vertex, "color");
  if (glsl_is_any(uv.storage, "out varying") && glsl_is(uv.type, "vec2"))
    text_add(text, "#define TEXTURE\n");
  if (glsl_is_any(color.storage, "out varying") && glsl_is_any(color.type, "vec3 vec4"))
    text_add(text, "#define COLOR_TYPE %.*s\n", color.type.size, color.type.start);
  add_file(text, "shaders/user_vertex.frag");
}

static void write_user_vertex(TextBuilder *text, const Recipe *recipe) {
  GlslAdditions additions = {"", "", ""};
  if (recipe->features & FEATURE_POINTS) // the stage may go on to size them itself
    additions = (GlslAdditions){"uniform float mc_point_size, mc_pixel_ratio;\n", "",
                                "gl_PointSize = max(mc_point_size * mc_pixel_ratio, 1.0);"};
  glsl_translate(text, recipe->vertex, STAGE_VERTEX, recipe->driver->glsl_version, &additions);
}

// The inputs become variables that mc_begin fills, since a cube's uv is worked out for each pixel.
static bool supply_inputs(TextBuilder *prelude, TextBuilder *supplied, const Recipe *recipe,
                          const StageSource *source, Error *error) {
  add_varyings(prelude, recipe, STAGE_FRAGMENT);
  TextBuilder fills = {0};
  bool done = true;
  for (size_t i = 0; i < COUNT_OF(INPUTS) && done; i++) {
    const char *name = INPUTS[i].name, *type = INPUTS[i].type;
    GlslDeclaration own = glsl_declaration_of(source->text, name);
    if (!glsl_find(source->text, name).size || (own.name.size && !is_input(own))) continue;
    if (glsl_is(own.type, INPUTS[i].other_type)) type = INPUTS[i].other_type;
    if (own.name.size && !glsl_is(own.type, type)) {
      error_set(error, FAULT_SCENE, "the input '%s' must be declared as %s", name, type);
      done = glsl_locate_name(source, name, error);
    }
    text_add(supplied, "%s ", name);
    text_add(&fills, "%s = %s(mc_read_%s());", name, type, name);
    // Only some drivers allow this, and the user's own initialiser needs just those.
    if (glsl_initializers_use(source->text, name))
      text_add(prelude, "%s %s = %s(mc_read_%s());\n", type, name, type, name);
    else
      text_add(prelude, "%s %s;\n", type, name);
  }
  text_add(prelude, "void mc_begin() { mc_cull(); %s }\n", text_of(&fills));
  prelude->failed |= fills.failed;
  array_free(&fills.bytes);
  return done;
}

static void supply_samplers(TextBuilder *prelude, const char *text) {
  static const char *const NAMES[] = {"picture", "original", "depth", "previous"};
  for (size_t i = 0; i < COUNT_OF(NAMES); i++)
    if (glsl_find(text, NAMES[i]).size && !glsl_declaration_of(text, NAMES[i]).name.size)
      text_add(prelude, "uniform sampler2D %s;\n", NAMES[i]);
}

static void write_copy(TextBuilder *text, const Recipe *recipe) {
  glsl_add_heading(text, "", recipe->driver->glsl_version);
  add_file(text, "shaders/color.glsl");
  add_file(text, "shaders/copy.frag");
}

static bool write_user_fragment(TextBuilder *text, const Recipe *recipe, const StageSource *source,
                                Error *error) {
  TextBuilder prelude = {0}, supplied = {0};
  add_features(&prelude, "#define", recipe->features);
  add_file(&prelude, "shaders/slice.glsl");
  bool done = recipe->vertex || supply_inputs(&prelude, &supplied, recipe, source, error);
  if (!recipe->vertex) supply_samplers(&prelude, source->text);
  add_features(&prelude, "#undef", recipe->features);
  GlslAdditions additions = {text_of(&prelude), text_of(&supplied),
                             recipe->vertex ? "mc_keep_to_slice();" : "mc_begin();"};
  glsl_translate(text, source->text, STAGE_FRAGMENT, recipe->driver->glsl_version, &additions);
  text->failed |= prelude.failed || supplied.failed;
  array_free(&prelude.bytes);
  array_free(&supplied.bytes);
  return done;
}

static void guard_loops(TextBuilder *text, const Recipe *recipe, ShaderStage stage) {
  TextBuilder plain = *text;
  *text = (TextBuilder){.failed = plain.failed};
  bool checks = recipe->features & FEATURE_LOOP_CHECK;
  if (checks)
    glsl_guard_for_check(text, text_of(&plain), stage);
  else
    glsl_guard_loops(text, text_of(&plain));
  text_add(text, "#define MC_MOST_TURNS %d\n#define MC_STAGE %d\n", recipe->driver->most_loop_turns,
           stage);
  add_file(text, "shaders/loop_guard.glsl");
  if (checks) add_file(text, "shaders/loop_check.glsl");
  array_free(&plain.bytes);
}

bool program_text_write(TextBuilder texts[STAGE_COUNT], const Driver *driver, Features features,
                        const Shader *shader, Error *error) {
  static const StageSource OURS[STAGE_COUNT] = {0};
  const StageSource *stages = shader ? shader->description.stages : OURS;
  Recipe recipe = {driver, features, stages[STAGE_VERTEX].text, stages[STAGE_FRAGMENT].text};
  TextBuilder *vertex = &texts[STAGE_VERTEX], *fragment = &texts[STAGE_FRAGMENT];
  if (recipe.vertex)
    write_user_vertex(vertex, &recipe);
  else
    write_ours(vertex, &recipe, STAGE_VERTEX);
  if (recipe.fragment && !write_user_fragment(fragment, &recipe, &stages[STAGE_FRAGMENT], error))
    return false;
  if (!recipe.fragment && recipe.vertex) write_fragment_for_user_vertex(fragment, &recipe);
  if (!shader && features & FEATURE_EFFECT)
    write_copy(fragment, &recipe);
  else if (!shader)
    write_ours(fragment, &recipe, STAGE_FRAGMENT);
  for (ShaderStage stage = 0; stage < STAGE_COUNT && shader && shader->has_loops; stage++)
    if (stages[stage].text || features & FEATURE_LOOP_CHECK)
      guard_loops(&texts[stage], &recipe, stage);
  return !(vertex->failed || fragment->failed) || budget_exceeded(NULL, error);
}

bool program_text_write_pass(TextBuilder texts[STAGE_COUNT], const Driver *driver, const char *file,
                             Error *error) {
  TextBuilder *vertex = &texts[STAGE_VERTEX], *fragment = &texts[STAGE_FRAGMENT];
  glsl_add_heading(vertex, "", driver->glsl_version);
  add_file(vertex, "shaders/screen.vert");
  glsl_add_heading(fragment, "", driver->glsl_version);
  text_add(fragment, LIGHT_CONSTANTS(CONSTANT_DEFINITION));
  add_file(fragment, "shaders/light/maps.glsl");
  add_file(fragment, file);
  return !(vertex->failed || fragment->failed) || budget_exceeded(NULL, error);
}

void program_text_free(TextBuilder texts[STAGE_COUNT]) {
  for (ShaderStage stage = 0; stage < STAGE_COUNT; stage++) array_free(&texts[stage].bytes);
}
