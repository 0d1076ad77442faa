#include <glib/gstdio.h>

#include "sketch.h"

#define GREY 0x808080ff
#define NEARLY_GREY 0x818080ff
#define BLUE 0x0000ffff

/* Each test is its own process, and runs in an empty folder. */
static SupportFolder *folder;
static MienGoldens *goldens;

static void
ignore_message(const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
}

static void
set_up(void)
{
  g_log_set_handler("Mien", G_LOG_LEVEL_MESSAGE, ignore_message, NULL);
  g_unsetenv("CI");
  g_unsetenv("MIEN_UPDATE_GOLDENS");
  folder = support_folder_new();
  cr_assert_eq(g_chdir(folder), 0);
  goldens = mien_goldens_new("golden");
}

static void
tear_down(void)
{
  g_clear_object(&goldens);
  g_clear_pointer(&folder, support_folder_free);
}

TestSuite(goldens, .init = set_up, .fini = tear_down);

static gboolean
check_named(const char *name, guint32 color, GError **error)
{
  g_autoptr(MienImage) image = sketch_row(color);

  return mien_goldens_check(goldens, name, image, error);
}

static gboolean
check(guint32 color, GError **error)
{
  return check_named("set/a", color, error);
}

static void
update_to(guint32 color)
{
  mien_goldens_set_update(goldens, TRUE);
  assert_ok(check(color, &error));
  assert_fails(mien_goldens_finish(goldens, &error), MIEN_ERROR_GOLDEN_UPDATED,
               "wrote golden/set/a.png;");
  mien_goldens_set_update(goldens, FALSE);
}

static guint32
golden_color(void)
{
  g_autoptr(MienImage) image = sketch_load("golden", "set/a.png");

  return sketch_color_at(image, 0, 0);
}

Test(goldens, a_missing_golden_fails_and_is_not_written)
{
  assert_fails(check(GREY, &error), MIEN_ERROR_GOLDEN_MISSING,
               "golden/set/a.png: no such golden; write it with MIEN_UPDATE_GOLDENS=1");
  cr_expect_not(g_file_test("golden", G_FILE_TEST_EXISTS));
}

Test(goldens, one_update_run_writes_every_golden_and_fails_at_its_end)
{
  update_to(GREY);
  mien_goldens_set_update(goldens, TRUE);
  assert_ok(check(BLUE, &error));
  assert_ok(check_named("b", BLUE, &error));
  assert_fails(mien_goldens_finish(goldens, &error), MIEN_ERROR_GOLDEN_UPDATED,
               "wrote golden/set/a.png, golden/b.png;");
  cr_expect_eq(golden_color(), BLUE);

  assert_ok(check_named("b", BLUE, &error));
  assert_ok(mien_goldens_finish(goldens, &error));
}

Test(goldens, nothing_is_updated_in_ci)
{
  update_to(GREY);
  g_setenv("CI", "true", TRUE);
  mien_goldens_set_update(goldens, TRUE);
  assert_ok(check(GREY, &error));
  assert_fails(check(BLUE, &error), MIEN_ERROR_GOLDEN_DIFFERS, "not updated while CI is set");
  assert_fails(check_named("b", BLUE, &error), MIEN_ERROR_GOLDEN_MISSING, "while CI is set");
  assert_ok(mien_goldens_finish(goldens, &error));
  cr_expect_eq(golden_color(), GREY);
  cr_expect(g_file_test("golden/set/a.diff.png", G_FILE_TEST_EXISTS));

  g_setenv("CI", "false", TRUE);
  update_to(BLUE);
}

Test(goldens, an_update_leaves_a_matching_golden_alone)
{
  update_to(GREY);
  mien_goldens_set_update(goldens, TRUE);
  assert_ok(check(NEARLY_GREY, &error));
  cr_expect_eq(golden_color(), GREY);
}

Test(goldens, an_update_keeps_every_frame_of_an_animation)
{
  g_autoptr(MienCharacter) character = support_character("state=thinking");
  g_autoptr(MienAnimation) animation = mien_animation_new(character, NULL);
  g_autoptr(GBytes) apng = NULL;
  g_autoptr(MienImage) image = NULL;

  assert_ok(mien_animation_set_duration(animation, 0.2, &error));
  assert_ok(apng =
                mien_animation_encode(animation, MIEN_ANIMATION_FORMAT_APNG, NULL, NULL, &error));
  assert_ok(image = mien_image_new_from_bytes(apng, &error));
  mien_goldens_set_update(goldens, TRUE);
  assert_ok(mien_goldens_check(goldens, "a", image, &error));
  mien_goldens_set_update(goldens, FALSE);
  assert_ok(mien_goldens_check(goldens, "a", image, &error));
}

Test(goldens, the_environment_turns_updating_on)
{
  g_setenv("MIEN_UPDATE_GOLDENS", "1", TRUE);
  g_object_unref(goldens);
  goldens = mien_goldens_new("golden");
  assert_ok(check(GREY, &error));
  cr_expect_eq(golden_color(), GREY);
}

Test(goldens, a_difference_leaves_three_panels_until_the_next_pass)
{
  update_to(GREY);
  assert_fails(check(BLUE, &error), MIEN_ERROR_GOLDEN_DIFFERS,
               "1 of 1 pixels differ, by up to 128 (tolerance 1); see golden/set/a.diff.png");

  g_autoptr(MienImage) panels = sketch_load("golden", "set/a.diff.png");
  g_autoptr(MienImage) expected = sketch_row(GREY, 0xff0000ff, BLUE);
  cr_expect(support_images_match(expected, panels, 0));
  cr_expect_eq(golden_color(), GREY);

  assert_ok(check(GREY, &error));
  cr_expect_not(g_file_test("golden/set/a.diff.png", G_FILE_TEST_EXISTS));
}

Test(goldens, an_update_removes_the_panels_of_a_check_that_is_gone)
{
  update_to(GREY);
  cr_assert_not(check(BLUE, NULL));
  mien_goldens_set_update(goldens, TRUE);
  assert_ok(mien_goldens_finish(goldens, &error));
  cr_expect_not(g_file_test("golden/set/a.diff.png", G_FILE_TEST_EXISTS));
}

Test(goldens, a_golden_with_the_name_of_panels_is_kept)
{
  mien_goldens_set_update(goldens, TRUE);
  assert_ok(check_named("set/a.diff", BLUE, &error));
  cr_assert_not(mien_goldens_finish(goldens, NULL));
  update_to(GREY);
  assert_fails(check(BLUE, &error), MIEN_ERROR_GOLDEN_DIFFERS, "cannot write the difference");
  assert_ok(check_named("set/a.diff", BLUE, &error));
}

Test(goldens, some_pixels_may_be_allowed_to_differ)
{
  update_to(GREY);
  mien_goldens_set_max_pixels(goldens, 1);
  assert_ok(check(BLUE, &error));
}

Test(goldens, the_tolerance_and_the_failure_folder_can_be_set)
{
  update_to(GREY);
  mien_goldens_set_tolerance(goldens, 0);
  mien_goldens_set_failure_folder(goldens, "failed");
  assert_fails(check(NEARLY_GREY, &error), MIEN_ERROR_GOLDEN_DIFFERS, "see failed/set/a.diff.png");
  cr_expect(g_file_test("failed/set/a.diff.png", G_FILE_TEST_EXISTS));
}

Test(goldens, panels_that_cannot_be_written_do_not_hide_the_difference)
{
  update_to(GREY);
  mien_goldens_set_failure_folder(goldens, "golden/set/a.png");
  assert_fails(check(BLUE, &error), MIEN_ERROR_GOLDEN_DIFFERS, "cannot make the folder");
}

Test(goldens, another_size_fails_whatever_is_allowed)
{
  g_autoptr(MienImage) wider = sketch_row(GREY, 0);

  update_to(GREY);
  mien_goldens_set_max_pixels(goldens, G_MAXUINT);
  assert_fails(mien_goldens_check(goldens, "set/a", wider, &error), MIEN_ERROR_GOLDEN_DIFFERS,
               "the sizes differ: expected 1 x 1, got 2 x 1");
}

Test(goldens, a_broken_golden_is_reported_and_can_be_updated)
{
  update_to(GREY);
  assert_ok(g_file_set_contents("golden/set/a.png", "junk", -1, &error));
  assert_fails(check(GREY, &error), MIEN_ERROR_INVALID_DATA, "golden/set/a.png: not a PNG file");
  update_to(GREY);
}
