// Tells whether a page could draw a scene's shaders. It needs the translator, and no OpenGL.
#pragma once

#include "scene/scene.h"

// Tries each as WebGL 2 would get it, and fails at the user's line for what that cannot do.
bool webgl_check_shaders(const Scene *scene, Error *error);
