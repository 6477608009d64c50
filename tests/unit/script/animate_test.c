// What node:animate compiles, what it says of the rest, and its limits. animate_random_test.c has
// its results.
#include "fixture.h"

// The function's body is on line 3.
static const char *crowd_with(const char *before, const char *body, const char *after) {
  static char text[2048];
  snprintf(text, sizeof text,
           "local field, s, total = group(), {n = 2, 1, 2}, 0 for i = 1, 600 do cube{parent = "
           "field} end\n"
           "%s local handler = field:animate(function(c, i, t, dt)\n%s\nend)\n%s",
           before, body, after);
  return text;
}

static void assert_says(const char *before, const char *body, const char *wanted) {
  Fixture *fixture = fixture_create();
  const char *after = "on_update(function() print(handler.compiled, handler.reason) end)";
  assert_ran(fixture, fixture_load(fixture, crowd_with(before, body, after)));
  assert_ran(fixture, fixture_step(fixture, 0.1, 1));
  if (!strstr(fixture_output(fixture), wanted))
    fail_msg("%s\ngave %s", body, fixture_output(fixture));
  const Animations *shown = &fixture->script_output.ui.animations;
  assert_int_equal(shown->reason[0] ? shown->looped : shown->compiled, 600);
  assert_contains(fixture_output(fixture), shown->reason);
  fixture_destroy(fixture);
}

TEST(the_usual_things_compile) {
  static const char *const BODIES[] = {
      "c.y = math.floor(i / 7) % 3 + (i & 3) + s[i % #s + 1] + (s[i] or 0)",
      "c.data.v = (c.data.v or 0) + dt c.position = vec3(i, 0, 1):normalized():cross{0, 1, 0}",
      "for k = 1, s.n do c.y = c.y + noise(c.x, k, t) end c.color = i > 3 and 'red' or {0, 1, 0}",
      "for _, n in ipairs(s) do c:move{n, 0, 0} end c.visible = not paused",
      "if key_down('a') or mouse:down('right') then c.x = mouse.x + field.y end",
      "c.color = lerp('red', hsv(i), clamp(t)) c.rotation = c.scale * i",
  };
  for (size_t i = 0; i < COUNT_OF(BODIES); i++) assert_says("", BODIES[i], "true\tnil");
}

TEST(the_reason_has_the_line_and_the_cause) {
  assert_says("", "total = total + 1",
              "false\tmain.lua:3: it sets 'total', which is not the child's own");
  assert_says("", "c.y = math.random()", "main.lua:3: it calls 'random'");
  assert_says("local function f() print() end", "if i < 0 then f() end",
              "main.lua:2: it calls 'print'");
  assert_says("", "for k = 1, i % 2 do end", "main.lua:3: it has a 'for' whose bounds differ");
  assert_says("", "c.y = i * 4000000000 * 4000000 % 7", "main.lua:3: it met a whole number beyond");
  assert_says("local first = field.children[1]", "c.y = first.y + 1", "main.lua:3: it reads 'y'");
  assert_says("field.children[9].data = s", "c.data.n = s.n + 1",
              "main.lua:2: it sets data in a table");
  assert_prints(crowd_with("", "s[1] = i", "print(handler.compiled, on_update(type).compiled)"),
                "false\tfalse\n");
}

TEST(it_compiles_again_once_it_can) {
  Fixture *fixture = fixture_create();
  assert_ran(fixture,
             fixture_load(fixture, crowd_with("local f, n = math.random, 5000",
                                              "if i == 1 then for k = 1, n do c.y = f(k) end end",
                                              "on_update(function(_, t) print(handler.compiled)\n"
                                              "  if t == 1 then f = math.abs elseif t == 2 then n "
                                              "= 3 elseif t == 3 then f = math.random end end)")));
  assert_ran(fixture, fixture_step(fixture, 1, 4));
  assert_string_equal(fixture_output(fixture), "false\nfalse\ntrue\nfalse\n");
  fixture_destroy(fixture);
}

TEST(a_key_is_taken_over_only_once_a_child_asks) {
  Fixture *fixture = fixture_create();
  assert_ran(
      fixture,
      fixture_load(fixture,
                   crowd_with("", "if t * i > 1000 and key_down('a') then c.y = 1 end", "")));
  assert_ran(fixture, fixture_step(fixture, 1, 1));
  assert_int_equal(fixture->script_output.ui.bindings.count, 0);
  assert_ran(fixture, fixture_step(fixture, 1, 1));
  assert_int_equal(fixture->script_output.ui.bindings.count, 1);
  fixture_destroy(fixture);
}

TEST(rays_and_bounds_see_the_new_places) {
  assert_prints(
      crowd_with("field:bounds() scene:raycast({0, 9, 0}, {0, -1, 0})", "c.x = 2 * i",
                 "on_update(function() print(select(2, field:bounds()).x,\n"
                 "scene:raycast({800, 9, 0}, {0, -1, 0}).node == field.children[400]) end)"),
      "1200.5\ttrue\n");
}

TEST(errors_have_their_line) {
  assert_fails(crowd_with("", "c.y = 1 / (i - 300)", ""), 3, "must be finite");
  assert_fails(crowd_with("", "c.y = c.x + 1 // (i - 599)", ""), 3, "divide by zero");
  assert_fails(crowd_with("", "c.color = i < 400 and 'red' or 'rde'", ""), 3, "did you mean 'red'");
  assert_fails(crowd_with("", "", "field:remove()"), 2, "was removed");
  assert_fails("group():animate(3)", 1, "must be a function");
}

TEST(the_time_limit_holds) {
  for (int polls = 0; polls < 2; polls++) {
    Fixture *fixture = fixture_create();
    fixture->setup.polls_limit = polls;
    assert_ran(
        fixture,
        fixture_load(fixture,
                     crowd_with("for i = 1, 50000 do cube{parent = field} end",
                                "local h = i for k = 1, 4000 do h = math.atan(h) end c.y = h",
                                "assert(handler.compiled)")));
    fixture->time_limit = 20;
    assert_false(fixture_step(fixture, 1, 1));
    assert_contains(fixture->error.message, "out of time");
    assert_true(fixture->scene->spots.items[50000].position.y == 0);
    fixture_destroy(fixture);
  }
}

// Whatever the limit, the frame gives the right answer or says that memory ran out, and leaks
// nothing.
TEST(the_memory_limit_holds) {
  Fixture *fixture = fixture_create();
  int finished = 0;
  for (size_t room = 0; room < 200000; room += 997 + room / 8) {
    fixture->budget.limit = 256 * MEBIBYTE;
    assert_ran(
        fixture,
        fixture_load(fixture, crowd_with("local last = field.children[600]",
                                         "c.y, c.visible, c.data.n = s[i % 2 + 1] + i, i < 500, i",
                                         "on_update(function() assert(last.y == 601 and "
                                         "last.data.n == 600) end) collectgarbage()")));
    fixture->budget.limit = fixture->budget.used + room;
    bool ran = fixture_step(fixture, 1, 1);
    if (!ran) assert_contains(fixture->error.message, "memory");
    finished += ran;
  }
  assert_true(finished > 0);
  fixture_destroy(fixture);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_usual_things_compile),
      cmocka_unit_test(the_reason_has_the_line_and_the_cause),
      cmocka_unit_test(it_compiles_again_once_it_can),
      cmocka_unit_test(a_key_is_taken_over_only_once_a_child_asks),
      cmocka_unit_test(rays_and_bounds_see_the_new_places),
      cmocka_unit_test(errors_have_their_line),
      cmocka_unit_test(the_time_limit_holds),
      cmocka_unit_test(the_memory_limit_holds),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
