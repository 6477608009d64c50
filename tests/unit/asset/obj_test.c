#include "fixture.h"

#define BOM "\xEF\xBB\xBF"
#define CORNERS "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

// One red pixel with half alpha.
static const char DOT[] = "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x20\x08\0\0\xFF\x80";

static const Model *load(Fixture *fixture, const char *text) {
  fixture_write_text(fixture, "a.obj", text);
  return fixture_model(fixture, "a.obj");
}

static const Geometry *geometry_of(Fixture *fixture, const char *text) {
  return last_part(load(fixture, text))->geometry;
}

static const ModelMaterial *material_of(Fixture *fixture, const char *statements) {
  char text[256];
  snprintf(text, sizeof text, "newmtl m\n%s", statements);
  fixture_write_text(fixture, "a.mtl", text);
  return last_material(load(fixture, "mtllib a.mtl\nusemtl m\n" CORNERS "f 1 2 3"));
}

FIXTURE_TEST(it_loads_as_exporters_write_it) {
  fixture_write_text(fixture, "art/QUAD.OBJ",
                     BOM "v -1 -1 0\r\nv 1,0 -1 0\r\n\tv 1 1 0 # a note\r\nv -1e0 +1. .0\r"
                         "# C:\\art\\\r\nvt 0 0\r\nvt 1\r\nvt 1 1 0\r\nvt 0 1\r\no The lid \r\n"
                         "usemtl my paint \r\nf -4/1 -3/2 \\\r\n-2/3 -1/4 # a note\r\n"
                         "mtllib other.mtl my quad.mtl # a note");
  fixture_write_text(fixture, "art/other.mtl", "newmtl my\nKd 1 0 0\n");
  fixture_write_text(fixture, "art/my quad.mtl",
                     BOM "newmtl my paint\nKd 0 0.5 1\nd 0.5\nmap_Kd maps\\a b.tga\n");
  fixture_write(fixture, "art/maps/a b.tga", DOT, sizeof DOT);
  const Model *model = fixture_model(fixture, "art/QUAD.OBJ");
  assert_int_equal(model->parts.count, 1);
  assert_string_equal(last_part(model)->name, "The lid");
  const Geometry *geometry = last_part(model)->geometry;
  assert_int_equal(geometry->triangles.count, 6);
  assert_int_equal(geometry->vertex_count, 4);
  for (size_t i = 0; i < geometry->vertex_count; i++) {
    const Vertex *vertex = &geometry->vertices[i];
    assert_float_equal(vertex->uv.x, (vertex->position.x + 1) / 2, 1e-6);
    assert_float_equal(vertex->uv.y, (vertex->position.y + 1) / 2, 1e-6);
    assert_float_equal(vertex->normal.z, 1, 1e-6);
  }
  assert_color(last_material(model)->color, (Color){0, 0.5F, 1, 0.5F});
  assert_int_equal(pixel_of(last_material(model)->image, 0, 0), 0xFF0000FF);
  assert_int_equal(fixture->notices, 0);
}

FIXTURE_TEST(text_may_be_utf_16) {
  const uint16_t text[] = u"\uFEFFo \u00E9\u4E2D\U0001F600\nv 1 2 3\np 1";
  uint16_t swapped[COUNT_OF(text)];
  for (size_t i = 0; i < COUNT_OF(text); i++) swapped[i] = (uint16_t)(text[i] << 8 | text[i] >> 8);
  for (int i = 0; i < 2; i++) {
    fixture_write(fixture, "a.obj", i ? swapped : text, sizeof text - 2);
    assert_string_equal(last_part(fixture_model(fixture, "a.obj"))->name, "\u00E9\u4E2D\U0001F600");
  }
}

FIXTURE_TEST(an_object_has_a_piece_for_each_material_and_mode) {
  const Model *model = load(fixture, CORNERS "g a\nf 1 2 3\ng b\np 1 2\ng a\nl 1 2 3\nf 3 1\n"
                                             "usemtl m\nf 3 2 1\nusemtl\nf 2 3 1\n");
  const ModelPart *parts = model->parts.items;
  assert_int_equal(model->parts.count, 5);
  assert_string_equal(parts[0].name, "a");
  assert_int_equal(parts[1].geometry->triangles.count, 6);
  assert_int_equal(parts[2].geometry->lines.count, 6);
  assert_int_equal(parts[3].geometry->triangles.count, 3);
  assert_int_equal(parts[3].parent, 0);
  assert_int_equal(parts[4].geometry->points.count, 2);
  assert_int_equal(parts[4].parent, -1);
}

// A star of uneven rays, upright in the yz plane. Overlapping triangles would have too much area.
FIXTURE_TEST(any_simple_polygon_is_covered_exactly) {
  uint64_t seed = 1;
  for (int round = 0; round < 60; round++) {
    int count = 4 + (int)random_below(&seed, round < 50 ? 12 : 400);
    float way = round % 2 ? 1 : -1, step = way * 2 * GLM_PIf / (float)count;
    float first = random_between(&seed, 0.1F, 1), radius = first, wanted = 0, area = 0;
    TextBuilder text = {0};
    for (int i = 0; i < count; i++) {
      text_add(&text, "v 3 %.9f %.9f\n", radius * cosf(step * (float)i),
               radius * sinf(step * (float)i));
      float next = i + 1 < count ? random_between(&seed, 0.1F, 1) : first;
      wanted += radius * next * fabsf(sinf(step));
      radius = next;
    }
    text_add(&text, "f");
    for (int i = 0; i < count; i++) text_add(&text, " %d", i + 1);
    const Geometry *geometry = geometry_of(fixture, text_of(&text));
    array_free(&text.bytes);
    for (size_t i = 0; i < geometry->triangles.count; i += 3) {
      vec3s at[3];
      for (int j = 0; j < 3; j++)
        at[j] = geometry->vertices[geometry->triangles.items[i + j]].position;
      float part =
          way * glms_vec3_cross(glms_vec3_sub(at[1], at[0]), glms_vec3_sub(at[2], at[0])).x;
      assert_true(part > -1e-6);
      area += part;
    }
    assert_float_equal(area, wanted, 1e-4);
  }
}

// Two faces meet along the y axis, each tilted by that slope.
static bool is_smooth(Fixture *fixture, double slope, const char *first, const char *second) {
  char text[256];
  snprintf(text, sizeof text,
           "v 0 0 0\nv 0 1 0\nv -1 0 %g\nv 1 0 %g\nv -0 0 0\n%s\nf 1 2 3\n%s\nf 5 4 2", slope,
           slope, first, second);
  return fabsf(geometry_of(fixture, text)->vertices[0].normal.x) < 1e-6;
}

FIXTURE_TEST(smoothing_goes_by_groups_or_else_by_angle) {
  assert_true(is_smooth(fixture, 0.3, "", ""));
  assert_false(is_smooth(fixture, 0.4, "", ""));
  assert_true(is_smooth(fixture, 1, "s 1", ""));
  assert_false(is_smooth(fixture, 0.3, "s 1", "s 2"));
  assert_false(is_smooth(fixture, 0.3, "s off", ""));
}

FIXTURE_TEST(vertex_colours_may_count_to_1_or_to_255) {
  const char *files[] = {"v 0 0 0\nv 1 0 0 0 0.2 0\nv 0 1 0 0 0 1\nf 1 2 3\n",
                         "v 0 0 0\nv 1 0 0 0 51 0\nv 0 1 0 0 0 255\nf 1 2 3\n"};
  for (size_t i = 0; i < COUNT_OF(files); i++) {
    const Geometry *geometry = geometry_of(fixture, files[i]);
    assert_color(geometry->vertices[0].color, COLOR_WHITE);
    assert_color(geometry->vertices[1].color, (Color){0, 0.2F, 0, 1});
  }
}

FIXTURE_TEST(opacity_comes_from_d_or_else_from_tr) {
  assert_color(material_of(fixture, "Kd 0.5\nTr 0.25")->color, (Color){0.5F, 0.5F, 0.5F, 0.75F});
  assert_float_equal(material_of(fixture, "d -halo 0.5\nTr 1")->color.a, 0.5, 0);
  assert_float_equal(material_of(fixture, "Tr 0\nd 0")->color.a, 0, 0);
  assert_int_equal(fixture->notices, 0);
  assert_float_equal(material_of(fixture, "Kd 1 0 0\nTr 1")->color.a, 1, 0);
  assert_contains(fixture->notice.message, "Tr 1");
  assert_int_equal(fixture->notice.line, 3);
}

FIXTURE_TEST(metal_and_roughness_are_read) {
  const ModelMaterial *material = material_of(fixture, "Pm 1\nPr 0.25");
  assert_true(material->metallic == 1 && material->roughness == 0.25F);
  material = material_of(fixture, "Kd 1 0 0");
  assert_true(material->metallic == 0 && material->roughness == 0.5F);
}

FIXTURE_TEST(black_beside_a_picture_lets_it_show) {
  fixture_write(fixture, "dot.tga", DOT, sizeof DOT);
  const ModelMaterial *material = material_of(fixture, "Kd 0 0 0\nmap_Kd dot.tga\nmap_Ke dot.tga");
  assert_color(material->color, COLOR_WHITE);
  assert_color(material->emissive, COLOR_WHITE);
  assert_color(material_of(fixture, "Kd 0 0 0")->color, COLOR_BLACK);
  assert_color(material_of(fixture, "Ke 0 0.5 0")->emissive, (Color){0, 0.5F, 0, 1});
  assert_float_equal(material_of(fixture, "Ke 1 1 1\nmap_Ke gone.png")->emissive.r, 0, 0);
}

FIXTURE_TEST(faults_have_their_line) {
  const struct {
    const char *text, *cause;
  } faults[] = {
      {CORNERS "f 1 2 9\nv 1 1 1", "no vertex 9"},
      {CORNERS "l 1 -4\nv 1 1 1", "no vertex -4"},
      {CORNERS "f 0 1 2", "no vertex 0"},
      {CORNERS "f 1 2 x", "whole numbers"},
      {CORNERS "p 4294967297", "whole numbers"},
      {CORNERS "v 1 x 2\nf 1 2 4", "three finite"},
      {CORNERS "v 1 2\nf 1 2 4", "three finite"},
      {CORNERS "v 1 2 1e99\nf 1 2 4", "three finite"},
      {"v 0 \\\r\n0 0\r\n\r\nf 1 \\\n1 2", "no vertex 2"},
  };
  for (size_t i = 0; i < COUNT_OF(faults); i++) {
    fixture_write_text(fixture, "a.obj", faults[i].text);
    assert_model_refused(fixture, "a.obj", 4, faults[i].cause);
  }
}

FIXTURE_TEST(what_can_be_drawn_without_is_a_notice_with_its_line) {
  const struct {
    const char *text, *cause;
  } faults[] = {
      {CORNERS "f 1/5 2/5 3/5", "texture coordinate"},
      {CORNERS "f 1//-1 2//2 3//3", "normal"},
      {CORNERS "vt nan nan\nvn nan nan nan\nf 1/1/1 2/1/1 3/1/1\nv 1", "no number"},
      {CORNERS "usemtl odd\nmtllib b.mtl\nf 1 2 3", "no material 'odd'"},
      {CORNERS "surf 0 1 0 1 1 2 3\nf 1 2 3", "free-form"},
  };
  fixture_write_text(fixture, "b.mtl", "newmtl m");
  for (size_t i = 0; i < COUNT_OF(faults); i++) {
    assert_float_equal(geometry_of(fixture, faults[i].text)->vertices[0].normal.z, 1, 1e-6);
    assert_int_equal(fixture->notices, i + 1);
    assert_contains(fixture->notice.message, faults[i].cause);
    assert_int_equal(fixture->notice.line, 4);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      fixture_test(it_loads_as_exporters_write_it),
      fixture_test(text_may_be_utf_16),
      fixture_test(an_object_has_a_piece_for_each_material_and_mode),
      fixture_test(any_simple_polygon_is_covered_exactly),
      fixture_test(smoothing_goes_by_groups_or_else_by_angle),
      fixture_test(vertex_colours_may_count_to_1_or_to_255),
      fixture_test(opacity_comes_from_d_or_else_from_tr),
      fixture_test(metal_and_roughness_are_read),
      fixture_test(black_beside_a_picture_lets_it_show),
      fixture_test(faults_have_their_line),
      fixture_test(what_can_be_drawn_without_is_a_notice_with_its_line),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
