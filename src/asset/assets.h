// Turns files into plain data, and remembers it by content so that a reload decodes nothing twice.
// Any thread may call these at any time.
#pragma once

#include "base/host.h"
#include "scene/image.h"
#include "scene/model.h"

typedef struct Assets Assets;

Assets *assets_create(Error *error);
void assets_destroy(Assets *assets);

// Each gives one reference. They fail, naming the file and the cause, before taking more than
// `memory` bytes. `path` may also be "builtin:NAME".
Image *assets_image(Assets *assets, const Host *host, const char *path, size_t memory,
                    Error *error);
Model *assets_model(Assets *assets, const Host *host, const char *path, size_t memory,
                    Error *error);

// Call when a load ends, well or badly. Forgets what no scene holds and that load did not ask for.
void assets_sweep(Assets *assets);
