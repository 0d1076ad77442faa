#include <glib/gstdio.h>
#include <unistd.h>

#include "package/package.h"
#include "support/support.h"

static MienPackage *
load(const char *relative)
{
  g_autofree char *path = support_source_path(relative);
  MienPackage *package;

  assert_ok(package = mien_package_new_from_path(path, &error));
  return package;
}

static MienPackage *
load_text(const char *folder, const char *record)
{
  g_autofree char *path = g_build_filename(folder, "character.json", NULL);
  MienPackage *package;

  assert_ok(g_file_set_contents(path, record, -1, &error));
  assert_ok(package = mien_package_new_from_path(path, &error));
  return package;
}

static void
assert_is_wick(const MienPackage *package)
{
  MienClipName second = { .group = (char *)"Flicker", .index = 1 };
  const MienClip *draft = mien_clip_library_find_clip(package->clip_library, &second);

  cr_assert_str_eq(mien_package_get_name(package), "Wick");
  cr_assert_str_eq(mien_look_get_shape(mien_package_get_look(package)), "lantern");
  cr_assert_str_eq(g_array_index(draft->curves, MienCurve, 0).id, "ParamAngleZ");
  cr_assert_eq(package->clip_library->clips->len, 3);
  cr_assert_eq(mien_findings_get_length(mien_package_get_findings(package)), 0);
}

Test(package, fills_the_bindings)
{
  g_autoptr(MienPackage) wick = load("demos/packages/wick");
  const MienBinding *idle = mien_profile_find(wick->profile, "state.idle");
  const MienBinding *swing = mien_profile_find(wick->profile, "gesture.custom.swing");
  const MienBinding *glowing = mien_profile_find(wick->profile, "emotion.custom.glowing");
  char **fallback = mien_profile_find(wick->profile, "gesture.celebrate")->fallback;

  assert_is_wick(wick);
  cr_assert_eq(idle->selection, MIEN_SELECTION_WEIGHTED);
  cr_assert_eq(g_array_index(idle->motions, MienClipName, 0).weight, 3);
  cr_assert(swing->priority == 40 && !swing->is_interruptible);
  cr_assert(glowing->fade_in == 0.2 && glowing->fade_out == 0.6);
  cr_assert_str_eq(mien_profile_find(wick->profile, "state.success")->emotion, "custom.glowing");
  cr_assert_str_eq(fallback[0], "gesture.custom.swing");
  cr_assert_str_eq(fallback[1], "procedural.bounce");
}

Test(package, tunes_the_lips)
{
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autoptr(MienPackage) package = load_text(
      folder, "{\"id\":\"a\",\"avatar\":{\"type\":\"mark\",\"lipSync\":{\"enabled\":false,"
              "\"parameterIds\":[\"Jaw\"],\"gain\":2,\"gate\":0.5,\"curve\":3,\"attackMs\":10,"
              "\"delayMs\":250,\"weight\":1,\"blendMode\":\"overwrite\"}}}");
  const MienLipTuning *lips = &package->profile->lip_tuning;

  cr_assert(!lips->is_enabled && lips->overwrites);
  cr_assert_str_eq(lips->parameter_ids[0], "Jaw");
  cr_assert(lips->gain == 2 && lips->gate == 0.5 && lips->curve == 3 && lips->weight == 1);
  cr_assert(lips->attack == 0.01 && lips->release == 0.09 && lips->delay == 0.25);
}

Test(package, hands_over_voice_and_persona)
{
  g_autoptr(MienPackage) quill = load("demos/packages/quill/character.json");

  cr_assert(strstr(mien_package_get_voice(quill), "\"speedFactor\":0.95"));
  cr_assert(g_str_has_prefix(mien_package_get_persona(quill), "{\"role\":\"A careful"));
}

Test(package, saves_a_copy_that_can_be_moved)
{
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autoptr(MienPackage) wick = mien_package_new_from_resource("/packages/wick", NULL);

  assert_is_wick(wick);
  cr_assert_eq(chdir(folder), 0);
  assert_ok(mien_package_save(wick, "copy/", &error));
  cr_assert_eq(g_rename("copy", "moved"), 0);

  g_autoptr(MienPackage) moved = mien_package_new_from_path("moved", NULL);
  assert_is_wick(moved);
}

Test(package, saves_unknown_keys_and_all_or_nothing)
{
  static const char RECORD[] = "{ \"id\": \"a\", \"theirs\": [1.50] }";
  g_autoptr(SupportFolder) source = support_folder_new();
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autoptr(MienPackage) package = load_text(source, RECORD);
  g_autofree char *link = g_build_filename(source, "LICENSE", NULL);
  g_autofree char *saved = NULL;

  cr_assert_eq(chdir(folder), 0);
  assert_ok(mien_package_save(package, "copy", &error));
  assert_ok(g_file_get_contents("copy/character.json", &saved, NULL, &error));
  cr_assert_str_eq(saved, RECORD);
  cr_assert_not(mien_package_save(package, "copy", NULL));

  cr_assert_eq(symlink(folder, link), 0);
  assert_fails(mien_package_save(package, "other", &error), MIEN_ERROR_INVALID_DATA, "link");
  cr_assert_eq(unlink(link) | unlink("copy/character.json") | rmdir("copy"), 0);

  g_autoptr(GDir) left = g_dir_open(".", 0, NULL);
  cr_assert_null(g_dir_read_name(left));
}

static void
keep_result(GObject *source, GAsyncResult *result, gpointer place)
{
  *(GAsyncResult **)place = g_object_ref(result);
}

static MienPackage *
load_and_wait(GCancellable *cancellable, GError **error)
{
  g_autofree char *path = support_source_path("demos/packages/wick");
  g_autoptr(GAsyncResult) result = NULL;

  mien_package_new_from_path_async(path, cancellable, keep_result, &result);
  while (!result)
    g_main_context_iteration(NULL, TRUE);
  return mien_package_new_from_path_finish(result, error);
}

Test(package, loads_in_the_background_unless_cancelled)
{
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(MienPackage) wick = load_and_wait(cancellable, NULL);

  assert_is_wick(wick);
  g_cancellable_cancel(cancellable);
  assert_fails_in(load_and_wait(cancellable, &error), G_IO_ERROR, G_IO_ERROR_CANCELLED, "");
}

static gboolean
can_swing(MienCharacter *character)
{
  g_autoptr(MienTrace) trace = mien_character_resolve(character, "gesture.custom.swing", NULL);

  return mien_trace_get_length(trace) == 1;
}

Test(package, no_package_gives_the_default_mark)
{
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autoptr(MienPackage) wick = load("demos/packages/wick");
  g_autoptr(MienPackage) bare = load_text(folder, "{\"id\":\"b\"}");
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  g_autoptr(MienLook) plain = mien_look_new(NULL);

  assert_ok(mien_character_set_package(character, wick, &error));
  cr_assert_str_eq(mien_look_get_shape(mien_character_get_look(character)), "lantern");
  cr_assert(can_swing(character));

  assert_ok(mien_character_set_package(character, NULL, &error));
  cr_assert_not(can_swing(character));
  cr_assert(mien_look_equal(mien_character_get_look(character), plain));
  cr_assert_str_eq(mien_look_get_shape(mien_package_get_look(bare)), mien_look_get_shape(plain));
}

Test(package, a_registry_holds_one_of_each_id)
{
  g_autoptr(MienRegistry) registry = mien_registry_new();
  g_autoptr(MienPackage) wick = load("demos/packages/wick");
  g_autoptr(MienPackage) twin = load("demos/packages/wick");
  g_autoptr(MienPackage) quill = load("demos/packages/quill");
  const char *code;

  assert_ok(mien_registry_add(registry, wick, &error) &&
            mien_registry_add(registry, quill, &error));
  assert_fails(mien_registry_add(registry, twin, &error), MIEN_ERROR_INVALID_DATA, "'wick'");
  cr_assert_eq(mien_registry_lookup(registry, "wick"), wick);

  g_auto(GStrv) ids = mien_registry_list(registry);
  cr_assert(g_strv_equal((const char *const *)ids, (const char *[]){ "quill", "wick", NULL }));

  g_autoptr(MienFindings) findings =
      mien_registry_validate(registry, (const char *[]){ twin->source, NULL });
  mien_findings_get_message(findings, 0, NULL, &code, NULL);
  cr_assert_str_eq(code, "duplicate-id");

  cr_assert(mien_registry_remove(registry, "wick"));
  cr_assert_null(mien_registry_lookup(registry, "wick"));
}
