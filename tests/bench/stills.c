/* Files from keys, by Mien and by DiceBear. docs/performance.md has the method. */
#include <gio/gio.h>
#include <mien/mien.h>
#include <stdlib.h>

#include "base/number.h"
#include "measure.h"

#define ROUNDS 15
/* Node compiles a function fully only after thousands of calls. */
#define WARMING_ROUNDS 10

static const char *const FACES[] = { "cute", "eyes", "line" };

typedef struct {
  const char *name;
  MienPictureFormat format;
  int stills_a_round;
} Work;

static const Work WORKS[] = { { "svg", MIEN_PICTURE_FORMAT_SVG, 1000 },
                              { "png", MIEN_PICTURE_FORMAT_PNG, 100 } };

/* Of one still. */
typedef struct {
  double microseconds, bytes;
} Cost;

typedef struct {
  double ratios[ROUNDS], microseconds[ROUNDS], bytes[ROUNDS];
} Row;

typedef struct {
  GOutputStream *requests;
  GDataInputStream *answers;
} Baseline;

static G_NORETURN void
fail(const char *what, const GError *error)
{
  g_printerr("stills: %s: %s\n", what, error ? error->message : "no answer");
  exit(EXIT_FAILURE);
}

static gsize
make_still(int index, const char *face, MienPictureFormat format)
{
  g_autofree char *key = g_strdup_printf("agent-%d", index);
  g_autoptr(MienLook) look = mien_look_new_for_key(key, NULL);

  mien_look_set_face(look, face, NULL);

  g_autoptr(MienCharacter) character = mien_character_new(look);
  g_autoptr(MienPicture) picture = mien_character_snapshot(character, NULL, NULL);
  g_autoptr(GBytes) file = mien_picture_encode(picture, format, NULL);
  return g_bytes_get_size(file);
}

static Cost
cost_of_mien(const char *face, const Work *work, int first_key)
{
  double start = processor_microseconds();
  double bytes = 0;

  for (int i = 0; i < work->stills_a_round; i++)
    bytes += (double)make_still(first_key + i, face, work->format);
  return (Cost){ (processor_microseconds() - start) / work->stills_a_round,
                 bytes / work->stills_a_round };
}

static Cost
cost_of_baseline(const Baseline *baseline, const Work *work, int first_key)
{
  g_autoptr(GError) error = NULL;
  double numbers[2];

  if (!g_output_stream_printf(baseline->requests, NULL, NULL, &error, "%s %d %d\n", work->name,
                              first_key, work->stills_a_round))
    fail("cannot ask the baseline", error);

  g_autofree char *answer = g_data_input_stream_read_line(baseline->answers, NULL, NULL, &error);
  if (!answer || !mien_number_parse_list(answer, numbers, G_N_ELEMENTS(numbers)))
    fail("cannot read the baseline", error);
  return (Cost){ numbers[0], numbers[1] };
}

static void
record(Row *row, int round, Cost cost, Cost baseline)
{
  if (round < 0)
    return;
  row->ratios[round] = baseline.microseconds / cost.microseconds;
  row->microseconds[round] = cost.microseconds;
  row->bytes[round] = cost.bytes;
}

static void
print_row(const Work *work, const char *name, Row *row)
{
  g_print("| %s, %s | %.1fx | %.0f | %.0f |\n", work->name, name, median(row->ratios, ROUNDS),
          median(row->microseconds, ROUNDS), median(row->bytes, ROUNDS));
}

static void
print_work(const Baseline *baseline, const Work *work)
{
  Row theirs;
  Row ours[G_N_ELEMENTS(FACES)];

  for (int round = -WARMING_ROUNDS; round < ROUNDS; round++) {
    int first_key = (WARMING_ROUNDS + round) * work->stills_a_round;
    Cost their_cost = cost_of_baseline(baseline, work, first_key);

    record(&theirs, round, their_cost, their_cost);
    for (gsize i = 0; i < G_N_ELEMENTS(FACES); i++)
      record(&ours[i], round, cost_of_mien(FACES[i], work, first_key), their_cost);
  }
  print_row(work, "DiceBear", &theirs);
  for (gsize i = 0; i < G_N_ELEMENTS(FACES); i++)
    print_row(work, FACES[i], &ours[i]);
}

/* The arguments are the command that runs dicebear.mjs. */
int
main(int count, char **arguments)
{
  if (count < 2) {
    g_printerr("Usage: stills node dicebear.mjs\n");
    return EXIT_FAILURE;
  }

  g_autoptr(GError) error = NULL;
  g_autoptr(GSubprocess) node =
      g_subprocess_newv((const char *const *)arguments + 1,
                        G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, &error);
  if (!node)
    fail("cannot start the baseline", error);

  g_autoptr(GDataInputStream) answers = g_data_input_stream_new(g_subprocess_get_stdout_pipe(node));
  Baseline baseline = { g_subprocess_get_stdin_pipe(node), answers };

  g_print("| A 128 px still from a key | Speed | Microseconds | Bytes |\n|---|---|---|---|\n");
  for (gsize i = 0; i < G_N_ELEMENTS(WORKS); i++)
    print_work(&baseline, &WORKS[i]);
  return EXIT_SUCCESS;
}
