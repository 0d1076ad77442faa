/* SVG path data, alone and then as a shape's outline. */
#include <math.h>

#include "base/json-parse.h"
#include "scene/path-data.h"
#include "show.h"

static void
check_point(MienPoint point)
{
  g_assert_true(isfinite(point.x) && isfinite(point.y));
}

static void
show_as_outline(const char *text)
{
  g_autoptr(cJSON) json = cJSON_CreateObject();
  g_autoptr(MienCatalog) catalog = mien_catalog_new();

  cJSON_AddStringToObject(json, "name", "input");
  cJSON_AddStringToObject(json, "outline", text);

  g_autoptr(GBytes) file = mien_json_print_for_people(json);
  show_shape(file, catalog);
}

static gboolean
run(GBytes *input)
{
  GError *error = NULL;
  g_autofree char *bytes = fuzz_dup_text(input);
  /* Path data comes out of JSON, which is always UTF-8. */
  g_autofree char *text = g_utf8_make_valid(bytes, -1);
  g_autoptr(MienPath) path = mien_path_parse(text, &error);

  if (!fuzz_check_outcome(path != NULL, &error))
    return FALSE;

  MienPathView view = mien_path_view(path);
  g_assert_true(view.length == 0 || view.segments[0].verb == MIEN_VERB_MOVE);
  for (guint i = 0; i < view.length; i++) {
    check_point(view.segments[i].first_handle);
    check_point(view.segments[i].second_handle);
    check_point(view.segments[i].to);
  }
  show_as_outline(text);
  return TRUE;
}

const FuzzTarget fuzz_path = { .name = "path", .run = run };
