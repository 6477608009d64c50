// Nodes that look alike share a glTF mesh, and all meshes of one geometry share its numbers.
#pragma once

#include "export/glb/writer.h"

// GLB_NONE if the node draws nothing.
long glb_mesh(GlbWriter *writer, NodeIndex node);
