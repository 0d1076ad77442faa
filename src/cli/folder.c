#include "cli/folder.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/limit.h"

#define LONGEST_STEM 64
#define INDEX_STEM "index"
#define INDEX_START "^{\"schemaVersion\":1,\"artRevision\":\\d+,\"stills\":"
/* A quote in a key is escaped, so only the name of a file follows this. */
#define FILE_KEY "\"file\":\""

typedef struct {
  const CliFolder *folder;
  const CliKeys *keys;
  MienTransaction *transaction;
  GHashTable *written; /* the names of the files that the old index lists */
  GPtrArray *names;    /* one for each row */

  guint taken; /* how many rows the threads have started on; atomic */
  GMutex failure_lock;
  guint failed_row;
  GError *failure;
} Job;

gboolean
cli_folder_check_usage(const char *path, GError **error)
{
  return (path && *path && !g_str_equal(path, "-")) ||
         cli_fail_usage(error, "give a folder to write, with -o DIR");
}

static gboolean
is_windows_device(const char *stem)
{
  if (strlen(stem) == 4 && g_ascii_isdigit(stem[3]))
    return g_str_has_prefix(stem, "com") || g_str_has_prefix(stem, "lpt");
  return g_strv_contains((const char *const[]){ "con", "prn", "aux", "nul", NULL }, stem);
}

/* Runs of lower-case letters, digits and '_', with one '-' between. */
static GString *
make_stem(const char *key)
{
  GString *stem = g_string_new(NULL);
  gboolean after_gap = FALSE;

  for (; *key && stem->len < LONGEST_STEM; key++) {
    gboolean is_kept = g_ascii_isalnum(*key) || *key == '_';

    if (is_kept && after_gap && stem->len > 0)
      g_string_append_c(stem, '-');
    if (is_kept)
      g_string_append_c(stem, g_ascii_tolower(*key));
    after_gap = !is_kept;
  }
  return stem;
}

/* A name that is safe and distinct on any file system. `claims` counts how often each was asked
 * for. */
static char *
claim_name(GHashTable *claims, const char *key, const char *ending)
{
  GString *name = make_stem(key);

  /* No stem has "--" or '~' in it, so neither suffix can give the name of a plain key. */
  if (!*key || !g_str_equal(name->str, key) || is_windows_device(key))
    g_string_append_printf(name, "%s--%08x", name->len > 0 ? "" : "key",
                           mien_hash_key("file:", key));

  guint count = GPOINTER_TO_UINT(g_hash_table_lookup(claims, name->str)) + 1;
  g_hash_table_insert(claims, g_strdup(name->str), GUINT_TO_POINTER(count));
  if (count > 1)
    g_string_append_printf(name, "~%u", count);
  g_string_append_printf(name, ".%s", ending);
  return g_string_free(name, FALSE);
}

static GPtrArray *
name_files(const CliFolder *folder, const CliKeys *keys)
{
  g_autoptr(GHashTable) claims = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

  if (folder->has_side_json)
    g_hash_table_insert(claims, g_strdup(INDEX_STEM), GUINT_TO_POINTER(1));
  for (guint i = 0; i < cli_keys_count(keys); i++)
    g_ptr_array_add(names, claim_name(claims, cli_keys_request(keys, i).settings[MIEN_TRAIT_KEY],
                                      folder->ending));
  return names;
}

static GHashTable *
read_old_index(const char *path, GError **error)
{
  g_autofree char *text = NULL;

  if (!mien_file_read_own(path, INDEX_START, &text, error))
    return NULL;

  GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (const char *at = text; at && (at = strstr(at, FILE_KEY));) {
    at += strlen(FILE_KEY);
    g_hash_table_add(names, g_strndup(at, strcspn(at, "\"\\/\n")));
  }
  return names;
}

static gboolean
write_file(Job *job, guint index, GError **error)
{
  const CliFolder *folder = job->folder;
  const char *name = job->names->pdata[index];
  g_autofree char *path = g_build_filename(folder->path, name, NULL);
  CliRequest row = cli_keys_request(job->keys, index);
  g_autoptr(GBytes) bytes = folder->make_file(&row, path, job->transaction, folder->data, error);

  if (!bytes) {
    cli_keys_prefix_error(job->keys, index, error);
    return FALSE;
  }
  if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && !g_hash_table_contains(job->written, name) &&
      !mien_file_holds(path, bytes))
    return mien_file_refuse_foreign(path, error);
  return mien_transaction_write(job->transaction, path, bytes, error);
}

/* Returns FALSE once there is none left. A failure leaves none for any thread. */
static gboolean
write_next_file(Job *job)
{
  guint index = (guint)g_atomic_int_add(&job->taken, 1);
  g_autoptr(GError) error = NULL;

  if (index >= job->names->len || write_file(job, index, &error))
    return index < job->names->len;

  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->failure_lock);
  g_atomic_int_set(&job->taken, job->names->len);
  if (!job->failure || index < job->failed_row) {
    g_clear_error(&job->failure);
    job->failure = g_steal_pointer(&error);
    job->failed_row = index;
  }
  return FALSE;
}

static gpointer
help_to_write(gpointer job)
{
  while (write_next_file(job))
    continue;
  return NULL;
}

static gboolean
write_files(Job *job, GError **error)
{
  guint total = job->names->len;
  g_autoptr(GPtrArray) threads = g_ptr_array_new();

  /* Where no thread can be had, this one does it all. */
  for (guint i = 1; i < MIN(g_get_num_processors(), total); i++) {
    GThread *thread = g_thread_try_new("batch", help_to_write, job, NULL);

    if (thread)
      g_ptr_array_add(threads, thread);
  }
  while (write_next_file(job))
    cli_show_progress(MIN((guint)g_atomic_int_get(&job->taken), total - 1), total);
  for (guint i = 0; i < threads->len; i++)
    g_thread_join(threads->pdata[i]);
  cli_show_progress(total, total);

  if (job->failure)
    g_propagate_error(error, job->failure);
  return job->failure == NULL;
}

/* Takes the entry. */
static void
append_entry(GString *index, cJSON *entry, const char *name)
{
  if (index->str[index->len - 2] != '[')
    g_string_insert_c(index, (gssize)index->len - 1, ',');
  cJSON_AddStringToObject(entry, "file", name);
  cli_append_json(index, entry);
}

/* Files of earlier runs stay listed, so that a later run knows them for Mien's. */
static void
append_earlier_files(GString *index, const Job *job)
{
  g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(job->written), (GCompareFunc)strcmp);
  const char *opening = "],\"earlier\":[\n";

  for (const GList *name = names; name; name = name->next) {
    g_autofree char *path = g_build_filename(job->folder->path, name->data, NULL);

    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
      continue;
    g_string_append(index, opening);
    append_entry(index, cJSON_CreateObject(), name->data);
    opening = "";
  }
}

static gboolean
write_index(const Job *job, const char *path, GError **error)
{
  GString *index = g_string_new(NULL);

  g_string_printf(index, "{\"schemaVersion\":1,\"artRevision\":%d,\"stills\":[\n",
                  mien_get_art_revision());
  for (guint i = 0; i < job->names->len; i++) {
    append_entry(index, cli_keys_describe(job->keys, i), job->names->pdata[i]);
    g_hash_table_remove(job->written, job->names->pdata[i]);
  }
  append_earlier_files(index, job);

  g_autoptr(GBytes) bytes = g_string_free_to_bytes(g_string_append(index, "]}\n"));
  return mien_transaction_write(job->transaction, path, bytes, error);
}

gboolean
cli_folder_write(const CliFolder *folder, const CliKeys *keys, GError **error)
{
  if (cli_keys_count(keys) > MIEN_MAX_BATCH_FILES)
    return mien_fail(error, MIEN_ERROR_LIMIT, "%s: %u keys are over the limit of %d files",
                     keys->source, cli_keys_count(keys), MIEN_MAX_BATCH_FILES);

  g_autofree char *index_path = g_build_filename(folder->path, INDEX_STEM ".json", NULL);
  g_autoptr(GHashTable) written = read_old_index(index_path, error);
  if (!written)
    return FALSE;

  g_autoptr(MienTransaction) transaction = mien_transaction_new();
  g_autoptr(GPtrArray) names = name_files(folder, keys);
  Job job = { folder, keys, transaction, written, .names = names };

  g_mutex_init(&job.failure_lock);
  gboolean is_done = mien_transaction_make_folder(transaction, folder->path, error) &&
                     write_files(&job, error) && write_index(&job, index_path, error) &&
                     mien_transaction_commit(transaction, error);
  g_mutex_clear(&job.failure_lock);
  return is_done;
}
