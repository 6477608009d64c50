// For random input and uneven steps, a seek to any frame gives the state that the live run had
// then.
#include <stdlib.h>

#include "base/hash.h"
#include "platform/clock.h"
#include "rewinding.h"
#include "scene/node/matrices.h"

// All that the script meets goes into `s.sum` or its nodes, so that no difference ever heals.
static const char SCRIPT[] =
    "math.randomseed(os.time(), math.floor(os.clock() * 1e6))\n"
    "local s = keep { sum = 0, speed = 1, on = true, mode = 'a', ballast = {} }\n"
    "local saved = store { taps = 0 }\n"
    "local function mix(...)\n"
    "  for _, n in ipairs { ... } do s.sum = (s.sum * 31.7 + n) % 1e6 end\n"
    "end\n"
    "local hero, floor = cube { spin = 40 }, cube { y = -1, scale = { 9, 1, 9 } }\n"
    "ui.slider(s, 'speed', 0, 3, { on_change = mix }) ui.toggle(s, 'on')\n"
    "ui.menu(s, 'mode', { 'a', 'b', 'c' })\n"
    "ui.button('Drop', function() sphere { x = math.random(), y = 2 } end)\n"
    "on_key('a', function() saved.taps = saved.taps + 1 end, { repeats = true })\n"
    "on_key('shift+a', function() tween(hero, 0.3, { y = math.random() }, 'bounce') end)\n"
    "on_key_up('b', function() task(function() wait(0.1) mix(os.clock()) wait(tween(hero, 0.2, { z "
    "= math.random() })) end) end)\n"
    "on_key('c', function() scene.speed = 0.5 + math.random() mix(#os.date()) end)\n"
    "on_key('pad:a', function() mouse.locked = not mouse.locked end)\n"
    "on_key('r', scene.restart)\n"
    "on_key('m', function() for i = 1, 5000 do s.ballast[i] = i end end)\n"
    "on_click(function(hit) if hit then cube { position = hit.point, scale = 0.2 } end end)\n"
    "local hum, blip = sound { seconds = 0.1, rate = 1000, sample = math.sqrt }:play { loop = true "
    "}, beep()\n"
    "every(0.2, function() mix(hum.level, hum.time, blip:spectrum(2)[1], blip.done and 1 or 0)\n"
    "  hum.pitch, blip = s.speed, beep { seconds = 0.1 + math.random() / 5, at = hero } end)\n"
    "floor.body, hero.body = 'static', 'kinematic'\n"
    "local crates = {}\n"
    "for i = 1, 4 do crates[i] = cube { x = i / 5, y = i + 0.2, body = true, bounce = 0.3 } end\n"
    "joint { a = crates[4], b = crates[3], kind = 'spring' }\n"
    "joint { a = torus { x = 3, body = true }, kind = 'hinge', motor = 90 }\n"
    "shape { surface(function(u, v) return 4 * u - 2, u * v, 4 * v - 2 end, 6, 6), z = 9, body = "
    "'static' }\n"
    "shape { mesh { positions = { 0, 0, 0, 1, 0, 0, 0, 1, 1 } }, y = 1, z = 9, body = true }\n"
    "on_touch(floor, function(other, contact) mix(other.x, contact.speed) end)\n"
    "on_key('w', function()\n"
    "  local ball = sphere { y = 9, scale = 0.3, body = true, velocity = { 1, -90, 0 } }\n"
    "  on_touch(ball, function() ball:remove() crates[1]:push { 0, 3, 0 } end)\n"
    "  hero:slide { -0.3, -0.1, 0 }\n"
    "end)\n"
    "every(0.25, function() mix(math.random(100)) end)\n"
    "on_update(function(dt, t)\n"
    "  if key_down('d') or mouse:down('right') then hero.x = hero.x + s.speed * dt end\n"
    "  local from, way = camera:ray(mouse.x, mouse.y)\n"
    "  mix(dt, t, mouse.dx, mouse.dy, mouse.wheel, from.x, way.y, scene.width, saved.taps)\n"
    "  mix(s.on and 1 or 0, s.mode:byte(), math.random(), #s.ballast)\n"
    "  mix(pad.left_x, pad.left_y, pad.right_trigger, mouse.locked and 1 or 0)\n"
    "  scene.title = ('%a'):format(s.sum)\n"
    "end)\n";

static uint64_t state_of(const Rewinding *run) {
  const World *world = run->world;
  const Scene *scene = world->scene;
  const Viewing *own = run->rewind.is_open ? &run->rewind.past.view.own : NULL;
  const Camera *camera = own ? &own->camera : &scene->camera;
  bool paused = own ? own->paused : scene->settings.paused;
  if (world->stopped) fail_msg("line %d: %s", world->error.line, world->error.message);
  uint64_t hash =
      hash_bytes(hash_text(paused, world->output.title), &scene->time, sizeof scene->time);
  hash = hash_bytes(hash, &camera->position, sizeof camera->position);
  for (NodeIndex node = 1; node < scene->nodes.count; node++) {
    mat4s matrix = node_world_matrix(scene, node);
    hash = hash_bytes(hash, &matrix, sizeof matrix);
  }
  for (size_t i = 0; i < world->output.ui.widgets.count; i++)
    hash = hash_bytes(hash, &world->output.ui.widgets.items[i].value, sizeof(double));
  return hash;
}

static void add_pointer_event(Rewinding *run, uint64_t *seed) {
  const Input *input = &run->world->input;
  uint32_t kind = random_below(seed, 21);
  Event event = {EVENT_MOVE, .x = input->x + (float)random_below(seed, 9) - 4, .y = input->y + 1};
  if (kind < 3)
    event = (Event){EVENT_MOVE, .x = random_between(seed, 100, 300),
                    .y = (float)random_below(seed, 300), .enters = kind == 0};
  if (kind == 3) event = (Event){EVENT_WHEEL, .steps = random_between(seed, -1, 3)};
  if (kind > 3 && kind < 10)
    event = (Event){kind % 2 ? EVENT_BUTTON_UP : EVENT_BUTTON_DOWN,
                    .button = random_below(seed, BUTTON_COUNT), .cancelled = kind == 9};
  if (kind == 10) {
    rewinding_add(run, (Event){.kind = EVENT_BUTTON_DOWN});
    event = (Event){.kind = EVENT_BUTTON_UP};
  }
  if (kind == 16) event = (Event){EVENT_LOOK, .dx = (float)random_below(seed, 300) - 150, .dy = 2};
  if (kind == 17) event = (Event){EVENT_LOOK, .dx = 1, .dy = random_between(seed, -9, 9)};
  if (kind == 18) event = (Event){.kind = EVENT_UNLOCK};
  if (kind > 18)
    event = (Event){EVENT_AXIS, .axis = random_below(seed, AXIS_COUNT),
                    .value = random_between(seed, 0, 1)};
  rewinding_add(run, event);
  run->widget = random_below(seed, 4);
  run->value = random_between(seed, 0, 3);
}

static void add_random_input(Rewinding *run, uint64_t *seed) {
  static const Key KEYS[] = {'a', 'a',       'b',      'c',       'd',
                             'w', KEY_SHIFT, KEY_F(2), KEY_PAD_A, KEY_ESCAPE},
                   RARE[] = {KEY_F(6), KEY_F(6), KEY_F(7), 'r', 'm'};
  for (uint32_t count = random_below(seed, 4); count > 0; count--) add_pointer_event(run, seed);
  if (random_below(seed, 3) == 0)
    rewinding_add(run, (Event){random_below(seed, 2) ? EVENT_KEY_DOWN : EVENT_KEY_UP,
                               .press.key = KEYS[random_below(seed, COUNT_OF(KEYS))]});
  if (random_below(seed, 30) == 0) rewinding_add_tap(run, RARE[random_below(seed, COUNT_OF(RARE))]);
  if (random_below(seed, 60) == 0)
    rewinding_add(run,
                  (Event){EVENT_RESIZE, .x = (float)(300 + random_below(seed, 200)), .y = 300});
}

typedef ARRAY(uint64_t) States; // by frame

static void step_and_note(Rewinding *run, States *states, double elapsed) {
  rewinding_step(run, elapsed);
  size_t frames = run->rewind.history.ends.count;
  if (run->rewind.is_open) return;
  uint64_t state = state_of(run);
  if (frames < states->count) states->count = frames; // it has played on from the past
  if (frames > states->count) assert_true(array_push(NULL, states, state));
  assert_int_equal(states->count, frames);
}

// The old world runs on while a save loads, so what it keeps meanwhile arrives late.
static void play(Rewinding *run, States *states, uint64_t *seed, int steps) {
  for (; steps > 0 || run->reloader.pending; steps--) {
    if (steps > 0 && random_below(seed, 80) == 0 && !run->reloader.pending &&
        !run->world->handover.has_changes_due)
      reloader_start(&run->reloader, LOAD_SAVE, clock_now());
    if (run->reloader.pending) clock_sleep(0.001);
    if (steps > 0) add_random_input(run, seed);
    step_and_note(run, states, random_between(seed, 0, random_below(seed, 10) ? 0.03F : 0.2F));
  }
}

static void check_seeks(Rewinding *run, const States *states, uint64_t *seed) {
  for (int i = 0; i < 12; i++) {
    // Some are overtaken by the next, and some are short steps either way.
    rewind_move_to(&run->rewind, random_between(seed, 0, 10));
    if (random_below(seed, 2)) rewinding_step(run, 0);
    size_t frame = random_below(seed, (uint32_t)states->count);
    for (int near = 0; near < 3; near++) {
      rewinding_seek(run, frame);
      frame = run->rewind.playhead;
      if (state_of(run) != states->items[frame])
        fail_msg("frame %zu of %zu differs", frame, states->count);
      frame += random_below(seed, 5) - (frame > 2 ? 2 : 0);
    }
  }
}

TEST(any_frame_is_as_it_was) {
  for (uint64_t first = 1; first <= (getenv("MOONCUBE_SOAK") ? 100U : 3U); first++) {
    uint64_t seed = first;
    Rewinding run;
    States states = {0};
    rewinding_start(&run, SCRIPT);
    assert_true(array_push(NULL, &states, state_of(&run)));
    for (int round = 0; round < 3; round++) {
      play(&run, &states, &seed, 150);
      for (rewind_toggle(&run.rewind); !run.rewind.is_open;) step_and_note(&run, &states, 0);
      check_seeks(&run, &states, &seed);
      states.count = run.rewind.playhead + 1;
      for (rewind_toggle(&run.rewind); run.rewind.is_open;) step_and_note(&run, &states, 0);
    }
    array_free(&states);
    rewinding_stop(&run);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {scratch_test(any_frame_is_as_it_was)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
