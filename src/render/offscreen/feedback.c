#include "render/offscreen/feedback.h"

#include <string.h>

#include "scene/scene.h"

static void drop_query(Feedback *feedback) {
  if (feedback->query) glDeleteQueries(1, &feedback->query);
  feedback->query = 0;
}

void feedback_free(Feedback *feedback) {
  gpu_cache_free(&feedback->results);
  drop_query(feedback);
  *feedback = (Feedback){0};
}

// The answer comes a frame or more after the question, so that nothing waits for it.
static void poll_query(Feedback *feedback) {
  GLuint is_ready = false, differed = true;
  if (feedback->query) glGetQueryObjectuiv(feedback->query, GL_QUERY_RESULT_AVAILABLE, &is_ready);
  if (!is_ready) return;
  glGetQueryObjectuiv(feedback->query, GL_QUERY_RESULT, &differed);
  feedback->has_settled = !differed;
  drop_query(feedback);
}

static void unsettle(Feedback *feedback) {
  drop_query(feedback);
  feedback->has_settled = feedback->compares = false;
}

void feedback_begin_frame(Feedback *feedback, const Scene *scene) {
  if (!scene->offscreen.has_feedback) return;
  bool advances = feedback->was_finished && scene->time != feedback->time;
  feedback->frame += advances;
  feedback->time = scene->time;
  feedback->was_finished = false;
  poll_query(feedback);
  feedback->compares = advances && !feedback->query && !feedback->has_settled;
  uint64_t inputs = scene_picture_key(scene, scene_revision(scene));
  if (inputs != feedback->inputs) unsettle(feedback);
  feedback->inputs = inputs;
}

static void clear(void *entry) {
  Result *result = entry;
  for (int i = 0; i < 2; i++) target_free(&result->targets[i]);
}

Result *feedback_result(Feedback *feedback, uint64_t id, TargetShape shape, bool has_past,
                        Error *error) {
  Result *result = gpu_cache_entry(&feedback->results, id, sizeof *result, clear);
  if (!result) {
    budget_exceeded(NULL, error);
    return NULL;
  }
  result->cached.marked = true;
  result->has_past = has_past;
  if (has_past && result->frame != feedback->frame) result->newest = !result->newest;
  result->frame = feedback->frame;
  if (!has_past) target_free(&result->targets[!result->newest]);
  for (int i = 0; i < 2; i++) {
    Target *target = &result->targets[i];
    if ((i != result->newest && !has_past) || !memcmp(&target->shape, &shape, sizeof shape))
      continue;
    if (!target_reshape(target, shape, error)) return NULL;
    target_empty(target);
    unsettle(feedback);
  }
  return result;
}

static bool compare(Result *result, Sheet *sheet, NodeRenderer *node_renderer, Target *scratch,
                    Error *error) {
  TargetShape shape = result_newest(result)->shape;
  return target_reshape(scratch, (TargetShape){shape.width, shape.height, .is_flat = true},
                        error) &&
         sheet_copy(sheet, node_renderer,
                    (Copy){COPY_IF_DIFFERENT, result_newest(result), scratch, result_past(result)},
                    error);
}

bool feedback_end_frame(Feedback *feedback, Sheet *sheet, NodeRenderer *node_renderer,
                        Error *error) {
  if (node_renderer->interrupted) return true;
  feedback->was_finished = true;
  gpu_cache_sweep(&feedback->results);
  if (!feedback->compares) return true;
  feedback->compares = false;
  Target scratch = {0};
  bool done = true;
  glGenQueries(1, &feedback->query);
  glBeginQuery(GL_ANY_SAMPLES_PASSED, feedback->query);
  for (size_t i = 0; i < feedback->results.entries.capacity && done; i++) {
    Result *result = feedback->results.entries.entries[i].value;
    if (result && result->has_past) done = compare(result, sheet, node_renderer, &scratch, error);
  }
  glEndQuery(GL_ANY_SAMPLES_PASSED);
  target_free(&scratch);
  if (!done) drop_query(feedback);
  return done;
}
