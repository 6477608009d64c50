// Text in, text out.
#include <stdlib.h>

#include "edit/call.h"
#include "edit/excerpt.h"
#include "edit/history.h"
#include "edit/literal.h"
#include "edit/statement.h"
#include "unit.h"

static LuaText text;
static Splices splices;

static void read_text(const char *source) {
  lua_text_free(&text);
  splices_free(&splices);
  assert_true(lua_text_read(&text, source, strlen(source)));
}

static int free_text(void **state) {
  (void)state;
  lua_text_free(&text);
  splices_free(&splices);
  return 0;
}

static void assert_becomes(const char *wanted) {
  Bytes result = {0};
  assert_true(splices_apply(&splices, &text.bytes, &result));
  assert_string_equal(result.items, wanted);
  array_free(&result);
}

static int find(const char *word) {
  for (int token = 0; token < text.count; token++)
    if (token_is(&text, token, word)) return token;
  fail_msg("no '%s' in %s", word, text.bytes.items);
  return NO_TOKEN;
}

TEST(tokens_are_luas) {
  read_text(
      "\xEF\xBB\xBF#!x 1\r\na=1e-3--2\n..0x1p+4 .5//b--[==[ 3 ]] ]==]'4\\'5'[[\n6]]...>>0xe+7~=::");
  const char *const wanted[] = {"a",   "=", "1e-3",    "..",      "0x1p+4", ".5",
                                "//",  "b", "'4\\'5'", "[[\n6]]", "...",    ">>",
                                "0xe", "+", "7",       "~=",      "::"};
  assert_int_equal(text.count, COUNT_OF(wanted));
  for (int i = 0; i < text.count; i++) {
    assert_int_equal(token_at(&text, i).size, strlen(wanted[i]));
    assert_memory_equal(token_at(&text, i).start, wanted[i], strlen(wanted[i]));
  }
  assert_int_equal(token_at(&text, 0).line, 2);
  assert_int_equal(token_at(&text, text.count - 1).line, 4);
}

TEST(a_number_is_replaced_with_its_sign) {
  const struct {
    const char *before;
    double old, value;
    const char *after;
  } cases[] = {
      {"x = 2", 2, -1.5, "x = -1.5"},
      {"x = {-2}", -2, 0.25, "x = {0.25}"},
      {"x = a - 2", 2, 3, "x = a - 3"},
      {"x = a-2", 2, -3, "x = a+3"},
      {"x = a + 2 * b", 2, -3, "x = a - 3 * b"},
      {"x = a +-2", -2, -3, "x = a -3"},
      {"x = a-2 * b // 4", 2, -3, "x = a- -3 * b // 4"},
      {"x = a +--c\n2", 2, -3, "x = a +--c\n-3"},
      {"x = a + 2^b", 2, -3, "x = a + (-3)^b"},
      {"x = f()-2", 2, 3, "x = f()-3"},
      {"x = a * - 2", -2, -0.0, "x = a * 0"},
      {"return-2", -2, 1, "return 1"},
      {"x = -2^a", 2, -3, "x = -(-3)^a"},
      {"x = -  --c\n2", 2, 1, "x = -  --c\n1"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    read_text(cases[i].before);
    NumberLiteral literal;
    assert_true(literal_read_number(&text, find("2"), &literal) && literal.value == cases[i].old);
    literal_write_number(&text, literal, cases[i].value, &splices);
    assert_becomes(cases[i].after);
  }
}

TEST(numbers_that_steer_are_known) {
  const char *const cases[] = {"for i = 1, 2 do end",
                               "for i = f(a), -2, 1 do end",
                               "x = t[2]",
                               "if a > 2 then end",
                               "x = a % 2",
                               "x = math.random(-2, 5)",
                               "m = { indices = { { 1, 2 } } }",
                               "for i = a, b do x = 2 end",
                               "for _, x in ipairs { 2 } do end",
                               "x = 2 * t[1]"};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    read_text(cases[i]);
    NumberLiteral literal;
    assert_true(literal_read_number(&text, find("2"), &literal));
    assert_int_equal(literal_steers(&text, literal), i < 7);
  }
}

TEST(a_number_has_the_fewest_digits_that_will_do) {
  assert_string_equal(number_text(number_shortest(1.2504, 0.005)).text, "1.25");
  assert_string_equal(number_text(number_shortest(-0.004, 0.005)).text, "0");
  uint64_t seed = 1;
  for (int i = 0; i < 2000; i++) {
    double value = random_between(&seed, -300, 300), tolerance = random_between(&seed, 1e-5F, 0.1F);
    NumberText number = number_text(number_shortest(value, tolerance));
    assert_float_equal(strtod(number.text, NULL) - value, 0, tolerance);
    const char *point = strchr(number.text, '.');
    char shorter[32];
    snprintf(shorter, sizeof shorter, "%.*f", point ? (int)strlen(point) - 2 : 0, value);
    double error = strtod(shorter, NULL) - value;
    assert_true(!point || error > tolerance || error < -tolerance);
  }
}

TEST(fields_are_added_in_the_style_of_their_neighbours) {
  const char *const cases[][2] = {
      {"cube()", "cube { x = 1, z = 2 }"},
      {"cube {}", "cube { x = 1, z = 2 }"},
      {"t={a=1,b=2} cube()", "t={a=1,b=2} cube{x=1,z=2}"},
      {"cube{color='red'}", "cube{color='red', x=1, z=2}"},
      {"cube({ a = 1, })", "cube({ a = 1, x = 1, z = 2, })"},
      {"cube { a = 1, y = 5, b = { y = 1 } }",
       "cube { a = 1, x = 1, y = 5, z = 2, b = { y = 1 } }"},
      {"cube { f = function() return 1, 2 end }",
       "cube { f = function() return 1, 2 end, x = 1, z = 2 }"},
      {"cube {\r\n\ta = 1, -- one\r\n}", "cube {\r\n\ta = 1, -- one\r\n\tx = 1,\r\n\tz = 2,\r\n}"},
      {"cube {\n  a = 1 -- one\n}", "cube {\n  a = 1, -- one\n  x = 1,\n  z = 2\n}"},
      {"cube {\n  y = 1;\n}", "cube {\n  x = 1,\n  y = 1;\n  z = 2;\n}"},
      {"cube {\n  a = 1 --[[\n]]\n}", "cube {\n  a = 1, x = 1, z = 2 --[[\n]]\n}"},
      {"cube 'Hi'", "cube { 'Hi', x = 1, z = 2 }"},
      {"cube(a .. b)", "cube { a .. b, x = 1, z = 2 }"},
  };
  const NewField fields[] = {{"x", {"1"}, "", "y z"}, {"z", {"2"}, "x y", ""}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    read_text(cases[i][0]);
    LuaCall call;
    assert_true(call_read(&text, find("cube") + 1, &call) &&
                call_can_take_fields(&text, call, true));
    call_add_fields(&text, call, fields, 2, &splices);
    assert_becomes(cases[i][1]);
  }
  read_text("cube { [\"x\"] = 1, a = { y = 2 }, z } function f(a) end");
  LuaCall call;
  assert_true(call_read(&text, 1, &call));
  assert_int_equal(call_find_field(&text, call, "x"), 2);
  assert_int_equal(call_find_field(&text, call, "y"), NO_TOKEN);
  assert_int_equal(call_find_field(&text, call, "z"), NO_TOKEN);
  assert_false(call_read(&text, find("f") + 1, &call));
}

TEST(statements_are_copied_and_removed) {
  const char *const cases[][3] = {
      {"a()\n  cube {\n  }\nb()", "a()\n  cube {\n  }\n  cube {\n  }\nb()", "a()\nb()"},
      {"cube() -- why\r\n", "cube() -- why\r\ncube()\r\n", "-- why\r\n"},
      {"\xEF\xBB\xBF"
       "cube()",
       "\xEF\xBB\xBF"
       "cube()\ncube()",
       "\xEF\xBB\xBF"},
      {"a = b cube(); c = 1", "a = b cube(); cube(); c = 1", "a = b c = 1"},
      {"if a then t[1], u = 1, cube() else end",
       "if a then t[1], u = 1, cube() t[1], u = 1, cube() else end", "if a then else end"},
      {"local a <const> = f(cube(), function() end) or\nb return",
       "local a <const> = f(cube(), function() end) or\nb "
       "local a <const> = f(cube(), function() end) or\nb return",
       "return"},
      {"function f(a) cube() end", "function f(a) cube() cube() end", "function f(a) end"},
  };
  TokenRange statement;
  for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
    read_text(cases[i / 2][0]);
    assert_true(statement_around(&text, find("cube") + 1, &statement));
    (i % 2 ? statement_remove : statement_copy)(&text, statement, &splices);
    assert_becomes(cases[i / 2][1 + i % 2]);
  }
  const char *const heads[] = {"return cube()",
                               "if cube() then end",
                               "a() while cube() do end",
                               "if a then b() elseif cube() then end",
                               "for _, c in ipairs { cube() } do end",
                               "repeat a() until cube()"};
  for (size_t i = 0; i < COUNT_OF(heads); i++) {
    read_text(heads[i]);
    assert_false(statement_around(&text, find("cube") + 1, &statement));
  }
}

TEST(a_variable_that_is_still_used_is_found) {
  const char *const cases[] = {"local c = cube() f(function() c.x = 1 end)",
                               "function f() c:move() end c = cube()", "t.c = cube() f(t.c)",
                               "local c = cube() t.c = { c = 1 }", "do local c = cube() end f(c)"};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    read_text(cases[i]);
    TokenRange statement;
    assert_true(statement_around(&text, find("cube") + 1, &statement));
    assert_int_equal(statement_find_use(&text, statement) != NO_TOKEN, i < 3);
  }
}

static Bytes borrow(const char *source) { return (Bytes){(char *)source, strlen(source), 0}; }

TEST(an_edit_is_made_anew_on_other_text_or_clashes) {
  const char *const cases[][4] = {
      {"a\nx = 15\nb\n", "a\nx = 1\nb\n", "new\na\nx = 15\nc\n", "new\na\nx = 1\nc\n"},
      {"a\nx = 15", "a\nx = 1", "a\nx = 15\nnew", "a\nx = 1\nnew"},
      {"a\nx = 15", "a\nx = 1", "a\nx = 155", NULL},
      {"a\nx = 15\n", "a\nx = 1\n", "a\nx = 25\n", NULL},
      {"a\nb\n", "a\ngone\nb\n", "c\na\nb\n", "c\na\ngone\nb\n"},
      {"x\nx\nb\n", "y\nx\nb\n", "x\nx\nc\n", "y\nx\nc\n"},
      {"a\nx\nb\n", "a\ny\nb\n", "c\nx\nx\nd\n", NULL},
      {"", "x\n", "a\n", NULL},
      {"x\na\nx\n", "y\na\nx\n", "z\na\nx\n", NULL},
      {"x\nx\n", "x\n", "x\nmine\n", NULL},
      {"a\nx\nx\n", "a\ny\nx\n", "a\nx\n", NULL},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Bytes from = borrow(cases[i][0]), to = borrow(cases[i][1]), current = borrow(cases[i][2]),
          result = {0};
    assert_int_equal(edit_reapply(&from, &to, &current, &result),
                     cases[i][3] ? REAPPLIED : REAPPLY_CLASHES);
    if (cases[i][3]) assert_string_equal(result.items, cases[i][3]);
    array_free(&result);
  }
}

TEST(an_excerpt_has_the_changed_lines_with_their_marks) {
  read_text("-- é\r\ncube {\r\n\tx = 2,\r\n\ty = 3 }\r\nf()\r\n");
  Excerpt excerpt;
  excerpt_of_line(&excerpt, "a.lua", &text.bytes, 2, 4);
  assert_string_equal(excerpt.text, "cube {\nx = 2,\ny = 3 }");
  NumberLiteral literal;
  assert_true(literal_read_number(&text, find("3"), &literal));
  literal_write_number(&text, literal, 45, &splices);
  Bytes result = {0};
  assert_true(splices_apply(&splices, &text.bytes, &result));
  excerpt = (Excerpt){0};
  excerpt_add_splices(&excerpt, "a.lua", &result, &splices);
  array_free(&result);
  assert_string_equal(excerpt.text, "y = 45 }");
  assert_int_equal(excerpt.line, 4);
  for (int i = 0; i < 8; i++) assert_int_equal(excerpt.marked[i], i == 4 || i == 5);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(tokens_are_luas),
      cmocka_unit_test(a_number_is_replaced_with_its_sign),
      cmocka_unit_test(numbers_that_steer_are_known),
      cmocka_unit_test(a_number_has_the_fewest_digits_that_will_do),
      cmocka_unit_test(fields_are_added_in_the_style_of_their_neighbours),
      cmocka_unit_test(statements_are_copied_and_removed),
      cmocka_unit_test(a_variable_that_is_still_used_is_found),
      cmocka_unit_test(an_edit_is_made_anew_on_other_text_or_clashes),
      cmocka_unit_test(an_excerpt_has_the_changed_lines_with_their_marks),
  };
  return cmocka_run_group_tests(tests, NULL, free_text);
}
