#include "cli/packs.h"

#include <stdio.h>

#include "director/pack-set.h"

void
cli_pack_warn(const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  (void)fprintf(stderr, "mien: warning: %s\n", text);
}

MienPack *
cli_pack_load(const char *word, GError **error)
{
  MienPack *built_in =
      g_file_test(word, G_FILE_TEST_IS_DIR) ? NULL : mien_pack_new_built_in(word, NULL);

  return built_in ? built_in : mien_pack_new_from_path(word, error);
}

/* A pack may come before the personality that it extends, so only the whole set can tell. */
static void
warn_of_skipped(const GPtrArray *packs)
{
  g_autoptr(MienPackSet) set = mien_pack_set_new(NULL, NULL);

  for (guint i = 0; i < packs->len; i++) {
    g_autoptr(MienPackSet) earlier = set;

    set = mien_pack_set_new(earlier, packs->pdata[i]);
  }
  for (guint i = 0; i < packs->len; i++) {
    const MienPack *pack = packs->pdata[i];

    if (mien_pack_set_fits(set, pack))
      continue;
    if (pack->kind == MIEN_PACK_PERSONALITY)
      cli_pack_warn("the pack '%s' is skipped: a later personality replaces it", pack->id);
    else
      cli_pack_warn(
          "the pack '%s' is skipped: it extends '%s', which is not the personality in use",
          pack->id, pack->extends);
  }
}

GPtrArray *
cli_packs_load(char **words, GError **error)
{
  g_autoptr(GPtrArray) packs = g_ptr_array_new_with_free_func((GDestroyNotify)mien_pack_unref);

  for (; words && *words; words++) {
    MienPack *pack = cli_pack_load(*words, error);

    if (!pack)
      return NULL;
    g_ptr_array_add(packs, pack);
    for (guint i = 0; i < pack->warnings->len; i++)
      cli_pack_warn("%s", (const char *)pack->warnings->pdata[i]);
  }
  if (packs->len > 0)
    warn_of_skipped(packs);
  return g_steal_pointer(&packs);
}

void
cli_packs_add(const GPtrArray *packs, MienCharacter *character)
{
  for (guint i = 0; packs && i < packs->len; i++)
    mien_character_add_pack(character, packs->pdata[i]);
}
