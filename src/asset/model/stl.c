#include "asset/model/stl.h"

#include <string.h>
#include <strings.h>

#include "asset/model/import/statements.h"
#include "base/text.h"

enum { HEADER_SIZE = 84, FACET_SIZE = 50, CORNERS_OFFSET = 12, COLOR_OFFSET = 48 };

// The normals in these files are often zero, so each facet's is worked out from its corners.
static bool add_solid(Import *import, const char *name, const VertexLists *lists, Error *error) {
  if (!lists->vertex_count) return true;
  Piece piece = {import_geometry(import, lists, error), 0};
  return piece.geometry &&
         import_add_part(import, &(NewPart){name, -1, glms_mat4_identity(), &piece, 1}, error);
}

// As VisCAM and SolidView write it. Magics turns the top bit's meaning round, and says "COLOR=" in
// the header; so do many programs that mean no colour at all.
static Color facet_color(const char *facet) {
  uint16_t bits = 0;
  memcpy(&bits, facet + COLOR_OFFSET, sizeof bits);
  if (!(bits >> 15)) return COLOR_WHITE;
  return (Color){(float)(bits >> 10 & 31) / 31, (float)(bits >> 5 & 31) / 31,
                 (float)(bits & 31) / 31, 1};
}

static bool import_binary(Import *import, const char *bytes, size_t count, Error *error) {
  if (!import_has_room(import, count, 3 * sizeof(Vertex), error)) return false;
  vec3s *positions = import_allocate_lasting(import, 3 * count, sizeof *positions, error);
  Color *colors =
      positions ? import_allocate_lasting(import, 3 * count, sizeof *colors, error) : NULL;
  if (!colors) return false;
  for (size_t i = 0; i < 3 * count; i++) {
    const char *facet = bytes + HEADER_SIZE + i / 3 * FACET_SIZE;
    memcpy(&positions[i], facet + CORNERS_OFFSET + i % 3 * sizeof(vec3s), sizeof(vec3s));
    colors[i] = facet_color(facet);
  }
  VertexLists lists = {.mode = MESH_TRIANGLES, .vertex_count = 3 * count, .positions = positions};
  if (!memmem(bytes, HEADER_SIZE, "COLOR=", strlen("COLOR="))) lists.colors = colors;
  return add_solid(import, NULL, &lists, error);
}

typedef struct {
  Statements in;
  char name[256];
  ARRAY(vec3s) positions;
  size_t facet_start;
  bool ended; // the last word was "endsolid"
} TextReader;

static bool take_vertex(TextReader *reader, Error *error) {
  vec3s position;
  if (words_take_numbers(&reader->in.rest, position.raw, 3) < 3 ||
      !isfinite(position.x + position.y + position.z)) {
    error_set(error, FAULT_SCENE, "a vertex takes three numbers");
    return import_blame_line(reader->in.file, reader->in.line, error);
  }
  size_t count = reader->positions.count;
  if (!array_reserve(&reader->in.import->scratch, &reader->positions, count + 3))
    return import_out_of_memory(error);
  vec3s *positions = reader->positions.items;
  if (count >= reader->facet_start + 3) { // a facet of more corners is a fan
    positions[count] = positions[reader->facet_start];
    positions[count + 1] = positions[count - 1];
    reader->positions.count += 2;
  }
  positions[reader->positions.count++] = position;
  return true;
}

static bool end_facet(TextReader *reader, Error *error) {
  reader->facet_start = reader->positions.count;
  if (reader->positions.count % 3 == 0) return true;
  error_set(error, FAULT_SCENE, "a facet takes three vertices");
  return import_blame_line(reader->in.file, reader->in.line, error);
}

static bool end_solid(TextReader *reader, Error *error) {
  VertexLists lists = {.mode = MESH_TRIANGLES,
                       .vertex_count = reader->positions.count,
                       .positions = reader->positions.items};
  bool done = end_facet(reader, error) && add_solid(reader->in.import, reader->name, &lists, error);
  reader->positions.count = reader->facet_start = 0;
  reader->ended = true;
  return done;
}

// Some programs write a whole facet on a line.
static bool take_line(TextReader *reader, Error *error) {
  Statements *in = &reader->in;
  if (statement_is(in, "solid")) {
    text_copy(reader->name, sizeof reader->name, in->rest, strlen(in->rest));
    if (!strcasestr(in->rest, "facet normal")) return true;
    reader->name[0] = '\0';
  }
  for (const char *word = in->word; word[0]; word = words_take(&in->rest)) {
    if (!strncasecmp(word, "endsolid", strlen("endsolid"))) return end_solid(reader, error);
    if (!strcasecmp(word, "facet") && !end_facet(reader, error)) return false;
    if (strcasecmp(word, "vertex") != 0) continue;
    reader->ended = false;
    if (!take_vertex(reader, error)) return false;
  }
  return true;
}

static bool report_cut_off(Error *error) {
  return error_set(error, FAULT_SCENE, "it is cut off, or is no .stl file");
}

static bool import_text(Import *import, ImportFile *file, Error *error) {
  TextReader reader = {.in = {.import = import, .file = file}};
  bool done = import_decode_text(import, file, error);
  while (done && statements_next(&reader.in, error)) done = take_line(&reader, error);
  array_free(&reader.in.text);
  array_free(&reader.positions);
  return done && !reader.in.failed && (reader.ended || report_cut_off(error));
}

bool stl_import(Import *import, ImportFile *file, Error *error) {
  ModelMaterial white = MODEL_MATERIAL_DEFAULT;
  if (!import_add_material(import, &white, &(size_t){0}, error)) return false;
  // Binary files may begin with "solid" too, but no text would give a count that its size allows.
  const Bytes *bytes = &file->bytes;
  uint32_t count = 0;
  if (bytes->count >= HEADER_SIZE) memcpy(&count, bytes->items + HEADER_SIZE - 4, sizeof count);
  if (count && count <= (bytes->count - HEADER_SIZE) / FACET_SIZE)
    return import_binary(import, bytes->items, count, error);
  return (!count && bytes->count == HEADER_SIZE) || import_text(import, file, error);
}
