#include "scene/material/shader.h"

#include "base/hash.h"
#include "base/text.h"
#include "glsl/declarations.h"
#include "glsl/diagnostics.h"
#include "glsl/include.h"
#include "glsl/token.h"

// Ours, The Book of Shaders' and Shadertoy's.
static const struct {
  const char *name;
  AutomaticUniform value;
} AUTOMATIC_NAMES[] = {
    {"model", AUTOMATIC_MODEL},
    {"normalMatrix", AUTOMATIC_NORMAL_MATRIX},
    {"view", AUTOMATIC_VIEW},
    {"viewPos", AUTOMATIC_EYE},
    {"cameraPosition", AUTOMATIC_EYE},
    {"projection", AUTOMATIC_PROJECTION},
    {"time", AUTOMATIC_TIME},
    {"u_time", AUTOMATIC_TIME},
    {"iTime", AUTOMATIC_TIME},
    {"iGlobalTime", AUTOMATIC_TIME},
    {"iChannelTime", AUTOMATIC_TIME},
    {"iFrame", AUTOMATIC_FRAME},
    {"iDate", AUTOMATIC_DATE},
    {"u_mouse", AUTOMATIC_POINTER},
    {"iMouse", AUTOMATIC_DRAG},
    {"resolution", AUTOMATIC_RESOLUTION},
    {"u_resolution", AUTOMATIC_RESOLUTION},
    {"iResolution", AUTOMATIC_RESOLUTION},
    {"iChannelResolution", AUTOMATIC_CHANNEL_SIZE},
    {"iTimeDelta", AUTOMATIC_FRAME_TIME},
    {"iFrameRate", AUTOMATIC_FRAME_RATE},
    {"iSampleRate", AUTOMATIC_SAMPLE_RATE},
};

AutomaticUniform automatic_uniform_named(const char *name) {
  for (size_t i = 0; i < COUNT_OF(AUTOMATIC_NAMES); i++)
    if (!strcmp(name, AUTOMATIC_NAMES[i].name)) return AUTOMATIC_NAMES[i].value;
  return AUTOMATIC_NONE;
}

static void clear(void *shader) { memory_free(((Shader *)shader)->strings); }

// Copies every string of the description into one block, and points the description at the copies.
static bool own_strings(Shader *shader) {
  ShaderDescription *description = &shader->description;
  const char **strings[3 * STAGE_COUNT + ATTRIBUTE_COUNT];
  size_t count = 0, size = 0;
  for (int i = 0; i < STAGE_COUNT; i++) {
    strings[count++] = &description->stages[i].text;
    strings[count++] = &description->stages[i].file;
    strings[count++] = &description->stages[i].origins;
  }
  for (int i = 0; i < ATTRIBUTE_COUNT; i++) strings[count++] = &description->attributes[i];
  for (size_t i = 0; i < count; i++) size += *strings[i] ? strlen(*strings[i]) + 1 : 0;

  char *next = shader->strings = memory_zeroed(shader->resource.owner->budget, size);
  for (size_t i = 0; next && i < count; i++) {
    if (!*strings[i]) continue;
    size = strlen(*strings[i]) + 1;
    *strings[i] = memcpy(next, *strings[i], size);
    next += size;
  }
  return shader->strings;
}

static bool own_whole_stages(Shader *shader, const Host *host, Error *error) {
  TextBuilder texts[STAGE_COUNT] = {0}, origins[STAGE_COUNT] = {0};
  bool done = true;
  for (int i = 0; i < STAGE_COUNT && done; i++) {
    StageSource *stage = &shader->description.stages[i];
    if (!stage->text || !glsl_has_includes(stage->text)) continue;
    done = glsl_expand_includes(stage, host, &texts[i], &origins[i], error);
    stage->text = text_of(&texts[i]);
    stage->origins = text_of(&origins[i]);
  }
  done = done && (own_strings(shader) || budget_exceeded(shader->resource.owner->budget, error));
  for (int i = 0; i < STAGE_COUNT; i++) {
    array_free(&texts[i].bytes);
    array_free(&origins[i].bytes);
  }
  return done;
}

static uint64_t hash_optional(uint64_t seed, const char *text) {
  return text ? hash_text(seed, text) : seed + 1;
}

// Whether it has one parameter, and gives that back either in place or as its result.
static bool takes_one(GlslDeclaration function, bool in_place) {
  GlslToken token = glsl_token_after(function.name), end = glsl_closing(token);
  bool changes_it = false, has_type = false;
  for (; token.start < end.start; token = glsl_token_after(token)) {
    if (glsl_is(token, ",")) return false;
    changes_it |= glsl_is_any(token, "inout out");
    has_type |= glsl_is(token, in_place ? "Surface" : "vec3");
  }
  return has_type && changes_it == in_place && glsl_is(function.type, in_place ? "void" : "vec3");
}

// Sets `found`. A function of that name with other parameters may stand beside it, but not alone.
static bool find_function(const StageSource *source, const char *name, bool *found, Error *error) {
  bool in_place = !strcmp(name, "surface"), is_misdeclared = false;
  for (GlslDeclaration each = glsl_declarations(source->text); glsl_next_declaration(&each);) {
    if (!glsl_is(each.name, name) || !glsl_is(glsl_token_after(each.name), "(")) continue;
    *(takes_one(each, in_place) ? found : &is_misdeclared) = true;
  }
  if (*found || !is_misdeclared) return true;
  error_set(error, FAULT_SCENE, "%s must be declared as %s", name,
            in_place ? "void surface(inout Surface s)" : "vec3 displace(vec3 position)");
  return glsl_locate_name(source, name, error);
}

static bool check_inputs(const StageSource *source, Error *error) {
  for (GlslDeclaration each = glsl_declarations(source->text); glsl_next_declaration(&each);) {
    bool is_supplied = glsl_is_any(each.storage, "in varying") &&
                       glsl_is_any(each.name, "uv normal world_position color");
    if (is_supplied || !glsl_is_any(each.storage, "in varying attribute out")) continue;
    error_set(error, FAULT_SCENE,
              "a surface gets only uv, normal, world_position and color; for '%.*s', write "
              "shader{vertex = ..., fragment = ...}",
              each.name.size, each.name.start);
    char name[128];
    text_copy(name, sizeof name, each.name.start, (size_t)each.name.size);
    return glsl_locate_name(source, name, error);
  }
  return true;
}

static bool describe_surface(Shader *shader, Error *error) {
  const StageSource *source = &shader->description.stages[STAGE_FRAGMENT];
  if (!check_inputs(source, error) ||
      !find_function(source, "surface", &shader->has_surface_function, error) ||
      !find_function(source, "displace", &shader->displaces, error))
    return false;
  shader->discards = shader_mentions(shader, "discard");
  bool has_main = glsl_declaration_of(source->text, "main").name.size;
  if (!has_main && (shader->has_surface_function || shader->displaces)) return true;
  error_set(error, FAULT_SCENE,
            "a surface %s void surface(inout Surface s), vec3 displace(vec3 position) or both",
            has_main ? "has no main(), but" : "must define");
  return glsl_locate_name(source, "main", error);
}

Shader *shader_create(Resources *owner, const ShaderDescription *description, const Host *host,
                      Error *error) {
  Shader *shader = resource_create(owner, RESOURCE_SHADER, sizeof *shader, clear, error);
  if (!shader) return NULL;
  shader->description = *description;
  if (!own_whole_stages(shader, host, error) ||
      (description->is_surface && !describe_surface(shader, error))) {
    resource_release(shader);
    return NULL;
  }
  description = &shader->description;
  shader->hash = description->is_surface;
  for (int i = 0; i < STAGE_COUNT; i++)
    shader->hash = hash_optional(shader->hash, description->stages[i].text);
  for (int i = 0; i < ATTRIBUTE_COUNT; i++)
    shader->hash = hash_optional(shader->hash, description->attributes[i]);
  for (size_t i = 0; i < COUNT_OF(AUTOMATIC_NAMES); i++)
    if (shader_mentions(shader, AUTOMATIC_NAMES[i].name))
      shader->automatics |= 1U << AUTOMATIC_NAMES[i].value;
  shader->reads_facing = shader_mentions(shader, "gl_FrontFacing");
  shader->may_be_sky = description->stages[STAGE_VERTEX].text &&
                       (shader_mentions(shader, "xyww") || shader_mentions(shader, "samplerCube"));
  shader->reads_depth = shader_mentions(shader, "depth");
  shader->reads_previous = shader_mentions(shader, "previous");
  shader->has_loops = shader_mentions(shader, "for") || shader_mentions(shader, "while");
  return shader;
}

bool shader_mentions(const Shader *shader, const char *word) {
  for (int i = 0; i < STAGE_COUNT; i++) {
    const char *text = shader->description.stages[i].text;
    if (text && glsl_find(text, word).size) return true;
  }
  return false;
}
