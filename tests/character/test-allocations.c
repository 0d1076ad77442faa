#include "support/allocations.h"
#include "support/support.h"

#define SIDE 96
#define FRAME (SECOND / 7)
#define WARMING_FRAMES 1
#define STEADY_FRAMES 35

static void
play(MienCharacter *character, int first_frame, int count)
{
  static guint32 pixels[SIDE * SIDE];

  for (int frame = first_frame; frame < first_frame + count; frame++) {
    mien_character_advance(character, frame * FRAME);
    mien_character_draw_pixels(character, pixels, SIDE, SIDE * sizeof *pixels, 1);
  }
}

/* Or NULL for a mark. */
static MienPackage *package;

static gsize
count_steady_allocations(const char *words)
{
  g_autoptr(MienCharacter) character = support_character(words);

  if (package)
    mien_character_set_package(character, package, NULL);
  mien_character_end_state_after(character, MIEN_NEVER);
  play(character, 0, WARMING_FRAMES);

  gsize before = allocations_count();
  play(character, WARMING_FRAMES, STEADY_FRAMES);
  return allocations_count() - before;
}

static void
expect_none_in_any_state(const char *traits)
{
  if (!allocations_are_counted())
    cr_skip_test("the allocator is not glibc's");

  g_auto(GStrv) states = support_list(MIEN_KIND_STATE);
  for (int i = 0; states[i]; i++) {
    g_autofree char *words =
        g_strdup_printf("key=%d font=pinned state=%s %s", i, states[i], traits);

    /* A twin goes first, and fills what all characters share. */
    count_steady_allocations(words);
    cr_expect_eq(count_steady_allocations(words), 0, "%s", words);
  }
}

Test(allocations, a_steady_frame_of_any_face_has_none)
{
  expect_none_in_any_state("face=cute");
  expect_none_in_any_state("face=eyes");
  expect_none_in_any_state("face=line");
}

Test(allocations, a_steady_frame_of_a_drawing_has_none)
{
  static const char *const looks[] = { "variant=soft", "variant=glass", "variant=sticker",
                                       "series=pixel" };
  g_autofree char *path = support_source_path("tests/compat/v1/drawing-shape.json");
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_autoptr(MienLook) look = mien_look_new(catalog);
  g_autofree char *name = NULL;

  if (!allocations_are_counted())
    cr_skip_test("the allocator is not glibc's");
  assert_ok(name = mien_catalog_load_shape(catalog, path, &error));
  assert_ok(mien_look_set_shape(look, name, &error));

  /* A twin goes first. */
  for (gsize i = 0; i < 2 * G_N_ELEMENTS(looks); i++) {
    g_autoptr(MienCharacter) character = mien_character_new(look);

    support_direct(character, looks[i / 2]);
    play(character, 0, WARMING_FRAMES);

    gsize before = allocations_count();
    play(character, WARMING_FRAMES, STEADY_FRAMES);
    cr_expect(i % 2 == 0 || allocations_count() == before, "%s", looks[i / 2]);
  }
}

Test(allocations, a_steady_frame_of_a_users_entries_has_none)
{
  static const char *const series[] = { "vector", "pixel", "kaomoji" };

  if (!allocations_are_counted())
    cr_skip_test("the allocator is not glibc's");

  for (gsize i = 0; i < G_N_ELEMENTS(series); i++) {
    g_autofree char *words =
        g_strconcat("catalog=entries face=doodle accessory=beacon coat=blaze badge=always "
                    "state=custom.deploying series=",
                    series[i], NULL);

    count_steady_allocations(words);
    cr_expect_eq(count_steady_allocations(words), 0, "%s", words);
  }
}

Test(allocations, a_steady_frame_with_a_hud_has_none)
{
  expect_none_in_any_state("hud={\"kind\":\"progress\",\"value\":0.65}");
}

Test(allocations, a_steady_frame_of_any_series_has_none)
{
  expect_none_in_any_state("series=pixel grid=16");
  expect_none_in_any_state("series=kaomoji");
}

Test(allocations, a_steady_frame_of_a_picture_has_none)
{
  assert_ok(package = mien_package_new_from_path(SOURCE_ROOT "/demos/portrait.png", &error));
  if (!allocations_are_counted())
    cr_skip_test("the allocator is not glibc's");
  for (const char *const *words =
           (const char *[]){ "state=speaking count=3", "state=success", "state=offline", NULL };
       *words; words++) {
    count_steady_allocations(*words);
    cr_expect_eq(count_steady_allocations(*words), 0, "%s", *words);
  }
  mien_package_unref(package);
}
