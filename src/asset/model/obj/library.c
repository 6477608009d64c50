#include "asset/model/obj/library.h"

#include <strings.h>

#include "asset/model/import/statements.h"
#include "base/hash.h"
#include "base/path.h"

// Where the file chooses no colour, white lets the node's colour or the picture show as it is.
static const char *const UNSET = "Kd 1 1 1\nPr 0.5";

typedef struct {
  Bytes text; // its statements, in the one form that tinyobjloader reads rightly
  ObjMaterialSource source;
  bool has_opacity;
  int transparency_line;
} Entry;

static bool add_text(Statements *in, Entry *entry, const char *first, const char *second) {
  Budget *budget = &in->import->scratch;
  return bytes_append_text(budget, &entry->text, first) &&
         bytes_append_text(budget, &entry->text, second);
}

static bool add_numbers(Statements *in, Entry *entry, const char *word, const float numbers[3]) {
  char text[64];
  snprintf(text, sizeof text, " %.9g %.9g %.9g ", numbers[0], numbers[1], numbers[2]);
  return add_text(in, entry, word, text);
}

// One number stands for three.
static bool take_numbers(Statements *in, Entry *entry, const char *word) {
  float numbers[3];
  if (!strncmp(in->rest, "-halo", strlen("-halo"))) words_take(&in->rest);
  int count = words_take_numbers(&in->rest, numbers, 3);
  if (count == 1) numbers[1] = numbers[2] = numbers[0];
  if (count != 1 && count != 3) {
    import_notice(in->import, in->file->path, in->line,
                  "this %s is left out, since it is not one number or three", word);
    return true;
  }
  if (!strcmp(word, "d")) entry->has_opacity = true;
  if (!strcmp(word, "Tr")) entry->transparency_line = in->line;
  return add_numbers(in, entry, word, numbers) && add_text(in, entry, "\n", "");
}

static bool starts_with_word(const char *text, const char *word) {
  size_t size = strlen(word);
  return !strncasecmp(text, word, size) && (text[size] == ' ' || text[size] == '\t');
}

typedef struct {
  const char *name;
  int numbers; // the most that it takes, or 0 if it takes a word
  bool used;
} MapOption;

static const MapOption *option_at(const char *text) {
  static const MapOption OPTIONS[] = {
      {"-s", 3, true},       {"-o", 3, true},           {"-clamp", 0, true}, {"-imfchan", 0, true},
      {"-t", 3, false},      {"-mm", 2, false},         {"-bm", 1, false},   {"-boost", 1, false},
      {"-blendu", 0, false}, {"-blendv", 0, false},     {"-cc", 0, false},   {"-texres", 0, false},
      {"-type", 0, false},   {"-colorspace", 0, false},
  };
  for (size_t i = 0; i < COUNT_OF(OPTIONS); i++)
    if (starts_with_word(text, OPTIONS[i].name)) return &OPTIONS[i];
  return NULL;
}

// tinyobjloader would take the file's name for a number that an option leaves out.
static bool take_map(Statements *in, Entry *entry, const char *word) {
  bool done = add_text(in, entry, word, " ");
  for (const MapOption *option; done && (option = option_at(in->rest));) {
    words_take(&in->rest);
    float unset = strcmp(option->name, "-s") ? 0 : 1;
    float numbers[3] = {unset, unset, unset};
    words_take_numbers(&in->rest, numbers, option->numbers);
    const char *value = option->numbers ? NULL : words_take(&in->rest);
    if (!option->used) continue;
    done = value ? add_text(in, entry, option->name, " ") && add_text(in, entry, value, " ")
                 : add_numbers(in, entry, option->name, numbers);
  }
  return done && add_text(in, entry, in->rest, "\n");
}

// False if memory runs out.
static bool take_property(Statements *in, Entry *entry) {
  static const char *const NUMBERS[] = {"Kd", "Ke", "d", "Tr", "Pr", "Pm"};
  static const char *const MAPS[OBJ_MAP_COUNT] = {"map_Kd", "map_Ke", "map_d"};
  for (size_t i = 0; i < COUNT_OF(NUMBERS); i++)
    if (statement_is(in, NUMBERS[i])) return take_numbers(in, entry, NUMBERS[i]);
  for (size_t i = 0; i < COUNT_OF(MAPS); i++) {
    if (!statement_is(in, MAPS[i])) continue;
    entry->source.map_lines[i] = in->line;
    return take_map(in, entry, MAPS[i]);
  }
  return true;
}

// A later material of the same name takes the place of an earlier one.
static Entry *begin_entry(ObjLibrary *library, Statements *in, Error *error) {
  Import *import = library->import;
  uint64_t key = hash_text(0, in->rest);
  Entry *entry = map_get(&library->materials, key);
  if (!entry) entry = import_allocate_lasting(import, 1, sizeof *entry, error);
  if (!entry) return NULL;
  array_free(&entry->text);
  *entry = (Entry){.source.path = in->file->path};
  if (map_put(&import->scratch, &library->materials, key, entry) &&
      add_text(in, entry, UNSET, "\n"))
    return entry;
  import_out_of_memory(error);
  return NULL;
}

static bool read_file(ObjLibrary *library, ImportFile *file, Error *error) {
  Import *import = library->import;
  uint64_t key = hash_text(0, file->path);
  if (map_get(&library->files, key)) return true;
  if (!map_put(&import->scratch, &library->files, key, file)) return import_out_of_memory(error);
  Statements in = {.import = import, .file = file};
  Entry *entry = NULL;
  bool done = import_decode_text(import, file, error);
  while (done && statements_next(&in, error)) {
    if (statement_is(&in, "newmtl")) {
      entry = begin_entry(library, &in, error);
      done = entry;
    } else if (entry) {
      done = take_property(&in, entry) || import_out_of_memory(error);
    }
  }
  array_free(&in.text);
  return done && !in.failed;
}

// The end of the first name in a list, which may have spaces itself.
static char *end_of_name(char *names) {
  char *extension = strcasestr(names, ".mtl ");
  return extension ? extension + strlen(".mtl") : names + strlen(names);
}

static bool read_name(ObjLibrary *library, const char *name, int line, Error *error) {
  Import *import = library->import;
  ImportFile *file = NULL;
  if (!import_find_file(import, (FileReference){name, import->path, false}, &file, error))
    return false;
  if (file) return read_file(library, file, error);
  // A model is often renamed together with its materials.
  Error miss = *error;
  Path own;
  const char *model = path_name(import->path);
  snprintf(own.text, sizeof own.text, "%.*s.mtl", (int)(strlen(model) - strlen(".obj")), model);
  if (!import_find_file(import, (FileReference){own.text, import->path, false}, &file, error))
    return false;
  library->incomplete = true;
  import_notice(import, import->path, line, "%s%s%s", miss.message,
                file ? "; the materials come from " : "", file ? own.text : "");
  return !file || read_file(library, file, error);
}

bool obj_library_read(ObjLibrary *library, char *names, int line, Error *error) {
  while (*names && *names != '#') {
    char *name = names;
    names = end_of_name(name);
    if (*names) *names++ = '\0';
    if (!read_name(library, name, line, error)) return false;
  }
  return true;
}

bool obj_library_use(ObjLibrary *library, const char *name, int line, ObjLook *look, Error *error) {
  Import *import = library->import;
  const Entry *entry = map_get(&library->materials, hash_text(0, name));
  ObjMaterial material;
  if (!obj_parse_material(entry ? entry->text.items : UNSET, &material))
    return budget_exceeded(NULL, error);
  // Blender writes "(null)" or "None" for faces that have no material.
  bool named = name[0] && strcmp(name, "(null)") != 0 && strcmp(name, "None") != 0;
  if (!entry && named && library->files.count && !library->incomplete)
    import_notice(import, import->path, line, "there is no material '%s', so it is white", name);
  if (entry && entry->transparency_line && !entry->has_opacity && material.opacity <= 0) {
    import_notice(import, entry->source.path, entry->transparency_line,
                  "Tr 1 would hide '%s' altogether, so it is taken to mean solid; d 0 hides it",
                  name);
    material.opacity = 1;
  }
  return obj_look_create(import, &material, entry ? &entry->source : NULL, look, error);
}

static bool drop_entry(void *context, void *entry) {
  (void)context;
  array_free(&((Entry *)entry)->text);
  return true;
}

void obj_library_free(ObjLibrary *library) {
  map_sweep(&library->materials, drop_entry, NULL);
  map_free(&library->materials);
  map_free(&library->files);
}
