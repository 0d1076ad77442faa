#include "base/file.h"
#include "base/name.h"
#include "cli/file-names.h"
#include "cli/keys.h"
#include "cli/request.h"

#define INDEX_NAME "index.json"

/* Those of MienPictureFormat, and then text. */
static const char *const FORMATS[] = { "png", "svg", "pdf", CLI_TEXT_FORMAT, NULL };

typedef struct {
  const CliRequest *request;
  const char *folder;
  int format; /* in FORMATS */
  MienRoster *roster;
  CliFileNames *names;
  GString *index;
  GArray *stills;
  guint taken; /* how many of them the threads have started on; atomic */
} Batch;

typedef struct {
  MienLook *look;
  char *path;
  GError *error;
} Still;

static void
still_clear(gpointer data)
{
  Still *still = data;

  mien_look_free(still->look);
  g_free(still->path);
  g_clear_error(&still->error);
}

static gboolean
write_file(const Batch *batch, const MienLook *look, const char *path, GError **error)
{
  if (g_str_equal(FORMATS[batch->format], CLI_TEXT_FORMAT))
    return cli_request_write_text(batch->request, look, path, error);

  g_autoptr(MienPicture) picture = cli_request_draw_look(batch->request, look, error);
  return picture && cli_write_picture(picture, path, (MienPictureFormat)batch->format, error);
}

static gboolean
plan_still(Batch *batch, const char *key, GError **error)
{
  g_autoptr(MienLook) look = cli_keys_look(batch->roster, key);

  if (!cli_request_dress(batch->request, look, error))
    return FALSE;

  g_autofree char *stem = cli_file_names_claim(batch->names, key);
  g_autofree char *name = g_strconcat(stem, ".", FORMATS[batch->format], NULL);
  cJSON *entry = cli_describe_look(look);
  cJSON_AddStringToObject(entry, "file", name);
  cli_append_json(batch->index, entry);

  Still still = { g_steal_pointer(&look), g_build_filename(batch->folder, name, NULL), NULL };
  g_array_append_val(batch->stills, still);
  return TRUE;
}

/* Looks and names depend on the keys before them, so they are decided in order. */
static gboolean
plan_stills(Batch *batch, char **keys, GError **error)
{
  g_string_append_printf(batch->index, "{\"schemaVersion\":1,\"artRevision\":%d,\"stills\":[\n",
                         mien_get_art_revision());
  for (; *keys; keys++) {
    if (!plan_still(batch, *keys, error))
      return FALSE;
    if (keys[1])
      g_string_insert_c(batch->index, (gssize)batch->index->len - 1, ',');
  }
  g_string_append(batch->index, "]}\n");
  return TRUE;
}

/* Returns FALSE once there is none left. A failure leaves none for any thread. */
static gboolean
write_next_still(Batch *batch)
{
  guint next = (guint)g_atomic_int_add(&batch->taken, 1);

  if (next >= batch->stills->len)
    return FALSE;

  Still *still = &g_array_index(batch->stills, Still, next);
  if (!write_file(batch, still->look, still->path, &still->error))
    g_atomic_int_set(&batch->taken, batch->stills->len);
  return TRUE;
}

static gpointer
help_to_write(gpointer batch)
{
  while (write_next_still(batch))
    continue;
  return NULL;
}

static gboolean
write_stills(Batch *batch, GError **error)
{
  guint total = batch->stills->len;
  g_autoptr(GPtrArray) threads = g_ptr_array_new();

  /* Where no thread can be had, this one does it all. */
  for (guint i = 1; i < MIN(g_get_num_processors(), total); i++) {
    GThread *thread = g_thread_try_new("batch", help_to_write, batch, NULL);

    if (thread)
      g_ptr_array_add(threads, thread);
  }
  while (write_next_still(batch))
    cli_show_progress(MIN((guint)g_atomic_int_get(&batch->taken), total - 1), total);
  for (guint i = 0; i < threads->len; i++)
    g_thread_join(threads->pdata[i]);
  cli_show_progress(total, total);

  for (guint i = 0; i < total; i++) {
    Still *still = &g_array_index(batch->stills, Still, i);

    if (still->error) {
      g_propagate_error(error, g_steal_pointer(&still->error));
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean
run(Batch *batch, char **keys, GError **error)
{
  /* A trial finds a bad option before the folder is made. */
  g_autoptr(MienPicture) trial = cli_request_draw(batch->request, error);

  if (!trial || !plan_stills(batch, keys, error) || !mien_file_make_folder(batch->folder, error) ||
      !write_stills(batch, error))
    return FALSE;

  g_autofree char *path = g_build_filename(batch->folder, INDEX_NAME, NULL);
  g_autoptr(GBytes) index = g_bytes_new_static(batch->index->str, batch->index->len);
  return mien_file_write(path, index, error);
}

gboolean
cli_batch(char **arguments, GError **error)
{
  g_auto(CliRequest) request = { 0 };
  g_autofree char *keys_path = NULL;
  g_autofree char *folder = NULL;
  g_autofree char *format_name = NULL;
  gboolean distinct = FALSE;
  const GOptionEntry entries[] = {
    CLI_TEXT("keys", 0, &keys_path, "FILE", "One key a line, or - for standard input"),
    CLI_TEXT("output", 'o', &folder, "DIR", "The folder for the stills and " INDEX_NAME),
    CLI_TEXT("format", 0, &format_name, "NAME", "png (the default), svg, pdf or txt"),
    CLI_FLAG("roster", &distinct, "Give twins distinct looks"),
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context =
      cli_context_new("--keys FILE -o DIR", "Draws a still for each key, with an index.", entries);

  cli_request_add_options(&request, context);

  g_auto(GStrv) words = cli_parse(context, arguments, 0, error);
  if (!words)
    return FALSE;
  if (!keys_path || request.key)
    return cli_fail_usage(error, "give the keys in a file, with --keys FILE");
  if (!folder || !*folder || g_str_equal(folder, "-"))
    return cli_fail_usage(error, "give a folder to write, with -o DIR");

  int format = mien_name_find(FORMATS, format_name ? format_name : "png", "format", error);
  if (format < 0 || !cli_request_load(&request, error))
    return FALSE;

  g_auto(GStrv) keys = cli_keys_read(keys_path, error);
  g_autoptr(MienRoster) roster = NULL;
  if (!keys || !cli_keys_prepare(keys, distinct, &roster, error))
    return FALSE;

  g_autoptr(CliFileNames) names = cli_file_names_new();
  g_autoptr(GString) index = g_string_new(NULL);
  g_autoptr(GArray) stills = g_array_new(FALSE, FALSE, sizeof(Still));

  g_array_set_clear_func(stills, still_clear);
  return run(&(Batch){ &request, folder, format, roster, names, index, stills, 0 }, keys, error);
}
