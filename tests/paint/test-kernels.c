/* Each processor's kernels against the plain way. test-pixel-sink.c and tiles.c do the same for
 * whole scenes and for meshes. */
#include <criterion/criterion.h>

#include "raster/pixel-sink.h"

/* Without this, a set that was left out of the build would pass every comparison. */
Test(kernels, the_processor_gets_its_own)
{
  g_autoptr(GString) names = g_string_new(NULL);
#if defined(__x86_64__)
  const char *expected = __builtin_cpu_supports("avx2") ? "AVX2 SSE2 scalar " : "SSE2 scalar ";
#elif defined(__AARCH64EL__)
  const char *expected = "NEON scalar ";
#else
  const char *expected = "scalar ";
#endif

  for (const MienSpanKernels *const *kernels = mien_span_list_kernels(); *kernels; kernels++)
    g_string_append_printf(names, "%s ", (*kernels)->name);
  cr_assert(g_str_has_suffix(names->str, expected), "there are: %s", names->str);
  cr_assert(g_str_has_prefix(names->str, mien_span_fastest_kernels()->name));
}

Test(kernels, every_channel_and_alpha_is_straightened_to_the_nearest)
{
  /* It leaves a part of a vector at the end, and then a word that must not change. */
  enum {
    COUNT = 2 * 256 * 256 + 3
  };
  g_autofree guint32 *words = g_new(guint32, COUNT + 1);

  for (const MienSpanKernels *const *kernels = mien_span_list_kernels(); *kernels; kernels++) {
    for (guint32 i = 0; i <= COUNT; i++) {
      /* Neighbors have one alpha in the first half, and differ in the second. */
      guint32 pair = i >> 16 ? GUINT16_SWAP_LE_BE(i) : i;
      guint32 alpha = 255 - (pair >> 8);
      guint32 value = MIN(pair & 0xff, alpha);

      words[i] = alpha << 24 | value << 16 | (alpha - value) << 8 | value / 2;
    }

    g_autofree guint32 *before = g_memdup2(words, sizeof(guint32[COUNT + 1]));
    (*kernels)->straighten((guint8 *)words, COUNT);
    for (guint32 i = 0; i < COUNT; i++) {
      guint32 alpha = before[i] >> 24;
      guint32 expected = alpha;

      for (int shift = 0; shift < 24 && alpha > 0; shift += 8)
        expected |= (guint32)((before[i] >> shift & 0xff) * 255.0 / alpha + 0.5) << (shift + 8);
      if (GUINT32_FROM_BE(words[i]) != expected)
        cr_assert_fail("%s makes %08x of %08x", (*kernels)->name, GUINT32_FROM_BE(words[i]),
                       before[i]);
    }
    cr_assert_eq(words[COUNT], before[COUNT]);
  }
}

/* Some stops are at the ends, on a shade exactly, or at one offset. */
static MienGradient
random_gradient(GRand *rand)
{
  MienGradient gradient = { MIEN_IDENTITY, .stop_count = (guint)g_rand_int_range(rand, 2, 9) };
  double offset = 0;

  for (guint i = 0; i < gradient.stop_count; i++) {
    if (g_rand_int_range(rand, 0, 4) > 0)
      offset = fmin(offset + g_rand_double_range(rand, 0, 2.5 / gradient.stop_count), 1);
    if (g_rand_int_range(rand, 0, 4) == 0)
      offset = ceil(offset * MIEN_LAST_SHADE) / MIEN_LAST_SHADE;
    gradient.stops[i] = (MienStop){ (float)offset, g_rand_int(rand) };
  }
  return gradient;
}

static guint32
plain_shade(const MienGradient *gradient, int shade, float opacity)
{
  const MienStop *next = gradient->stops;
  float offset = (float)shade / MIEN_LAST_SHADE;
  guint32 color = 0;

  while (shade > 0 && next + 1 < gradient->stops + gradient->stop_count && next->offset <= offset)
    next++;
  if (next == gradient->stops || next->offset <= offset)
    return mien_pixel_premultiply(next->color, opacity);

  guint32 share =
      (guint32)(255 * (offset - next[-1].offset) / (next->offset - next[-1].offset) + 0.5F);
  for (int shift = 0; shift < 32; shift += 8) {
    guint32 sum =
        (next[-1].color >> shift & 0xff) * (255 - share) + (next->color >> shift & 0xff) * share;

    color |= (sum + 127) / 255 << shift;
  }
  return mien_pixel_premultiply(color, opacity);
}

Test(kernels, shades_lie_between_their_stops)
{
  for (guint32 seed = 0; seed < 300; seed++) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    MienGradient gradient = random_gradient(rand);
    float opacity = seed % 2 ? 1 : (float)g_rand_double(rand);

    for (const MienSpanKernels *const *kernels = mien_span_list_kernels(); *kernels; kernels++) {
      MienShader shader;

      mien_shader_init(&shader, &(MienPaint){ .gradient = &gradient }, opacity,
                       (MienViewport){ .scale_x = 1, .scale_y = 1 }, *kernels);
      for (int i = 0; i <= MIEN_LAST_SHADE; i++) {
        if (shader.shades[i] != plain_shade(&gradient, i, opacity))
          cr_assert_fail("%s, seed %u, shade %d", (*kernels)->name, seed, i);
      }
    }
  }
}
