#include "script/advice.h"

#include <string.h>

#include "base/array.h"

typedef struct {
  const char *owner; // "" for a global
  const char *names; // with a space between them
  const char *remedy;
} Habit;

static const Habit HABITS[] = {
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

const char *advice_for_member(const char *owner, const char *name) {
  for (size_t i = 0; i < COUNT_OF(HABITS); i++)
    if (!strcmp(HABITS[i].owner, owner) && is_among(name, HABITS[i].names)) return HABITS[i].remedy;
  return NULL;
}

const char *advice_for_global(const char *name) { return advice_for_member("", name); }

typedef struct {
  const char *in_message, *in_line;
  const char *remedy;
} Accent;

static const char COMMENT[] = "; a comment starts with --";
static const char COMPOUND[] = "; Lua has no += or the like: write a = a + 1";
static const char LOGIC[] = "; Lua writes and, or, not";
static const char LOCAL[] = "; declare a variable with local";
static const char BRACES[] = "; vectors and lists go in braces, as in {1, 2, 3}";

// The first that fits is given.
static const Accent ACCENTS[] = {
    {"near '!'", "!=", "; Lua writes ~= for 'not equal'"},
    {"near '!'", "", LOGIC},
    {"near '&'", "&&", LOGIC},
    {"near '|'", "||", LOGIC},
    {"near '//'", "", COMMENT},
    {"near '/'", "/*", COMMENT},
    {"near '+'", "+=", COMPOUND},
    {"near '+'", "++", COMPOUND},
    {"near '-'", "-=", COMPOUND},
    {"near '*'", "*=", COMPOUND},
    {"near '/'", "/=", COMPOUND},
    {"unexpected symbol near '['", "", BRACES},
    {"')' expected near ','", "=(", BRACES},
    {"')' expected near ','", "= (", BRACES},
    {"<name> expected near '('", "for", "; write a loop as for i = 1, 10 do ... end"},
    {"<name> expected", ":", "; in a table, write name = value, with no colon"},
    {"syntax error", "const ", LOCAL},
    {"syntax error", "let ", LOCAL},
    {"syntax error", "var ", LOCAL},
    {"near", "=>", "; write a function as function(x) ... end"},
    {"invalid escape sequence", "", "; in a path write /, and elsewhere \\\\ for a backslash"},
};

const char *advice_for_syntax(const char *message, const char *line) {
  size_t size = strcspn(line, "\r\n");
  for (size_t i = 0; i < COUNT_OF(ACCENTS); i++) {
    const Accent *accent = &ACCENTS[i];
    if (strstr(message, accent->in_message) &&
        memmem(line, size, accent->in_line, strlen(accent->in_line)))
      return accent->remedy;
  }
  return NULL;
}
