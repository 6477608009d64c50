// A scene as a canvas shows it, in a form that the renderer takes for a scene like any other.
#pragma once

#include "scene/data/scene.h"

// `scene` borrows nearly all from the real one, and is good only while that stays as it is. If its
// `only` is set, its batches have members and bounds but no clusters, and the spaces do not count.
typedef struct {
  Scene scene;
  ARRAY(Batch *) batches; // its own, in place of the real ones
} CanvasView;

// The real scene has been refreshed. Close the view whatever the result.
bool canvas_view_open(CanvasView *view, const Scene *scene, const Canvas *canvas, Error *error);
void canvas_view_close(CanvasView *view);

// The same with no batches, which is enough for the clone's matrices.
Scene scene_through_clone(const Scene *scene, const CameraClone *clone);
