#include "runtime/rewind/entry.h"

#include <assert.h>
#include <string.h>

#include "base/hash.h"

static_assert(CONTROLLED_WORDS <= 64, "a Change has a bit for each word");

static const uint64_t POSE_WORDS = (1U << offsetof(Camera, fov) / sizeof(uint32_t)) - 1;

void controlled_read(Controlled *controlled, const World *world) {
  memset(controlled, 0, sizeof *controlled);
  memcpy(&controlled->camera, &world->scene->camera, sizeof(Camera));
  controlled->wireframe = world->scene->settings.wireframe;
  controlled->paused = world->scene->settings.paused;
  controlled->single_steps = (uint32_t)world->single_steps;
}

static void read_words(uint32_t *words, const World *world) {
  Controlled now;
  controlled_read(&now, world);
  memcpy(words, &now, sizeof now);
}

Change change_since(const Controlled *before, const World *world) {
  Change change = {0};
  uint32_t earlier[CONTROLLED_WORDS];
  memcpy(earlier, before, sizeof earlier);
  read_words(change.words, world);
  if (!memcmp(earlier, change.words, sizeof earlier)) return change;
  for (size_t i = 0; i < CONTROLLED_WORDS; i++)
    change.mask |= (uint64_t)(change.words[i] != earlier[i]) << i;
  if (change.mask & POSE_WORDS) change.mask |= POSE_WORDS;
  return change;
}

void change_add_pose(Change *change, const World *world) {
  read_words(change->words, world);
  change->mask |= POSE_WORDS;
}

void change_apply(const Change *change, World *world) {
  if (!change->mask) return;
  uint32_t words[CONTROLLED_WORDS];
  read_words(words, world);
  for (size_t i = 0; i < CONTROLLED_WORDS; i++)
    if (change->mask >> i & 1) words[i] = change->words[i];
  Controlled now;
  memcpy(&now, words, sizeof now);
  Scene *scene = world->scene;
  if (scene->settings.wireframe != now.wireframe) scene_changed(scene);
  scene->camera = now.camera;
  scene->settings.wireframe = now.wireframe;
  scene->settings.paused = now.paused;
  world->single_steps = (int)now.single_steps;
}

static uint32_t label_hash(const Widget *widget) {
  return (uint32_t)hash_text(widget->kind, widget->label);
}

WidgetName widget_name_of(const Ui *ui, int id) {
  const Widget *widget = ui_find_widget(ui, id);
  if (!widget) return (WidgetName){0};
  WidgetName name = {.label = label_hash(widget), .kind = widget->kind};
  for (size_t i = 0; i < ui->widgets.count; i++) {
    const Widget *other = &ui->widgets.items[i];
    if (other->kind != widget->kind) continue;
    name.count++;
    name.place += other < widget;
    name.twins += other < widget && label_hash(other) == name.label;
  }
  return name;
}

const Widget *widget_by_name(const Ui *ui, WidgetName name) {
  const Widget *in_its_place = NULL;
  uint32_t count = 0, twins = 0;
  for (size_t i = 0; i < ui->widgets.count; i++) {
    const Widget *widget = &ui->widgets.items[i];
    if (widget->kind != name.kind) continue;
    if (label_hash(widget) == name.label && twins++ == name.twins) return widget;
    if (count++ == name.place) in_its_place = widget;
  }
  return count == name.count ? in_its_place : NULL;
}

// The same steps write an entry and read it.
typedef struct {
  bool writes;
  Bytes *written;
  const char *unread;
  bool failed;
} Coder;

static void code_bytes(Coder *coder, void *bytes, size_t size) {
  if (coder->writes) {
    coder->failed |= !bytes_append(NULL, coder->written, bytes, size);
  } else {
    memcpy(bytes, coder->unread, size);
    coder->unread += size;
  }
}

// At seven bits a byte.
static uint64_t code_number(Coder *coder, uint64_t written) {
  uint64_t number = 0;
  for (unsigned shift = 0;; shift += 7) {
    uint8_t byte = (written >> shift & 0x7F) | (written >> shift > 0x7F ? 0x80 : 0);
    code_bytes(coder, &byte, 1);
    number |= (uint64_t)(byte & 0x7F) << shift;
    if (byte < 0x80) return number;
  }
}

static void code_word(Coder *coder, uint32_t *word) { *word = (uint32_t)code_number(coder, *word); }

static void code_change(Coder *coder, Change *change) {
  change->mask = code_number(coder, change->mask);
  for (size_t i = 0; i < CONTROLLED_WORDS; i++)
    if (change->mask >> i & 1) code_bytes(coder, &change->words[i], sizeof(uint32_t));
}

static void code_readings(Coder *coder, ClockReadings *readings) {
  code_word(coder, &readings->count);
  for (uint32_t i = 0; i < readings->count; i++) {
    code_bytes(coder, &readings->items[i].value, sizeof(double));
    code_word(coder, &readings->items[i].calls);
  }
}

// An entry's first byte has an EventKind or NO_EVENT, and these. RARE_EVENT stands for that kind
// and all after it, and another byte says which.
enum { NO_EVENT = 7, TAKEN = 8, CLICK_TAKEN = 16, USED_WIDGET = 32, CHANGES = 64, UNUSUAL = 128 };
enum { STARTS = TAKEN, RARE_EVENT = EVENT_RESIZE };
static_assert((int)RARE_EVENT < (int)NO_EVENT, "the kinds of event fit in three bits");

static bool is_short_step(float from, float to) {
  return fabsf(to - from) <= INT8_MAX && from + (float)(int)(to - from) == to;
}

static void code_short_step(Coder *coder, float from, float *to) {
  int8_t step = (int8_t)(coder->writes ? *to - from : 0);
  code_bytes(coder, &step, 1);
  *to = from + (float)step;
}

static bool is_unusual(const Entry *entry, vec2s pointer) {
  const Event *event = &entry->event;
  if (entry->kind != ENTRY_EVENT) return entry->asked_for_restart;
  if (event->kind == EVENT_LOOK)
    return !is_short_step(0, event->dx) || !is_short_step(0, event->dy);
  if (event->kind != EVENT_MOVE) return entry->aims || event->cancelled;
  return event->enters || !is_short_step(pointer.x, event->x) ||
         !is_short_step(pointer.y, event->y);
}

static void code_look(Coder *coder, float *distance, bool unusual) {
  if (unusual)
    code_bytes(coder, distance, sizeof *distance);
  else
    code_short_step(coder, 0, distance);
}

static void code_event(Coder *coder, Entry *entry, vec2s pointer, bool unusual) {
  Event *event = &entry->event;
  switch (event->kind) {
  case EVENT_KEY_DOWN:
  case EVENT_KEY_UP:
    code_word(coder, &event->press.key);
    code_word(coder, &event->press.physical);
    code_word(coder, &event->press.typed);
    break;
  case EVENT_BUTTON_DOWN:
  case EVENT_BUTTON_UP:
    event->button = (Button)code_number(coder, event->button);
    if (unusual) event->cancelled = code_number(coder, event->cancelled);
    entry->aims = unusual && !event->cancelled;
    if (entry->aims) code_bytes(coder, &entry->camera, sizeof entry->camera);
    break;
  case EVENT_WHEEL: code_bytes(coder, &event->steps, sizeof event->steps); break;
  case EVENT_AXIS:
    event->axis = (PadAxis)code_number(coder, event->axis);
    code_bytes(coder, &event->value, sizeof event->value);
    break;
  case EVENT_LOOK:
    code_look(coder, &event->dx, unusual);
    code_look(coder, &event->dy, unusual);
    break;
  case EVENT_UNLOCK: break;
  case EVENT_MOVE:
  case EVENT_RESIZE:
    if (event->kind == EVENT_MOVE && !unusual) {
      code_short_step(coder, pointer.x, &event->x);
      code_short_step(coder, pointer.y, &event->y);
      break;
    }
    code_bytes(coder, &event->x, sizeof event->x);
    code_bytes(coder, &event->y, sizeof event->y);
    event->enters = code_number(coder, event->enters);
    break;
  }
}

static void code_widget(Coder *coder, Entry *entry) {
  WidgetName *name = &entry->widget;
  uint32_t *words[] = {&name->label, &name->twins, &name->place, &name->count, &name->kind};
  for (size_t i = 0; i < COUNT_OF(words); i++) code_word(coder, words[i]);
  code_bytes(coder, &entry->use.action.value, sizeof entry->use.action.value);
}

static uint8_t tag_of(const Entry *entry, vec2s pointer) {
  const PointerUse *use = &entry->use;
  int kind = (int)entry->event.kind < RARE_EVENT ? (int)entry->event.kind : RARE_EVENT;
  return (uint8_t)((entry->kind == ENTRY_EVENT ? kind : NO_EVENT) |
                   (entry->kind == ENTRY_START) * STARTS | use->taken * TAKEN |
                   use->click_taken * CLICK_TAKEN | use->used_widget * USED_WIDGET |
                   (entry->change.mask != 0) * CHANGES | is_unusual(entry, pointer) * UNUSUAL);
}

static void code_entry(Coder *coder, Entry *entry, vec2s pointer) {
  uint8_t tag = coder->writes ? tag_of(entry, pointer) : 0;
  code_bytes(coder, &tag, 1);
  if (tag & CHANGES) code_change(coder, &entry->change);
  if ((tag & NO_EVENT) != NO_EVENT) {
    entry->kind = ENTRY_EVENT;
    entry->event.kind = (tag & NO_EVENT) == RARE_EVENT
                            ? (EventKind)code_number(coder, entry->event.kind)
                            : (EventKind)(tag & NO_EVENT);
    entry->use.taken = tag & TAKEN;
    entry->use.click_taken = tag & CLICK_TAKEN;
    entry->use.used_widget = tag & USED_WIDGET;
    code_event(coder, entry, pointer, tag & UNUSUAL);
    if (tag & USED_WIDGET) code_widget(coder, entry);
  } else if (tag & STARTS) {
    entry->kind = ENTRY_START;
    for (OsClock clock = 0; clock < OS_CLOCKS; clock++)
      code_readings(coder, &entry->readings[clock]);
  } else {
    entry->kind = ENTRY_END;
    entry->asked_for_restart = tag & UNUSUAL;
  }
}

bool entry_write(Entry *entry, vec2s pointer, Bytes *bytes) {
  Coder coder = {.writes = true, .written = bytes};
  code_entry(&coder, entry, pointer);
  return !coder.failed;
}

const char *entry_read(Entry *entry, vec2s pointer, const char *bytes) {
  Coder coder = {.unread = bytes};
  code_entry(&coder, entry, pointer);
  return coder.unread;
}
