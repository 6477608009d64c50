#include "fixture.h"

#include "base/hash.h"
#include "scene/node/appearance.h"
#include "scene/node/node.h"

static const WindowKey WINDOW_KEYS[] = {{KEY_F(1), "help", NULL}, {KEY_ESCAPE, "quit", NULL}, {0}};

void fixture_replace_scene(Fixture *fixture) {
  ui_free(&fixture->ui);
  if (fixture->scene) scene_destroy(fixture->scene);
  Scene *scene = scene_create(&fixture->budget, &fixture->error);
  assert_non_null(scene);
  scene->width = 400;
  scene->height = 300;
  scene->started = true;
  scene->camera.position = VEC3(0, 0, 5);
  scene->camera.placed = true;
  fixture->scene = fixture->frame.scene = scene;
}

int fixture_create(void **state) {
  Fixture *fixture = *state = memory_zeroed(NULL, sizeof *fixture);
  fixture->budget.limit = 256 * MEBIBYTE;
  fixture->frame = (HudFrame){
      .ui = &fixture->ui, .input = &fixture->input, .pixel_ratio = 1, .window_keys = WINDOW_KEYS};
  fixture->hud = hud_create(&fixture->error);
  fixture_replace_scene(fixture);
  return fixture->hud == NULL;
}

int fixture_destroy(void **state) {
  Fixture *fixture = *state;
  hud_destroy(fixture->hud);
  ui_free(&fixture->ui);
  scene_destroy(fixture->scene);
  memory_free(fixture->canvas.pixels);
  memory_free(fixture);
  return 0;
}

NodeIndex fixture_node(Fixture *fixture, NodeKind kind, const char *file) {
  SourceLine source = {.line = 7};
  assert_true(scene_add_file(fixture->scene, file, &source.file, &fixture->error));
  NodeIndex node = node_create(fixture->scene, kind, source, &fixture->error);
  assert_int_not_equal(node, NODE_ROOT);
  return node;
}

NodeIndex fixture_label(Fixture *fixture, const char *text, Label label) {
  NodeIndex node = fixture_node(fixture, NODE_LABEL, "main.lua");
  Label *own = &fixture->scene->details.items[node].extra->label;
  label.text = own->text;
  *own = label;
  assert_true(node_set_text(fixture->scene, node, text, &fixture->error));
  return node;
}

Widget *fixture_widget(Fixture *fixture, Widget widget, const char *label, int choices) {
  Ui *ui = &fixture->ui;
  widget.label = memory_copy_text(NULL, label);
  for (int i = 0; i < choices; i++) {
    char text[32];
    snprintf(text, sizeof text, "choice %d", i);
    assert_true(array_push(NULL, &widget.choices, memory_copy_text(NULL, text)));
  }
  assert_true(array_push(NULL, &ui->widgets, widget));
  return &ui->widgets.items[ui->widgets.count - 1];
}

void fixture_bind(Fixture *fixture, const char *key, const char *help) {
  KeyBinding binding = {.help = help ? memory_copy_text(NULL, help) : NULL};
  assert_true(chord_parse(key, &binding.chord, &fixture->error));
  assert_true(array_push(NULL, &fixture->ui.bindings, binding));
}

void fixture_send(Fixture *fixture, Event event) {
  if (!input_apply(&fixture->input, &event)) return;
  HudResponse response = hud_event(fixture->hud, &fixture->frame, &event);
  fixture->passed += !response.taken && event.kind != EVENT_MOVE;
  fixture->inspected += response.inspected;
  fixture->actions += response.acted;
  if (response.acted) fixture->last_action = response.action;
}

void fixture_move(Fixture *fixture, float x, float y) {
  fixture_send(fixture, (Event){.kind = EVENT_MOVE, .x = x, .y = y});
}

void fixture_drag(Fixture *fixture, float x, float y, float to_x, float to_y) {
  fixture_move(fixture, x, y);
  fixture_send(fixture, (Event){.kind = EVENT_BUTTON_DOWN});
  fixture_move(fixture, to_x, to_y);
  fixture_send(fixture, (Event){.kind = EVENT_BUTTON_UP});
}

void fixture_click(Fixture *fixture, float x, float y) { fixture_drag(fixture, x, y, x, y); }

void fixture_wait(Fixture *fixture, double seconds) {
  for (long frames = lround(seconds * 60); frames > 0; frames--) {
    fixture->frame.now += 1.0 / 60;
    input_begin_frame(&fixture->input);
    hud_update(fixture->hud, &fixture->frame);
  }
}

static double sample(const DrawList *list, double u, double v) {
  double coverage = 0;
  for (int i = 0; i < 4; i++) {
    int x = (int)floor(u - 0.5) + (i & 1), y = (int)floor(v - 0.5) + (i >> 1);
    assert_true(x >= 0 && x < list->atlas_width && y >= 0 && y < list->atlas_height);
    double weight = (1 - fabs(u - 0.5 - x)) * (1 - fabs(v - 0.5 - y));
    coverage += weight * list->atlas[y * list->atlas_width + x] / 255;
  }
  return coverage;
}

static double edge(const DrawVertex *a, const DrawVertex *b, double x, double y) {
  return (a->x - x) * (b->y - y) - (a->y - y) * (b->x - x);
}

static void blend_pixel(Painting *canvas, const DrawList *list, const DrawVertex *v, int x, int y) {
  // Just off the centre, so that a pixel on a shared edge belongs to one triangle.
  double at_x = x + 0.50001, at_y = y + 0.500023, area = edge(&v[0], &v[1], v[2].x, v[2].y);
  double u = 0, t = 0, alpha = 0;
  for (int i = 0; i < 3; i++) {
    double weight = edge(&v[(i + 1) % 3], &v[(i + 2) % 3], at_x, at_y) / area;
    if (!(weight >= 0 && weight <= 1)) return;
    u += weight * v[i].u;
    t += weight * v[i].v;
    alpha += weight * v[i].rgba[3] / 255;
  }
  alpha *= sample(list, u, t);
  uint8_t *pixel = canvas->pixels[y * canvas->width + x];
  for (int i = 0; i < 4; i++)
    pixel[i] = (uint8_t)lround(pixel[i] + ((i < 3 ? v->rgba[i] : 255) - pixel[i]) * alpha);
}

static void blend_triangle(Painting *canvas, const DrawList *list, const DrawVertex *v) {
  for (int i = 0; i < 3; i++) assert_true(isfinite(v[i].x) && isfinite(v[i].y));
  int left = (int)fmaxf(fminf(v[0].x, fminf(v[1].x, v[2].x)), 0);
  int top = (int)fmaxf(fminf(v[0].y, fminf(v[1].y, v[2].y)), 0);
  int right = (int)fminf(fmaxf(v[0].x, fmaxf(v[1].x, v[2].x)), (float)canvas->width - 1);
  int bottom = (int)fminf(fmaxf(v[0].y, fmaxf(v[1].y, v[2].y)), (float)canvas->height - 1);
  for (int y = top; y <= bottom; y++)
    for (int x = left; x <= right; x++) blend_pixel(canvas, list, v, x, y);
}

uint64_t fixture_draw(Fixture *fixture) {
  Painting *canvas = &fixture->canvas;
  memory_free(canvas->pixels);
  canvas->width = (int)(fixture->scene->width * fixture->frame.pixel_ratio);
  canvas->height = (int)(fixture->scene->height * fixture->frame.pixel_ratio);
  size_t size = (size_t)canvas->width * (size_t)canvas->height * sizeof *canvas->pixels;
  canvas->pixels = memory_zeroed(NULL, size);
  const DrawList *list = hud_draw(fixture->hud, &fixture->frame);
  for (size_t i = 0; i < list->vertices.count; i += 3)
    blend_triangle(canvas, list, &list->vertices.items[i]);
  return hash_bytes(0, canvas->pixels, size);
}

const uint8_t *fixture_pixel(const Fixture *fixture, int x, int y) {
  return fixture->canvas.pixels[y * fixture->canvas.width + x];
}

Area fixture_covered(const Fixture *fixture) {
  Area area = {fixture->canvas.width, fixture->canvas.height, 0, 0};
  for (int y = 0; y < fixture->canvas.height; y++) {
    for (int x = 0; x < fixture->canvas.width; x++) {
      if (fixture_pixel(fixture, x, y)[3] < 128) continue;
      if (x < area.left) area.left = x;
      if (y < area.top) area.top = y;
      if (x >= area.right) area.right = x + 1;
      area.bottom = y + 1;
    }
  }
  return area;
}
