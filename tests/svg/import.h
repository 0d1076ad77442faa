/* Imports SVG text, as "a.svg". */
#pragma once

#include "support/support.h"
#include "svg/svg.h"

#define SVG_START                                                                                  \
  "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' "            \
  "xmlns:inkscape='http://www.inkscape.org/namespaces/inkscape' "                                  \
  "xmlns:serif='http://www.serif.com/' viewBox='0 0 100 100'>"
#define BODY "<path fill='#3399cc' d='M20 20H80V80H20z'/>"

typedef struct {
  char *json;
  char *findings; /* one on each line */
} Import;

gboolean import_bytes(Import *self, GBytes *bytes, GError **error);
gboolean import_text(Import *self, const char *text, GError **error);
/* Of what goes in a page of 100 by 100. It must succeed. */
Import import_page(const char *format, ...) G_GNUC_PRINTF(1, 2);
void import_clear(Import *self);

#define assert_has(text, part) cr_assert(strstr(text, part), "no %s in %s", part, text)
#define assert_lacks(text, part) cr_assert(!strstr(text, part), "%s in %s", part, text)

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Import, import_clear)
