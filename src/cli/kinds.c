#include "cli/kinds.h"

#include "cli/packs.h"
#include "package/package.h"

const char *const cli_kinds[] = { "shapes",   "colors",     "faces",       "noses",
                                  "mouths",   "eyes",       "states",      "series",
                                  "variants", "presets",    "huds",        "gestures",
                                  "emotions", "eye-styles", "rest-mouths", "accessories",
                                  "coats",    "emotes",     "expressions", NULL };

static char **
list_emotes(const GPtrArray *packs)
{
  g_autoptr(MienPackSet) set = cli_packs_combine(packs);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();

  for (guint i = 0; i < set->emotes->len; i++)
    g_strv_builder_add(names, ((const MienEmote *)set->emotes->pdata[i])->name);
  return g_strv_builder_end(names);
}

char **
cli_kind_list(const CliRequest *request, int kind)
{
  if (kind == CLI_KIND_EMOTE)
    return list_emotes(request->packs);
  if (kind == CLI_KIND_EXPRESSION)
    return request->package ? g_strdupv((char **)mien_package_list_expressions(request->package))
                            : g_new0(char *, 1);

  g_auto(GStrv) pool = mien_catalog_list_cast(request->catalog, (MienKind)kind);
  if (*pool)
    return g_steal_pointer(&pool);

  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  g_auto(GStrv) listed = mien_catalog_list(request->catalog, (MienKind)kind);
  g_strv_builder_addv(names, (const char **)listed);
  if (request->package && (kind == MIEN_KIND_GESTURE || kind == MIEN_KIND_EMOTION)) {
    g_auto(GStrv) custom = mien_profile_list_custom(
        request->package->profile,
        kind == MIEN_KIND_GESTURE ? MIEN_INTENT_GESTURE : MIEN_INTENT_EMOTION);

    g_strv_builder_addv(names, (const char **)custom);
  }
  return g_strv_builder_end(names);
}
