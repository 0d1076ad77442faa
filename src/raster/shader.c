#include "raster/shader.h"

#include "raster/span.h"

/* Shades to a pixel. A steeper gradient is as hard an edge, and its squares would overflow. */
#define STEEPEST 1e9

static int
first_shade_from(float offset)
{
  int shade = (int)(CLAMP(offset, 0, 1) * MIEN_LAST_SHADE);

  return shade + ((float)shade / MIEN_LAST_SHADE < offset);
}

static void
fill_shades(MienShader *shader, MienExtent shades, guint32 color)
{
  for (int i = shades.first; i < shades.end; i++)
    shader->shades[i] = color;
}

static void
find_shades(MienShader *shader, const MienGradient *gradient, float opacity,
            const MienSpanKernels *kernels)
{
  const MienStop *stop = gradient->stops;
  /* Where two stops make an edge at an end, the outer one goes on past that end. */
  MienExtent shades = { 0, MAX(first_shade_from(stop->offset), 1) };

  fill_shades(shader, shades, mien_pixel_premultiply(stop->color, opacity));
  for (; stop + 1 < gradient->stops + gradient->stop_count; stop++) {
    shades = (MienExtent){ shades.end, MAX(first_shade_from(stop[1].offset), shades.end) };
    kernels->ramp(shader->shades, shades, stop, opacity);
  }
  fill_shades(shader, (MienExtent){ shades.end, MIEN_LAST_SHADE + 1 },
              mien_pixel_premultiply(stop->color, opacity));
}

static MienPoint
step_in_shades(double x, double y, double scale)
{
  return mien_point(mien_clamp(MIEN_LAST_SHADE * x / scale, -STEEPEST, STEEPEST),
                    mien_clamp(MIEN_LAST_SHADE * y / scale, -STEEPEST, STEEPEST));
}

void
mien_shader_init(MienShader *shader, const MienPaint *paint, float opacity, MienViewport viewport,
                 const MienSpanKernels *kernels)
{
  MienGradient storage;
  const MienGradient *gradient = mien_paint_gradient(paint, &storage);
  MienPoint origin = mien_point(gradient->matrix.x0, gradient->matrix.y0);
  MienMatrix inverse;

  /* A scene holds no gradient that lacks an inverse. */
  mien_gradient_invert(gradient, &inverse);
  find_shades(shader, gradient, opacity, kernels);
  shader->is_radial = gradient->is_radial;
  shader->origin =
      mien_point(origin.x * viewport.scale_x, origin.y * viewport.scale_y - viewport.top);
  shader->across = step_in_shades(inverse.xx, inverse.yx, viewport.scale_x);
  shader->down = step_in_shades(inverse.xy, inverse.yy, viewport.scale_y);
}
