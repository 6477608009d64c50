// Pictures on the GPU, each uploaded when it is first drawn.
#pragma once

#include "render/gpu.h"

typedef struct {
  GpuCache cache;           // by the image's hash
  GLuint samplers[2][3][2]; // by filter, wrap and mipmaps
  GLuint white;
} Textures;

void textures_init(Textures *textures);
void textures_free(Textures *textures);

// NULL is plain white.
void textures_bind(Textures *textures, const Texture *texture, unsigned unit);
