#include "runtime/editing/search/patch.h"

#include "base/hash.h"

Splices *patch_splices(Patch *patch, size_t file) {
  while (patch->files.count <= file) {
    if (array_push(NULL, &patch->files, (Splices){0})) continue;
    patch->lost.texts.failed = true;
    return &patch->lost;
  }
  return &patch->files.items[file];
}

bool patch_changes(const Patch *patch, size_t file) {
  if (patch->lost.texts.failed) return true;
  const Splices *splices = file < patch->files.count ? &patch->files.items[file] : NULL;
  return splices && (splices->list.count > 0 || splices->texts.failed);
}

bool patch_is_empty(const Patch *patch) {
  for (size_t file = 0; file <= patch->files.count; file++)
    if (patch_changes(patch, file)) return false;
  return true;
}

bool patch_text(Patch *patch, const ScriptFiles *files, size_t file, Bytes *text) {
  return splices_apply(patch_splices(patch, file), &files->items[file].text.bytes, text) &&
         !patch->lost.texts.failed;
}

// A sum, since applying the splices puts them in another order.
uint64_t patch_hash(const Patch *patch) {
  uint64_t sum = patch->lost.texts.failed;
  for (size_t file = 0; file < patch->files.count; file++) {
    const Splices *splices = &patch->files.items[file];
    sum += splices->texts.failed;
    for (size_t i = 0; i < splices->list.count; i++) {
      const Splice *one = &splices->list.items[i];
      sum += hash_bytes(hash_bytes(file, &one->replaced, sizeof one->replaced),
                        splices->texts.bytes.items + one->text.from, one->text.to - one->text.from);
    }
  }
  return sum;
}

void patch_add(Patch *patch, const Patch *more) {
  patch->lost.texts.failed |= more->lost.texts.failed;
  for (size_t file = 0; file < more->files.count; file++) {
    const Splices *splices = &more->files.items[file];
    patch->lost.texts.failed |= splices->texts.failed;
    for (size_t i = 0; i < splices->list.count; i++) {
      const Splice *one = &splices->list.items[i];
      splice(patch_splices(patch, file), one->replaced, "%.*s",
             (int)(one->text.to - one->text.from), splices->texts.bytes.items + one->text.from);
    }
  }
}

void patch_free(Patch *patch) {
  for (size_t file = 0; file < patch->files.count; file++) splices_free(&patch->files.items[file]);
  array_free(&patch->files);
  splices_free(&patch->lost);
  *patch = (Patch){0};
}
