#include "script/animate/translate/interpreter.h"

#include <string.h>

#include "script/animate/translate/builtins.h"
#include "script/animate/translate/frame.h"
#include "script/animate/translate/operators.h"
#include "script/animate/translate/tables.h"

enum { MOST_DEPTH = 12, MOST_ROUNDS = 4096, EVENT_SUBTRACT = 7 };

static Value constant_at(const Frame *frame, int place) {
  Translator *t = frame->t;
  Constant given = frame->callee.bytecode.constants.items[place];
  if (given.type == LUA_TNIL) return value_of_kind(VALUE_NIL);
  if (given.type == LUA_TSTRING) return text_of_size(t, given.text, given.size);
  if (given.type == LUA_TBOOLEAN) return boolean_of(constant(t, given.number));
  if (given.is_integer && fabs(given.number) > LARGEST_INTEGER) return value_of_kind(VALUE_OTHER);
  return number_of(constant(t, given.number), given.is_integer ? REF_TRUE : REF_FALSE);
}

static Value register_or_constant(const Frame *frame, Code code) {
  return code.k ? constant_at(frame, code.c) : frame->registers[code.c];
}

static Value upvalue_at(const Frame *frame, int place) {
  return read_input(frame->t, FROM_UPVALUE, frame->callee.input, (TableKey){NULL, place + 1},
                    REF_ONE);
}

static void refuse_upvalue(const Frame *frame, int place) {
  Translator *t = frame->t;
  inputs_push_first(t->lua, t->inputs, frame->callee.input, TYPE_FUNCTION);
  refuse(t, "sets '%s', which is not the child's own", lua_getupvalue(t->lua, -1, place + 1));
  lua_pop(t->lua, 2);
}

static Code code_at(const Frame *frame, int place) {
  return frame->callee.bytecode.code.items[place];
}

static void jump(Frame *frame, Ref condition, int target) {
  if (target >= frame->next)
    frame_branch(frame, condition, target);
  else if (condition != REF_FALSE)
    refuse(frame->t, "has a loop that is no 'for'");
}

// The jump that follows a test is taken if the test gives `k`.
static void test(Frame *frame, Code code, Ref truth) {
  int offset = code_at(frame, frame->next++).jump;
  jump(frame, code.k ? truth : TERM(frame->t, NOT, truth), frame->next + offset);
}

static Ref outcome_of(const Frame *frame, Code code) {
  Translator *t = frame->t;
  Value a = frame->registers[code.a], immediate = integer_of(t, code.signed_b);
  switch (code.opcode) {
  case BC_EQ: return compare(t, LUA_OPEQ, a, frame->registers[code.b]);
  case BC_LT: return compare(t, LUA_OPLT, a, frame->registers[code.b]);
  case BC_LE: return compare(t, LUA_OPLE, a, frame->registers[code.b]);
  case BC_EQK: return compare(t, LUA_OPEQ, a, constant_at(frame, code.b));
  case BC_EQI: return compare(t, LUA_OPEQ, a, immediate);
  case BC_LTI: return compare(t, LUA_OPLT, a, immediate);
  case BC_LEI: return compare(t, LUA_OPLE, a, immediate);
  case BC_GTI: return compare(t, LUA_OPLT, immediate, a);
  case BC_GEI: return compare(t, LUA_OPLE, immediate, a);
  default: return truth_of(t, a);
  }
}

// From register `first`: one fewer than `count`, or with a `count` of 0 all up to the top.
static Values values_from(const Frame *frame, int first, int count) {
  Values values = {.count = count ? count - 1 : frame->top - first};
  if (values.count > MOST_VALUES) return just(refuse(frame->t, "passes too many values at once"));
  memcpy(values.at, frame->registers + first, (size_t)values.count * sizeof(Value));
  return values;
}

// `count` is as for values_from.
static void take_results(Frame *frame, int first, int count, const Values *results) {
  if (!count && results->is_ragged) refuse(frame->t, "passes on a number of results that varies");
  frame->top = first + results->count;
  for (int i = 0; i < (count ? count - 1 : results->count); i++)
    frame->registers[first + i] = i < results->count ? results->at[i] : value_of_kind(VALUE_NIL);
}

// The registers are the counter, the limit, the step and the script's copy of the counter.
static bool loop_goes_on(const Frame *frame, const Value loop[4]) {
  double numbers[3];
  for (int i = 0; i < 3; i++) numbers[i] = graph_term(&frame->t->graph, loop[i].parts[0]).value;
  return numbers[2] > 0 ? numbers[0] <= numbers[1] : numbers[0] >= numbers[1];
}

static void begin_loop(Frame *frame, Code code) {
  Translator *t = frame->t;
  Value *loop = frame->registers + code.a;
  double numbers[3], are_integers[3] = {0};
  for (int i = 0; i < 3; i++) {
    Value bound = as_number(t, loop[i]);
    if (!pin(t, bound.parts[0], &numbers[i]) ||
        (i != 1 && !pin(t, bound.parts[1], &are_integers[i])))
      refuse(t, "has a 'for' whose bounds differ between children");
  }
  // A pin cannot tell 0 from -0, so a float start is left as it is.
  Ref start = as_number(t, loop[0]).parts[0],
      is_integer = constant(t, are_integers[0] * are_integers[2]);
  if (!((numbers[1] - numbers[0]) / numbers[2] < MOST_ROUNDS) || numbers[2] == 0)
    refuse(t, "has a 'for' of more than %d rounds", MOST_ROUNDS);
  for (int i = 0; i < 3; i++) loop[i] = number_of(constant(t, numbers[i]), is_integer);
  loop[3] = is_integer == REF_TRUE ? loop[0] : float_of(start);
  if (!loop_goes_on(frame, loop)) jump(frame, REF_TRUE, frame->next + code.bx + 1);
}

static void repeat_loop(Frame *frame, Code code) {
  Value *loop = frame->registers + code.a;
  loop[3] = loop[0] = operate(frame->t, LUA_OPADD, loop[0], loop[2]);
  if (loop_goes_on(frame, loop)) frame->next -= code.bx;
}

// The registers are the iterator, its two arguments, one to close, and its results.
static void repeat_iteration(Frame *frame, Code code) {
  Translator *t = frame->t;
  Value *loop = frame->registers + code.a;
  Ref is_over = compare(t, LUA_OPEQ, loop[4], value_of_kind(VALUE_NIL));
  if (loop[3].kind != VALUE_NIL || (is_over != REF_TRUE && is_over != REF_FALSE))
    refuse(t, "has a 'for' whose length may differ between children");
  loop[2] = loop[4];
  if (is_over == REF_FALSE) frame->next -= code.bx;
}

// Lua makes `x - 1` into `x + -1`, and tells only a metamethod what was written.
static Value add_immediate(const Frame *frame, Code code) {
  Translator *t = frame->t;
  Value x = frame->registers[code.b];
  if (code.signed_c || code_at(frame, frame->next).c != EVENT_SUBTRACT || x.kind == VALUE_NUMBER)
    return operate(t, LUA_OPADD, x, integer_of(t, code.signed_c));
  if (x.kind == VALUE_CHOICE) return refuse(t, "takes 0 from what may be no number");
  return operate(t, LUA_OPSUB, x, integer_of(t, 0));
}

// What an instruction puts in register A, if that is all that it does.
static bool evaluate(Frame *frame, Code code, Value *result) {
  Translator *t = frame->t;
  Value b = frame->registers[code.b], c = frame->registers[code.c];
  int opcode = (int)code.opcode;
  if (opcode >= BC_ADDK && opcode < BC_SHRI) {
    *result = operate(t, opcode - BC_ADDK, b, constant_at(frame, code.c));
    return true;
  }
  if (opcode >= BC_ADD && opcode < BC_MMBIN) {
    *result = operate(t, opcode - BC_ADD, b, c);
    return true;
  }
  switch (code.opcode) {
  case BC_MOVE: *result = b; break;
  case BC_LOADI: *result = integer_of(t, code.signed_bx); break;
  case BC_LOADF: *result = float_of(constant(t, code.signed_bx)); break;
  case BC_LOADK: *result = constant_at(frame, code.bx); break;
  case BC_LOADFALSE: *result = boolean_of(REF_FALSE); break;
  case BC_LOADTRUE: *result = boolean_of(REF_TRUE); break;
  case BC_GETUPVAL: *result = upvalue_at(frame, code.b); break;
  case BC_GETTABUP:
    *result = get_index(t, upvalue_at(frame, code.b), constant_at(frame, code.c));
    break;
  case BC_GETTABLE: *result = get_index(t, b, c); break;
  case BC_GETI: *result = get_index(t, b, integer_of(t, code.c)); break;
  case BC_GETFIELD: *result = get_index(t, b, constant_at(frame, code.c)); break;
  case BC_NEWTABLE: *result = table_make(t); break;
  case BC_ADDI: *result = add_immediate(frame, code); break;
  case BC_SHRI: *result = operate(t, LUA_OPSHR, b, integer_of(t, code.signed_c)); break;
  case BC_SHLI: *result = operate(t, LUA_OPSHL, integer_of(t, code.signed_c), b); break;
  case BC_UNM: *result = operate(t, LUA_OPUNM, b, b); break;
  case BC_BNOT: *result = operate(t, LUA_OPBNOT, b, b); break;
  case BC_NOT: *result = boolean_of(TERM(t, NOT, truth_of(t, b))); break;
  case BC_LEN: *result = get_length(t, b); break;
  default: return false;
  }
  return true;
}

// NOLINTNEXTLINE(misc-no-recursion): MOST_DEPTH deep
static void call(Frame *frame, Code code) {
  bool iterates = code.opcode == BC_TFORCALL;
  Values arguments = values_from(frame, code.a + 1, iterates ? 3 : code.b);
  Values results = interpret_call(frame->t, frame->registers[code.a], &arguments);
  if (code.opcode == BC_TAILCALL)
    frame_return(frame, &results);
  else
    take_results(frame, iterates ? code.a + 4 : code.a, code.c + iterates, &results);
}

static void set_list(Frame *frame, Code code) {
  int count = code.b ? code.b : frame->top - code.a - 1;
  for (int i = 1; i <= count; i++)
    set_index(frame->t, frame->registers[code.a], integer_of(frame->t, code.c + i),
              frame->registers[code.a + i]);
}

// NOLINTNEXTLINE(misc-no-recursion): MOST_DEPTH deep
static void execute(Frame *frame, Code code) {
  Translator *t = frame->t;
  Value *a = &frame->registers[code.a], b = frame->registers[code.b], before = *a;
  if (evaluate(frame, code, a)) return;
  if (code.opcode >= BC_EQ && code.opcode <= BC_TEST) {
    test(frame, code, outcome_of(frame, code));
    return;
  }
  switch (code.opcode) {
  case BC_LFALSESKIP:
    *a = boolean_of(REF_FALSE);
    jump(frame, REF_TRUE, frame->next + 1);
    break;
  case BC_LOADNIL:
    for (int i = 0; i <= code.b; i++) a[i] = value_of_kind(VALUE_NIL);
    break;
  case BC_SELF:
    *a = get_index(t, b, register_or_constant(frame, code));
    a[1] = b;
    break;
  case BC_SETUPVAL: refuse_upvalue(frame, code.b); break;
  case BC_SETTABUP:
    set_index(t, upvalue_at(frame, code.a), constant_at(frame, code.b),
              register_or_constant(frame, code));
    break;
  case BC_SETTABLE: set_index(t, *a, b, register_or_constant(frame, code)); break;
  case BC_SETI: set_index(t, *a, integer_of(t, code.b), register_or_constant(frame, code)); break;
  case BC_SETFIELD:
    set_index(t, *a, constant_at(frame, code.b), register_or_constant(frame, code));
    break;
  case BC_SETLIST: set_list(frame, code); break;
  case BC_JMP: jump(frame, REF_TRUE, frame->next + code.jump); break;
  case BC_TESTSET:
    *a = b;
    test(frame, code, truth_of(t, b));
    *a = before;
    break;
  case BC_CALL:
  case BC_TAILCALL:
  case BC_TFORCALL: call(frame, code); break;
  case BC_RETURN:
  case BC_RETURN0:
  case BC_RETURN1: {
    Values results = values_from(frame, code.a, code.b);
    frame_return(frame, &results);
    break;
  }
  case BC_FORPREP: begin_loop(frame, code); break;
  case BC_FORLOOP: repeat_loop(frame, code); break;
  case BC_TFORPREP: jump(frame, REF_TRUE, frame->next + code.bx); break;
  case BC_TFORLOOP: repeat_iteration(frame, code); break;
  case BC_MMBIN: // these serve the instruction before, or what is refused elsewhere
  case BC_MMBINI:
  case BC_MMBINK:
  case BC_EXTRAARG:
  case BC_CLOSE:
  case BC_VARARGPREP: break;
  case BC_CONCAT: refuse(t, "joins strings"); break;
  case BC_CLOSURE: refuse(t, "makes a function"); break;
  case BC_VARARG: refuse(t, "uses '...'"); break;
  default: refuse(t, "has a rare instruction of Lua's");
  }
}

// Of the Lua function on top of the stack, which is popped. False if there is no room.
static bool find_callee(Translator *t, int input, Callee *callee) {
  size_t place = 0;
  while (place < t->callees.count && t->callees.items[place].input != input) place++;
  bool found = place < t->callees.count;
  if (!found && array_push(t->graph.budget, &t->callees, (Callee){.input = input})) {
    Callee *added = &t->callees.items[place];
    found = bytecode_read(t->lua, &added->bytecode);
    lua_Debug function;
    lua_pushvalue(t->lua, -1);
    lua_getinfo(t->lua, ">S", &function);
    const Chunk *chunk = chunk_named(script_of(t->lua), function.source, function.srclen);
    added->is_users = chunk;
    added->file = chunk ? chunk->file : 0;
  }
  lua_pop(t->lua, 1);
  if (found) *callee = t->callees.items[place];
  return had_room(t, found);
}

// NOLINTNEXTLINE(misc-no-recursion): MOST_DEPTH deep
static Values call_lua(Translator *t, int input, const Values *arguments) {
  Frame frame = {t, .first_waiting = t->waiting.count, .results = just(value_of_kind(VALUE_NEVER))};
  if (!find_callee(t, input, &frame.callee)) return frame.results;
  if (t->depth == MOST_DEPTH)
    return just(refuse(t, "calls functions more than %d deep", MOST_DEPTH));
  for (int i = 0; i < arguments->count && i < frame.callee.bytecode.parameter_count; i++)
    frame.registers[i] = arguments->at[i];
  Ref where = t->where;
  SourceLine source = t->source;
  size_t saved = t->saved.count;
  for (t->depth++; frame_advance(&frame) && take_step(t);) {
    Code code = code_at(&frame, frame.next++);
    if (frame.callee.is_users) t->source = (SourceLine){frame.callee.file, code.line};
    execute(&frame, code);
  }
  t->depth--;
  t->where = where;
  t->source = source;
  t->waiting.count = frame.first_waiting;
  t->saved.count = saved;
  return frame.results;
}

// The curves are written in Lua: see vm.expose. `input` is `ease` itself.
// NOLINTNEXTLINE(misc-no-recursion): MOST_DEPTH deep
static Values call_ease(Translator *t, const Values *arguments, int input) {
  if (arguments->at[0].kind != VALUE_TEXT) return just(refuse(t, "has an easing that varies"));
  Value share = as_number(t, arguments->at[1]);
  guard(t, TERM(t, EQUAL, share.parts[0], share.parts[0]));
  return interpret_call(t, read_input(t, FROM_UPVALUE, input, (TableKey){NULL, 2}, REF_ONE),
                        &(Values){{arguments->at[0], share}, .count = 2});
}

// The function comes before its arguments.
// NOLINTNEXTLINE(misc-no-recursion): MOST_DEPTH deep
static Values apply_call(Translator *t, const Values *all, int unused) {
  (void)unused;
  Value function = all->at[0];
  Values arguments = {.count = all->count - 1};
  memcpy(arguments.at, all->at + 1, (size_t)arguments.count * sizeof(Value));
  if (function.kind == VALUE_METHOD) return builtin_call(t, function, &arguments);
  if (function.kind != VALUE_FUNCTION) return just(reject(t, function, "calls"));
  inputs_push_first(t->lua, t->inputs, function.id, TYPE_FUNCTION);
  if (!lua_iscfunction(t->lua, -1)) return call_lua(t, function.id, &arguments);
  if (arguments.count != 2 || !builtin_is_ease(t->lua))
    return builtin_call(t, function, &arguments);
  lua_pop(t->lua, 1);
  return each_case(t, call_ease, &arguments, 2, function.id);
}

// NOLINTNEXTLINE(misc-no-recursion): MOST_DEPTH deep
Values interpret_call(Translator *t, Value function, const Values *arguments) {
  if (arguments->count == MOST_VALUES) return just(refuse(t, "passes too many values at once"));
  Values all = {{function}, .count = arguments->count + 1};
  memcpy(all.at + 1, arguments->at, (size_t)arguments->count * sizeof(Value));
  return each_case(t, apply_call, &all, 1, 0);
}
