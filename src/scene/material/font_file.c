#include "scene/material/font_file.h"

#include "base/hash.h"

static void clear(void *resource) {
  FontFile *font = resource;
  array_free(&font->bytes);
  memory_free(font->name);
}

FontFile *font_file_create(Resources *owner, Bytes bytes, const char *name, Error *error) {
  FontFile *font = resource_create(owner, RESOURCE_FONT, sizeof *font, clear, error);
  if (!font) {
    array_free(&bytes);
    return NULL;
  }
  *font = (FontFile){font->resource, bytes, hash_bytes(0, bytes.items, bytes.count),
                     memory_copy_text(owner->budget, name)};
  if (font->name) return font;
  resource_release(font);
  budget_exceeded(owner->budget, error);
  return NULL;
}
