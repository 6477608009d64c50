// The scene's tree of nodes.
#pragma once

#include "export/glb/writer.h"

// Writes all that is shown under `parent`, and adds the indices of its children to `children`, with
// commas between them.
void glb_add_children(GlbWriter *writer, NodeIndex parent, TextBuilder *children);
