#include "script/animate/translate/translate.h"

#include "script/animate/translate/child.h"
#include "script/animate/translate/interpreter.h"
#include "script/animate/translate/tables.h"

enum { MOST_COLUMNS = 1024 };

static void free_translator(Translator *t) {
  graph_free(&t->graph);
  for (size_t i = 0; i < t->callees.count; i++) bytecode_free(&t->callees.items[i].bytecode);
  array_free(&t->callees);
  array_free(&t->data);
  array_free(&t->choices);
  array_free(&t->entries);
  array_free(&t->waiting);
  array_free(&t->saved);
}

void compiled_free(Compiled *compiled) {
  free_translator(&compiled->working);
  program_free(&compiled->program);
  array_free(&compiled->data_keys);
  *compiled = (Compiled){.source = compiled->source};
}

static void build_program(Translator *t, Compiled *compiled) {
  Ref results[RESULT_DATA + MOST_DATA_KEYS * RESULTS_PER_KEY] = {0}, *next = results + RESULT_DATA;
  for (Trait each = 0; each < TRAIT_COUNT; each++) {
    if (t->settings[each].where == REF_FALSE) continue;
    compiled->traits |= 1U << each;
    results[each] = child_trait(t, each);
    Term term = graph_term(&t->graph, results[each]);
    if (term.operation == OP_NARROW) results[each] = term.operands[0]; // storing does that
  }
  results[RESULT_COLORED] = t->settings[TRAIT_RGB].where;
  for (size_t i = 0; i < t->data.count; i++) {
    const DataSetting *setting = &t->data.items[i];
    had_room(t, array_push(t->graph.budget, &compiled->data_keys, setting->key));
    *next++ = setting->type;
    for (int part = 0; part < 3; part++) *next++ = setting->parts[part];
  }
  had_room(t, !t->graph.is_full &&
                  program_build(&compiled->program, &t->graph, results, (size_t)(next - results)) &&
                  compiled->program.column_count <= MOST_COLUMNS);
}

static void build_only_pins(Translator *t, Program *program) {
  program_free(program);
  for (size_t i = 0; i < t->graph.terms.count; i++) {
    Term *term = &t->graph.terms.items[i];
    if (term->operation == OP_GUARD && term->detail != BREACH_STALE)
      *term = (Term){.operation = OP_CONSTANT};
  }
  if (!program_build(program, &t->graph, NULL, 0)) program_free(program);
}

void translate(lua_State *L, Compiled *compiled, Inputs *inputs, const Kernels *kernels,
               const double clocks[CLOCK_COUNT]) {
  compiled_free(compiled);
  Translator *t = &compiled->working;
  *t = (Translator){L, inputs, clocks, .where = REF_TRUE, .source = compiled->source};
  if (had_room(t, graph_begin(&t->graph, scene_of(L)->budget, kernels))) {
    Value body = read_input(t, FROM_BODY, 0, (TableKey){0}, REF_ONE);
    Values arguments = {{value_of_kind(VALUE_CHILD), number_of(child_index(t), REF_TRUE),
                         float_of(clock_term(t, CLOCK_TIME)), float_of(clock_term(t, CLOCK_STEP))},
                        .count = 4};
    interpret_call(t, body, &arguments);
    if (!t->refusal.text[0]) build_program(t, compiled);
    if (t->refusal.text[0]) build_only_pins(t, &compiled->program);
  }
  compiled->refusal = t->refusal;
  inputs->sets_data = !t->refusal.text[0] && t->data.count > 0;
  free_translator(t);
}
