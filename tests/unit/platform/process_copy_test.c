// With one thread, so that it can fork under AddressSanitizer too.
#include <unistd.h>

#include "platform/process_copy.h"
#include "unit.h"

enum { MORE_THAN_A_PIPE_HOLDS = 1 << 20 };

typedef struct {
  char text[MORE_THAN_A_PIPE_HOLDS];
  Bytes results[2];
} Work;

static void copy_text(void *context) {
  Work *work = context;
  bytes_append(NULL, &work->results[1], work->text, sizeof work->text);
}

static void end_early(void *context) {
  copy_text(context);
  _exit(1);
}

TEST(the_results_are_of_the_moment_at_which_it_began) {
  static Work work;
  for (int in_copy = 0; in_copy < 2; in_copy++) {
    work.text[sizeof work.text - 1] = 'a';
    ProcessCopy *copy = process_copy_start(in_copy, copy_text, &work, work.results, 2);
    assert_int_equal(copy != NULL, in_copy);
    work.text[sizeof work.text - 1] = 'b';
    assert_true(process_copy_finish(copy));
    assert_int_equal(work.results[0].count, 0);
    assert_int_equal(work.results[1].count, sizeof work.text);
    assert_int_equal(work.results[1].items[sizeof work.text - 1], 'a');
    array_free(&work.results[1]);
  }
}

TEST(a_copy_that_dies_gives_nothing) {
  static Work work;
  assert_false(process_copy_finish(process_copy_start(true, end_early, &work, work.results, 2)));
  assert_int_equal(work.results[1].count, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_results_are_of_the_moment_at_which_it_began),
      cmocka_unit_test(a_copy_that_dies_gives_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
