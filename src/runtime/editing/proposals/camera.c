// Making the camera start where it is now.
#include "edit/call.h"
#include "edit/literal.h"
#include "edit/statement.h"
#include "runtime/editing/proposals/proposal.h"

static const double PIXEL_SHARE = 0.25; // that each number may be off by

typedef enum {
  SET_PROJECTION,
  SET_POSITION,
  SET_TARGET,
  SET_UP,
  SET_FOV,
  SET_HEIGHT,
  SET_COUNT
} Setting;

static const char *const NAMES[SET_COUNT] = {"projection", "position", "target",
                                             "up",         "fov",      "height"};

typedef struct {
  int count; // of its numbers: 1 or 3
  double numbers[3], tolerance;
} Value;

static Value vector_value(vec3s vector, double tolerance) {
  return (Value){3, {vector.x, vector.y, vector.z}, tolerance};
}

static Value value_of(const Camera *camera, Setting setting, float pixels) {
  double share = PIXEL_SHARE / pixels, pixel = share * camera_height(camera);
  pixel = fmin(pixel, share * camera_distance(camera)); // or a turn of the view would show
  switch (setting) {
  case SET_POSITION: return vector_value(camera_eye(camera), pixel);
  case SET_TARGET: return vector_value(camera->target, pixel);
  case SET_UP: return vector_value(camera->up, share * vector_length(camera->up));
  case SET_FOV: return (Value){1, {camera->fov}, share * camera->fov};
  case SET_HEIGHT: return (Value){1, {camera->height.set ? camera->height.value : 0}, pixel};
  default: return (Value){1, {camera->projection}, 0};
  }
}

static bool is_off(Value value, int part, double number) {
  return fabs(number - value.numbers[part]) > 1.1 * value.tolerance + 2e-7 * fabs(number);
}

// A bit for each setting.
static unsigned differences(const Trials *trials, const Camera *camera) {
  unsigned bits = 0;
  for (Setting setting = 0; setting < SET_COUNT; setting++) {
    Value wanted = value_of(&trials->shown.camera, setting, trials->height);
    Value given = value_of(camera, setting, trials->height);
    for (int i = 0; i < wanted.count; i++)
      bits |= (unsigned)is_off(wanted, i, given.numbers[i]) << setting;
  }
  return bits;
}

static ValueText code_of(Setting setting, Value value, TableStyle style) {
  for (int i = 0; i < value.count; i++)
    value.numbers[i] = number_shortest(value.numbers[i], value.tolerance);
  ValueText code = table_of_numbers(style, value.numbers, 3);
  if (setting == SET_PROJECTION)
    snprintf(code.text, sizeof code.text, "%c%s%c", style.quote,
             value.numbers[0] == PROJECTION_PERSPECTIVE ? "perspective" : "orthographic",
             style.quote);
  else if (value.count == 1)
    snprintf(code.text, sizeof code.text, "%s",
             value.numbers[0] > 0 ? number_text(value.numbers[0]).text : "nil");
  return code;
}

// As in `{ 1, 2, 3 }` and `vec3(1, 2, 3)`, where only the numbers need change.
static bool replace_numbers(const LuaText *text, TokenRange range, Value value, Splices *splices) {
  NumberLiteral literals[3];
  int count = 0;
  for (int token = range.first; token < range.end; token++) {
    if (count < 3 && literal_read_number(text, token, &literals[count]))
      count++;
    else if (!token_is(text, token, "{ } ( ) , - vec3"))
      return false;
  }
  if (count != value.count || count == 1) return false;
  for (int i = 0; i < count; i++)
    if (is_off(value, i, literals[i].value))
      literal_write_number(text, literals[i], number_shortest(value.numbers[i], value.tolerance),
                           splices);
  return true;
}

// False for a formula, which is the user's work and must stay.
static bool replace_value(const LuaText *text, TokenRange given, Value value, ValueText code,
                          Splices *splices) {
  bool is_plain =
      given.end == given.first + 1 &&
      (lua_token_is_literal(token_at(text, given.first)) || token_is(text, given.first, "nil"));
  if (!is_plain) return replace_numbers(text, given, value, splices);
  splice(splices, (ByteRange){token_start(text, given.first), token_end(text, given.first)}, "%s",
         code.text);
  return true;
}

// `in_place`, it changes the lines that set the camera, and adds others beside them.
static void write_settings(const Trials *trials, size_t file, unsigned settings, bool in_place,
                           Patch *patch) {
  const LuaText *text = &trials->files.items[file].text;
  TableStyle style = table_style(text, NO_TOKEN);
  for (Setting setting = 0; setting < SET_COUNT; setting++) {
    if (!(settings >> setting & 1)) continue;
    Value value = value_of(&trials->shown.camera, setting, trials->height);
    ValueText code = code_of(setting, value, style);
    char line[sizeof code.text + 32];
    snprintf(line, sizeof line, "camera.%s = %s", NAMES[setting], code.text);
    Splices *splices = patch_splices(patch, file);
    TokenRange statement, given;
    if (in_place && statement_find_setting(text, "camera", NAMES[setting], &statement, &given)) {
      if (!replace_value(text, given, value, code, splices))
        statement_add_after(text, statement, line, splices);
    } else if (in_place && statement_find_setting(text, "camera", NULL, &statement, &given)) {
      statement_add_after(text, statement, line, splices);
    } else {
      statement_add_last(text, line, splices);
    }
  }
}

// Setting one thing may end the fit that gave another, so it goes on until none is left.
static bool try_writing(Proposal *proposal, Trials *trials, size_t file, bool in_place) {
  unsigned settings = 0;
  for (;;) {
    Patch patch = {0};
    patch_add(&patch, &proposal->patch);
    write_settings(trials, file, settings, in_place, &patch);
    const TrialOutcome *outcome = trial_of(trials, &patch, TRIAL_AFRESH);
    patch_free(&patch);
    unsigned wrong = differences(trials, &outcome->camera);
    if (!outcome->loaded || (wrong && !(wrong & ~settings))) return false;
    if (!wrong) break;
    settings |= wrong;
  }
  write_settings(trials, file, settings, in_place, &proposal->patch);
  return true;
}

void propose_camera(Proposal *proposal, Trials *trials) {
  // The main file is the first, and any of the others may be the one that sets the camera.
  for (size_t file = 0; file < trials->files.count; file++) {
    const ScriptFile *own = &trials->files.items[file];
    TokenRange statement, value;
    if (own->is_own && statement_find_setting(&own->text, "camera", NULL, &statement, &value) &&
        try_writing(proposal, trials, file, true))
      return;
  }
  if (trials->files.count == 0)
    proposal_refuse(proposal, "There is no script to write the camera into.");
  else if (!try_writing(proposal, trials, 0, false))
    proposal_refuse(proposal,
                    "The script moves the camera as it runs, so the view is not written.");
}
