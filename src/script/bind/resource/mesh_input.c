// A mesh's named attributes, and its interleaved `vertices`.
#include "script/bind/resource/mesh_input.h"

#include "base/text.h"
#include "glsl/token.h"

static const struct {
  const char *name;
  ListKind kind;
  size_t width, least, most;
} KNOWN_PARTS[] = {
    {"position", LIST_POSITIONS, 3, 2, 3},
    {"normal", LIST_NORMALS, 3, 3, 3},
    {"uv", LIST_UVS, 2, 2, 2},
    {"color", LIST_COLORS, 3, 3, 4},
    {"tangent", LIST_COUNT, 3, 3, 4},
    {"bitangent", LIST_COUNT, 3, 3, 3},
};

static void read_name(lua_State *L, Arg arg, char name[ATTRIBUTE_NAME_SIZE]) {
  const char *text = read_text(L, arg);
  GlslToken token = glsl_token_at(text);
  if (!glsl_is_word(token) || (size_t)token.size != strlen(text) ||
      token.size >= ATTRIBUTE_NAME_SIZE)
    arg_refuse(L, arg, "the name of a vertex stage's input");
  text_copy(name, ATTRIBUTE_NAME_SIZE, text, strlen(text));
}

// Pushes an unfilled one.
static AttributeList *attribute_create(lua_State *L, const char *name, size_t width, size_t count) {
  AttributeList *list = vm_push_block(L, sizeof *list + (uint64_t)count * width * sizeof(float));
  *list = (AttributeList){{.width = width, .values = list->values}, count};
  text_copy(list->attribute.name, ATTRIBUTE_NAME_SIZE, name, strlen(name));
  return list;
}

// Pops a list, or nil to drop one, into the input at `index`.
static void attribute_take(lua_State *L, int index, const char *name) {
  MeshInput *input = lua_touserdata(L, index);
  int slot = -1;
  for (int i = 0; i < NAMED_ATTRIBUTE_LIMIT; i++) {
    const AttributeList *old = input->attributes[i];
    if (old ? !strcmp(old->attribute.name, name) : slot < 0) slot = i;
  }
  if (slot < 0) vm_fail(L, "a mesh may have %d attributes of its own", NAMED_ATTRIBUTE_LIMIT);
  input->attributes[slot] = lua_touserdata(L, -1);
  lua_setiuservalue(L, index, INPUT_FIRST_ATTRIBUTE + slot);
}

// A name, or a name and how many numbers it has.
static LayoutPart read_part(lua_State *L, Arg entry) {
  LayoutPart part = {.kind = LIST_COUNT};
  int top = lua_gettop(L), least = 1, most = 4;
  bool is_pair = lua_istable(L, entry.index);
  if (is_pair) lua_rawgeti(L, entry.index, 1);
  read_name(L, (Arg){entry.name, lua_gettop(L), entry.entry}, part.name);
  for (size_t i = 0; i < COUNT_OF(KNOWN_PARTS); i++) {
    if (strcmp(part.name, KNOWN_PARTS[i].name) != 0) continue;
    part.kind = KNOWN_PARTS[i].kind;
    part.width = KNOWN_PARTS[i].width;
    least = (int)KNOWN_PARTS[i].least;
    most = (int)KNOWN_PARTS[i].most;
  }
  if (is_pair) {
    lua_rawgeti(L, entry.index, 2);
    part.width = (size_t)read_integer(L, ARG(lua_gettop(L), part.name), least, most);
  }
  if (part.width == 0)
    arg_refuse(L, entry,
               "position, normal, uv, color, tangent, bitangent, or a name and a size such as "
               "{\"aHeat\", 1}");
  lua_settop(L, top);
  return part;
}

void input_read_layout(lua_State *L, Arg layout) {
  if (lua_isnil(L, layout.index)) return;
  read_list(L, layout);
  if (lua_rawlen(L, layout.index) > LAYOUT_PART_LIMIT)
    arg_fail(L, layout, "may have %d parts", LAYOUT_PART_LIMIT);
  VertexLayout *read = vm_push_block(L, sizeof *read);
  *read = (VertexLayout){0};
  while (read->count < LAYOUT_PART_LIMIT && read->count < lua_rawlen(L, layout.index)) {
    lua_rawgeti(L, layout.index, (lua_Integer)read->count + 1);
    LayoutPart part = read_part(L, (Arg){layout.name, lua_gettop(L), (int)read->count + 1});
    lua_pop(L, 1);
    for (size_t i = 0; i < read->count; i++)
      if (!strcmp(read->parts[i].name, part.name)) arg_fail(L, layout, "has %s twice", part.name);
    read->parts[read->count++] = part;
    read->stride += part.width;
  }
  if (read->count == 0) arg_fail(L, layout, "is empty");
  ((MeshInput *)lua_touserdata(L, -2))->layout = read;
  lua_setiuservalue(L, -2, INPUT_LAYOUT);
}

void input_read_vertices(lua_State *L, Arg vertices) {
  if (lua_isnil(L, vertices.index)) return;
  int input = lua_gettop(L);
  const VertexLayout *layout = ((MeshInput *)lua_touserdata(L, input))->layout;
  if (!layout) vm_fail(L, "vertices need a layout, such as layout = {\"position\", \"uv\"}");
  read_list(L, vertices);
  if (lua_rawlen(L, vertices.index) > INT32_MAX)
    arg_fail(L, vertices, "has more than %d entries", INT32_MAX);
  size_t length = (size_t)lua_rawlen(L, vertices.index), count = length / layout->stride;
  if (length % layout->stride != 0)
    arg_fail(L, vertices, "has %zu numbers, but by the layout each vertex takes %zu", length,
             layout->stride);
  Columns columns = {.stride = layout->stride};
  for (size_t i = 0; i < layout->count; i++) {
    const LayoutPart *part = &layout->parts[i];
    columns.width = part->width;
    if (part->kind == LIST_COUNT) {
      float *values = attribute_create(L, part->name, part->width, count)->values;
      floats_read_columns(L, vertices, columns, count, values);
      attribute_take(L, input, part->name);
    } else {
      list_read_columns(L, part->kind, vertices, columns);
      input_take(L, part->kind);
    }
    columns.first += part->width;
  }
}

// Gives how many numbers it has.
static size_t read_value(lua_State *L, Arg entry, double parts[4]) {
  static const Tuple ANY = {
      1, 4, {"x", "y", "z", "w"}, .words = "a vector, or one to four numbers"};
  if (lua_type(L, entry.index) != LUA_TSTRING && !object_test(L, entry.index, CLASS_COLOR))
    return (size_t)read_tuple(L, entry, &ANY, parts);
  Color color = read_color(L, entry);
  memcpy(parts, (double[]){color.r, color.g, color.b, color.a}, 4 * sizeof *parts);
  return 4;
}

static void push_grouped(lua_State *L, Arg arg, size_t count) {
  AttributeList *list = attribute_create(L, arg.name, 4, count);
  for (size_t i = 0; i < count; i++) {
    vm_poll(L);
    double parts[4];
    lua_rawgeti(L, arg.index, (lua_Integer)i + 1);
    Arg entry = {arg.name, lua_gettop(L), (int)i + 1};
    size_t width = read_value(L, entry, parts);
    if (i == 0) list->attribute.width = width;
    if (width != list->attribute.width)
      arg_fail(L, entry, "has %zu numbers, but the first has %zu", width, list->attribute.width);
    for (size_t part = 0; part < width; part++) list->values[i * width + part] = (float)parts[part];
    lua_pop(L, 1);
  }
}

static void push_attribute(lua_State *L, Arg arg, size_t count) {
  read_list(L, arg);
  lua_Unsigned length = lua_rawlen(L, arg.index);
  bool flat = lua_rawgeti(L, arg.index, 1) == LUA_TNUMBER;
  lua_pop(L, 1);
  size_t width = flat && count > 0 && length / count <= 4 ? (size_t)(length / count) : 1;
  if (length != width * count)
    vm_fail(L, "there are %zu positions, but the attribute %s has %.0f %s", count, arg.name,
            (double)length, flat ? "numbers; each vertex takes one to four" : "entries");
  if (flat)
    floats_read_columns(L, arg, (Columns){0, width, width}, count,
                        attribute_create(L, arg.name, width, count)->values);
  else
    push_grouped(L, arg, count);
}

// The first name after `last` in the alphabet, since Lua's own order differs from run to run. It
// replaces `last`, which starts empty. False if there is none.
static bool next_name(lua_State *L, Arg table, char last[ATTRIBUTE_NAME_SIZE]) {
  char best[ATTRIBUTE_NAME_SIZE] = "", name[ATTRIBUTE_NAME_SIZE];
  int count = 0;
  for (lua_pushnil(L); lua_next(L, table.index); lua_pop(L, 1)) {
    if (lua_type(L, -2) != LUA_TSTRING)
      vm_fail(L, "attributes takes lists by name, such as {aHeat = list}");
    if (++count > 2 * NAMED_ATTRIBUTE_LIMIT)
      vm_fail(L, "a mesh may have %d attributes of its own", NAMED_ATTRIBUTE_LIMIT);
    read_name(L, ARG(lua_gettop(L) - 1, "a key of attributes"), name);
    if (strcmp(name, last) > 0 && (!*best || strcmp(name, best) < 0))
      memcpy(best, name, sizeof best);
  }
  memcpy(last, best, sizeof best);
  return *last;
}

void input_read_attributes(lua_State *L, Arg attributes) {
  int index = lua_gettop(L);
  const MeshInput *input = lua_touserdata(L, index);
  size_t count = input_vertex_count(input);
  char name[ATTRIBUTE_NAME_SIZE] = "";
  if (!lua_isnil(L, attributes.index)) read_table(L, attributes);
  while (!lua_isnil(L, attributes.index) && next_name(L, attributes, name)) {
    lua_getfield(L, attributes.index, name);
    if (lua_toboolean(L, -1))
      push_attribute(L, ARG(index + 1, name), count);
    else
      lua_pushnil(L);
    attribute_take(L, index, name);
    lua_settop(L, index);
  }
  for (int i = 0; i < NAMED_ATTRIBUTE_LIMIT; i++) {
    const AttributeList *list = input->attributes[i];
    if (list && list->vertex_count != count)
      vm_fail(
          L,
          "there are %zu positions but %zu of %s from before; give new ones, or false to drop them",
          count, list->vertex_count, list->attribute.name);
  }
}
