// A Lua 5.4 function's instructions. Lua's own headers for them are private, so they are read from
// what lua_dump writes.
#pragma once

#include "script/vm/vm.h"

// clang-format off
typedef enum {
  BC_MOVE, BC_LOADI, BC_LOADF, BC_LOADK, BC_LOADKX, BC_LOADFALSE, BC_LFALSESKIP, BC_LOADTRUE,
  BC_LOADNIL, BC_GETUPVAL, BC_SETUPVAL, BC_GETTABUP, BC_GETTABLE, BC_GETI, BC_GETFIELD, BC_SETTABUP,
  BC_SETTABLE, BC_SETI, BC_SETFIELD, BC_NEWTABLE, BC_SELF, BC_ADDI,
  BC_ADDK, // and on, in the order of LUA_OPADD to LUA_OPBXOR
  BC_SHRI = BC_ADDK + LUA_OPBXOR + 1, BC_SHLI,
  BC_ADD, // and on, to LUA_OPSHR
  BC_MMBIN = BC_ADD + LUA_OPSHR + 1, BC_MMBINI, BC_MMBINK, BC_UNM, BC_BNOT, BC_NOT, BC_LEN,
  BC_CONCAT, BC_CLOSE, BC_TBC, BC_JMP, BC_EQ, BC_LT, BC_LE, BC_EQK, BC_EQI, BC_LTI, BC_LEI, BC_GTI,
  BC_GEI, BC_TEST, BC_TESTSET, BC_CALL, BC_TAILCALL, BC_RETURN, BC_RETURN0, BC_RETURN1, BC_FORLOOP,
  BC_FORPREP, BC_TFORPREP, BC_TFORCALL, BC_TFORLOOP, BC_SETLIST, BC_CLOSURE, BC_VARARG,
  BC_VARARGPREP, BC_EXTRAARG,
} Opcode;
// clang-format on

// With every field that its opcode may have, under Lua's names for them.
typedef struct {
  Opcode opcode;
  int a, b, c, bx, signed_b, signed_c, signed_bx, jump;
  bool k;
  int line;
} Code;

typedef struct {
  int type; // of Lua
  bool is_integer;
  double number;    // also a boolean's
  const char *text; // in the dump, with no NUL
  size_t size;
} Constant;

// A zeroed one is empty.
typedef struct {
  Bytes dump;
  ARRAY(Code) code;
  ARRAY(Constant) constants;
  int parameter_count, register_count;
} Bytecode;

// Of the Lua function on top of the stack. False if memory runs out; free it in either case.
bool bytecode_read(lua_State *L, Bytecode *bytecode);
void bytecode_free(Bytecode *bytecode);
