// Saves what the renderer last drew.
#pragma once

#include "base/path.h"
#include "render/renderer.h"

// `width` and `height` are those that it was drawn at.
bool picture_save(Renderer *renderer, int width, int height, const char *path, Error *error);

// To the first free name such as "SCENE-001.png" in the working folder, which `path` gets.
bool picture_save_screenshot(Renderer *renderer, int width, int height, const char *scene_name,
                             Path *path, Error *error);
