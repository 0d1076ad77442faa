#include "base/module.h"

#include <gmodule.h>

char *
mien_module_load(const char *file_name, const MienSymbol *symbols, gsize count)
{
  GModule *module = g_module_open(file_name, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);

  for (gsize i = 0; i < count; i++) {
    if (!module || !g_module_symbol(module, symbols[i].name, symbols[i].address))
      return g_strdup(g_module_error());
  }
  return NULL;
}
