#include "character/draft.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "base/file.h"
#include "base/limit.h"

struct MienDraft {
  char *given, *target;
  char *path; /* NULL once it is in its place */
};

MienDraft *
mien_draft_new(const char *folder, GError **error)
{
  g_autofree char *target = g_canonicalize_filename(folder, NULL);
  g_autofree char *parent = g_path_get_dirname(target);
  g_autofree char *path = g_build_filename(parent, ".mien-XXXXXX", NULL);

  if (!g_mkdtemp_full(path, 0777)) {
    mien_file_fail("write", folder, errno, error);
    return NULL;
  }

  MienDraft *draft = g_new(MienDraft, 1);
  *draft = (MienDraft){ g_strdup(folder), g_steal_pointer(&target), g_steal_pointer(&path) };
  return draft;
}

static void
remove_tree(const char *path)
{
  g_autoptr(GDir) folder =
      g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);

  for (const char *name; folder && (name = g_dir_read_name(folder));) {
    g_autofree char *child = g_build_filename(path, name, NULL);

    remove_tree(child);
  }
  (void)g_remove(path);
}

void
mien_draft_free(MienDraft *draft)
{
  if (draft->path)
    remove_tree(draft->path);
  g_free(draft->given);
  g_free(draft->target);
  g_free(draft->path);
  g_free(draft);
}

gboolean
mien_draft_write(MienDraft *draft, const char *path, GBytes *bytes, GError **error)
{
  g_autofree char *target = g_build_filename(draft->path, path, NULL);
  g_autofree char *parent = g_path_get_dirname(target);

  return mien_file_make_folder(parent, error) && mien_file_write(target, bytes, error);
}

gboolean
mien_draft_copy(MienDraft *draft, const char *path, const MienRoot *root, const char *from,
                GError **error)
{
  g_autoptr(GBytes) bytes = mien_root_read(root, from, MIEN_MAX_ASSET_BYTES, error);

  return bytes && mien_draft_write(draft, path, bytes, error);
}

gboolean
mien_draft_commit(MienDraft *draft, GError **error)
{
  if (g_rename(draft->path, draft->target) != 0)
    return mien_file_fail("write", draft->given, errno, error);
  g_clear_pointer(&draft->path, g_free);
  return TRUE;
}
