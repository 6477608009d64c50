// The words for a file that cannot be read, the same on every platform.
#pragma once

#include "platform/file.h"

ReadResult file_refuse(FileName file, const char *reason, Error *error);
ReadResult file_report_too_large(FileName file, const Budget *budget, Error *error);

// `other_case` is the name of a file that differs only in letter case, or NULL.
ReadResult file_report_missing(FileName file, const char *other_case, Error *error);
