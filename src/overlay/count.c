#include "overlay/count.h"

#include <string.h>

#include "scene/path-data.h"

#define MOST 99
/* Under these sizes there is room for one digit, and for only a dot. */
#define LEAST_SIZE_FOR_TWO 28
#define LEAST_SIZE_FOR_ONE 20

/* As shares of the view. A small pill has some pixels more, since its digits cannot shrink. */
#define HEIGHT 0.26
#define SMALL_HEIGHT 0.232
#define SMALL_EXTRA_PIXELS 5.5
#define DOT_HEIGHT 0.36
#define GAP 0.034
/* The digits' height as a share of the pill's, and then shares of that. */
#define DIGIT_HEIGHT 0.55
#define DIGIT_WIDTH 0.68
#define PEN 0.185
#define TRACKING 0.13
#define PADDING 0.35

/* It holds 4.5:1 against white, and 3:1 against a dark page. */
static const MienColor RED = MIEN_COLOR_HEX(0xdc2f2a);
static const MienColor WHITE = MIEN_COLOR_HEX(0xffffff);

/* The middle of each stroke, in a square of this side. Straight strokes keep to its edges and its
 * middle, which fall on whole pixels. */
#define GLYPH_SIDE 12.0
static const char SYMBOLS[] = "0123456789+";
static const char *const OUTLINES[] = {
  "M0 4.4C0 1.5 2.2 0 6 0S12 1.5 12 4.4V7.6C12 10.5 9.8 12 6 12S0 10.5 0 7.6Z",
  "M0 2.6L12 0V12",
  "M.3 2.6C.8 .9 3 0 6 0C9.6 0 11.7 1.3 11.7 3.3C11.7 6.4 4 8 .3 12H12",
  "M.5 1.8C1.5 .6 3.4 0 6 0C9.4 0 11.4 1.1 11.4 2.9S9 5.8 5.4 5.8C9.6 5.8 12 6.9 12 8.9"
  "S9.6 12 6 12C3.2 12 1 11.3 0 10",
  "M9 12V0L-.6 8.2H12.6",
  "M11 0H1.6L.6 5.6C2 4.8 3.8 4.3 6 4.3C9.8 4.3 12 5.8 12 8.1S9.6 12 6 12C3.2 12 1.2 11.3 .2 10.1",
  "M10.6 .9C9.6 .3 8.2 0 6.6 0C2.2 0 0 2.2 0 6V8.2C0 10.6 2.4 12 6 12S12 10.6 12 8.4"
  "S9.6 4.8 6 4.8S0 6.2 0 8.2",
  "M0 0H12L4 12",
  "M6 5.8C2.6 5.8 .6 4.7 .6 2.9S2.6 0 6 0S11.4 1.1 11.4 2.9S9.4 5.8 6 5.8"
  "C2.2 5.8 0 7 0 8.9S2.2 12 6 12S12 10.8 12 8.9S9.8 5.8 6 5.8Z",
  "M1.4 11.1C2.4 11.7 3.8 12 5.4 12C9.8 12 12 9.8 12 6V3.8C12 1.4 9.6 0 6 0S0 1.4 0 3.6"
  "S2.4 7.2 6 7.2S12 5.8 12 3.8",
  "M0 6H12M6 0V12",
};

static MienPathView
glyph_of(char symbol)
{
  static MienPath *paths[G_N_ELEMENTS(OUTLINES)];
  static gsize is_ready;

  if (g_once_init_enter(&is_ready)) {
    for (gsize i = 0; i < G_N_ELEMENTS(OUTLINES); i++)
      paths[i] = mien_path_parse(OUTLINES[i], NULL);
    g_once_init_leave(&is_ready, 1);
  }
  return mien_path_view(paths[strchr(SYMBOLS, symbol) - SYMBOLS]);
}

void
mien_count_init(MienCount *count)
{
  mien_crossfade_init(&count->fade, NULL, NULL);
}

void
mien_count_clear(MienCount *count)
{
  mien_crossfade_clear(&count->fade);
}

void
mien_count_show(MienCount *count, const MienSettings *settings, double now, gboolean snap)
{
  /* NOLINTNEXTLINE(performance-no-int-to-ptr): it is only compared and turned back. */
  mien_crossfade_choose(&count->fade, GUINT_TO_POINTER(MIN(settings->count, MOST + 1)), now, snap);
  count->is_left = settings->right_to_left;
}

double
mien_count_presence(const MienCount *count, double now)
{
  double presence = 0;

  for (guint i = 0; i < mien_crossfade_count(&count->fade, now); i++) {
    MienShare share = mien_crossfade_share(&count->fade, i, now);

    presence += share.item ? share.weight : 0;
  }
  return fmin(presence, 1);
}

typedef struct {
  char text[4];
} Label;

static Label
label_of(guint number, guint most)
{
  Label label = { "" };

  if (number > 0 && most > 0)
    g_snprintf(label.text, sizeof label.text, number > most ? "%u+" : "%u", MIN(number, most));
  return label;
}

void
mien_count_write(guint number, GString *text)
{
  if (number > 0)
    g_string_append_printf(text, " [%s]", label_of(number, MOST).text);
}

/* Lengths are in device pixels. Heights are odd, so that a row of pixels runs through the middle.
 */
typedef struct {
  double scale, side;
  guint most;
  double height, gap;
  double digit_height, digit_width, tracking, pen;
} Metrics;

static double
nearest_odd(double value)
{
  return 2 * floor(value / 2) + 1;
}

static Metrics
measure(MienView view)
{
  double scale = view.scale > 0 ? view.scale : 1;
  double size = view.size;
  gboolean is_dot = size < LEAST_SIZE_FOR_ONE;
  double height =
      nearest_odd(scale * (is_dot ? DOT_HEIGHT * size
                                  : fmax(HEIGHT * size, SMALL_HEIGHT * size + SMALL_EXTRA_PIXELS)));
  double digits = nearest_odd(DIGIT_HEIGHT * height);
  guint most = size < LEAST_SIZE_FOR_TWO ? 9 : MOST;

  return (Metrics){
    .scale = scale,
    .side = size * scale,
    .most = is_dot ? 0 : most,
    .height = height,
    .gap = fmax(GAP * size, 1) * scale,
    .digit_height = digits,
    .digit_width = round(DIGIT_WIDTH * digits),
    .tracking = fmax(round(TRACKING * digits), 1),
    .pen = PEN * digits,
  };
}

static double
symbol_width(const Metrics *metrics, char symbol)
{
  if (symbol == '1')
    return round(0.6 * metrics->digit_width);
  return symbol == '+' ? nearest_odd(0.85 * metrics->digit_width) : metrics->digit_width;
}

static double
label_width(const Metrics *metrics, const Label *label)
{
  double width = -metrics->tracking;

  for (const char *symbol = label->text; *symbol; symbol++)
    width += symbol_width(metrics, *symbol) + metrics->tracking;
  return width;
}

static double
pill_width(const Metrics *metrics, const Label *label)
{
  return fmax(label_width(metrics, label) + 2 * round(PADDING * metrics->digit_height),
              metrics->height);
}

typedef struct {
  Metrics metrics;
  double presence;
  double width;        /* blended over the numbers that show */
  MienMatrix to_scene; /* from device pixels, with the origin at the pill's top left */
} Pill;

/* Overshoots by a tenth on its way from 0 to 1. */
static double
pop(double presence)
{
  double rest = presence - 1;

  return 1 + rest * rest * (2.7 * rest + 1.7);
}

static Pill
place_pill(const MienCount *count, double now, MienView view)
{
  Pill pill = { .metrics = measure(view), .presence = mien_count_presence(count, now) };
  const Metrics *metrics = &pill.metrics;
  double total = G_MINDOUBLE;
  double squares = 0;

  for (guint i = 0; i < mien_crossfade_count(&count->fade, now); i++) {
    MienShare share = mien_crossfade_share(&count->fade, i, now);
    Label label = label_of(GPOINTER_TO_UINT(share.item), metrics->most);

    if (share.item) {
      pill.width += share.weight * pill_width(metrics, &label);
      total += share.weight;
      squares += share.weight * share.weight;
    }
  }
  pill.width /= total;

  /* It swells while one number gives way to another, and away from the edges of the view. */
  double scale = pop(pill.presence) + 0.25 * (total * total - squares);
  double inset = fmax(scale, 1) * pill.width / 2;
  MienPoint centre = mien_point(count->is_left ? inset : metrics->side - inset,
                                metrics->side - fmax(scale, 1) * metrics->height / 2);
  MienMatrix matrix =
      mien_matrix_move(MIEN_IDENTITY, centre.x - pill.width / 2, centre.y - metrics->height / 2);

  pill.to_scene =
      mien_matrix_then(mien_matrix_scale(matrix, scale, scale, centre),
                       (MienMatrix){ .xx = 1 / metrics->scale, .yy = 1 / metrics->scale });
  return pill;
}

double
mien_count_width(const MienCount *count, double now, MienView view)
{
  Pill pill = place_pill(count, now, view);

  return pill.presence * (pill.width + pill.metrics.gap) / pill.metrics.side;
}

static MienPathView
outline_of(const Pill *pill, double growth, MienScene *scene)
{
  MienPath *path = mien_scene_scratch(scene);
  MienBox box = { 0, 0, pill->width, pill->metrics.height };

  mien_path_add_round_box(path, mien_box_grow(box, growth), pill->metrics.height / 2 + growth);
  return mien_path_view(path);
}

void
mien_count_cut_gap(const MienCount *count, double now, MienView view, MienScene *scene)
{
  Pill pill = place_pill(count, now, view);

  mien_scene_erase(scene, outline_of(&pill, pill.metrics.gap, scene), &pill.to_scene,
                   mien_style_fill(mien_paint_flat(RED), 1));
}

static void
add_label(const Pill *pill, const Label *label, MienPath *path)
{
  const Metrics *metrics = &pill->metrics;
  /* A stroke covers whole pixels, and only the rest of its width is soft. */
  double pen = fmax(round(metrics->pen), 1);
  double own_width = pill_width(metrics, label);
  double x = floor((own_width - label_width(metrics, label)) / 2);

  for (const char *symbol = label->text; *symbol; symbol++) {
    double width = symbol_width(metrics, *symbol);
    double height = *symbol == '+' ? width : metrics->digit_height;
    MienMatrix matrix = { .xx = (width - pen) / GLYPH_SIDE, .yy = (height - pen) / GLYPH_SIDE };

    matrix = mien_matrix_move(matrix, x + pen / 2, (metrics->height - height + pen) / 2);
    mien_path_add(path, glyph_of(*symbol), &matrix);
    x += width + metrics->tracking;
  }
  /* It stretches with a pill that is on its way to another width. */
  mien_path_transform(path, 0, &(MienMatrix){ .xx = pill->width / own_width, .yy = 1 });
}

void
mien_count_draw(const MienCount *count, double now, MienView view, MienScene *scene)
{
  Pill pill = place_pill(count, now, view);

  mien_scene_draw(scene, outline_of(&pill, 0, scene), &pill.to_scene,
                  mien_style_fill(mien_paint_flat(RED), 1));
  for (guint i = 0; i < mien_crossfade_count(&count->fade, now); i++) {
    MienShare share = mien_crossfade_share(&count->fade, i, now);
    Label label = label_of(GPOINTER_TO_UINT(share.item), pill.metrics.most);
    MienPath *path = mien_scene_scratch(scene);
    /* Two numbers hardly show at once, as neither could be read. */
    double opacity = mien_smoothstep(0.4, 0.8, share.weight / pill.presence);

    add_label(&pill, &label, path);
    mien_scene_draw(scene, mien_path_view(path), &pill.to_scene,
                    mien_style_stroke(mien_paint_flat(WHITE), opacity, pill.metrics.pen));
  }
}
