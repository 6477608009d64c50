// A graph as steps on numbered columns: those for once a frame, and those for each block of
// children.
#pragma once

#include "script/animate/graph/graph.h"

// A column of a block, from 0 up. Below 0 it is ~n, for the nth of the numbers that all share.
typedef int32_t Slot;

typedef struct {
  Operation operation;
  int32_t detail;
  Slot result, operands[MOST_OPERANDS];
  SourceLine source;
} Instruction;

typedef ARRAY(Instruction) Instructions;

// A zeroed one does nothing.
typedef struct {
  Instructions each_frame, each_block;
  ARRAY(double) shared; // a group of lanes for each, with the constants filled in
  ARRAY(Slot) results;
  size_t column_count;
} Program;

// Has all the guards, and whatever else `results` need. False if memory runs out.
bool program_build(Program *program, const Graph *graph, const Ref *results, size_t count);
void program_free(Program *program);
