#include "base/limit.h"
#include "rigs.h"

static const char *const sound_files[] = { "common-1.moc3", "common-big.moc3", "newer-4.moc3",
                                           "newer-6.moc3",  "common-7.moc",    "common-11.moc" };

static gboolean
reads(gconstpointer data, gsize size, GError **error)
{
  g_autoptr(GBytes) bytes = g_bytes_new(data, size);
  g_autoptr(MienRig) rig = mien_rig_read(bytes, "a", error);

  return rig != NULL;
}

Test(moc_damage, every_truncation_is_told_as_one)
{
  for (guint i = 0; i < G_N_ELEMENTS(sound_files); i++) {
    g_autoptr(GBytes) bytes = rigs_bytes(sound_files[i]);
    gsize size;
    gconstpointer data = g_bytes_get_data(bytes, &size);

    for (gsize length = 1; length < size; length++) {
      g_autoptr(GError) error = NULL;

      if (reads(data, length, &error) || !strstr(error->message, "truncated"))
        cr_assert_fail("%s, cut to %zu: %s", sound_files[i], length,
                       error ? error->message : "read");
    }
  }
}

Test(moc_damage, corruption_is_refused_or_harmless)
{
  for (guint i = 0; i < G_N_ELEMENTS(sound_files); i++) {
    g_autoptr(GBytes) bytes = rigs_bytes(sound_files[i]);
    guint refused = rigs_damage(bytes, 2000);

    cr_assert(refused > 0 && refused < 2000);
  }
}

Test(moc_damage, what_is_no_moc_is_named)
{
  static const char pointer[] = "version https://git-lfs.github.com/spec/v1\n";
  static const char newer[64] = "MOC3\7";

  assert_fails(reads("", 0, &error), MIEN_ERROR_INVALID_DATA, "empty");
  assert_fails(reads(pointer, sizeof pointer, &error), MIEN_ERROR_INVALID_DATA, "Git LFS");
  assert_fails(reads("\x93\x1F\x02\xE7", 4, &error), MIEN_ERROR_INVALID_DATA, "encrypted");
  assert_fails(reads(newer, sizeof newer, &error), MIEN_ERROR_INVALID_DATA, "version 7");
  assert_fails(reads("moc\14", 4, &error), MIEN_ERROR_INVALID_DATA, "version 12");
  assert_fails(reads("moc\13\27", 5, &error), MIEN_ERROR_INVALID_DATA, "unknown tag 23");
}

Test(moc_damage, errors_name_the_cause)
{
  static const char *const causes[][2] = {
    { "part-cycle.moc3", "part.parent[1]: parent 2" },
    { "deformer-cycle.moc3", "cycle" },
    { "group-cycle.moc3", "cycle" },
    { "mesh-twice.moc3", "listed twice" },
    { "index.moc3", "names vertex 4" },
    { "glue.moc3", "no vertex 1" },
    { "keyforms.moc3", "call for 2 keyforms" },
    { "points.moc3", "out of range" },
    { "nan.moc3", "not finite" },
    { "range.moc3", "'Shape' is above its maximum" },
    { "neutral.moc3", "no key 2" },
    { "cycle.moc", "'first' form a cycle" },
    { "reference.moc", "back reference" },
    { "kind.moc", "expected a model, not a list" },
  };

  for (guint i = 0; i < G_N_ELEMENTS(causes); i++)
    assert_fails(rigs_read(causes[i][0], &error), MIEN_ERROR_INVALID_DATA, causes[i][1]);
}

Test(moc_damage, small_files_cannot_ask_for_much)
{
  assert_fails(rigs_read("shared.moc3", &error), MIEN_ERROR_LIMIT, "expand");
  assert_fails(rigs_read("shared.moc", &error), MIEN_ERROR_LIMIT, "expand");
  assert_fails(rigs_read("grid.moc3", &error), MIEN_ERROR_LIMIT, "expand");
  assert_fails(rigs_read("axes.moc3", &error), MIEN_ERROR_LIMIT, "21 axes");
  assert_fails(rigs_read("deep.moc3", &error), MIEN_ERROR_LIMIT, "nest");
  assert_fails(rigs_read("deep.moc", &error), MIEN_ERROR_LIMIT, "nest");
}

Test(moc_damage, an_oversized_file_is_refused)
{
  gsize size = MIEN_MAX_MOC_BYTES + 1;
  g_autoptr(GBytes) bytes = g_bytes_new_take(g_malloc0(size), size);

  assert_fails(mien_rig_read(bytes, "a", &error), MIEN_ERROR_LIMIT, "256");
}
