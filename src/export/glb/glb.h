// A scene, as it stands now, as binary glTF 2.0.
#pragma once

#include "base/array.h"
#include "scene/scene.h"

// Fills the empty `glb`; free it, whatever the result. `notices` gets a line for each kind of thing
// that glTF cannot carry.
bool glb_write(Scene *scene, const char *name, Bytes *glb, FILE *notices, Error *error);
