// The places in a script where a change may set a property: what is written there, or could be.
#pragma once

#include "edit/literal.h"
#include "runtime/editing/search/node_call.h"

typedef enum {
  SITE_NUMBER,
  SITE_COLOR,  // a string that names one
  SITE_SPREAD, // the one number of `scale = 2`, which may become three
  SITE_FIELD,  // what the node's call lacks
} SiteKind;

// All but a SITE_NUMBER have three parts.
typedef struct {
  SiteKind kind;
  size_t file;
  NumberLiteral literal; // for a string only its tokens, and for a field nothing
  double parts[3];       // as they are
} Site;

typedef struct {
  Trials *trials;
  NodeProperty property;
  NodeCall made_by;
  ARRAY(Site) written; // numbers and colours, in the order of the text
} Sites;

// False if memory runs out.
bool sites_find(Sites *sites, Trials *trials, NodeProperty property);
void sites_free(Sites *sites);

// These give false if there is no such site.
bool sites_field(const Sites *sites, int part, Site *site);
bool sites_spread(const Sites *sites, const Site *number, Site *site);

static inline const LuaText *site_text(const Sites *sites, const Site *site) {
  return &sites->trials->files.items[site->file].text;
}

static inline bool site_shares_place(const Site *a, const Site *b) {
  return a->file == b->file && a->literal.last == b->literal.last;
}

// Adds nothing if the parts are as they were.
void site_write(const Sites *sites, const Site *site, const double parts[3], Draft *draft);

// A small step from `value`, which keeps a colour's part in its range.
double site_nudge(const Site *site, double value);
