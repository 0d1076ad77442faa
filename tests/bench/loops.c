/* A loop as vectors against its APNG. docs/performance.md has the method. */
#include <libdeflate.h>
#include <mien/mien.h>
#include <stdlib.h>

#include "face/state.h"
#include "measure.h"

/* Four keys in each core state. */
#define LOOPS (4 * MIEN_CORE_STATE_COUNT)
#define GZIP_LEVEL 6

static const MienAnimationFormat FORMATS[] = { MIEN_ANIMATION_FORMAT_APNG,
                                               MIEN_ANIMATION_FORMAT_SVG,
                                               MIEN_ANIMATION_FORMAT_LOTTIE };

static MienAnimation *
make_loop(const char *traits, int index)
{
  g_autofree char *text = g_strdup_printf("key=agent-%d %s", index, traits);
  g_autoptr(MienLook) look = mien_look_new_from_string(text, NULL, NULL);
  g_autoptr(MienCharacter) character = mien_character_new(look);

  mien_character_set_state(character, mien_core_state_names[index % MIEN_CORE_STATE_COUNT], NULL);

  MienAnimation *animation = mien_animation_new(character, NULL);
  mien_animation_set_loop(animation, TRUE);
  return animation;
}

static double
gzipped_kilobytes(GBytes *file)
{
  struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(GZIP_LEVEL);
  gsize room = libdeflate_gzip_compress_bound(compressor, g_bytes_get_size(file));
  g_autofree char *packed = g_malloc(room);
  gsize size = libdeflate_gzip_compress(compressor, g_bytes_get_data(file, NULL),
                                        g_bytes_get_size(file), packed, room);

  libdeflate_free_compressor(compressor);
  return (double)size / 1000;
}

static void
print_row(const char *traits)
{
  double times[G_N_ELEMENTS(FORMATS)][LOOPS];
  double sizes[G_N_ELEMENTS(FORMATS)][LOOPS];
  double ratios[LOOPS];

  for (int i = 0; i < LOOPS; i++) {
    g_autoptr(MienAnimation) animation = make_loop(traits, i);

    for (gsize j = 0; j < G_N_ELEMENTS(FORMATS); j++) {
      double start = processor_microseconds();
      g_autoptr(GBytes) file = mien_animation_encode(animation, FORMATS[j], NULL, NULL, NULL);

      times[j][i] = processor_microseconds() - start;
      sizes[j][i] = gzipped_kilobytes(file);
    }
  }

  g_print("| `%s` | %.0f |", traits, median(sizes[0], (gsize)LOOPS));
  for (gsize j = 1; j < G_N_ELEMENTS(FORMATS); j++) {
    for (int i = 0; i < LOOPS; i++)
      ratios[i] = times[j][i] / times[0][i];

    double size = median(sizes[j], (gsize)LOOPS);
    double ratio = median(ratios, (gsize)LOOPS);
    g_print(" %.1f (%.1f) | %.2f (%.2f) |", size, sizes[j][LOOPS - 1], ratio, ratios[LOOPS - 1]);
  }
  g_print("\n");
}

int
main(void)
{
  static const char *const looks[] = { "face=cute",       "face=eyes",    "face=line",
                                       "variant=outline", "variant=soft", "variant=crisp",
                                       "variant=block" };

  g_print("| Median (most) | APNG, kB | SVG, kB | Time over APNG's | Lottie, kB | Time over APNG's "
          "|\n|---|---|---|---|---|---|\n");
  for (gsize i = 0; i < G_N_ELEMENTS(looks); i++)
    print_row(looks[i]);
  return EXIT_SUCCESS;
}
