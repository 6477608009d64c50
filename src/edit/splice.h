// Changes to a text, each of which names bytes of the original. All else stays to the byte.
#pragma once

#include "base/array.h"

typedef struct {
  size_t from, to;
} ByteRange;

typedef struct {
  ByteRange replaced;
  ByteRange text;   // in Splices.texts
  ByteRange landed; // in the result of splices_apply
} Splice;

// A zeroed one changes nothing.
typedef struct {
  ARRAY(Splice) list;
  TextBuilder texts;
} Splices;

// Replaces those bytes. A lack of memory shows in splices_apply.
void splice(Splices *splices, ByteRange replaced, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

static inline ByteRange byte_gap(size_t at) { return (ByteRange){at, at}; }

// Fills the empty `result`, and puts the list in the text's order. Insertions at one place keep
// theirs. False if two overlap, or memory runs out.
bool splices_apply(Splices *splices, const Bytes *original, Bytes *result);

void splices_free(Splices *splices);
