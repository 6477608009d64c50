// Gives each test an empty working folder of its own.
#pragma once

#include "base/array.h"
#include "unit.h"

int scratch_enter(void **state);
int scratch_leave(void **state);

#define scratch_test(name) cmocka_unit_test_setup_teardown(name, scratch_enter, scratch_leave)

void scratch_write(const char *path, const char *text);
void assert_file_holds(const char *path, const char *text);

// How many entries a folder has, hidden ones too.
int scratch_count(const char *folder);
