// The fonts that are open, and the search for one that has some characters.
#pragma once

#include <fontconfig/fontconfig.h>
#include <hb.h>

#include "base/map.h"
#include "platform/typesetter.h"

// A zeroed one is empty. A font is named by its index, which for an embedded one is its Typeface.
typedef struct {
  hb_font_t *embedded[TYPEFACE_COUNT];
  ARRAY(hb_font_t *) installed; // and those that were added
  FcConfig *config;             // NULL until an embedded font lacks something
  Map rankings;                 // by script
} FontList;

enum { FONT_NONE = -1 };

void font_list_free(FontList *list);

// Copies the file. Gives its index, or 0 on failure.
int font_list_add(FontList *list, const Bytes *file);
// Leaves one with no characters in its place.
void font_list_remove(FontList *list, int font);

// Its units are those of its file.
hb_font_t *font_list_get(FontList *list, int font);

// The best font that has all the characters, or FONT_NONE. It ignores those that do not show.
int font_list_find(FontList *list, Typeface face, hb_script_t script, const uint32_t *characters,
                   size_t count);

// The language for which an installed font was chosen for that script.
hb_language_t font_list_language(const FontList *list, hb_script_t script);
