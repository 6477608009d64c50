// mat4: sixteen doubles that never change. cglm has only floats, which would lose what a script's
// own numbers hold.
#include <string.h>

#include "script/bind/math/math.h"

typedef struct {
  double at[4][4]; // column, then row
} Mat4;

#define IDENTITY ((Mat4){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}})

static const Mat4 *self(lua_State *L) { return object_self(L, CLASS_MAT4); }

static int give(lua_State *L, Mat4 matrix) {
  Mat4 *value = object_create(L, CLASS_MAT4, sizeof(Mat4), 0);
  for (int i = 0; i < 16; i++) value->at[i / 4][i % 4] = matrix.at[i / 4][i % 4] + 0.0; // no -0
  return 1;
}

static void transform(const Mat4 *matrix, const double in[4], double out[4]) {
  for (int row = 0; row < 4; row++) {
    out[row] = 0;
    for (int column = 0; column < 4; column++) out[row] += matrix->at[column][row] * in[column];
  }
}

// A point comes out divided by w. A list of four comes out as one, undivided.
static int multiply_point(lua_State *L, const Mat4 *matrix) {
  static const Tuple POINT = {3, 4, {"x", "y", "z", "w"}, .words = "a mat4 or a point"};
  double in[4] = {0, 0, 0, 1}, out[4];
  int count = read_any_tuple(L, ARG(2, "what a mat4 multiplies"), &POINT, in);
  transform(matrix, in, out);
  if (count == 3) {
    value_push(L, CLASS_VEC3, (double[]){out[0] / out[3], out[1] / out[3], out[2] / out[3]});
    return 1;
  }
  lua_createtable(L, 4, 0);
  for (int i = 0; i < 4; i++) {
    lua_pushnumber(L, out[i]);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static int multiply(lua_State *L) {
  const Mat4 *a = object_test(L, 1, CLASS_MAT4), *b = object_test(L, 2, CLASS_MAT4);
  if (!a) vm_fail(L, "the matrix comes first: write matrix * point");
  if (!b) return multiply_point(L, a);
  Mat4 product;
  for (int column = 0; column < 4; column++) transform(a, b->at[column], product.at[column]);
  return give(L, product);
}

static int to_string(lua_State *L) {
  const Mat4 *matrix = self(L);
  char text[512] = "mat4(";
  for (int row = 0; row < 4; row++) {
    size_t used = strlen(text);
    snprintf(text + used, sizeof text - used, "%.7g, %.7g, %.7g, %.7g%s", matrix->at[0][row],
             matrix->at[1][row], matrix->at[2][row], matrix->at[3][row], row < 3 ? "; " : ")");
  }
  lua_pushstring(L, text);
  return 1;
}

static int refuse_change(lua_State *L) {
  vm_fail(L, "a mat4 cannot be changed; multiply it, or make one with mat4.from_rows");
}

// One step of Gauss-Jordan elimination by columns. Each has the matrix's, and then the inverse's.
static void eliminate(double columns[4][8], int step) {
  double pivot = columns[step][step];
  for (int row = 0; row < 8; row++) columns[step][row] /= pivot;
  for (int column = 0; column < 4; column++) {
    double share = column == step ? 0 : columns[column][step];
    for (int row = 0; row < 8; row++) {
      double whole = columns[column][row], rest = whole - share * columns[step][row];
      // What is left of a cancellation is rounding, and would hide that there is no inverse.
      columns[column][row] = row < 4 && fabs(rest) < fabs(whole) * 1e-14 ? 0 : rest;
    }
  }
}

static int call_inverse(lua_State *L) {
  limit_arguments(L, 1, "mat4:inverse()");
  Mat4 matrix = *self(L);
  double columns[4][8] = {{[4] = 1}, {[5] = 1}, {[6] = 1}, {[7] = 1}}, held[8];
  for (int i = 0; i < 4; i++) memcpy(columns[i], matrix.at[i], sizeof matrix.at[i]);
  for (int step = 0; step < 4; step++) {
    int best = step;
    for (int column = step + 1; column < 4; column++)
      if (fabs(columns[column][step]) > fabs(columns[best][step])) best = column;
    if (!isnormal(columns[best][step]))
      vm_fail(L, "this matrix has no inverse: it flattens space, as a scale of 0 does");
    memcpy(held, columns[best], sizeof held);
    memmove(columns[best], columns[step], sizeof held);
    memcpy(columns[step], held, sizeof held);
    eliminate(columns, step);
  }
  for (int i = 0; i < 4; i++) memcpy(matrix.at[i], &columns[i][4], sizeof matrix.at[i]);
  return give(L, matrix);
}

static int call_transpose(lua_State *L) {
  limit_arguments(L, 1, "mat4:transpose()");
  const Mat4 *matrix = self(L);
  Mat4 result;
  for (int i = 0; i < 16; i++) result.at[i / 4][i % 4] = matrix->at[i % 4][i / 4];
  return give(L, result);
}

static int call_get(lua_State *L) {
  limit_arguments(L, 3, "mat4:get(row, column)");
  const Mat4 *matrix = self(L);
  int row = read_integer(L, ARG(2, "row"), 1, 4), column = read_integer(L, ARG(3, "column"), 1, 4);
  lua_pushnumber(L, matrix->at[column - 1][row - 1]);
  return 1;
}

static int make_identity(lua_State *L) {
  limit_arguments(L, 0, "mat4.identity()");
  return give(L, IDENTITY);
}

static int make_translate(lua_State *L) {
  limit_arguments(L, 1, "mat4.translate({x, y, z})");
  Mat4 matrix = IDENTITY;
  read_tuple(L, ARG(1, "the offset"), &TUPLE_VECTOR, matrix.at[3]);
  return give(L, matrix);
}

static int make_scale(lua_State *L) {
  limit_arguments(L, 1, "mat4.scale({x, y, z})");
  Arg scale = ARG(1, "the scale");
  double parts[3] = {0};
  if (lua_type(L, 1) == LUA_TNUMBER)
    parts[0] = parts[1] = parts[2] = read_number(L, scale);
  else
    read_tuple(L, scale, &TUPLE_VECTOR, parts);
  Mat4 matrix = IDENTITY;
  for (int i = 0; i < 3; i++) matrix.at[i][i] = parts[i];
  return give(L, matrix);
}

// Exact at quarter turns.
static double sine_of(double degrees) {
  degrees = fmod(degrees, 360);
  return fmod(degrees, 180) == 0 ? 0 : sin(degrees * (GLM_PI / 180));
}

static double cosine_of(double degrees) { return sine_of(fmod(degrees, 360) + 90); }

static int make_rotate(lua_State *L) {
  limit_arguments(L, 2, "mat4.rotate(degrees, {x, y, z})");
  double degrees = read_degrees(L, ARG(1, "the angle")), axis[3] = {0};
  read_tuple(L, ARG(2, "the axis"), &TUPLE_VECTOR, axis);
  double length = hypot(hypot(axis[0], axis[1]), axis[2]);
  if (length == 0) vm_fail(L, "the axis must not be {0, 0, 0}, which points nowhere");
  double x = axis[0] / length, y = axis[1] / length, z = axis[2] / length;
  double s = sine_of(degrees), c = cosine_of(degrees), t = 1 - c;
  return give(L, (Mat4){{{t * x * x + c, t * x * y + s * z, t * x * z - s * y, 0},
                         {t * x * y - s * z, t * y * y + c, t * y * z + s * x, 0},
                         {t * x * z + s * y, t * y * z - s * x, t * z * z + c, 0},
                         {0, 0, 0, 1}}});
}

// The camera's own, so that the two agree at the poles as well.
static int make_look_at(lua_State *L) {
  limit_arguments(L, 3, "mat4.look_at(eye, target, up)");
  vec3s eye = read_vector(L, ARG(1, "the eye")), target = read_vector(L, ARG(2, "the target"));
  vec3s up = lua_isnoneornil(L, 3) ? VEC3(0, 1, 0) : read_direction(L, ARG(3, "up"));
  push_matrix(L, matrix_look_at(eye, target, up));
  return 1;
}

typedef struct {
  double sum, span;
} Interval;

static Interval read_interval(lua_State *L, Arg low, Arg high) {
  double from = read_number(L, low), to = read_number(L, high);
  if (from == to) vm_fail(L, "%s and %s must differ, but are both %g", low.name, high.name, to);
  return (Interval){to + from, to - from};
}

static int make_perspective(lua_State *L) {
  limit_arguments(L, 4, "mat4.perspective(fov, aspect, near, far)");
  double fov = read_within(L, ARG(1, "fov"), &RANGE_FOV);
  check_degrees(L, ARG(1, "fov"), fov);
  double aspect = read_within(L, ARG(2, "aspect"), &RANGE_POSITIVE);
  double near = read_within(L, ARG(3, "near"), &RANGE_POSITIVE);
  double far = read_within(L, ARG(4, "far"), &RANGE_POSITIVE);
  Interval z = read_interval(L, ARG(3, "near"), ARG(4, "far"));
  double focus = cosine_of(fov / 2) / sine_of(fov / 2);
  return give(L, (Mat4){{{focus / aspect, 0, 0, 0},
                         {0, focus, 0, 0},
                         {0, 0, -z.sum / z.span, -1},
                         {0, 0, -2 * far * near / z.span, 0}}});
}

static int make_frustum(lua_State *L) {
  limit_arguments(L, 6, "mat4.frustum(left, right, bottom, top, near, far)");
  Interval x = read_interval(L, ARG(1, "left"), ARG(2, "right"));
  Interval y = read_interval(L, ARG(3, "bottom"), ARG(4, "top"));
  double near = read_within(L, ARG(5, "near"), &RANGE_POSITIVE);
  double far = read_within(L, ARG(6, "far"), &RANGE_POSITIVE);
  Interval z = read_interval(L, ARG(5, "near"), ARG(6, "far"));
  return give(L, (Mat4){{{2 * near / x.span, 0, 0, 0},
                         {0, 2 * near / y.span, 0, 0},
                         {x.sum / x.span, y.sum / y.span, -z.sum / z.span, -1},
                         {0, 0, -2 * far * near / z.span, 0}}});
}

static int make_orthographic(lua_State *L) {
  limit_arguments(L, 6, "mat4.orthographic(left, right, bottom, top, near, far)");
  Interval x = read_interval(L, ARG(1, "left"), ARG(2, "right"));
  Interval y = read_interval(L, ARG(3, "bottom"), ARG(4, "top"));
  Interval z = read_interval(L, ARG(5, "near"), ARG(6, "far"));
  return give(L, (Mat4){{{2 / x.span, 0, 0, 0},
                         {0, 2 / y.span, 0, 0},
                         {0, 0, -2 / z.span, 0},
                         {-x.sum / x.span, -y.sum / y.span, -z.sum / z.span, 1}}});
}

static int make_from_rows(lua_State *L) {
  limit_arguments(L, 4, "mat4.from_rows(row1, row2, row3, row4)");
  static const Tuple ROW = {4, 4, {"x", "y", "z", "w"}, .words = "a list of four numbers"};
  static const char *const NAMES[] = {"row 1", "row 2", "row 3", "row 4"};
  Mat4 matrix;
  for (int row = 0; row < 4; row++) {
    double cells[4] = {0};
    if (read_tuple(L, ARG(row + 1, NAMES[row]), &ROW, cells) < 4)
      arg_refuse(L, ARG(row + 1, NAMES[row]), ROW.words);
    for (int column = 0; column < 4; column++) matrix.at[column][row] = cells[column];
  }
  return give(L, matrix);
}

static const Member METHODS[] = {
    {"inverse", .method = call_inverse},
    {"transpose", .method = call_transpose},
    {"get", .method = call_get},
    {0},
};

static const luaL_Reg METAMETHODS[] = {
    {"__mul", multiply},
    {"__tostring", to_string},
    {"__newindex", refuse_change},
    {0},
};

static const Member MAKERS[] = {
    {"identity", .method = make_identity},   {"translate", .method = make_translate},
    {"rotate", .method = make_rotate},       {"scale", .method = make_scale},
    {"look_at", .method = make_look_at},     {"perspective", .method = make_perspective},
    {"frustum", .method = make_frustum},     {"orthographic", .method = make_orthographic},
    {"from_rows", .method = make_from_rows}, {0},
};

const Class MAT4_CLASS = {CLASS_MAT4, "mat4", {METHODS}, .metamethods = METAMETHODS};
const Class MAT4_LIBRARY = {CLASS_MAT4_LIBRARY, "mat4", {MAKERS}, .is_global = true};
