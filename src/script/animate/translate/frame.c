#include "script/animate/translate/frame.h"

#include <string.h>

// One that is no longer in use, or else a new one. NULL if there is no room.
static Waiting *free_waiting(const Frame *frame) {
  Translator *t = frame->t;
  for (size_t i = frame->first_waiting; i < t->waiting.count; i++)
    if (t->waiting.items[i].target < 0) return &t->waiting.items[i];
  size_t first = t->saved.count, end = first + (size_t)frame->callee.bytecode.register_count;
  if (!had_room(t, array_reserve(t->graph.budget, &t->saved, end) &&
                       array_push(t->graph.budget, &t->waiting, (Waiting){.registers = first})))
    return NULL;
  t->saved.count = end;
  return &t->waiting.items[t->waiting.count - 1];
}

// Makes the registers those of both: `other`'s where it holds, and their own elsewhere.
static void merge_registers(const Frame *frame, Value *own, Ref where, const Value *other) {
  for (int i = 0; i < frame->callee.bytecode.register_count; i++)
    own[i] = merge(frame->t, where, other[i], own[i]);
}

void frame_branch(Frame *frame, Ref condition, int target) {
  Translator *t = frame->t;
  Ref going = TERM(t, AND, t->where, condition);
  t->where = TERM(t, AND, t->where, TERM(t, NOT, condition));
  if (going == REF_FALSE) return;
  for (size_t i = frame->first_waiting; i < t->waiting.count; i++) {
    Waiting *others = &t->waiting.items[i];
    if (others->target != target) continue;
    merge_registers(frame, t->saved.items + others->registers, going, frame->registers);
    others->where = TERM(t, OR, others->where, going);
    return;
  }
  Waiting *waiting = free_waiting(frame);
  if (!waiting) return;
  *waiting = (Waiting){target, going, waiting->registers};
  memcpy(t->saved.items + waiting->registers, frame->registers,
         (size_t)frame->callee.bytecode.register_count * sizeof(Value));
}

void frame_return(Frame *frame, const Values *results) {
  Translator *t = frame->t;
  frame->results =
      frame->returned == REF_FALSE ? *results : merge_all(t, t->where, results, &frame->results);
  frame->returned = TERM(t, OR, frame->returned, t->where);
  t->where = REF_FALSE;
}

bool frame_advance(Frame *frame) {
  Translator *t = frame->t;
  Waiting *first = NULL;
  for (size_t i = frame->first_waiting; i < t->waiting.count; i++) {
    Waiting *each = &t->waiting.items[i];
    if (each->target >= 0 && (!first || each->target < first->target)) first = each;
  }
  bool is_reached = t->where != REF_FALSE;
  if (!first || (is_reached && first->target > frame->next)) return is_reached;
  merge_registers(frame, frame->registers, is_reached ? first->where : REF_TRUE,
                  t->saved.items + first->registers);
  t->where = TERM(t, OR, first->where, t->where);
  frame->next = first->target;
  first->target = -1;
  return true;
}
