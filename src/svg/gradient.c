#include "svg/gradient.h"

#include "base/limit.h"

#define COLOR_TOLERANCE (2 / 255.0)
/* As a share of the radius. */
#define FOCUS_TOLERANCE 0.01
/* More are sampled down to this many before any is weighed. */
#define MOST_STOPS_WEIGHED 256

#define STOP(stops, index) g_array_index(stops, SvgStop, index)

/* The line of a linear gradient, or the focus and the centre of a radial one. */
typedef struct {
  double from_x, from_y, to_x, to_y, radius;
  gboolean is_radial;
} Geometry;

static Geometry
get_geometry(cairo_pattern_t *gradient)
{
  Geometry g = { .is_radial = cairo_pattern_get_type(gradient) == CAIRO_PATTERN_TYPE_RADIAL };

  if (g.is_radial)
    cairo_pattern_get_radial_circles(gradient, &g.from_x, &g.from_y, NULL, &g.to_x, &g.to_y,
                                     &g.radius);
  else
    cairo_pattern_get_linear_points(gradient, &g.from_x, &g.from_y, &g.to_x, &g.to_y);
  return g;
}

GArray *
svg_gradient_stops(cairo_pattern_t *gradient)
{
  GArray *stops = g_array_new(FALSE, FALSE, sizeof(SvgStop));
  SvgStop stop;

  while (cairo_pattern_get_color_stop_rgba(gradient, (int)stops->len, &stop.offset, &stop.color.red,
                                           &stop.color.green, &stop.color.blue,
                                           &stop.color.alpha) == CAIRO_STATUS_SUCCESS)
    g_array_append_val(stops, stop);
  return stops;
}

MienMatrix
svg_gradient_matrix(cairo_pattern_t *gradient)
{
  cairo_matrix_t m;

  cairo_pattern_get_matrix(gradient, &m);
  cairo_matrix_invert(&m);
  return (MienMatrix){ m.xx, m.yx, m.xy, m.yy, m.x0, m.y0 };
}

double
svg_gradient_offset_at(cairo_pattern_t *gradient, double x, double y)
{
  Geometry g = get_geometry(gradient);
  double along_x = g.to_x - g.from_x;
  double along_y = g.to_y - g.from_y;
  cairo_matrix_t matrix;

  cairo_pattern_get_matrix(gradient, &matrix);
  cairo_matrix_transform_point(&matrix, &x, &y);
  if (g.is_radial)
    return mien_length(x - g.to_x, y - g.to_y) / g.radius;
  return ((x - g.from_x) * along_x + (y - g.from_y) * along_y) /
         (along_x * along_x + along_y * along_y);
}

/* A padded gradient whose stops run from offset `first` to `last` of another. */
static cairo_pattern_t *
make(cairo_pattern_t *other, const GArray *stops, double first, double last)
{
  Geometry g = get_geometry(other);
  cairo_matrix_t matrix;
  cairo_pattern_t *gradient =
      g.is_radial ? cairo_pattern_create_radial(g.to_x, g.to_y, 0, g.to_x, g.to_y, g.radius * last)
                  : cairo_pattern_create_linear(
                        mien_lerp(g.from_x, g.to_x, first), mien_lerp(g.from_y, g.to_y, first),
                        mien_lerp(g.from_x, g.to_x, last), mien_lerp(g.from_y, g.to_y, last));

  for (guint i = 0; i < stops->len; i++) {
    MienColor color = STOP(stops, i).color;

    cairo_pattern_add_color_stop_rgba(gradient, (STOP(stops, i).offset - first) / (last - first),
                                      color.red, color.green, color.blue, color.alpha);
  }
  cairo_pattern_get_matrix(other, &matrix);
  cairo_pattern_set_matrix(gradient, &matrix);
  return gradient;
}

cairo_pattern_t *
svg_gradient_make_opaque(cairo_pattern_t *gradient)
{
  g_autoptr(GArray) stops = svg_gradient_stops(gradient);

  for (guint i = 0; i < stops->len; i++)
    STOP(stops, i).color.alpha = 1;
  return make(gradient, stops, 0, 1);
}

static cairo_pattern_t *
make_flat(const GArray *stops)
{
  MienColor mean = { 0 };

  for (guint i = 0; i < stops->len; i++)
    mean = mien_color_mix(mean, STOP(stops, i).color, 1.0 / (i + 1));
  return cairo_pattern_create_rgba(mean.red, mean.green, mean.blue, mean.alpha);
}

/* Writes the stops out again for each whole period from `first` to `last`. */
static GArray *
unroll(const GArray *stops, int first, int last, gboolean reflects)
{
  GArray *all = g_array_new(FALSE, FALSE, sizeof(SvgStop));

  for (int period = first; period < last; period++) {
    gboolean is_mirrored = reflects && period % 2 != 0;

    for (guint i = 0; i < stops->len; i++) {
      SvgStop stop = STOP(stops, is_mirrored ? stops->len - 1 - i : i);

      stop.offset = period + (is_mirrored ? 1 - stop.offset : stop.offset);
      g_array_append_val(all, stop);
    }
  }
  return all;
}

/* How much the color at a stop would change without it. */
static double
weigh_stop(const SvgStop *stop)
{
  double span = stop[1].offset - stop[-1].offset;

  if (span <= 0)
    return 0;

  MienColor own = stop->color;
  MienColor mix =
      mien_color_mix(stop[-1].color, stop[1].color, (stop->offset - stop[-1].offset) / span);
  return fmax(fmax(fabs(mix.red - own.red), fabs(mix.green - own.green)),
              fmax(fabs(mix.blue - own.blue), fabs(mix.alpha - own.alpha)));
}

/* Drops the stops that matter least. Returns whether none of them mattered. */
static gboolean
thin_out(GArray *stops)
{
  guint count = stops->len;
  gboolean is_exact = count <= MOST_STOPS_WEIGHED;

  if (!is_exact) {
    for (guint i = 0; i < MOST_STOPS_WEIGHED; i++)
      STOP(stops, i) = STOP(stops, (gsize)i * (count - 1) / (MOST_STOPS_WEIGHED - 1));
    g_array_set_size(stops, MOST_STOPS_WEIGHED);
  }
  while (stops->len > MIEN_MAX_GRADIENT_STOPS) {
    double least = HUGE_VAL;
    guint lightest = 1;

    for (guint i = 1; i + 1 < stops->len; i++) {
      double weight = weigh_stop(&STOP(stops, i));

      if (weight < least) {
        least = weight;
        lightest = i;
      }
    }
    is_exact &= least <= COLOR_TOLERANCE;
    g_array_remove_index(stops, lightest);
  }
  return is_exact;
}

cairo_pattern_t *
svg_gradient_fit(cairo_pattern_t *gradient, MienBox box, gboolean *is_exact)
{
  g_autoptr(GArray) stops = svg_gradient_stops(gradient);
  cairo_extend_t extend = cairo_pattern_get_extend(gradient);
  Geometry g = get_geometry(gradient);
  double first = g.is_radial ? 0 : HUGE_VAL;
  double last = -HUGE_VAL;

  for (int i = 0; i < 4; i++) {
    MienPoint corner = mien_box_corner(box, i);
    double offset = svg_gradient_offset_at(gradient, corner.x, corner.y);

    first = fmin(first, floor(offset + 1e-3));
    last = fmax(last, ceil(offset - 1e-3));
  }
  *is_exact = TRUE;
  if (stops->len < 2 || !isfinite(last - first))
    return make_flat(stops);

  if (extend == CAIRO_EXTEND_PAD) {
    first = 0;
    last = 1;
  } else if (fmax(last - first, 1) * stops->len > MOST_STOPS_WEIGHED || fabs(first) > 1e6) {
    *is_exact = FALSE;
    return make_flat(stops);
  } else {
    g_autoptr(GArray) once = g_steal_pointer(&stops);

    last = fmax(last, first + 1);
    stops = unroll(once, (int)first, (int)last, extend == CAIRO_EXTEND_REFLECT);
  }
  *is_exact = thin_out(stops) &&
              (!g.is_radial ||
               mien_length(g.to_x - g.from_x, g.to_y - g.from_y) <= FOCUS_TOLERANCE * g.radius);
  return make(gradient, stops, first, last);
}
