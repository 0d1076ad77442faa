/* This tree against the last release. docs/performance.md has the method.
 *
 * The program starts itself twice as a contender, once with the release's library in place of this
 * tree's. So it calls only what both export. */
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <mien/mien.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "heap.h"
#include "measure.h"
#include "team.h"

#define MOST_ROUNDS 101
#define WARMING_ROUNDS 2
#define FRAMES_A_ROUND 60
#define AVATAR_SIDE 48

/* What a contender keeps between rounds. */
typedef struct {
  const char *command;
  MienCharacter *characters[TEAM];
  MienSource *sources[TEAM];
  MienCharacter *model;
} Workshop;

/* A row of the table. `measure` runs in a contender, and less is better. */
typedef struct {
  const char *label;
  double (*measure)(Workshop *shop, int round);
  int rounds;
  gboolean needs_model;
} Work;

typedef struct {
  GSubprocess *process;
  GDataInputStream *answers;
  char *version;
} Contender;

static G_NORETURN void
fail(const char *what, const GError *error)
{
  g_printerr("release: %s%s%s\n", what, error ? ": " : "", error ? error->message : "");
  exit(EXIT_FAILURE);
}

static double
time_process(Workshop *shop, int round)
{
  g_autofree char *key = g_strdup_printf("agent-%d", round);
  const char *words[] = { shop->command, "render", "--key", key, "-o", "agent.png", NULL };
  g_auto(GStrv) arguments = g_strdupv((char **)words);
  g_autoptr(GError) error = NULL;
  double start = children_milliseconds();
  int status;

  if (!g_spawn_sync(NULL, arguments, NULL,
                    G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL, NULL, NULL,
                    NULL, &status, &error) ||
      !g_spawn_check_wait_status(status, &error))
    fail(shop->command, error);
  if (g_remove("agent.png") != 0)
    fail("the command wrote no file", NULL);
  return children_milliseconds() - start;
}

static void
make_team(Workshop *shop)
{
  for (int i = 0; i < TEAM; i++) {
    shop->characters[i] = team_member_new(i, "cute");
    shop->sources[i] = mien_source_new(shop->characters[i]);
  }
}

static double
time_frame(Workshop *shop, int round)
{
  if (round == 0)
    make_team(shop);

  double start = processor_microseconds();
  for (gint64 frame = 0; frame < FRAMES_A_ROUND; frame++) {
    for (int i = 0; i < TEAM; i++) {
      mien_character_advance(shop->characters[i],
                             ((gint64)round * FRAMES_A_ROUND + frame) * FRAME_MICROSECONDS);
      mien_source_draw(shop->sources[i], AVATAR_SIDE, 1);
    }
  }
  return (processor_microseconds() - start) / FRAMES_A_ROUND / TEAM;
}

static void
draw_model(MienCharacter *character, gint64 frame)
{
  guint32 pixels[AVATAR_SIDE * AVATAR_SIDE];

  mien_character_advance(character, frame * FRAME_MICROSECONDS);
  mien_character_draw_pixels(character, pixels, AVATAR_SIDE, AVATAR_SIDE * sizeof *pixels, 1);
}

/* The one that MIEN_MODEL names, after its first frame. */
static MienCharacter *
load_model(void)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(MienPackage) package = mien_package_new_from_path(g_getenv("MIEN_MODEL"), &error);
  MienCharacter *character = mien_character_new(NULL);

  if (!package || !mien_character_set_package(character, package, &error))
    fail("cannot load the model", error);
  draw_model(character, 0);
  return character;
}

/* How far a meter moves in a load. A child does that, since the library would keep the model. */
static double
measure_load(double (*meter)(void))
{
  double change;
  int ends[2];
  pid_t child = pipe(ends) == 0 ? fork() : -1;

  if (child == 0) {
    double before = meter();

    load_model();
    change = meter() - before;
    _exit(write(ends[1], &change, sizeof change) < 0);
  }
  if (child < 0 || close(ends[1]) != 0 || read(ends[0], &change, sizeof change) <= 0)
    fail("a load gave no figure", NULL);
  close(ends[0]);
  waitpid(child, NULL, 0);
  return change;
}

static double
time_load(Workshop *shop, int round)
{
  return measure_load(processor_microseconds) / 1000;
}

static double
weigh_model(Workshop *shop, int round)
{
  return measure_load(heap_megabytes);
}

static double
time_model_frame(Workshop *shop, int round)
{
  if (round == 0)
    shop->model = load_model();

  double start = processor_microseconds();
  for (gint64 frame = 1; frame <= FRAMES_A_ROUND; frame++)
    draw_model(shop->model, (gint64)round * FRAMES_A_ROUND + frame);
  return (processor_microseconds() - start) / FRAMES_A_ROUND;
}

static const Work WORKS[] = {
  { "one `mien render` process, ms", time_process, MOST_ROUNDS, FALSE },
  { "a whole 48 px frame, microseconds", time_frame, 21, FALSE },
  { "a model's load, to its first 48 px portrait, ms", time_load, 9, TRUE },
  { "the memory that it then keeps, MB", weigh_model, 1, TRUE },
  { "a frame of that portrait, microseconds", time_model_frame, 21, TRUE },
};

/* Prints its library's version, and then answers each line "WORK ROUND" with a figure. */
static int
contend(const char *command)
{
  Workshop shop = { .command = command };
  char line[64];

  /* The command would search that folder for each of its libraries. */
  g_unsetenv("LD_LIBRARY_PATH");
  g_print("%s\n", mien_get_version());
  while (fgets(line, sizeof line, stdin)) {
    char *rest;
    const Work *work = &WORKS[strtoul(line, &rest, 10) % G_N_ELEMENTS(WORKS)];

    g_print("%g\n", work->measure(&shop, (int)strtol(rest, NULL, 10)));
  }
  return EXIT_SUCCESS;
}

static char *
read_answer(const Contender *contender)
{
  g_autoptr(GError) error = NULL;
  char *answer = g_data_input_stream_read_line(contender->answers, NULL, NULL, &error);

  if (!answer)
    fail("a contender gave no answer", error);
  return answer;
}

static Contender
contender_start(const char *program, const char *build, const char *folder)
{
  g_autofree char *libraries = g_canonicalize_filename("src", build);
  g_autofree char *command = g_build_filename(libraries, "cli", "mien", NULL);
  g_autoptr(GSubprocessLauncher) launcher =
      g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  g_autoptr(GError) error = NULL;
  Contender contender;

  g_subprocess_launcher_set_cwd(launcher, folder);
  g_subprocess_launcher_setenv(launcher, "LD_LIBRARY_PATH", libraries, TRUE);
  contender.process = g_subprocess_launcher_spawn(launcher, &error, program, command, NULL);
  if (!contender.process)
    fail("cannot start a contender", error);
  contender.answers = g_data_input_stream_new(g_subprocess_get_stdout_pipe(contender.process));
  contender.version = read_answer(&contender);
  return contender;
}

static double
ask(const Contender *contender, gsize work, int round)
{
  g_autoptr(GError) error = NULL;

  if (!g_output_stream_printf(g_subprocess_get_stdin_pipe(contender->process), NULL, NULL, &error,
                              "%zu %d\n", work, round))
    fail("cannot ask a contender", error);

  g_autofree char *answer = read_answer(contender);
  return g_ascii_strtod(answer, NULL);
}

static void
print_row(const Contender *tree, const Contender *release, gsize work)
{
  gsize rounds = (gsize)WORKS[work].rounds;
  double ours[MOST_ROUNDS];
  double theirs[MOST_ROUNDS];
  double ratios[MOST_ROUNDS];

  for (int round = 0; round < WARMING_ROUNDS + WORKS[work].rounds; round++) {
    int i = MAX(round - WARMING_ROUNDS, 0);

    theirs[i] = ask(release, work, round);
    ours[i] = ask(tree, work, round);
    ratios[i] = ours[i] / theirs[i];
  }
  g_print("| %s | %.2f | %.3g | %.3g |\n", WORKS[work].label, median(ratios, rounds),
          median(ours, rounds), median(theirs, rounds));
}

static int
compare(const char *program, const char *tree_build, const char *release_build)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *folder = g_dir_make_tmp("mien-bench-XXXXXX", &error);

  if (!folder)
    fail("cannot make a folder", error);

  Contender tree = contender_start(program, tree_build, folder);
  Contender release = contender_start(program, release_build, folder);
  if (g_str_equal(tree.version, release.version))
    fail("both contenders loaded the same version of the library", NULL);

  g_print("| Against the last release | Share | %s | %s |\n|---|---|---|---|\n", tree.version,
          release.version);
  for (gsize i = 0; i < G_N_ELEMENTS(WORKS); i++) {
    if (!WORKS[i].needs_model || g_getenv("MIEN_MODEL"))
      print_row(&tree, &release, i);
  }
  return g_rmdir(folder) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* A contender has one argument, which is its command. */
int
main(int count, char **arguments)
{
  g_autofree char *program = g_canonicalize_filename(arguments[0], NULL);

  if (count == 2)
    return contend(arguments[1]);
  if (count != 3)
    fail("give the absolute paths of this tree's build folder and of the release's", NULL);
  return compare(program, arguments[1], arguments[2]);
}
