#include "render/programs/vertex_inputs.h"

#include <string.h>

#include "base/suggest.h"
#include "base/text.h"
#include "glsl/diagnostics.h"
#include "platform/translator.h"
#include "scene/geometry/maps.h"

static const StageSource *users_vertex_stage(const Shader *shader) {
  const StageSource *stage = shader ? &shader->description.stages[STAGE_VERTEX] : NULL;
  return stage && stage->text ? stage : NULL;
}

// ATTRIBUTE_COUNT if there is no telling.
static Attribute guess_attribute(const char *name) {
  static const struct {
    const char *part;
    Attribute attribute;
  } GUESSES[] = {{"bitangent", ATTRIBUTE_BITANGENT},
                 {"binormal", ATTRIBUTE_BITANGENT},
                 {"tangent", ATTRIBUTE_TANGENT},
                 {"pos", ATTRIBUTE_POSITION},
                 {"norm", ATTRIBUTE_NORMAL},
                 {"col", ATTRIBUTE_COLOR},
                 {"tex", ATTRIBUTE_UV},
                 {"uv", ATTRIBUTE_UV}};
  for (size_t i = 0; i < COUNT_OF(GUESSES); i++)
    if (strcasestr(name, GUESSES[i].part)) return GUESSES[i].attribute;
  return ATTRIBUTE_COUNT;
}

static void choose_attribute(VertexInput *input, const Shader *shader) {
  static const char *const OURS[] = {
      [ATTRIBUTE_U_GRADIENT] = "a_u_gradient", [ATTRIBUTE_V_GRADIENT] = "a_v_gradient"};
  bool is_users = users_vertex_stage(shader);
  const char *const *names = is_users ? shader->description.attributes : OURS;
  for (size_t i = 0; i < (is_users ? ATTRIBUTE_COUNT : COUNT_OF(OURS)); i++) {
    if (!names[i] || strcmp(names[i], input->name) != 0) continue;
    input->attribute = (Attribute)i;
    return;
  }
  input->attribute = guess_attribute(input->name);
  input->is_guess = is_users || !strcmp(input->name, MAP_TANGENT_NAME);
  for (MapKind map = 0; map < MAP_COUNT && !is_users; map++) {
    if (strcmp(input->name, MAP_UV_NAMES[map]) != 0) continue;
    input->attribute = ATTRIBUTE_UV;
    input->is_guess = true;
  }
}

// False for a matrix.
static bool take_type(VertexInput *input, GLenum type) {
  static const GLenum TYPES[][4] = {
      {GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4},
      {GL_INT, GL_INT_VEC2, GL_INT_VEC3, GL_INT_VEC4},
      {GL_UNSIGNED_INT, GL_UNSIGNED_INT_VEC2, GL_UNSIGNED_INT_VEC3, GL_UNSIGNED_INT_VEC4}};
  for (size_t i = 0; i < 4 * COUNT_OF(TYPES); i++) {
    if (TYPES[i / 4][i % 4] != type) continue;
    input->type = TYPES[i / 4][0];
    input->width = i % 4 + 1;
    return true;
  }
  return false;
}

bool vertex_inputs_find(VertexInputs *inputs, GLuint program, const Shader *shader, Error *error) {
  GLint count = 0;
  glGetProgramiv(program, GL_ACTIVE_ATTRIBUTES, &count);
  inputs->count = 0;
  for (GLuint i = 0; i < (GLuint)count && inputs->count < VERTEX_INPUT_LIMIT; i++) {
    char name[128] = "";
    GLint length = 0;
    GLenum type = 0;
    glGetActiveAttrib(program, i, sizeof name, NULL, &length, &type, name);
    GLint location = glGetAttribLocation(program, name);
    if (location < 0) continue; // such as gl_VertexID
    text_remove(name, TRANSLATOR_MARK);
    VertexInput input = {.location = (GLuint)location};
    text_copy(input.name, sizeof input.name, name, strcspn(name, "["));
    if (!take_type(&input, type) || length > 1) {
      error_set(error, FAULT_SCENE,
                "a mesh cannot fill the attribute '%s'; declare it as numbers or vectors, each "
                "with a name of its own",
                input.name);
      return glsl_locate_name(users_vertex_stage(shader), input.name, error);
    }
    choose_attribute(&input, shader);
    inputs->items[inputs->count++] = input;
  }
  return true;
}

// A mesh's own tangents, by any name, come before computed ones.
static const NamedAttribute *own_attribute(const VertexInput *input, const Geometry *geometry) {
  if (!input->is_guess) return NULL;
  const NamedAttribute *own = geometry_attribute(geometry, input->name);
  bool is_tangent =
      input->attribute == ATTRIBUTE_TANGENT || input->attribute == ATTRIBUTE_BITANGENT;
  for (size_t i = 0; !own && is_tangent && i < geometry->attribute_count; i++)
    if (guess_attribute(geometry->attributes[i].name) == input->attribute)
      own = &geometry->attributes[i];
  return own;
}

static bool refuse_unfed(const VertexInput *input, const Geometry *geometry, Error *error) {
  Suggestion suggestion = {.typed = input->name};
  for (size_t i = 0; i < geometry->attribute_count; i++)
    suggestion_offer(&suggestion, geometry->attributes[i].name);
  if (suggestion.best)
    return error_set(error, FAULT_SCENE, "the mesh has no attribute '%s'%s", input->name,
                     suggestion_hint(&suggestion));
  return error_set(
      error, FAULT_SCENE,
      "cannot tell what the attribute '%s' holds; give the mesh attributes = { %s = "
      "list }, or the shader attributes = { position = \"%s\" }, or normal, color or uv",
      input->name, input->name, input->name);
}

static bool check_input(const VertexInput *input, const Geometry *geometry, Error *error) {
  const NamedAttribute *own = own_attribute(input, geometry);
  if (!own && (input->attribute == ATTRIBUTE_COUNT || input->type != GL_FLOAT))
    return refuse_unfed(input, geometry, error);
  // A fourth number may be missing, and is 1, or be left over.
  if (!own || own->width == input->width || (own->width >= 3 && input->width >= 3)) return true;
  return error_set(error, FAULT_SCENE,
                   "the attribute '%s' takes %zu number%s for each vertex, but the mesh has %zu",
                   input->name, input->width, input->width == 1 ? "" : "s", own->width);
}

bool vertex_inputs_check(const VertexInputs *inputs, const Shader *shader, const Geometry *geometry,
                         Error *error) {
  const StageSource *stage = users_vertex_stage(shader);
  for (size_t i = 0; stage && geometry->vertex_count > 0 && i < inputs->count; i++)
    if (!check_input(&inputs->items[i], geometry, error))
      return glsl_locate_name(stage, inputs->items[i].name, error);
  return true;
}

bool vertex_inputs_feed(const VertexInputs *inputs, const Shader *shader, GpuCache *meshes,
                        const Geometry *geometry, Error *error) {
  bool done = vertex_inputs_check(inputs, shader, geometry, error);
  for (size_t i = 0; i < inputs->count && done; i++) {
    const VertexInput *input = &inputs->items[i];
    const NamedAttribute *own = own_attribute(input, geometry);
    done = own ? mesh_feed_named(meshes, geometry, own, input->type, input->location, error)
               : mesh_feed(meshes, geometry, input->attribute, input->location, error);
  }
  return done;
}

void vertex_inputs_stop(const VertexInputs *inputs) {
  for (size_t i = 0; i < inputs->count; i++) glDisableVertexAttribArray(inputs->items[i].location);
}

void vertex_inputs_make_up(const VertexInputs *inputs) {
  for (size_t i = 0; i < inputs->count; i++) {
    const VertexInput *input = &inputs->items[i];
    if (input->type == GL_FLOAT) glVertexAttrib4f(input->location, 0.37F, 0.61F, 0.23F, 1);
    if (input->type == GL_INT) glVertexAttribI4i(input->location, 1, 1, 1, 1);
    if (input->type == GL_UNSIGNED_INT) glVertexAttribI4ui(input->location, 1, 1, 1, 1);
  }
}
