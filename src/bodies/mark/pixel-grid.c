#include "bodies/mark/pixel-grid.h"

#include <stdlib.h>

#include "raster/pixel-sink.h"

#define SAMPLES_ACROSS 4
#define SAMPLES (SAMPLES_ACROSS * SAMPLES_ACROSS)
/* Samples this close in every channel vote for each other, as those of a gradient must. */
#define SAME_COLOR 14
#define NEARLY_OPAQUE 0xc0
/* A cell is filled from a little under half, so that a line one cell wide is never lost and an
 * exact half falls the same way on both sides of a body. */
#define LEAST_COVERAGE 0.46

/* Where a body is drawn to be sampled. Each thread keeps one, so that a frame allocates nothing. */
typedef struct {
  MienScene *scene;
  guint32 samples[MIEN_MOST_CELLS * MIEN_MOST_CELLS * SAMPLES];
} Sampler;

static void
sampler_free(gpointer data)
{
  Sampler *sampler = data;

  mien_scene_free(sampler->scene);
  g_free(sampler);
}

static Sampler *
sampler_of_this_thread(void)
{
  static GPrivate key = G_PRIVATE_INIT(sampler_free);
  Sampler *sampler = g_private_get(&key);

  if (!sampler) {
    sampler = g_new(Sampler, 1);
    sampler->scene = mien_scene_new();
    g_private_set(&key, sampler);
  }
  return sampler;
}

static gboolean
are_alike(const guint8 *a, const guint8 *b)
{
  for (int channel = 0; channel < MIEN_PIXEL_BYTES; channel++) {
    if (abs(a[channel] - b[channel]) > SAME_COLOR)
      return FALSE;
  }
  return TRUE;
}

/* The commonest color in a cell. An average would blur hair into skin. */
static guint32
elect(MienPixels straight, int x, int y)
{
  const guint8 *samples[SAMPLES];
  const guint8 *winner = NULL;
  int most = 0;
  int backers = 0;
  int coverage = 0;

  for (int i = 0; i < SAMPLES; i++) {
    int row = y * SAMPLES_ACROSS + i / SAMPLES_ACROSS;
    int column = x * SAMPLES_ACROSS + i % SAMPLES_ACROSS;

    samples[i] = (const guint8 *)&straight.words[row * straight.width + column];
    coverage += samples[i][3];
  }

  for (int i = 0; i < SAMPLES && coverage > 0 && backers <= SAMPLES / 2; i++) {
    int alike = 0;

    for (int j = 0; j < SAMPLES && samples[i][3] > 0; j++)
      alike += samples[j][3] > 0 && are_alike(samples[i], samples[j]);
    if (alike * samples[i][3] > most) {
      most = alike * samples[i][3];
      backers = alike;
      winner = samples[i];
    }
  }
  if (!winner)
    return 0;

  /* Translucency that does not fill most of a cell is the soft edge of something opaque. */
  guint32 alpha = backers > SAMPLES / 2 ? winner[3] : 255;
  if (coverage < LEAST_COVERAGE * SAMPLES * alpha)
    return 0;
  return (guint32)winner[0] << 24 | (guint32)winner[1] << 16 | (guint32)winner[2] << 8 |
         (alpha > NEARLY_OPAQUE ? 255 : alpha);
}

MienScene *
mien_pixel_grid_begin_layer(const MienPixelGrid *grid)
{
  MienScene *scene = sampler_of_this_thread()->scene;

  mien_scene_begin_frame(scene, grid->side, grid->side);
  return scene;
}

/* A translucent cell tints what it lies on. */
static guint32
lay_over(guint32 below, guint32 above)
{
  MienColor color = mien_color_unpack(above);
  double alpha = color.alpha;

  if (!below || !above)
    return below | above;
  color.alpha = 1;
  return mien_color_pack(mien_color_mix(mien_color_unpack(below), color, alpha));
}

void
mien_pixel_grid_end_layer(MienPixelGrid *grid)
{
  Sampler *sampler = sampler_of_this_thread();
  int across = grid->side * SAMPLES_ACROSS;
  MienPixels pixels = { sampler->samples, across, across, (gsize)across };

  mien_scene_end_frame(sampler->scene);
  if (mien_node_range_is_empty(mien_scene_nodes(sampler->scene)))
    return;
  mien_pixel_sink_draw(sampler->scene, pixels, mien_span_fastest_kernels());
  mien_pixels_straighten((guint8 *)pixels.words, (gsize)across * pixels.stride * MIEN_PIXEL_BYTES);
  for (int y = 0; y < grid->side; y++) {
    for (int x = 0; x < grid->side; x++)
      grid->cells[y][x] = lay_over(grid->cells[y][x], elect(pixels, x, y));
  }
}
