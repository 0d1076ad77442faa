#include "svg/library.h"

#include <gmodule.h>

#include "base/error.h"

#define LIBRARY_NAME "librsvg-2.so.2"

#define LIST_SYMBOL(name) { #name, (gpointer *)&svg_library.name },

SvgLibrary svg_library;

/* Returns why it failed, or NULL. libxml2 is found through librsvg, which links it. */
static gpointer
load(gpointer unused)
{
  static const struct {
    const char *name;
    gpointer *address;
  } SYMBOLS[] = { SVG_SYMBOLS(LIST_SYMBOL) };
  GModule *module = g_module_open(LIBRARY_NAME, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);

  for (gsize i = 0; i < G_N_ELEMENTS(SYMBOLS); i++) {
    if (!module || !g_module_symbol(module, SYMBOLS[i].name, SYMBOLS[i].address))
      return g_strdup(g_module_error());
  }
  svg_library.xmlInitParser();
  return NULL;
}

gboolean
svg_library_load(GError **error)
{
  static GOnce loading = G_ONCE_INIT;
  const char *problem = g_once(&loading, load, NULL);

  return !problem || mien_fail(error, MIEN_ERROR_UNSUPPORTED, "cannot read SVG here: %s", problem);
}
