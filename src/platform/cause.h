// The system's reasons for a failure, worded to end a message.
#pragma once

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef struct {
  char text[128];
} Cause;

// `number` is an errno.
static inline Cause cause_of(int number) {
  Cause cause;
  snprintf(cause.text, sizeof cause.text, "%s", strerror(number));
  cause.text[0] = (char)tolower((unsigned char)cause.text[0]);
  return cause;
}
