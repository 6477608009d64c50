#include "platform/typesetter/font_list.h"

#include <unicode/uchar.h>
#include <unicode/uloc.h>

#include "base/embedded.h"

static const char *const FILES[TYPEFACE_COUNT] = {"fonts/DejaVuSans.ttf",
                                                  "fonts/DejaVuSansMono.ttf"};

// The installed fonts, from best to worst for one script.
typedef struct {
  hb_language_t language;
  FcFontSet *fonts;
  int opened[]; // for each its index in the list, or 0
} Ranking;

static bool drop_ranking(void *unused, void *value) {
  (void)unused;
  FcFontSetDestroy(((Ranking *)value)->fonts);
  memory_free(value);
  return true;
}

void font_list_free(FontList *list) {
  for (Typeface face = 0; face < TYPEFACE_COUNT; face++) hb_font_destroy(list->embedded[face]);
  for (size_t i = 0; i < list->installed.count; i++) hb_font_destroy(list->installed.items[i]);
  array_free(&list->installed);
  map_sweep(&list->rankings, drop_ranking, NULL);
  map_free(&list->rankings);
  if (list->config) FcConfigDestroy(list->config);
}

// Takes the blob. One that cannot be read gives a font with no characters.
static hb_font_t *open_font(hb_blob_t *blob, int index) {
  hb_face_t *face = hb_face_create(blob, (unsigned)index);
  hb_font_t *font = hb_font_create(face);
  hb_face_destroy(face);
  hb_blob_destroy(blob);
  return font;
}

// Takes the blob. Gives the font's index, or 0 on failure.
static int append_font(FontList *list, hb_blob_t *blob, int index) {
  hb_font_t *font = open_font(blob, index);
  if (array_push(NULL, &list->installed, font))
    return TYPEFACE_COUNT + (int)list->installed.count - 1;
  hb_font_destroy(font);
  return 0;
}

int font_list_add(FontList *list, const Bytes *file) {
  return append_font(
      list,
      hb_blob_create(file->items, (unsigned)file->count, HB_MEMORY_MODE_DUPLICATE, NULL, NULL), 0);
}

void font_list_remove(FontList *list, int font) {
  hb_font_destroy(list->installed.items[font - TYPEFACE_COUNT]);
  list->installed.items[font - TYPEFACE_COUNT] = hb_font_get_empty();
}

hb_font_t *font_list_get(FontList *list, int font) {
  if (font >= TYPEFACE_COUNT) return list->installed.items[font - TYPEFACE_COUNT];
  if (!list->embedded[font]) {
    const Embedded *file = embedded_find(FILES[font]);
    unsigned size = (unsigned)embedded_size(file);
    list->embedded[font] =
        open_font(hb_blob_create(file->bytes, size, HB_MEMORY_MODE_READONLY, NULL, NULL), 0);
  }
  return list->embedded[font];
}

static bool shows(uint32_t character) {
  return !u_hasBinaryProperty((UChar32)character, UCHAR_DEFAULT_IGNORABLE_CODE_POINT);
}

static bool covers(FontList *list, int font, const uint32_t *characters, size_t count) {
  hb_font_t *open = font_list_get(list, font);
  hb_codepoint_t glyph = 0;
  for (size_t i = 0; i < count; i++)
    if (!hb_font_get_nominal_glyph(open, characters[i], &glyph) && shows(characters[i]))
      return false;
  return true;
}

// The one that is most often written in the script, as fontconfig names it: "th", or "zh-tw".
static hb_language_t language_of(hb_script_t script) {
  char unknown[] = "und_Xxxx", likely[ULOC_FULLNAME_CAPACITY] = "";
  char language[ULOC_LANG_CAPACITY] = "", country[ULOC_COUNTRY_CAPACITY] = "", name[32];
  UErrorCode status = U_ZERO_ERROR;
  hb_tag_to_string(script, unknown + sizeof "und");
  uloc_addLikelySubtags(unknown, likely, sizeof likely, &status);
  uloc_getLanguage(likely, language, sizeof language, &status);
  uloc_getCountry(likely, country, sizeof country, &status);
  bool by_country = language[0] == 'z' && language[1] == 'h';
  snprintf(name, sizeof name, by_country ? "%s-%s" : "%s", *language ? language : "en", country);
  return hb_language_from_string(name, -1);
}

static FcFontSet *sort_fonts(FcConfig *config, hb_language_t language) {
  FcPattern *wanted = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, "sans-serif", FC_LANG,
                                     FcTypeString, hb_language_to_string(language), (char *)NULL);
  if (!wanted) return NULL;
  FcConfigSubstitute(config, wanted, FcMatchPattern);
  FcDefaultSubstitute(wanted);
  FcResult result = FcResultMatch;
  FcFontSet *fonts = FcFontSort(config, wanted, FcFalse, NULL, &result);
  FcPatternDestroy(wanted);
  return fonts ? fonts : FcFontSetCreate();
}

static Ranking *ranking_for(FontList *list, hb_script_t script) {
  Ranking *ranking = map_get(&list->rankings, script);
  if (ranking) return ranking;
  if (!list->config) list->config = FcInitLoadConfigAndFonts();
  hb_language_t language = language_of(script);
  FcFontSet *fonts = list->config ? sort_fonts(list->config, language) : NULL;
  if (!fonts) return NULL;
  ranking = memory_zeroed(NULL, sizeof *ranking + (size_t)fonts->nfont * sizeof(int));
  if (ranking && map_put(NULL, &list->rankings, script, ranking)) {
    ranking->language = language;
    ranking->fonts = fonts;
    return ranking;
  }
  FcFontSetDestroy(fonts);
  memory_free(ranking);
  return NULL;
}

// Judges a font without opening it. One of coloured pictures has no outlines to draw.
static bool may_cover(const FcPattern *font, const uint32_t *characters, size_t count) {
  FcBool outline = FcFalse, color = FcFalse;
  FcCharSet *known = NULL;
  FcPatternGetBool(font, FC_OUTLINE, 0, &outline);
  FcPatternGetBool(font, FC_COLOR, 0, &color);
  FcPatternGetCharSet(font, FC_CHARSET, 0, &known);
  if (!outline || color || !known) return false;
  for (size_t i = 0; i < count; i++)
    if (!FcCharSetHasChar(known, characters[i]) && shows(characters[i])) return false;
  return true;
}

// Its index, or 0 on failure.
static int open_installed(FontList *list, const FcPattern *pattern) {
  FcChar8 *path = NULL;
  int index = 0;
  if (FcPatternGetString(pattern, FC_FILE, 0, &path) != FcResultMatch) return 0;
  FcPatternGetInteger(pattern, FC_INDEX, 0, &index);
  return append_font(list, hb_blob_create_from_file((const char *)path), index);
}

int font_list_find(FontList *list, Typeface face, hb_script_t script, const uint32_t *characters,
                   size_t count) {
  if (covers(list, (int)face, characters, count)) return (int)face;
  if (covers(list, TYPEFACE_SANS, characters, count)) return TYPEFACE_SANS;
  Ranking *ranking = ranking_for(list, script);
  for (int i = 0; ranking && i < ranking->fonts->nfont; i++) {
    if (!may_cover(ranking->fonts->fonts[i], characters, count)) continue;
    int *font = &ranking->opened[i];
    if (!*font) *font = open_installed(list, ranking->fonts->fonts[i]);
    if (*font && covers(list, *font, characters, count)) return *font;
  }
  return FONT_NONE;
}

hb_language_t font_list_language(const FontList *list, hb_script_t script) {
  const Ranking *ranking = map_get(&list->rankings, script);
  return ranking ? ranking->language : HB_LANGUAGE_INVALID;
}
