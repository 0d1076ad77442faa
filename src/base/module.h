/* Loads a library when it is first needed, where to link it would slow every program's start. */
#pragma once

#include <glib.h>

typedef struct {
  const char *name;
  gpointer *address;
} MienSymbol;

/* For a struct of pointers that are named as the library's functions, less their prefix. */
#define MIEN_SYMBOL(table, prefix, name)                                                           \
  {                                                                                                \
#prefix #name, (gpointer *)&(table).name                                                       \
  }

/* Fills in every address, and never unloads. Returns why it failed, or NULL. */
char *mien_module_load(const char *file_name, const MienSymbol *symbols, gsize count);
