#include "scratch.h"

#include <glib/gstdio.h>
#include <stdlib.h>

static char *scratch;

static void
remove_tree(const char *path)
{
  g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
  const char *name;

  while (entries && (name = g_dir_read_name(entries))) {
    g_autofree char *child = g_build_filename(path, name, NULL);

    remove_tree(child);
  }
  g_assert_no_errno(g_remove(path));
}

static void
remove_scratch(void)
{
  remove_tree(scratch);
}

char *
scratch_locate(const char *path)
{
  if (!scratch) {
    scratch = g_dir_make_tmp("mien-fuzz-XXXXXX", NULL);
    g_assert_nonnull(scratch);
    g_assert_no_errno(atexit(remove_scratch));
  }
  return g_build_filename(scratch, path, NULL);
}

void
scratch_remove(const char *path)
{
  g_autofree char *tree = scratch_locate(path);

  remove_tree(tree);
}

void
scratch_write(const char *path, GBytes *bytes)
{
  g_autofree char *file = scratch_locate(path);
  g_autofree char *folder = g_path_get_dirname(file);
  gsize size;
  const char *data = g_bytes_get_data(bytes, &size);

  g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
  /* Writing over a file can make the system wait for the disk. */
  (void)g_remove(file);
  g_assert_true(
      g_file_set_contents_full(file, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

void
scratch_copy(const char *from, const char *path)
{
  g_autoptr(GDir) entries = g_dir_open(from, 0, NULL);
  const char *name;

  if (!entries) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(from, FALSE, NULL);
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);

    scratch_write(path, bytes);
  }
  while (entries && (name = g_dir_read_name(entries))) {
    g_autofree char *child = g_build_filename(from, name, NULL);
    g_autofree char *copy = g_build_filename(path, name, NULL);

    scratch_copy(child, copy);
  }
}
