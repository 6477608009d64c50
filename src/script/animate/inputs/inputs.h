// Finds a function's inputs, reads them in each frame, and sees when they need another program.
#pragma once

#include "script/animate/inputs/input.h"

// Call it before any of the user's code has run.
void inputs_open(lua_State *L);

// These two may raise only for lack of time or of memory for Lua.
// Finds or adds an input, and reads it if it is new. Below 0 if there is no room.
int inputs_add(lua_State *L, Inputs *inputs, Origin origin, int parent, TableKey key);
// Reads them all again. False if memory runs out.
bool inputs_refresh(lua_State *L, Inputs *inputs);

// With `exactly`, a type that is gone also counts as a change.
bool inputs_fit_program(const Inputs *inputs, bool exactly);

// Keeps the value on top of the stack alive as long as the inputs, and pops it.
void inputs_keep(lua_State *L, const Inputs *inputs);

void inputs_clear(Inputs *inputs);

// The `detail` of an OP_LOOKUP.
static inline int32_t lookup_detail(int input, Part part) { return input * PART_COUNT + (int)part; }

// A row that is not there gives 0.
static inline void inputs_look_up(const Inputs *inputs, int32_t detail, Column rows, size_t count,
                                  double *restrict lanes) {
  const ScriptInput *input = &inputs->all.items[detail / PART_COUNT];
  const double *column = input->parts[detail % PART_COUNT].items;
  double end = (double)input->parts[detail % PART_COUNT].count;
  for (size_t i = 0; i < count; i++) {
    double row = column_at(rows, i);
    lanes[i] = row >= 0 && row < end ? column[(int32_t)row] : 0;
  }
}
