#include "motion/clip.h"
#include "motion/expression.h"
#include "support/support.h"

/* Single quotes stand for double ones. */
static GBytes *
bytes_of(const char *text)
{
  g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');

  return support_bytes(json);
}

static MienClip *
read_clip(const char *text, GError **error)
{
  g_autoptr(GBytes) bytes = bytes_of(text);

  return mien_clip_read(bytes, "a", error);
}

static MienExpression *
read_expression(const char *text, GError **error)
{
  g_autoptr(GBytes) bytes = bytes_of(text);

  return mien_expression_read(bytes, "a", error);
}

static double
value_of(const MienClip *clip, guint curve, double time)
{
  return mien_clip_value(clip, &g_array_index(clip->curves, MienCurve, curve), time, 10);
}

Test(clip, motion3_has_four_kinds_of_segment)
{
  g_autoptr(MienClip) clip =
      read_clip("{'Meta': {'Duration': 5, 'FadeInTime': -1, 'FadeOutTime': 0.25, "
                "'AreBeziersRestricted': true, 'CurveCount': 99},"
                " 'Curves': [{'Target': 'Model', 'Id': 'Other', 'Segments': [0, 1]},"
                "  {'Target': 'Parameter', 'Id': 'P', 'FadeInTime': 0,"
                "   'Segments': [0.5,2, 0,1,4, 2,2,7, 3,3,1, 0,3,5, 1,3.1,5,3.2,9,4,9]}]}",
                NULL);
  static const double expected[][2] = { { 0, 2 },   { 0.75, 3 }, { 1.9, 4 }, { 2, 1 },
                                        { 2.9, 1 }, { 3, 5 },    { 3.5, 7 }, { 9, 9 } };

  cr_assert(clip->duration == 5 && clip->fade_in == 1 && clip->fade_out == 0.25);
  cr_assert_eq(clip->curves->len, 1);
  cr_assert_eq(g_array_index(clip->curves, MienCurve, 0).fade_in, 0);
  for (gsize i = 0; i < G_N_ELEMENTS(expected); i++)
    cr_expect_float_eq(value_of(clip, 0, expected[i][0]), expected[i][1], 1e-5, "at %g",
                       expected[i][0]);
}

Test(clip, an_unrestricted_bezier_is_solved_for_its_time)
{
  /* Its time is s cubed and its value is s, so the value is the cube root of the time. */
  g_autoptr(MienClip) clip =
      read_clip("{'Meta': {'Duration': 1}, 'Curves': [{'Target': 'Parameter', 'Id': 'P',"
                " 'Segments': [0,0, 1,0,1,0,2,1,3]}]}",
                NULL);

  cr_assert_float_eq(value_of(clip, 0, 0.125), 1.5, 1e-5);
}

Test(clip, mtn_is_a_sample_a_frame)
{
  g_autoptr(MienClip) clip =
      read_clip("\xef\xbb\xbf# Motion\r$fadein=0\r\n$fadeout:B=250\nA=0,1 2\t9\nB=-1.5\nEMPTY=\n"
                "LAYOUT:X=0,0,0,0,0\nno sign here\n$fps=10.0",
                NULL);

  cr_assert(clip->duration == 0.5 && clip->fade_in == 0 && clip->fade_out == 1);
  cr_assert_eq(clip->curves->len, 2);
  cr_assert_float_eq(value_of(clip, 0, 0.15), 1.5, 1e-5);
  cr_assert_float_eq(value_of(clip, 0, 0.25), 2, 1e-5, "a step of 70%% of the range is held");
  cr_assert_eq(value_of(clip, 0, 0.45), 9);
  cr_assert_eq(value_of(clip, 1, 0.3), -1.5);
  cr_assert_eq(g_array_index(clip->curves, MienCurve, 1).fade_out, 0.25);
}

Test(clip, a_broken_one_names_its_place)
{
  static const char *const cases[][2] = {
    { "", "empty" },
    { "{'Curves': []}", "'Meta' is missing" },
    { "{'Meta': {'Duration': -1}, 'Curves': []}", "Meta.Duration" },
    { "{'Meta': {'Duration': 1}, 'Curves': [{'Target': 'Parameter', 'Id': 'P', 'Segments': "
      "[0,0,7,1,1]}]}",
      "Segments[2]: a segment's type" },
    { "{'Meta': {'Duration': 1}, 'Curves': [{'Target': 'Parameter', 'Id': 'P', 'FadeInTime': 1e9, "
      "'Segments': [0,0]}]}",
      "Curves[0].FadeInTime" },
    { "A=1,2\nB=3,nan", "a:2:5: expected a number" },
    { "```json\n{}\n```", "a Markdown fence" },
    { "just some words", "not a motion" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_fails(read_clip(cases[i][0], &error), MIEN_ERROR_INVALID_DATA, cases[i][1]);
  assert_fails(read_expression("{'Meta': {}}", &error), MIEN_ERROR_INVALID_DATA,
               "not an expression");
  assert_fails(read_expression("{'params': [{'id': 'P'}, {}]}", &error), MIEN_ERROR_INVALID_DATA,
               "params[0]: 'val' is missing");
}

static double
apply_all(const MienExpression *expression, double value, double weight)
{
  for (guint i = 0; i < expression->modifiers->len; i++)
    value =
        mien_modifier_apply(&g_array_index(expression->modifiers, MienModifier, i), value, weight);
  return value;
}

Test(clip, expressions_of_both_generations_blend_as_they_say)
{
  g_autoptr(MienExpression) third = read_expression(
      "{'FadeInTime': 0, 'Parameters': [{'Id': 'P', 'Value': 4, 'Blend': 'Overwrite'},"
      " {'Id': 'P', 'Value': 3, 'Blend': 'Multiply'}, {'Id': 'P', 'Value': 1, 'Blend': '?'}]}",
      NULL);
  g_autoptr(MienExpression) second = read_expression(
      "{'fade_in': 0, 'fade_out': 500, 'params': [{'id': 'P', 'val': 3, 'def': 1},"
      " {'id': 'P', 'val': 6, 'def': 2, 'calc': 'mult'}, {'id': 'P', 'val': 4, 'calc': 'set'}]}",
      NULL);

  cr_assert(third->fade_in == 0 && third->fade_out == 1 && second->fade_in == 1 &&
            second->fade_out == 0.5);
  cr_assert_eq(apply_all(third, 2, 1), 13);
  cr_assert_eq(apply_all(third, 2, 0.5), 6.5);
  cr_assert_eq(apply_all(second, 2, 1), 14);
}

Test(clip, targets_and_blends_are_names_in_any_case)
{
  g_autoptr(MienClip) clip =
      read_clip("{'Meta': {'Duration': 1}, 'Curves': [{'Target': ' parameter', 'Id': 'P',"
                " 'Segments': [0,0, 0,1,8]}]}",
                NULL);
  g_autoptr(MienExpression) third =
      read_expression("{'Parameters': [{'Id': 'P', 'Value': 3, 'Blend': 'multiply'}]}", NULL);
  g_autoptr(MienExpression) second =
      read_expression("{'params': [{'id': 'P', 'val': 3, 'calc': 'SET '}]}", NULL);

  cr_assert(clip->curves->len == 1 && !clip->flaw && !third->flaw && !second->flaw);
  cr_assert_eq(value_of(clip, 0, 0.5), 4);
  cr_assert_eq(apply_all(third, 2, 1), 6);
  cr_assert_eq(apply_all(second, 2, 1), 3);
}
