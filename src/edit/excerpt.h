// A few lines of a script, to show, with what an edit puts there marked.
#pragma once

#include "edit/splice.h"

enum { EXCERPT_SIZE = 400 };

// A zeroed one is empty.
typedef struct {
  char file[128];          // the end of its path
  int line;                // of its first
  char text[EXCERPT_SIZE]; // lines without their indentation, with '\n' between them
  bool marked[EXCERPT_SIZE];
} Excerpt;

// Up to `count` lines from that one on, for as long as a bracket that they open stays open.
void excerpt_of_line(Excerpt *excerpt, const char *path, const Bytes *text, int line, int count);

// Adds the lines where the splices landed, in the `result` of applying them.
void excerpt_add_splices(Excerpt *excerpt, const char *path, const Bytes *result,
                         const Splices *splices);
