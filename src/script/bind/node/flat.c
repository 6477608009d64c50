// The properties of labels and panels.
#include "asset/font.h"
#include "base/hash.h"
#include "scene/screen_layer.h"
#include "script/bind/core/pointer.h"
#include "script/bind/node/node.h"
#include "script/sandbox/sandbox.h"

static const char *const ALIGNMENTS[] = {"auto", "left", "center", "right", NULL};
static const char *const ANCHORS[] = {"top left",     "top",   "top right",   "left",
                                      "center",       "right", "bottom left", "bottom",
                                      "bottom right", NULL};

static Label *self(lua_State *L) { return &scene_of(L)->details.items[node_self(L)].extra->label; }
static void *label_of(lua_State *L) { return self(L); }
static bool is_panel(lua_State *L) { return node_kind(L, node_self(L)) == NODE_PANEL; }

// As a vec3, which tweens.
static void push_pair(lua_State *L, vec2s pair) { push_vector(L, VEC3(pair.x, pair.y, 0)); }

static void get_text(lua_State *L) { lua_pushstring(L, self(L)->text); }

static void set_text(lua_State *L, Arg value) {
  const char *text = read_caption(L, value);
  vm_check(L, node_set_text(scene_of(L), node_self(L), text, vm_error(L)));
}

static void get_screen(lua_State *L) {
  if (node_is_on_screen(scene_of(L), node_self(L)))
    push_pair(L, self(L)->screen);
  else
    lua_pushnil(L);
}

static void set_screen(lua_State *L, Arg value) {
  static const Tuple PLACE = {2, 2, {"x", "y"}, .words = "a place in pixels such as {20, 20}"};
  bool on_screen = !lua_isnil(L, value.index);
  double parts[2] = {0};
  if (on_screen) read_tuple(L, value, &PLACE, parts);
  vec2s screen = {{(float)parts[0], (float)parts[1]}};
  field_store(L, &self(L)->on_screen, &on_screen, sizeof on_screen);
  field_store(L, &self(L)->screen, &screen, sizeof screen);
}

void label_check_placed(lua_State *L, NodeIndex node) {
  if (node_kind(L, node) == NODE_PANEL)
    refuse_no_effect(L, "a panel has no use for a position; change its screen");
  else if (node_is_on_screen(scene_of(L), node))
    refuse_no_effect(L, "a label on the screen has no use for a position; change its screen");
}

static void get_anchor(lua_State *L) {
  lua_pushstring(L, self(L)->anchor ? ANCHORS[self(L)->anchor - 1] : NULL);
}

static void set_anchor(lua_State *L, Arg value) {
  uint8_t anchor = lua_isnil(L, value.index) ? 0 : (uint8_t)(1 + read_choice(L, value, ANCHORS));
  field_store(L, &self(L)->anchor, &anchor, sizeof anchor);
}

static void get_outline(lua_State *L) {
  if (self(L)->outline.a > 0)
    push_color(L, self(L)->outline);
  else
    lua_pushnil(L);
}

static void set_outline(lua_State *L, Arg value) {
  Color outline = lua_isnil(L, value.index) ? (Color){0} : read_color(L, value);
  field_store(L, &self(L)->outline, &outline, sizeof outline);
}

// A file is read once, and kept for as long as the scene.
static const FontFile *read_font(lua_State *L, Arg value) {
  if (lua_type(L, value.index) != LUA_TSTRING)
    arg_refuse(L, value, "the path of a .ttf or .otf file");
  Path path;
  sandbox_path(L, value.index, &path);
  Resources *resources = &scene_of(L)->resources;
  uint64_t key = hash_text(RESOURCE_FONT, path.text);
  FontFile *font = resources_shared(resources, key);
  if (font) return font;
  Bytes bytes = {0};
  vm_check(L,
           font_read(script_of(L)->setup.host, path.text, resources->budget, &bytes, vm_error(L)));
  font = font_file_create(resources, bytes, lua_tostring(L, value.index), vm_error(L));
  vm_check(L, resources_share(resources, key, font, vm_error(L)));
  return font;
}

static void get_font(lua_State *L) {
  lua_pushstring(L, self(L)->font ? self(L)->font->name : NULL);
}

static void set_font(lua_State *L, Arg value) {
  const FontFile *font = lua_isnil(L, value.index) ? NULL : read_font(L, value);
  if (font != self(L)->font) scene_changed(scene_of(L));
  self(L)->font = font;
}

void flat_get_size(lua_State *L) {
  if (is_panel(L))
    push_pair(L, panel_sides(scene_of(L), node_self(L)));
  else
    push_float(L, label_size(scene_of(L), node_self(L)));
}

// A bar whose number has run out is empty, and no error.
static void set_sides(lua_State *L, Arg value) {
  static const Tuple SIDES = {
      2, 2, {"width", "height"}, .words = "a size in pixels such as {200, 20}"};
  bool has_sides = !lua_isnil(L, value.index);
  double parts[2] = {0};
  if (lua_type(L, value.index) == LUA_TNUMBER)
    parts[0] = parts[1] = read_number(L, value);
  else if (has_sides)
    read_tuple(L, value, &SIDES, parts);
  vec2s sides = {{(float)fmax(parts[0], 0), (float)fmax(parts[1], 0)}};
  field_store(L, &self(L)->panel.has_sides, &has_sides, sizeof has_sides);
  field_store(L, &self(L)->panel.sides, &sides, sizeof sides);
}

void flat_set_size(lua_State *L, Arg value) {
  if (is_panel(L)) {
    set_sides(L, value);
  } else {
    float size = lua_isnil(L, value.index) ? 0 : (float)read_within(L, value, &RANGE_POSITIVE);
    field_store(L, &self(L)->size, &size, sizeof size);
  }
}

void panel_get_round(lua_State *L) { push_float(L, self(L)->panel.round); }

void panel_set_round(lua_State *L, Arg value) {
  float radius = (float)read_within(L, value, &RANGE_NOT_NEGATIVE);
  field_store(L, &self(L)->panel.round, &radius, sizeof radius);
}

// Its own outline comes first, so that asking each of many panels does not search them all.
static void get_hovered(lua_State *L) {
  const Scene *scene = scene_of(L);
  NodeIndex panel = node_self(L), under = NODE_ROOT;
  vec2s point = pointer_place(L), own;
  if (script_of(L)->setup.input->pointer_seen && !pointer_is_locked(L) &&
      panel_holds(scene, panel, point, &own))
    under = screen_pick(scene, point, &own);
  while (under && under != panel) under = node_panel_around(scene, under);
  lua_pushboolean(L, under == panel);
}

const Member NODE_FLAT_MEMBERS[] = {
    {"text", .get = get_text, .set = set_text, .kinds = KIND(LABEL)},
    {"screen", .get = get_screen, .set = set_screen, .kinds = KIND(LABEL) | KIND(PANEL)},
    {"anchor", .get = get_anchor, .set = set_anchor, .kinds = KIND(LABEL) | KIND(PANEL)},
    {"align", FIELD(label_of, Label, align), .choices = ALIGNMENTS, .kinds = KIND(LABEL)},
    {"outline", .get = get_outline, .set = set_outline, .kinds = KIND(LABEL)},
    {"font", .get = get_font, .set = set_font, .kinds = KIND(LABEL)},
    {"hovered", .get = get_hovered, .kinds = KIND(PANEL)},
    {0},
};
