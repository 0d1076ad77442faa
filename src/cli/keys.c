#include "cli/keys.h"

#include <string.h>

#include "base/error.h"
#include "base/file-type.h"
#include "base/file.h"
#include "base/limit.h"
#include "base/text.h"
#include "cli/table.h"
#include "cli/warnings.h"
#include "face/key.h"
#include "face/look.h"
#include "face/roster.h"
#include "package/package.h"

#define CHUNK_BYTES 65536
#define HEADER "^\"?(key|id)\"?[,;\t]|[,;\t]\"?(key|id)\"?([,;\t]|$)"

void
cli_keys_add_options(CliKeys *keys, GOptionContext *context)
{
  const GOptionEntry entries[] = {
    CLI_TEXT("keys", 0, &keys->path, "FILE",
             "One key a line, a .csv or .tsv table, or - for standard input"),
    CLI_TEXT("column", 0, &keys->column, "NAME", "The table's column of keys (default: key or id)"),
    CLI_LIST("map", &keys->map, "SETTING=COLUMN,...",
             "Take each row's name, state or trait from a column"),
    CLI_FLAG("roster", &keys->is_roster, "Give twins distinct looks"),
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries(context, entries, NULL);
}

gboolean
cli_keys_check_usage(const CliKeys *keys, const CliRequest *request, GError **error)
{
  if (keys->path && CLI_KEY(request))
    return cli_fail_usage(error, "give either --key or --keys FILE");
  if (!keys->path && (keys->column || keys->map))
    return cli_fail_usage(error, "--column and --map are for the table of --keys FILE");
  return TRUE;
}

void
cli_keys_clear(CliKeys *keys)
{
  g_free(keys->path);
  g_free(keys->column);
  g_strfreev(keys->map);
  g_free(keys->source);
  g_clear_pointer(&keys->texts, g_string_chunk_free);
  g_clear_pointer(&keys->cells, g_ptr_array_unref);
  g_clear_pointer(&keys->numbers, g_array_unref);
  g_clear_pointer(&keys->settings, g_array_unref);
  g_clear_object(&keys->roster);
}

static gboolean
add_setting(CliKeys *keys, char *pair, GStrvBuilder *columns, GError **error)
{
  /* A card's two texts, and then every setting but the key. */
  const char *names[MIEN_SETTING_COUNT + 2] = { "name", "caption" };
  char *equals = strchr(pair, '=');

  if (!equals || !equals[1])
    return cli_fail_usage(error, "--map takes SETTING=COLUMN, such as color=team");
  *equals = '\0';
  for (guint i = MIEN_TRAIT_PRESET; i < MIEN_SETTING_COUNT; i++)
    names[i + 1] = mien_setting_option(i)->name;

  int index = cli_choose(names, pair, "setting", error);
  if (index < 0)
    return FALSE;

  glong offset = G_STRUCT_OFFSET(CliRequest, settings) + (index - 1) * (glong)sizeof(char *);
  if (index < 2)
    offset = index == 0 ? G_STRUCT_OFFSET(CliRequest, name) : G_STRUCT_OFFSET(CliRequest, caption);
  for (guint i = 0; i < keys->settings->len; i++) {
    if (g_array_index(keys->settings, glong, i) == offset)
      return cli_fail_usage(error, "--map gives '%s' twice", names[index]);
  }
  g_array_append_val(keys->settings, offset);
  g_strv_builder_add(columns, equals + 1);
  return TRUE;
}

/* Returns the names of the columns. */
static char **
parse_map(CliKeys *keys, GError **error)
{
  g_autoptr(GStrvBuilder) columns = g_strv_builder_new();

  for (char **option = keys->map; option && *option; option++) {
    /* A column's name may have a comma in it. */
    g_auto(GStrv) pairs = g_regex_split_simple(",(?=[^,=]*=)", *option, G_REGEX_RAW, 0);

    for (char **pair = pairs; *pair; pair++) {
      if (!add_setting(keys, *pair, columns, error))
        return NULL;
    }
  }
  return g_strv_builder_end(columns);
}

static gboolean
add_key(CliKeys *keys, const char *key, GError **error)
{
  g_ptr_array_add(keys->cells, g_string_chunk_insert(keys->texts, key));
  return mien_key_check(key, error);
}

static gboolean
add_row(guint number, char **cells, gpointer data, GError **error)
{
  CliKeys *keys = data;

  if (!*cells[0])
    return mien_fail(error, MIEN_ERROR_INVALID_DATA, "this row has no key");
  if (!add_key(keys, cells[0], error))
    return FALSE;
  for (guint i = 1; i <= keys->settings->len; i++)
    g_ptr_array_add(keys->cells, *cells[i] ? g_string_chunk_insert(keys->texts, cells[i]) : NULL);
  g_array_append_val(keys->numbers, number);
  return TRUE;
}

static gboolean
read_list(CliKeys *keys, char *text, GError **error)
{
  guint number = 1;
  g_autofree char *first = g_strndup(text, strcspn(text, "\n"));

  if (g_regex_match_simple(HEADER, first, G_REGEX_CASELESS, 0))
    cli_warn("%s starts like a table, but each whole line is taken as a key; give --column",
             keys->source);
  for (char *line = text, *next; line; line = next, number++) {
    next = strchr(line, '\n');
    if (next)
      *next++ = '\0';

    const char *key = cli_strip(line);
    if (*key && !add_key(keys, key, error)) {
      g_prefix_error(error, "%s:%u: ", keys->source, number);
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean
is_table(const CliKeys *keys)
{
  g_autofree char *name = g_ascii_strdown(keys->path, -1);

  return keys->column || keys->map || g_str_has_suffix(name, ".csv") ||
         g_str_has_suffix(name, ".tsv");
}

static gboolean
read_file(CliKeys *keys, GError **error)
{
  gboolean is_piped = g_str_equal(keys->path, "-");
  g_auto(GStrv) columns = parse_map(keys, error);

  if (!columns)
    return FALSE;
  keys->source = g_filename_display_name(is_piped ? "standard input" : keys->path);

  g_autoptr(GBytes) bytes =
      is_piped ? mien_file_read_stream(stdin, keys->source, MIEN_MAX_TEXT_BYTES, error)
               : mien_file_read(keys->path, MIEN_MAX_TEXT_BYTES, error);
  g_autofree char *text = bytes ? mien_text_decode(bytes, keys->source, error) : NULL;
  CliTable table = { keys->source, keys->column, (const char *const *)columns, add_row, keys };

  /* Markup and specs are text, but each of their lines would become a key. */
  if (text && !mien_file_type_is_binary(bytes) && mien_file_type_describe(bytes))
    return mien_file_type_fail(keys->source, mien_file_type_describe(bytes), "a list of keys",
                               error);
  return text &&
         (is_table(keys) ? cli_table_read(&table, text, error) : read_list(keys, text, error));
}

/* The options are tried alone first, so that no row gets the blame for them. */
static gboolean
check_rows(const CliKeys *keys, GError **error)
{
  g_autoptr(MienCharacter) trial = mien_character_new(NULL);
  g_autoptr(MienCanvas) canvas = mien_canvas_new();

  if (!cli_request_set_up(keys->request, trial, canvas, error))
    return FALSE;
  for (guint i = 0; keys->settings->len > 0 && i < cli_keys_count(keys); i++) {
    CliRequest row = cli_keys_request(keys, i);

    cli_warn_of_unbound(row.package, MIEN_INTENT_EMOTION, row.settings[MIEN_SETTING_EMOTION]);
    if (!cli_request_apply_settings(&row, trial, error)) {
      cli_keys_prefix_error(keys, i, error);
      return FALSE;
    }
  }
  return TRUE;
}

static MienRoster *
deal_roster(const CliKeys *keys)
{
  MienRoster *roster = mien_roster_new_for_catalog(keys->request->catalog);
  const MienPackage *package = keys->request->package;

  for (int pass = 0; pass < 2; pass++) {
    for (guint i = 0; i < cli_keys_count(keys); i++) {
      CliRequest row = cli_keys_request(keys, i);

      /* This body has one shape, so only colors can part twins. */
      if (package && package->look && !(package->kind->capabilities & MIEN_BODY_USES_SHAPE))
        row.settings[MIEN_TRAIT_SHAPE] =
            (char *)mien_look_get_shape(mien_package_get_look(package));
      row.package = NULL;

      g_autoptr(MienLook) look = cli_request_look(&row, NULL);
      if (look && pass == 0)
        mien_roster_add_look_if_free(roster, look);
      else if (look)
        mien_roster_add_look(roster, look);
    }
  }
  return roster;
}

gboolean
cli_keys_load(CliKeys *keys, char **words, const CliRequest *request, GError **error)
{
  keys->request = request;
  keys->texts = g_string_chunk_new(CHUNK_BYTES);
  keys->cells = g_ptr_array_new();
  keys->numbers = g_array_new(FALSE, FALSE, sizeof(guint));
  keys->settings = g_array_new(FALSE, FALSE, sizeof(glong));

  for (; !keys->path && *words; words++) {
    if (!add_key(keys, *words, error))
      return FALSE;
  }
  if ((keys->path && !read_file(keys, error)) || !check_rows(keys, error))
    return FALSE;
  keys->roster = keys->is_roster ? deal_roster(keys) : NULL;
  return TRUE;
}

guint
cli_keys_count(const CliKeys *keys)
{
  return keys->cells->len / (1 + keys->settings->len);
}

CliRequest
cli_keys_request(const CliKeys *keys, guint index)
{
  char **cells = (char **)keys->cells->pdata + (gsize)index * (1 + keys->settings->len);
  CliRequest row = *keys->request;

  CLI_KEY(&row) = cells[0];
  row.roster = keys->roster;
  for (guint i = 0; i < keys->settings->len; i++) {
    if (cells[1 + i])
      G_STRUCT_MEMBER(char *, &row, g_array_index(keys->settings, glong, i)) = cells[1 + i];
  }
  return row;
}

/* The traits that a key can pick, and the look's text. Without an outfit, only what is worn is
 * listed. */
static cJSON *
describe_look(const MienLook *look)
{
  cJSON *json = cJSON_CreateObject();
  g_autofree char *saved = mien_look_to_string(look);

  cJSON_AddStringToObject(json, "key", mien_look_get_key(look));
  for (MienTrait trait = 0; trait < MIEN_TRAIT_COUNT; trait++) {
    const MienTraitInfo *info = &mien_traits[trait];
    const char *text = info->dealt == MIEN_DEALT_NEVER ? NULL : mien_look_text(look, trait);

    if (text && (mien_look_deals(look, trait) || !g_str_equal(text, MIEN_NONE)))
      cJSON_AddStringToObject(json, info->option.key, text);
  }
  cJSON_AddStringToObject(json, MIEN_LOOK_TEXT_KEY, saved);
  return json;
}

cJSON *
cli_keys_describe(const CliKeys *keys, guint index)
{
  CliRequest row = cli_keys_request(keys, index);
  g_autoptr(MienLook) look = cli_request_look(&row, NULL);
  cJSON *json = describe_look(look);

  if (row.name != keys->request->name)
    cJSON_AddStringToObject(json, "name", row.name);
  if (row.settings[MIEN_SETTING_STATE] != keys->request->settings[MIEN_SETTING_STATE])
    cJSON_AddStringToObject(json, "state", row.settings[MIEN_SETTING_STATE]);
  return json;
}

void
cli_keys_prefix_error(const CliKeys *keys, guint index, GError **error)
{
  if (index < keys->numbers->len)
    g_prefix_error(error, "%s:%u: ", keys->source, g_array_index(keys->numbers, guint, index));
}
