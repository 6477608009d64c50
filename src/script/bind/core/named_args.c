#include "script/bind/core/named_args.h"

#include <string.h>

#include "base/suggest.h"

// Whether the key just under the top of the stack is one of the options.
typedef bool KeyTest(lua_State *L, const void *context);

// Pushes the key to complain of, or nil: any that is not a string, or else the first by name.
static bool push_stray_key(lua_State *L, int table, KeyTest *fits, const void *context) {
  lua_pushnil(L);
  int stray = lua_gettop(L);
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
    if (fits(L, context)) continue;
    if (lua_isnil(L, stray) || lua_type(L, -2) != LUA_TSTRING ||
        (lua_type(L, stray) == LUA_TSTRING && lua_compare(L, -2, stray, LUA_OPLT)))
      lua_copy(L, -2, stray);
  }
  return !lua_isnil(L, stray);
}

static _Noreturn void refuse_not_table(lua_State *L, Arg table) {
  vm_fail(L, "%s takes a table of options, in braces, not %s", table.name,
          describe_value(L, table.index).text);
}

static bool is_listed(lua_State *L, const void *context) {
  if (lua_type(L, -2) != LUA_TSTRING) return false;
  for (const char *const *name = context; *name; name++)
    if (lua_rawlen(L, -2) == strlen(*name) && !strcmp(lua_tostring(L, -2), *name)) return true;
  return false;
}

static void check_names(lua_State *L, Arg table, const char *const *names) {
  if (!push_stray_key(L, table.index, is_listed, names)) {
    lua_pop(L, 1);
    return;
  }
  if (lua_type(L, -1) != LUA_TSTRING)
    vm_fail(L, "%s takes options by name, such as {%s = ...}", table.name, names[0]);
  Suggestion suggestion = {.typed = lua_tostring(L, -1)};
  char list[256] = "; it has";
  for (int i = 0; names[i]; i++) {
    suggestion_offer(&suggestion, names[i]);
    size_t used = strlen(list);
    snprintf(list + used, sizeof list - used, "%s %s", i ? "," : "", names[i]);
  }
  vm_fail(L, "%s has no option '%s'%s", table.name, suggestion.typed,
          suggestion.best ? suggestion_hint(&suggestion) : list);
}

int named_args_push(lua_State *L, Arg table, const char *const *names) {
  bool given = !lua_isnil(L, table.index);
  if (given && !lua_istable(L, table.index)) refuse_not_table(L, table);
  if (given) check_names(L, table, names);
  int first = lua_gettop(L) + 1;
  for (; *names; names++) {
    if (!lua_checkstack(L, LUA_MINSTACK)) vm_out_of_memory(L);
    if (given)
      lua_getfield(L, table.index, *names);
    else
      lua_pushnil(L);
  }
  return first;
}

enum { WORD_BITS = 64 };

// The options of one call, whose values wait on the stack.
typedef struct {
  const OpenClass *opened;
  int first_rank;                           // that [1] stands for, or -1
  uint64_t given[MOST_MEMBERS / WORD_BITS]; // a bit for each rank
  int indices[MOST_MEMBERS];
} NamedArgs;

static bool is_given(const NamedArgs *args, int rank) {
  return args->given[rank / WORD_BITS] >> rank % WORD_BITS & 1;
}

static void note_given(NamedArgs *args, int rank, int index) {
  args->given[rank / WORD_BITS] |= UINT64_C(1) << rank % WORD_BITS;
  args->indices[rank] = index;
}

static bool is_arg(lua_State *L, const NamedArgs *args, int rank) {
  const Member *member = args->opened->members[rank];
  return member_is_writable(member) && member_applies(L, args->opened->class, member);
}

// Of the key just under the top of the stack, or -1.
static int arg_rank(lua_State *L, const NamedArgs *args) {
  int rank = member_rank(L, args->opened, -2);
  if (rank >= 0) return is_arg(L, args, rank) ? rank : -1;
  return lua_isinteger(L, -2) && lua_tointeger(L, -2) == 1 ? args->first_rank : -1;
}

static bool has_rank(lua_State *L, const void *args) { return arg_rank(L, args) >= 0; }

static const char *example_for(const char *name, const Class *class) {
  if (!strcmp(name, "panel")) return "screen = {20, 20}, size = {200, 20}";
  if (!strcmp(name, "line") || !strcmp(name, "arrow")) return "from = {0, 0, 0}, to = {1, 2, 3}";
  return class->id == CLASS_NODE ? "position = {1, 2, 3}" : "color = \"red\"";
}

static _Noreturn void refuse_stray(lua_State *L, const NamedArgs *args) {
  const Class *class = args->opened->class;
  push_stray_key(L, 2, has_rank, args);
  if (lua_type(L, -1) == LUA_TSTRING) member_refuse(L, args->opened, lua_gettop(L), true);
  const char *name = object_name(L, class);
  vm_fail(L, "%s takes options by name, such as %s{%s}", name, name, example_for(name, class));
}

static void gather_own(lua_State *L, NamedArgs *args) {
  int top = lua_gettop(L);
  for (lua_pushnil(L); lua_next(L, 2); lua_pushvalue(L, -2)) {
    int rank = arg_rank(L, args);
    if (rank < 0) refuse_stray(L, args);
    if (is_given(args, rank))
      vm_fail(L, "%s is given twice, with and without its name", args->opened->members[rank]->name);
    note_given(args, rank, top += 2);
  }
}

static void gather_inherited(lua_State *L, NamedArgs *args) {
  for (int rank = 0; rank < args->opened->count; rank++) {
    if (is_given(args, rank) || !is_arg(L, args, rank)) continue;
    if (lua_getfield(L, 2, args->opened->members[rank]->name) == LUA_TNIL) continue;
    note_given(args, rank, lua_gettop(L));
  }
}

static void refuse_overridden(lua_State *L, const NamedArgs *args, int rank) {
  const Member *member = args->opened->members[rank];
  for (int other = rank - member->overrides; other < rank; other++) {
    if (!is_given(args, other)) continue;
    const char *lost = args->opened->members[other]->name;
    if (member->overrides > 1)
      vm_fail(L, "%s and %s cannot both be given, as %s overrides it", lost, member->name,
              member->name);
    vm_fail(L, "%s and %s cannot both be given; write %s = %s{%s = ...}", lost, member->name, lost,
            lost, member->name);
  }
}

void named_args_apply(lua_State *L, ClassId class, const char *first) {
  if (lua_isnoneornil(L, 2)) return;
  const OpenClass *opened = &bindings_of(L)->classes[class];
  if (!lua_istable(L, 2)) refuse_not_table(L, ARG(2, object_name(L, opened->class)));
  int top = lua_gettop(L);
  if (!lua_checkstack(L, 2 * MOST_MEMBERS + LUA_MINSTACK)) vm_out_of_memory(L);

  NamedArgs args; // not zeroed, since this is the heart of a loop that makes a million nodes
  args.opened = opened;
  memset(args.given, 0, sizeof args.given);
  args.first_rank = -1;
  if (first) {
    lua_pushstring(L, first);
    args.first_rank = member_rank(L, opened, -1);
  }
  gather_own(L, &args);
  if (lua_getmetatable(L, 2)) gather_inherited(L, &args);

  for (int word = 0; word < MOST_MEMBERS / WORD_BITS; word++)
    for (uint64_t left = args.given[word]; left; left &= left - 1) {
      int rank = word * WORD_BITS + __builtin_ctzll(left);
      const Member *member = opened->members[rank];
      if (member->overrides) refuse_overridden(L, &args, rank);
      member_set(L, member, args.indices[rank]);
    }
  lua_settop(L, top);
}
