#include "cli/shell.h"

SHELL_SUITE(batch);

#define SAFE_NAME "^[a-z0-9_][a-z0-9_~-]{0,90}\\.png$"
#define WINDOWS_DEVICE "^(con|prn|aux|nul|com[0-9]|lpt[0-9])\\."

/* Runs a batch into out/, and returns the "stills" of its index. */
static cJSON *
run_batch(const char *keys, const char *options)
{
  write_text("keys.txt", keys);
  shell_run("mien batch --keys keys.txt %s -o out", options);

  g_autoptr(cJSON) index = read_json("out/index.json");
  return cJSON_DetachItemFromObjectCaseSensitive(index, "stills");
}

/* Safe names are in lower case, so distinct ones are distinct on any file system. */
static void
assert_safe_and_distinct(const char *keys_text)
{
  g_auto(GStrv) keys = g_strsplit(keys_text, "\n", -1);
  g_autoptr(cJSON) stills = run_batch(keys_text, "--size 8");
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  g_auto(GStrv) files = shell_read_lines("find . -name '*.png'");

  cr_assert_eq((guint)cJSON_GetArraySize(stills), g_strv_length(keys));
  cr_assert_eq(g_strv_length(files), g_strv_length(keys));
  for (int i = 0; keys[i]; i++) {
    const cJSON *still = cJSON_GetArrayItem(stills, i);
    const char *name = json_text(still, "file");
    g_autofree char *path = g_strconcat("./out/", name, NULL);

    cr_assert_str_eq(json_text(still, "key"), keys[i]);
    cr_assert(g_regex_match_simple(SAFE_NAME, name, 0, 0), "%s", name);
    cr_assert_not(g_regex_match_simple(WINDOWS_DEVICE, name, 0, 0), "%s", name);
    cr_assert(g_hash_table_add(names, (char *)name), "%s twice", name);
    cr_assert(g_strv_contains((const char **)files, path), "no %s", path);
  }
}

Test(batch, the_index)
{
  g_autofree char *expected = g_strdup_printf(
      "{\"schemaVersion\":1,\"artRevision\":%d,\"stills\":[\n"
      "{\"key\":\"agent-42\",\"shape\":\"pebble\",\"color\":\"brown\",\"nose\":\"hook\","
      "\"eyeStyle\":\"button\",\"restMouth\":\"wide\",\"look\":\"key=agent-42\","
      "\"file\":\"agent-42.png\",\"crc32\":\"SUM\"}\n]}\n",
      mien_get_art_revision());

  assert_prints(
      "echo agent-42 | mien batch --keys - -o new/out; cd new/out;"
      "sum=$(gzip <agent-42.png | tail -c 8 | od -An -N4 -tx4 --endian=little | tr -d ' ');"
      "sed s/$sum/SUM/ index.json",
      expected);
}

Test(batch, a_still_is_what_render_draws)
{
  shell_run("for format in png svg; do"
            "  how=\"--state thinking --face line --size 40 --format $format\";"
            "  printf 'a\\nb\\n' | mien batch --keys - $how -o out;"
            "  mien render --key b $how -o single;"
            "  cmp single out/b.$format;"
            "done");
  assert_prints("echo a | mien batch --keys - --format pdf -o out; head -c 4 out/a.pdf", "%PDF");
}

Test(batch, keys_that_look_like_paths_or_markup)
{
  assert_safe_and_distinct("../up\na/b\na\\b\n.\n..\n.hidden\n-rf\ncon\nNUL\ncom1\nc:\n*?\n"
                           "\"<a>&'\n$HOME\n%s%n\na\tb\nindex.json\na.png");
}

Test(batch, keys_that_are_nearly_or_wholly_the_same)
{
  assert_safe_and_distinct("ada\nAda\nADA\nada\nada\nada~2\nada-2\nAda\na b\na-b\na--b\na_b");
}

Test(batch, unicode_keys)
{
  assert_safe_and_distinct("小明\n小红\n🤖\ncaf\u00e9\ncafe\u0301\ncafe\nمرحبا");
}

Test(batch, long_keys_that_differ_at_the_end)
{
  g_autofree char *stem = g_strnfill(4095, 'x');
  g_autofree char *keys = g_strdup_printf("%sa\n%sb\n%s", stem, stem, stem);

  assert_safe_and_distinct(keys);
}

Test(batch, a_name_does_not_depend_on_the_other_keys)
{
  g_autoptr(cJSON) alone = run_batch("Ada", "");
  g_autoptr(cJSON) together = run_batch("ada\nADA\nAda", "");

  cr_assert_str_eq(json_text(cJSON_GetArrayItem(alone, 0), "file"),
                   json_text(cJSON_GetArrayItem(together, 2), "file"));
}

Test(batch, a_roster_gives_the_looks_that_look_gives)
{
  shell_run("seq 100 >keys.txt; mien batch --keys keys.txt --roster --size 8 -o out");

  g_autofree char *looks = shell_read("mien look --roster --keys keys.txt");
  assert_prints("sed -n 's/,\"file\".*/}/p' out/index.json", looks);
}

Test(batch, no_keys_give_an_empty_index)
{
  g_autoptr(cJSON) stills = run_batch("\n", "");

  cr_assert(cJSON_IsArray(stills));
  cr_assert_eq(cJSON_GetArraySize(stills), 0);
}

Test(batch, bad_input_makes_no_folder)
{
  write_text("keys.txt", "a\n");
  assert_refused("mien batch --keys keys.txt --state thinkng -o out", 1, "'thinking'");
  assert_refused("mien batch --keys keys.txt --format jpg -o out", 1, "'jpg'");
  assert_refused("printf 'a\\n\\377' | mien batch --keys - -o out", 1, "not UTF-8");
  assert_refused("mien batch --keys keys.txt -o keys.txt", 1, "cannot make the folder");
}

Test(batch, any_number_of_cores_gives_the_same_files)
{
  shell_run("seq 60 >keys && mien batch --keys keys --series kaomoji -o many");
  shell_run("core=$(taskset -cp $$ | grep -oE '[0-9]+$') && "
            "taskset -c $core mien batch --keys keys --series kaomoji -o one && diff -r one many");
}
