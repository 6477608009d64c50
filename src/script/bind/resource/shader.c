// Shaders, from files and from strings. They are compiled later, by the renderer.
#include <string.h>

#include "base/text.h"
#include "glsl/include.h"
#include "glsl/token.h"
#include "script/bind/resource/resource.h"
#include "script/diagnostics/hints.h"
#include "script/sandbox/sandbox.h"

enum { NAMED_ATTRIBUTES = STAGE_COUNT, NAMED_SURFACE };
static const char *const ARG_NAMES[] = {"vertex", "fragment", "attributes", "surface", NULL};
static const char *const ATTRIBUTES[] = {"position", "normal", "color", "uv", NULL};

static bool is_glsl(const char *text) {
  return glsl_has_function(text, "main") || glsl_has_function(text, "mainImage") ||
         glsl_has_includes(text);
}

// Lua turns the line ends inside a long string into "\n", whatever the file has.
static bool starts_with(const char *code, const char *text) {
  for (; *text; text++) {
    if (code[0] == '\r' && code[1] == '\n') code++;
    if (*code++ != *text) return false;
  }
  return true;
}

// Where `text` begins in the script: the last such line up to the call, or else the first after.
static int find_first_line(lua_State *L, SourceLine call, const char *text) {
  const Chunk *chunk = chunk_at(script_of(L), call);
  int line = 1, found = 0;
  for (size_t i = 0; chunk && i < chunk->text.count && !(found && line > call.line); i++) {
    vm_poll(L);
    if (starts_with(chunk->text.items + i, text)) found = line;
    line += chunk->text.items[i] == '\n';
  }
  return found ? found : call.line;
}

// Leaves the strings that the result points at on the stack.
static StageSource read_file(lua_State *L, Arg arg) {
  Path path;
  sandbox_path(L, arg.index, &path);
  const char *file = lua_pushstring(L, path.text);
  if (sandbox_read(L, file) != READ_OK) vm_fail(L, "%s", lua_tostring(L, -1));
  size_t size;
  const char *text = lua_tolstring(L, -1, &size);
  if (text_is_wide(text, size)) vm_fail(L, "%s is UTF-16 text; save it as UTF-8", file);
  if (strlen(text) != size) vm_fail(L, "%s is not text, so it cannot be a shader", file);
  return (StageSource){text + text_bom_size(text, size), file, .first_line = 1};
}

static StageSource read_stage(lua_State *L, Arg arg, SourceLine call, bool is_surface) {
  if (lua_isnil(L, arg.index)) return (StageSource){0};
  const char *text = read_text(L, arg);
  if (is_glsl(text) || (is_surface && strpbrk(text, "\n;{")))
    return (StageSource){text, scene_file_name(scene_of(L), call),
                         .first_line = find_first_line(L, call, text)};
  if (glsl_has_function(text, "surface") && strchr(text, '{'))
    arg_fail(L, arg, "has a surface function and no main(); write shader{surface = ...}");
  if (strpbrk(text, "\n;{")) arg_fail(L, arg, "looks like GLSL, but has no main()");
  return read_file(L, arg);
}

static int construct(lua_State *L) {
  limit_arguments(L, 1, "shader(stages)");
  lua_settop(L, 1);
  ShaderDescription description = {.source = vm_source(L)};
  int args = named_args_push(L, ARG(1, "shader"), ARG_NAMES);
  int names = named_args_push(L, ARG(args + NAMED_ATTRIBUTES, "attributes"), ATTRIBUTES);
  for (int i = 0; i < ATTRIBUTE_COUNT; i++)
    if (!lua_isnil(L, names + i))
      description.attributes[i] = read_text(L, ARG(names + i, "an attribute's name"));

  bool has_stages = !lua_isnil(L, args + STAGE_VERTEX) || !lua_isnil(L, args + STAGE_FRAGMENT);
  description.is_surface = !lua_isnil(L, args + NAMED_SURFACE);
  if (!has_stages && !description.is_surface)
    vm_fail(L, "shader needs vertex = ..., fragment = ... or both, or else surface = ...");
  if (has_stages && description.is_surface)
    vm_fail(
        L,
        "a surface goes into Mooncube's own stages, so it cannot be given with vertex or fragment");
  size_t size = 0;
  for (int i = 0; i < STAGE_COUNT; i++) {
    int named = i == STAGE_FRAGMENT && description.is_surface ? NAMED_SURFACE : i;
    description.stages[i] = read_stage(L, ARG(args + named, ARG_NAMES[named]), description.source,
                                       description.is_surface);
    if (description.stages[i].text) size += strlen(description.stages[i].text);
  }
  if (lua_isnil(L, args + STAGE_VERTEX) && !lua_isnil(L, args + NAMED_ATTRIBUTES))
    vm_fail(L, "attributes name the inputs of a vertex stage, and this shader has none");

  refs_make_room(L, size);
  ref_create(L, CLASS_SHADER);
  ref_adopt(L, shader_create(&scene_of(L)->resources, &description, script_of(L)->setup.host,
                             vm_error(L)));
  return 1;
}

const Class SHADER_CLASS = {CLASS_SHADER, "shader", .metamethods = REF_METAMETHODS,
                            .globals = {{"shader", construct}},
                            .hint = "; set its values in the material's uniforms"};
