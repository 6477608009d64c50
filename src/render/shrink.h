// Filters a picture down, as `render --scale` does.
#pragma once

#include "base/array.h"

// Each square of `scale` by `scale` pixels becomes one, with the mean of their light. The pixels
// are sRGB, with a straight alpha if they have four `channels`, and both sides divide by `scale`.
void pixels_shrink(Bytes *pixels, int width, int channels, int scale);
