// Hints for what people bring from other frameworks, which no spelling suggestion finds.
#include <ctype.h>
#include <string.h>

#include "script/diagnostics/hints.h"

typedef struct {
  const char *owner; // "" for a global
  const char *names; // with a space between them
  const char *hint;
} ForeignName;

static const ForeignName FOREIGN_NAMES[] = {
    {"", "box", "; did you mean 'cube'?"},
    {"", "text", "; did you mean 'label'?"},
    {"", "love lovr THREE", "; here the top level makes nodes, and on_update(fn) changes them"},
    {"", "rgb rgba color Color", "; write a color as \"red\", \"#f80\" or {1, 0.5, 0}"},
    {"", "fill stroke", "; give each node its color, as in cube{color = \"red\"}"},
    {"", "background", "; write scene.background = \"black\""},
    {"", "createCanvas", "; write scene.size = {800, 600}"},
    {"", "translate", "; give each node its place, as in cube{position = {1, 2, 3}}"},
    {"", "rotate rotateX rotateY rotateZ",
     "; give each node its turn in degrees, as in cube{rotation = {0, 45, 0}}"},
    {"", "push pop", "; nodes that move together go in a group{}, as their parent"},
    {"", "createVector Vector3 vector", "; did you mean 'vec3'?"},
    {"", "loadSound Audio", "; did you mean 'sound'?"},
    {"", "loadImage", "; did you mean 'texture'?"},
    {"", "sin cos tan abs sqrt floor ceil min max random",
     "; it is in the math library: put 'math.' before it"},
    {"", "PI pi TWO_PI HALF_PI", "; there is math.pi, but a node's angles are in degrees"},
    {"", "unpack", "; did you mean 'table.unpack'?"},
    {"", "console println", "; did you mean 'print'?"},
    {"", "sleep delay setTimeout setInterval",
     "; use after(seconds, fn), every(seconds, fn), or wait(seconds) in a task"},
    {"", "dt t time millis frameCount deltaTime",
     "; the time comes as arguments, in on_update(function(dt, t) ... end)"},
    {"", "mouseX mouseY", "; use mouse.x and mouse.y"},
    {"", "width height", "; the window's size is scene.width by scene.height"},
    {"", "keyIsDown", "; did you mean 'key_down'?"},

    {"panel", "width height", "; write size = {200, 20}"},
    {"panel", "radius", "; did you mean 'round'?"},
    {"panel", "text", "; write label{\"Play\", parent = it}"},
    {"line", "size width radius", "; did you mean 'thickness'?"},
    {"arrow", "size width radius", "; did you mean 'thickness'?"},
    {"node", "size width height depth radius",
     "; a solid's size is its scale, as in scale = 2 or scale = {2, 1, 1}"},
    {"node", "opacity alpha transparent", "; give its color an alpha, as in {1, 1, 1, 0.5}"},
    {"node", "wireframe unlit shininess shader uniforms double_sided line_width point_size",
     "; that is for its material, as in material = material{...}"},
    {"node", "add", "; set the child's parent, or call attach(child)"},
    {"node", "destroy delete dispose", "; did you mean 'remove'?"},
    {"node", "translate", "; did you mean 'move'?"},
    {"node", "geometry", "; draw a mesh with shape{mesh = m}"},
    {"node", "type", "; a light has a 'kind', and values of your own go in its data table"},
    {"scene", "add", "; a node is in the scene as soon as it is made"},
    {"scene", "remove", "; write node:remove()"},
    {"camera", "look_at lookAt", "; write camera.target = {x, y, z}"},
    {"camera", "x y z", "; write camera.position = {x, y, z}"},
    {"camera", "rotation rotate", "; set camera.target, or call camera:turn or camera:orbit"},
    {"material", "map", "; did you mean 'texture'?"},
    {"material", "opacity alpha transparent", "; give its color an alpha, as in {1, 1, 1, 0.5}"},
    {"vec3", "set copy add sub", "; a vec3 never changes: assign a new one, such as a + b"},
    {"mouse", "pressed isDown", "; use mouse:down(\"left\") or on_click(fn)"},
    {"pad", "a b x y start up down left right", "; a button is a key, as in key_down(\"pad:a\")"},
    {"ui", "checkbox", "; did you mean 'toggle'?"},
    {"ui", "dropdown select", "; did you mean 'menu'?"},
};

static bool is_among(const char *name, const char *names) {
  size_t size = strlen(name);
  for (; *names; names += strspn(names, " ")) {
    size_t word = strcspn(names, " ");
    if (word == size && !strncmp(names, name, size)) return true;
    names += word;
  }
  return false;
}

const char *hint_for_foreign_name(const char *owner, const char *name) {
  for (size_t i = 0; i < COUNT_OF(FOREIGN_NAMES); i++)
    if (!strcmp(FOREIGN_NAMES[i].owner, owner) && is_among(name, FOREIGN_NAMES[i].names))
      return FOREIGN_NAMES[i].hint;
  return NULL;
}

typedef struct {
  const char *name;
  int type; // of the value that a script would give it by mistake
  const char *hint;
} UnusedGlobal;

static const char EACH_FRAME[] = "for each frame, write on_update(function(dt, t) ... end)";
static const char EACH_KEY[] = "write on_key(\"space\", function() ... end)";
static const char EACH_CLICK[] = "write on_click(function(hit) ... end)";

static const UnusedGlobal UNUSED_GLOBALS[] = {
    {"setup", LUA_TFUNCTION, "make the nodes at the top level, outside any function"},
    {"draw", LUA_TFUNCTION, EACH_FRAME},
    {"update", LUA_TFUNCTION, EACH_FRAME},
    {"on_update", LUA_TFUNCTION, EACH_FRAME},
    {"keyPressed", LUA_TFUNCTION, EACH_KEY},
    {"on_key", LUA_TFUNCTION, EACH_KEY},
    {"mousePressed", LUA_TFUNCTION, EACH_CLICK},
    {"on_click", LUA_TFUNCTION, EACH_CLICK},
    {"camera", LUA_TTABLE, "set one property at a time, as in camera.fov = 60"},
    {"scene", LUA_TTABLE, "set one property at a time, as in scene.background = \"black\""},
    {"background", LUA_TSTRING, "write scene.background = ..."},
};

static bool is_word_part(char letter) { return isalnum((unsigned char)letter) || letter == '_'; }

static int line_at(const char *text, const char *place) {
  int line = 1;
  for (; text < place; text++) line += *text == '\n';
  return line;
}

// Where the user's files have that word, if they have it just once; else line 0.
static SourceLine only_mention(const Script *script, const char *word) {
  SourceLine mention = {0};
  for (size_t i = 0; i < script->chunks.count; i++) {
    const Chunk *chunk = &script->chunks.items[i];
    const char *text = chunk->text.count ? chunk->text.items : "";
    for (const char *at = text; (at = strstr(at, word)); at++) {
      if ((at > text && is_word_part(at[-1])) || is_word_part(at[strlen(word)])) continue;
      if (mention.line) return (SourceLine){0};
      mention = (SourceLine){chunk->file, line_at(text, at)};
    }
  }
  return mention;
}

static bool is_set_by_script(lua_State *L, const UnusedGlobal *global) {
  lua_pushglobaltable(L);
  lua_pushstring(L, global->name);
  bool set = lua_rawget(L, -2) == global->type && !lua_iscfunction(L, -1);
  lua_pop(L, 2);
  return set;
}

void hint_notice_unused_globals(lua_State *L) {
  for (const UnusedGlobal *global = UNUSED_GLOBALS;
       global < UNUSED_GLOBALS + COUNT_OF(UNUSED_GLOBALS); global++) {
    if (!is_set_by_script(L, global)) continue;
    SourceLine mention = only_mention(script_of(L), global->name);
    if (mention.line)
      vm_notice(L, mention, "nothing %s this '%s'; %s",
                global->type == LUA_TFUNCTION ? "calls" : "reads", global->name, global->hint);
  }
}
