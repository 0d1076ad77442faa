#include "base/zip-names.h"

#include <string.h>

#include "base/file.h"
#include "base/json-parse.h"
#include "base/limit.h"
#include "base/terms.h"
#include "base/zip-reader.h"

/* Far more than any manifest has. */
#define MOST_JSON_BYTES ((gsize)4 << 20)
/* The zip format's own, in which any bytes are a name. */
#define DEFAULT_CHARSET "CP437"

/* What Windows writes in Japan, China, Taiwan, Korea, America, western Europe and Russia. Of those
 * that fit equally well, the first counts, and UTF-8 comes before all. */
static const char *const CHARSETS[] = { "CP932",         "GBK",   "BIG5", "CP949",
                                        DEFAULT_CHARSET, "CP850", "CP866" };

typedef struct {
  guint known;      /* parts of names that the zip's files mention, and names of terms of use */
  guint unreadable; /* names */
} Fit;

static GPtrArray *
list_names(const char *path, const char *charset, guint count)
{
  g_autoptr(MienZipReader) reader = mien_zip_reader_new(path, charset, NULL);
  GPtrArray *names = g_ptr_array_new_full(count, g_free);
  MienZipHeader header;

  while (reader && names->len < count && mien_zip_reader_next(reader, &header, NULL))
    g_ptr_array_add(names, g_strdup(header.name));
  g_ptr_array_set_size(names, (int)count);
  return names;
}

static gboolean
are_equal(const GPtrArray *names, const GPtrArray *others)
{
  for (guint i = 0; i < names->len; i++) {
    if (g_strcmp0(names->pdata[i], others->pdata[i]) != 0)
      return FALSE;
  }
  return TRUE;
}

/* Dots part it too, since a folder or an expression is often named as some file's stem is. */
static char **
split_path(const char *path)
{
  g_autofree char *folded = mien_path_fold(path);

  return g_strsplit_set(folded, "/\\.", -1);
}

/* ASCII counts too: the wrong code page may read the backslash before a name as half a letter. */
static void
add_mentions(GHashTable *mentions, const cJSON *json)
{
  if (cJSON_IsString(json) && strlen(json->valuestring) <= MIEN_MAX_ZIP_NAME_BYTES) {
    g_auto(GStrv) parts = split_path(json->valuestring);

    for (char **part = parts; *part; part++) {
      if (**part && g_hash_table_size(mentions) < MIEN_MAX_JSON_VALUES)
        g_hash_table_add(mentions, g_strdup(*part));
    }
  }
  for (const cJSON *child = json->child; child; child = child->next)
    add_mentions(mentions, child);
}

/* Clips are most of a model's JSON, and name no files. */
static gboolean
may_name_files(const MienZipHeader *header)
{
  return header->name && header->size <= MOST_JSON_BYTES &&
         mien_path_has_ending(header->name, ".json") &&
         !mien_path_has_ending(header->name, ".motion3.json");
}

static GHashTable *
read_mentions(const char *path)
{
  g_autoptr(MienZipReader) reader = mien_zip_reader_new(path, NULL, NULL);
  GHashTable *mentions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  MienZipHeader header;

  while (reader && mien_zip_reader_next(reader, &header, NULL)) {
    g_autoptr(GBytes) bytes =
        may_name_files(&header) ? mien_zip_reader_unpack(reader, header.size, NULL) : NULL;
    g_autoptr(cJSON) json = bytes ? mien_json_parse(bytes, "", NULL) : NULL;

    if (json)
      add_mentions(mentions, json);
  }
  return mentions;
}

static Fit
measure_fit(const GPtrArray *names, GHashTable *mentions)
{
  Fit fit = { 0, 0 };

  for (guint i = 0; i < names->len; i++) {
    const char *name = names->pdata[i];

    if (!name || !g_utf8_validate(name, -1, NULL)) {
      fit.unreadable++;
      continue;
    }

    g_auto(GStrv) parts = split_path(name);
    for (char **part = parts; *part; part++)
      fit.known += g_hash_table_contains(mentions, *part) ? 1 : 0;
    /* No file names the terms, and an import keeps them only if their name can be read. */
    fit.known += strchr(name, '.') && mien_path_is_terms(name) ? 1 : 0;
  }
  return fit;
}

static gboolean
is_better(Fit fit, Fit other)
{
  return fit.known != other.known ? fit.known > other.known : fit.unreadable < other.unreadable;
}

GPtrArray *
mien_zip_read_names(const char *path, guint count)
{
  GPtrArray *best = list_names(path, NULL, count);
  g_autoptr(GPtrArray) defaults = list_names(path, DEFAULT_CHARSET, count);

  /* Then each name is ASCII, or is marked as UTF-8. */
  if (are_equal(best, defaults))
    return best;

  g_autoptr(GHashTable) mentions = read_mentions(path);
  Fit best_fit = measure_fit(best, mentions);
  for (gsize i = 0; i < G_N_ELEMENTS(CHARSETS); i++) {
    g_autoptr(GPtrArray) names = list_names(path, CHARSETS[i], count);
    Fit fit = measure_fit(names, mentions);

    if (is_better(fit, best_fit)) {
      g_ptr_array_unref(best);
      best = g_steal_pointer(&names);
      best_fit = fit;
    }
  }
  for (guint i = 0; i < count; i++) {
    if (!best->pdata[i])
      best->pdata[i] = g_steal_pointer(&defaults->pdata[i]);
  }
  return best;
}
