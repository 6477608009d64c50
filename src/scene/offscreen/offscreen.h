// Makes a scene's canvases and effects, and finds what their pictures depend on.
#pragma once

#include "scene/data/scene.h"

// About how many bytes its pictures take on the GPU.
uint64_t canvas_size(int width, int height, CanvasFormat format);

// Each gives one reference. The canvas shows the whole scene, through the scene's camera.
Canvas *canvas_create(Scene *scene, int width, int height, CanvasFormat format, Error *error);
CameraClone *camera_clone_create(Scene *scene, const Camera *camera, Error *error);

// Takes its own references. A material that was an effect before keeps its last result.
bool scene_set_effects(Scene *scene, Material *const *materials, size_t count, SourceLine source,
                       Error *error);

// For scene_refresh: adds to `animated` and `follows_pointer`, and finds the feedback.
void offscreen_refresh(Scene *scene);

// Changes with the canvases' cameras, as scene_revision does not.
uint64_t offscreen_cameras_key(const Scene *scene);

// Lets go of all that they hold, which may be the canvases themselves.
void offscreen_release(Offscreen *offscreen);
