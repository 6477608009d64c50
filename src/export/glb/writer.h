// A glTF document while it is being written. Running out of memory is noted, and reported once at
// the end, so nothing here can fail.
#pragma once

#include "export/json.h"
#include "scene/data/scene.h"

typedef enum {
  LIST_NODES,
  LIST_MESHES,
  LIST_MATERIALS,
  LIST_TEXTURES,
  LIST_IMAGES,
  LIST_SAMPLERS,
  LIST_ACCESSORS,
  LIST_VIEWS,
  LIST_CAMERAS,
  LIST_LIGHTS,
  LIST_COUNT
} ListKind;

typedef struct {
  TextBuilder items; // with commas between them
  size_t count;
  Map by_key; // an index, plus 1
} List;

// What glTF cannot carry.
typedef enum {
  LOSS_HIDDEN,
  LOSS_LABEL,
  LOSS_PANEL,
  LOSS_SHADER,
  LOSS_WIDTH,
  LOSS_DEPTH_TEST,
  LOSS_GRADIENT,
  LOSS_UNLIT_GLOW,
  LOSS_SECOND_WRAP,
  LOSS_TILED_ATLAS,
  LOSS_LENS,
  LOSS_CANVAS,
  LOSS_EFFECT,
  LOSS_DRAW_STATE,
  LOSS_STENCIL,
  LOSS_COUNT
} LossKind;

typedef struct {
  size_t count;
  SourceLine first;
} Loss;

// Set only `scene`.
typedef struct {
  Scene *scene;
  List lists[LIST_COUNT];
  Bytes binary;
  Loss losses[LOSS_COUNT];
  bool uses_unlit, uses_emissive_strength;
  bool failed;
} GlbWriter;

enum { GLB_NONE = -1 }; // in place of an index

void glb_writer_free(GlbWriter *writer);

// Opens the list's next object, for the caller to fill and close. Finish it before beginning
// another of that list. Unless `key` is 0, glb_find then knows it by that.
TextBuilder *glb_begin(GlbWriter *writer, ListKind kind, uint64_t key, long *index);
long glb_find(const GlbWriter *writer, ListKind kind, uint64_t key);

enum { GLB_FOR_PICTURE = 0, GLB_FOR_VERTICES = 34962, GLB_FOR_INDICES = 34963 };

// Copies the bytes, and gives the index of their buffer view.
long glb_add_view(GlbWriter *writer, const void *bytes, size_t size, int target);

void glb_note_loss(GlbWriter *writer, LossKind kind, SourceLine source);
