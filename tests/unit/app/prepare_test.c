// A save's slow work comes in steps, between which the scene on show is drawn as before.
#include "fixture.h"

#define SHADER(number)                                                                             \
  "cube { x = " #number ", material = material { texture = big, shader = shader { fragment = "     \
  "'uniform sampler2D p; void main() { vec4 c; for (int i = 0; i < 2; i++) "                       \
  "c += texture2D(p, uv * " #number ".0) / 2.0; gl_FragColor = c; }' } } }\n"

static const char SCENE[] =
    "local big = texture { width = 1100, height = 700, pixel = function(x, y) "
    "return x < y and 'red' or 'lime' end }\n" SHADER(1) SHADER(2) SHADER(3);

static bool always(void *context, Error *reason) {
  (void)context;
  (void)reason;
  return true;
}

// Gives the number of steps. The old scene draws a frame after every `stride` of them.
static int prepare_in_least_steps(const char *script, int stride) {
  Fixture whole, old;
  fixture_save("main.lua", "%s", script);
  fixture_start(&whole);
  assert_done(&whole, fixture_frame(&whole, 0));
  // Each frame of this one makes a mesh, and so has the renderer sweep its caches.
  fixture_save("main.lua", "local s = shape() on_update(function(_, t) "
                           "s.mesh = mesh { positions = { 0, 0, 0, 1, 0, 0, 0, 1, t } } end)");
  fixture_start(&old);
  Renderer *renderer = old.viewer.renderer;
  const Scene *scene = whole.viewer.world->scene;

  int steps = 0;
  for (bool finished = false; !finished; steps++) {
    assert_done(&old, renderer_prepare(renderer, scene, &(Host){.should_stop = always}, &finished,
                                       &old.error));
    assert_in_range(steps, 0, 100 * stride);
    if (!finished && steps % stride == 0) assert_done(&old, fixture_frame(&old, 0.01));
  }

  renderer_forget_scene(renderer);
  size_t made = renderer_stats(renderer).cache_misses;
  assert_done(&old, renderer_draw(renderer, scene, whole.viewer.overlay, whole.viewer.drawn, NULL,
                                  &old.error));
  assert_int_equal(renderer_stats(renderer).cache_misses, made);
  assert_int_equal(fixture_picture(&old), fixture_picture(&whole));
  fixture_stop(&old);
  fixture_stop(&whole);
  return steps;
}

TEST(a_scene_prepared_in_the_least_steps_needs_no_more_and_draws_the_same) {
  // Four steps for each shader, and the picture's.
  assert_in_range(prepare_in_least_steps(SCENE, 1), 3 * 4 + 3, 100);
}

TEST(so_does_one_with_a_new_sky) {
  fixture_save_picture("sky.png", 0xFF8000, true);
  const char *script = "scene.look, scene.sky = 'studio', 'sky.png' sphere() " SHADER(1);
  assert_in_range(prepare_in_least_steps(script, 100), 1000, 10000);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      scratch_test(a_scene_prepared_in_the_least_steps_needs_no_more_and_draws_the_same),
      scratch_test(so_does_one_with_a_new_sky),
  };
  return cmocka_run_group_tests(tests, fixture_start_context, fixture_end_context);
}
