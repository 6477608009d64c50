#include "export/page/page.h"

#include <zlib.h>

#include "base/embedded.h"
#include "base/text.h"
#include "export/json.h"

bool page_check_parts(bool with_editor, Error *error) {
  if (embedded_find("page/player.html") && (!with_editor || embedded_find("page/playground.html")))
    return true;
  return error_set(error, FAULT_SYSTEM,
                   "this program was built without the player that a page needs; run ./dev web in "
                   "Mooncube's sources, or install the package that ./dev package makes");
}

static bool add_part(TextBuilder *html, const char *name, Error *error) {
  const Embedded *part = embedded_find(name);
  if (!part) return error_set(error, FAULT_SYSTEM, "this program lacks %s; run ./dev web", name);
  html->failed |= !bytes_append(NULL, &html->bytes, part->bytes, embedded_size(part));
  return true;
}

// All but plain ASCII is written by number, so the page is well-formed whatever the title's bytes.
static void add_title(TextBuilder *html, const char *title) {
  text_add(html, "<title>");
  while (*title) {
    uint32_t character = text_next(&title);
    bool is_plain = character >= ' ' && character <= '~' && !strchr("<>&", (int)character);
    text_add(html, is_plain ? "%c" : "&#%u;", character);
  }
  text_add(html, "</title>\n");
}

static void add_base64(TextBuilder *html, const uint8_t *bytes, size_t size) {
  static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (size_t at = 0; at < size && !html->failed; at += 3) {
    size_t count = size - at < 3 ? size - at : 3;
    uint32_t group = 0;
    char digits[] = "====";
    for (size_t i = 0; i < count; i++) group |= (uint32_t)bytes[at + i] << (16 - 8 * i);
    for (size_t i = 0; i <= count; i++) digits[i] = DIGITS[group >> (18 - 6 * i) & 0x3F];
    html->failed = !bytes_append(NULL, &html->bytes, digits, 4);
  }
}

static void add_file(TextBuilder *html, const BundledFile *file) {
  const Bytes *content = &file->content;
  uLongf size = compressBound(content->count);
  Bytef *packed = memory_resize(NULL, NULL, size);
  html->failed |=
      !packed || compress(packed, &size, (Bytef *)content->items, content->count) != Z_OK;
  json_add_comma(html);
  json_add_string(html, file->name);
  text_add(html, ":\"");
  if (packed) add_base64(html, packed, size);
  text_add(html, "\"");
  memory_free(packed);
}

static void add_setting(TextBuilder *html, const char *name, double value) {
  if (value >= 0) text_add(html, ",\"%s\":%.15g", name, value);
}

static void add_scene(TextBuilder *html, const Page *page) {
  const Bundle *bundle = page->bundle;
  text_add(html, "<script type=\"application/json\" id=\"scene\">{\"name\":");
  json_add_string(html, bundle->project->name);
  text_add(html, ",\"main\":");
  json_add_string(html, bundle->files.items[0]->name);
  text_add(html, ",\"arguments\":[");
  for (size_t i = 0; i < bundle->names.arguments.count; i++) {
    json_add_comma(html);
    json_add_string(html, bundle->names.arguments.items[i].text);
  }
  text_add(html, "]");
  add_setting(html, "timeout", page->timeout);
  add_setting(html, "memory", page->memory);
  add_setting(html, "msaa", page->msaa);
  text_add(html, ",\"files\":{");
  for (size_t i = 0; i < bundle->files.count; i++) add_file(html, bundle->files.items[i]);
  text_add(html, "}}</script>\n");
}

bool page_write(const Page *page, TextBuilder *html, Error *error) {
  if (!add_part(html, "page/head.html", error)) return false;
  add_title(html, page->title);
  if (page->bundle) add_scene(html, page);
  return (!page->has_translator || add_part(html, "page/translator.html", error)) &&
         add_part(html, "page/player.html", error) &&
         (!page->has_editor || add_part(html, "page/playground.html", error)) &&
         add_part(html, "page/notices.html", error) &&
         (!html->failed || budget_exceeded(NULL, error));
}
