/* Whole frames through the pixel sink and through Cairo. docs/performance.md has the method. */
#include <mien/mien.h>
#include <stdlib.h>

#include "../support/outputs.h"
#include "character/character-private.h"
#include "formats/cairo-sink.h"
#include "measure.h"
#include "raster/pixel-sink.h"
#include "team.h"

#define ROUNDS 9
#define RECORDED_FRAMES 12
#define RECORDED_MICROSECONDS 330000
#define SUPERSAMPLING 8

static const char *const FACES[] = { "cute", "eyes", "line" };
static const int SIDES[] = { 32, 64, 128, 256, 512 };

typedef enum {
  HUD_MOVING,
  HUD_STEADY,
  HUD_NONE,
} HudUse;

static const char *const HUD_LABELS[] = { ", moving HUD", ", steady HUD", "" };

typedef struct {
  MienCharacter *characters[TEAM];
  MienSource *sources[TEAM];
  cairo_t *cr; /* on an image of its own */
  HudUse hud_use;
  gint64 frame;
} Troupe;

typedef void DrawFunc(Troupe *troupe, int member, int side);

static void
show_progress(MienCharacter *character, double value)
{
  g_autoptr(MienHud) hud = mien_hud_new("progress", NULL);

  mien_hud_set_number(hud, "value", value, NULL);
  mien_character_set_hud(character, hud, NULL);
}

static MienCharacter *
team_character(int index, const char *face, gboolean has_hud)
{
  MienCharacter *character = team_member_new(index, face);

  if (has_hud)
    show_progress(character, 0.65);
  return character;
}

static Troupe
troupe_new(const char *face, HudUse hud_use, int side)
{
  g_autoptr(cairo_surface_t) surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, side, side);
  Troupe troupe = { .cr = cairo_create(surface), .hud_use = hud_use };

  for (int i = 0; i < TEAM; i++) {
    troupe.characters[i] = team_character(i, face, hud_use != HUD_NONE);
    troupe.sources[i] = mien_source_new(troupe.characters[i]);
  }
  return troupe;
}

static void
troupe_clear(Troupe *troupe)
{
  for (int i = 0; i < TEAM; i++) {
    g_object_unref(troupe->sources[i]);
    g_object_unref(troupe->characters[i]);
  }
  cairo_destroy(troupe->cr);
}

static void
draw_with_cairo(Troupe *troupe, int member, int side)
{
  cairo_set_operator(troupe->cr, CAIRO_OPERATOR_CLEAR);
  cairo_paint(troupe->cr);
  mien_character_draw(troupe->characters[member], troupe->cr, 0, 0, side);
}

static void
draw_with_source(Troupe *troupe, int member, int side)
{
  mien_source_draw(troupe->sources[member], side, 1);
}

/* Returns the microseconds that one character's frame takes. */
static double
time_frames(Troupe *troupe, DrawFunc *draw, int side)
{
  int frames = side > 128 ? 6 : 20;
  double start = processor_microseconds();

  for (int frame = 0; frame < frames; frame++, troupe->frame++) {
    for (int i = 0; i < TEAM; i++) {
      mien_character_advance(troupe->characters[i], troupe->frame * FRAME_MICROSECONDS);
      /* A new value comes before the spring has rested at the last. */
      if (troupe->hud_use == HUD_MOVING && troupe->frame % 20 == 0)
        show_progress(troupe->characters[i], troupe->frame % 40 == 0 ? 0.55 : 0.75);
      draw(troupe, i, side);
    }
  }
  return (processor_microseconds() - start) / frames / TEAM;
}

static void
print_speed(const char *face, HudUse hud_use, int side)
{
  Troupe baseline = troupe_new(face, hud_use, side);
  Troupe contender = troupe_new(face, hud_use, side);
  double ratios[ROUNDS];
  double times[ROUNDS];

  for (int round = 0; round < ROUNDS; round++) {
    times[round] = time_frames(&contender, draw_with_source, side);
    ratios[round] = time_frames(&baseline, draw_with_cairo, side) / times[round];
  }
  g_print(" %.1fx (%.0f) |", median(ratios, ROUNDS), median(times, ROUNDS));
  troupe_clear(&baseline);
  troupe_clear(&contender);
}

/* Frames from the first seconds of each of the team. */
static GPtrArray *
record_scenes(const char *face, int side)
{
  GPtrArray *scenes = g_ptr_array_new_with_free_func((GDestroyNotify)mien_scene_free);

  for (int i = 0; i < TEAM; i++) {
    g_autoptr(MienCharacter) character = team_character(i, face, FALSE);

    for (gint64 frame = 0; frame < RECORDED_FRAMES; frame++) {
      MienScene *scene = mien_scene_new();

      mien_character_advance(character, frame * RECORDED_MICROSECONDS);
      mien_character_compose(character, (MienView){ side, 1, 0 }, scene);
      g_ptr_array_add(scenes, scene);
    }
  }
  return scenes;
}

static void
print_raster_speed(const char *face, int side)
{
  g_autoptr(GPtrArray) scenes = record_scenes(face, side);
  g_autoptr(cairo_surface_t) surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, side, side);
  g_autoptr(cairo_t) cr = cairo_create(surface);
  g_autofree guint32 *words = g_new(guint32, ((gsize)side * (gsize)side));
  double ratios[ROUNDS];
  double times[ROUNDS];

  for (int round = 0; round < ROUNDS; round++) {
    double start = processor_microseconds();

    for (guint i = 0; i < scenes->len; i++)
      mien_pixel_sink_draw(scenes->pdata[i], (MienPixels){ words, side, side, (gsize)side },
                           mien_span_fastest_kernels());

    double middle = processor_microseconds();
    for (guint i = 0; i < scenes->len; i++) {
      cairo_set_operator(cr, CAIRO_OPERATOR_CLEAR);
      cairo_paint(cr);
      mien_cairo_draw_scene(cr, scenes->pdata[i], 0, 0);
    }
    times[round] = (middle - start) / scenes->len;
    ratios[round] = (processor_microseconds() - middle) / (middle - start);
  }
  g_print(" %.1fx (%.0f) |", median(ratios, ROUNDS), median(times, ROUNDS));
}

static double
premultiplied(const MienImage *image, int x, int y, int channel)
{
  const guint8 *pixel = mien_image_pixel(image, x, y);

  return channel == 3 ? pixel[3] : pixel[channel] * pixel[3] / 255.0;
}

static double
mean_error(const MienImage *image, const MienImage *reference)
{
  double total = 0;

  for (int i = 0; i < image->width * image->height * MIEN_PIXEL_BYTES; i++) {
    int channel = i % MIEN_PIXEL_BYTES;
    int x = i / MIEN_PIXEL_BYTES % image->width;
    int y = i / MIEN_PIXEL_BYTES / image->width;
    double sum = 0;

    for (int sample = 0; sample < SUPERSAMPLING * SUPERSAMPLING; sample++)
      sum += premultiplied(reference, x * SUPERSAMPLING + sample % SUPERSAMPLING,
                           y * SUPERSAMPLING + sample / SUPERSAMPLING, channel);
    total += fabs(sum / SUPERSAMPLING / SUPERSAMPLING - premultiplied(image, x, y, channel));
  }
  return total / image->width / image->height / MIEN_PIXEL_BYTES;
}

static void
print_errors(const char *face, int side)
{
  double ours = 0;
  double cairos = 0;

  for (int i = 0; i < TEAM; i++) {
    g_autoptr(MienCharacter) character = team_character(i, face, i >= TEAM / 2);
    const MienScene *scene = mien_character_scene(character, (MienView){ side, 1, 0 });
    g_autoptr(MienImage) reference = scene_through_cairo(scene, SUPERSAMPLING);
    g_autoptr(MienImage) by_cairo = scene_through_cairo(scene, 1);
    g_autoptr(MienImage) by_pixels = mien_pixel_sink_render(scene, 1, NULL);

    ours += mean_error(by_pixels, reference) / TEAM;
    cairos += mean_error(by_cairo, reference) / TEAM;
  }
  g_print(" %.2f (%.2f) |", ours, cairos);
}

static void
print_speeds(void)
{
  g_print("| Speed over Cairo (microseconds a frame) | 32 px | 64 | 128 | 256 | 512 |\n"
          "|---|---|---|---|---|---|\n");
  for (gsize row = 0; row < G_N_ELEMENTS(HUD_LABELS) * G_N_ELEMENTS(FACES); row++) {
    HudUse hud_use = (HudUse)(row / G_N_ELEMENTS(FACES));
    const char *face = FACES[row % G_N_ELEMENTS(FACES)];

    g_print("| %s%s |", face, HUD_LABELS[hud_use]);
    for (gsize i = 0; i < G_N_ELEMENTS(SIDES); i++)
      print_speed(face, hud_use, SIDES[i]);
    g_print("\n");
  }
}

static void
print_raster_speeds(void)
{
  g_print("| Raster alone: speed over Cairo (microseconds) | 32 px | 64 | 128 | 256 | 512 |\n"
          "|---|---|---|---|---|---|\n");
  for (gsize row = 0; row < G_N_ELEMENTS(FACES); row++) {
    g_print("| %s |", FACES[row]);
    for (gsize i = 0; i < G_N_ELEMENTS(SIDES); i++)
      print_raster_speed(FACES[row], SIDES[i]);
    g_print("\n");
  }
}

static void
print_accuracy(void)
{
  g_print("\n| Mean error of 255 (Cairo's) | 32 px | 64 | 128 |\n|---|---|---|---|\n");
  for (gsize row = 0; row < G_N_ELEMENTS(FACES); row++) {
    g_print("| %s |", FACES[row]);
    for (int side = 32; side <= 128; side *= 2)
      print_errors(FACES[row], side);
    g_print("\n");
  }
}

/* An argument of `speed`, `raster` or `accuracy` runs that part alone. */
int
main(int count, char **arguments)
{
  if (count < 2 || g_str_equal(arguments[1], "speed"))
    print_speeds();
  if (count < 2 || g_str_equal(arguments[1], "raster"))
    print_raster_speeds();
  if (count < 2 || g_str_equal(arguments[1], "accuracy"))
    print_accuracy();
  return EXIT_SUCCESS;
}
