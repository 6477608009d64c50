// The material's side of `uniforms`. The live table itself is in lua/uniforms.lua.
#include <string.h>

#include "base/hash.h"
#include "base/suggest.h"
#include "base/text.h"
#include "glsl/declarations.h"
#include "script/bind/resource/resource.h"
#include "script/vm/embedded_lua.h"

static const char MODULE[] = "mooncube.uniforms";

static ValueText name_of(GlslToken token) {
  ValueText words;
  text_copy(words.text, sizeof words.text, token.start, (size_t)token.size);
  return words;
}

// `best` holds the name that leads.
static void offer(GlslToken token, Suggestion *suggestion, ValueText *best) {
  ValueText name = name_of(token);
  suggestion_offer(suggestion, name.text);
  if (suggestion->best != name.text) return;
  *best = name;
  suggestion->best = best->text;
}

static void offer_uniforms(const char *text, Suggestion *suggestion, ValueText *best) {
  for (GlslDeclaration each = glsl_declarations(text); glsl_next_declaration(&each);)
    if (glsl_is(each.storage, "uniform")) offer(each.name, suggestion, best);
}

static void offer_fields(const char *text, Suggestion *suggestion, ValueText *best) {
  for (GlslToken token = glsl_find(text, "struct"); token.size;
       token = glsl_find(token.start, "struct"))
    for (; token.size && !glsl_is(token, "}"); token = glsl_token_after(token))
      if (glsl_is_any(glsl_token_after(token), "; , [")) offer(token, suggestion, best);
}

static bool is_first_notice(lua_State *L, const Shader *shader, const char *name) {
  lua_Integer key = (lua_Integer)hash_text(shader->hash, name);
  int noticed = push_table(L, TABLE_NOTICED);
  bool first = lua_rawgeti(L, noticed, key) == LUA_TNIL;
  lua_pushboolean(L, true);
  lua_rawseti(L, noticed, key);
  lua_settop(L, noticed - 1);
  return first;
}

void uniform_check_name(lua_State *L, const Material *material, const Uniform *uniform) {
  const Shader *shader = material->shader;
  if (!shader) return;
  // The first part of a name such as lamps[0].power that the source lacks.
  GlslToken part = glsl_token_at(uniform->name);
  while (part.size && shader_mentions(shader, name_of(part).text))
    part = glsl_token_after(glsl_find(part.start, "."));
  ValueText name = name_of(part), best;
  if (!part.size || !is_first_notice(L, shader, name.text)) return;
  bool is_field = part.start > uniform->name;
  Suggestion suggestion = {.typed = name.text};
  for (int stage = 0; stage < STAGE_COUNT; stage++) {
    const char *text = shader->description.stages[stage].text;
    if (text) (is_field ? offer_fields : offer_uniforms)(text, &suggestion, &best);
  }
  vm_notice(L, uniform->source, "the shader has no %s '%s'%s", is_field ? "field" : "uniform",
            name.text, suggestion_hint(&suggestion));
}

// A string is a picture's path if it has an extension, a folder or "builtin:", and else a colour.
static void convert_text(lua_State *L, Arg value) {
  if (strpbrk(read_text(L, value), "./:")) {
    read_texture(L, value);
    return;
  }
  push_color(L, read_color(L, value));
  lua_replace(L, value.index);
}

// convert(value, name): the value as it is kept, and whether it is a texture.
static int call_convert(lua_State *L) {
  Arg value = ARG(1, read_text(L, ARG(2, "a name")));
  if (lua_type(L, 1) == LUA_TSTRING) convert_text(L, value);
  bool is_texture = object_test(L, 1, CLASS_TEXTURE);
  if (lua_type(L, 1) == LUA_TNUMBER)
    read_number(L, value);
  else if (object_test(L, 1, CLASS_VEC3))
    read_vector(L, value);
  else if (object_test(L, 1, CLASS_MAT4))
    read_matrix(L, value);
  else if (!is_texture && !lua_isboolean(L, 1) && !object_test(L, 1, CLASS_COLOR))
    arg_refuse(L, value, "a number, boolean, vector, color, matrix, texture or table of those");
  lua_settop(L, 1);
  lua_pushboolean(L, is_texture);
  return 2;
}

// store(material, name, value): a number, a list of numbers, a texture, or nil to unset it.
static int call_store(lua_State *L) {
  double few[16];
  Uniform uniform = {.name = (char *)read_text(L, ARG(2, "a name")), .numbers = few};
  uniform.source = vm_source(L);
  if (lua_istable(L, 3)) {
    uniform.count = lua_rawlen(L, 3);
    lua_getfield(L, 3, "entries");
    uniform.entries = (size_t)lua_tointeger(L, -1);
    if (uniform.count > COUNT_OF(few))
      uniform.numbers = vm_push_block(L, (uint64_t)uniform.count * sizeof(double));
    for (size_t i = 0; i < uniform.count; i++) {
      lua_rawgeti(L, 3, (lua_Integer)i + 1);
      uniform.numbers[i] = lua_tonumber(L, -1);
      lua_pop(L, 1);
    }
  } else if (lua_type(L, 3) == LUA_TNUMBER) {
    few[uniform.count++] = lua_tonumber(L, 3);
  } else {
    uniform.texture = read_any_texture(L, ARG(3, uniform.name));
  }
  Material *material = ref_self(L, CLASS_MATERIAL);
  size_t before = material->uniforms.count;
  vm_check(L, material_set_uniform(material, &uniform, vm_error(L)));
  if (material->uniforms.count > before) uniform_check_name(L, material, &uniform);
  return 0;
}

// Calls a function of uniforms.lua, which most scripts never need compiled.
static void call_module(lua_State *L, const char *function, int count, int results) {
  if (lua_getfield(L, LUA_REGISTRYINDEX, MODULE) == LUA_TNIL) {
    lua_pushcfunction(L, call_convert);
    lua_pushcfunction(L, call_store);
    embedded_lua_run(L, "table_watch", 0);
    embedded_lua_run(L, "uniforms", 3);
    lua_setfield(L, LUA_REGISTRYINDEX, MODULE);
  }
  lua_pop(L, 1);
  embedded_lua_call(L, MODULE, function, count, results);
}

void uniforms_get(lua_State *L) {
  ref_self(L, CLASS_MATERIAL);
  if (lua_getiuservalue(L, 1, 1) != LUA_TNIL) return;
  lua_pop(L, 1);
  lua_pushvalue(L, 1);
  call_module(L, "create", 1, 1);
  lua_pushvalue(L, -1);
  lua_setiuservalue(L, 1, 1);
}

void uniforms_set(lua_State *L, Arg value) {
  if (!lua_isnil(L, value.index)) read_table(L, value);
  uniforms_get(L);
  lua_pushvalue(L, value.index);
  call_module(L, "replace", 2, 0);
}

void uniforms_update(lua_State *L) {
  bool in_use = lua_getfield(L, LUA_REGISTRYINDEX, MODULE) != LUA_TNIL;
  lua_pop(L, 1);
  if (in_use) call_module(L, "update", 0, 0);
}
