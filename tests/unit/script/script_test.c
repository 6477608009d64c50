#include "fixture.h"

TEST(a_script_prints_through_its_host) {
  assert_prints("print(1, 'two', nil) print()", "1\ttwo\tnil\n\n");
  assert_prints("", "");
}

TEST(arguments_arrive_both_ways) {
  Fixture *fixture = fixture_create();
  fixture->setup.arguments = (const char *[]){"a b", "2"};
  fixture->setup.argument_count = 2;
  assert_ran(fixture, fixture_load(fixture, "print(arg[0], #arg, arg[1], ...)"));
  assert_string_equal(fixture_output(fixture), "main.lua\t2\ta b\ta b\t2\n");
  fixture_destroy(fixture);
}

TEST(marks_and_line_ends_keep_the_numbering) {
  assert_fails("\xEF\xBB\xBF#!/usr/bin/env mooncube\r\n\r\nerror('here')\r\n", 3, "here");
  assert_fails("#!mooncube\nerror('here')", 2, "here");
  assert_prints("\xEF\xBB\xBF#!", "");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_script_prints_through_its_host),
      cmocka_unit_test(arguments_arrive_both_ways),
      cmocka_unit_test(marks_and_line_ends_keep_the_numbering),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
