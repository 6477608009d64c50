// The built-in shapes that are an outline turned about the y axis. Each is exactly its own mirror
// image in x, down to the diagonals of its cells, as FORM_SOLID promises.
#include "base/memory.h"
#include "scene/geometry/builder.h"
#include "scene/geometry/primitives.h"

// With 40 segments, a sphere 600 pixels wide is less than a pixel from round. A multiple of four
// touches every side of the box.
enum { MOST_SEGMENTS = 40 };
static const int SEGMENT_COUNTS[] = {4, 8, 12, 20, MOST_SEGMENTS};

// A point of an outline, in which x is the distance from the axis. Outlines run upward on the
// outside, and v follows them evenly.
typedef struct {
  vec2s position, normal;
} Ring;

// The sine and cosine of a share of a whole turn, exact at each quarter.
static vec2s circle(double turns) {
  double angle = 2 * GLM_PI * turns, sine = sin(angle), cosine = cos(angle);
  return (vec2s){{fabs(sine) < 1e-9 ? 0 : (float)sine, fabs(cosine) < 1e-9 ? 0 : (float)cosine}};
}

// Turns a vector of the outline to where the texture has `u`. At 0.5 that is +z.
static vec3s revolve_vector(vec2s vector, double u) {
  vec2s around = circle(u - 0.5);
  return VEC3(vector.x * around.x, vector.y, vector.x * around.y);
}

static bool is_pole(Ring ring) { return ring.position.x == 0; }

// A ring repeats its first vertex at the seam. A pole has one for the middle of each segment.
static uint32_t add_ring(Geometry *geometry, int segments, Ring ring, float v) {
  uint32_t first = (uint32_t)geometry->vertex_count;
  for (int i = 0; i < segments + !is_pole(ring); i++) {
    double u = (is_pole(ring) ? i + 0.5 : i) / segments;
    Vertex vertex = {revolve_vector(ring.position, u),
                     revolve_vector(ring.normal, u),
                     {{(float)u, v}},
                     COLOR_WHITE};
    geometry_add_vertex(geometry, vertex);
  }
  return first;
}

// Joins the rings that start at vertices `low` and `high`, which are `rings[0]` and `rings[1]`.
static void add_band(Geometry *geometry, int segments, const Ring *rings, uint32_t low,
                     uint32_t high) {
  for (int i = 0; i < segments; i++, low++, high++) {
    if (is_pole(rings[0]))
      geometry_add_triangle(geometry, low, high + 1, high);
    else if (is_pole(rings[1]))
      geometry_add_triangle(geometry, low, low + 1, high);
    else if (i < segments / 2)
      geometry_add_quad(geometry, low, low + 1, high + 1, high);
    else
      geometry_add_quad(geometry, low + 1, high + 1, high, low);
    indices_add_pair(&geometry->edges, low, high);
  }
}

static void outline_ring(Geometry *geometry, int segments, uint32_t first) {
  for (uint32_t i = first; i < first + (uint32_t)segments; i++)
    indices_add_pair(&geometry->edges, i, i + 1);
}

// A disc that faces up or down as `facing` is 1 or -1, textured like that face of a cube.
static void add_cap(Geometry *geometry, int segments, Ring rim, float facing) {
  Vertex vertex = {VEC3(0, rim.position.y, 0), VEC3(0, facing, 0), {{0.5F, 0.5F}}, COLOR_WHITE};
  uint32_t center = geometry_add_vertex(geometry, vertex);
  for (int i = 0; i < segments; i++) {
    vertex.position = revolve_vector(rim.position, (double)i / segments);
    vertex.uv = (vec2s){{0.5F + vertex.position.x, 0.5F - facing * vertex.position.z}};
    uint32_t here = geometry_add_vertex(geometry, vertex),
             next = center + 1 + (uint32_t)((i + 1) % segments);
    geometry_add_triangle(geometry, center, facing > 0 ? here : next, facing > 0 ? next : here);
  }
}

// `rings` has one more than `bands`. An end that is neither a pole nor joined to the other end gets
// a cap.
static Geometry *revolve(const Ring *rings, int bands, int segments, Error *error) {
  GeometryRoom room = {.vertices = (bands + 3.0) * (segments + 1),
                       .triangles = (2.0 * bands + 2) * segments,
                       .edges = (2.0 * bands + 1) * segments};
  Geometry *geometry = geometry_create(FORM_SOLID, room, SIZE_MAX, error);
  if (!geometry) return NULL;
  bool loops = glms_vec2_eqv(rings[0].position, rings[bands].position);
  geometry->convex = !loops;
  uint32_t low = 0;
  for (int i = 0; i <= bands; i++) {
    uint32_t high = add_ring(geometry, segments, rings[i], (float)i / (float)bands);
    if (i > 0) add_band(geometry, segments, &rings[i - 1], low, high);
    if (!is_pole(rings[i]) && !(loops && i == bands)) outline_ring(geometry, segments, high);
    low = high;
  }
  if (!loops && !is_pole(rings[0])) add_cap(geometry, segments, rings[0], -1);
  if (!loops && !is_pole(rings[bands])) add_cap(geometry, segments, rings[bands], 1);
  return geometry_finish(geometry);
}

// On a circle whose centre is `offset` from the axis, `turns` upward from its outermost point.
static Ring ring_on_circle(float offset, float radius, double turns) {
  vec2s around = circle(turns), normal = {{around.y, around.x}};
  return (Ring){{{offset + radius * normal.x, radius * normal.y}}, normal};
}

// How far the sides of a regular polygon fall inside its circle.
static float sag(float radius, int sides) { return radius * (1 - cosf(GLM_PIf / (float)sides)); }

// Fills `rings` for a shape of that many segments, and gives how many bands they make. `error`
// gets how far those stray from the true outline.
typedef int Outline(Ring *rings, int segments, float *error);

static Geometry *revolve_in_each_detail(Outline *outline, Error *error) {
  Geometry *coarser = NULL;
  for (size_t i = 0; i < COUNT_OF(SEGMENT_COUNTS); i++) {
    Ring rings[MOST_SEGMENTS / 2 + 1];
    float strays = 0;
    int segments = SEGMENT_COUNTS[i], bands = outline(rings, segments, &strays);
    Geometry *geometry = revolve(rings, bands, segments, error);
    if (!geometry) {
      geometry_release(coarser);
      return NULL;
    }
    geometry->error = strays + sag(0.5F, segments);
    geometry->size += coarser ? coarser->size : 0;
    geometry->coarser = coarser;
    coarser = geometry;
  }
  return coarser;
}

static int sphere_outline(Ring *rings, int segments, float *error) {
  int bands = segments / 2;
  for (int i = 0; i <= bands; i++) rings[i] = ring_on_circle(0, 0.5F, 0.5 * i / bands - 0.25);
  *error = sag(0.5F, segments);
  return bands;
}

static int torus_outline(Ring *rings, int segments, float *error) {
  const float tube = 0.15F;
  int bands = segments < 20 ? 4 : segments * 2 / 5;
  for (int i = 0; i <= bands; i++)
    rings[i] = ring_on_circle(0.5F - tube, tube, (double)i / bands - 0.5);
  *error = sag(tube, bands);
  return bands;
}

static int cylinder_outline(Ring *rings, int segments, float *error) {
  (void)segments;
  rings[0] = (Ring){{{0.5F, -0.5F}}, {{1, 0}}};
  rings[1] = (Ring){{{0.5F, 0.5F}}, {{1, 0}}};
  *error = 0;
  return 1;
}

// One band would have the right shape, but its long triangles would streak the light and the
// texture.
static int cone_outline(Ring *rings, int segments, float *error) {
  vec2s normal = glms_vec2_normalize((vec2s){{2, 1}});
  int bands = (segments + 6) / 7;
  for (int i = 0; i <= bands; i++) {
    float height = (float)i / (float)bands;
    rings[i] = (Ring){{{0.5F * (1 - height), height - 0.5F}}, normal};
  }
  *error = 0;
  return bands;
}

Geometry *primitive_sphere(Error *error) { return revolve_in_each_detail(sphere_outline, error); }
Geometry *primitive_torus(Error *error) { return revolve_in_each_detail(torus_outline, error); }
Geometry *primitive_cylinder(Error *error) {
  return revolve_in_each_detail(cylinder_outline, error);
}
Geometry *primitive_cone(Error *error) { return revolve_in_each_detail(cone_outline, error); }

Geometry *primitive_arrow(float head, Error *error) {
  enum { SEGMENTS = 12 };
  const float neck = 1 - head, rim = ARROW_HEAD_WIDTH / 2;
  const vec2s out = {{1, 0}}, down = {{0, -1}}, slope = glms_vec2_normalize((vec2s){{head, rim}});
  const Ring rings[] = {{{{0.5F, 0}}, out},    {{{0.5F, neck}}, out},  {{{0.5F, neck}}, down},
                        {{{rim, neck}}, down}, {{{rim, neck}}, slope}, {{{0, 1}}, slope}};
  Geometry *geometry = revolve(rings, head > 0 ? (int)COUNT_OF(rings) - 1 : 1, SEGMENTS, error);
  if (geometry) geometry->convex = head == 0;
  return geometry;
}
