/* Times Live2D frames against Cairo. The arguments are folders that hold models. */
#include <mien/mien-character.h>
#include <stdio.h>
#include <stdlib.h>

#include "../support/posed-model.h"
#include "cairo-triangles.h"
#include "formats/cairo-sink.h"
#include "heap.h"
#include "measure.h"
#include "raster/pixel-sink.h"
#include "scene/node.h"

#define SIDE 512
#define ROUNDS 9
#define FRAMES 4
#define AVATAR_SIDE 48
#define ENLARGEMENT 32
#define PORTRAIT_FRAMES 121
/* How far a parameter swings, as a share of the way to each of its ends. */
#define SWING 0.6

typedef struct {
  PosedModel *model;
  MienBox view;
  MienScene *scene;
  MienPixels pixels;
  CairoTriangles *painter;
  cairo_t *cr;
} Race;

/* Each parameter swings at a pace of its own. */
static void
move(PosedModel *model, int frame)
{
  for (guint i = 0; i < model->rig->parameter_count; i++) {
    const MienRigParameter *parameter = &model->rig->parameters[i];
    double swing = SWING * sin(frame * (0.1 + 0.013 * (i % 17)));

    model->values[i] =
        mien_lerp(parameter->initial, swing > 0 ? parameter->max : parameter->min, fabs(swing));
  }
}

static void
draw_with_mien(const Race *race)
{
  mien_pixel_sink_draw(race->scene, race->pixels, mien_span_fastest_kernels());
}

static void
draw_with_cairo(const Race *race)
{
  MienNodeRange nodes = mien_scene_nodes(race->scene);

  cairo_triangles_paint(race->painter, race->cr,
                        mien_scene_meshes(race->scene, mien_node_range_next(&nodes, NULL)));
  if (cairo_status(race->cr) != CAIRO_STATUS_SUCCESS)
    g_error("the baseline failed: %s", cairo_status_to_string(cairo_status(race->cr)));
}

/* In milliseconds a frame. */
static double
time_frames(const Race *race, int round, void (*draw)(const Race *race))
{
  double start = processor_microseconds();

  for (int frame = round * FRAMES; frame < (round + 1) * FRAMES; frame++) {
    move(race->model, frame);
    posed_model_write(race->model, race->view, SIDE, race->scene);
    draw(race);
  }
  return (processor_microseconds() - start) / FRAMES / 1000;
}

static void
print_race(PosedModel *model, MienBox view)
{
  g_autoptr(MienScene) scene = mien_scene_new();

  posed_model_write(model, view, SIDE, scene);

  int width = (int)mien_scene_width(scene);
  int height = (int)mien_scene_height(scene);
  g_autofree guint32 *words = g_new(guint32, (gsize)width * (gsize)height);
  g_autoptr(CairoTriangles) painter = cairo_triangles_new(model->textures);
  g_autoptr(cairo_surface_t) surface =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  g_autoptr(cairo_t) cr = cairo_create(surface);
  const Race race = { model, view, scene, { words, width, height, (gsize)width }, painter, cr };
  double ours[ROUNDS];
  double theirs[ROUNDS];
  double ratios[ROUNDS];

  for (int round = 0; round < ROUNDS; round++) {
    ours[round] = time_frames(&race, round, draw_with_mien);
    theirs[round] = time_frames(&race, round, draw_with_cairo);
    ratios[round] = theirs[round] / ours[round];
  }
  printf(" %.1f× (%.2f, %.0f) |", median(ratios, ROUNDS), median(ours, ROUNDS),
         median(theirs, ROUNDS));
}

/* A square at the top of the figure, a little wider than the figure is on average. */
static MienBox
head_box(PosedModel *model)
{
  g_autoptr(MienScene) scene = mien_scene_new();
  MienBox canvas = model->rig->canvas;
  MienBox figure = MIEN_BOX_EMPTY;
  double area = 0;
  double moment = 0;

  posed_model_write(model, canvas, SIDE, scene);

  g_autoptr(MienImage) image = mien_pixel_sink_render(scene, 1, NULL);
  for (int y = 0; y < image->height; y++) {
    for (int x = 0; x < image->width; x++) {
      if (mien_image_pixel(image, x, y)[3] < 128)
        continue;
      mien_box_add(&figure, mien_point(x, y), 0.5);
      area++;
      moment += x;
    }
  }

  double unit = (canvas.bottom - canvas.top) / image->height;
  double side = 1.5 * area / (figure.bottom - figure.top) * unit;
  double left = canvas.left + moment / area * unit - side / 2;
  double top = canvas.top + figure.top * unit;
  return (MienBox){ left, top, left + side, top + side };
}

static guint
count_triangles(const MienMeshSet *set)
{
  guint count = 0;

  for (guint i = 0; i < set->mesh_count; i++)
    count += set->meshes[i].index_count / 3;
  return count;
}

/* Of the premultiplied channels, against a large picture that is averaged down. */
static double
measure_error(MienCharacter *character, const guint32 *small)
{
  const int side = AVATAR_SIDE * ENLARGEMENT;
  g_autofree guint32 *large = g_new(guint32, (gsize)side * (gsize)side);
  double error = 0;

  mien_character_draw_pixels(character, large, side, (gsize)side * sizeof *large, ENLARGEMENT);
  for (int i = 0; i < 4 * AVATAR_SIDE * AVATAR_SIDE; i++) {
    int first = (i / 4 / AVATAR_SIDE * side + i / 4 % AVATAR_SIDE) * ENLARGEMENT;
    int shift = i % 4 * 8;
    double sum = 0;

    for (int j = 0; j < ENLARGEMENT * ENLARGEMENT; j++)
      sum += large[first + j / ENLARGEMENT * side + j % ENLARGEMENT] >> shift & 0xff;
    error += fabs(round(sum / (ENLARGEMENT * ENLARGEMENT)) - (small[i / 4] >> shift & 0xff));
  }
  return error / (4 * AVATAR_SIDE * AVATAR_SIDE);
}

/* `heap` is its size before the load. */
static void
print_portrait(MienPackage *package, double heap)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  guint32 words[AVATAR_SIDE * AVATAR_SIDE];
  double times[PORTRAIT_FRAMES];

  mien_character_set_package(character, package, NULL);
  for (int frame = 0; frame < PORTRAIT_FRAMES; frame++) {
    double start = processor_microseconds();

    mien_character_advance(character, frame * G_USEC_PER_SEC / 60);
    mien_character_draw_pixels(character, words, AVATAR_SIDE, AVATAR_SIDE * sizeof *words, 1);
    times[frame] = (processor_microseconds() - start) / 1000;
  }

  double kept = heap_megabytes() - heap;
  printf(" %.2f, %.0f, %.2f |", median(times, PORTRAIT_FRAMES), kept,
         measure_error(character, words));
}

static void
print_model(const char *manifest)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *folder = g_path_get_dirname(manifest);
  g_autofree char *name = g_path_get_basename(folder);
  double before = heap_megabytes();
  double start = processor_microseconds();
  g_autoptr(PosedModel) model = posed_model_load(manifest, &error);

  if (!model) {
    g_printerr("%s\n", error->message);
    exit(EXIT_FAILURE);
  }
  printf("| %s | %u | %.0f | %.0f |", name, count_triangles(model->rig->meshes),
         (processor_microseconds() - start) / 1000, heap_megabytes() - before);
  print_portrait(model->package, before);

  MienBox head = head_box(model);
  print_race(model, model->rig->canvas);
  print_race(model, head);
  printf("\n");
}

int
main(int argc, char **argv)
{
  g_autoptr(GPtrArray) manifests = g_ptr_array_new_with_free_func(g_free);

  for (int i = 1; i < argc; i++)
    posed_model_find(argv[i], manifests);
  printf("| Speed over Cairo (ms a frame: Mien, Cairo) | Triangles | Load, ms | MB "
         "| 48 px portrait: ms, MB, error | Whole canvas | Head and shoulders "
         "|\n|---|---|---|---|---|---|---|\n");
  for (guint i = 0; i < manifests->len; i++)
    print_model(manifests->pdata[i]);
  return EXIT_SUCCESS;
}
