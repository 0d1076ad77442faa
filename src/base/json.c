#include "base/json.h"

#include <string.h>

#include "base/error.h"
#include "base/json-parse.h"
#include "base/name.h"

struct MienJsonReader {
  char *source;
  cJSON *root;
  GError *error;
  MienJsonErrorFunc on_error;
  gpointer on_error_data;
  GHashTable *places; /* of MienJson, by each inner list and object; filled on the first error */
};

static MienJson
place_of(MienJsonReader *reader, const cJSON *parent, const cJSON *node)
{
  return (MienJson){ reader, node, parent, node ? node->string : NULL, 0 };
}

/* cJSON nodes do not know their parents. */
static void
note_places(MienJsonReader *reader, const cJSON *parent)
{
  for (MienJson json = place_of(reader, parent, parent->child); json.node;
       json = mien_json_next(json)) {
    if (cJSON_IsArray(json.node) || cJSON_IsObject(json.node)) {
      g_hash_table_insert(reader->places, (gpointer)json.node, g_memdup2(&json, sizeof json));
      note_places(reader, json.node);
    }
  }
}

static void
append_path(GString *path, MienJson json)
{
  MienJsonReader *reader = json.reader;

  if (json.parent && json.parent != reader->root) {
    if (g_hash_table_size(reader->places) == 0)
      note_places(reader, reader->root);

    const MienJson *above = g_hash_table_lookup(reader->places, json.parent);
    if (above)
      append_path(path, *above);
  }

  g_autofree char *quoted = json.key ? mien_quote(json.key) : NULL;
  if (quoted)
    g_string_append_printf(path, "%s%.*s", path->len > 0 ? "." : "", (int)strlen(quoted) - 2,
                           quoted + 1);
  else if (json.node && json.parent)
    g_string_append_printf(path, "[%u]", json.index);
}

void
mien_json_prefix_error(MienJson json, GError **error)
{
  g_autoptr(GString) path = g_string_new(NULL);

  append_path(path, json);
  if (path->len > 0)
    g_string_append(path, ": ");
  g_prefix_error(error, "%s: %s", json.reader->source, path->str);
}

void
mien_json_take_error(MienJson json, GError *error)
{
  MienJsonReader *reader = json.reader;

  if (reader->error) {
    g_error_free(error);
    return;
  }

  if (!g_error_matches(error, MIEN_ERROR, MIEN_ERROR_LIMIT)) {
    error->domain = MIEN_ERROR;
    error->code = MIEN_ERROR_INVALID_DATA;
  }
  mien_json_prefix_error(json, &error);
  if (reader->on_error && reader->on_error(error, reader->on_error_data))
    g_error_free(error);
  else
    reader->error = error;
}

void
mien_json_reader_keep_going(MienJsonReader *reader, MienJsonErrorFunc on_error, gpointer data)
{
  reader->on_error = on_error;
  reader->on_error_data = data;
}

void
mien_json_fail(MienJson json, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  mien_json_take_error(json,
                       g_error_new_valist(MIEN_ERROR, MIEN_ERROR_INVALID_DATA, format, arguments));
  va_end(arguments);
}

MienJsonReader *
mien_json_reader_new(GBytes *bytes, const char *source)
{
  MienJsonReader *reader = g_new0(MienJsonReader, 1);

  reader->source = g_filename_display_name(source);
  reader->places = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  reader->root = mien_json_parse(bytes, source, &reader->error);
  if (cJSON_IsNull(reader->root))
    mien_json_fail(mien_json_reader_root(reader), "the file holds only null");
  return reader;
}

void
mien_json_reader_free(MienJsonReader *reader)
{
  g_free(reader->source);
  g_hash_table_unref(reader->places);
  cJSON_Delete(reader->root);
  g_clear_error(&reader->error);
  g_free(reader);
}

MienJson
mien_json_reader_root(MienJsonReader *reader)
{
  return place_of(reader, NULL, reader->root);
}

gboolean
mien_json_reader_finish(MienJsonReader *reader, GError **error)
{
  if (reader->error)
    g_propagate_error(error, g_error_copy(reader->error));
  return !reader->error;
}

gboolean
mien_json_has_failed(MienJson json)
{
  return json.reader->error != NULL;
}

gboolean
mien_json_exists(MienJson json)
{
  return json.node && !mien_json_has_failed(json);
}

gboolean
mien_json_is_string(MienJson json)
{
  return mien_json_exists(json) && cJSON_IsString(json.node);
}

gboolean
mien_json_is_object(MienJson json)
{
  return mien_json_exists(json) && cJSON_IsObject(json.node);
}

gboolean
mien_json_is_list(MienJson json)
{
  return mien_json_exists(json) && cJSON_IsArray(json.node);
}

static const char *
describe(const cJSON *node)
{
  if (cJSON_IsObject(node))
    return "an object";
  if (cJSON_IsArray(node))
    return "a list";
  if (cJSON_IsString(node))
    return "a string";
  if (cJSON_IsNumber(node))
    return "a number";
  return cJSON_IsBool(node) ? "a boolean" : "null";
}

/* Whether there is a value to read. One of another type is an error. */
static gboolean
holds(MienJson json, cJSON_bool (*is_type)(const cJSON *), const char *expected)
{
  if (!mien_json_exists(json))
    return FALSE;
  if (is_type(json.node))
    return TRUE;
  mien_json_fail(json, "expected %s, not %s", expected, describe(json.node));
  return FALSE;
}

MienJson
mien_json_get(MienJson object, const char *key)
{
  MienJson member = { object.reader, NULL, object.node, key, 0 };

  if (holds(object, cJSON_IsObject, "an object"))
    member.node = cJSON_GetObjectItemCaseSensitive(object.node, key);
  if (cJSON_IsNull(member.node))
    member.node = NULL;
  return member;
}

MienJson
mien_json_require(MienJson object, const char *key)
{
  MienJson member = mien_json_get(object, key);

  if (!member.node && (!object.node || cJSON_IsObject(object.node)))
    mien_json_fail(object, "'%s' is missing", key);
  return member;
}

gboolean
mien_json_check_key(const char *key, const char *const *keys, GError **error)
{
  if (g_strv_contains(keys, key) || key[0] == '$' || g_str_has_prefix(key, "x-"))
    return TRUE;
  mien_name_fail(keys, key, "key", error);
  return FALSE;
}

void
mien_json_allow_keys(MienJson object, const char *const *keys)
{
  MIEN_JSON_FOREACH (member, mien_json_first_member(object)) {
    GError *error = NULL;

    if (!mien_json_check_key(member.key, keys, &error))
      mien_json_take_error(object, error);
  }
}

void
mien_json_check_format(MienJson root, MienFormat format)
{
  MienFormat found = mien_format_of_json(root.node, format);

  if (found != format && found != MIEN_FORMAT_UNKNOWN)
    mien_json_fail(root, "this is %s, not %s", mien_format_describe(found),
                   mien_format_describe(format));
}

void
mien_json_check_version(MienJson root, int newest)
{
  MienJson json = mien_json_get(root, "schemaVersion");
  GError *error = NULL;

  if (mien_json_exists(json) &&
      !mien_check_version(cJSON_GetNumberValue(json.node), newest, &error))
    mien_json_take_error(json, error);
}

double
mien_json_number(MienJson json, double min, double max, double fallback)
{
  GError *error = NULL;

  if (!holds(json, cJSON_IsNumber, "a number"))
    return fallback;
  if (mien_check_finite("the value", json.node->valuedouble, &error) &&
      mien_check_range("the value", json.node->valuedouble, min, max, &error))
    return json.node->valuedouble;
  mien_json_take_error(json, error);
  return fallback;
}

gboolean
mien_json_boolean(MienJson json, gboolean fallback)
{
  return holds(json, cJSON_IsBool, "true or false") ? cJSON_IsTrue(json.node) : fallback;
}

const char *
mien_json_string(MienJson json, const char *fallback)
{
  return holds(json, cJSON_IsString, "a string") ? json.node->valuestring : fallback;
}

int
mien_json_choice(MienJson json, const char *const *names, const char *kind, int fallback)
{
  const char *name = mien_json_string(json, NULL);
  GError *error = NULL;
  int index = name ? mien_name_find(names, name, kind, &error) : fallback;

  if (!error)
    return index;
  mien_json_take_error(json, error);
  return fallback;
}

void
mien_json_numbers(MienJson array, double min, double max, double *values, guint count)
{
  if (mien_json_exists(array) && mien_json_length(array) != count) {
    mien_json_fail(array, "expected a list of %u numbers", count);
    return;
  }

  MIEN_JSON_FOREACH (item, mien_json_first_item(array))
    *values++ = mien_json_number(item, min, max, 0);
}

guint
mien_json_length(MienJson array)
{
  return holds(array, cJSON_IsArray, "a list") ? (guint)cJSON_GetArraySize(array.node) : 0;
}

gboolean
mien_json_check_count(MienJson json, int limit, const char *unit)
{
  if (cJSON_GetArraySize(json.node) <= limit)
    return TRUE;
  mien_json_take_error(
      json, g_error_new(MIEN_ERROR, MIEN_ERROR_LIMIT, "over the limit of %d %s", limit, unit));
  return FALSE;
}

MienJson
mien_json_first_item(MienJson array)
{
  gboolean is_array = holds(array, cJSON_IsArray, "a list");

  return place_of(array.reader, array.node, is_array ? array.node->child : NULL);
}

MienJson
mien_json_first_member(MienJson object)
{
  gboolean is_object = holds(object, cJSON_IsObject, "an object");

  return place_of(object.reader, object.node, is_object ? object.node->child : NULL);
}

MienJson
mien_json_next(MienJson json)
{
  MienJson next = place_of(json.reader, json.parent, json.node ? json.node->next : NULL);

  next.index = json.index + 1;
  return next;
}
