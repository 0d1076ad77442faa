/* Adds to and removes from JSON text in place, so that every other byte stays as its owner wrote
 * it. The text must have passed json_edit_check(). Places are offsets into it. */
#pragma once

#include <glib.h>

/* A member of an object, an element of an array, or the whole value. */
typedef struct {
  gsize start; /* of its key, if it has one */
  gsize value;
  gsize end;
} JsonItem;

/* Fails unless the text is one valid object, with no trailing comma. */
gboolean json_edit_check(const GString *text, const char *path, gboolean allows_comments,
                         GError **error);

JsonItem json_edit_root(const GString *text);
/* The JsonItems in the object or array at `container`. Any other value has none. */
GArray *json_edit_items(const GString *text, gsize container);
/* Of a repeated key, it finds the last. */
gboolean json_edit_find(const GString *text, gsize object, const char *key, JsonItem *member);

/* NULL unless there is a string at `place`. */
char *json_edit_string(const GString *text, gsize place);
char *json_edit_quote(const char *string);

/* The item, which may have several lines, is indented like its neighbours. */
void json_edit_append(GString *text, gsize container, const char *item);
/* Undoes json_edit_append() exactly. `start` is the item's. */
void json_edit_remove(GString *text, gsize container, gsize start);
