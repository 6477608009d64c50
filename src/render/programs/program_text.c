#include "render/programs/program_text.h"

#include "base/embedded.h"
#include "glsl/declarations.h"
#include "glsl/diagnostics.h"
#include "glsl/loop_guard.h"
#include "glsl/make_way.h"
#include "glsl/prune.h"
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
  const Shader *surface;         // if it is one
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
  if (features & (FEATURE_LOOP_CHECK | FEATURE_SURFACE_CHECK)) return "shaders/loop_check.vert";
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

static void add_studio_constants(TextBuilder *text) {
  text_add(text,
           "#define SKY_LEVELS %d\n#define REFLECTED_WHITE %d.0\n#define MOST_GLOW %d.0\n"
           "#define GLOW_SQUARE %d\n",
           SKY_LEVELS, REFLECTED_WHITE, MOST_GLOW, GLOW_SQUARE);
}

static void add_studio_files(TextBuilder *text) {
  add_studio_constants(text);
  add_file(text, "shaders/sky.glsl");
  add_file(text, "shaders/display.glsl");
}

static void write_screen_stage(TextBuilder *text, Features features, ShaderStage stage) {
  if (stage == STAGE_VERTEX) {
    add_studio_constants(text);
    add_file(text, features == FEATURE_BLOOM ? "shaders/bloom.vert" : "shaders/screen.vert");
    return;
  }
  add_file(text, "shaders/frame.glsl");
  add_file(text, "shaders/color.glsl");
  add_lights(text, features & FEATURE_FOG);
  add_studio_files(text);
  add_file(text, screen_file(features));
}

static void add_ours(TextBuilder *text, const Recipe *recipe, ShaderStage stage) {
  add_features(text, "#define", recipe->features);
  if (shader_displaces(recipe->surface)) text_add(text, "#define DISPLACED\n");
  if (recipe->surface && recipe->surface->has_surface_function)
    text_add(text, "#define OWN_SURFACE\n");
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
    if (shader_displaces(recipe->surface)) add_file(text, "shaders/displace.glsl");
    add_file(text, vertex_file(recipe->features));
    return;
  }
  add_lights(text, recipe->features);
  add_file(text, "shaders/material.glsl");
  if (recipe->surface) add_file(text, "shaders/own_surface.glsl");
  if (recipe->features & FEATURE_STUDIO) add_studio_files(text);
  add_file(text, recipe->features & FEATURE_STUDIO ? "shaders/studio.glsl" : "shaders/plain.glsl");
  add_file(text, recipe->features & FEATURE_SURFACE_CHECK ? "shaders/surface_check.frag"
                                                          : "shaders/surface.frag");
}

static void write_ours(TextBuilder *text, const Recipe *recipe, ShaderStage stage) {
  glsl_add_heading(text, "", recipe->driver->glsl_version);
  add_ours(text, recipe, stage);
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

// The inputs become variables, since a cube's uv is worked out for each pixel. mc_supply fills them
// from its arguments, which are in the order of INPUTS.
static bool supply_inputs(TextBuilder *prelude, TextBuilder *supplied, const Recipe *recipe,
                          const StageSource *source, Error *error) {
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
    text_add(&fills, "%s = %s(mc_given_%s);", name, type, name);
    // Only some drivers allow this, and the user's own initialiser needs just those.
    if (!recipe->surface && glsl_initializers_use(source->text, name))
      text_add(prelude, "%s %s = %s(mc_read_%s());\n", type, name, type, name);
    else
      text_add(prelude, "%s %s;\n", type, name);
  }
  text_add(prelude, "void mc_supply(");
  for (size_t i = 0; i < COUNT_OF(INPUTS); i++)
    text_add(prelude, "%s%s mc_given_%s", i ? ", " : "", INPUTS[i].type, INPUTS[i].name);
  text_add(prelude, ") { %s }\n", text_of(&fills));
  prelude->failed |= fills.failed;
  array_free(&fills.bytes);
  return done;
}

// The user's functions come after all of ours, main() too, so that their macros cannot reach those.
static bool write_with_surface(TextBuilder *text, const Recipe *recipe, ShaderStage stage,
                               Error *error) {
  const StageSource *source = &recipe->surface->description.stages[STAGE_FRAGMENT];
  TextBuilder ours = {0}, prelude = {0}, supplied = {0}, pruned = {0};
  add_ours(&ours, recipe, stage);
  glsl_make_way(&prelude, text_of(&ours), source->text, "surface displace Surface");
  bool done = supply_inputs(&prelude, &supplied, recipe, source, error);
  if (stage == STAGE_VERTEX) glsl_prune(&pruned, source->text, "displace");
  glsl_translate(text, stage == STAGE_VERTEX ? text_of(&pruned) : source->text, stage,
                 recipe->driver->glsl_version,
                 &(GlslAdditions){text_of(&prelude), text_of(&supplied), ""});
  TextBuilder *parts[] = {&ours, &prelude, &supplied, &pruned};
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    text->failed |= parts[i]->failed;
    array_free(&parts[i]->bytes);
  }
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
  bool done = true;
  if (!recipe->vertex) {
    add_varyings(&prelude, recipe, STAGE_FRAGMENT);
    done = supply_inputs(&prelude, &supplied, recipe, source, error);
    supply_samplers(&prelude, source->text);
    text_add(&prelude, "void mc_begin() { mc_cull(); mc_supply(mc_read_uv(), mc_read_normal(), "
                       "mc_read_world_position(), mc_read_color()); }\n");
  }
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

static bool write_stage(TextBuilder *text, const Recipe *recipe, const Shader *shader,
                        ShaderStage stage, Error *error) {
  bool is_vertex = stage == STAGE_VERTEX, done = true;
  bool is_users = is_vertex ? recipe->vertex || shader_displaces(shader) : recipe->fragment != NULL;
  if (is_users && recipe->surface)
    done = write_with_surface(text, recipe, stage, error);
  else if (is_users && is_vertex)
    write_user_vertex(text, recipe);
  else if (is_users)
    done = write_user_fragment(text, recipe, &shader->description.stages[stage], error);
  else if (recipe->vertex)
    write_fragment_for_user_vertex(text, recipe);
  else if (!is_vertex && recipe->features & FEATURE_EFFECT)
    write_copy(text, recipe);
  else
    write_ours(text, recipe, stage);
  if (shader && shader->has_loops && (is_users || recipe->features & FEATURE_LOOP_CHECK))
    guard_loops(text, recipe, stage);
  return done && (!text->failed || budget_exceeded(NULL, error));
}

bool program_text_write(TextBuilder texts[STAGE_COUNT], const Driver *driver, Features features,
                        const Shader *shader, Error *error) {
  static const StageSource OURS[STAGE_COUNT] = {0};
  const StageSource *stages = shader ? shader->description.stages : OURS;
  Recipe recipe = {driver, features, stages[STAGE_VERTEX].text, stages[STAGE_FRAGMENT].text,
                   shader_replaces_shading(shader) ? NULL : shader};
  return write_stage(&texts[STAGE_VERTEX], &recipe, shader, STAGE_VERTEX, error) &&
         write_stage(&texts[STAGE_FRAGMENT], &recipe, shader, STAGE_FRAGMENT, error);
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
