// The places in a script where a change may set a property: what is written there, or could be.
#pragma once

#include "edit/literal.h"
#include "runtime/editing/search/node_call.h"

typedef enum {
  EDITABLE_NUMBER,
  EDITABLE_COLOR,  // a string that names one
  EDITABLE_SPREAD, // the one number of `scale = 2`, which may become three
  EDITABLE_FIELD,  // what the node's call lacks
} EditableKind;

// All but an EDITABLE_NUMBER have three parts.
typedef struct {
  EditableKind kind;
  size_t file;
  NumberLiteral literal; // for a string only its tokens, and for a field nothing
  double parts[3];       // as they are
} Editable;

typedef struct {
  Trials *trials;
  NodeProperty property;
  NodeCall made_by;
  ARRAY(Editable) written; // numbers and colours, in the order of the text
} Editables;

// False if memory runs out.
bool editables_find(Editables *editables, Trials *trials, NodeProperty property);
void editables_free(Editables *editables);

// These give false if there is no such editable.
bool editables_field(const Editables *editables, int part, Editable *editable);
bool editables_spread(const Editables *editables, const Editable *number, Editable *editable);

static inline const LuaText *editable_text(const Editables *editables, const Editable *editable) {
  return &editables->trials->files.items[editable->file].text;
}

static inline bool editable_shares_place(const Editable *a, const Editable *b) {
  return a->file == b->file && a->literal.last == b->literal.last;
}

// Adds nothing if the parts are as they were.
void editable_write(const Editables *editables, const Editable *editable, const double parts[3],
                    Patch *patch);

// A small step from `value`, which keeps a colour's part in its range.
double editable_nudge(const Editable *editable, double value);
