// What a script may ask for later, as far as its text tells.
#pragma once

#include "base/array.h"

typedef enum {
  MENTION_STRING, // which may be a file's name, or GLSL that includes one
  MENTION_SCRIPT, // a name that is given to dofile or loadfile
  MENTION_MODULE, // a file that require would try
} MentionKind;

typedef struct {
  MentionKind kind;
  const char *text;
  int line;
} Mention;

// Set the first two. It goes through one script after another, and is then freed.
typedef struct {
  bool (*found)(void *context, Mention mention, Error *error);
  void *context;
  TextBuilder templates; // that the scripts may put in package.path
  bool names_shader;     // the constructor
  bool loads_text;       // so that any text may be code
} MentionFinder;

// Ends, with false, when `found` gives false.
bool mentions_find(MentionFinder *finder, const char *script, Error *error);
void mention_finder_free(MentionFinder *finder);
