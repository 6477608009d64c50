// What all formats of model share, and STL.
#include "fixture.h"

static const char TRIANGLE[] = "mtllib my.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

// One red pixel.
static const char DOT[] = "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x20\x08\0\0\xFF\xFF";

FIXTURE_TEST(side_files_are_watched_and_only_a_change_imports_again) {
  fixture_write_text(fixture, "a.obj", TRIANGLE);
  assert_color(last_material(fixture_model(fixture, "a.obj"))->color, COLOR_WHITE);
  assert_contains(fixture->notice.message, "'my.mtl'");
  assert_contains(fixture->watched, "my.mtl\n");

  fixture_write_text(fixture, "my.mtl", "newmtl m\nmap_Kd C:\\Users\\me\\dot.tga\n");
  for (int i = 0; i < 4; i++) {
    fixture->reads = 0;
    assert_null(last_material(fixture_model(fixture, "a.obj"))->image);
    assert_contains(fixture->watched, "\ndot.tga\n");
    assert_int_equal(fixture->reads, i ? 0 : 2);
    if (i % 2) assets_sweep(fixture->assets);
  }
  assert_int_equal(fixture->notices, 3); // once for each load
  assert_string_equal(fixture->notice.file, "my.mtl");
  assert_int_equal(fixture->notice.line, 2);

  fixture_write(fixture, "dot.tga", DOT, 20);
  assert_null(last_material(fixture_model(fixture, "a.obj"))->image);
  assert_contains(fixture->notice.message, "cut off");
  fixture_write(fixture, "dot.tga", DOT, sizeof DOT);
  assert_non_null(last_material(fixture_model(fixture, "a.obj"))->image);
}

FIXTURE_TEST(the_limit_of_memory_holds_for_a_model_in_the_cache_too) {
  fixture_write_text(fixture, "a.obj", TRIANGLE);
  fixture_model(fixture, "a.obj");
  assert_null(
      assets_model(fixture->assets, &fixture->host, "a.obj", MODEL_WHOLE, 100, &fixture->error));
  assert_contains(fixture->error.message, "--memory");
}

FIXTURE_TEST(a_long_import_stops_when_the_host_says) {
  const char *const names[] = {"a.obj", "a.stl"};
  Bytes text = {0};
  for (int i = 0; i < 6000; i++) bytes_append_text(NULL, &text, "v 0 0 0\n");
  fixture->out_of_time = true;
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    fixture_write(fixture, names[i], text.items, text.count);
    assert_model_refused(fixture, names[i], 0, "out of time");
  }
  array_free(&text);
  fixture->out_of_time = false;
  assert_int_equal(last_part(fixture_model(fixture, "a.obj"))->geometry->points.count, 6000);
}

FIXTURE_TEST(what_is_no_model_is_named) {
  assert_model_refused(fixture, "a.obj", 0, "no such file");
  fixture_write_text(fixture, "a.obj", "");
  assert_model_refused(fixture, "a.obj", 0, "empty");
  fixture_write_text(fixture, "a.obj", "# a comment, and no more than that\n");
  assert_model_refused(fixture, "a.obj", 0, "nothing to draw");
  fixture_write_text(fixture, "a.ply", "ply\n");
  assert_model_refused(fixture, "a.ply", 0, ".obj, .gltf, .glb or .stl");
}

#define FACET "facet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\n"

FIXTURE_TEST(an_stl_is_white_and_whole) {
  const char text[] = "solid a\n" FACET "vertex 0 1 0\nendloop\nendfacet\nendsolid a\n";
  char binary[134] = "solid, as some binary files begin";
  binary[80] = 1;
  memcpy(binary + 96, (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0}, 36);
  const Bytes files[] = {{(char *)text, sizeof text - 1, 0}, {binary, sizeof binary, 0}};
  for (size_t i = 0; i < COUNT_OF(files); i++) {
    fixture_write(fixture, "part.stl", files[i].items, files[i].count);
    const Model *model = fixture_model(fixture, "part.stl");
    assert_color(last_material(model)->color, COLOR_WHITE);
    assert_color(last_part(model)->geometry->vertices[0].color, COLOR_WHITE);
    assert_float_equal(last_part(model)->geometry->vertices[0].normal.z, 1, 1e-6);
    fixture_write(fixture, "part.stl", files[i].items, files[i].count - 11);
    assert_model_refused(fixture, "part.stl", 0, "cut off");
  }
  binary[133] = (char)0xFC;
  fixture_write(fixture, "part.stl", binary, sizeof binary);
  assert_color(last_part(fixture_model(fixture, "part.stl"))->geometry->vertices[0].color,
               (Color){1, 0, 0, 1});
}

FIXTURE_TEST(a_text_stl_has_a_part_for_each_solid_and_a_line_for_each_fault) {
  fixture_write_text(fixture, "a.stl",
                     "solid\n" FACET "vertex 0 1 0\nendsolid\nSOLID lid\n"
                     "FACET VERTEX 0 0 0 VERTEX 1 0 0 VERTEX 1 1 0 VERTEX 0 1,5 0\nENDSOLID");
  const Model *model = fixture_model(fixture, "a.stl");
  assert_int_equal(model->parts.count, 2);
  assert_string_equal(last_part(model)->name, "lid");
  assert_int_equal(last_part(model)->geometry->triangles.count, 6);
  assert_float_equal(last_part(model)->geometry->bounds.max.y, 1.5, 0);
  fixture_write_text(fixture, "a.stl", "solid\n" FACET "vertex 0 x 0\nendsolid\n");
  assert_model_refused(fixture, "a.stl", 6, "three numbers");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      fixture_test(side_files_are_watched_and_only_a_change_imports_again),
      fixture_test(the_limit_of_memory_holds_for_a_model_in_the_cache_too),
      fixture_test(a_long_import_stops_when_the_host_says),
      fixture_test(what_is_no_model_is_named),
      fixture_test(an_stl_is_white_and_whole),
      fixture_test(a_text_stl_has_a_part_for_each_solid_and_a_line_for_each_fault),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
