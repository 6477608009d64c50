#include "base/suggest.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { LONGEST = 48 };

static int least(int a, int b) { return a < b ? a : b; }
static bool alike(char a, char b) { return tolower((unsigned char)a) == tolower((unsigned char)b); }

// Letters to add, drop, change or swap with a neighbour, to turn one word into the other.
static int edit_distance(const char *a, int a_size, const char *b, int b_size) {
  int cost[LONGEST + 1][LONGEST + 1] = {0};
  for (int i = 0; i <= a_size; i++) cost[i][0] = i;
  for (int j = 0; j <= b_size; j++) cost[0][j] = j;
  for (int i = 1; i <= a_size; i++) {
    for (int j = 1; j <= b_size; j++) {
      int best = cost[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]);
      best = least(best, least(cost[i - 1][j], cost[i][j - 1]) + 1);
      if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
        best = least(best, cost[i - 2][j - 2] + 1);
      cost[i][j] = best;
    }
  }
  return cost[a_size][b_size];
}

void suggestion_offer(Suggestion *suggestion, const char *name) {
  const char *typed = suggestion->typed;
  int typed_size = (int)strnlen(typed, LONGEST + 1), size = (int)strnlen(name, LONGEST + 1);
  if (typed_size > LONGEST || size > LONGEST) return;
  int distance = edit_distance(typed, typed_size, name, size);
  int shorter = least(typed_size, size);
  bool abbreviates = shorter >= 3 && !strncasecmp(typed, name, (size_t)shorter);
  bool slip = distance <= (typed_size + 1) / 3;
  if ((slip || abbreviates) && (!suggestion->best || distance < suggestion->distance)) {
    suggestion->best = name;
    suggestion->distance = distance;
  }
}

const char *suggestion_hint(Suggestion *suggestion) {
  if (!suggestion->best) return "";
  snprintf(suggestion->hint, sizeof suggestion->hint, "; did you mean '%s'?", suggestion->best);
  return suggestion->hint;
}
