// Radiance's .hdr files. stb reads them too, but never returns from one that is cut off.
#pragma once

#include "scene/material/image.h"

// One reference to an unsealed image that has `radiance`, if it needs at most `memory` bytes.
Image *radiance_decode(const uint8_t *bytes, size_t size, size_t memory, Error *error);
