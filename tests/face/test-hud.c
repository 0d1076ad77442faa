#include <math.h>

#include "overlay/hud-text.h"
#include "support/support.h"

/* The cases quote with apostrophes, to be readable. */
static MienHud *
parse(const char *text, GError **error)
{
  g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');

  return mien_hud_new_from_json(json, error);
}

Test(hud, bad_json_names_the_field_and_the_cause)
{
  static const char *const cases[][2] = {
    { "[]", "expected an object, not a list" },
    { "{'value':1}", "'kind' is missing" },
    { "{'kind':'progres'}", "'progress'" },
    { "{'kind':'progress'}", "'value' is missing" },
    { "{'kind':'timer','remainingMs':1,'totalMS':2}", "'totalMs'" },
    { "{'kind':'progress','value':'1'}", "value: expected a number, not a string" },
    { "{'kind':'progress','value':65}", "value must be from 0 to 1, not 65" },
    { "{'kind':'kpi','value':1e999}", "value: the value must be a finite number" },
    { "{'kind':'context','used':0,'total':0}", "total must be more than 0, not 0" },
    { "{'kind':'context','used':-1,'total':1}", "used must be 0 or more, not -1" },
    { "{'kind':'notify','count':1.5}", "count must be a whole number, not 1.5" },
    { "{'kind':'voice','level':1,'bands':[0,2]}", "bands[1] must be from 0 to 1, not 2" },
    { "{'kind':'kpi','value':1,'series':[0,null]}", "series[1]: expected a number" },
    { "{'kind':'balance','value':1,'unit':3}", "unit: expected a string" },
    { "{'kind':'sync','state':'synking'}", "'syncing'" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_fails(parse(cases[i][0], &error), MIEN_ERROR_INVALID_DATA, cases[i][1]);
}

Test(hud, a_setter_that_fails_changes_nothing)
{
  const double zeros[MIEN_HUD_MOST_POINTS + 1] = { 0 };
  g_autoptr(MienHud) hud = parse("{'kind':'voice','level':0.5,'bands':[1]}", NULL);
  g_autoptr(MienHud) kpi = mien_hud_new("KPI", NULL);
  g_autoptr(MienHud) balance = mien_hud_new("balance", NULL);

  assert_fails(mien_hud_new("clok", &error), MIEN_ERROR_UNKNOWN_NAME, "'clock'");
  assert_fails(mien_hud_set_number(hud, "levle", 1, &error), MIEN_ERROR_UNKNOWN_NAME, "'level'");
  assert_fails(mien_hud_set_number(hud, "level", NAN, &error), MIEN_ERROR_INVALID_VALUE,
               "level must be a finite number");
  assert_fails(mien_hud_set_text(hud, "level", "1", &error), MIEN_ERROR_INVALID_VALUE,
               "level must be a number, not a text");
  assert_fails(mien_hud_set_list(hud, "bands", zeros, 33, &error), MIEN_ERROR_LIMIT, "limit is 32");
  assert_fails(mien_hud_set_list(hud, "bands", (double[]){ 0, -1 }, 2, &error),
               MIEN_ERROR_INVALID_VALUE, "bands[1]");
  cr_assert(hud->value == 0.5 && hud->list_length == 1 && hud->list[0] == 1);

  assert_ok(mien_hud_set_list(kpi, "series", zeros, 64, &error));
  assert_fails(mien_hud_set_list(kpi, "series", zeros, 65, &error), MIEN_ERROR_LIMIT, "is 64");
  assert_fails(mien_hud_set_text(balance, "unit", "\xff", &error), MIEN_ERROR_INVALID_VALUE,
               "UTF-8");
}

Test(hud, readouts_and_captions)
{
  static const char *const cases[][3] = {
    { "{'kind':'progress','value':0.65}", "65%", "65%" },
    { "{'kind':'progress','value':0.999}", "99%", "99%" },
    { "{'kind':'timer','remainingMs':149001,'totalMs':1}", "2:30", "2:30" },
    { "{'kind':'timer','remainingMs':3723000,'totalMs':1}", "1:02:03", "1:02:03" },
    { "{'kind':'timer','remainingMs':864000000,'totalMs':1}", "10 d", "10 d" },
    { "{'kind':'clock','date':1700000000000,'utcOffsetMinutes':0}", "22:13", "22:13" },
    { "{'kind':'clock','date':1700000000000,'utcOffsetMinutes':330}", "03:43", "03:43" },
    { "{'kind':'clock','date':-1,'utcOffsetMinutes':0}", "23:59", "23:59" },
    { "{'kind':'context','used':96000,'total':128000}", "75%", "96k/128k" },
    { "{'kind':'context','used':999999,'total':1e-300}", "100%", "1M/1e-300" },
    { "{'kind':'balance','value':-18.5,'unit':'$'}", "-18.50", "-$18.50" },
    { "{'kind':'balance','value':-0.0}", "0", "0" },
    { "{'kind':'gauge','value':0.25,'max':1}", "0.25", "0.25/1" },
    { "{'kind':'kpi','value':1234567,'delta':-2.5}", "1.23M", "1.23M (-2.5)" },
    { "{'kind':'notify','count':1000}", "999+", "999+" },
    { "{'kind':'sync','state':'DONE'}", "done", "done" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MienHud) hud = NULL;

    assert_ok(hud = parse(cases[i][0], &error));

    g_autofree char *readout = mien_hud_readout(hud);
    g_autofree char *caption = mien_hud_caption(hud);
    cr_expect_str_eq(readout, cases[i][1]);
    cr_expect_str_eq(caption, cases[i][2]);
  }
}

Test(hud, a_clock_with_no_offset_has_the_local_one_at_its_date)
{
  /* The zones are spelt as rules, which need no database. */
  static const char *const cases[][3] = {
    { "JST-9", "{'kind':'clock','date':1700000000000}", "07:13" },
    { "JST-9", "{'kind':'clock','date':1700000000000,'utcOffsetMinutes':0}", "22:13" },
    { "JST-9", "{'kind':'clock','date':-8.64e15}", "09:00" },
    { "JST-9", "{'kind':'clock','date':8.64e15}", "09:00" },
    { "CET-1CEST,M3.5.0,M10.5.0/3", "{'kind':'clock','date':1711846799999}", "01:59" },
    { "CET-1CEST,M3.5.0,M10.5.0/3", "{'kind':'clock','date':1711846800000}", "03:00" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MienHud) hud = parse(cases[i][1], NULL);

    g_setenv("TZ", cases[i][0], TRUE);

    g_autofree char *caption = mien_hud_dup_caption(hud);
    cr_expect_str_eq(caption, cases[i][2], "%s gave %s", cases[i][1], caption);
  }
}

Test(hud, a_long_unit_is_cut_between_graphemes)
{
  static const char *const cases[][2] = {
    { "", "" },
    { " API\n\ncalls ", "API calls" },
    { "0123456789", "0123456789" },
    { "0123456789a", "012345678…" },
    { "01234567e\u0301xy", "01234567e\u0301…" },
    { "人工智能令", "人工智能令" },
    { "人工智能令牌", "人工智能…" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *unit = mien_hud_shorten_unit(cases[i][0]);

    cr_expect_str_eq(unit, cases[i][1]);
  }
}
