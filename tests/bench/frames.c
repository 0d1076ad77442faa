/* Whole frames through the pixel sink and through Cairo. docs/performance.md has the method. */
#include <mien/mien.h>
#include <stdlib.h>
#include <time.h>

#include "character/character-private.h"
#include "paint/cairo-output.h"
#include "paint/cairo-sink.h"
#include "paint/pixel-sink.h"

#define CAST 16
#define ROUNDS 9
#define FRAME_MICROSECONDS 16667
#define SUPERSAMPLING 8

static const char *const FACES[] = { "cute", "eyes", "line" };
static const char *const STATES[] = { "idle",         "listening", "thinking", "working",
                                      "waiting_user", "speaking",  "success",  "error" };
static const int SIDES[] = { 32, 64, 128, 256, 512 };

typedef struct {
  MienCharacter *characters[CAST];
  cairo_t *cr; /* on an image of its own */
  gint64 now;
} Stage;

typedef void DrawFunc(MienCharacter *character, cairo_t *cr, int side);

static MienCharacter *
cast_character(int index, const char *face, gboolean has_hud)
{
  g_autofree char *key = g_strdup_printf("agent-%d", index);
  g_autoptr(MienLook) look = mien_look_new_for_key(key, NULL);
  g_autoptr(MienHud) hud = mien_hud_new_from_json("{\"kind\":\"progress\",\"value\":0.65}", NULL);

  mien_look_set_face(look, face, NULL);

  MienCharacter *character = mien_character_new(look);
  mien_character_set_state(character, STATES[index % (int)G_N_ELEMENTS(STATES)], NULL);
  mien_character_end_state_after(character, MIEN_NEVER);
  mien_character_set_hud(character, has_hud ? hud : NULL, NULL);
  return character;
}

static Stage
stage_new(const char *face, gboolean has_hud, int side)
{
  g_autoptr(cairo_surface_t) surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, side, side);
  Stage stage = { .cr = cairo_create(surface) };

  for (int i = 0; i < CAST; i++)
    stage.characters[i] = cast_character(i, face, has_hud);
  return stage;
}

static void
stage_clear(Stage *stage)
{
  for (int i = 0; i < CAST; i++)
    g_object_unref(stage->characters[i]);
  cairo_destroy(stage->cr);
}

static void
draw_with_cairo(MienCharacter *character, cairo_t *cr, int side)
{
  cairo_set_operator(cr, CAIRO_OPERATOR_CLEAR);
  cairo_paint(cr);
  mien_character_draw(character, cr, 0, 0, side);
}

static void
draw_with_pixels(MienCharacter *character, cairo_t *cr, int side)
{
  cairo_surface_t *surface = cairo_get_target(cr);

  mien_character_draw_pixels(character, (void *)cairo_image_surface_get_data(surface), side,
                             (gsize)cairo_image_surface_get_stride(surface), 1);
}

static double
processor_microseconds(void)
{
  struct timespec time;

  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

/* Returns the microseconds that one character's frame takes. */
static double
time_frames(Stage *stage, DrawFunc *draw, int side)
{
  int frames = side > 128 ? 3 : 10;
  double start = processor_microseconds();

  for (int frame = 0; frame < frames; frame++) {
    stage->now += FRAME_MICROSECONDS;
    for (int i = 0; i < CAST; i++) {
      mien_character_advance(stage->characters[i], stage->now);
      draw(stage->characters[i], stage->cr, side);
    }
  }
  return (processor_microseconds() - start) / frames / CAST;
}

static int
compare_numbers(const void *a, const void *b)
{
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double
median(double *rounds)
{
  qsort(rounds, ROUNDS, sizeof *rounds, compare_numbers);
  return rounds[ROUNDS / 2];
}

static void
print_speed(const char *face, gboolean has_hud, int side)
{
  Stage baseline = stage_new(face, has_hud, side);
  Stage contender = stage_new(face, has_hud, side);
  double ratios[ROUNDS];
  double times[ROUNDS];

  for (int round = 0; round < ROUNDS; round++) {
    times[round] = time_frames(&contender, draw_with_pixels, side);
    ratios[round] = time_frames(&baseline, draw_with_cairo, side) / times[round];
  }
  g_print(" %.1fx (%.0f) |", median(ratios), median(times));
  stage_clear(&baseline);
  stage_clear(&contender);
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

  for (int i = 0; i < CAST; i++) {
    g_autoptr(MienCharacter) character = cast_character(i, face, i >= CAST / 2);
    const MienScene *scene = mien_character_scene(character, (MienView){ side, 1 }, NULL);
    g_autoptr(MienImage) reference = mien_cairo_render_image(scene, SUPERSAMPLING, NULL);
    g_autoptr(MienImage) by_cairo = mien_cairo_render_image(scene, 1, NULL);
    g_autoptr(MienImage) by_pixels = mien_pixel_sink_render(scene, 1, NULL);

    ours += mean_error(by_pixels, reference) / CAST;
    cairos += mean_error(by_cairo, reference) / CAST;
  }
  g_print(" %.2f (%.2f) |", ours, cairos);
}

static void
print_speeds(void)
{
  g_print("| Speed over Cairo (microseconds a frame) | 32 px | 64 | 128 | 256 | 512 |\n"
          "|---|---|---|---|---|---|\n");
  for (gsize row = 0; row < 2 * G_N_ELEMENTS(FACES); row++) {
    gboolean has_hud = row < G_N_ELEMENTS(FACES);
    const char *face = FACES[row % G_N_ELEMENTS(FACES)];

    g_print("| %s%s |", face, has_hud ? ", progress HUD" : "");
    for (gsize i = 0; i < G_N_ELEMENTS(SIDES); i++)
      print_speed(face, has_hud, SIDES[i]);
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

/* An argument of `speed` or `accuracy` runs that part alone. */
int
main(int count, char **arguments)
{
  if (count < 2 || g_str_equal(arguments[1], "speed"))
    print_speeds();
  if (count < 2 || g_str_equal(arguments[1], "accuracy"))
    print_accuracy();
  return EXIT_SUCCESS;
}
