// The files that go into a page, and the rule for which may.
#pragma once

#include "base/map.h"
#include "export/page/names.h"

// Why a file would be in the page.
typedef enum {
  CLAIM_MENTIONED, // the scene may ask for it later: only if it is in plain sight in its folder
  CLAIM_READ,      // the scene asked: only if a script may read it, or it is a picture or a model
  CLAIM_GRANTED,   // the user's own word
} Claim;

typedef struct {
  char *name, *path; // in the page, and here
  Bytes content;
  Claim claim;
  bool is_script;
  bool is_followed; // what it needs has been offered
} BundledFile;

typedef struct {
  char *path;
  const char *asked_in; // with `line`; may be NULL
  int line;
} LeftOut;

typedef struct {
  const Project *project;
  PageNames names;
  ARRAY(BundledFile *) files; // the main one first
  uint64_t size;              // of them all
  Map by_name, by_identity;
  ARRAY(LeftOut) left_out;
  bool may_make_shader;
} Bundle;

// Call bundle_close afterwards, whatever the result.
bool bundle_open(Bundle *bundle, const Project *project, Error *error);
void bundle_close(Bundle *bundle);

typedef struct {
  Path name, path;
  Claim claim;
  bool is_script;       // whatever its extension
  const char *asked_in; // with `line`: the path of one of the bundle's files, or NULL
  int line;
} Candidate;

// Adds the file if there is one and its claim is good enough, or else notes it as left out.
bool bundle_offer(Bundle *bundle, const Candidate *candidate, Error *error);
bool bundle_leave_out(Bundle *bundle, const Candidate *candidate, Error *error);

// Gives a notice for each file or folder that was left out, and that no better claim brought in
// later.
void bundle_print_left_out(const Bundle *bundle, FILE *stream);

// Whether the page holds the file at `path`, under any name.
bool bundle_holds(const Bundle *bundle, const char *path);

// Whether the sandbox lets the scene's scripts read it.
bool bundle_may_read_text(const Bundle *bundle, const char *path);

bool path_is_model(const char *path);
