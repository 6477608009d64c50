#include "export/glb/writer.h"

void glb_writer_free(GlbWriter *writer) {
  for (int i = 0; i < LIST_COUNT; i++) {
    array_free(&writer->lists[i].items.bytes);
    map_free(&writer->lists[i].by_key);
  }
  array_free(&writer->binary);
}

TextBuilder *glb_begin(GlbWriter *writer, ListKind kind, uint64_t key, long *index) {
  List *list = &writer->lists[kind];
  *index = (long)list->count++;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never followed
  if (key) writer->failed |= !map_put(NULL, &list->by_key, key, (void *)list->count);
  json_add_comma(&list->items);
  text_add(&list->items, "{");
  return &list->items;
}

long glb_find(const GlbWriter *writer, ListKind kind, uint64_t key) {
  return (long)(uintptr_t)map_get(&writer->lists[kind].by_key, key) - 1;
}

long glb_add_view(GlbWriter *writer, const void *bytes, size_t size, int target) {
  Bytes *binary = &writer->binary;
  long index = 0;
  TextBuilder *json = glb_begin(writer, LIST_VIEWS, 0, &index);
  text_add(json, "\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu", binary->count, size);
  text_add(json, target ? ",\"target\":%d}" : "}", target);
  writer->failed |=
      !bytes_append(NULL, binary, bytes, size) || !bytes_append(NULL, binary, "\0\0\0", -size % 4);
  return index;
}

void glb_note_loss(GlbWriter *writer, LossKind kind, SourceLine source) {
  Loss *loss = &writer->losses[kind];
  if (!loss->count++) loss->first = source;
}
