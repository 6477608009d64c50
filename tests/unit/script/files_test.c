#include "fixture.h"

static Fixture *in_folder(void) {
  Fixture *fixture = fixture_create();
  fixture->setup.path = "s/main.lua";
  return fixture;
}

static void assert_gives(Fixture *fixture, const char *text, const char *output) {
  assert_ran(fixture, fixture_load(fixture, text));
  assert_string_equal(fixture_output(fixture), output);
}

TEST(modules_are_sought_beside_the_asker_and_then_in_the_scenes_folder) {
  Fixture *fixture = in_folder();
  fixture_add(fixture, "s/util.lua", "return 'outer'");
  fixture_add(fixture, "s/shared.lua", "return 'shared'");
  fixture_add(fixture, "s/lib/util.lua", "print('ran', ...) return 'inner'");
  fixture_add(fixture, "s/lib/init.lua", "return require 'util' .. require 'shared'");
  assert_gives(fixture,
               "print(require 'util') print((require 'lib')) print((require 'lib.util'))\n"
               "print(require 'util', package.loaded.util)",
               "outer\ts/util.lua\nran\tutil\ts/lib/util.lua\ninnershared\ninner\nouter\touter\n");
  assert_gives(fixture, "print((require 'lib'), (require 'util'), (require './util'))",
               "ran\tutil\ts/lib/util.lua\ninnershared\touter\touter\n");
  fixture_destroy(fixture);
}

TEST(a_path_handed_to_a_library_is_beside_the_file_that_names_it) {
  Fixture *fixture = in_folder();
  fixture_add(fixture, "s/a.txt", "outer");
  fixture_add(fixture, "s/lib/a.txt", "wrong");
  fixture_add(fixture, "s/lib/own.txt", "own");
  fixture_add(fixture, "s/lib/1.txt", "computed");
  fixture_add(fixture, "s/lib/init.lua",
              "local function read(path) return io.open(path):read 'a' end\n"
              "return function(path) print(read(path), read 'own.txt', read(1 .. '.txt')) end");
  assert_gives(fixture, "local show = require 'lib' show \"a.txt\" local _ = 'own.txt'",
               "outer\town\tcomputed\n");
  fixture_destroy(fixture);
}

TEST(the_package_table_works_as_libraries_expect) {
  Fixture *fixture = in_folder();
  fixture_add(fixture, "s/vendor/count.lua", "n = (n or 0) + 1");
  assert_gives(fixture,
               "package.path = './vendor/?.lua;' .. package.path\n"
               "print((require 'count'), require 'count', n)\n"
               "package.loaded.count = nil require 'count' print(n)\n"
               "function package.preload.made(name) return name end print(require 'made')\n"
               "table.insert(package.searchers, function() return function() return 5 end end)\n"
               "print((require 'other'), require 'string' == string)\n"
               "print(package.searchpath('count', package.path))",
               "true\ttrue\t1\n2\nmade\t:preload:\n5\ttrue\ns/vendor/count.lua\n");
  fixture_destroy(fixture);
}

TEST(a_module_is_not_found_only_if_every_file_is_missing) {
  assert_fails("\nreturn require 'a.b'", 2,
               "module 'a.b' not found: no file 'a/b.lua', no file 'a/b/init.lua'");
  assert_fails("require 'util.lua'", 1, "leave out the '.lua'");
  Fixture *fixture = in_folder();
  fixture_add(fixture, "s/link.lua", NULL);
  assert_false(fixture_load(fixture, "require 'link'"));
  assert_contains(fixture->error.message, "outside the scene's folder");
  fixture_add(fixture, "s/link/init.lua", "return 1");
  assert_gives(fixture, "print((require 'link'))", "1\n");
  fixture_destroy(fixture);
}

TEST(a_circle_of_modules_is_named) {
  Fixture *fixture = in_folder();
  fixture_add(fixture, "s/a.lua", "require 'b'");
  fixture_add(fixture, "s/b.lua", "\nrequire 'a'");
  assert_false(fixture_load(fixture, "pcall(require, 'b') require 'a'"));
  assert_string_equal(fixture->error.file, "s/b.lua");
  assert_int_equal(fixture->error.line, 2);
  assert_contains(fixture->error.message, "circle: s/a.lua -> s/b.lua -> s/a.lua");
  fixture_add(fixture, "s/a.lua", "package.loaded[...] = 'early' require 'b'");
  assert_gives(fixture, "print((require 'a'))", "early\n");
  fixture_destroy(fixture);
}

TEST(paths_are_relative_to_the_file_that_names_them) {
  Fixture *fixture = in_folder();
  fixture->setup.arguments = (const char *[]){"given.txt"};
  fixture->setup.argument_count = 1;
  fixture_add(fixture, "given.txt", "given");
  fixture_add(fixture, "s/lib/data.txt", "data");
  fixture_add(fixture, "s/lib/read.lua", "return function(p) return io.open(p):read('a') end, x");
  assert_gives(fixture,
               "local read = dofile('lib/read.lua') print(read('lib/data.txt'), read(arg[1]))\n"
               "print(select(2, loadfile('lib/read.lua', 't', {x = 3})()))\n"
               "print(io.open('data.txt')) print(loadfile('gone.lua'))",
               "data\tgiven\n3\nnil\tcannot read 's/data.txt': no such file\t2\n"
               "nil\tcannot read 's/gone.lua': no such file\n");
  fixture_destroy(fixture);
  assert_fails("io.open('main.lua\\0.txt')", 1, "zero byte");
  assert_fails("\nfor _ in io.lines('gone') do end", 2, "cannot read 'gone'");
  assert_fails("dofile()", 1, "a path must be a string");
}

TEST(text_is_read_without_marks_and_bytes_exactly) {
  Fixture *fixture = fixture_create();
  fixture_add(fixture, "t.csv",
              "\xEF\xBB\xBF"
              "1,a\r\n\r\n2\rb");
  fixture_add_bytes(fixture, "wide.csv",
                    "\xFF\xFE"
                    "1\0",
                    4);
  assert_gives(fixture,
               "for line in io.lines('t.csv') do io.write('<', line, '>') end\n"
               "print(io.open('t.csv'):read('n'), #io.open('t.csv', 'rb'):read('a'))\n"
               "print(select(2, io.open('wide.csv')), #io.open('wide.csv', 'rb'):read('a'))",
               "<1,a><><2\rb>1\t13\n'wide.csv' is UTF-16: save it as UTF-8\t4\n");
  fixture_destroy(fixture);
}

TEST(writing_prints) {
  assert_prints(
      "io.write(1.0, ' ', 2.5):write('a') io.stdout:write('b'):flush() io.stderr:write('c')",
      "1 2.5abc");
}

TEST(the_engine_does_not_depend_on_the_scripts_globals) {
  Fixture *fixture = fixture_create();
  fixture_add(fixture, "part.lua", "return 4");
  assert_ran(
      fixture,
      fixture_load(
          fixture,
          "local print, require, keep, task, wait, tween = print, require, keep, task, wait, "
          "tween\n"
          "local next = next\n"
          "for _, t in next, {string, table, math, coroutine, getmetatable(''), _G} do\n"
          "  for key in next, t do t[key] = nil end\n"
          "end\n"
          "local s = keep{x = 0}\n"
          "task(function() wait(tween(s, 1, {x = require 'part'}, 'Bounce')) print(s.x) end)"));
  assert_ran(fixture, fixture_step(fixture, 0.5, 2));
  assert_string_equal(fixture_output(fixture), "4\n");
  fixture_destroy(fixture);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(modules_are_sought_beside_the_asker_and_then_in_the_scenes_folder),
      cmocka_unit_test(a_path_handed_to_a_library_is_beside_the_file_that_names_it),
      cmocka_unit_test(the_package_table_works_as_libraries_expect),
      cmocka_unit_test(a_module_is_not_found_only_if_every_file_is_missing),
      cmocka_unit_test(a_circle_of_modules_is_named),
      cmocka_unit_test(paths_are_relative_to_the_file_that_names_them),
      cmocka_unit_test(text_is_read_without_marks_and_bytes_exactly),
      cmocka_unit_test(writing_prints),
      cmocka_unit_test(the_engine_does_not_depend_on_the_scripts_globals),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
