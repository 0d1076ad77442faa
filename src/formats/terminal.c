#include "formats/terminal.h"

#include "raster/pixel-sink.h"

/* A terminal has no translucency. */
static guint32
solid_at(MienCells cells, int x, int y)
{
  guint32 color = y < cells.side ? cells.colors[y * cells.stride + x] : 0;

  return (color & 0xff) > 0x7f ? color | 0xff : 0;
}

/* `code` is 38 for the text's color and 48 for its background; one more resets it. */
static void
switch_color(GString *text, int code, guint32 *current, guint32 color)
{
  if (*current == color)
    return;
  *current = color;
  if (color == 0)
    g_string_append_printf(text, "\033[%dm", code + 1);
  else
    g_string_append_printf(text, "\033[%d;2;%u;%u;%um", code, color >> 24, color >> 16 & 0xff,
                           color >> 8 & 0xff);
}

static void
write_line(MienCells cells, int y, GString *text)
{
  guint32 front = 0;
  guint32 back = 0;

  for (int x = 0; x < cells.side; x++) {
    guint32 upper = solid_at(cells, x, y);
    guint32 lower = solid_at(cells, x, y + 1);

    switch_color(text, 48, &back, upper ? lower : 0);
    if (upper || lower)
      switch_color(text, 38, &front, upper ? upper : lower);
    g_string_append(text, upper ? "▀" : (lower ? "▄" : " "));
  }
  if (front || back)
    g_string_append(text, "\033[0m");
}

void
mien_terminal_write(MienCells cells, GString *text)
{
  for (int y = 0; y < cells.side; y += 2) {
    if (y > 0)
      g_string_append_c(text, '\n');
    write_line(cells, y, text);
  }
}

void
mien_terminal_write_scene(const MienScene *scene, GString *text)
{
  int side = mien_image_side(mien_scene_width(scene), 1);
  gsize count = (gsize)side * (gsize)side;
  g_autofree guint32 *colors = g_new(guint32, count);

  mien_pixel_sink_draw(scene, (MienPixels){ colors, side, side, (gsize)side },
                       mien_span_fastest_kernels());
  mien_pixels_straighten((guint8 *)colors, count * sizeof *colors);
  for (gsize i = 0; i < count; i++)
    colors[i] = GUINT32_FROM_BE(colors[i]);
  mien_terminal_write((MienCells){ colors, side, side }, text);
}
