#include "lua_host.h"

#include "platform/file.h"
#include "script/diagnostics/failure.h"
#include "script/script.h"

static ReadResult read_file(void *context, const char *path, FileUse use, Budget *budget,
                            Bytes *bytes, Error *error) {
  (void)context;
  (void)use;
  return file_read(path, budget, bytes, error);
}

static void require_done(bool done, const Error *error) {
  if (done) return;
  error_print(error, stderr);
  abort();
}

static void ignore_notice(void *context, const Error *notice) {
  (void)context;
  (void)notice;
}

static Script *the_script(const char *path) {
  static const Host HOST = {.read = read_file, .notice = ignore_notice};
  static const Input INPUT = {0};
  static Budget budget = {.limit = 256 * MEBIBYTE};
  static ScriptOutput output;
  static Script *script;
  if (script) return script;
  Error error;
  ScriptSetup setup = {.path = path,
                       .scene = scene_create(&budget, &error),
                       .output = &output,
                       .input = &INPUT,
                       .host = &HOST};
  script = script_create(&setup, &error);
  require_done(script && script_run(script, &error), &error);
  return script;
}

typedef struct {
  const char *name;
  VmBody *body;
  const uint8_t *data;
  size_t size;
} Call;

static void enter(lua_State *L, void *context) {
  const Call *call = context;
  lua_pushlstring(L, (const char *)call->data, call->size);
  lua_getglobal(L, call->name);
  call->body(L, NULL);
}

void lua_host_call(const char *path, const char *name, VmBody *body, const uint8_t *data,
                   size_t size) {
  Script *script = the_script(path);
  if (vm_call(script, enter, &(Call){name, body, data, size})) return;
  Error error;
  failure_describe(script->lua, script->root, &error);
  require_done(false, &error);
}
