/* What live characters take from the heap, and how crowds scale. docs/performance.md has the
 * method. */
#include <mien/mien.h>
#include <stdlib.h>

#include "../support/allocations.h"
#include "heap.h"
#include "measure.h"

#define FRAME_MICROSECONDS 16667
#define SIDE 96 /* enough for a HUD's caption */
#define WARMING_FRAMES 120
#define STEADY_FRAMES 300

#define SMALL_CROWD 1000
#define LARGE_CROWD 10000
#define CROWD_SIDE 48
#define CROWD_FRAMES 3
#define CROWD_ROUNDS 9

typedef struct {
  const char *face, *series;
} Style;

static const Style STYLES[] = { { "cute", "vector" },
                                { "eyes", "vector" },
                                { "line", "vector" },
                                { "cute", "pixel" },
                                { "cute", "kaomoji" } };

static MienCharacter *
team_character(guint index, Style style, const char *state, gboolean has_hud)
{
  g_autofree char *key = g_strdup_printf("agent-%u", index);
  g_autoptr(MienLook) look = mien_look_new_for_key(key, NULL);

  mien_look_set_face(look, style.face, NULL);
  mien_look_set_series(look, style.series, NULL);

  MienCharacter *character = mien_character_new(look);
  mien_character_set_state(character, state, NULL);
  mien_character_end_state_after(character, MIEN_NEVER);
  if (has_hud) {
    g_autoptr(MienHud) hud = mien_hud_new_from_json("{\"kind\":\"progress\",\"value\":0.65}", NULL);

    mien_character_set_hud(character, hud, NULL);
  }
  return character;
}

static void
play(MienCharacter *character, int first_frame, int count, int side)
{
  static guint32 pixels[SIDE * SIDE];

  for (gint64 frame = first_frame; frame < first_frame + count; frame++) {
    mien_character_advance(character, frame * FRAME_MICROSECONDS);
    mien_character_draw_pixels(character, pixels, side, (gsize)side * sizeof *pixels, 1);
  }
}

typedef struct {
  double mean_bytes, most_bytes;
  gsize allocations;
} Use;

/* A twin goes first, and fills what all characters share. What is freed with one is its own. */
static Use
measure_use(Style style, gboolean has_hud, GStrv states)
{
  guint count = g_strv_length(states);
  Use use = { 0 };

  for (guint i = 0; i < count; i++) {
    g_autoptr(MienCharacter) twin = team_character(i, style, states[i], has_hud);
    MienCharacter *character = team_character(i, style, states[i], has_hud);

    play(twin, 0, WARMING_FRAMES + STEADY_FRAMES, SIDE);
    play(character, 0, WARMING_FRAMES, SIDE);

    gsize allocations = allocations_count();
    play(character, WARMING_FRAMES, STEADY_FRAMES, SIDE);
    use.allocations += allocations_count() - allocations;

    double bytes = heap_bytes();
    g_object_unref(character);
    bytes -= heap_bytes();
    use.mean_bytes += bytes / count;
    use.most_bytes = MAX(use.most_bytes, bytes);
  }
  return use;
}

static void
print_uses(GStrv states)
{
  g_print("| A live character | Mean kB | Most kB | Allocations in %u frames |\n"
          "|---|---|---|---|\n",
          g_strv_length(states) * STEADY_FRAMES);
  for (gsize row = 0; row < 2 * G_N_ELEMENTS(STYLES); row++) {
    Style style = STYLES[row / 2];
    gboolean has_hud = row % 2 == 1;
    Use use = measure_use(style, has_hud, states);

    g_print("| %s, %s%s | %.1f | %.1f | %zu |\n", style.series, style.face,
            has_hud ? ", progress HUD" : "", use.mean_bytes / 1000, use.most_bytes / 1000,
            use.allocations);
  }
}

typedef struct {
  double microseconds, bytes;
} Cost;

static Cost
cost_of_crowd(guint size, Style style, GStrv states)
{
  g_autoptr(GPtrArray) crowd = g_ptr_array_new_full(size, g_object_unref);
  guint state_count = g_strv_length(states);
  Cost start = { .bytes = heap_bytes() };

  start.microseconds = processor_microseconds();
  for (guint i = 0; i < size; i++)
    g_ptr_array_add(crowd, team_character(i, style, states[i % state_count], FALSE));
  for (int frame = 0; frame < CROWD_FRAMES; frame++) {
    for (guint i = 0; i < size; i++)
      play(crowd->pdata[i], frame, 1, CROWD_SIDE);
  }

  double microseconds = processor_microseconds() - start.microseconds;
  return (Cost){ microseconds, heap_bytes() - start.bytes };
}

static void
print_scaling(Style style, GStrv states)
{
  double time_ratios[CROWD_ROUNDS];
  double byte_ratios[CROWD_ROUNDS];
  double bytes[CROWD_ROUNDS];

  for (int round = 0; round < CROWD_ROUNDS; round++) {
    Cost small = cost_of_crowd(SMALL_CROWD, style, states);
    Cost large = cost_of_crowd(LARGE_CROWD, style, states);

    time_ratios[round] = large.microseconds / small.microseconds;
    byte_ratios[round] = large.bytes / small.bytes;
    bytes[round] = large.bytes;
  }
  g_print("| %s | %.1fx | %.1fx (%.0f) |\n", style.face, median(time_ratios, CROWD_ROUNDS),
          median(byte_ratios, CROWD_ROUNDS), median(bytes, CROWD_ROUNDS) / 1e6);
}

int
main(void)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_auto(GStrv) states = mien_catalog_list(catalog, MIEN_KIND_STATE);

  if (!allocations_are_counted()) {
    g_printerr("memory: this needs glibc's allocator\n");
    return EXIT_FAILURE;
  }
  print_uses(states);
  g_print("\n| %d characters against %d | Time | Memory (MB) |\n|---|---|---|\n", LARGE_CROWD,
          SMALL_CROWD);
  for (gsize i = 0; g_str_equal(STYLES[i].series, "vector"); i++)
    print_scaling(STYLES[i], states);
  return EXIT_SUCCESS;
}
