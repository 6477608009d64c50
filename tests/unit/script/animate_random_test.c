// api/animate_test.lua over several frames: with each set of vector instructions, and with its
// errors. MOONCUBE_SOAK makes it longer.
#include <stdlib.h>

#include "fixture.h"

enum { FRAMES = 4 };

typedef struct {
  int functions, seed, children; // with no children, each function has its own number
  bool may_fail;
  int vector_bits;
} Trial;

static int seeds(int usually) { return getenv("MOONCUBE_SOAK") ? 100 * usually : usually; }

// Gives whether it ran to the end.
static bool run(Trial trial) {
  char numbers[3][16] = {{0}};
  snprintf(numbers[0], sizeof numbers[0], "%d", trial.functions);
  snprintf(numbers[1], sizeof numbers[1], "%d", trial.seed);
  if (trial.children) snprintf(numbers[2], sizeof numbers[2], "%d", trial.children);
  Fixture *fixture = fixture_create();
  fixture->uses_disk = true;
  fixture->time_limit = 200000;
  fixture->setup.path = FIXTURES "/../api/animate_test.lua";
  fixture->setup.arguments = (const char *[]){numbers[0], numbers[1], numbers[2], "fail"};
  fixture->setup.argument_count = 3 + trial.may_fail;
  fixture->setup.cores.vector_bits = trial.vector_bits;
  assert_ran(fixture, fixture_load(fixture, NULL));

  bool ran = fixture_step(fixture, 0.25, FRAMES);
  const char *wanted = fixture_output(fixture), *got = fixture->error.message;
  // The loop's error may start with its place, which the one that ends a script has apart.
  const char *place_end = strstr(wanted, ": ");
  const char *message = strtok((char *)(place_end ? place_end + 2 : wanted), "\n");
  if (!ran && !(message && strstr(got, message)))
    fail_msg("seed %d: %s, where the loop said: %s", trial.seed, got, wanted);
  if (ran && wanted[0]) fail_msg("seed %d: no error, where the loop said: %s", trial.seed, wanted);
  fixture_destroy(fixture);
  return ran;
}

TEST(each_set_of_instructions_agrees_with_the_loop) {
  for (int seed = 1; seed <= seeds(3); seed++)
    run((Trial){.functions = 120, .seed = seed, .vector_bits = 128 << seed % 3});
}

TEST(an_error_is_the_loops_error) {
  int failures = 0;
  for (int seed = 1; seed <= seeds(40); seed++)
    failures += !run((Trial){.functions = 8, .seed = seed, .children = 12, .may_fail = true});
  assert_true(failures > seeds(40) / 3);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_set_of_instructions_agrees_with_the_loop),
      cmocka_unit_test(an_error_is_the_loops_error),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
