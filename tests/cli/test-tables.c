/* --keys with a table, --column and --map. */
#include "cli/shell.h"

SHELL_SUITE(tables);

#define KEYS " | sed 's/{\"key\":\"\\(.*\\)\",\"shape.*/\\1/' | tr '\\n' '|'"

static void
assert_keys(const char *table, const char *options, const char *expected)
{
  g_autofree char *line = g_strdup_printf("mien look --keys t.csv %s" KEYS, options);

  write_text("t.csv", table);

  g_autofree char *keys = shell_read("%s", line);
  cr_assert_str_eq(keys, expected, "%s gave %s", table, keys);
}

static void
assert_table_refused(const char *table, const char *options, const char *text)
{
  g_autofree char *line = g_strdup_printf("mien look --keys t.csv %s", options);

  write_text("t.csv", table);
  assert_refused(line, 1, text);
}

Test(tables, as_spreadsheets_save_them)
{
  static const char *const tables[] = {
    "id,name\na-1,Ann\nb-2,Bo\n",
    "\xef\xbb\xbfID;Name;Score\r\na-1;Review, strict;0,57\r\nb-2;\"The \"\"Plan\"\"\";0,26\r\n",
    "name\tKey\nThe \"Plan\"\ta-1\nBo; b, c\tb-2",
    "\"note\",\"id\"\r\"two\rlines\",\" a-1 \"\r,\r\r\"\",\"b-2\"\r,\r",
    "Agents, by id;;\n;;\nteam;id;\nops;a-1;\nops;b-2;\n",
    "\"Full name\";id\r\nAnn;a-1\r\nBo;b-2\r\n",
    "\"id\",name\na-1,Ann\nb-2,Bo\n",
    "\"id\"\tname\na-1\tAnn\nb-2\tBo\n",
    "sep=;\nid;name\na-1;x\nb-2\n",
    "ID,4711\nExported,today\n\nname,id,team\nx,a-1,key\ny,b-2,id\n",
    "id,key\n1,a-1\n2,b-2\n",
    "```csv\nid,name\na-1,x\nb-2,y\n```\n",
    "Bot name\na-1\nb-2\n",
    "Our bots\n\nUser\na-1\n\nb-2\n",
    "Our bots\nname,\na-1,\nb-2,\n",
    "Agents\nEmail\na-1\nb-2\n",
    "a-1\nb-2\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
    assert_keys(tables[i], "", "a-1|b-2|");
  assert_prints(
      "printf 'id\\tx\\na-1\\t1\\n' | iconv -t UTF-16 >T.TSV; mien look --keys T.TSV" KEYS, "a-1|");
  assert_keys("id,name\n", "", "");
  assert_keys("", "", "");
}

Test(tables, the_only_column_is_not_cut)
{
  assert_keys("name\n\"Review, strict\"\n\"A \"\"B\"\"\"\n翻訳\nTriage; night\nSmith, J\n", "",
              "Review, strict|A \\\"B\\\"|翻訳|Triage; night|Smith, J|");
  assert_keys("Name\nAda\nBob\nID\nCy\n", "", "Ada|Bob|ID|Cy|");
  assert_keys("Agent\nBuild agent\nTest agent\n", "", "Build agent|Test agent|");
}

Test(tables, a_first_row_that_may_be_a_key_is_named)
{
  write_text("t.csv", "ada\nbob\n");

  g_auto(ShellResult) result = shell_try("mien look --keys t.csv" KEYS);
  cr_assert_str_eq(result.output, "bob|");
  assert_contains(result.errors, "t.csv:1: 'ada' is taken as the column's name");
}

Test(tables, a_column_by_its_name)
{
  assert_keys("id;Agent Name\n1;Ann\n2;Bo\n", "--column agent_name", "Ann|Bo|");
  assert_prints("mien look --keys - --column ID <t.csv" KEYS, "1|2|");

  g_auto(ShellResult) list = shell_try("mien look --keys - <t.csv" KEYS);
  cr_assert_str_eq(list.output, "id;Agent Name|1;Ann|2;Bo|");
  assert_contains(list.errors, "standard input starts like a table");
}

Test(tables, what_is_unclear_is_refused_with_its_place)
{
  assert_table_refused("Team\n\nname;icon\nAnn;key\n", "", "give --column one of 'name', 'icon'");
  assert_table_refused("a,b\n1,2\n", "--column c",
                       "no column is named 'c'; the columns are 'a', 'b'");
  assert_table_refused("id,ID\n1,2\n", "", "t.csv:1: two columns are named 'id'");
  assert_table_refused("id,b\n1,2\n\n,3\n", "", "t.csv:4: this row has no key");
  assert_table_refused("b,id\nx, y,1\n", "", "t.csv:2: this row has more cells than the header");
  assert_table_refused("id,b\n1,\"x\n2,y\n3,\"z\"\n", "", "t.csv:2: a quote is not closed");
  assert_table_refused("id,b\n1,2\nTotal,2\n", "", "t.csv:3: this looks like a row of totals");
  assert_table_refused("id,b\n1,2\nGrand Total,2\n,\nToday,\n", "",
                       "t.csv:3: this looks like a row");
  assert_table_refused("id,b\n1,2\n,\nTable 2,\nid,b\n3,4\n", "",
                       "t.csv:5: this looks like a second");
  assert_table_refused("Key,green is good\n,\nid,b\n1,2\n", "",
                       "t.csv:3: this looks like a second");
  assert_table_refused("id,b\n#N/A,2\n", "", "t.csv:2: '#N/A' is what a spreadsheet shows");
  assert_table_refused("id,b\n1.23457E+11,2\n", "", "save the column as text");
  assert_table_refused("id,b\n1,caf\xe9\n", "", "t.csv:2:6: not UTF-8");
  assert_refused("printf id >t.csv; head -c 20000 /dev/zero | tr '\\0' , >>t.csv; echo >>t.csv;"
                 "mien look --keys t.csv",
                 1, "over the limit of 16384 columns");
}

#define TEAM "id,name,state,color,\"Form, outer\"\na,Ann,thinking,red,cat\nb,Bo,,,\n"

Test(tables, other_columns_do_nothing_until_they_are_mapped)
{
  write_text("t.csv", TEAM);
  shell_run(
      "mien batch --keys t.csv -o plain; mien render --key a -o a.png; cmp a.png plain/a.png");

  /* An empty cell leaves the option. */
  shell_run("mien batch --keys t.csv --map 'state=State,shape=Form, outer' --map name=name,"
            "color=color --state error -o out;"
            "mien render --key a --state thinking --shape cat --color red -o a.png;"
            "mien render --key b --state error -o b.png; cmp a.png out/a.png; cmp b.png out/b.png");
  assert_prints("grep -c '\"cat\",\"color\":\"red\".*\"name\":\"Ann\",\"state\":\"thinking\"' "
                "out/index.json",
                "1\n");
  shell_run("mien stack --keys t.csv --map color=color --max 1 -o s.svg; ! grep -q Ann s.svg");
}

Test(tables, a_bad_map_or_cell_is_named_before_any_work)
{
  write_text("t.csv", TEAM);
  assert_refused("mien batch --keys t.csv --map state=name -o out", 1,
                 "t.csv:2: unknown state 'Ann'");
  assert_refused("mien batch --keys t.csv --map color=color --face x -o out", 1,
                 "mien: unknown face");
  assert_refused("mien batch --keys t.csv --map colr=color -o out", 2, "'color'");
  assert_refused("mien batch --keys t.csv --map color -o out", 2, "SETTING=COLUMN");
  assert_refused("mien batch --keys t.csv --map color=hue -o out", 1, "no column is named 'hue'");
  assert_refused("mien look a --column id", 2, "--keys");
}

Test(tables, cards_and_animations_for_each_row)
{
  write_text("t.csv", TEAM);
  shell_run("mien card --keys t.csv --map name=name --size 120 -o cards;"
            "mien card --key b --name Bo --size 120 -o b.png; cmp b.png cards/b.png;"
            "echo b | mien card --keys - --format svg -o keyed;"
            "mien card --key b --name b -o b.svg; cmp b.svg keyed/b.svg");
  shell_run("how='--duration 0.2 --size 16';"
            "mien animate --keys t.csv --map state=state $how --format gif -o gifs;"
            "mien animate --key a --state thinking $how -o a.gif; cmp a.gif gifs/a.gif");
  assert_prints("for i in 1 2; do echo index | mien animate --keys - --duration 0.1 --size 8 "
                "--format png -o sheets; done; ls sheets",
                "index.json\nindex~2.json\nindex~2.png\n");
}

Test(tables, a_roster_parts_twins_by_what_is_left_to_it)
{
  static const char *const cases[][2] = {
    { "seq 11 | mien batch --keys - --shape cat", "11\n" },
    { "seq 11 | mien batch --keys - --shape $FIXTURES/../compat/v1/shape.json", "11\n" },
    { "seq 41 | mien batch --keys - --color teal", "41\n" },
    { "(echo id,s; seq -f %g,cat 11; seq -f x%g,fox 11) | mien batch --keys - --map shape=s",
      "22\n" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    shell_run("%s --roster --size 8 -o out%zu", cases[i][0], i);

    g_autofree char *line =
        g_strdup_printf("grep key out%zu/index.json | cut -d '\"' -f 8,12 | sort -u | wc -l", i);
    assert_prints(line, cases[i][1]);
  }
}
