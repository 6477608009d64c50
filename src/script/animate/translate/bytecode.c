#include "script/animate/translate/bytecode.h"

#include <string.h>

// The signature, the format's checks and the number of upvalues.
enum { HEADER_SIZE = 16 + sizeof(lua_Integer) + sizeof(lua_Number) };
enum { TYPE_BITS = 4, VARIANT_FLOAT = 1, VARIANT_TRUE = 1, ABSOLUTE_LINE = -128 };

// The dump is our own Lua's, so it needs no checks.
typedef struct {
  const char *at;
  Budget *budget;
  bool failed;
} Cursor;

static const char *skip(Cursor *cursor, size_t size) { return (cursor->at += size) - size; }
static int read_byte(Cursor *cursor) { return (uint8_t)*skip(cursor, 1); }

static size_t read_size(Cursor *cursor) {
  size_t size = 0;
  for (int byte = 0; byte < 0x80;) {
    byte = read_byte(cursor);
    size = size << 7 | (byte & 0x7F);
  }
  return size;
}

static const char *read_string(Cursor *cursor, size_t *size) {
  *size = read_size(cursor);
  if (*size) --*size;
  return skip(cursor, *size);
}

static Code decode(const char *bytes) {
  uint32_t word;
  memcpy(&word, bytes, sizeof word);
  Code code = {word & 0x7F,       (int)(word >> 7 & 0xFF), (int)(word >> 16 & 0xFF),
               (int)(word >> 24), .bx = (int)(word >> 15), .k = word >> 15 & 1};
  code.signed_b = code.b - 0x7F;
  code.signed_c = code.c - 0x7F;
  code.signed_bx = code.bx - 0xFFFF;
  code.jump = (int)(word >> 7) - 0xFFFFFF;
  return code;
}

static Constant read_constant(Cursor *cursor) {
  int tag = read_byte(cursor), variant = tag >> TYPE_BITS;
  Constant constant = {.type = tag & ((1 << TYPE_BITS) - 1), .number = variant == VARIANT_TRUE};
  if (constant.type == LUA_TSTRING) {
    constant.text = read_string(cursor, &constant.size);
  } else if (constant.type == LUA_TNUMBER && variant == VARIANT_FLOAT) {
    memcpy(&constant.number, skip(cursor, sizeof(lua_Number)), sizeof(lua_Number));
  } else if (constant.type == LUA_TNUMBER) {
    lua_Integer integer;
    memcpy(&integer, skip(cursor, sizeof integer), sizeof integer);
    constant.number = (double)integer;
    constant.is_integer = true;
  }
  return constant;
}

// Each instruction has a step from the line before, or else the next of the absolute lines.
static void read_lines(Cursor *cursor, Bytecode *bytecode, int line) {
  size_t count = read_size(cursor);
  const char *steps = skip(cursor, count);
  read_size(cursor);
  for (size_t i = 0; i < count; i++) {
    if ((int8_t)steps[i] == ABSOLUTE_LINE) {
      read_size(cursor);
      line = (int)read_size(cursor);
    } else {
      line += (int8_t)steps[i];
    }
    if (bytecode && i < bytecode->code.count) bytecode->code.items[i].line = line;
  }
}

// With no `bytecode`, it only passes over one.
// NOLINTNEXTLINE(misc-no-recursion): as deep as Lua lets functions nest
static void read_function(Cursor *cursor, Bytecode *bytecode) {
  size_t unused;
  read_string(cursor, &unused);
  int first_line = (int)read_size(cursor);
  read_size(cursor);
  const uint8_t *sizes = (const uint8_t *)skip(cursor, 3);
  if (bytecode) bytecode->parameter_count = sizes[0];
  if (bytecode) bytecode->register_count = sizes[2];
  for (size_t left = read_size(cursor); left > 0; left--) {
    Code code = decode(skip(cursor, sizeof(uint32_t)));
    cursor->failed |= bytecode && !array_push(cursor->budget, &bytecode->code, code);
  }
  for (size_t left = read_size(cursor); left > 0; left--) {
    Constant constant = read_constant(cursor);
    cursor->failed |= bytecode && !array_push(cursor->budget, &bytecode->constants, constant);
  }
  skip(cursor, 3 * read_size(cursor)); // the upvalues
  for (size_t left = read_size(cursor); left > 0; left--) read_function(cursor, NULL);
  read_lines(cursor, bytecode, first_line);
  for (size_t left = read_size(cursor); left > 0; left--) { // the locals
    read_string(cursor, &unused);
    read_size(cursor);
    read_size(cursor);
  }
  for (size_t left = read_size(cursor); left > 0; left--) read_string(cursor, &unused);
}

static int append(lua_State *L, const void *bytes, size_t size, void *dump) {
  return !bytes_append(scene_of(L)->budget, dump, bytes, size);
}

bool bytecode_read(lua_State *L, Bytecode *bytecode) {
  if (lua_dump(L, append, &bytecode->dump, false)) return false;
  Cursor cursor = {bytecode->dump.items + HEADER_SIZE, scene_of(L)->budget, false};
  read_function(&cursor, bytecode);
  return !cursor.failed;
}

void bytecode_free(Bytecode *bytecode) {
  array_free(&bytecode->dump);
  array_free(&bytecode->code);
  array_free(&bytecode->constants);
}
