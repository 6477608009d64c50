// Pictures on the GPU.
#pragma once

#include "render/gpu/cache.h"
#include "render/gpu/driver.h"
#include "scene/material/texture.h"

// A zeroed one is empty.
typedef struct {
  GpuCache cache;              // by the texture's hash
  GLuint samplers[2][3][3][2]; // by filter, both wraps and mipmaps
  GLuint white, white_cube_map;
} Textures;

void textures_free(Textures *textures);

// Does a little more of its upload, unless that has `finished`. It changes the bound framebuffer.
bool textures_upload_step(Textures *textures, const Texture *texture, bool *finished, Error *error);

// Binds a target's depths, to be read as they are.
void textures_bind_depths(Textures *textures, GLuint depths, unsigned unit);

// NULL is plain white, as is one that was never uploaded.
void textures_bind(Textures *textures, const Texture *texture, unsigned unit);
// The same for a samplerCube.
void textures_bind_cube_map(Textures *textures, const Texture *texture, unsigned unit);
