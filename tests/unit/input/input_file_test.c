#include "input/input_file.h"
#include "unit.h"

static InputFile parse(const char *text) {
  InputFile file = {0};
  Error error;
  if (!input_file_parse(&file, "keys.txt", text, strlen(text), &error))
    fail_msg("line %d: %s", error.line, error.message);
  return file;
}

// Replays `text` at 60 frames a second and checks what a recording of that would hold.
static void assert_replays_as(const char *text, const char *wanted) {
  InputFile file = parse(text);
  Bytes recording = {0};
  assert_true(bytes_append(NULL, &recording, "", 0));
  Input input = {0};
  Event event;
  for (int frame = 0; frame <= 120; frame++) {
    while (input_file_take(&file, frame, 60, &event)) {
      assert_true(input_apply(&input, &event));
      InputLine line = input_file_line(&event, frame, 60);
      assert_true(bytes_append(NULL, &recording, line.text, strlen(line.text)));
    }
  }
  assert_string_equal(recording.items, wanted);
  array_free(&recording);
  input_file_free(&file);
}

TEST(shorthands_expand) {
  assert_replays_as("1 tap shift+x", "1 press shift\n1 press x\n1 release x\n1 release shift\n");
  assert_replays_as("1 click 3 4", "1 move 3 4\n1 mouse_down left\n1 mouse_up left\n");
  assert_replays_as("1 drag 1 2 30 40 right",
                    "1 move 1 2\n1 mouse_down right\n1 move 30 40\n1 mouse_up right\n");
}

TEST(untidy_text_reads_like_tidy_text) {
  assert_replays_as(
      "\xEF\xBB\xBF# notes\r\n\r\n2\tTAP  Hash# too\r1e0 wheel +2\n 1 Mouse_Down LEFT",
      "1 wheel 2\n1 mouse_down left\n2 press hash\n2 release hash\n");
  assert_replays_as("1 AXIS Left_Y -.25\n1 look +3 1e-1\n1 unlock\n1 press Pad:LeftShoulder",
                    "1 axis left_y -0.25\n1 look 3 0.1\n1 unlock\n1 press pad:left_shoulder\n");
  assert_replays_as("", "");
}

TEST(shift_types_us_symbols_whatever_the_order_of_the_lines) {
  assert_replays_as("2 press /\n1 press shift\n0 press =",
                    "0 press =\n1 press shift\n2 press / typed:?\n");
}

TEST(a_stamp_is_due_at_the_first_frame_that_is_not_before_it) {
  assert_replays_as("0.1 wheel 1\n0.101 wheel 2\n0.55 wheel 3\n0.116667 wheel 4",
                    "0.1 wheel 1\n0.11666666666666667 wheel 2\n0.11666666666666667 wheel 4\n"
                    "0.55 wheel 3\n");
}

TEST(a_recorded_event_returns_exactly_and_at_its_frame) {
  const double rates[] = {60, 24, 29.97, 144, 0.01, 10000};
  uint64_t seed = 1;
  for (int i = 0; i < 3000; i++) {
    double fps = rates[random_below(&seed, COUNT_OF(rates))];
    int64_t frame = random_below(&seed, i % 2 ? 1000 : 2000000000);
    Event move = {.kind = EVENT_MOVE, .x = random_between(&seed, -9e3F, 9e3F)};
    move.y = 1 / move.x;
    InputFile file = parse(input_file_line(&move, frame, fps).text);
    Event read;
    assert_false(input_file_take(&file, frame - 1, fps, &read));
    assert_true(input_file_take(&file, frame, fps, &read));
    assert_true(read.x == move.x && read.y == move.y);
    input_file_free(&file);
  }
}

TEST(every_character_survives_as_a_key) {
  for (Key character = ' '; character < 0x500; character += character == '~' ? 0x22 : 1) {
    Key key = key_from_character(character);
    Event down = {.kind = EVENT_KEY_DOWN, .press = {key, key == 'q' ? 'a' : 'q', key}};
    InputFile file = parse(input_file_line(&down, 0, 60).text);
    assert_memory_equal(&file.events.items[0].event.press, &down.press, sizeof down.press);
    input_file_free(&file);
  }
}

TEST(a_version_1_recording_keeps_its_meaning) {
  char text[1024] = "";
  FILE *stream = fopen(FIXTURES "/recording-v1.txt", "rb");
  assert_non_null(stream);
  assert_in_range(fread(text, 1, sizeof text - 1, stream), 1, sizeof text - 2);
  fclose(stream);
  assert_replays_as(text, strchr(text, '\n') + 1);
  InputFile file = parse(text);
  assert_int_equal(file.events.count, 12);
  const TimedEvent *events = file.events.items;
  assert_true(events[0].event.kind == EVENT_RESIZE && events[0].event.y == 480);
  assert_true(events[2].event.kind == EVENT_BUTTON_DOWN && events[2].event.button == BUTTON_MIDDLE);
  const KeyPress wanted[] = {{'#', '\\', '\''}, {'2', '2', 0}, {0, '[', 0}, {0xE9, ';', 0}};
  for (size_t i = 0; i < COUNT_OF(wanted); i++)
    assert_memory_equal(&events[8 + i].event.press, &wanted[i], sizeof *wanted);
  input_file_free(&file);
}

static Error refusal(const char *text, size_t size) {
  InputFile file = {0};
  Error error;
  if (input_file_parse(&file, "keys.txt", text, size, &error)) fail_msg("accepted '%s'", text);
  assert_null(file.events.items);
  assert_string_equal(error.file, "keys.txt");
  assert_int_equal(error.fault, FAULT_SCENE);
  return error;
}

TEST(a_mistake_is_named_with_its_line) {
  static const char *const CASES[][2] = {
      {"1 tpa x", "did you mean 'tap'?"},
      {"1 tap spcae", "did you mean 'space'?"},
      {"1 click 1 2 rihgt", "did you mean 'right'?"},
      {"tap x", "starts with a time"},
      {"-1 tap x", "not '-1'"},
      {"nan tap x", "not 'nan'"},
      {"1", "an event must follow"},
      {"1 tap", "TIME tap KEY"},
      {"1 tap #", "'hash'"},
      {"1 tap ctrl+#", "'hash'"},
      {"1 tap a b", "unexpected 'b'"},
      {"1 tap a typed:ctrl+b", "a single key"},
      {"1 drag 1 2 3", "TIME drag X0 Y0 X1 Y1 [BUTTON]"},
      {"1 move 1, 2", "not '1,'"},
      {"1 move 1 2 3", "unexpected '3'"},
      {"1 wheel 1e99", "too large"},
      {"1 mouse_up", "TIME mouse_up BUTTON"},
      {"1 axis lft_x 1", "did you mean 'left_x'?"},
      {"1 axis left_x 32767", "from -1 to 1"},
      {"1 axis left_trigger -1", "from 0 to 1"},
      {"1 axis left_x", "TIME axis NAME VALUE"},
      {"1 look 3", "TIME look DX DY"},
      {"1 tap pad:strat", "did you mean 'pad:start'?"},
      {"1 resize 0 10", "from 1 to 16384"},
  };
  for (size_t i = 0; i < COUNT_OF(CASES); i++) {
    char text[100];
    snprintf(text, sizeof text, "0 tap a\r\n\r\n%s\r\n2 tap b", CASES[i][0]);
    Error error = refusal(text, strlen(text));
    assert_contains(error.message, CASES[i][1]);
    assert_int_equal(error.line, 3);
    assert_string_equal(error.excerpt, CASES[i][0]);
  }
}

TEST(other_kinds_of_file_are_named) {
  assert_contains(refusal("\xFF\xFE#\0", 4).message, "UTF-16");
  assert_contains(refusal("\0#\0\n", 4).message, "UTF-16");
  assert_contains(refusal("1 tap\0a", 7).message, "not text");
  assert_contains(refusal("# mooncube input 3\n1 jump", 25).message, "version 3");
}

TEST(damaged_text_is_read_or_refused_within_its_bounds) {
  static const char SOUND[] =
      "0 tap ctrl+é physical:w typed:+\r\n1 drag 1 2 3 4 left # x\n2 wheel 1";
  uint64_t seed = 2;
  for (int i = 0; i < 5000; i++) {
    size_t size = 1 + random_below(&seed, sizeof SOUND - 1);
    char *text = memory_copy(NULL, SOUND, size);
    text[random_below(&seed, size)] = SOUND[random_below(&seed, sizeof SOUND)];
    InputFile file = {0};
    Error error;
    if (!input_file_parse(&file, "keys.txt", text, size, &error)) assert_in_range(error.line, 1, 4);
    input_file_free(&file);
    memory_free(text);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(shorthands_expand),
      cmocka_unit_test(untidy_text_reads_like_tidy_text),
      cmocka_unit_test(shift_types_us_symbols_whatever_the_order_of_the_lines),
      cmocka_unit_test(a_stamp_is_due_at_the_first_frame_that_is_not_before_it),
      cmocka_unit_test(a_recorded_event_returns_exactly_and_at_its_frame),
      cmocka_unit_test(every_character_survives_as_a_key),
      cmocka_unit_test(a_version_1_recording_keeps_its_meaning),
      cmocka_unit_test(a_mistake_is_named_with_its_line),
      cmocka_unit_test(other_kinds_of_file_are_named),
      cmocka_unit_test(damaged_text_is_read_or_refused_within_its_bounds),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
