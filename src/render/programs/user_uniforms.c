#include "render/programs/user_uniforms.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/text.h"
#include "glsl/declarations.h"
#include "glsl/diagnostics.h"
#include "glsl/translate.h"
#include "platform/translator.h"

typedef enum { HOLDS_FLOATS, HOLDS_INTS, HOLDS_UINTS, HOLDS_MATRIX, HOLDS_PICTURE } Holds;

typedef struct {
  GLenum id;
  const char *name;
  Holds holds;
  size_t size; // in numbers
} UniformType;

static const UniformType TYPES[] = {
    {GL_FLOAT, "float", HOLDS_FLOATS, 1},
    {GL_FLOAT_VEC2, "vec2", HOLDS_FLOATS, 2},
    {GL_FLOAT_VEC3, "vec3", HOLDS_FLOATS, 3},
    {GL_FLOAT_VEC4, "vec4", HOLDS_FLOATS, 4},
    {GL_BOOL, "bool", HOLDS_FLOATS, 1},
    {GL_BOOL_VEC2, "bvec2", HOLDS_FLOATS, 2},
    {GL_BOOL_VEC3, "bvec3", HOLDS_FLOATS, 3},
    {GL_BOOL_VEC4, "bvec4", HOLDS_FLOATS, 4},
    {GL_INT, "int", HOLDS_INTS, 1},
    {GL_INT_VEC2, "ivec2", HOLDS_INTS, 2},
    {GL_INT_VEC3, "ivec3", HOLDS_INTS, 3},
    {GL_INT_VEC4, "ivec4", HOLDS_INTS, 4},
    {GL_UNSIGNED_INT, "uint", HOLDS_UINTS, 1},
    {GL_UNSIGNED_INT_VEC2, "uvec2", HOLDS_UINTS, 2},
    {GL_UNSIGNED_INT_VEC3, "uvec3", HOLDS_UINTS, 3},
    {GL_UNSIGNED_INT_VEC4, "uvec4", HOLDS_UINTS, 4},
    {GL_FLOAT_MAT2, "mat2", HOLDS_MATRIX, 4},
    {GL_FLOAT_MAT3, "mat3", HOLDS_MATRIX, 9},
    {GL_FLOAT_MAT4, "mat4", HOLDS_MATRIX, 16},
    {GL_SAMPLER_2D, "sampler2D", HOLDS_PICTURE, 1},
    {GL_SAMPLER_CUBE, "samplerCube", HOLDS_PICTURE, 1},
};

enum { NAME_SIZE = 128 };

// One for each element of an array.
struct UserUniform {
  char name[NAME_SIZE];   // without the element's index
  char element_name[160]; // with it, in an array
  size_t element;
  const UniformType *type;
  GLint location;
  AutomaticUniform automatic;
  bool has_initializer;
  double initial[16];
};

static const UniformType *type_of(GLenum id) {
  for (size_t i = 0; i < COUNT_OF(TYPES); i++)
    if (TYPES[i].id == id) return &TYPES[i];
  return NULL;
}

static bool drop_suffix(char *name, const char *suffix) {
  size_t size = strlen(name), suffix_size = strlen(suffix);
  bool has_it = size > suffix_size && !strcmp(name + size - suffix_size, suffix);
  if (has_it) name[size - suffix_size] = '\0';
  return has_it;
}

static void ask_for_initial_value(UserUniform *uniform, GLuint program) {
  GLfloat floats[16] = {0};
  GLint ints[16] = {0};
  Holds holds = uniform->type->holds;
  glUseProgram(program); // Emscripten looks a location up in the program that is in use
  glGetUniformfv(program, uniform->location, floats);
  glGetUniformiv(program, uniform->location, ints);
  for (size_t i = 0; i < 16; i++)
    uniform->initial[i] = holds == HOLDS_INTS    ? (double)ints[i]
                          : holds == HOLDS_UINTS ? (double)(GLuint)ints[i]
                                                 : floats[i];
}

static void read_initial_value(UserUniform *uniform, const TextBuilder texts[STAGE_COUNT],
                               const char *drivers_name) {
  char key[NAME_SIZE + 64];
  snprintf(key, sizeof key, TRANSLATOR_INITIAL_VALUE "%s ", drivers_name);
  text_remove(key, TRANSLATOR_MARK);
  for (ShaderStage stage = 0; stage < STAGE_COUNT; stage++) {
    char *row = strstr(text_of(&texts[stage]), key);
    if (!row) continue;
    row += strlen(key);
    for (size_t i = 0; i < uniform->type->size; i++) uniform->initial[i] = strtod(row, &row);
  }
}

static bool add_elements(UserUniforms *uniforms, GLuint program, const TextBuilder *es_texts,
                         UserUniform uniform, char *drivers_name, size_t length) {
  bool in_array = drop_suffix(drivers_name, "[0]");
  for (; uniform.element < length; uniform.element++) {
    char index[24] = "", drivers_element[NAME_SIZE + sizeof index];
    if (in_array) {
      snprintf(index, sizeof index, "[%zu]", uniform.element);
      snprintf(uniform.element_name, sizeof uniform.element_name, "%s%s", uniform.name, index);
    }
    snprintf(drivers_element, sizeof drivers_element, "%s%s", drivers_name, index);
    uniform.location = glGetUniformLocation(program, drivers_element);
    if (uniform.location < 0) continue;
    if (es_texts)
      read_initial_value(&uniform, es_texts, drivers_element);
    else
      ask_for_initial_value(&uniform, program);
    if (!array_push(NULL, uniforms, uniform)) return false;
  }
  return true;
}

// The stage that names the uniform, of which `name` may be a field or an element.
static const StageSource *stage_of(const Shader *shader, const char *name, char variable[128]) {
  text_copy(variable, 128, name, (size_t)glsl_token_at(name).size);
  const StageSource *stages = shader->description.stages;
  const char *vertex = stages[STAGE_VERTEX].text;
  bool in_vertex = vertex && (!stages[STAGE_FRAGMENT].text || glsl_line_of(vertex, variable));
  return &stages[in_vertex ? STAGE_VERTEX : STAGE_FRAGMENT];
}

static bool locate(const Shader *shader, const char *name, Error *error) {
  char variable[128];
  return glsl_locate_name(stage_of(shader, name, variable), variable, error);
}

static bool has_initializer(const Shader *shader, const char *name) {
  char variable[128];
  const char *text = stage_of(shader, name, variable)->text;
  GlslToken next = glsl_token_after(glsl_declaration_of(text, variable).name);
  return glsl_is(glsl_is(next, "[") ? glsl_token_after(glsl_closing(next)) : next, "=");
}

static bool refuse_type(const Shader *shader, const char *name, bool in_block, Error *error) {
  error_set(error, FAULT_SCENE, "the uniform '%s' %s", name,
            in_block
                ? "is in a uniform block, which a script cannot fill; declare each member as a "
                  "uniform of its own"
                : "has a type that a script cannot fill; use numbers, vectors, square matrices, "
                  "sampler2D or samplerCube");
  return locate(shader, name, error);
}

bool user_uniforms_find(UserUniforms *uniforms, GLuint program, const TextBuilder *es_texts,
                        const Shader *shader, Error *error) {
  GLint count = 0;
  glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
  for (GLuint i = 0; i < (GLuint)count; i++) {
    UserUniform uniform = {0};
    GLint length = 0, block = 0;
    GLenum type = 0;
    char drivers_name[NAME_SIZE] = "";
    glGetActiveUniform(program, i, sizeof drivers_name, NULL, &length, &type, drivers_name);
    memcpy(uniform.name, drivers_name, sizeof uniform.name);
    text_remove(uniform.name, TRANSLATOR_MARK);
    glGetActiveUniformsiv(program, 1, &i, GL_UNIFORM_BLOCK_INDEX, &block);
    if (!strncmp(uniform.name, "mc_", 3) || !strncmp(uniform.name, "gl_", 3) ||
        !strncmp(uniform.name, "Mooncube", 8))
      continue;
    uniform.type = block < 0 ? type_of(type) : NULL;
    if (!uniform.type) return refuse_type(shader, uniform.name, block >= 0, error);
    drop_suffix(uniform.name, "[0]");
    drop_suffix(uniform.name, GLSL_RENAMED);
    uniform.automatic = automatic_uniform_named(uniform.name);
    uniform.has_initializer = has_initializer(shader, uniform.name);
    if (!add_elements(uniforms, program, es_texts, uniform, drivers_name, (size_t)length))
      return budget_exceeded(NULL, error);
  }
  return true;
}

// A colour serves as a vec3 and a vec3 as a vec4, and a mat4 as a smaller matrix. False if the
// value does not fit.
static bool convert(const UniformType *type, const double *given, size_t count,
                    double numbers[16]) {
  size_t size = type->size;
  if (type->holds == HOLDS_MATRIX && count == 16) {
    size_t side = (size_t)sqrt((double)size);
    for (size_t i = 0; i < size; i++) numbers[i] = given[i / side * 4 + i % side];
    return true;
  }
  bool vector = type->holds != HOLDS_MATRIX && size > 1;
  if (count != size && !(vector && count <= 4)) return false;
  for (size_t i = 0; i < size; i++) numbers[i] = count == 1 ? given[0] : i == 3;
  memcpy(numbers, given, (count < size ? count : size) * sizeof *given);
  return true;
}

// The value that was set for this element alone, or else for the whole uniform. May be NULL.
static const Uniform *value_for(const UserUniform *uniform, const Material *material) {
  const Uniform *own = material_uniform(material, uniform->element_name);
  return own ? own : material_uniform(material, uniform->name);
}

// Overwrites `numbers` with the part of the value that belongs to this element, if it has one.
static bool fits(const UserUniform *uniform, const Uniform *value, double numbers[16]) {
  if (uniform->type->holds == HOLDS_PICTURE || value->texture)
    return uniform->type->holds == HOLDS_PICTURE && value->texture &&
           texture_is_cube_map(value->texture) == (uniform->type->id == GL_SAMPLER_CUBE);
  bool whole_array = uniform->element_name[0] && !strcmp(value->name, uniform->name);
  if (!whole_array) return convert(uniform->type, value->numbers, value->count, numbers);
  size_t width = value->entries ? value->count / value->entries : uniform->type->size;
  size_t first = uniform->element * width;
  return value->count % width == 0 &&
         (first >= value->count || convert(uniform->type, value->numbers + first, width, numbers));
}

bool user_uniforms_check(const UserUniforms *uniforms, const Scene *scene, const Material *material,
                         Error *error) {
  for (size_t i = 0; i < uniforms->count; i++) {
    const UserUniform *uniform = &uniforms->items[i];
    const Uniform *value = value_for(uniform, material);
    double numbers[16];
    if (!value || fits(uniform, value, numbers)) continue;
    char amount[32];
    snprintf(amount, sizeof amount, "%zu number%s", value->count, value->count == 1 ? "" : "s");
    const char *given = !value->texture                       ? amount
                        : texture_is_cube_map(value->texture) ? "a cube map"
                        : uniform->type->id == GL_SAMPLER_CUBE
                            ? "one picture; use texture{faces = ...}"
                            : "a texture";
    error_set(error, FAULT_SCENE, "the shader declares '%s' as %s%s, but it was given %s",
              uniform->name, uniform->type->name, uniform->element_name[0] ? "[]" : "", given);
    return scene_locate(scene, value->source, error);
  }
  return true;
}

static void set_numbers(const UserUniform *uniform, const double numbers[16]) {
  GLfloat floats[16];
  GLint ints[16];
  GLuint naturals[16];
  for (size_t i = 0; i < 16; i++) {
    floats[i] = (GLfloat)numbers[i];
    ints[i] = (GLint)fmax(INT32_MIN, fmin(numbers[i], INT32_MAX));
    naturals[i] = (GLuint)fmax(0, fmin(numbers[i], UINT32_MAX));
  }
  void (*const set_floats[])(GLint, GLsizei, const GLfloat *) = {glUniform1fv, glUniform2fv,
                                                                 glUniform3fv, glUniform4fv};
  void (*const set_ints[])(GLint, GLsizei, const GLint *) = {glUniform1iv, glUniform2iv,
                                                             glUniform3iv, glUniform4iv};
  void (*const set_uints[])(GLint, GLsizei, const GLuint *) = {glUniform1uiv, glUniform2uiv,
                                                               glUniform3uiv, glUniform4uiv};
  GLint at = uniform->location;
  size_t size = uniform->type->size;
  switch (uniform->type->holds) {
  case HOLDS_FLOATS: set_floats[size - 1](at, 1, floats); break;
  case HOLDS_INTS: set_ints[size - 1](at, 1, ints); break;
  case HOLDS_UINTS: set_uints[size - 1](at, 1, naturals); break;
  default:
    (size == 4   ? glUniformMatrix2fv
     : size == 9 ? glUniformMatrix3fv
                 : glUniformMatrix4fv)(at, 1, GL_FALSE, floats);
  }
}

// A sampler that was given nothing takes the material's texture, or its second if the name says so.
static const Texture *picture_named(const char *name, const Uniform *value,
                                    const Material *material) {
  if (value) return value->texture;
  if (!strcmp(name, "iChannel2") || !strcmp(name, "iChannel3")) return NULL;
  bool second =
      name[strlen(name) - 1] == '2' || !strcmp(name, "iChannel1") || !strcmp(name, "u_tex1");
  return second ? material->texture2 : material->texture;
}

static const Texture *channel_picture(size_t channel, const Material *material) {
  char name[32];
  snprintf(name, sizeof name, "iChannel%zu", channel);
  return picture_named(name, material_uniform(material, name), material);
}

// Whether anything gives it a value. One element speaks for its whole array.
static bool is_set(const UserUniform *uniform, const Material *material) {
  size_t size = strcspn(uniform->name, "[");
  for (size_t i = 0; i < material->uniforms.count; i++) {
    const char *name = material->uniforms.items[i].name;
    if (!strcmp(name, uniform->name) || (!strncmp(name, uniform->name, size) && name[size] == '['))
      return true;
  }
  if (uniform->type->id == GL_SAMPLER_2D) return picture_named(uniform->name, NULL, material);
  return uniform->automatic || uniform->has_initializer;
}

void user_uniforms_notice_unset(const UserUniforms *uniforms, const Material *material,
                                bool is_effect, Map *told, const Host *host) {
  for (size_t i = 0; i < uniforms->count; i++) {
    UserUniform *uniform = &uniforms->items[i];
    char variable[128];
    if (uniform->element > 0 || is_set(uniform, material) ||
        (is_effect && uniform->type->id == GL_SAMPLER_2D))
      continue;
    const char *text = stage_of(material->shader, uniform->name, variable)->text;
    if (!glsl_find(text, variable).size) continue; // it is ours
    uint64_t key = hash_text(material->shader->hash, uniform->name);
    if (map_get(told, key) || !map_put(NULL, told, key, told)) continue;
    Error notice;
    error_set(&notice, FAULT_SCENE,
              "nothing sets the uniform '%s', so it is %s; set it in the material's uniforms",
              uniform->name, uniform->type->holds == HOLDS_PICTURE ? "white" : "0");
    locate(material->shader, uniform->name, &notice);
    host->notice(host->context, &notice);
  }
}

// In an effect, a sampler that has nothing else has the picture, so a tutorial's name for it works.
static void bind_sampler(const UserUniform *uniform, const Uniform *value, const Material *material,
                         const EffectPictures *effect, Textures *textures, unsigned unit) {
  const char *name = uniform->name;
  const Texture *texture = picture_named(name, value, material);
  if (uniform->type->id == GL_SAMPLER_CUBE)
    textures_bind_cube_map(textures, texture, unit);
  else if (effect && !value && !strcmp(name, "depth"))
    textures_bind_drawn(textures, effect->depth, FILTER_NEAREST, unit);
  else if (effect && !value && !strcmp(name, "previous"))
    textures_bind_drawn(textures, effect->previous, FILTER_LINEAR, unit);
  else if (effect && !value && !strcmp(name, "original"))
    textures_bind_drawn(textures, effect->original, FILTER_LINEAR, unit);
  else if (effect && !value && (!texture || !strcmp(name, "picture")))
    textures_bind_drawn(textures, effect->picture, FILTER_LINEAR, unit);
  else
    textures_bind(textures, texture, unit);
}

void user_uniforms_apply(const UserUniforms *uniforms, const Material *material,
                         const DrawFacts *facts, Textures *textures) {
  unsigned unit = shader_replaces_shading(material->shader) ? UNIT_TEXTURE : UNIT_USER;
  for (size_t i = 0; i < uniforms->count; i++) {
    const UserUniform *uniform = &uniforms->items[i];
    const Uniform *value = value_for(uniform, material);
    if (uniform->type->holds == HOLDS_PICTURE) {
      bind_sampler(uniform, value, material, facts->effect, textures, unit);
      glUniform1i(uniform->location, (GLint)unit++);
      continue;
    }
    double numbers[16], automatic[16];
    memcpy(numbers, uniform->initial, sizeof numbers);
    const Texture *picture = uniform->automatic == AUTOMATIC_CHANNEL_SIZE
                                 ? channel_picture(uniform->element, material)
                                 : NULL;
    size_t count =
        value ? 0 : automatic_uniform_value(uniform->automatic, facts, picture, automatic);
    if (value) fits(uniform, value, numbers);
    if (count) convert(uniform->type, automatic, count, numbers);
    set_numbers(uniform, numbers);
  }
}
