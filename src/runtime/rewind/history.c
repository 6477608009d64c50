#include "runtime/rewind/history.h"

#include <string.h>

#include "script/keep/kept.h"

// Slider drags and key repeats need no mark for each event.
static const double MARK_SPACING = 0.05;

static size_t size_of(const Segment *segment) {
  return segment->kept.capacity + segment->restored.capacity + segment->changes.capacity;
}

static void free_segment(History *history, Segment *segment) {
  history->segment_bytes -= size_of(segment);
  array_free(&segment->kept);
  array_free(&segment->restored);
  array_free(&segment->changes);
}

static Segment *last_segment(const History *history) {
  return &history->segments.items[history->segments.count - 1];
}

static void drop_segments_from(History *history, size_t frame) {
  for (; history->segments.count && last_segment(history)->first_frame >= frame;
       history->segments.count--)
    free_segment(history, last_segment(history));
}

void history_clear(History *history) {
  drop_segments_from(history, 0);
  array_free(&history->segments);
  array_free(&history->ends);
  array_free(&history->entries);
  array_free(&history->marks);
  array_free(&history->frame);
  *history = (History){.most_bytes = history->most_bytes};
}

static size_t used_size(const History *history) {
  return history->segments.count * sizeof(Segment) + history->segment_bytes +
         history->ends.count * sizeof(double) + history->entries.count +
         history->marks.count * sizeof(Mark);
}

size_t history_size(const History *history) {
  return history->segments.capacity * sizeof(Segment) + history->segment_bytes +
         history->ends.capacity * sizeof(double) + history->entries.capacity +
         history->marks.capacity * sizeof(Mark);
}

static Bytes take(History *history, Bytes *bytes) {
  Bytes taken = *bytes;
  *bytes = (Bytes){0};
  history->segment_bytes += taken.capacity;
  return taken;
}

static Segment *add_segment(History *history, const World *world, const Origin *origin) {
  drop_segments_from(history, history->ends.count);
  Segment segment = {.first_frame = history->ends.count,
                     .offset = history->entries.count,
                     .origin = *origin,
                     .os_clocks = world->os_clocks};
  if (array_push(NULL, &history->segments, segment)) return last_segment(history);
  history_clear(history);
  return NULL;
}

static void take_kept(History *history) {
  Handover *handover = history->handover;
  if (!handover || handover->has_changes_due) return;
  Segment *segment = last_segment(history);
  segment->kept = take(history, &handover->first.parts[handover->part]);
  segment->changes = take(history, &handover->changes);
  segment->has_merge = true;
  segment->merge_frame = history->ends.count;
  history->handover = NULL;
}

void history_begin_segment(History *history, World *world, LoadReason reason) {
  take_kept(history);
  Segment *segment = add_segment(history, world, &world->origin);
  if (!segment) return;
  segment->stored = world->stored;
  segment->restored = take(history, &world->restored);
  segment->follows_save = reason == LOAD_SAVE;
  history->handover = world->handover.active ? &world->handover : NULL;
  controlled_read(&history->left, world);
  size_t frame = segment->first_frame;
  MarkKind kind = reason == LOAD_SCRIPT_RESTART ? MARK_RESTART : MARK_SAVE;
  if (frame > 0) history_add_mark(history, kind, frame, history_time_before(history, frame));
}

// Lua cannot be copied, so the past from here on is what a save at this moment would have made.
static void split_segment(History *history, World *world) {
  Origin origin = {.at_load = world_surroundings(world),
                   .at_show = world_surroundings(world),
                   .latest = carry_over_values(world->scene),
                   .had_trial_step = true};
  origin.carry = (CarryOver){true, origin.latest, .declared_before = world->carry.declared};
  Segment *segment = add_segment(history, world, &origin);
  if (!segment) return;
  Bytes kept = {0};
  kept_save(world->script, KEPT_FOR_SAVE, &kept, &(Error){0});
  segment->kept = take(history, &kept);
  clock_log_begin_frame(&segment->os_clocks);
}

#define drop_first(array, dropped)                                                                 \
  memmove((array)->items, (array)->items + (dropped),                                              \
          ((array)->count -= (dropped)) * sizeof *(array)->items)

static void drop_segments_before(History *history, size_t index) {
  size_t frames = history->segments.items[index].first_frame,
         offset = history->segments.items[index].offset;
  history->began = history_time_before(history, frames);
  for (size_t i = 0; i < index; i++) free_segment(history, &history->segments.items[i]);
  drop_first(&history->segments, index);
  drop_first(&history->ends, frames);
  drop_first(&history->entries, offset);
  for (size_t i = 0; i < history->segments.count; i++) {
    Segment *segment = &history->segments.items[i];
    segment->first_frame -= frames;
    segment->merge_frame -= frames;
    segment->offset -= offset;
  }
  size_t kept = 0;
  for (size_t i = 0; i < history->marks.count; i++) {
    Mark mark = history->marks.items[i];
    if (mark.frame >= frames)
      history->marks.items[kept++] = (Mark){mark.time, mark.frame - (uint32_t)frames, mark.kind};
  }
  history->marks.count = kept;
}

// An eighth goes at once, so that what stays is seldom moved.
static void forget_oldest(History *history, size_t most) {
  size_t freed = 0, excess = used_size(history) - most + most / 8, index = 0;
  for (size_t i = 1; i < history->segments.count; i++) {
    const Segment *segment = &history->segments.items[i];
    freed += sizeof *segment + size_of(segment - 1);
    if (segment->is_joined) continue;
    index = i;
    if (freed + segment->offset + segment->first_frame * sizeof(double) >= excess) break;
  }
  if (index > 0) drop_segments_before(history, index);
}

void history_follow(History *history, World *world) {
  take_kept(history);
  if (!history->segments.count || history->handover) return;
  const Segment *segment = last_segment(history);
  size_t most = history->most_bytes ? history->most_bytes : HISTORY_MOST_BYTES;
  size_t frames = history->ends.count - segment->first_frame;
  if (frames * sizeof(double) + history->entries.count - segment->offset > most / 3)
    split_segment(history, world);
  if (used_size(history) > most) forget_oldest(history, most);
}

// These grow large, so they grow by less than other arrays do.
static bool make_room(void *items, size_t *capacity, size_t wanted, size_t item_size) {
  size_t grown = 0;
  if (wanted <= *capacity) return true;
  if (!array_grow(NULL, items, &grown, wanted + wanted / 16 + 1024, item_size)) return false;
  *capacity = grown;
  return true;
}

void history_add_frame(History *history, double end, const Bytes *start) {
  Bytes *entries = &history->entries;
  size_t size = entries->count + start->count + history->frame.count + 1;
  bool done = make_room(&entries->items, &entries->capacity, size, 1) &&
              make_room(&history->ends.items, &history->ends.capacity, history->ends.count + 1,
                        sizeof end) &&
              bytes_append(NULL, entries, start->items, start->count) &&
              bytes_append(NULL, entries, history->frame.items, history->frame.count) &&
              array_push(NULL, &history->ends, end);
  if (!done) history_clear(history);
}

void history_add_mark(History *history, MarkKind kind, size_t frame, double time) {
  Marks *marks = &history->marks;
  Mark mark = {time, (uint32_t)frame, kind};
  Mark last = marks->count ? marks->items[marks->count - 1] : (Mark){.kind = MARK_KINDS};
  if (last.kind == kind && fabs(time - last.time) < MARK_SPACING) return;
  (void)array_push(NULL, marks, mark);
}

void history_drop_marks(History *history, MarkKind kind) {
  size_t kept = 0;
  for (size_t i = 0; i < history->marks.count; i++)
    if (history->marks.items[i].kind != kind)
      history->marks.items[kept++] = history->marks.items[i];
  history->marks.count = kept;
}

void history_truncate(History *history, size_t frames, size_t offset) {
  drop_segments_from(history, frames);
  history->ends.count = frames;
  history->entries.count = offset;
  Segment *segment = last_segment(history);
  segment->has_merge &= segment->merge_frame < frames;
  size_t kept = 0;
  for (size_t i = 0; i < history->marks.count; i++)
    if (history->marks.items[i].frame < frames)
      history->marks.items[kept++] = history->marks.items[i];
  history->marks.count = kept;
}

void history_join_idle_saves(History *history) {
  size_t last_input = SIZE_MAX;
  for (size_t i = 0; i < history->marks.count; i++)
    if (history->marks.items[i].kind <= MARK_CLICK) last_input = history->marks.items[i].frame;
  for (size_t i = 0; i < history->segments.count; i++) {
    Segment *segment = &history->segments.items[i];
    segment->is_joined |= segment->follows_save && segment->first_frame > last_input;
  }
}

double history_time_before(const History *history, size_t frame) {
  return frame ? history->ends.items[frame - 1] : history->began;
}

size_t history_frame_at(const History *history, double time) {
  size_t low = 0, high = history->ends.count;
  while (high - low > 1) {
    size_t middle = low + (high - low) / 2;
    *(history->ends.items[middle] <= time ? &low : &high) = middle;
  }
  return low;
}

size_t history_segment_for(const History *history, size_t frame) {
  const Segment *segments = history->segments.items;
  size_t index = history->segments.count - 1;
  while (segments[index].first_frame > frame || segments[index].is_joined) index--;
  return index;
}

size_t history_next_load(const History *history, size_t frame) {
  for (size_t i = history_segment_for(history, frame) + 1; i < history->segments.count; i++)
    if (!history->segments.items[i].is_joined) return history->segments.items[i].first_frame;
  return history->ends.count;
}
