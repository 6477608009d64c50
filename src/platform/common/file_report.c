#include "platform/common/file_report.h"

#include <string.h>

ReadResult file_refuse(FileName file, const char *reason, Error *error) {
  error_set(error, FAULT_SCENE, "cannot read '%s': %s", file.name, reason);
  return READ_FAILED;
}

ReadResult file_report_too_large(FileName file, const Budget *budget, Error *error) {
  budget_exceeded(budget, error);
  error_set(error, error->fault, "cannot read '%s': %s", file.name, error->message);
  return READ_FAILED;
}

ReadResult file_report_missing(FileName file, const char *other_case, Error *error) {
  if (other_case)
    error_set(error, FAULT_SCENE,
              "cannot read '%s': no such file; did you mean '%s'? letter case matters", file.name,
              other_case);
  else if (strchr(file.name, '\\'))
    file_refuse(file, "no such file; write / between folders, not \\", error);
  else if (strstr(file.name, "http:/") || strstr(file.name, "https:/"))
    file_refuse(file, "no such file; a scene cannot download, so save a copy beside it", error);
  else
    file_refuse(file, "no such file", error);
  return READ_MISSING;
}
