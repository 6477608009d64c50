#include "runtime/editing/search/draft.h"

#include "base/hash.h"

Splices *draft_splices(Draft *draft, size_t file) {
  while (draft->files.count <= file) {
    if (array_push(NULL, &draft->files, (Splices){0})) continue;
    draft->lost.texts.failed = true;
    return &draft->lost;
  }
  return &draft->files.items[file];
}

bool draft_changes(const Draft *draft, size_t file) {
  if (draft->lost.texts.failed) return true;
  const Splices *splices = file < draft->files.count ? &draft->files.items[file] : NULL;
  return splices && (splices->list.count > 0 || splices->texts.failed);
}

bool draft_is_empty(const Draft *draft) {
  for (size_t file = 0; file <= draft->files.count; file++)
    if (draft_changes(draft, file)) return false;
  return true;
}

bool draft_text(Draft *draft, const ScriptFiles *files, size_t file, Bytes *text) {
  return splices_apply(draft_splices(draft, file), &files->items[file].text.bytes, text) &&
         !draft->lost.texts.failed;
}

// A sum, since applying the splices puts them in another order.
uint64_t draft_hash(const Draft *draft) {
  uint64_t sum = draft->lost.texts.failed;
  for (size_t file = 0; file < draft->files.count; file++) {
    const Splices *splices = &draft->files.items[file];
    sum += splices->texts.failed;
    for (size_t i = 0; i < splices->list.count; i++) {
      const Splice *one = &splices->list.items[i];
      sum += hash_bytes(hash_bytes(file, &one->replaced, sizeof one->replaced),
                        splices->texts.bytes.items + one->text.from, one->text.to - one->text.from);
    }
  }
  return sum;
}

void draft_add(Draft *draft, const Draft *more) {
  draft->lost.texts.failed |= more->lost.texts.failed;
  for (size_t file = 0; file < more->files.count; file++) {
    const Splices *splices = &more->files.items[file];
    draft->lost.texts.failed |= splices->texts.failed;
    for (size_t i = 0; i < splices->list.count; i++) {
      const Splice *one = &splices->list.items[i];
      splice(draft_splices(draft, file), one->replaced, "%.*s",
             (int)(one->text.to - one->text.from), splices->texts.bytes.items + one->text.from);
    }
  }
}

void draft_free(Draft *draft) {
  for (size_t file = 0; file < draft->files.count; file++) splices_free(&draft->files.items[file]);
  array_free(&draft->files);
  splices_free(&draft->lost);
  *draft = (Draft){0};
}
