/* The checked reader behind every JSON format.
 *
 * A reader keeps its first error and answers every later question with the fallback, so a format
 * is read straight through and checked once, by mien_json_reader_finish(). Errors name the file
 * and the place, as in "cat.json: parts[1].tone: …". A null counts as absent. */
#pragma once

#include "base/json-format.h"

typedef struct MienJsonReader MienJsonReader;

/* A place in a document, which need not hold a value. Valid while its reader is. */
typedef struct {
  MienJsonReader *reader;
  const struct cJSON *node;
  const struct cJSON *parent;
  const char *key;
  guint index; /* in a list */
} MienJson;

/* Never NULL: text that does not parse gives a reader that has failed. */
MienJsonReader *mien_json_reader_new(GBytes *bytes, const char *source);
void mien_json_reader_free(MienJsonReader *reader);
MienJson mien_json_reader_root(MienJsonReader *reader);
gboolean mien_json_reader_finish(MienJsonReader *reader, GError **error);

/* For a format that lists all its mistakes. The reader hands each error to a function, and forgets
 * it for as long as that returns TRUE. */
typedef gboolean (*MienJsonErrorFunc)(const GError *error, gpointer data);
void mien_json_reader_keep_going(MienJsonReader *reader, MienJsonErrorFunc on_error, gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienJsonReader, mien_json_reader_free)

/* FALSE once the reader has failed, which ends loops and skips optional blocks. */
gboolean mien_json_exists(MienJson json);
gboolean mien_json_is_string(MienJson json);
gboolean mien_json_is_list(MienJson json);
gboolean mien_json_is_object(MienJson json);
gboolean mien_json_has_failed(MienJson json);

MienJson mien_json_get(MienJson object, const char *key);
MienJson mien_json_require(MienJson object, const char *key);

/* Fails for a key outside a NULL-terminated list, unless it starts with "$" or "x-". */
gboolean mien_json_check_key(const char *key, const char *const *keys, GError **error);
/* Refuses an object with such a key. */
void mien_json_allow_keys(MienJson object, const char *const *keys);
#define MIEN_JSON_KEYS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* Refuses a file that is plainly of another format. */
void mien_json_check_format(MienJson root, MienFormat format);
/* Refuses a "schemaVersion" that is newer than `newest`. Without one, the version is 1. */
void mien_json_check_version(MienJson root, int newest);

double mien_json_number(MienJson json, double min, double max, double fallback);
gboolean mien_json_boolean(MienJson json, gboolean fallback);
const char *mien_json_string(MienJson json, const char *fallback);
/* The index of a name in a NULL-terminated list. */
int mien_json_choice(MienJson json, const char *const *names, const char *kind, int fallback);
/* Reads a list of exactly `count` numbers, if there is one. */
void mien_json_numbers(MienJson array, double min, double max, double *values, guint count);

guint mien_json_length(MienJson array);
/* Refuses a list or an object that has more than `limit` of `unit`, such as "steps". */
gboolean mien_json_check_count(MienJson json, int limit, const char *unit);
MienJson mien_json_first_item(MienJson array);
MienJson mien_json_first_member(MienJson object);
MienJson mien_json_next(MienJson json);

#define MIEN_JSON_FOREACH(item, first)                                                             \
  for (MienJson item = (first); mien_json_exists(item); (item) = mien_json_next(item))

void mien_json_fail(MienJson json, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Takes an error that concerns the value at this place. */
void mien_json_take_error(MienJson json, GError *error);
/* Puts the file and the place before an error's message. */
void mien_json_prefix_error(MienJson json, GError **error);
