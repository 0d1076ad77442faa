#include "bodies/live2d/part-groups.h"
#include "rigs.h"

enum {
  A,
  B,
  C,
  SLEEVE
};

static MienPartGroups *
read_groups(const char *text, GError **error)
{
  g_autoptr(MienRig) rig = rigs_load("strung.moc3");
  g_autoptr(GBytes) bytes = rigs_json(text);

  return mien_part_groups_read(bytes, "a", rig, error);
}

Test(part_groups, one_part_fades_in_and_links_follow)
{
  g_autoptr(MienPartGroups) groups = read_groups(
      "{'FadeInTime': 2, 'Groups': [[{'Id': 'A', 'Link': ['Sleeve', 'Gone']}, {'Id': 'B'}]]}",
      NULL);
  float opacities[] = { 1, 1, 1, 1 };

  cr_assert_str_eq(groups->choices[1].switch_id, "B");
  cr_assert(groups->choices[0].switch_initial == 1 && groups->choices[1].switch_initial == 0);
  cr_assert_not(mien_part_groups_update(groups, (double[]){ 1, 0 }, HUGE_VAL, opacities));
  cr_assert(opacities[A] == 1 && opacities[B] == 0 && opacities[C] == 1);

  cr_assert(mien_part_groups_update(groups, (double[]){ 0.0005, 1 }, 0.2, opacities));
  assert_close(opacities[A], 0.9);
  cr_assert(mien_part_groups_update(groups, (double[]){ 0, 1 }, 0.8, opacities));
  assert_close(opacities[B], 0.5);
  assert_close(opacities[SLEEVE], 0.7);

  cr_assert_not(mien_part_groups_update(groups, (double[]){ 0, 0 }, 0, opacities));
  cr_assert(opacities[A] == 1 && opacities[B] == 0 && opacities[SLEEVE] == 1);
}

Test(part_groups, cubism_2_has_its_own_switches_and_one_fade)
{
  g_autoptr(MienPartGroups) groups =
      read_groups("{'fade_in': 0, 'parts_visible': [{'group': [{'id': 'A', 'link': null},"
                  "{'id': 'B', 'link': ['Sleeve']}]}]}",
                  NULL);
  float opacities[] = { 1, 0, 1, 1 };

  cr_assert_str_eq(groups->choices[1].switch_id, "VISIBLE:B");
  cr_assert_eq(groups->choices[1].switch_initial, 1);
  cr_assert(mien_part_groups_update(groups, (double[]){ 0, -1 }, 0.25, opacities));
  assert_close(opacities[SLEEVE], 0.5);
}

Test(part_groups, odd_entries_are_left_out)
{
  g_autoptr(MienPartGroups) groups =
      read_groups("\xEF\xBB\xBF{'FadeInTime': '0', 'Groups': [null, [], [{'Id': 'Gone'}],"
                  "[7, {'Id': 7}, {'Id': 'C', 'Link': 'A'}, {'Id': 'A'},]]}",
                  NULL);
  float opacities[] = { 0, 0, 1, 0 };

  cr_assert(groups->group_count == 1 && groups->choice_count == 2);
  cr_assert_eq(groups->choices[0].switch_initial, 1);
  cr_assert_not(mien_part_groups_update(groups, (double[]){ 0, 1 }, 0, opacities));
  cr_assert(opacities[A] == 1 && opacities[C] == 0);
  assert_fails(read_groups("{'Groups': 1}", &error), MIEN_ERROR_INVALID_DATA, "a: Groups");
}
