#include "base/error.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/suggest.h"
#include "base/text.h"
#include "unit.h"

TEST(a_copy_never_splits_a_character) {
  char out[5];
  text_copy(out, sizeof out, "café", 5);
  assert_string_equal(out, "caf");
}

TEST(characters_decode_and_stray_bytes_are_replaced) {
  const char *text = "aé日😀\xFF\xC3";
  const uint32_t wanted[] = {'a', 0xE9, 0x65E5, 0x1F600, 0xFFFD, 0xFFFD, 0};
  for (size_t i = 0; i < COUNT_OF(wanted); i++) assert_int_equal(text_next(&text), wanted[i]);
}

TEST(an_error_quotes_its_line_whatever_the_line_ends) {
  const char text[] = "\xEF\xBB\xBFone\r\n  two\rthree\nfour";
  const char *wanted[] = {"", "one", "two", "three", "four", ""};
  for (int line = 0; line < 6; line++) {
    Error error = {.line = line};
    error_quote(&error, text, sizeof text - 1);
    assert_string_equal(error.excerpt, wanted[line]);
  }
}

static const char *nearest(const char *typed) {
  const char *names[] = {"position", "rotation", "color", "cube", "x"};
  Suggestion suggestion = {.typed = typed};
  for (size_t i = 0; i < COUNT_OF(names); i++) suggestion_offer(&suggestion, names[i]);
  return suggestion.best ? suggestion.best : "";
}

TEST(slips_and_abbreviations_get_a_suggestion) {
  assert_string_equal(nearest("postion"), "position");
  assert_string_equal(nearest("pos"), "position");
  assert_string_equal(nearest("Colour"), "color");
  assert_string_equal(nearest("cueb"), "cube");
  assert_string_equal(nearest("banana"), "");
}

TEST(paths_join_as_typed) {
  Path path;
  Error error;
  assert_true(path_beside(&path, "a b/main.lua", "100%.png", &error));
  assert_string_equal(path.text, "a b/100%.png");
  assert_true(path_beside(&path, "a/main.lua", "/x.png", &error));
  assert_string_equal(path.text, "/x.png");
  assert_true(path_inside(&path, "a/", "main.lua", &error));
  assert_string_equal(path.text, "a/main.lua");
  assert_true(path_has_extension("a.b/PHOTO.JPG", ".jpg"));
  assert_false(path_has_extension("a.jpg/photo", ".jpg"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_copy_never_splits_a_character),
      cmocka_unit_test(characters_decode_and_stray_bytes_are_replaced),
      cmocka_unit_test(an_error_quotes_its_line_whatever_the_line_ends),
      cmocka_unit_test(slips_and_abbreviations_get_a_suggestion),
      cmocka_unit_test(paths_join_as_typed),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
