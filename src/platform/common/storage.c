#include "platform/storage.h"

#include <stdatomic.h>
#include <time.h>

StorageName storage_new_name(const char *prefix) {
  static atomic_uint made; // a browser's clock may give the same millisecond twice
  struct timespec now;
  struct tm utc;
  char date[24];
  clock_gettime(CLOCK_REALTIME, &now);
  strftime(date, sizeof date, "%Y%m%d-%H%M%S", gmtime_r(&now.tv_sec, &utc));
  StorageName name;
  snprintf(name.text, sizeof name.text, "%s%s-%06d%03u", prefix, date, (int)now.tv_nsec / 1000,
           made++ % 1000);
  return name;
}
