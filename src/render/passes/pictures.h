// Gets a scene's pictures onto the GPU, each in the forms in which the scene's look reads it.
#pragma once

#include "render/passes/node_renderer.h"

// It may be interrupted. After a fault the rest are still uploaded.
bool pictures_upload(NodeRenderer *node_renderer, const Scene *scene, Error *error);
