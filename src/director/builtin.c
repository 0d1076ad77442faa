#include "director/builtin.h"

#include "base/data.h"

typedef gpointer (*ReadFunc)(GBytes *bytes, const char *source, GError **error);

static gpointer
load(const char *folder, const char *name, const char *suffix, ReadFunc read)
{
  static GMutex lock;
  static GHashTable *loaded;
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  g_autofree char *path = g_strconcat(folder, name, suffix, NULL);

  if (!loaded)
    loaded = g_hash_table_new(g_str_hash, g_str_equal);

  gpointer item = g_hash_table_lookup(loaded, path);
  g_autoptr(GBytes) bytes = item ? NULL : mien_data_lookup(path);
  if (!bytes)
    return item;

  GError *error = NULL;
  item = read(bytes, path, &error);
  if (!item)
    g_error("%s", error->message);
  g_hash_table_insert(loaded, g_steal_pointer(&path), item);
  return item;
}

static gpointer
read_move(GBytes *bytes, const char *source, GError **error)
{
  MienClip *clip = mien_clip_read(bytes, source, error);

  if (clip)
    clip->is_generic = TRUE;
  return clip;
}

static gpointer
read_expression(GBytes *bytes, const char *source, GError **error)
{
  MienExpression *expression = mien_expression_read(bytes, source, error);

  if (expression)
    expression->is_generic = TRUE;
  return expression;
}

MienClip *
mien_builtin_move(const char *name)
{
  return load("faces/moves/", name, ".motion3.json", read_move);
}

MienExpression *
mien_builtin_expression(const char *name)
{
  return load("faces/expressions/", name, ".exp3.json", read_expression);
}
