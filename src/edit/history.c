#include "edit/history.h"

#include <string.h>

#include "edit/splice.h"

static const size_t MOST_BYTES = 64 * MEBIBYTE;

void edit_free(Edit *edit) {
  for (size_t i = 0; i < edit->files.count; i++) {
    memory_free(edit->files.items[i].path);
    array_free(&edit->files.items[i].before);
    array_free(&edit->files.items[i].after);
  }
  array_free(&edit->files);
}

static size_t size_of(const EditHistory *history) {
  size_t size = 0;
  for (size_t i = 0; i < history->edits.count; i++) {
    const Edit *edit = &history->edits.items[i];
    for (size_t k = 0; k < edit->files.count; k++)
      size += edit->files.items[k].before.count + edit->files.items[k].after.count;
  }
  return size;
}

void edit_history_add(EditHistory *history, Edit *edit) {
  while (history->edits.count > history->done)
    edit_free(&history->edits.items[--history->edits.count]);
  while (size_of(history) > MOST_BYTES) {
    edit_free(history->edits.items);
    memmove(history->edits.items, history->edits.items + 1, --history->edits.count * sizeof(Edit));
  }
  if (!array_push(NULL, &history->edits, *edit)) edit_free(edit);
  history->done = history->edits.count;
  *edit = (Edit){0};
}

void edit_history_free(EditHistory *history) {
  for (size_t i = 0; i < history->edits.count; i++) edit_free(&history->edits.items[i]);
  array_free(&history->edits);
}

static size_t shared_start(const Bytes *a, const Bytes *b) {
  size_t size = 0;
  while (size < a->count && size < b->count && a->items[size] == b->items[size]) size++;
  return size;
}

// Leaves the first `apart` bytes of each alone.
static size_t shared_end(const Bytes *a, const Bytes *b, size_t apart) {
  size_t size = 0;
  while (size + apart < a->count && size + apart < b->count &&
         a->items[a->count - 1 - size] == b->items[b->count - 1 - size])
    size++;
  return size;
}

static bool starts_line(const Bytes *text, size_t at) {
  return at == 0 || text->items[at - 1] == '\n' ||
         (text->items[at - 1] == '\r' && (at == text->count || text->items[at] != '\n'));
}

// The whole lines of `from` that hold all the difference: at least one, unless it is empty.
static ByteRange changed_lines(const Bytes *from, const Bytes *to) {
  ByteRange lines = {.from = shared_start(from, to)};
  lines.to = from->count - shared_end(from, to, lines.from);
  if (lines.from == from->count && lines.from > 0) lines.from--;
  while (!starts_line(from, lines.from)) lines.from--;
  while (lines.to < from->count && (lines.to == lines.from || !starts_line(from, lines.to)))
    lines.to++;
  return lines;
}

// How often `text` has those lines of `from`, and where it has them last.
static size_t count_lines(const Bytes *from, ByteRange lines, const Bytes *text, size_t *place) {
  size_t size = lines.to - lines.from, found = 0;
  for (size_t at = 0; at + size <= text->count; at++) {
    if (!starts_line(text, at) || memcmp(text->items + at, from->items + lines.from, size) != 0 ||
        (at + size < text->count && !starts_line(text, at + size) &&
         !strchr("\r\n", text->items[at + size])))
      continue;
    *place = at;
    found++;
  }
  return found;
}

// Where those lines of `from` are in `current`.
static bool find_lines(const Bytes *from, ByteRange lines, const Bytes *current, size_t *place) {
  size_t twins = count_lines(from, lines, from, place);
  size_t found = count_lines(from, lines, current, place);
  if (found < twins) return false; // the one that is gone may be the one in question
  if (found == 1) return true;
  // Among twins they are known by all that is before them, or all that is after, but not by both.
  bool same_start = shared_start(from, current) >= lines.to;
  bool same_end = shared_end(from, current, 0) >= from->count - lines.from;
  *place = same_start ? lines.from : current->count - (from->count - lines.from);
  return same_start != same_end;
}

Reapplied edit_reapply(const Bytes *from, const Bytes *to, const Bytes *current, Bytes *result) {
  if (from->count == current->count && shared_start(from, current) == from->count)
    return bytes_append(NULL, result, to->items, to->count) ? REAPPLIED : REAPPLY_OUT_OF_MEMORY;
  ByteRange lines = changed_lines(from, to);
  size_t place = 0, size = lines.to - lines.from;
  if (size == 0 || !find_lines(from, lines, current, &place)) return REAPPLY_CLASHES;
  bool done =
      bytes_append(NULL, result, current->items, place) &&
      bytes_append(NULL, result, to->items + lines.from, size + to->count - from->count) &&
      bytes_append(NULL, result, current->items + place + size, current->count - place - size);
  return done ? REAPPLIED : REAPPLY_OUT_OF_MEMORY;
}
