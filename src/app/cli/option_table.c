#include "app/cli/option_table.h"

#include <string.h>

const CommandEntry COMMANDS[COMMAND_COUNT] = {
    [COMMAND_WINDOW] = {NULL, "[SCENE]", "open a window and follow the scene's files"},
    [COMMAND_RENDER] = {"render", "SCENE -o OUT", "write a picture or a video, with no display"},
    [COMMAND_CHECK] = {"check", "SCENE", "run the script and compile its shaders"},
    [COMMAND_BENCH] = {"bench", "SCENE", "time whole frames, with no display"},
    [COMMAND_EXPORT] = {"export", "SCENE -o OUT", "write a web page that plays it, or a .glb"},
    [COMMAND_NEW] = {"new", "DIR", "start a scene, with completion for editors"},
    [COMMAND_EXAMPLES] = {"examples", "", "list the built-in examples"},
    [COMMAND_HELP] = {"--help", "", "show this text"},
    [COMMAND_VERSION] = {"--version", "", "show the version"},
};

#define FIELD(member, value_kind) .kind = VALUE_##value_kind, .field = offsetof(Options, member)

// --help lists them in this order, with a heading wherever the commands change.
// clang-format off
const OptionEntry OPTIONS[] = {
    {"--size", .operand = "WxH", .kind = VALUE_SIZE, .least = 1, .most = 16384,
     .default_value = "1280x720", .commands = FOR_SCENES, .help = "size in pixels, over scene.size"},
    {"--msaa", .operand = "N", FIELD(msaa, WHOLE), .most = 1024, .default_value = "4",
     .commands = FOR_SCENES, .help = "samples a pixel; 0 is off"},
    {"--fps", .operand = "N", FIELD(run.fps, NUMBER), .least = 0.01, .most = 10000, .default_value = "60",
     .commands = FOR_SCENES, .help = "frames a second on the fixed step"},
    {"--input", .operand = "FILE", FIELD(run.input, TEXT),
     .commands = FOR_SCENES, .help = "replay keys and mouse, on the fixed step"},
    {"--timeout", .operand = "S", FIELD(run.timeout, NUMBER), .least = 0.001, .most = 1e6,
     .default_value = "10", .commands = FOR_SCENES, .help = "seconds to load; a frame gets a fifth"},
    {"--memory", .operand = "MIB", FIELD(run.memory, MEBIBYTES), .least = 1, .most = 1 << 24,
     .default_value = "2048", .commands = FOR_SCENES, .help = "most that a script and its scene may hold"},
    {"--allow", .operand = "DIR", .kind = VALUE_ALLOWED,
     .commands = FOR_SCENES, .help = "let the script read text there too; may be repeated"},
    {"--record", .operand = "FILE", FIELD(record, TEXT),
     .commands = FOR(WINDOW), .help = "write keys and mouse for --input, on the fixed step"},
    {"--time", .operand = "T", FIELD(time, NUMBER), .most = 1e9, .default_value = "0",
     .commands = FOR(RENDER) | FOR(CHECK) | FOR(EXPORT), .help = "run T seconds of frames, paused or not"},
    {"--hud", FIELD(hud, NONE),
     .commands = FOR(RENDER) | FOR(CHECK), .help = "include the view cube, widgets and panels"},
    {"--output", "-o", .operand = "OUT", FIELD(output, TEXT),
     .commands = FOR(RENDER) | FOR(EXPORT),
     .help = ".png .gif .mp4 .webm .wav %04d.png; for export, .html .glb"},
    {"--duration", .operand = "D", FIELD(duration, NUMBER), .least = 0.0001, .most = 1e9,
     .commands = FOR(RENDER), .help = "seconds of video, sound or numbered frames, from --time"},
    {"--scale", .operand = "N", FIELD(scale, WHOLE), .least = 1, .most = 8, .default_value = "1",
     .commands = FOR(RENDER), .help = "draw N times as large, and filter down"},
    {"--frames", .operand = "N", FIELD(frames, WHOLE), .least = 1, .most = 1e6, .default_value = "120",
     .commands = FOR(BENCH), .help = "how many frames to time"},
    {"--edit", FIELD(edit, NONE),
     .commands = FOR(EXPORT), .help = "put an editor in the page; SCENE may then be left out"},
    {"--with", .operand = "PATH", .kind = VALUE_EXTRA,
     .commands = FOR(EXPORT), .help = "put this file or folder in the page too; may be repeated"},
    {"--from", .operand = "EXAMPLE", FIELD(example, TEXT),
     .commands = FOR(NEW), .help = "start from a copy of this example"},
    {0},
};
// clang-format on

CommandList command_list(unsigned commands) {
  CommandList list = {""};
  size_t used = 0;
  for (unsigned command = 0; command < COMMAND_COUNT; command++) {
    if (!(commands >> command & 1)) continue;
    const char *joint = commands >> command == 1 ? " and " : ", ";
    const char *name = COMMANDS[command].name;
    snprintf(list.text + used, sizeof list.text - used, "%s%s", used ? joint : "",
             name ? name : "a window");
    used = strlen(list.text);
  }
  return list;
}

static void print_command(const CommandEntry *command, FILE *stream) {
  char usage[64];
  snprintf(usage, sizeof usage, "%s%s%s", command->name ? command->name : "",
           command->name ? " " : "", command->operands);
  fprintf(stream, "  mooncube %-21s %s\n", usage, command->help);
}

static void print_option(const OptionEntry *option, FILE *stream) {
  char usage[64];
  snprintf(usage, sizeof usage, "%s%s%s %s", option->short_name ? option->short_name : "",
           option->short_name ? ", " : "", option->name, option->operand ? option->operand : "");
  fprintf(stream, "  %-17s %s", usage, option->help);
  if (option->default_value) fprintf(stream, " (default %s)", option->default_value);
  fputc('\n', stream);
}

void options_print_help(FILE *stream) {
  fputs("Mooncube: write a 3D scene in Lua, save, and see it change.\n\nUsage:\n", stream);
  for (int i = 0; i < COMMAND_COUNT; i++) print_command(&COMMANDS[i], stream);
  fputs("\nSCENE is a Lua file, a folder with main.lua, example:NAME, a model or a .frag\n"
        "shader. Options go before or after it. Whatever follows -- reaches the script\n"
        "as arg[1], arg[2], ...\n",
        stream);
  for (const OptionEntry *option = OPTIONS; option->name; option++) {
    if (option == OPTIONS || option->commands != option[-1].commands)
      fprintf(stream, "\nOptions for %s:\n", command_list(option->commands).text);
    print_option(option, stream);
  }
  fputs("\nExamples:\n"
        "  mooncube example:ten_cubes\n"
        "  mooncube new sketch --from ten_cubes && mooncube sketch\n"
        "  mooncube render sketch -o still.png --time 2 --size 1920x1080\n"
        "  mooncube render sketch -o loop.gif --duration 4 --fps 25\n"
        "  mooncube export sketch -o sketch.html\n"
        "\nIn a window, F1 lists the keys.\n"
        "Exit status: 0 done, 1 a fault in the scene or its files, 2 wrong usage,\n"
        "3 no display or a lost one, no OpenGL, no player or a failed write.\n",
        stream);
}
