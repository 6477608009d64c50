// Draws scenes. Every call needs the OpenGL context that was current when the renderer was made.
#pragma once

#include "base/draw_list.h"
#include "base/host.h"
#include "scene/scene.h"

typedef struct Renderer Renderer;

typedef struct {
  size_t draw_calls, drawn_nodes; // of the last frame
  size_t uploaded_bytes;          // of node records, in the last frame
  size_t cached_objects;          // pictures, meshes, programs and batches now on the GPU
  size_t cache_misses;            // how many of those were ever made
  bool interrupted;               // the last frame was
} RenderStats;

typedef void (*GlFunction)(void);
typedef GlFunction GlLoader(const char *name);

// `samples` is lowered to what the driver has.
Renderer *renderer_create(GlLoader *loader, int samples, Error *error);
void renderer_destroy(Renderer *renderer);

const char *renderer_name(const Renderer *renderer);
RenderStats renderer_stats(const Renderer *renderer);

// Of each `host` here, only should_stop and notice are used.

// Readies a scene that is to replace the one on show, which is not disturbed: compiles its shaders,
// uploads its pictures, and checks that this driver can draw it. What was done before is not done
// again. After each slow step the host may stop it short of `finished`; then call it again.
bool renderer_prepare(Renderer *renderer, const Scene *scene, const Host *host, bool *finished,
                      Error *error);

// Call before drawing another scene than the last.
void renderer_forget_scene(Renderer *renderer);

// The same checks for the scene on show, all at once, with notices of uniforms that nothing sets.
bool renderer_check(Renderer *renderer, const Scene *scene, const Host *host, Error *error);

typedef struct {
  int width, height; // in real pixels
  bool keeps_alpha;  // a background that is not solid stays so
  int scale;         // above 1, it is drawn so many times as large, and read at its own size
} PictureFormat;

// Draws a scene whose frame has ended, with `overlay` over it, into the renderer's own picture.
// After a FAULT_SCENE all but the faulty part has been drawn. If the host stops it, the stats say
// so, and the picture is of no use. `host` may be NULL.
bool renderer_draw(Renderer *renderer, const Scene *scene, const DrawList *overlay,
                   PictureFormat format, const Host *host, Error *error);

// Whether the scene's feedback has come to rest, so that its next frames would be like the last.
bool renderer_has_settled(const Renderer *renderer);

// Copies the picture to the window.
void renderer_present(Renderer *renderer);

// Gives the picture as RGB, or with `keeps_alpha` as straight RGBA, top row first.
bool renderer_read(Renderer *renderer, Bytes *pixels, Error *error);

// Waits until the GPU has drawn it.
void renderer_finish(Renderer *renderer);
