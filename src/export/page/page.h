// A web page, from the parts that the build embeds and a scene's files. The player reads the scene
// back from the JSON in it.
#pragma once

#include "export/page/bundle.h"

typedef struct {
  const Bundle *bundle; // NULL for a playground with no scene
  const char *title;
  bool has_editor, has_translator;
  // For the player, which has its own default for each that is negative.
  double timeout, memory, msaa;
} Page;

// Fails, and says how to get them, if the program was built without the parts.
bool page_check_parts(bool with_editor, Error *error);

// Fills the empty `html`. Free it, whatever the result.
bool page_write(const Page *page, TextBuilder *html, Error *error);
