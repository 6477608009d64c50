#include "export/page/quiet_host.h"

#include "platform/process.h"

static ReadResult read_file(void *context, const char *name, FileUse use, Budget *budget,
                            Bytes *bytes, Error *error) {
  QuietHost *quiet = context;
  Path path;
  if (!path_beside(&path, quiet->beside, name, error)) return READ_FAILED;
  ReadResult result = file_log_read(&quiet->log, path.text, use, budget, bytes, error);
  if (result == READ_OK) reads_note(&quiet->read, name);
  return result;
}

static ReadResult fingerprint(void *context, const char *name, uint64_t *hash, Error *error) {
  QuietHost *quiet = context;
  Path path;
  return path_beside(&path, quiet->beside, name, error)
             ? file_log_fingerprint(&quiet->log, path.text, hash, error)
             : READ_FAILED;
}

static bool should_stop(void *context, Error *reason) {
  (void)context;
  return process_quit_signal() && !error_set(reason, FAULT_SYSTEM, "interrupted");
}

static void ignore_notice(void *context, const Error *notice) {
  (void)context;
  (void)notice;
}

void quiet_host_init(QuietHost *quiet, const Project *project, const char *beside) {
  *quiet =
      (QuietHost){.host = {quiet, read_file, fingerprint, should_stop, NULL, ignore_notice, NULL},
                  .beside = beside,
                  .log.access = &project->access};
}

void quiet_host_free(QuietHost *quiet) {
  file_log_free(&quiet->log);
  reads_free(&quiet->read);
}
