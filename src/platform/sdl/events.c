#include "platform/sdl/events.h"

#include "base/text.h"

static const Key KEY_AT[SDL_NUM_SCANCODES] = {
    [SDL_SCANCODE_UP] = KEY_UP,
    [SDL_SCANCODE_DOWN] = KEY_DOWN,
    [SDL_SCANCODE_LEFT] = KEY_LEFT,
    [SDL_SCANCODE_RIGHT] = KEY_RIGHT,
    [SDL_SCANCODE_RETURN] = KEY_ENTER,
    [SDL_SCANCODE_ESCAPE] = KEY_ESCAPE,
    [SDL_SCANCODE_TAB] = KEY_TAB,
    [SDL_SCANCODE_BACKSPACE] = KEY_BACKSPACE,
    [SDL_SCANCODE_DELETE] = KEY_DELETE,
    [SDL_SCANCODE_INSERT] = KEY_INSERT,
    [SDL_SCANCODE_HOME] = KEY_HOME,
    [SDL_SCANCODE_END] = KEY_END,
    [SDL_SCANCODE_PAGEUP] = KEY_PAGE_UP,
    [SDL_SCANCODE_PAGEDOWN] = KEY_PAGE_DOWN,
    [SDL_SCANCODE_CAPSLOCK] = KEY_CAPS_LOCK,
    [SDL_SCANCODE_LSHIFT] = KEY_SHIFT,
    [SDL_SCANCODE_RSHIFT] = KEY_SHIFT,
    [SDL_SCANCODE_LCTRL] = KEY_CTRL,
    [SDL_SCANCODE_RCTRL] = KEY_CTRL,
    [SDL_SCANCODE_LALT] = KEY_ALT,
    [SDL_SCANCODE_RALT] = KEY_ALT,
    [SDL_SCANCODE_LGUI] = KEY_SUPER,
    [SDL_SCANCODE_RGUI] = KEY_SUPER,
    [SDL_SCANCODE_SPACE] = KEY_SPACE,
    [SDL_SCANCODE_MINUS] = '-',
    [SDL_SCANCODE_EQUALS] = '=',
    [SDL_SCANCODE_LEFTBRACKET] = '[',
    [SDL_SCANCODE_RIGHTBRACKET] = ']',
    [SDL_SCANCODE_BACKSLASH] = '\\',
    [SDL_SCANCODE_SEMICOLON] = ';',
    [SDL_SCANCODE_APOSTROPHE] = '\'',
    [SDL_SCANCODE_GRAVE] = '`',
    [SDL_SCANCODE_COMMA] = ',',
    [SDL_SCANCODE_PERIOD] = '.',
    [SDL_SCANCODE_SLASH] = '/',
    [SDL_SCANCODE_KP_ENTER] = KEY_ENTER,
    [SDL_SCANCODE_KP_DIVIDE] = '/',
    [SDL_SCANCODE_KP_MULTIPLY] = '*',
    [SDL_SCANCODE_KP_MINUS] = '-',
    [SDL_SCANCODE_KP_PLUS] = '+',
    [SDL_SCANCODE_KP_PERIOD] = '.',
    [SDL_SCANCODE_KP_EQUALS] = '=',
};

// What a US keyboard has at that position.
static Key key_at(uint32_t code) {
  const char digits[] = "1234567890";
  if (code >= SDL_SCANCODE_A && code <= SDL_SCANCODE_Z) return 'a' + code - SDL_SCANCODE_A;
  if (code >= SDL_SCANCODE_1 && code <= SDL_SCANCODE_0) return (Key)digits[code - SDL_SCANCODE_1];
  if (code >= SDL_SCANCODE_KP_1 && code <= SDL_SCANCODE_KP_0)
    return (Key)digits[code - SDL_SCANCODE_KP_1];
  if (code >= SDL_SCANCODE_F1 && code <= SDL_SCANCODE_F12) return KEY_F1 + code - SDL_SCANCODE_F1;
  return code < SDL_NUM_SCANCODES ? KEY_AT[code] : KEY_NONE;
}

static Key key_of_symbol(uint32_t symbol) {
  if (symbol & SDLK_SCANCODE_MASK) return key_at(symbol & ~(uint32_t)SDLK_SCANCODE_MASK);
  switch (symbol) {
  case SDLK_RETURN: return KEY_ENTER;
  case SDLK_ESCAPE: return KEY_ESCAPE;
  case SDLK_TAB: return KEY_TAB;
  case SDLK_BACKSPACE: return KEY_BACKSPACE;
  case SDLK_DELETE: return KEY_DELETE;
  default: break;
  }
  return symbol < ' ' ? KEY_NONE : key_from_character(symbol);
}

static KeyPress press_of(const SDL_Keysym *keysym) {
  return key_press_of(key_of_symbol((uint32_t)keysym->sym), key_at(keysym->scancode));
}

static void append(Events *events, Event event) { (void)array_push(NULL, events, event); }

// Shift stays down while either Shift key is.
static bool twin_is_held(Key key, unsigned held) {
  return (key == KEY_SHIFT && held & KMOD_SHIFT) || (key == KEY_CTRL && held & KMOD_CTRL) ||
         (key == KEY_ALT && held & KMOD_ALT) || (key == KEY_SUPER && held & KMOD_GUI);
}

static void read_key(EventReader *reader, const SDL_KeyboardEvent *event, Events *events) {
  KeyPress press = press_of(&event->keysym);
  bool down = event->type == SDL_KEYDOWN;
  reader->awaits_text = down && press.key;
  if (press.key && (down || !twin_is_held(press.key, event->keysym.mod)))
    append(events, (Event){.kind = down ? EVENT_KEY_DOWN : EVENT_KEY_UP, .press = press});
}

static void read_text(EventReader *reader, const char *text, Events *events) {
  Event *last = reader->awaits_text && events->count ? &events->items[events->count - 1] : NULL;
  reader->awaits_text = false;
  if (!last || last->kind != EVENT_KEY_DOWN) return;
  Key typed = key_of_symbol(text_next(&text));
  if (typed != last->press.key && !*text) last->press.typed = typed;
}

static void move_to(EventReader *reader, int x, int y, Events *events) {
  bool enters = reader->entered && reader->pointer_seen;
  reader->entered = false;
  if (reader->pointer_seen && x == reader->x && y == reader->y) return;
  reader->pointer_seen = true;
  reader->x = x;
  reader->y = y;
  append(events, (Event){.kind = EVENT_MOVE, .x = (float)x, .y = (float)y, .enters = enters});
}

static void set_button(EventReader *reader, Button button, bool down, Events *events) {
  if (reader->held[button] == down) return;
  reader->held[button] = down;
  append(events, (Event){.kind = down ? EVENT_BUTTON_DOWN : EVENT_BUTTON_UP,
                         .button = button,
                         .x = (float)reader->x,
                         .y = (float)reader->y});
}

static void read_button(EventReader *reader, const SDL_MouseButtonEvent *event, Events *events) {
  if (event->button < SDL_BUTTON_LEFT || event->button > SDL_BUTTON_RIGHT) return;
  if (!reader->is_locked) move_to(reader, event->x, event->y, events);
  set_button(reader, (Button)(event->button - SDL_BUTTON_LEFT), event->state == SDL_PRESSED,
             events);
}

static void read_motion(EventReader *reader, const SDL_MouseMotionEvent *event, Events *events) {
  if (reader->is_locked)
    events_add_look(events, (float)event->xrel, (float)event->yrel);
  else
    move_to(reader, event->x, event->y, events);
}

// While it does, moves outside the window arrive too.
static bool holds_a_button(const EventReader *reader) {
  return memchr(reader->held, true, sizeof reader->held);
}

// SDL releases the keys by itself.
static void cancel_buttons(EventReader *reader, Events *events) {
  for (Button button = 0; button < BUTTON_COUNT; button++) {
    if (reader->held[button])
      append(events, (Event){.kind = EVENT_BUTTON_UP, .button = button, .cancelled = true});
    reader->held[button] = false;
  }
}

static void read_window(EventReader *reader, const SDL_WindowEvent *event, Events *events) {
  if (event->event == SDL_WINDOWEVENT_SIZE_CHANGED)
    append(events,
           (Event){.kind = EVENT_RESIZE, .x = (float)event->data1, .y = (float)event->data2});
  if (event->event == SDL_WINDOWEVENT_ENTER) reader->entered = !holds_a_button(reader);
  if (event->event != SDL_WINDOWEVENT_FOCUS_LOST) return;
  cancel_buttons(reader, events);
  if (reader->is_locked) append(events, (Event){.kind = EVENT_UNLOCK});
}

void event_reader_translate(EventReader *reader, const SDL_Event *event, Events *events) {
  switch (event->type) {
  case SDL_KEYDOWN:
  case SDL_KEYUP: read_key(reader, &event->key, events); break;
  case SDL_TEXTINPUT: read_text(reader, event->text.text, events); break;
  case SDL_MOUSEMOTION: read_motion(reader, &event->motion, events); break;
  case SDL_MOUSEBUTTONDOWN:
  case SDL_MOUSEBUTTONUP: read_button(reader, &event->button, events); break;
  case SDL_MOUSEWHEEL:
    if (event->wheel.preciseY != 0)
      append(events, (Event){.kind = EVENT_WHEEL, .steps = event->wheel.preciseY});
    break;
  case SDL_WINDOWEVENT: read_window(reader, &event->window, events); break;
  default: break;
  }
}
