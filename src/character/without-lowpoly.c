/* Stands in for lowpoly/ under -Dlowpoly=disabled. Specs are still told, so as to be refused. */
#include "base/error.h"
#include "base/json-parse.h"
#include "bodies/live2d/model-manifest.h"
#include "bodies/lowpoly/body.h"
#include "bodies/lowpoly/spec.h"

MienSculpture *
mien_spec_build(GBytes *bytes, const char *source, const MienSpecOptions *options,
                MienSpecTally *tally)
{
  options->report(MIEN_SEVERITY_ERROR, "unsupported-body",
                  mien_error_new_unsupported(source, "low-poly specs", "lowpoly"), options->data);
  return NULL;
}

gboolean
mien_spec_recognize(GBytes *bytes)
{
  g_autoptr(cJSON) top = mien_json_parse(bytes, "", NULL);
  const cJSON *inner = mien_loose_object(top, "character");

  return cJSON_HasObjectItem(inner ? inner : top, "skeleton") &&
         !cJSON_HasObjectItem(top, "avatar");
}

/* The rest take a sculpture, and there never is one. */

void
mien_sculpture_unref(MienSculpture *sculpture)
{
  g_assert_not_reached();
}

MienBody *
mien_lowpoly_body_new(MienSculpture *sculpture, MienDisplay display)
{
  g_assert_not_reached();
}
