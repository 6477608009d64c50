#include "edit/splice.h"

#include <stdarg.h>
#include <stdlib.h>

void splice(Splices *splices, ByteRange replaced, const char *format, ...) {
  Bytes *texts = &splices->texts.bytes;
  va_list arguments;
  va_start(arguments, format);
  size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  Splice added = {.replaced = replaced, .text = {texts->count, texts->count + size}};
  if (!array_reserve(NULL, texts, added.text.to + 1) || !array_push(NULL, &splices->list, added)) {
    splices->texts.failed = true;
    return;
  }
  va_start(arguments, format);
  vsnprintf(texts->items + texts->count, size + 1, format, arguments);
  va_end(arguments);
  texts->count += size;
}

static int compare_sizes(size_t a, size_t b) { return (a > b) - (a < b); }

static int by_place(const void *first, const void *second) {
  const Splice *a = first, *b = second;
  int order = compare_sizes(a->replaced.from, b->replaced.from);
  if (!order) order = compare_sizes(a->replaced.to, b->replaced.to);
  return order ? order : compare_sizes(a->text.from, b->text.from);
}

static bool append_range(Bytes *result, const Bytes *source, ByteRange range) {
  return range.from <= range.to && range.to <= source->count &&
         bytes_append(NULL, result, source->items + range.from, range.to - range.from);
}

bool splices_apply(Splices *splices, const Bytes *original, Bytes *result) {
  if (splices->texts.failed) return false;
  if (splices->list.count > 1)
    qsort(splices->list.items, splices->list.count, sizeof(Splice), by_place);
  size_t copied = 0;
  for (size_t i = 0; i < splices->list.count; i++) {
    Splice *one = &splices->list.items[i];
    if (!append_range(result, original, (ByteRange){copied, one->replaced.from})) return false;
    one->landed.from = result->count;
    if (!append_range(result, &splices->texts.bytes, one->text)) return false;
    one->landed.to = result->count;
    copied = one->replaced.to;
  }
  return append_range(result, original, (ByteRange){copied, original->count});
}

void splices_free(Splices *splices) {
  array_free(&splices->list);
  array_free(&splices->texts.bytes);
}
