// Both look along the -z of their glTF node.
#pragma once

#include "export/glb/transform.h"
#include "export/glb/writer.h"

// Gives the index of the light.
long glb_light(GlbWriter *writer, NodeIndex node);

// Where that light goes, in the axes that `frame` leads to from the node's own.
Transform glb_light_transform(const Light *light, mat4s frame);

// Gives the index of the camera's node.
long glb_camera(GlbWriter *writer);

// The index of a node for the sun of a studio scene that has no light; else GLB_NONE.
long glb_default_sun(GlbWriter *writer);
