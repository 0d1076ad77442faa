/* specs MIEN [SPEC...]: 'mien mesh' against 'mien --version' as whole processes, and against itself
 * at ten times the triangles. */
#include <glib/gstdio.h>
#include <stdio.h>

#include "measure.h"

#define MOST_ROUNDS 101
#define TRIANGLES_A_PART 50

typedef struct {
  double wall, processor; /* in milliseconds */
} Cost;

/* Without a spec, it asks for the version. */
static Cost
run(const char *mien, const char *spec)
{
  const char *words[] = { mien, spec ? "mesh" : "--version", spec, "-o", "out.glb", NULL };
  g_auto(GStrv) arguments = g_new0(char *, G_N_ELEMENTS(words));
  g_autoptr(GError) error = NULL;
  int status;

  for (gsize i = 0; words[i]; i++)
    arguments[i] = g_strdup(words[i]);

  double processor = children_milliseconds();
  gint64 start = g_get_monotonic_time();
  if (!g_spawn_sync(NULL, arguments, NULL,
                    G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL, NULL, NULL,
                    NULL, &status, &error) ||
      !g_spawn_check_wait_status(status, &error))
    g_error("%s", error->message);

  Cost cost = { (double)(g_get_monotonic_time() - start) / 1e3,
                children_milliseconds() - processor };
  (void)g_remove("out.glb");
  return cost;
}

static void
compare(const char *label, const char *mien, const char *spec, const char *baseline, guint rounds)
{
  double wall[MOST_ROUNDS];
  double processor[MOST_ROUNDS];
  double times[MOST_ROUNDS];

  for (guint i = 0; i < rounds; i++) {
    Cost base = run(mien, baseline);
    Cost cost = run(mien, spec);

    wall[i] = cost.wall / base.wall;
    processor[i] = cost.processor / base.processor;
    times[i] = cost.wall;
  }
  printf("| %s | %.2f× (%.1f) | %.2f× |\n", label, median(wall, rounds), median(times, rounds),
         median(processor, rounds));
}

/* Open, five-sided tubes in a grid, with every operation. */
static void
write_spec(const char *path, guint triangles)
{
  g_autoptr(GString) text = g_string_new("SPEC = {'use_normal_maps': True, 'skeleton': [\n");
  g_autoptr(GError) error = NULL;

  for (guint i = 0; i < 14; i++)
    g_string_append_printf(text, "{'bone': 'b%u', 'head': [0, 0, %u], 'tail': [0, 0, %u]},\n", i, i,
                           i + 1);
  g_string_append(text, "], 'parts': {\n");
  for (guint i = 0; i < triangles / TRIANGLES_A_PART; i++)
    g_string_append_printf(text,
                           "'p%u': {'bone':'b%u','base':'(5)','base_radius':.1,'offset':[%u,%u,0],"
                           "'cap_start':0,'cap_end':0,'steps':[{'scale':2},{'bulge':.1},"
                           "{'rotate':9},{'tilt':9},{'translate':[0,.1,0]}]},\n",
                           i, i % 14, i % 100, i / 100);
  if (!g_file_set_contents(path, g_string_append(text, "}}\n")->str, -1, &error))
    g_error("%s", error->message);
}

static void
compare_sizes(const char *mien)
{
  printf("\n| Triangles, against a tenth of them | Time (ms) | Processor time |\n|---|---|---|\n");
  for (guint triangles = 10000; triangles <= 1000000; triangles *= 10) {
    g_autofree char *label = g_strdup_printf("%u", triangles);

    write_spec("a.spec.py", triangles);
    write_spec("b.spec.py", triangles / 10);
    compare(label, mien, "a.spec.py", "b.spec.py", 9);
  }
}

int
main(int count, char **arguments)
{
  g_autofree char *folder = count > 1 ? g_dir_make_tmp("mien-bench-XXXXXX", NULL) : NULL;

  if (!folder || g_chdir(folder) != 0)
    g_error("give the absolute paths of mien and of any specs, and have a temporary folder");

  printf("| mien mesh, against mien --version | Time (ms) | Processor time |\n|---|---|---|\n");
  write_spec("a.spec.py", 700);
  compare("700 triangles, with tangents", arguments[1], "a.spec.py", NULL, MOST_ROUNDS);
  for (int i = 2; i < count; i++) {
    g_autofree char *name = g_path_get_basename(arguments[i]);

    compare(name, arguments[1], arguments[i], NULL, MOST_ROUNDS);
  }
  compare_sizes(arguments[1]);
  return g_remove("a.spec.py") != 0 || g_remove("b.spec.py") != 0 || g_rmdir(folder) != 0;
}
