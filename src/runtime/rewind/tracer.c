#include "runtime/rewind/tracer.h"

static const double MARGIN = 4; // seconds more on each side, so that a playhead has room to move

void tracer_cancel(Tracer *tracer) {
  seek_destroy(tracer->seek);
  tracer->seek = NULL;
}

void tracer_clear(Tracer *tracer) {
  tracer_cancel(tracer);
  trail_free(&tracer->trail);
  trail_free(&tracer->earlier);
  *tracer = (Tracer){0};
}

// A short range in a long trail would have few points.
static bool covers(const TrailRequest *made, const TrailRequest *wanted) {
  return made->node == wanted->node && made->from <= wanted->from && made->to >= wanted->to &&
         made->to - made->from < 2 * (wanted->to - wanted->from) + 10 * MARGIN;
}

static void take_trail(Tracer *tracer, Seek *seek, int saves) {
  if (saves != tracer->saves) {
    trail_free(&tracer->earlier);
    tracer->earlier = tracer->trail;
  } else {
    trail_free(&tracer->trail);
  }
  tracer->trail = seek->trail;
  seek->trail = (Trail){0};
  tracer->made = seek->request;
  tracer->saves = saves;
  tracer_cancel(tracer);
}

bool tracer_follow(Tracer *tracer, Past *past, TrailRequest wanted, double deadline) {
  const History *history = past->history;
  bool has_same_code =
      tracer->saves == past->saves; // with another, the same node may have another id
  if (!wanted.node || (has_same_code && tracer->made.node && tracer->made.node != wanted.node))
    tracer_clear(tracer);
  if (!wanted.node || (has_same_code && covers(&tracer->made, &wanted))) {
    tracer_cancel(tracer);
    return false;
  }
  if (tracer->seek && (tracer->seek->request.node != wanted.node || tracer->seek->cancelled))
    tracer_cancel(tracer);
  if (!tracer->seek) {
    // The margin is not worth the run through an earlier segment.
    size_t first = history_frame_at(history, wanted.from);
    tracer->seek = seek_create(past->reloader, history, &past->files, first);
    if (!tracer->seek) return false;
    double start =
        tracer->seek->first_frame ? history->ends.items[tracer->seek->first_frame] : -INFINITY;
    tracer->seek->request = (TrailRequest){
        wanted.node, fmin(fmax(wanted.from - MARGIN, start), wanted.from), wanted.to + MARGIN};
  }
  Seek *seek = tracer->seek;
  if (seek_pursue(seek, history_frame_at(history, seek->request.to), deadline))
    take_trail(tracer, seek, past->saves);
  return true;
}
