#include "scene/gradient.h"

gboolean
mien_gradient_invert(const MienGradient *gradient, MienMatrix *inverse)
{
  const MienMatrix *m = &gradient->matrix;

  *inverse = mien_matrix_invert(m);
  return isnormal(m->xx * m->yy - m->xy * m->yx) && isfinite(inverse->x0) && isfinite(inverse->y0);
}

MienPoint
mien_gradient_end(const MienGradient *gradient)
{
  const MienMatrix *m = &gradient->matrix;
  /* The bands run along the matrix's y axis, so this takes from its x axis the part along them. */
  double along = (m->xx * m->xy + m->yx * m->yy) / (m->xy * m->xy + m->yy * m->yy);

  return mien_point(m->x0 + m->xx - along * m->xy, m->y0 + m->yx - along * m->yy);
}

gboolean
mien_gradient_is_round(const MienGradient *gradient)
{
  const MienMatrix *m = &gradient->matrix;

  return (m->xx == m->yy && m->xy == -m->yx) || (m->xx == -m->yy && m->xy == m->yx);
}

MienColor
mien_gradient_mean(const MienGradient *gradient)
{
  const MienStop *stops = gradient->stops;
  guint last = gradient->stop_count - 1;
  MienColor mean = { 0 };

  for (guint i = 0; i <= last; i++) {
    double from = i > 0 ? (stops[i - 1].offset + stops[i].offset) / 2 : 0;
    double to = i < last ? (stops[i].offset + stops[i + 1].offset) / 2 : 1;

    if (to > 0)
      mean = mien_color_mix(mean, mien_color_unpack(stops[i].color), (to - from) / to);
  }
  return mean;
}
