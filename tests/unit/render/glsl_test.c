#include "render/glsl.h"
#include "unit.h"

static void assert_adapts(const char *text, ShaderStage stage, const char *wanted) {
  Bytes out = {0};
  assert_true(glsl_adapt(&(StageSource){text, "x", 1}, stage, 410, "", &out));
  assert_contains(out.items, wanted);
  array_free(&out);
}

TEST(webgl_becomes_core_with_its_lines_in_place) {
  assert_adapts("attribute vec4 p; // né varying\r\n/* two\nlines */ varying vec2 v;", STAGE_VERTEX,
                "#version 330 core\n#line 1\nin vec4 p; \n\nout vec2 v;\n");
  assert_adapts("#extension GL_OES_standard_derivatives : enable\nvarying vec2 v;", STAGE_FRAGMENT,
                "#version 330 core\n#line 1\n \nin vec2 v;");
  assert_adapts("uniform sampler2D texture; void main() { gl_FragColor = texture2D(texture, v); }",
                STAGE_FRAGMENT, "mc_result = texture(texture_renamed, v);");
}

TEST(a_version_is_lowered_to_the_drivers_and_raised_to_330) {
  assert_adapts("// hello\n#version 460 core\nx", STAGE_VERTEX, "#version 410 core\n");
  assert_adapts("#version 400\nx", STAGE_VERTEX, "#version 400 core\n#line 1\n \nx");
  assert_adapts("# version 300 es\nx", STAGE_VERTEX, "#version 330 core\n#line 1\n \nx");
}

TEST(a_continued_line_stays_continued) {
  assert_adapts("#define A a\\\n  b \\\r\nc\n", STAGE_VERTEX, "#define A a\\\n b \\\r\nc\n");
}

TEST(declarations_are_told_from_uses) {
  const char *text = "in vec3 color, normal; // world_position\n"
                     "out vec4 result; float f(in vec2 uv) { return uv.x; }";
  char type[16] = "";
  assert_int_equal(glsl_use_of(text, STAGE_FRAGMENT, "normal", type), GLSL_PASSED);
  assert_string_equal(type, "vec3");
  assert_int_equal(glsl_use_of(text, STAGE_FRAGMENT, "result", type), GLSL_OTHER);
  assert_int_equal(glsl_use_of(text, STAGE_FRAGMENT, "uv", type), GLSL_UNDECLARED);
  assert_int_equal(glsl_use_of(text, STAGE_FRAGMENT, "world_position", type), GLSL_UNUSED);
}

TEST(each_drivers_log_gives_the_users_line) {
  const char *logs[][2] = {
      {"0:1(9): warning: odd\n0:3(15): error: `oops' undeclared\n0:4(1): error: more\n",
       "`oops' undeclared"},
      {"0:3(1): preprocessor error: bad directive\n", "bad directive"},
      {"0(1) : warning C7022: odd\n0(3) : error C1503: undefined variable \"oops\"\n",
       "undefined variable \"oops\""},
      {"ERROR: 0:3: 'oops' : undeclared identifier\n", "'oops' : undeclared identifier"},
      {"error: fragment shader input `oops' has no matching output\n",
       "fragment shader input `oops' has no matching output"},
  };
  StageSource source = {"one\ntwo\n  c = oops;\n", "main.lua", .first_line = 10};
  for (size_t i = 0; i < COUNT_OF(logs); i++) {
    Error error;
    assert_false(glsl_report(logs[i][0], &source, &error));
    assert_string_equal(error.file, "main.lua");
    assert_int_equal(error.line, 12);
    assert_string_equal(error.message, logs[i][1]);
    assert_string_equal(error.excerpt, "c = oops;");
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(webgl_becomes_core_with_its_lines_in_place),
      cmocka_unit_test(a_version_is_lowered_to_the_drivers_and_raised_to_330),
      cmocka_unit_test(a_continued_line_stays_continued),
      cmocka_unit_test(declarations_are_told_from_uses),
      cmocka_unit_test(each_drivers_log_gives_the_users_line),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
