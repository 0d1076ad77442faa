#include "cli/packs.h"

#include <string.h>

#include "base/file-type.h"
#include "base/file.h"
#include "base/json-format.h"
#include "base/limit.h"
#include "cli/warnings.h"

static void
refuse_file(const char *path, GError **error)
{
  g_autoptr(GBytes) bytes = mien_file_read(path, MIEN_MAX_TEXT_BYTES, NULL);
  const char *what = bytes ? mien_file_type_describe(bytes) : NULL;

  if (bytes && !what)
    what = mien_format_describe(mien_format_of_bytes(bytes, MIEN_FORMAT_UNKNOWN));
  mien_file_type_fail(path, what ? what : "a file", "a pack's folder", error);
}

MienPack *
cli_pack_load(const char *word, GError **error)
{
  if (g_file_test(word, G_FILE_TEST_IS_DIR))
    return mien_pack_new_from_path(word, error);

  g_autoptr(GError) unknown = NULL;
  MienPack *built_in = mien_pack_new_built_in(word, &unknown);
  if (built_in)
    return built_in;
  if (g_file_test(word, G_FILE_TEST_IS_REGULAR))
    refuse_file(word, error);
  else if (strchr(word, '/'))
    return mien_pack_new_from_path(word, error);
  else
    g_propagate_prefixed_error(error, g_steal_pointer(&unknown), "no such folder, and ");
  return NULL;
}

MienPackSet *
cli_packs_combine(const GPtrArray *packs)
{
  MienPackSet *set = mien_pack_set_new(NULL, NULL);

  for (guint i = 0; i < packs->len; i++) {
    g_autoptr(MienPackSet) earlier = set;

    set = mien_pack_set_new(earlier, packs->pdata[i]);
  }
  return set;
}

/* A pack may come before the personality that it extends, so only the whole set can tell. */
static void
warn_of_skipped(const GPtrArray *packs)
{
  g_autoptr(MienPackSet) set = cli_packs_combine(packs);

  for (guint i = 0; i < packs->len; i++) {
    const MienPack *pack = packs->pdata[i];

    if (mien_pack_set_fits(set, pack))
      continue;
    if (pack->kind == MIEN_PACK_PERSONALITY)
      cli_warn("the pack '%s' is skipped: a later personality replaces it", pack->id);
    else
      cli_warn("the pack '%s' is skipped: it extends '%s', which is not the personality in use",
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
    cli_warn_of_pack(pack, *words);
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
