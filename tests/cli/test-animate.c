#include <stdlib.h>
#include <unistd.h>

#include "cli/shell.h"

#define SIDE 64
#define SCRIPTED "--key k --size 64 --script \"$FIXTURES/script.json\""

SHELL_SUITE(animate);

static int
on_white(const guint8 *pixel, int channel)
{
  return (pixel[channel] * pixel[3] + 255 * (255 - pixel[3]) + 127) / 255;
}

/* Of a pixel from what it should be, on the page that shows this most. In a GIF a translucent one
 * may be clear, or opaque in its own color. */
static int
difference_of(const guint8 *expected, const guint8 *actual, int channel, gboolean is_gif)
{
  if (is_gif && expected[3] > 0 && expected[3] < 255)
    return actual[3] > 0 ? abs(expected[channel] - actual[channel]) : 0;
  return MAX(abs(expected[3] - actual[3]),
             abs(on_white(expected, channel) - on_white(actual, channel)));
}

/* Compares seen.png with row.png. */
static void
assert_alike(const char *path, int most, double most_on_average)
{
  g_autoptr(MienImage) expected = read_image("row.png");
  g_autoptr(MienImage) actual = read_image("seen.png");
  int width = mien_image_get_width(expected);
  int height = mien_image_get_height(expected);
  const guint8 *a = support_pixel(expected, 0, 0);
  const guint8 *b = support_pixel(actual, 0, 0);
  int largest = 0;
  double sum = 0;

  cr_assert(mien_image_get_width(actual) == width && mien_image_get_height(actual) == height,
            "%s is %d px wide, not %d", path, mien_image_get_width(actual), width);
  for (int i = 0; i < width * height; i++, a += 4, b += 4) {
    cr_assert(a[3] > 0 || b[3] == 0, "%s: pixel %d is not clear", path, i);
    for (int channel = 0; channel < 3; channel++) {
      int difference = difference_of(a, b, channel, g_str_has_suffix(path, ".gif"));

      largest = MAX(largest, difference);
      sum += difference;
    }
  }
  cr_assert_leq(largest, most, "%s is off by up to %d", path, largest);
  cr_assert_leq(sum / (3.0 * width * height), most_on_average, "%s is off by %.2f on average", path,
                sum / (3.0 * width * height));
}

/* Writes a.apng, a.gif, and as row.png the frames that they should have. */
static void
animate_all(const char *options)
{
  shell_run("mien animate %s -o a.apng; mien animate %s -o a.gif;"
            "mien animate %s --columns 999 -o row.png",
            options, options, options);
}

/* Leaves the frames in seen.png, and returns the repeat count and the delays. */
static char *
decode_in_chromium(const char *path, const char *type)
{
  return shell_read(
      "cp \"$FIXTURES/decode.html\" .; echo \"TYPE='%s'; FILE='$(base64 -w0 %s)'\" >file.js;"
      "unset G_DEBUG; HOME=$PWD chromium --headless --disable-gpu --disable-quic --no-first-run"
      " --disable-background-networking --disable-component-update --disable-sync %s"
      " --user-data-dir=profile --dump-dom \"file://$PWD/decode.html\" 2>log | sed -n 's/^= //p'"
      " >lines; sed -n 3p lines | base64 -d >seen.png; head -n 2 lines",
      type, path, geteuid() == 0 ? "--no-sandbox" : "");
}

static void
assert_chromium_sees(const char *path, const char *type, const char *repeats, const char *delays,
                     int times)
{
  g_autofree char *seen = decode_in_chromium(path, type);
  g_autoptr(GString) expected = g_string_new(repeats);

  for (int i = 0; i < times; i++)
    g_string_append_printf(expected, "%c%s", i == 0 ? '\n' : ' ', delays);
  g_string_append_c(expected, '\n');
  cr_assert_str_eq(seen, expected->str, "%s: %s", path, seen);
}

Test(animate, a_sheet_has_the_frames_of_render_where_its_index_says)
{
  shell_run("mien animate --state working --size 32 --scale 2 --duration 1 --fps 5 -o a.png");

  g_autoptr(MienImage) sheet = read_image("a.png");
  g_autoptr(cJSON) index = read_json("a.json");
  const cJSON *frame;

  cr_assert(mien_image_get_width(sheet) == 3 * SIDE && mien_image_get_height(sheet) == 2 * SIDE);
  assert_prints(
      "sed 's/.*\"image\"//; s/,\"frames.*//' a.json",
      ":\"a.png\",\"frameWidth\":64,\"frameHeight\":64,\"columns\":3,\"rows\":2,\"fps\":5,"
      "\"duration\":1,\"loop\":false\n");
  cr_assert_eq(cJSON_GetArraySize(cJSON_GetObjectItem(index, "frames")), 5);
  cJSON_ArrayForEach (frame, cJSON_GetObjectItem(index, "frames")) {
    g_autoptr(GString) options = g_string_new("--state working --size 32 --scale 2");

    support_append(options, " --time %g", cJSON_GetObjectItem(frame, "time")->valuedouble);

    g_autoptr(MienImage) still = render(options->str);
    int x = cJSON_GetObjectItem(frame, "x")->valueint;
    int y = cJSON_GetObjectItem(frame, "y")->valueint;

    for (int row = 0; row < SIDE; row++)
      cr_assert_arr_eq(support_pixel(sheet, x, y + row), support_pixel(still, 0, row),
                       (gsize)SIDE * 4, "%s", options->str);
  }
}

Test(animate, chromium_plays_a_scripted_loop)
{
  shell_need("chromium");
  animate_all(SCRIPTED " --loop --fps 8");
  assert_chromium_sees("a.apng", "image/png", "Infinity", "125", 48);
  assert_alike("a.apng", 1, 0.1);
  assert_chromium_sees("a.gif", "image/gif", "Infinity", "130 120", 24);
  assert_alike("a.gif", 40, 1);
}

Test(animate, chromium_plays_an_opaque_one_once)
{
  shell_need("chromium");
  animate_all("--state working --size 64 --background gold,purple --duration 0.8 --fps 12.5");
  assert_chromium_sees("a.apng", "image/png", "0", "80", 10);
  assert_alike("a.apng", 0, 0);
  assert_chromium_sees("a.gif", "image/gif", "0", "80", 10);
  assert_alike("a.gif", 32, 1.5);
}

Test(animate, imagemagick_reads_a_gif)
{
  shell_need("identify");
  animate_all(SCRIPTED " --fps 15");
  assert_prints("identify -format '%Wx%H %T\\n' a.gif | sort | uniq -c | tr -s ' '",
                " 30 64x64 6\n 60 64x64 7\n");
  shell_run("convert a.gif -coalesce -background none +append +repage png32:seen.png");
  assert_alike("a.gif", 32, 1);
}

Test(animate, a_gif_has_nothing_of_a_page_in_either_theme)
{
  static const char *const looks[] = { "--face line --state loading",
                                       "--theme dark --variant glass", "--variant sticker" };

  shell_need("identify");
  for (gsize i = 0; i < G_N_ELEMENTS(looks); i++) {
    g_autofree char *options = g_strconcat("--size 64 --duration 0.2 ", looks[i], NULL);

    animate_all(options);
    shell_run("convert a.gif -coalesce -background none +append +repage png32:seen.png");
    assert_alike("a.gif", 24, 0.5);
  }
}

/* ImageMagick hands an APNG to ffmpeg, and takes no timing back. */
Test(animate, imagemagick_reads_an_apng)
{
  shell_need("identify");
  shell_need("ffmpeg");
  animate_all(SCRIPTED " --duration 3");
  shell_run("convert apng:a.apng -background none +append +repage png32:seen.png");
  assert_alike("a.apng", 0, 0);
  assert_prints("ffprobe -v error -show_entries packet=duration_time -of csv=p=0 a.apng | uniq -c |"
                " tr -s ' '",
                " 75 0.040000\n");
}

Test(animate, frames_that_change_nothing_still_count)
{
  shell_need("identify");
  shell_run("mien animate --reduced-motion --duration 1 -o a.gif");
  assert_prints("identify a.gif | wc -l", "25\n");
}

Test(animate, a_gif_that_would_be_too_fast_keeps_its_length)
{
  shell_need("identify");
  assert_prints(
      "mien animate --size 32 --duration 1 --fps 60 -o a.gif 2>&1",
      "mien: warning: a GIF plays 50 frames a second at most, so this one has that rate\n");
  assert_prints("identify -format '%T\\n' a.gif | uniq -c | tr -s ' '", " 50 2\n");
}

Test(animate, a_loop_is_small_enough_for_a_readme)
{
  shell_run("for f in gif apng; do mien animate --key agent-42 --duration 5 --loop -o a.$f; done");
  shell_run("test $(wc -c <a.gif) -lt 250000; test $(wc -c <a.apng) -lt 600000");
}

typedef struct {
  int kilobytes, page_faults;
} Cost;

static Cost
cost_of(const char *format, int frames)
{
  /* The sanitizer would otherwise hold on to what is freed. */
  g_autofree char *text =
      shell_read("ASAN_OPTIONS=quarantine_size_mb=0 env time -f '%%M %%R' -o cost mien animate"
                 " --state working --duration %d -o a.%s; cat cost",
                 frames / 25, format);
  char *rest;
  int kilobytes = (int)g_ascii_strtoll(text, &rest, 10);

  return (Cost){ kilobytes, (int)g_ascii_strtoll(rest, NULL, 10) };
}

Test(animate, memory_is_flat_and_is_not_fetched_for_each_frame)
{
  static const char *const formats[] = { "apng", "gif" };

  shell_need("time");
  for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
    Cost few = cost_of(formats[i], 200);
    Cost many = cost_of(formats[i], 2000);

    /* A GIF's histogram grows by some 0.5 MB. Keeping the file would add 2.8 MB. */
    cr_assert_lt(many.kilobytes, few.kilobytes + few.kilobytes / 4, "%s: %d kB, then %d kB",
                 formats[i], few.kilobytes, many.kilobytes);
#ifndef __SANITIZE_ADDRESS__
    cr_assert_lt(many.page_faults, 2 * few.page_faults, "%s: %d page faults, then %d", formats[i],
                 few.page_faults, many.page_faults);
#endif
  }
}

Test(animate, progress_shows_on_a_terminal_alone)
{
  shell_need("script");

  g_autofree char *shown = shell_read("script -qec 'mien animate --size 32 -o a.gif' /dev/null");
  assert_contains(shown, "\r\033[K50%");
  cr_assert(g_str_has_suffix(shown, "\r\033[K"));
  shell_run("mien animate --size 32 -o a.gif 2>&1 | cat");
}

Test(animate, writes_to_pipes_and_through_links)
{
  shell_run("for f in apng gif png; do mien animate --duration 0.2 -o a.$f;"
            " mien animate --duration 0.2 --format $f -o - | cmp - a.$f; done");
  shell_run("echo old >old; chmod 604 old; ln -s old b.png;"
            "mien animate --duration 0.2 --format apng -o b.png; cmp old a.apng");
  assert_prints("stat -c %a old; readlink b.png", "604\nold\n");
}

Test(animate, a_signal_leaves_the_old_file_alone)
{
  assert_prints("echo old >a.apng; mien animate --duration 3600 -o a.apng & "
                "until ls .mien-* >/dev/null 2>&1; do sleep 0.02; done; kill $!;"
                "wait $! 2>/dev/null || echo $?; ls -A; cat a.apng",
                "143\na.apng\nold\n");
}

Test(animate, a_failed_write_leaves_no_file)
{
  assert_refused("ulimit -f 8; mien animate -o a.apng", 1, "a.apng: cannot write: File too large");
  assert_refused("ulimit -f 8; mien animate -o a.gif", 1, "a.gif: cannot write: File too large");
  assert_refused("ulimit -f 16; mien animate -o a.png", 1, "a.png: cannot write: File too large");
  assert_refused("mien animate --format gif -o - >/dev/full", 1, "No space left");
  shell_run("mkdir a.json; echo [] >b.json");
  assert_refused("mien animate -o a.png", 1, "a.json: cannot write");
  assert_refused("mien animate --script b.json -o b.png", 1, "b.json: cannot write");
  shell_run("for i in 1 2; do mien animate --duration 0.1 -o c.png; done");
}

Test(animate, refusals_name_their_cause)
{
  static const struct {
    const char *options;
    int status;
    const char *text;
  } cases[] = {
    { "", 2, "-o FILE" },
    { "-o -", 2, "needs --format" },
    { "-o a.gif --format apng", 2, "does not match" },
    { "-o a.gif --time 1", 2, "--time is for stills" },
    { "-o a.gif --columns 2", 2, "--columns is for a sprite sheet" },
    { "-o a.pdf", 1, "end the name with .apng, .gif, .png" },
    { "-o a.gif --duration 0", 1, "more than 0" },
    { "-o a.gif --duration 1e9", 1, "limit of 3600" },
    { "-o a.gif --fps 0", 1, "from 1 to 120" },
    { "-o a.gif --fps 121", 1, "limit of 120" },
    { "-o a.gif --duration 3600 --fps 50", 1, "180000 frames are over the limit of 100000" },
    { "-o a.gif --size 8192 --scale 2", 1, "limit of 8192" },
    { "-o a.png --columns 100", 1, "12800 x 128, which is over the limit of 8192" },
    { "-o a.gif --script none.json", 1, "none.json: cannot read" },
    { "-o a.gif --script bad.json", 1, "bad.json: steps[0].shape: " },
    { "-o a.gif --loop --duration 4 " SCRIPTED, 1, "script.json: steps[3]: 3.75 s is too late" },
  };

  write_text("bad.json", "{\"steps\": [{\"at\": 99, \"shape\": \"kat\"}]}");
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *line = g_strconcat("mien animate ", cases[i].options, NULL);

    assert_refused(line, cases[i].status, cases[i].text);
  }
}
