#pragma once

#include <cJSON.h>
#include <glib.h>

/* Parses JSON as people save it: any text that mien_text_decode() takes, with comments and
 * trailing commas. It refuses what cJSON alone would silently misread. Of a repeated key the last
 * counts, as in an event or a spec. */
cJSON *mien_json_parse(GBytes *bytes, const char *source, GError **error);
/* For bytes that have parsed before. No digit of a long whole number is lost. */
cJSON *mien_json_parse_for_printing(GBytes *bytes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

/* On one line, to be freed with g_free(). */
char *mien_json_print(const cJSON *json);
/* Indented, for a file that people may edit. */
GBytes *mien_json_print_for_people(const cJSON *json);
