/* No command loses a file, or leaves one behind. */
#include <unistd.h>

#include "cli/shell.h"

SHELL_SUITE(files);

#define INPUT "would replace an input"
#define FOREIGN "not as Mien wrote it"
#define SUMS "find . -type f -exec cksum {} + | sort"

static void
assert_kept(const char *line, const char *text)
{
  g_autofree char *sums = shell_read(SUMS);

  assert_refused(line, 1, text);
  assert_prints(SUMS, sums);
}

Test(files, no_output_replaces_an_input_however_it_is_spelt)
{
  shell_run("mien render -o e.png; mien render --key a -o a.png; mkdir in;"
            "ln -s e.png soft.png; ln e.png hard.png; ln -s . here");
  assert_kept("mien diff e.png a.png -o e.png", INPUT);
  assert_kept("mien diff e.png a.png -o in/../a.png", INPUT);
  assert_kept("mien diff e.png a.png -o soft.png", INPUT ", e.png");
  assert_kept("mien diff soft.png a.png -o hard.png", INPUT);
  assert_kept("mien diff e.png a.png -o \"$PWD/here/e.png\"", INPUT);
}

Test(files, every_kind_of_input_counts)
{
  shell_run("echo [] >s.json; echo a >a.txt; cp $FIXTURES/fonts/DejaVuSans.ttf font;"
            "cp $FIXTURES/../compat/v1/shape.json $FIXTURES/../compat/v1/presets.json .;"
            "cp -r $FIXTURES/packs/polite $FIXTURES/../../demos/packages/quill .");
  assert_kept("mien animate --script s.json -o s.json", INPUT);
  assert_kept("mien render --shape shape.json --format svg -o shape.json", INPUT);
  assert_kept("mien sheet faces --presets presets.json --format svg -o presets.json", INPUT);
  assert_kept("mien card --name a --font font --format png -o font", INPUT);
  assert_kept("mien stack --keys a.txt --format svg -o a.txt", INPUT);
  assert_kept("mien stack --keys - --format svg -o a.txt <a.txt", INPUT);
  assert_kept("mien render --character quill --format svg -o quill/character.json", INPUT);
  assert_kept("mien render --character quill --format png -o quill/voice/voice.json", INPUT);
  assert_kept("mien render --pack polite --format svg -o polite/emotes.json", INPUT);
  shell_run("mien batch --keys a.txt --format txt -o out; echo a >out/a.txt");
  assert_kept("mien batch --keys out/a.txt --format txt -o out", INPUT);
}

#ifndef WITHOUT_LIVE2D
Test(files, a_models_folder_takes_outputs_but_keeps_its_texture)
{
  shell_run("cp -r $FIXTURES/../../demos/packages/sorrel/avatar/. .");
  assert_kept("mien render --character . -o sorrel.png", INPUT);
  assert_kept("mien animate --character . --duration 0.04 -o sorrel.png", INPUT);
  shell_run("for i in 1 2; do"
            "  mien animate --character . --duration 0.04 --size 8 -o sheet.png;"
            "  echo a | mien batch --keys - --character . --size 8 -o .;"
            "done");
}
#endif

#ifndef WITHOUT_LOWPOLY
Test(files, a_mesh_does_not_replace_its_spec)
{
  shell_run("mien mesh --new spider -o a.spec.py; mien mesh --new spider -o a.spec.py;"
            "ln -s a.spec.py a.glb");
  assert_kept("mien mesh a.spec.py -o a.glb >/dev/null", INPUT);
}
#endif

Test(files, an_index_replaces_only_an_index)
{
  static const char *const others[] = { "{\"name\":\"site\"}", "{\"frames\":[]}", "not JSON" };

  shell_run("mkdir out; echo a >keys");
  for (gsize i = 0; i < G_N_ELEMENTS(others); i++) {
    write_text("out/index.json", others[i]);
    assert_kept("mien batch --keys keys -o out", "out/index.json: cannot write");
    assert_kept("mien animate --duration 0.04 -o out/index.png", FOREIGN);
  }
}

Test(files, a_batch_replaces_only_its_own_stills)
{
  shell_run("mkdir out; echo photo >out/b.png; mien render --key c -o out/c.png");
  assert_kept("printf 'a\\nb\\n' | mien batch --keys - -o out", "out/b.png: cannot write");

  /* What one run wrote is still known after a run that did not. */
  shell_run("printf 'a\\nc\\n' | mien batch --keys - -o out; echo d | mien batch --keys - -o out;"
            "echo a | mien batch --keys - --size 9 -o out");
  assert_prints("tail -n +3 out/index.json | sed 's/,.crc32.*}/}/'",
                "],\"earlier\":[\n{\"file\":\"c.png\"},\n{\"file\":\"d.png\"}\n]}\n");
  assert_kept("echo b | mien batch --keys - -o out", FOREIGN);
}

Test(files, a_still_that_was_changed_is_kept)
{
  shell_run("echo a >keys; mien batch --keys keys -o out; echo retouched >>out/a.png");
  assert_kept("mien batch --keys keys -o out", "out/a.png: cannot write");

  /* The index of 1.0.0 has no checksums. */
  shell_run("sed -i 's/,.crc32.*}/}/' out/index.json; mien batch --keys keys -o out");
}

Test(files, an_update_that_fails_changes_no_golden)
{
  shell_run("mkdir old new new/z; mien render --key a -o old/a.png; echo >old/z;"
            "mien render --key b -o new/a.png; cp new/a.png new/z");
  assert_kept("CI=false mien diff old new --update", "old/z");
}

Test(files, goldens_inside_the_actual_folder_are_not_copied_into_themselves)
{
  shell_run("mien render -o out/a.png; export CI=false;"
            "for run in 1 2; do mien diff out/g out --update >log; done");
  assert_prints("find out -type f | sort", "out/a.png\nout/g/a.png\n");
}

Test(files, a_batch_that_fails_leaves_the_old_one_whole)
{
  shell_run("seq 40 >keys; seq 30 | mien batch --keys - --size 8 -o out; mkdir out/35.png");
  assert_kept("mien batch --keys keys --size 9 -o out", "35.png");
  assert_kept("ulimit -f 1; mien batch --keys keys -o new/out", "File too large");
}

Test(files, a_file_that_may_not_be_written_is_kept)
{
  const char *as_user = geteuid() == 0 ? "setpriv --bounding-set -dac_override " : "";
  g_autofree char *line = g_strconcat(as_user, "mien render -o a.png", NULL);

  shell_run("echo old >a.png; chmod 444 a.png");
  assert_kept(line, "a.png: cannot write: Permission denied");
}

Test(files, missing_folders_are_made_and_go_again_on_a_failure)
{
  shell_run("mien render -o a/b/c.png; mien animate --duration 0.04 -o d/e.png;"
            "test -s a/b/c.png -a -s d/e.json");
  assert_kept("ulimit -f 1; mien render -o f/g/h.png", "File too large");
  assert_kept("mien render -o a/b/c.png/d.png", "d.png: cannot write: Not a directory");
}

/* A shell ignores SIGINT in a job that it puts in the background, so env gives it back. */
static void
assert_interrupt_leaves_nothing(const char *command, const char *signal, const char *status)
{
  g_autofree char *files = shell_read("find . | sort; " SUMS);
  g_autofree char *line = g_strdup_printf(
      "env --default-signal %s & until find . -name '.mien-*' | grep -q .; do kill -0 $!; done;"
      "kill -%s $!; wait $! 2>/dev/null || printf $?",
      command, signal);

  assert_prints(line, status);
  assert_prints("find . | sort; " SUMS, files);
}

Test(files, an_interrupt_leaves_nothing)
{
  shell_run("seq 5000 >keys; seq 3 | mien batch --keys - -o old");
  assert_interrupt_leaves_nothing("mien batch --keys keys --size 512 -o old", "INT", "130");
  assert_interrupt_leaves_nothing("mien card --keys keys -o new/cards", "TERM", "143");
  assert_interrupt_leaves_nothing("mien animate --duration 3600 -o new/a.gif", "HUP", "129");
}

#ifdef HAVE_ASSIMP
#define CONVERT(arguments) "mien pack convert " arguments " 2>/dev/null"

Test(files, a_conversion_replaces_only_what_it_wrote)
{
  shell_run("mkdir in theirs; cp $FIXTURES/fbx/upper_vrm.fbx in; echo [] >in/emotes.json;"
            "echo '[ ]' >theirs/emotes.json");
  shell_run(CONVERT("in -o out") "; " CONVERT("in -o in") "; " CONVERT("in -o in"));

  shell_run("cp $FIXTURES/fbx/upper_mixamo.fbx in/upper_vrm.fbx; echo '[  ]' >in/emotes.json");
  shell_run(CONVERT("in -o out") "; " CONVERT("in -o in"));
  shell_run("cmp in/emotes.json out/emotes.json; cd out; sha256sum --quiet -c converted.sha256");

  shell_run("echo >>in/upper_vrm.motion3.json");
  g_autofree char *sums = shell_read(SUMS);
  g_auto(ShellResult) in_place = shell_try("mien pack convert in -o in");
  g_auto(ShellResult) elsewhere = shell_try("mien pack convert in -o theirs");
  cr_assert(in_place.status == 1 && elsewhere.status == 1);
  assert_contains(in_place.errors, "in/upper_vrm.motion3.json: cannot write");
  assert_contains(elsewhere.errors, "theirs/emotes.json: cannot write");
  assert_prints(SUMS, sums);
}
#endif
