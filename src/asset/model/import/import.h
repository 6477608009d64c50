// One model while it is being imported: what the readers of all formats build it with, and what
// holds them to the limits of memory and time.
#pragma once

#include "asset/image/picture.h"
#include "scene/geometry/geometry.h"

typedef struct {
  const Host *host;
  Cache *cache;
  const char *path;
  ModelContent content;
  Model *model;
  Bytes report;       // see report.h
  bool report_failed; // memory ran out
  Budget kept;        // what the model holds
  Budget scratch;     // what reading it takes meanwhile
  size_t effort;      // since the host was last asked whether to stop

  Map files; // these two are for files.h
  FileUse data_use;

  Map pictures, charged_images, notices;
  ARRAY(Geometry *) geometries;
  ARRAY(void *) blocks;
} Import;

// Both must be called, and `import` must stay in place between them. The caller takes over `model`
// and `report`.
bool import_begin(Import *import, Cache *cache, const Host *host, const char *path,
                  ModelContent content, size_t memory, Error *error);
void import_end(Import *import);

// Counts work, in vertices or the like, and fails once the host says to stop.
bool import_continue(Import *import, size_t effort, Error *error);

bool import_out_of_memory(Error *error); // always false

// Fails if the model has no room for so many more things. Ask before believing a file's count.
bool import_has_room(const Import *import, size_t count, size_t item_size, Error *error);

// Zeroed scratch memory. Free the first with memory_free; the second lasts until import_end.
void *import_allocate(Import *import, size_t count, size_t item_size, Error *error);
void *import_allocate_lasting(Import *import, size_t count, size_t item_size, Error *error);

// Points `*list` at the first kind, and gives whether it could.
#define import_allocate_list(import, list, count, error)                                           \
  ((*(list) = import_allocate(import, count, sizeof **(list), error)) != NULL)

// Tells the user of something that was left out or guessed. Only the first few of a kind are told.
void import_notice(Import *import, const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

// Lends an image until import_end. One that cannot be decoded is NULL, with a notice. The file's
// bytes must last as long.
bool import_picture(Import *import, const PictureFile *file, Image **image, Error *error);

// As MeshLists, but it owns its lists.
typedef struct {
  MeshMode mode;
  size_t vertex_count, index_count;
  vec3s *positions, *normals;
  vec2s *uvs, *map_uvs[MAP_COUNT];
  float *tangents; // four numbers each
  Color *colors;
  bool linear_colors;
  uint32_t *indices;
} VertexLists;

void vertex_lists_free(VertexLists *lists);

// Lends it until import_end.
Geometry *import_geometry(Import *import, const VertexLists *lists, Error *error);

// The model takes its own references to the images.
bool import_add_material(Import *import, const ModelMaterial *material, size_t *index,
                         Error *error);

// A geometry and the index of its material.
typedef struct {
  Geometry *geometry;
  size_t material;
} Piece;

// Borrowed. It draws one piece itself, or else gets a nameless child for each.
typedef struct {
  const char *name; // may be NULL
  int parent;       // an earlier part, or -1
  mat4s matrix;
  const Piece *pieces;
  size_t piece_count;
} NewPart;

// The part's index is what the model's count of parts was before.
bool import_add_part(Import *import, const NewPart *part, Error *error);

// Also turns NaN into 0.
static inline float unit_clamp(float value) { return fminf(fmaxf(value, 0), 1); }
