// Turns files into plain data, and remembers it by content so that a reload decodes nothing twice.
// Any thread may call these at any time.
#pragma once

#include "base/host.h"
#include "scene/material/image.h"
#include "scene/model.h"
#include "scene/sound/samples.h"

typedef struct Assets Assets;

Assets *assets_create(Error *error);
void assets_destroy(Assets *assets);

// Each gives one reference. They fail, naming the file and the cause, if the result would
// take more than `memory` bytes; decoding briefly takes a few times its size. A picture's `path`
// may also be "builtin:NAME". A model's missing or unreadable pictures and materials are only
// notices.
Image *assets_image(Assets *assets, const Host *host, const char *path, size_t memory,
                    Error *error);
Model *assets_model(Assets *assets, const Host *host, const char *path, ModelContent content,
                    size_t memory, Error *error);
Samples *assets_sound(Assets *assets, const Host *host, const char *path, size_t memory,
                      Error *error);

// Loads the maps that the scene's MODEL_UNFINISHED models went without.
bool assets_finish_models(Assets *assets, const Host *host, Scene *scene, Error *error);

// Call when a load ends, well or badly. Forgets what no scene holds and that load did not ask for.
void assets_sweep(Assets *assets);
