// A reload makes only what has changed, and leaves nothing behind.
#include <stdlib.h>
#include <unistd.h>

#include <glad/gl.h>

#include "fixture.h"
#include "heap.h"

#define SHADER "void main() { gl_FragColor = vec4(%d.0 / 99.0, 0.5, 0.0, 1.0); }"

static void save_scene(int cells, const char *more) {
  fixture_save(
      "main.lua",
      "cube { texture = 'skin.png' }\n"
      "sphere { x = 1, material = material { shader = shader { fragment = 'paint.frag' } } }\n"
      "shape { x = 2, mesh = surface(function(u, v) return u, v, u * v end, %d, 2) }\n"
      "model { x = -1, file = '" FIXTURES "/whole/wedge.obj' }\n"
      "%s\n",
      cells, more);
}

static void start(Fixture *fixture) {
  fixture_save_picture("skin.png", 0xFF0000, true);
  fixture_save("paint.frag", SHADER, 0);
  save_scene(2, "");
  fixture_start(fixture);
  assert_done(fixture, fixture_frame(fixture, 0));
}

static size_t made_so_far(const Fixture *fixture) {
  return renderer_stats(fixture->viewer.renderer).cache_misses;
}

// How many things were put on the GPU for the save. Batches this small are streamed, not cached.
static size_t made_by_reload(Fixture *fixture) {
  size_t before = made_so_far(fixture);
  assert_done(fixture, fixture_await_load(fixture) && fixture_frame(fixture, 0));
  return made_so_far(fixture) - before;
}

static const Image *only_image(const Fixture *fixture) {
  const Scene *scene = fixture->viewer.world->scene;
  for (size_t i = 0; i < scene->resources.all.count; i++)
    if (scene->resources.all.items[i]->kind == RESOURCE_TEXTURE)
      return ((const Texture *)scene->resources.all.items[i])->image;
  return NULL;
}

TEST(only_what_changed_is_decoded_uploaded_or_compiled_again) {
  Fixture fixture;
  start(&fixture);
  const Image *image = only_image(&fixture);
  assert_non_null(image);
  save_scene(2, "-- the same");
  assert_int_equal(made_by_reload(&fixture), 0);
  assert_ptr_equal(only_image(&fixture), image);

  save_scene(2, "error('between two good saves')");
  assert_false(fixture_await_load(&fixture));
  assert_done(&fixture, fixture_frame(&fixture, 0));
  save_scene(3, "-- another mesh");
  assert_int_equal(made_by_reload(&fixture), 1);
  fixture_save("paint.frag", SHADER, 1);
  assert_int_equal(made_by_reload(&fixture), 2); // one program to check it, and one to draw with
  assert_ptr_equal(only_image(&fixture), image);
  fixture_save_picture("skin.png", 0x00FF00, true);
  assert_int_equal(made_by_reload(&fixture), 1);
  assert_int_equal(only_image(&fixture)->pixels[1], 255);
  fixture_stop(&fixture);
}

TEST(a_sky_is_followed_and_filtered_again_only_if_it_changes) {
  Fixture fixture;
  fixture_save_picture("sky.png", 0xFF0000, true);
  fixture_save("main.lua", "scene.look, scene.sky = 'studio', 'sky.png' -- %d", 1);
  fixture_start(&fixture);
  assert_done(&fixture, fixture_frame(&fixture, 0));
  fixture_save("main.lua", "scene.look, scene.sky = 'studio', 'sky.png' -- %d", 2);
  assert_int_equal(made_by_reload(&fixture), 0);
  fixture_save_picture("sky.png", 0x00FF00, true);
  assert_int_equal(made_by_reload(&fixture), 2); // to light the scene, and to lie behind it
  fixture_stop(&fixture);
}

TEST(shaders_that_are_refused_as_endless_do_not_pile_up) {
  Fixture fixture;
  start(&fixture);
  size_t held = renderer_stats(fixture.viewer.renderer).cached_objects;
  fixture_save("paint.frag", "void main() { while (uv.x > 0.0) gl_FragColor += 1.0; }");
  assert_false(fixture_await_load(&fixture));
  assert_contains(fixture.error.message, "endless");
  assert_done(&fixture, fixture_frame(&fixture, 0));
  assert_int_equal(renderer_stats(fixture.viewer.renderer).cached_objects, held);
  fixture_stop(&fixture);
}

// A driver may never use a name twice, so this looks well past the newest that it gives out.
static int count_gl_objects(void) {
  glUseProgram(0); // the one in use outlives its deletion
  GLuint newest[6] = {glCreateProgram()}, limit = 0;
  glGenBuffers(1, &newest[1]);
  glGenTextures(1, &newest[2]);
  glGenVertexArrays(1, &newest[3]);
  glGenFramebuffers(1, &newest[4]);
  glGenRenderbuffers(1, &newest[5]);
  for (size_t i = 0; i < COUNT_OF(newest); i++) limit = newest[i] > limit ? newest[i] : limit;
  glDeleteProgram(newest[0]);
  glDeleteBuffers(1, &newest[1]);
  glDeleteTextures(1, &newest[2]);
  glDeleteVertexArrays(1, &newest[3]);
  glDeleteFramebuffers(1, &newest[4]);
  glDeleteRenderbuffers(1, &newest[5]);
  int count = 0;
  for (GLuint name = 1; name < limit + 10000; name++)
    count += glIsProgram(name) + glIsShader(name) + glIsBuffer(name) + glIsTexture(name) +
             glIsVertexArray(name) + glIsFramebuffer(name) + glIsRenderbuffer(name) +
             glIsSampler(name) + glIsQuery(name);
  return count;
}

static double resident_mebibytes(void) {
  char line[128] = "";
  FILE *file = fopen("/proc/self/statm", "r");
  assert_non_null(fgets(line, sizeof line, file));
  fclose(file);
  return strtod(strchr(line, ' '), NULL) * (double)sysconf(_SC_PAGESIZE) / MEBIBYTE;
}

typedef struct {
  HeapStats heap;
  int gl_objects;
  double resident;
} Holdings;

static Holdings holdings(Fixture *fixture, int reloads) {
  job_wait(fixture->viewer.reloader.cleanup);
  fixture->viewer.reloader.cleanup = NULL;
  Holdings held = {heap_stats(), count_gl_objects(), resident_mebibytes()};
  printf("after %d reloads: %lld blocks, %lld bytes, %d GL objects, %.1f MiB resident\n", reloads,
         (long long)held.heap.blocks, (long long)held.heap.bytes, held.gl_objects, held.resident);
  return held;
}

// Each round of ten has a new picture, mesh and shader, and a failure of each kind.
enum { ROUND = 10 };

// A canvas that shows itself, feedback, and a cube map.
static const char OFFSCREEN[] =
    "local skin = material() cube { material = skin } skin.texture = canvas { width = 4, material "
    "= skin }"
    "scene.effects = { material { shader = shader { fragment = 'void main() { gl_FragColor = "
    "texture(previous, uv) + texture(depth, uv); }' } } }"
    "local a = texture { width = 1, height = 1, pixel = math.max } sky = texture { faces = { a, a, "
    "a, a, a, a } }";

static void reload_once(Fixture *fixture, int number) {
  const char *const more[ROUND] = {[1] = "error('no')",
                                   [3] = "shader { fragment = 'void main() { no; }' }",
                                   [5] = "on_update(function() cube { x = {} } end)"};
  const char *mistake = more[number % ROUND];
  char text[512];
  snprintf(text, sizeof text, "keep { n = 0 }.n = %d label { text = 'n' } %s", number,
           mistake               ? mistake
           : number % ROUND == 2 ? OFFSCREEN
                                 : "");
  if (number % ROUND == 7)
    fixture_save_picture("skin.png", (uint32_t)number, true);
  else if (number % ROUND == 8)
    fixture_save("paint.frag", SHADER, number);
  else
    save_scene(2 + number % ROUND, text);
  assert_int_equal(fixture_await_load(fixture), !mistake);
  assert_done(fixture, fixture_frame(fixture, 0.01));
}

TEST(many_reloads_hold_no_more_than_a_few) {
  int warm_up = 3 * ROUND, reloads = fixture_effort(200, 10000), gl_objects = count_gl_objects();
  Fixture fixture;
  start(&fixture);
  for (int i = 0; i < warm_up; i++) reload_once(&fixture, i);
  Holdings first = holdings(&fixture, 0);
  assert_true(first.gl_objects > gl_objects);
  for (int i = 1; i <= reloads; i++) {
    reload_once(&fixture, warm_up + i - 1);
    if (i % (reloads / 4)) continue;
    Holdings now = holdings(&fixture, i);
    assert_int_equal(now.gl_objects, first.gl_objects);
    assert_in_range(now.heap.bytes, 0, first.heap.bytes + first.heap.bytes / 50);
    assert_in_range(now.heap.blocks, 0, first.heap.blocks + first.heap.blocks / 100);
  }
  fixture_stop(&fixture);
  assert_int_equal(count_gl_objects(), gl_objects);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      scratch_test(only_what_changed_is_decoded_uploaded_or_compiled_again),
      scratch_test(a_sky_is_followed_and_filtered_again_only_if_it_changes),
      scratch_test(shaders_that_are_refused_as_endless_do_not_pile_up),
      scratch_test(many_reloads_hold_no_more_than_a_few),
  };
  return cmocka_run_group_tests(tests, fixture_start_context, fixture_end_context);
}
