-- What the desktop's GLSL has and GLSL ES 3.00 lacks. Each case prints its name, and paints a
-- square with (0.2, 0.4, 0.6). The squares are as high as the picture, in a row about its middle.
local PLACE = "gl_Position = projection * view * model * vec4(aPos, 1);"

local function fragment(head, body, version)
  local text = "#version %s\nout vec4 result;\n%s\nvoid main() { %s }"
  return text:format(version or 330, head, body)
end

local function painting(head, color, version)
  return fragment(head, ("result = vec4(%s, 1);"):format(color), version)
end

local function vertex(head, body, version)
  local text =
    "#version %s\nin vec3 aPos; uniform mat4 model, view, projection;\n%s\nvoid main() { %s %s }"
  return text:format(version or 330, head, PLACE, body)
end

local function dot(color)
  return texture { width = 1, height = 1, pixel = function() return color end }
end

local INK = "vec3(0.2, 0.4, 0.6)"
local LAMP = "struct Lamp { vec3 tint; float power[2]; };"

local cases = {
  {
    "conversions",
    painting("float fifth(float n) { return n / 5; }", "fifth(1), 0.4 * pow(1, 32), max(0.6f, 0)"),
  },
  {
    "number initialisers",
    painting(
      "uniform float a = 0.2; uniform int b = -2; uniform uint c = 4000000003u;",
      "a, b / -5.0, (c - 4000000000u) / 5.0"
    ),
  },
  {
    "bool and matrix initialisers",
    painting(
      "uniform bvec2 on = bvec2(true, false); uniform mat2 m = mat2(0.2, 0.4, 0.6, 0);",
      "on.x && !on.y ? vec3(m[0], m[1].x) : vec3(0)"
    ),
  },
  {
    "array initialiser, partly set",
    painting("uniform float w[3] = float[](0.2, 0.9, 0.6);", "w[0], w[1], w[2]"),
    uniforms = { ["w[1]"] = 0.4 },
  },
  {
    "struct initialiser",
    painting(
      LAMP
        .. "uniform Lamp l[2] = Lamp[](Lamp(vec3(0), float[](0, 2)), "
        .. "Lamp(vec3(0.1, 0.2, 0.3), float[](0, 0)));",
      "l[1].tint * l[0].power[1]"
    ),
  },
  {
    "struct uniforms",
    painting(LAMP .. "uniform Lamp l[2];", "l[1].tint * l[0].power[1] * 1"),
    uniforms = { l = { { power = { 0, 2 } }, { tint = { 0.1, 0.2, 0.3 } } } },
  },
  {
    "samplers in a struct and an array",
    painting(
      "struct Skin { sampler2D diffuse; }; uniform Skin skin; uniform sampler2D more[2];",
      "(texture(skin.diffuse, vec2(0)) + texture(more[1], vec2(0))).rgb * 1"
    ),
    uniforms = { skin = { diffuse = dot "#330000" }, more = { dot "red", dot "#006699" } },
  },
  {
    "names that ES reserves",
    painting(
      "uniform float sample, a__b, webgl_c; struct S { float patch; }; uniform S _1;",
      "sample, a__b, webgl_c * _1.patch"
    ),
    uniforms = { sample = 0.2, a__b = 0.4, webgl_c = 0.3, _1 = { patch = 2 } },
  },
  {
    "reserved names of locals",
    painting(
      "float webgl_f(float _webgl_x) { float sample = _webgl_x, b__c = sample; return b__c; }",
      "webgl_f(0.2), 0.4, 0.6"
    ),
  },
  {
    "uniforms named like functions",
    painting("uniform float step, length = 0.4;", "step, length, 0.6"),
    uniforms = { step = 0.2 },
  },
  {
    "own versions of built-in functions",
    painting(
      "float round(float x) { return floor(x + 0.5); } float inverse(float x) { return 1 / x; }",
      "inverse(5.0), round(2.2) / 5, 0.6"
    ),
  },
  {
    "globals that start from uniforms",
    painting(
      "uniform float k; vec3 base = vec3(k, 2 * k, 0); float blue = base.x + base.y;",
      "base.xy, blue"
    ),
    uniforms = { k = 0.2 },
  },
  { "a continued line", painting("#define FIFTHS(n) \\\n n / 5.0", "FIFTHS(vec3(1, 2, 3))") },
  {
    "stray semicolons",
    painting("float red() { return 0.2; };\nconst float green = 0.4;;", "red(), green, 0.6"),
  },
  {
    "choosing between structs",
    fragment(
      "struct Hit { vec3 ink; }; uniform bool far;",
      "Hit a = Hit(" .. INK .. "), b = Hit(vec3(1)); result = vec4((far ? b : a).ink, 1);"
    ),
    uniforms = { far = false },
  },
  {
    "switch, do and comma",
    fragment(
      "uniform int n;",
      [[float s = 0; int i = 0;
    switch (n) { case 1: s += 0.1; case 2: s += 0.1; break; default: s = 1; }
    do { i++; } while (i < 2 * n); result = vec4(s, i / 5.0, 0, 1); result.b = (i++, i / 5.0);]]
    ),
    uniforms = { n = 1 },
  },
  {
    "several outputs",
    fragment(
      "out vec4 bright; out float depth;",
      "depth = 1; bright = vec4(1); result = vec4(" .. INK .. ", 1);"
    ),
  },
  {
    "outputs by location",
    "#version 330\nlayout(location = 1) out vec4 b; out vec4 a;"
      .. "void main() { b = vec4(1); a = vec4("
      .. INK
      .. ", 1); }",
  },
  { "an output of three", "#version 330\nout vec3 ink; void main() { ink = " .. INK .. "; }" },
  {
    "gl_FragData",
    "void main() { gl_FragData[0] = vec4(" .. INK .. ", 1); gl_FragData[1] = vec4(1); }",
  },
  {
    "version 120",
    "#version 120\nuniform float texture = 0.2; struct S { float x; };\n"
      .. "void main() { S s; gl_FragColor = vec4(texture, 0.4 + s.x, 3 / 5.0, 1); }",
  },
  {
    "Shadertoy",
    "float t = iTime; void mainImage(out vec4 c, vec2 at) { for (int i; i < 2 + t; i++) c.rgb += "
      .. INK
      .. " / 2; }",
  },
  {
    "newer syntax",
    fragment(
      "layout(binding = 3) uniform sampler2D s; layout(location = 9) uniform float k = 0.1;",
      "const float a = k * 2; float g[2][2]; g[1][0] = 0.4; vec2 v = { a, g[1][0] };"
        .. "result = vec4(v, fma(k, 6, 0).x * texture(s, v).r, 1);",
      450
    ),
    uniforms = { s = dot "red" },
  },
  { "a required extension", painting("#extension GL_ARB_explicit_attrib_location : require", INK) },
  {
    "interface blocks",
    painting("in Passed { vec2 a; flat int b[2]; } fs_in;", "fs_in.a, fs_in.b[1] / 5.0"),
    vertex(
      "out Passed { vec2 a; flat int b[2]; } vs_out;",
      "vs_out.a = vec2(0.2, 0.4); vs_out.b[1] = 3;"
    ),
  },
  {
    "a block with a name at one end",
    painting("in Passed { vec3 ink; } given;", "given.ink"),
    vertex("out Passed { vec3 ink; };", "ink = " .. INK .. ";"),
  },
  {
    "struct and matrix varyings",
    painting("struct P { vec2 a; }; in P p; in mat3 TBN;", "p.a, TBN[2].z * 1"),
    vertex(
      "struct P { vec2 a; }; out P p; out mat3 TBN;",
      "p.a = vec2(0.2, 0.4); TBN = mat3(0.6);"
    ),
  },
  {
    "crossed locations",
    painting("layout(location = 1) in vec2 a; layout(location = 0) in float b;", "a, b", 410),
    vertex(
      "layout(location = 0) out float a; layout(location = 1) out vec2 b;"
        .. "layout(location = 2) out int c;",
      "a = 0.6; b = vec2(0.2, 0.4); c = 1;",
      410
    ),
  },
  {
    "flat at one end",
    painting("flat in vec3 ink;", "ink", 450),
    vertex("out vec3 ink;", "ink = " .. INK .. ";", 450),
  },
  {
    "one uniform in both stages",
    painting("uniform float k = 0.2; in float twice;", "k, twice, 0.6"),
    vertex("uniform float k = 0.2; out float twice;", "twice = 2 * k;"),
  },
  {
    "a vertex stage alone",
    nil,
    vertex("out vec3 color; uniform float k = 5;", "color = vec3(1, 2, 3) / k;"),
  },
}

camera.position, camera.projection, camera.height = { 0, 0, 9 }, "orthographic", 1
for i, case in ipairs(cases) do
  local stages = shader { fragment = case[2], vertex = case[3] }
  local paint = material { shader = stages, uniforms = case.uniforms }
  cube { x = i - (#cases + 1) / 2, material = paint }
  print(case[1])
end
