/* Usage: rlottie-frames FILE FRAME...
 * Writes those frames of a Lottie file as rlottie draws them, in premultiplied RGBA. */
#include <glib.h>
#include <rlottie_capi.h>
#include <stdio.h>

static gboolean
write_frame(Lottie_Animation *animation, size_t frame)
{
  size_t width;
  size_t height;

  lottie_animation_get_size(animation, &width, &height);

  size_t count = width * height;
  g_autofree guint32 *pixels = g_new0(guint32, count);

  lottie_animation_render(animation, frame, pixels, width, height, width * sizeof *pixels);
  for (size_t i = 0; i < count; i++)
    pixels[i] = GUINT32_TO_BE(pixels[i] << 8 | pixels[i] >> 24);
  return fwrite(pixels, sizeof *pixels, count, stdout) == count;
}

int
main(int argc, char **argv)
{
  Lottie_Animation *animation = argc > 1 ? lottie_animation_from_file(argv[1]) : NULL;
  gboolean is_written = TRUE;

  if (!animation) {
    g_printerr("rlottie refused the file\n");
    return 1;
  }
  for (int i = 2; i < argc && is_written; i++)
    is_written = write_frame(animation, g_ascii_strtoull(argv[i], NULL, 10));
  lottie_animation_destroy(animation);
  return is_written ? 0 : 1;
}
