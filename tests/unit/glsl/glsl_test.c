#include "glsl/declarations.h"
#include "glsl/diagnostics.h"
#include "glsl/loop_guard.h"
#include "glsl/translate.h"
#include "unit.h"

static void assert_becomes(const char *text, ShaderStage stage, int version,
                           GlslAdditions additions, const char *wanted) {
  TextBuilder out = {0};
  glsl_translate(&out, text, stage, version, &additions);
  assert_contains(text_of(&out), wanted);
  array_free(&out.bytes);
}

static void assert_adapts(const char *text, ShaderStage stage, const char *wanted) {
  assert_becomes(text, stage, 410, (GlslAdditions){"", "", ""}, wanted);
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

TEST(semicolons_after_functions_and_declarations_are_dropped) {
  assert_adapts(
      "#version 330\nstruct S { int a; };; void f() { for (;;) {}; }; int b[] = { g(1) };",
      STAGE_VERTEX, "struct S { int a; }; void f() { for (;;) {}; } int b[] = { g(1) };");
  assert_adapts("#define FOREVER for (;;)", STAGE_VERTEX, "for (;;)");
}

TEST(es_gets_its_own_version_and_full_precision) {
  GlslAdditions none = {"", "", ""};
  const char *text = "#version 450 core\nprecision mediump float;";
  assert_becomes(text, STAGE_FRAGMENT, GLSL_ES, none, "#version 300 es\nprecision highp float;");
  assert_becomes(text, STAGE_FRAGMENT, GLSL_ES, none, "#line 1\n \nprecision highp float;");
}

TEST(supplied_inputs_give_way_and_each_main_gets_its_start) {
  GlslAdditions additions = {"vec2 uv;\n", "uv ", "begin();"};
  assert_becomes("in vec2 a, uv; /* main() { */ void main(void); void f(vec2 uv) {} "
                 "void main(void) { f(uv); }",
                 STAGE_FRAGMENT, 330, additions,
                 "vec2 uv;\n#line 1\nin vec2 a, mc_unused_uv; void main(void); void f(vec2 uv) {} "
                 "void main(void) {begin(); f(uv); }");
  assert_becomes("#if A\nvoid main() {}\n#else\nvoid main() {}\n#endif", STAGE_FRAGMENT, 330,
                 additions, "{begin();} \n#else \nvoid main() {begin();}");
}

TEST(declarations_are_told_from_uses) {
  const char *text = "flat in highp vec3 color, normal; // in vec3 world_position;\n"
                     "#define FIRST uv[0]\n#ifdef FOG\nuniform Lamp lamps[2];\n#endif\n"
                     "layout(location = 0) out vec4 result; float f(in vec2 uv) { return uv.x; }\n"
                     "vec3 bright = 2.0 * vec3(color);";
  GlslDeclaration normal = glsl_declaration_of(text, "normal");
  assert_true(glsl_is(normal.storage, "in") && glsl_is(normal.type, "vec3"));
  assert_true(glsl_is(normal.interpolation, "flat"));
  GlslDeclaration lamps = glsl_declaration_of(text, "lamps");
  assert_true(glsl_is(lamps.storage, "uniform") && glsl_is(lamps.type, "Lamp"));
  assert_int_equal(lamps.conditions, 1);
  GlslDeclaration result = glsl_declaration_of(text, "result");
  assert_true(glsl_is(result.storage, "out") && result.layout.size && !result.conditions);
  assert_int_equal(glsl_declaration_of(text, "f").storage.size, 0);
  assert_int_equal(glsl_declaration_of(text, "uv").name.size, 0);
  assert_int_equal(glsl_line_of(text, "uv"), 2);
  assert_int_equal(glsl_line_of(text, "world_position"), 0);
  assert_true(glsl_initializers_use(text, "color"));
  assert_false(glsl_initializers_use(text, "uv"));
}

TEST(guarded_loops_can_end_and_outputs_make_way) {
  TextBuilder out = {0};
  glsl_guard_for_check(&out,
                       "layout(location = 0) out vec4 a, b; out vec3 c; void f(out float x) { "
                       "for (;(x);) discard; /* while (y) */ }",
                       STAGE_FRAGMENT);
  assert_contains(text_of(&out),
                  "mc_main\n vec4 a, b;  vec3 c; void f(out float x) { for (;(x);) "
                  "if (mc_spent(__LINE__)) break; else  mc_discard(); /* while (y) */ }");
  array_free(&out.bytes);
}

TEST(each_drivers_log_gives_the_users_line) {
  const char *logs[][2] = {
      {"0:1(9): warning: odd\n0:3(15): error: `oops' undeclared\n0:4(1): error: more\n",
       "`oops' undeclared"},
      {"0:3(1): preprocessor error: bad directive\n", "bad directive"},
      {"0(1) : warning C7022: odd\n0(3) : error C1503: undefined variable \"oops\"\n",
       "undefined variable \"oops\""},
      {"ERROR: 0:3: 'oops' : undeclared identifier\n", "'oops' : undeclared identifier"},
      {"Types of varying 'oops' differ\n", "Types of varying 'oops' differ"},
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
      cmocka_unit_test(semicolons_after_functions_and_declarations_are_dropped),
      cmocka_unit_test(es_gets_its_own_version_and_full_precision),
      cmocka_unit_test(supplied_inputs_give_way_and_each_main_gets_its_start),
      cmocka_unit_test(guarded_loops_can_end_and_outputs_make_way),
      cmocka_unit_test(declarations_are_told_from_uses),
      cmocka_unit_test(each_drivers_log_gives_the_users_line),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
