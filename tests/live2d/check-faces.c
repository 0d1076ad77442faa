/* Checks that models keep their faces in frame in every core state.
 *
 * Usage: check-faces FOLDER [PICTURES]
 *
 * Each folder or zip in FOLDER is a model. PICTURES gets a strip for each: the still of every
 * state, and then the worst frame at its own size. */
#include <locale.h>
#include <stdlib.h>

#include "face-check.h"

#define TILE 128

static const char *const STATES[] = { "idle",         "listening", "thinking", "working",
                                      "waiting_user", "speaking",  "success",  "error" };
static const char *const VERDICTS[] = {
  [FACE_ASLEEP] = "asleep",
  [FACE_TOO_SMALL] = "too small",
  [FACE_AT_EDGE] = "at the edge",
  [FACE_MISSING] = "no face",
};

static void
draw_tile(cairo_t *cr, gsize place, MienPackage *package, const char *state, FaceResult result)
{
  g_autoptr(MienCharacter) character = face_check_replay(package, state, result.seconds);

  mien_character_draw(character, cr, (double)place * TILE, 0, result.side);
}

static void
write_strip(MienPackage *package, const char *worst_state, FaceResult worst, const char *path)
{
  cairo_surface_t *surface =
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, (G_N_ELEMENTS(STATES) + 1) * TILE, TILE);
  cairo_t *cr = cairo_create(surface);

  cairo_set_source_rgb(cr, 0.8, 0.85, 0.9);
  cairo_paint(cr);
  for (gsize i = 0; i < G_N_ELEMENTS(STATES); i++)
    draw_tile(cr, i, package, STATES[i], (FaceResult){ .side = TILE, .seconds = -1 });
  draw_tile(cr, G_N_ELEMENTS(STATES), package, worst_state, worst);
  if (cairo_surface_write_to_png(surface, path) != CAIRO_STATUS_SUCCESS)
    g_printerr("cannot write %s\n", path);
  cairo_destroy(cr);
  cairo_surface_destroy(surface);
}

static void
describe(GString *line, const char *state, FaceResult result)
{
  g_string_append_printf(line, "%s%s: %s (%d px, ", line->len ? "; " : "", state,
                         VERDICTS[result.verdict], result.side);
  if (result.seconds < 0)
    g_string_append(line, "still)");
  else
    g_string_append_printf(line, "%.1f s)", result.seconds);
}

/* Prints one line, and returns whether the model is right. */
static gboolean
check_model(const char *folder, const char *name, const char *pictures)
{
  g_autofree char *path = g_build_filename(folder, name, NULL);
  g_autoptr(GError) error = NULL;
  g_autoptr(MienPackage) package = mien_package_new_from_path(path, &error);
  g_autoptr(GString) misses = g_string_new(error ? error->message : NULL);
  FaceResult worst = { FACE_IN_FRAME, TILE / 2, -1 };
  const char *worst_state = STATES[0];

  for (gsize i = 0; package && i < G_N_ELEMENTS(STATES); i++) {
    FaceResult result = face_check_state(package, STATES[i]);

    if (result.verdict != FACE_IN_FRAME)
      describe(misses, STATES[i], result);
    if (result.verdict > worst.verdict) {
      worst = result;
      worst_state = STATES[i];
    }
  }
  if (package && pictures) {
    g_autofree char *strip = g_strdup_printf("%s/%s.png", pictures, name);

    write_strip(package, worst_state, worst, strip);
  }
  g_print("%s\t%s\t%s\n", misses->len ? "MISS" : "ok", name, g_strdelimit(misses->str, "\n", ' '));
  return misses->len == 0;
}

static gboolean
is_model(const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename(folder, name, NULL);

  return g_file_test(path, G_FILE_TEST_IS_DIR) || g_str_has_suffix(name, ".zip");
}

static int
compare_names(gconstpointer a, gconstpointer b)
{
  return g_strcmp0(*(char *const *)a, *(char *const *)b);
}

int
main(int argc, char **argv)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(GDir) entries = argc == 2 || argc == 3 ? g_dir_open(argv[1], 0, &error) : NULL;
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  guint right = 0;

  (void)setlocale(LC_CTYPE, "");
  if (!entries) {
    g_printerr("%s\n", error ? error->message : "Usage: check-faces FOLDER [PICTURES]");
    return 2;
  }
  if (argv[2])
    g_mkdir_with_parents(argv[2], 0777);
  for (const char *name = g_dir_read_name(entries); name; name = g_dir_read_name(entries)) {
    if (is_model(argv[1], name))
      g_ptr_array_add(names, g_strdup(name));
  }
  g_ptr_array_sort(names, compare_names);
  for (guint i = 0; i < names->len; i++)
    right += check_model(argv[1], names->pdata[i], argv[2]) ? 1 : 0;
  g_print("%u of %u keep the face in frame\n", right, names->len);
  return right == names->len ? EXIT_SUCCESS : EXIT_FAILURE;
}
