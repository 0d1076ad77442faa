#include "raster/shader.h"

#include "raster/span.h"

#define LAST_SHADE (MIEN_SHADES - 1)
/* A gradient shorter than this, in a scene's units, is a hard edge. */
#define SHORTEST 1e-6

/* From 0xRRGGBBAA. */
static guint32
premultiply(guint32 color, float opacity)
{
  return mien_pixel_scale(0xff000000 | color >> 8,
                          (guint32)((float)(color & 0xff) * opacity + 0.5F));
}

static guint32
mix(guint32 start, guint32 end, guint32 share)
{
  guint32 mixed = 0;

  for (int shift = 0; shift < 32; shift += 8)
    mixed |= ((start >> shift & 0xff) * (255 - share) + (end >> shift & 0xff) * share + 127) / 255
             << shift;
  return mixed;
}

void
mien_shader_init(MienShader *shader, const MienPaint *paint, float opacity, MienViewport viewport)
{
  shader->is_flat = paint->start_color == paint->end_color;
  for (guint32 i = 0; i < (shader->is_flat ? 1 : MIEN_SHADES); i++)
    shader->shades[i] = premultiply(mix(paint->start_color, paint->end_color, i), MIN(opacity, 1));
  if (shader->is_flat)
    return;

  double length = fmax(mien_point_distance(paint->start, paint->end), SHORTEST);
  double x = paint->is_radial ? 1 : ((double)paint->end.x - paint->start.x) / length;
  double y = paint->is_radial ? 1 : ((double)paint->end.y - paint->start.y) / length;

  shader->is_radial = paint->is_radial;
  shader->origin = mien_point(paint->start.x * viewport.scale_x,
                              paint->start.y * viewport.scale_y - viewport.top);
  shader->gain = mien_point(LAST_SHADE * x / length / viewport.scale_x,
                            LAST_SHADE * y / length / viewport.scale_y);
}

void
mien_shader_fill(const MienShader *shader, int row, MienExtent columns, guint32 *colors)
{
  float down = ((float)row + 0.5F - shader->origin.y) * shader->gain.y;

  for (int column = columns.first; column < columns.end; column++) {
    float across = ((float)column + 0.5F - shader->origin.x) * shader->gain.x;
    float shade = shader->is_radial ? sqrtf(across * across + down * down) : across + down;

    *colors++ = shader->shades[shade > 0 ? (int)(MIN(shade, LAST_SHADE) + 0.5F) : 0];
  }
}
