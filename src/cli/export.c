#include "cli/export.h"

#include <libdeflate.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/limit.h"
#include "base/name.h"
#include "cli/warnings.h"

#define LONGEST_STEM 64
#define INDEX_STEM "index"
#define INDEX_START "^{\"schemaVersion\":1,\"artRevision\":\\d+,\"stills\":"
/* A quote in a key is escaped, so only the name of a file follows this. */
#define FILE_KEY "\"file\":\""
#define CHECKSUM_KEY "\",\"crc32\":\""

typedef struct {
  char text[9];
} Checksum;

typedef struct {
  const char *path;
  CliMakeFile *make_file;
  gconstpointer data;
  const CliKeys *keys;
  MienTransaction *transaction;
  GHashTable *written; /* from each name in the old index to its checksum, if it has one */
  GPtrArray *names;    /* one for each row */
  Checksum *checksums; /* likewise */

  guint taken; /* how many rows the threads have started on; atomic */
  GMutex failure_lock;
  guint failed_row;
  GError *failure;
} Batch;

/* Text is made from a character and not from a picture, so it is not in the library's table. */
static const MienFileFormat TEXT_FORMAT = { "txt", .endings = { ".txt" } };

gboolean
cli_export_parse(CliExport *job, char **arguments, GError **error)
{
  job->formats = mien_file_formats_list(job->is_moving ? MIEN_MOVING_FORMATS : MIEN_STILL_FORMATS);
  if (job->takes_text)
    g_ptr_array_add(job->formats, (gpointer)&TEXT_FORMAT);

  gboolean is_folder = job->keys_use == CLI_KEYS_ONLY_FOLDER;
  g_autofree char *endings = mien_file_formats_join(job->formats, TRUE);
  g_autofree char *names = mien_file_formats_join(job->formats, FALSE);
  g_autofree char *file_help =
      g_strconcat("A file ending in ", endings, ", or - for standard output",
                  job->keys_use == CLI_KEYS_MAKE_FOLDER ? ". With --keys, a folder" : NULL, NULL);
  g_autofree char *format_help =
      g_strconcat(names, is_folder ? " (default: png)" : ", where FILE does not say", NULL);
  const GOptionEntry entries[] = {
    CLI_TEXT("output", 'o', &job->path, is_folder ? "DIR" : "FILE",
             is_folder ? "The folder for the stills and index.json" : file_help),
    CLI_TEXT("format", 0, &job->format_name, "NAME", format_help),
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context = cli_context_new(job->synopsis, job->summary, entries);

  if (job->entries)
    g_option_context_add_main_entries(context, job->entries, NULL);
  if (job->keys_use != CLI_KEYS_NONE)
    cli_keys_add_options(&job->keys, context);
  cli_request_add_options(&job->request, context, job->refused_option);
  job->words = cli_parse(context, arguments, job->most_words, error);
  return job->words != NULL;
}

static gboolean
choose_folder_format(CliExport *job, GError **error)
{
  if (!job->path || !*job->path || g_str_equal(job->path, "-"))
    return cli_fail_usage(error, "give a folder to write, with -o DIR");
  job->format = job->format_name ? mien_file_formats_find(job->formats, job->format_name, error)
                                 : job->formats->pdata[0];
  return job->format != NULL;
}

static gboolean
choose_file_format(CliExport *job, GError **error)
{
  const char *path = job->path;
  const char *name = job->format_name;
  g_autofree char *names = mien_file_formats_join(job->formats, FALSE);

  if (!path || !*path)
    return cli_fail_usage(error, "give a file to write, with -o FILE");
  if (!name && g_str_equal(path, "-"))
    return cli_fail_usage(error, "standard output needs --format %s", names);
  if (name && mien_name_equal(name, TEXT_FORMAT.name) && !job->takes_text && !job->is_moving)
    return cli_fail_usage(error, "--format txt is for one character, and not for a picture's file");

  const MienFileFormat *by_path =
      mien_file_formats_for_path(job->formats, path, name ? NULL : error);
  const MienFileFormat *format = name ? mien_file_formats_find(job->formats, name, error) : by_path;
  if (format && by_path && by_path != format && by_path != &TEXT_FORMAT &&
      !(format->endings[1] && mien_path_has_ending(path, format->endings[1])))
    return cli_fail_usage(error,
                          "--format %s does not match a file that ends in %s, which is for %s",
                          format->name, by_path->endings[0], by_path->name);
  job->format = format;
  return format != NULL;
}

/* The rows of a table may each have a theme. */
static gboolean
has_any_auto_theme(const CliExport *job)
{
  for (guint i = 0; job->keys.cells && i < cli_keys_count(&job->keys); i++) {
    CliRequest row = cli_keys_request(&job->keys, i);

    if (cli_request_has_auto_theme(&row))
      return TRUE;
  }
  return cli_request_has_auto_theme(&job->request);
}

gboolean
cli_export_load(CliExport *job, GError **error)
{
  gboolean has_keys = job->keys.path || job->keys_use == CLI_KEYS_IN_ONE_FILE;

  job->is_folder = has_keys && job->keys_use != CLI_KEYS_IN_ONE_FILE;
  return cli_keys_check_usage(&job->keys, &job->request, error) &&
         (job->is_folder ? choose_folder_format : choose_file_format)(job, error) &&
         cli_request_load(&job->request, error) &&
         (!has_keys || cli_keys_load(&job->keys, job->words, &job->request, error)) &&
         (!has_any_auto_theme(job) || mien_file_format_check_auto_theme(job->format, error));
}

void
cli_export_clear(CliExport *job)
{
  cli_keys_clear(&job->keys);
  cli_request_clear(&job->request);
  g_strfreev(job->words);
  g_free(job->path);
  g_free(job->format_name);
  g_clear_pointer(&job->formats, g_ptr_array_unref);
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
  return g_string_free(g_string_append(name, ending), FALSE);
}

static GPtrArray *
name_files(const MienFileFormat *format, const CliKeys *keys)
{
  g_autoptr(GHashTable) claims = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

  /* A key's own JSON file must not take the place of the index. */
  if (format->save_index || g_str_equal(format->endings[0], ".json"))
    g_hash_table_insert(claims, g_strdup(INDEX_STEM), GUINT_TO_POINTER(1));
  for (guint i = 0; i < cli_keys_count(keys); i++)
    g_ptr_array_add(names, claim_name(claims, cli_keys_request(keys, i).settings[MIEN_TRAIT_KEY],
                                      format->endings[0]));
  return names;
}

static GHashTable *
read_old_index(const char *path, GError **error)
{
  g_autofree char *text = NULL;

  if (!mien_file_read_own(path, INDEX_START, &text, error))
    return NULL;

  GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  for (const char *at = text; at && (at = strstr(at, FILE_KEY));) {
    at += strlen(FILE_KEY);

    const char *end = at + strcspn(at, "\"\\/\n");
    char *checksum = g_str_has_prefix(end, CHECKSUM_KEY)
                         ? g_strndup(end + strlen(CHECKSUM_KEY), sizeof(Checksum) - 1)
                         : NULL;
    g_hash_table_insert(names, g_strndup(at, (gsize)(end - at)), checksum);
  }
  return names;
}

static Checksum
checksum_of(GBytes *bytes)
{
  Checksum checksum;

  g_snprintf(checksum.text, sizeof checksum.text, "%08x",
             libdeflate_crc32(0, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)));
  return checksum;
}

/* Whether a file is as an earlier run left it. */
static gboolean
is_own_file(const Batch *batch, const char *name, const char *path)
{
  const char *checksum = g_hash_table_lookup(batch->written, name);

  if (!checksum)
    return g_hash_table_contains(batch->written, name);

  g_autoptr(GBytes) held = mien_file_probe(path, MIEN_MAX_IMAGE_FILE_BYTES);
  return held && g_str_equal(checksum_of(held).text, checksum);
}

static gboolean
write_file(Batch *batch, guint index, GError **error)
{
  const char *name = batch->names->pdata[index];
  g_autofree char *path = g_build_filename(batch->path, name, NULL);
  CliRequest row = cli_keys_request(batch->keys, index);
  g_autoptr(GBytes) bytes = batch->make_file(&row, path, batch->transaction, batch->data, error);

  if (!bytes) {
    cli_keys_prefix_error(batch->keys, index, error);
    return FALSE;
  }
  batch->checksums[index] = checksum_of(bytes);
  if (!mien_transaction_write(batch->transaction, path, bytes, error))
    return FALSE;
  /* The old file is still in place, until the commit. */
  return !g_file_test(path, G_FILE_TEST_IS_REGULAR) || is_own_file(batch, name, path) ||
         mien_file_holds(path, bytes) || mien_file_refuse_foreign(path, error);
}

/* Returns FALSE once there is none left. A failure leaves none for any thread. */
static gboolean
write_next_file(Batch *batch)
{
  guint index = (guint)g_atomic_int_add(&batch->taken, 1);
  g_autoptr(GError) error = NULL;

  if (index >= batch->names->len || write_file(batch, index, &error))
    return index < batch->names->len;

  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&batch->failure_lock);
  g_atomic_int_set(&batch->taken, batch->names->len);
  if (!batch->failure || index < batch->failed_row) {
    g_clear_error(&batch->failure);
    batch->failure = g_steal_pointer(&error);
    batch->failed_row = index;
  }
  return FALSE;
}

static gpointer
help_to_write(gpointer batch)
{
  while (write_next_file(batch))
    continue;
  return NULL;
}

static gboolean
write_files(Batch *batch, GError **error)
{
  guint total = batch->names->len;
  g_autoptr(GPtrArray) threads = g_ptr_array_new();

  /* Where no thread can be had, this one does it all. */
  for (guint i = 1; i < MIN(g_get_num_processors(), total); i++) {
    GThread *thread = g_thread_try_new("batch", help_to_write, batch, NULL);

    if (thread)
      g_ptr_array_add(threads, thread);
  }
  while (write_next_file(batch))
    cli_show_progress(MIN((guint)g_atomic_int_get(&batch->taken), total - 1), total);
  for (guint i = 0; i < threads->len; i++)
    g_thread_join(threads->pdata[i]);
  cli_show_progress(total, total);

  if (batch->failure)
    g_propagate_error(error, batch->failure);
  return batch->failure == NULL;
}

/* Takes the entry. */
static void
append_entry(GString *index, cJSON *entry, const char *name, const char *checksum)
{
  if (index->str[index->len - 2] != '[')
    g_string_insert_c(index, (gssize)index->len - 1, ',');
  cJSON_AddStringToObject(entry, "file", name);
  if (checksum)
    cJSON_AddStringToObject(entry, "crc32", checksum);
  cli_append_json(index, entry);
}

/* Files of earlier runs stay listed, so that a later run knows them for Mien's. */
static void
append_earlier_files(GString *index, const Batch *batch)
{
  g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(batch->written), (GCompareFunc)strcmp);
  const char *opening = "],\"earlier\":[\n";

  for (const GList *name = names; name; name = name->next) {
    g_autofree char *path = g_build_filename(batch->path, name->data, NULL);

    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
      continue;
    g_string_append(index, opening);
    append_entry(index, cJSON_CreateObject(), name->data,
                 g_hash_table_lookup(batch->written, name->data));
    opening = "";
  }
}

static gboolean
write_index(const Batch *batch, const char *path, GError **error)
{
  GString *index = g_string_new(NULL);

  g_string_printf(index, "{\"schemaVersion\":1,\"artRevision\":%d,\"stills\":[\n",
                  mien_get_art_revision());
  for (guint i = 0; i < batch->names->len; i++) {
    append_entry(index, cli_keys_describe(batch->keys, i), batch->names->pdata[i],
                 batch->checksums[i].text);
    g_hash_table_remove(batch->written, batch->names->pdata[i]);
  }
  append_earlier_files(index, batch);

  g_autoptr(GBytes) bytes = g_string_free_to_bytes(g_string_append(index, "]}\n"));
  return mien_transaction_write(batch->transaction, path, bytes, error);
}

gboolean
cli_export_folder(const CliExport *job, CliMakeFile *make_file, gconstpointer data, GError **error)
{
  const CliKeys *keys = &job->keys;

  if (cli_keys_count(keys) > MIEN_MAX_BATCH_FILES)
    return mien_fail(error, MIEN_ERROR_LIMIT, "%s: %u keys are over the limit of %d files",
                     keys->source, cli_keys_count(keys), MIEN_MAX_BATCH_FILES);

  g_autofree char *index_path = g_build_filename(job->path, INDEX_STEM ".json", NULL);
  g_autoptr(GHashTable) written = read_old_index(index_path, error);
  if (!written)
    return FALSE;

  g_autoptr(MienTransaction) transaction = mien_transaction_new();
  g_autoptr(GPtrArray) names = name_files(job->format, keys);
  g_autofree Checksum *checksums = g_new(Checksum, names->len);
  Batch batch = { job->path,   make_file, data,  keys,
                  transaction, written,   names, .checksums = checksums };

  g_mutex_init(&batch.failure_lock);
  gboolean is_done = mien_transaction_make_folder(transaction, job->path, error) &&
                     write_files(&batch, error) && write_index(&batch, index_path, error) &&
                     mien_transaction_commit(transaction, error);
  g_mutex_clear(&batch.failure_lock);
  return is_done;
}

typedef struct {
  const CliExport *job;
  CliDraw *draw;
  gconstpointer data;
} Stills;

static MienPicture *
draw_still(const Stills *stills, const CliRequest *row, GError **error)
{
  const CliExport *job = stills->job;
  gboolean is_auto = job->is_folder ? cli_request_has_auto_theme(row) : has_any_auto_theme(job);
  g_autoptr(MienPicture) picture = stills->draw(row, stills->data, error);

  if (!picture || !is_auto)
    return g_steal_pointer(&picture);

  CliRequest in_the_dark = *row;
  in_the_dark.page = MIEN_THEME_DARK;

  g_autoptr(MienPicture) dark = stills->draw(&in_the_dark, stills->data, error);
  return dark ? mien_picture_new_auto_theme(picture, dark, error) : NULL;
}

static GBytes *
make_still(const CliRequest *row, const char *path, MienTransaction *transaction,
           gconstpointer data, GError **error)
{
  const Stills *stills = data;

  if (stills->job->format == &TEXT_FORMAT)
    return cli_request_draw_text(row, error);

  g_autoptr(MienPicture) picture = draw_still(stills, row, error);
  if (!picture)
    return NULL;
  cli_warn_of_missing(mien_picture_get_missing_characters(picture));
  return stills->job->format->encode(picture, error);
}

gboolean
cli_export_stills(const CliExport *job, CliDraw *draw, gconstpointer data, GError **error)
{
  Stills stills = { job, draw, data };

  if (job->is_folder)
    return cli_export_folder(job, make_still, &stills, error);

  g_autoptr(GBytes) bytes = make_still(&job->request, job->path, NULL, &stills, error);
  return bytes && cli_write(bytes, job->path, error);
}
