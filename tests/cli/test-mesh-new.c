#include "cli/shell.h"

SHELL_SUITE(mesh_new);

static const char *const KINDS[] = { "humanoid", "quadruped", "serpent", "spider" };

static int
count_triangles(const char *kind, int budget)
{
  g_autofree char *output = shell_read("mien mesh --new %s --budget %d > new.spec.py && "
                                       "mien mesh new.spec.py --strict -o new.glb",
                                       kind, budget);
  g_autoptr(cJSON) report = cJSON_Parse(output);
  const cJSON *issues = cJSON_GetObjectItem(report, "issues");

  cr_assert(cJSON_IsArray(issues) && cJSON_GetArraySize(issues) == 0, "%s at %d: %s", kind, budget,
            output);
  return (int)cJSON_GetNumberValue(cJSON_GetObjectItem(report, "triangles"));
}

/* Asking for one triangle fewer than the last spec had meets every spec at the budget that it uses
 * worst, and would meet the same one again if a smaller budget could get it. */
Test(mesh_new, every_budget_is_kept_and_used)
{
  for (guint i = 0; i < G_N_ELEMENTS(KINDS); i++) {
    int specs = 0;

    for (int budget = 700; budget >= 300; specs++) {
      int triangles = count_triangles(KINDS[i], budget);

      cr_assert(triangles <= budget && triangles >= budget * 0.85, "%s has %d triangles for %d",
                KINDS[i], triangles, budget);
      budget = triangles - 1;
    }
    cr_expect(specs >= 8, "%s has only %d levels of detail", KINDS[i], specs);
  }
}

Test(mesh_new, joints_meet_and_leave_nothing_to_close)
{
  for (guint i = 0; i < G_N_ELEMENTS(KINDS); i++) {
    for (int budget = 300; budget <= 700; budget += 100)
      shell_run("mien mesh --new %s --budget %d > a.spec.py && "
                "mien mesh a.spec.py -o a.glb > open.json && "
                "mien mesh a.spec.py --close -o a.glb | diff open.json - >&2",
                KINDS[i], budget);
  }
}

Test(mesh_new, hands_grow_with_the_budget)
{
  static const struct {
    int budget;
    const char *parts;
  } hands[] = {
    { 300, "" },
    { 400, "hand_L\n" },
    { 600, "hand_L\nthumb\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS(hands); i++) {
    g_autofree char *line = g_strdup_printf(
        "mien mesh --new humanoid --budget %d | sed -nE 's/^ *\"(hand_L|thumb)\":.*/\\1/p'",
        hands[i].budget);

    assert_prints(line, hands[i].parts);
  }
}

Test(mesh_new, the_demos_are_what_it_writes)
{
  for (guint i = 0; i < G_N_ELEMENTS(KINDS); i++)
    shell_run("kind=%s; mien mesh --new $kind -o $kind.spec.py && "
              "diff $kind.spec.py \"$FIXTURES/../../demos/lowpoly\" >&2",
              KINDS[i]);
}

Test(mesh_new, a_larger_budget_is_left_to_the_user)
{
  g_auto(ShellResult) result = shell_try("mien mesh --new Spider --budget 2000 -o -");

  cr_assert_eq(result.status, 0);
  assert_contains(result.output, "\"tri_budget\": 2000,\n");
  assert_contains(result.errors, "at most 700 triangles");
}

Test(mesh_new, never_replaces_a_file)
{
  write_text("mine.spec.py", "mine");
  assert_refused("mien mesh --new spider -o mine.spec.py", 1, "mine.spec.py: cannot create");
  assert_prints("cat mine.spec.py", "mine");

  shell_run("ln -s nowhere link.spec.py");
  assert_refused("mien mesh --new spider -o link.spec.py", 1, "link.spec.py: cannot create");
}

Test(mesh_new, refuses_what_it_cannot_write)
{
  assert_refused("mien mesh --new spidr", 2, "spider");
  assert_refused("mien mesh --new spider --budget 299 -o a.spec.py", 1, "from 300");
  assert_refused("mien mesh --new spider --budget many", 1, "--budget");
  assert_refused("mien mesh --new spider -o a.glb", 2, ".spec.py");
  assert_refused("mien mesh --new spider -o /dev/null/a.spec.py", 1, "/dev/null");
  assert_refused("mien mesh --new spider a.spec.py", 2, "--new");
  assert_refused("mien mesh --new spider --strict", 2, "--new");
  assert_refused("mien mesh a.spec.py --budget 400 -o a.glb", 2, "--budget");
}
