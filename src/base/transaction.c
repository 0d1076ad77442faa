#include "base/transaction.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"

#define MOST_LINKS 40

typedef struct {
  MienOutput *output;
  char *made;   /* what to remove on a rollback, or NULL */
  char *target; /* NULL for a device or a pipe */
  gboolean replaces;
} File;

struct MienTransaction {
  GMutex lock; /* held from making something on the disk until it is listed here */
  GArray *files;
  GPtrArray *folders; /* those that it made, the outermost first */
};

static GMutex unfinished_lock;
static GSList *unfinished;

static void
file_clear(gpointer data)
{
  File *file = data;

  mien_output_free(file->output);
  g_free(file->made);
  g_free(file->target);
}

MienTransaction *
mien_transaction_new(void)
{
  MienTransaction *self = g_new(MienTransaction, 1);

  g_mutex_init(&self->lock);
  self->files = g_array_new(FALSE, FALSE, sizeof(File));
  self->folders = g_ptr_array_new_with_free_func(g_free);
  g_array_set_clear_func(self->files, file_clear);

  g_mutex_lock(&unfinished_lock);
  unfinished = g_slist_prepend(unfinished, self);
  g_mutex_unlock(&unfinished_lock);
  return self;
}

static void
roll_back(MienTransaction *self)
{
  for (guint i = 0; i < self->files->len; i++) {
    const char *made = g_array_index(self->files, File, i).made;

    if (made)
      (void)g_unlink(made);
  }
  for (guint i = self->folders->len; i-- > 0;)
    (void)g_rmdir(self->folders->pdata[i]);
}

void
mien_transaction_free(MienTransaction *self)
{
  g_mutex_lock(&unfinished_lock);
  roll_back(self);
  unfinished = g_slist_remove(unfinished, self);
  g_mutex_unlock(&unfinished_lock);

  g_array_unref(self->files);
  g_ptr_array_unref(self->folders);
  g_mutex_clear(&self->lock);
  g_free(self);
}

void
mien_transaction_abandon_all(void)
{
  g_mutex_lock(&unfinished_lock);
  for (const GSList *link = unfinished; link; link = link->next) {
    MienTransaction *self = link->data;

    g_mutex_lock(&self->lock);
    roll_back(self);
  }
}

/* Returns 0 or an errno. */
static int
make_folders(MienTransaction *self, const char *path)
{
  if (g_file_test(path, G_FILE_TEST_IS_DIR))
    return 0;

  g_autofree char *parent = g_path_get_dirname(path);
  int failure = g_str_equal(parent, path) ? ENOENT : make_folders(self, parent);
  if (failure != 0)
    return failure;
  if (g_mkdir(path, 0777) == 0)
    g_ptr_array_add(self->folders, g_strdup(path));
  else if (errno != EEXIST)
    return errno;
  return g_file_test(path, G_FILE_TEST_IS_DIR) ? 0 : ENOTDIR;
}

gboolean
mien_transaction_make_folder(MienTransaction *self, const char *path, GError **error)
{
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  int failure = make_folders(self, path);

  return failure == 0 || mien_file_fail("make the folder", path, failure, error);
}

gboolean
mien_transaction_make_parent(MienTransaction *self, const char *path, GError **error)
{
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  g_autofree char *folder = g_path_get_dirname(path);
  int failure = make_folders(self, folder);

  return failure == 0 || mien_file_fail("write", path, failure, error);
}

/* Where a chain of symbolic links ends. Unlike realpath(), this needs no file to be there. */
static char *
follow_links(const char *path)
{
  char *end = g_strdup(path);
  char *target;

  for (int i = 0; i < MOST_LINKS && (target = g_file_read_link(end, NULL)); i++) {
    g_autofree char *link = end;
    g_autofree char *folder = g_path_get_dirname(link);

    end = g_build_filename(g_path_is_absolute(target) ? "/" : folder, target, NULL);
    g_free(target);
  }
  return end;
}

static MienOutput *
open_in_place(MienTransaction *self, const char *path, GError **error)
{
  /* A pipe blocks here until it has a reader, so the lock is not held yet. */
  FILE *stream = g_fopen(path, "wbe");

  if (!stream) {
    mien_file_fail("write", path, errno, error);
    return NULL;
  }

  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  File file = { .output = mien_output_new_stream(stream, path, MIEN_STREAM_OWNED) };
  g_array_append_val(self->files, file);
  return file.output;
}

/* `old` is the file to replace, or NULL. */
static MienOutput *
open_temporary(MienTransaction *self, const char *path, const char *target, const GStatBuf *old,
               GError **error)
{
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  g_autofree char *folder = g_path_get_dirname(target);
  g_autofree char *temporary = g_build_filename(folder, ".mien-XXXXXX", NULL);
  int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, old ? 0600 : 0666);

  if (descriptor < 0) {
    mien_file_fail("write", path, errno, error);
    return NULL;
  }
  /* Only root may give a file away, and some file systems have no modes. Neither is a failure. */
  if (old) {
    G_GNUC_UNUSED int ignored = fchown(descriptor, old->st_uid, old->st_gid);
    (void)fchmod(descriptor, old->st_mode & 0777);
  }

  /* A crash must not trade an old file for an empty one. */
  MienStreamUse use = old ? MIEN_STREAM_SYNCED : MIEN_STREAM_OWNED;
  FILE *stream = fdopen(descriptor, "wb");
  if (!stream)
    g_error("%s: %s", path, g_strerror(errno));

  File file = { mien_output_new_stream(stream, path, use), g_steal_pointer(&temporary),
                g_strdup(target), old != NULL };
  g_array_append_val(self->files, file);
  return file.output;
}

MienOutput *
mien_transaction_open(MienTransaction *self, const char *path, GError **error)
{
  g_autofree char *target = follow_links(path);
  GStatBuf old;
  gboolean exists = g_stat(path, &old) == 0;

  /* Renaming needs no right to the file, so that is asked for here. */
  if (exists ? g_access(path, W_OK) != 0 : errno != ENOENT) {
    mien_file_fail("write", path, errno, error);
    return NULL;
  }
  if (exists && !mien_file_check_not_input(&old, path, error))
    return NULL;

  /* Renaming over a device or a pipe would destroy it, and /dev/stdout may lead to no name. */
  if (exists && (!S_ISREG(old.st_mode) || !g_file_test(target, G_FILE_TEST_EXISTS)))
    return open_in_place(self, path, error);
  return open_temporary(self, path, target, exists ? &old : NULL, error);
}

gboolean
mien_transaction_write(MienTransaction *self, const char *path, GBytes *bytes, GError **error)
{
  MienOutput *output = mien_transaction_open(self, path, error);

  if (!output)
    return FALSE;
  mien_output_write_bytes(output, bytes);
  return mien_output_close(output, error);
}

/* If a later file fails, a new one can still be taken back, and a replaced one cannot. */
static gboolean
put_in_place(File *file, GError **error)
{
  if (!file->target)
    return TRUE;
  if (g_rename(file->made, file->target) != 0)
    return mien_file_fail("write", file->target, errno, error);
  g_free(file->made);
  file->made = file->replaces ? NULL : g_steal_pointer(&file->target);
  return TRUE;
}

gboolean
mien_transaction_commit(MienTransaction *self, GError **error)
{
  for (guint i = 0; i < self->files->len; i++) {
    if (!mien_output_close(g_array_index(self->files, File, i).output, error))
      return FALSE;
  }

  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  for (guint i = 0; i < self->files->len; i++) {
    if (!put_in_place(&g_array_index(self->files, File, i), error))
      return FALSE;
  }
  g_array_set_size(self->files, 0);
  g_ptr_array_set_size(self->folders, 0);
  return TRUE;
}
