#include "script/inspect.h"

#include "physics/body.h"
#include "script/vm/chunk.h"

bool script_simulates(const Script *script, NodeIndex node) {
  const Body *body = body_of(script->physics, node);
  return body && body->kind == BODY_DYNAMIC;
}

static bool describe(const Chunk *chunk, ScriptSource *source) {
  if (chunk) *source = (ScriptSource){chunk->name + 1, chunk->file, &chunk->text};
  return chunk;
}

bool script_source(const Script *script, size_t index, ScriptSource *source) {
  return index < script->chunks.count && describe(&script->chunks.items[index], source);
}

bool script_source_of(const Script *script, SourceLine line, ScriptSource *source) {
  return describe(chunk_at(script, line), source);
}
