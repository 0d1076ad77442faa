#include "cli/shell.h"

#define SHORT "--key k --size 48 --duration 0.2"

SHELL_SUITE(dotlottie);

static void
unpack(const char *path)
{
  shell_need("python3");
  shell_run("python3 -m zipfile -e %s unpacked", path);
}

Test(dotlottie, holds_the_lottie_file_and_a_manifest)
{
  shell_run("mien animate " SHORT " -o a.json && mien animate " SHORT " -o a.lottie");
  unpack("a.lottie");
  assert_prints("find unpacked -type f | sort", "unpacked/a/mien.json\nunpacked/manifest.json\n");
  shell_run("test \"$(cat a.json)\" = \"$(cat unpacked/a/mien.json)\"");
}

Test(dotlottie, is_the_same_in_any_time_zone_and_through_a_pipe)
{
  shell_run("TZ=WEST12 mien animate " SHORT " --states idle,error -o a.lottie");
  shell_run("TZ=EAST-12 mien animate " SHORT " --states idle,error --format dotlottie -o - | "
            "cmp - a.lottie");
}

Test(dotlottie, has_one_transition_for_each_state)
{
  shell_run("mien animate " SHORT " --states reading,core --state sleeping -o a.lottie");
  unpack("a.lottie");

  g_autoptr(cJSON) machine = read_json("unpacked/s/mien.json");
  const cJSON *state;
  int transitions = 0;

  cJSON_ArrayForEach (state, cJSON_GetObjectItem(machine, "states")) {
    transitions += cJSON_GetArraySize(cJSON_GetObjectItem(state, "transitions"));
  }
  cr_expect_eq(transitions, 9);
  cr_expect_str_eq(json_text(machine, "initial"), "reading");
}

Test(dotlottie, bad_states_are_refused)
{
  assert_refused("mien animate --states core -o a.gif", 1, "lottie (.json) or dotlottie (.lottie)");
  assert_refused("mien animate --states '' -o a.lottie", 1, "--states needs");
  assert_refused("mien animate --states idle,,error -o a.lottie", 1, "unknown state ''");
  assert_refused("mien animate --states core --gesture nod -o a.lottie", 1, "gesture");
  assert_refused("mien animate --states core --script \"$FIXTURES/script.json\" -o a.lottie", 1,
                 "script or several states");
}
