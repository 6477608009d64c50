// Pictures on the GPU.
#pragma once

#include "render/gpu/cache.h"
#include "render/gpu/driver.h"
#include "scene/material/texture.h"

// As many as can be copied or filtered in a few milliseconds.
enum { PIXELS_PER_STEP = 1 << 18 };

// What a picture's numbers stand for. Each form is cached apart, at the texture's hash plus this.
typedef enum {
  TEXTURE_AS_WRITTEN,
  TEXTURE_AS_LIGHT, // they are sRGB, and are made linear before they are filtered
  TEXTURE_AS_SKY,   // see sky_textures.h
  TEXTURE_FORM_COUNT
} TextureForm;

// A canvas's pictures in the first two forms, which its own pass owns.
typedef struct {
  GLuint written, light;
} CanvasTextures;

// Empty once it has a driver.
typedef struct {
  const Driver *driver;
  GpuCache cache;              // by the texture's hash
  Map canvases;                // CanvasTextures likewise, of those drawn in this frame
  GLuint samplers[2][3][3][2]; // by filter, both wraps and mipmaps
  GLuint white, white_cube_map;
} Textures;

void textures_free(Textures *textures);
// Keeps all its forms through the next sweep.
void textures_mark(Textures *textures, const Texture *texture);

// Does a little more of its upload, unless that has `finished`. It changes the bound framebuffer.
bool textures_upload_step(Textures *textures, const Texture *texture, TextureForm form,
                          bool *finished, Error *error);

// Binds a target's depths, to be read as they are.
void textures_bind_depths(Textures *textures, GLuint depths, unsigned unit);

// Binds the texture of a target with colour, or with one depth.
void textures_bind_drawn(Textures *textures, GLuint texture, Filter filter, unsigned unit);

// NULL is plain white, as is one that was never uploaded.
void textures_bind(Textures *textures, const Texture *texture, unsigned unit);
void textures_bind_as(Textures *textures, const Texture *texture, TextureForm form, unsigned unit);
// The same for a samplerCube.
void textures_bind_cube_map(Textures *textures, const Texture *texture, unsigned unit);
