/* `mien look`, and the files of keys that it shares with `mien batch`. */
#include "cli/shell.h"

SHELL_SUITE(keys);

#define LOOK(key, shape, color, nose, eyes, mouth, rest, saved)                                    \
  "{\"key\":\"" key "\",\"shape\":\"" shape "\",\"color\":\"" color "\",\"nose\":\"" nose          \
  "\",\"eyeStyle\":\"" eyes "\",\"restMouth\":\"" mouth "\"" rest ",\"look\":\"key=" saved "\"}\n"

Test(keys, a_key_keeps_its_look_for_ever)
{
  assert_prints("mien look agent-42",
                LOOK("agent-42", "pebble", "brown", "hook", "button", "wide", "", "agent-42"));
  assert_prints("mien look agent-43",
                LOOK("agent-43", "hex", "magenta", "bow", "button", "cat", "", "agent-43"));
  assert_prints("mien look ''", LOOK("", "apple", "pink", "slant", "sly", "tiny", "", "\\\"\\\""));
  assert_prints("mien look 小明", LOOK("小明", "onigiri", "brown", "bow", "button", "cat",
                                       ",\"coat\":\"icing\"", "\\\"小明\\\""));
  assert_prints("mien look 🤖",
                LOOK("🤖", "acorn", "yellow", "bow", "round", "tiny", "", "\\\"🤖\\\""));
}

Test(keys, outfit_is_a_flag_and_a_column)
{
  assert_prints("mien look --outfit $(seq 20) | grep -c '\"accessory\":.*\"coat\":'", "20\n");
  assert_refused("mien render --outfit=false -o a.png", 2, "--outfit takes no value");

  write_text("t.csv", "key,dressed\na,TRUE\nb,FALSE\nc,\n");
  assert_prints("mien look --keys t.csv --map outfit=dressed | grep -c accessory", "1\n");
  assert_prints("mien look --keys t.csv --map outfit=dressed --outfit | grep -c accessory", "2\n");
  shell_run("mien batch --keys t.csv --outfit --size 8 -o stills");
  assert_prints("grep -c accessory stills/index.json", "3\n");
}

Test(keys, a_printed_look_is_that_of_a_package)
{
  shell_run("mkdir p; for key in $(seq 8); do "
            "echo '{\"id\":\"p\",\"avatar\":{\"type\":\"mark\",\"look\":'$(mien look --outfit "
            "$key)'}}' >p/character.json; "
            "mien validate p 2>&1 | grep look && exit 1; "
            "mien render --character p -o a.png && mien render --key $key --outfit -o b.png && "
            "cmp a.png b.png || exit 1; done");
}

static void
assert_same_picture(const char *command, const char *options, const char *others)
{
  shell_run("mien %s %s --size 16 -o a.png && mien %s %s --size 16 -o b.png && cmp a.png b.png",
            command, options, command, others);
}

Test(keys, a_saved_look_stands_for_its_options)
{
  assert_same_picture("render", "--look 'key=ada Shape=Cat'", "--key ada --shape cat");
  assert_same_picture("render", "--color red --look 'shape=cat color=green'",
                      "--shape cat --color red");
  assert_same_picture("render", "--look series=pixel --variant glass", "--variant glass");
  assert_same_picture("render", "--look variant=dot --series vector", "");
  assert_same_picture("stack a b", "--look 'key=c face=line'", "--face line");
  assert_same_picture("sheet shapes", "--look 'shape=cat color=red'", "--color red");
  assert_prints("mien look ada --look 'COAT = tabby' | grep -o '\"look.*'",
                "\"look\":\"key=ada coat=tabby\"}\n");
  assert_refused("mien render --look shap=cat -o a.png", 1, "--look: unknown trait 'shap'");
}

Test(keys, a_saved_look_is_a_key_of_json_files)
{
  write_text(
      "presets.json",
      "{\"presets\": {\"ours\": {\"look\": \"shape=cat color=green\", \"color\": \"red\"}}}");
  assert_same_picture("render", "--presets presets.json --look preset=ours",
                      "--shape cat --color red");
  shell_run("mkdir p");
  write_text("p/character.json", "{\"id\": \"p\", \"avatar\": {\"type\": \"mark\", \"look\": "
                                 "{\"look\": \"shape=cat color=green\", \"color\": \"red\"}}}");
  assert_same_picture("render", "--character p", "--shape cat --color red");
  write_text("s.json", "{\"duration\": 0.1, \"steps\": [{\"at\": 0, \"look\": \"shape=cat "
                       "color=green\", \"color\": \"red\"}]}");
  write_text(
      "t.json",
      "{\"duration\": 0.1, \"steps\": [{\"at\": 0, \"shape\": \"cat\", \"color\": \"red\"}]}");
  assert_same_picture("animate", "--script s.json", "--script t.json");
}

Test(keys, any_text_survives_as_json)
{
  shell_run("mien look -- '-\"a\\b\"\n\t<é>' >look.json");

  g_autoptr(cJSON) look = read_json("look.json");
  cr_assert_str_eq(json_text(look, "key"), "-\"a\\b\"\n\t<é>");
}

Test(keys, files_as_people_save_them)
{
  static const char *const writers[] = {
    "printf 'agent-42\\nAda Lovelace\\n小明'",
    "printf 'agent-42\\r\\nAda Lovelace\\r\\n小明\\r\\n'",
    "printf 'agent-42\\rAda Lovelace\\r小明\\r'",
    "printf '\\357\\273\\277agent-42\\nAda Lovelace\\n小明\\n'",
    "printf '\\n agent-42\\t\\n \\n\\302\\240Ada Lovelace \\n小明\\n\\n'",
    "printf 'agent-42\\r\\nAda Lovelace\\r\\n小明\\r\\n' | iconv -f UTF-8 -t UTF-16",
    "printf '\\357\\273\\277agent-42\\nAda Lovelace\\n小明\\n' | iconv -f UTF-8 -t UTF-16BE",
  };
  g_autofree char *expected = shell_read("mien look agent-42 'Ada Lovelace' 小明");

  for (gsize i = 0; i < G_N_ELEMENTS(writers); i++) {
    shell_run("%s >keys.txt", writers[i]);
    assert_prints("mien look --keys keys.txt", expected);
    assert_prints("cat keys.txt | mien look --keys -", expected);
  }
}

Test(keys, a_bad_line_is_named_before_anything_is_printed)
{
  assert_refused("printf 'a\\ncaf\\351\\n' | mien look --keys -", 1,
                 "standard input:2:4: not UTF-8");
  assert_refused("printf 'a\\n\\n%04097d' 0 | mien look --keys -", 1, "standard input:3: ");
  assert_refused("mien render --format svg -o - | mien look --keys -", 1, "this is an SVG drawing");
  assert_refused("mien look --keys gone.txt", 1, "gone.txt: cannot read");
}

Test(keys, a_long_list_comes_out_whole_and_in_order)
{
  shell_run("seq 5000 >keys.txt; mien look --keys keys.txt >looks");
  shell_run("cut -d '\"' -f 4 looks | cmp - keys.txt");
}

Test(keys, a_roster_parts_twins)
{
  shell_run("seq 100 >keys.txt");
  shell_run("mien look --keys keys.txt >plain; mien look --roster --keys keys.txt >roster");

  /* The eighth and twelfth fields are the shape and the color. */
  g_auto(GStrv) plain = shell_read_lines("cut -d '\"' -f 8,12 plain | sort -u");
  g_auto(GStrv) parted = shell_read_lines("cut -d '\"' -f 8,12 roster | sort -u");
  cr_assert_lt(g_strv_length(plain), 100);
  cr_assert_eq(g_strv_length(parted), 100);
}
