// The results that canvases and effects keep from one frame to the next, and whether those have
// stopped changing. A frame is a step of the scene's clock: drawn again at the same time, a picture
// has the same past.
#pragma once

#include "render/offscreen/sheet.h"

typedef struct {
  Cached cached;
  Target targets[2]; // the second only if it has a past
  int newest;
  bool has_past;
  uint64_t frame; // in which `newest` was chosen
} Result;

// A zeroed one is ready.
typedef struct {
  GpuCache results; // by the id of the canvas or effect
  uint64_t frame;
  double time;
  uint64_t inputs;   // all else that the last picture depended on
  bool was_finished; // that picture
  bool compares;     // this one with that
  GLuint query;      // whether any pixel differed; 0 if there is no answer to wait for
  bool has_settled;  // further frames with these inputs would be the same
} Feedback;

// Also makes it ready for another scene.
void feedback_free(Feedback *feedback);

void feedback_begin_frame(Feedback *feedback, const Scene *scene);

// The result of that id, with `newest` ready to be drawn into. A new past is all zeros.
Result *feedback_result(Feedback *feedback, uint64_t id, TargetShape shape, bool has_past,
                        Error *error);

static inline const Target *result_newest(const Result *result) {
  return &result->targets[result->newest];
}
static inline const Target *result_past(const Result *result) {
  return &result->targets[result->newest != result->has_past];
}

// Frees the results that this frame has not asked for.
bool feedback_end_frame(Feedback *feedback, Sheet *sheet, NodeRenderer *node_renderer,
                        Error *error);
