#include "scene/interface.h"

#include <string.h>

static void widget_free(Widget *widget) {
  memory_free(widget->label);
  for (size_t i = 0; i < widget->choices.count; i++) memory_free(widget->choices.items[i]);
  array_free(&widget->choices);
}

void interface_remove_widget(Interface *interface, int id) {
  for (size_t i = 0; i < interface->widgets.count; i++) {
    Widget *widget = &interface->widgets.items[i];
    if (widget->id != id) continue;
    widget_free(widget);
    memmove(widget, widget + 1, (--interface->widgets.count - i) * sizeof *widget);
    return;
  }
}

void interface_remove_binding(Interface *interface, int id) {
  for (size_t i = 0; i < interface->bindings.count; i++) {
    Binding *binding = &interface->bindings.items[i];
    if (binding->id != id) continue;
    memory_free(binding->help);
    memmove(binding, binding + 1, (--interface->bindings.count - i) * sizeof *binding);
    return;
  }
}

void interface_free(Interface *interface) {
  for (size_t i = 0; i < interface->widgets.count; i++) widget_free(&interface->widgets.items[i]);
  for (size_t i = 0; i < interface->bindings.count; i++)
    memory_free(interface->bindings.items[i].help);
  array_free(&interface->widgets);
  array_free(&interface->bindings);
}
