/* Input past a limit is refused by name, with far less memory than taking it in would need. */
#include <libdeflate.h>
#include <png.h>
#include <string.h>

#include "cli/shell.h"

SHELL_SUITE(limits);

/* A sanitizer reserves terabytes of addresses. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define IS_SANITIZED 1
#elif defined(__has_feature)
#define IS_SANITIZED (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#else
#define IS_SANITIZED 0
#endif

#define MODEL "cp -r \"$FIXTURES\"/../compat/v1/live2d/avatar model"

/* The seconds of processor time are only there to end a run that would not end. */
static ShellResult
try_capped(const char *line)
{
  g_autofree char *capped =
      g_strconcat(IS_SANITIZED ? "" : "ulimit -v 200000; ", "ulimit -t 60; ", line, NULL);

  return shell_try(capped);
}

static void
assert_over(const char *line, const char *text)
{
  g_auto(ShellResult) result = try_capped(line);

  cr_assert_eq(result.status, 1, "%s: status %d: %s", line, result.status, result.errors);
  assert_contains(result.errors, text);
}

Test(limits, an_output_and_a_key)
{
  assert_over("mien render --size 8193 -o a.png", "limit of 8192");
  assert_over("mien look $(printf %04097d 0)", "limit of 4 KiB");
}

Test(limits, the_files_of_a_batch)
{
  assert_over("yes a | head -1000001 | mien batch --keys - -o out", "limit of 1000000 files");
}

Test(limits, the_overdraw_of_a_model)
{
  shell_run("cp '%s/tests/live2d/rigs/overdrawn.moc3' a.moc3; mien render -o a.png", BUILD_ROOT);
  write_text("a.model3.json",
             "{\"FileReferences\": {\"Moc\": \"a.moc3\", \"Textures\": [\"a.png\"]}}");
  assert_over("mien render --character . -o b.png", "more than the limit of 4096 times");
}

Test(limits, text_of_each_kind)
{
  static const char *const readers[] = {
    "mien list shapes --shapes big.json",
    "mien list presets --presets big.json",
    "mien animate --script big.json -o a.gif",
    "mien validate big.json",
    "mien look --keys big.json",
    "mien look --keys /dev/zero",
    "mien pack list pack",
  };

  shell_run("mkdir pack; truncate -s 1G big.json pack/upper_idle_flavor_a.mtn");
  for (gsize i = 0; i < G_N_ELEMENTS(readers); i++)
    assert_over(readers[i], "over the limit of 32 MiB");

  shell_run("printf '{\"a\":%%09999d' 0 | tr 0 [ >deep.json");
  assert_over("mien validate deep.json", "limit of 64 levels");
}

Test(limits, counts_in_a_file)
{
  shell_run("(echo [; yes 0, | head -n 2000001; echo ]) >numbers.json");
  assert_over("mien list shapes --shapes numbers.json", "limit of 2000000 values");

  shell_run("(echo '{\"presets\":{'; seq -f '\"%%g\":0,' 100001; echo }}) >presets.json");
  assert_over("mien validate presets.json", "limit of 100000 presets");

  shell_run("(echo '{\"id\":\"a\",\"avatar\":{\"type\":\"mark\",\"gestures\":{';"
            "seq -f '\"custom.%%g\":{},' 10001; echo }}}) >character.json");
  assert_over("mien validate .", "limit of 10000 bindings");

  shell_run("yes A=0 | head -n 65537 >long.mtn");
  assert_over("mien validate long.mtn", "limit of 65536 curves");
}

Test(limits, a_file_that_is_listed_often_is_held_once)
{
  shell_run(MODEL);
  shell_run("(echo '{\"Parameters\":['; seq -f '{\"Id\":\"P%%g\",\"Value\":1},' 3000; echo ]})"
            " >model/smile.exp3.json; seq -f 'P%%g=0' 3000 >model/idle.motion3.json");
  shell_run("(echo '{\"FileReferences\":{\"Moc\":\"pip.moc3\",\"Textures\":[\"skin.png\"],"
            "\"Expressions\":['; yes '\"smile.exp3.json\",' | head -n 3000;"
            "echo '],\"Motions\":{\"Idle\":['; yes '\"idle.motion3.json\",' | head -n 3000;"
            "echo ']}}}') >model/pip.model3.json");

  g_auto(ShellResult) result = try_capped("mien render --character model --size 8 -o a.png");
  cr_assert_eq(result.status, 0, "%s", result.errors);
}

static void
write_claim(const char *path, png_uint_32 side, png_byte depth, png_byte color_type)
{
  png_byte start[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR........\0\0\0\0\0....\0\0\0\x10IDAT";

  png_save_uint_32(start + 16, side);
  png_save_uint_32(start + 20, side);
  start[24] = depth;
  start[25] = color_type;
  png_save_uint_32(start + 29, libdeflate_crc32(0, start + 12, 17));
  assert_ok(g_file_set_contents(path, (const char *)start, sizeof start, &error));
  /* Enough for the largest size at one bit a pixel, and no more. */
  shell_run("truncate -s 40000 %s", path);
}

static void
assert_png_refused(const char *text)
{
  assert_over("mien render --character model -o a.png", text);
  assert_over("mien diff model/skin.png model/skin.png", text);
}

Test(limits, a_small_png_that_claims_a_huge_size)
{
  shell_run(MODEL);
  write_claim("model/skin.png", 16385, 1, PNG_COLOR_TYPE_GRAY);
  assert_png_refused("skin.png: 16385 x 16385 is over the limit of 16384 px a side");
  write_claim("model/skin.png", 16384, 8, PNG_COLOR_TYPE_RGB_ALPHA);
  assert_png_refused("skin.png: broken PNG: too short for the size that it claims");

  write_claim("model/skin.png", 16384, 1, PNG_COLOR_TYPE_GRAY);
  if (!IS_SANITIZED)
    assert_png_refused("skin.png: not enough memory");
  shell_run("sed -i 's/\"skin.png\"/&,&,&/' model/pip.model3.json");
  assert_over("mien render --character model -o a.png", "limit of 2 GiB decoded");
}

Test(limits, a_moc)
{
  shell_run(MODEL "; truncate -s 257M model/pip.moc3");
  assert_over("mien render --character model -o a.png", "pip.moc3: over the limit of 256 MiB");
}

Test(limits, a_spec)
{
  shell_run("truncate -s 1G big.spec.py; printf 'SPEC = %%09999d' 0 | tr 0 [ >deep.spec.py");
  shell_run(
      "sed 's/square(4)/square(250000)/' \"$FIXTURES\"/../compat/v1/lowpoly/avatar/peg.spec.py"
      " >fine.spec.py");
  assert_over("mien mesh big.spec.py -o a.glb", "limit of 4 MiB");
  assert_over("mien mesh deep.spec.py -o a.glb", "limit of 64 levels");
  assert_over("mien mesh fine.spec.py -o a.glb", "limit of 1000000 triangles");
}

Test(limits, levels_of_folders)
{
  shell_run(MODEL "; mkdir -p model/1/2/3/4/5/6/7/8");
  shell_run("mien scan model >scan.json; mkdir model/1/2/3/4/5/6/7/8/9");
  assert_over("mien scan model", "limit of 8 levels");
}

Test(limits, entries_in_a_folder)
{
  shell_run("cp -r \"$FIXTURES\"/../compat/v1/mark .; cd mark/voice; seq 50001 | xargs touch");
  assert_over("mien scan mark/voice", "limit of 50000 entries");
  assert_over("mien pack list mark/voice", "limit of 50000 entries");
  assert_over("mien list shapes --shapes mark/voice", "limit of 50000 entries");

  g_auto(ShellResult) result = try_capped("mien validate mark");
  assert_contains(result.output, "\"error\",\"code\":\"oversized-asset\"");
}

Test(limits, an_event_is_skipped_and_the_next_is_read)
{
  shell_run("printf '{\"a\":' >events; truncate -s 33M events");
  shell_run("printf '\\n{\"a\":%%099d\\n{\"type\":\"turn.started\"}' 0 | tr 0 [ >>events");

  g_auto(ShellResult) result = try_capped("mien events --from codex <events");
  assert_contains(result.errors, "limit of 32 MiB");
  assert_contains(result.errors, "line 2: ");
  assert_contains(result.output, "thinking");
}

Test(limits, the_steps_of_a_script_do_not_each_hold_a_body)
{
  shell_run("echo [$(seq -s, -f '{\"at\":%%g,\"emote\":\"bow\"}' 3000)] >long.json");

  g_auto(ShellResult) result =
      try_capped("mien animate --character \"$FIXTURES\"/../../demos/lowpoly/spider.spec.py "
                 "--script long.json --duration 1 --fps 1 --size 8 -o a.apng");
  cr_assert_eq(result.status, 0, "%s", result.errors);
}

Test(limits, a_lack_of_memory_below_a_limit_is_an_error, .disabled = IS_SANITIZED)
{
  shell_run(MODEL "; truncate -s 255M model/pip.moc3");
  assert_over("mien scan model", "pip.moc3: cannot read: Cannot allocate memory");
  shell_run("(echo [; yes '\"\",' | head -n 1999999; echo ]) >many.json");
  assert_over("mien list presets --presets many.json", "cannot read: Cannot allocate memory");
}
