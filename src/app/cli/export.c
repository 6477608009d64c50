// Checks a scene, and writes it as a web page or as a glTF model.
#include <string.h>

#include "app/cli/check.h"
#include "app/cli/commands.h"
#include "export/glb/glb.h"
#include "export/page/gather.h"
#include "export/page/page.h"
#include "platform/file.h"
#include "platform/process.h"
#include "render/webgl_check.h"

typedef struct {
  char text[32];
} SizeText;

static SizeText size_text(size_t bytes) {
  SizeText size;
  if (bytes < 1000)
    snprintf(size.text, sizeof size.text, "%zu B", bytes);
  else if (bytes < 999950)
    snprintf(size.text, sizeof size.text, "%.1f kB", (double)bytes / 1e3);
  else
    snprintf(size.text, sizeof size.text, "%.1f MB", (double)bytes / 1e6);
  return size;
}

static bool save(const Options *options, const Bytes *bytes, Error *error) {
  if (process_quit_signal()) return error_set(error, FAULT_SYSTEM, "interrupted");
  if (!file_write(options->output, bytes->items, bytes->count, error)) return false;
  fflush(stdout);
  fprintf(stderr, "wrote %s (%s)", options->output, size_text(bytes->count).text);
  return true;
}

static void list_files(const Bundle *bundle) {
  fputs(", which holds:\n", stderr);
  for (size_t i = 0; i < bundle->files.count; i++) {
    const BundledFile *file = bundle->files.items[i];
    fprintf(stderr, "  %8s  %s\n", size_text(file->content.count).text, file->name);
  }
  bundle_print_left_out(bundle, stderr);
}

static bool save_page(const Options *options, Page *page, Error *error) {
  page->has_editor = options->edit;
  page->has_translator |= options->edit;
  page->timeout = options->given.timeout ? options->run.timeout : -1;
  page->memory = options->given.memory ? (double)options->run.memory / MEBIBYTE : -1;
  page->msaa = options->given.msaa ? options->msaa : -1;
  TextBuilder html = {0};
  bool done = page_write(page, &html, error) && save(options, &html.bytes, error);
  array_free(&html.bytes);
  if (done && page->bundle)
    list_files(page->bundle);
  else if (done)
    fputc('\n', stderr);
  return done;
}

static bool has_shader(const Scene *scene) {
  for (size_t i = 0; i < scene->resources.all.count; i++)
    if (scene->resources.all.items[i]->kind == RESOURCE_SHADER) return true;
  return false;
}

static bool export_page(const Headless *run, const Options *options, const Bundle *bundle,
                        Error *error) {
  const World *world = run->viewer.world;
  // One that is made from a path would show this machine's. The player sets the real one.
  const char *title = world->output.title;
  Page page = {bundle, title[0] && !strchr(title, '/') ? title : run->project.name,
               .has_translator = bundle->may_make_shader || has_shader(world->scene)};
  return webgl_check_shaders(world->scene, error) && save_page(options, &page, error);
}

static bool export_glb(const Headless *run, const Options *options, Error *error) {
  Bytes glb = {0};
  World *world = run->viewer.world;
  bool done = assets_finish_models(run->project.assets, &world->host, world->scene, error) &&
              glb_write(world->scene, run->project.name, &glb, stderr, error) &&
              save(options, &glb, error);
  array_free(&glb);
  if (done) fputc('\n', stderr);
  return done;
}

// What the scene may read later must not be replaced either, so a .glb needs its files too.
static bool find_files(Headless *run, const Options *options, const Reads *reads, Bundle *bundle,
                       Error *error) {
  const char *output = options->output;
  if (options->output_kind == OUTPUT_GLB && !file_exists(output)) return true;
  BundleSources sources = {reads, options->extras, (size_t)options->extra_count, output};
  return headless_check_output(run, output, error) && bundle_open(bundle, &run->project, error) &&
         bundle_gather(bundle, &sources, error) &&
         (!bundle_holds(bundle, output) ||
          error_set(error, FAULT_USAGE,
                    "will not write '%s', as the scene may read that file; choose another name",
                    output));
}

static bool export_scene(const Options *options, Error *error) {
  Reads reads = {0};
  Options listening = *options;
  listening.run.listener = (ReadListener){reads_note, &reads};
  Headless run;
  Bundle bundle = {0};
  bool done = check_scene(&run, &listening, error) &&
              find_files(&run, options, &reads, &bundle, error) &&
              (options->output_kind == OUTPUT_GLB ? export_glb(&run, options, error)
                                                  : export_page(&run, options, &bundle, error));
  bundle_close(&bundle);
  headless_close(&run);
  reads_free(&reads);
  return done;
}

bool command_export(const Options *options, Error *error) {
  for (int i = 0; i < options->extra_count; i++)
    if (!file_identity_at(options->extras[i]) && !file_is_folder(options->extras[i]))
      return error_set(error, FAULT_USAGE, "--with needs a file or a folder, and '%s' is neither",
                       options->extras[i]);
  if (options->output_kind == OUTPUT_PAGE && !page_check_parts(options->edit, error)) return false;
  return options->run.scene ? export_scene(options, error)
                            : save_page(options, &(Page){.title = "Mooncube"}, error);
}
