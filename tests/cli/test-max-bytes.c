#include "cli/shell.h"

#define LOOP "mien animate --state working --size 48 --duration 1 --loop "

SHELL_SUITE(max_bytes);

Test(max_bytes, a_limit_of_the_usual_size_changes_nothing)
{
  shell_run("for f in apng gif png; do " LOOP "-o a.$f;" LOOP
            "--max-bytes $(wc -c <a.$f) --format $f -o - | cmp - a.$f; done");
}

Test(max_bytes, a_gif_loses_colors_and_then_frames_but_no_time)
{
  shell_need("identify");
  shell_run(LOOP "-o whole.gif; size=$(wc -c <whole.gif);" LOOP
                 "--max-bytes $((size - 1)) -o a.gif 2>a.log;" LOOP
                 "--max-bytes $((size / 3)) --format gif -o - >b.gif 2>b.log;"
                 "test $(wc -c <a.gif) -lt $size; test $(wc -c <b.gif) -le $((size / 3))");
  assert_prints("sed -E 's/[0-9.]*[0-9]/N/g' a.log b.log",
                "mien: warning: to fit in N bytes, a.gif has N colors\n"
                "mien: warning: to fit in N bytes, the file has N colors and N frames a second\n");
  assert_prints("echo $(($(identify -format '%T+' b.gif)0)); identify -format '%Wx%H' 'b.gif[0]'",
                "100\n48x48");
}

Test(max_bytes, a_sheet_has_the_index_and_the_frames_of_its_lower_rate)
{
  shell_run(LOOP "--max-bytes 15k -o a.png 2>log; mkdir b;" LOOP
                 "--fps $(sed -E 's/.* has ([0-9]+) frames.*/\\1/' log) -o b/a.png;"
                 "cmp a.png b/a.png; cmp a.json b/a.json; test $(wc -c <a.png) -le 15000");
}

Test(max_bytes, each_key_gets_its_own_fit)
{
  write_text("keys", "b\na\n");
  assert_prints(LOOP "--keys keys --max-bytes 20k -o out 2>&1 | cut -d' ' -f8;"
                     "find out -size +20000c",
                "out/a.apng\nout/b.apng\n");
  assert_refused(LOOP "--keys keys --max-bytes 1k -o none", 1, "does not fit in 1000 bytes");
}

Test(max_bytes, the_smallest_size_that_an_error_gives_can_be_had)
{
  assert_refused(LOOP "--max-bytes 99 -o a.apng", 1, "with 4 frames a second; try a smaller size");
  shell_run("size=$(" LOOP
            "--max-bytes 99 -o a.apng 2>&1 | sed -E 's/.* is ([0-9]+) .*/\\1/');" LOOP
            "--max-bytes $size -o a.apng 2>log; test $(wc -c <a.apng) = $size");
}

Test(max_bytes, sizes_are_read_as_people_type_them)
{
  static const char *const bad[] = { "", "0", "-5k", "1.5", "k", "5kk", "5ib", "1,5MB", "5kbit" };

  assert_prints("for size in 900 900B 0.9k '0.9 kB' 0.5KiB 0.0009MB 0.0005mib 0.0000009G; do " LOOP
                "--fps 1 --max-bytes \"$size\" -o a.apng 2>&1 | cut -d' ' -f8; done | xargs",
                "900 900 900 900 512 900 524 900\n");
  for (gsize i = 0; i < G_N_ELEMENTS(bad); i++) {
    g_autofree char *line = g_strdup_printf(LOOP "-o a.gif --max-bytes='%s'", bad[i]);

    assert_refused(line, 1, "--max-bytes must be a size such as");
  }
}
