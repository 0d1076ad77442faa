/* libwebp's own decoder and tools read our files. */
#include <stdlib.h>
#include <webp/demux.h>

#include "cli/shell.h"

SHELL_SUITE(webp);

/* How a.webp differs from the sprite sheet row.png, on a black page and on a white one. */
typedef struct {
  guint plays, frames;
  int milliseconds;
  double mean;     /* of the worst frame */
  double on_edges; /* the mean of translucent pixels' own colors */
  int most_alpha;
} Difference;

static int
on_page(const guint8 *pixel, int channel, int page)
{
  return (pixel[channel] * pixel[3] + page * (255 - pixel[3]) + 127) / 255;
}

static void
compare_frame(const MienImage *row, int index, const guint8 *actual, Difference *difference)
{
  int side = mien_image_get_height(row);
  double sum = 0;
  double edge_sum = 0;
  int edge_count = 0;

  for (int i = 0; i < side * side; i++, actual += 4) {
    const guint8 *expected = support_pixel(row, index * side + i % side, i / side);
    gboolean is_edge = MIN(expected[3], actual[3]) >= 64 && expected[3] < 255;

    difference->most_alpha = MAX(difference->most_alpha, abs(expected[3] - actual[3]));
    edge_count += 3 * is_edge;
    for (int channel = 0; channel < 3; channel++) {
      sum += MAX(abs(on_page(expected, channel, 0) - on_page(actual, channel, 0)),
                 abs(on_page(expected, channel, 255) - on_page(actual, channel, 255)));
      edge_sum += is_edge * abs(expected[channel] - actual[channel]);
    }
  }
  difference->mean = MAX(difference->mean, sum / (3.0 * side * side));
  difference->on_edges = MAX(difference->on_edges, edge_sum / MAX(edge_count, 1));
}

static Difference
compare(double fps)
{
  g_autoptr(MienImage) row = read_image("row.png");
  g_autofree char *contents = NULL;
  Difference difference = { 0 };
  WebPAnimInfo info;
  gsize length;
  guint8 *pixels;
  int index = 0;

  assert_ok(g_file_get_contents("a.webp", &contents, &length, &error));

  WebPAnimDecoder *decoder = WebPAnimDecoderNew(&(WebPData){ (guint8 *)contents, length }, NULL);
  cr_assert(decoder && WebPAnimDecoderGetInfo(decoder, &info));

  int side = mien_image_get_height(row);
  cr_assert((int)info.canvas_width == side && (int)info.canvas_height == side);
  while (WebPAnimDecoderGetNext(decoder, &pixels, &difference.milliseconds)) {
    for (; 1000 * index / fps < difference.milliseconds - 0.5; index++) {
      cr_assert_lt(index * side, mien_image_get_width(row));
      compare_frame(row, index, pixels, &difference);
    }
    difference.frames++;
  }
  cr_assert_eq(index * side, mien_image_get_width(row));
  difference.plays = info.loop_count;
  WebPAnimDecoderDelete(decoder);
  return difference;
}

static Difference
animate(const char *options, int fps)
{
  shell_need("webpinfo");
  shell_run("mien animate %s --fps %d -o a.webp; webpinfo -quiet a.webp;"
            "mien animate %s --fps %d --columns 999 -o row.png",
            options, fps, options, fps);
  return compare(fps);
}

Test(webp, every_still_has_the_pixels_of_its_png)
{
  shell_need("dwebp");
  shell_run("for how in 'render --variant glass --size 33' 'sheet shapes --size 16' 'stack a b'"
            " 'card --name Ada'; do mien $how -o a.png; mien $how -o a.webp;"
            " dwebp -quiet a.webp -o b.png; mien diff --tolerance 0 a.png b.png >log; done;"
            "echo k | mien batch --keys - --format webp -o out;"
            "mien render --key k --format webp -o - | cmp - out/k.webp");
}

Test(webp, flat_art_is_exact_and_its_delays_add_up)
{
  Difference difference = animate("--key k --state thinking --size 99 --duration 1 --loop", 12);

  cr_assert(difference.mean == 0 && difference.most_alpha == 0, "%g", difference.mean);
  cr_assert(difference.plays == 0 && difference.frames == 12 && difference.milliseconds == 1000);
}

Test(webp, shaded_art_is_close_and_leaves_no_ghost_as_it_fades)
{
  write_text("fade.json", "[{\"at\": 0.01, \"color\": \"red\"}]");

  Difference difference =
      animate("--variant soft --color teal --size 63 --script fade.json --duration 0.5", 60);
  cr_assert(difference.mean > 0 && difference.mean < 2.5, "%g", difference.mean);
  cr_assert(difference.most_alpha == 0 && difference.plays == 1 && difference.milliseconds == 500);
}

Test(webp, an_opaque_one_claims_no_alpha)
{
  cr_assert_lt(animate("--background gold,purple --size 64 --duration 0.2", 25).mean, 3);
  assert_prints("webpmux -info a.webp | grep Features", "Features present: animation\n");
}

Test(webp, frames_that_change_nothing_keep_their_time)
{
  Difference difference = animate("--reduced-motion --size 32 --duration 2", 25);

  cr_assert(difference.frames == 1 && difference.milliseconds == 2000);
}

Test(webp, a_tight_limit_leaves_soft_edges_with_no_halo)
{
  static const char options[] = "--shape circle --color gold --size 128 --duration 1 --loop";

  shell_run("mien animate %s --max-bytes 9k -o a.webp 2>log; test $(wc -c <a.webp) -le 9000",
            options);

  g_autofree char *rate = shell_read("sed -E 's/.* has quality [0-9]+ and ([0-9]+) .*/\\1/' log");
  shell_run("mien animate %s --columns 999 -o row.png --fps %s", options, rate);

  Difference difference = compare(g_ascii_strtod(rate, NULL));
  cr_assert(difference.plays == 0 && difference.milliseconds == 1000);
  cr_assert(difference.most_alpha > 0 && difference.most_alpha <= 43, "%d", difference.most_alpha);
  cr_assert(difference.mean < 5 && difference.on_edges < 8, "%g, %g", difference.mean,
            difference.on_edges);
}

Test(webp, libwebp_is_loaded_only_for_webp)
{
  shell_run("for f in png webp; do LD_DEBUG=files mien render -o a.$f 2>$f.log; done;"
            "grep -q libwebp webp.log && ! grep -q libwebp png.log");
}
