#include "face/entries.h"

#include "base/error.h"
#include "base/limit.h"
#include "base/name.h"
#include "face/name-map.h"
#include "face/state.h"
#include "face/traits.h"

#define SCHEMA_VERSION 1

/* In the order in which they are read, so that each comes after those that it can refer to. */
static MienTable *const TABLES[] = {
  &mien_families_table, &mien_eye_styles_table, &mien_accessories_table,
  &mien_coats_table,    &mien_props_table,      &mien_signs_table,
  &mien_effects_table,  &mien_belts_table,      &mien_states_table,
};

#define TABLE_COUNT G_N_ELEMENTS(TABLES)

struct MienEntries {
  GMutex lock;
  MienNameMap *maps[TABLE_COUNT]; /* each NULL until it has an entry */
  MienEntries *earlier;           /* while a file is read: the set that it is for */
  guint piece_count;              /* and how many it has had */
};

MienEntries *
mien_entries_new(void)
{
  MienEntries *self = g_new0(MienEntries, 1);

  g_mutex_init(&self->lock);
  return self;
}

void
mien_entries_free(MienEntries *self)
{
  for (gsize i = 0; i < TABLE_COUNT; i++)
    g_clear_pointer(&self->maps[i], mien_name_map_free);
  g_mutex_clear(&self->lock);
  g_free(self);
}

/* NULL if there is no entry for the table. The caller holds the lock. */
static const MienNameMap *
map_of(const MienEntries *self, const MienTable *table)
{
  for (gsize i = 0; i < TABLE_COUNT; i++) {
    if (TABLES[i] == table)
      return self->maps[i];
  }
  return NULL;
}

/* Takes the entry. */
static void
put(MienEntries *self, gsize table, gconstpointer entry)
{
  if (!self->maps[table])
    self->maps[table] = mien_name_map_new((GDestroyNotify)mien_entry_unref);
  mien_name_map_put(self->maps[table], mien_entry_name(entry), (gpointer)entry);
}

/* The caller sees to the locks. */
static void
put_all(MienEntries *self, const MienEntries *other)
{
  for (gsize i = 0; i < TABLE_COUNT; i++) {
    const MienNameMap *map = other->maps[i];

    for (const char *const *name = map ? mien_name_map_names(map) : NULL; name && *name; name++)
      put(self, i, mien_entry_ref(mien_name_map_find(map, *name, NULL)));
  }
}

void
mien_entries_add_all(MienEntries *self, MienEntries *other)
{
  /* By way of a copy, so that no thread holds two locks. */
  g_autoptr(MienEntries) copy = mien_entries_new();

  g_mutex_lock(&other->lock);
  put_all(copy, other);
  g_mutex_unlock(&other->lock);

  g_mutex_lock(&self->lock);
  put_all(self, copy);
  g_mutex_unlock(&self->lock);
}

char **
mien_entries_list(MienEntries *self, MienTable *table)
{
  const char *const *builtin = mien_table_names(table);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();

  g_strv_builder_addv(names, (const char **)builtin);
  for (; self; self = self->earlier) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    const MienNameMap *map = map_of(self, table);

    for (const char *const *name = map ? mien_name_map_names(map) : NULL; name && *name; name++) {
      if (mien_name_index(builtin, *name) < 0)
        g_strv_builder_add(names, *name);
    }
  }
  return g_strv_builder_end(names);
}

gconstpointer
mien_entries_find(MienEntries *self, MienTable *table, const char *name, GError **error)
{
  for (MienEntries *set = self; set; set = set->earlier) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&set->lock);
    const MienNameMap *map = map_of(set, table);
    gconstpointer own = map ? mien_name_map_find(map, name, NULL) : NULL;

    if (own)
      return mien_entry_ref(own);
  }

  gconstpointer builtin = mien_table_find(table, name, NULL);
  if (!builtin && error) {
    g_auto(GStrv) names = mien_entries_list(self, table);

    mien_name_fail((const char *const *)names, name, table->kind, error);
  }
  return mien_entry_ref(builtin);
}

gconstpointer
mien_entries_choose(MienEntries *self, MienTable *table, MienJson json, gconstpointer fallback)
{
  const char *name = mien_json_string(json, NULL);
  GError *error = NULL;

  if (!name)
    return mien_entry_ref(fallback);
  if (mien_name_equal(name, MIEN_NONE))
    return NULL;

  gconstpointer entry = mien_entries_find(self, table, name, &error);
  if (!entry)
    mien_json_take_error(json, error);
  return entry;
}

/* NULL if it is no good. Users' states have a prefix, so that no release can take their names. */
static char *
name_entry(const MienTable *table, MienJson member)
{
  gboolean is_state = table == &mien_states_table;
  const char *bare = is_state ? mien_custom_name(member.key) : NULL;
  const char *name = bare ? bare : member.key;
  GError *error = NULL;

  if (!mien_name_check(name, &error))
    mien_json_take_error(member, error);
  if (!is_state && table != &mien_families_table && mien_name_equal(name, MIEN_NONE))
    mien_json_fail(member, "this name means no %s at all", table->kind);
  return mien_json_has_failed(member) ? NULL
                                      : g_strconcat(is_state ? MIEN_CUSTOM_PREFIX : "", name, NULL);
}

/* Pieces take nearly all of the time, so they are counted before they are read. */
static void
count_pieces(MienEntries *added, MienJson member)
{
  MienJson pieces = mien_json_get(member, "pieces");

  added->piece_count += mien_json_is_list(pieces) ? mien_json_length(pieces) : 0;
  if (added->piece_count > MIEN_MAX_FILE_PIECES)
    mien_json_take_error(member, g_error_new(MIEN_ERROR, MIEN_ERROR_LIMIT,
                                             "over the limit of %d pieces in one file",
                                             MIEN_MAX_FILE_PIECES));
}

static void
read_section(MienEntries *added, gsize index, MienJson section)
{
  const MienTable *table = TABLES[index];

  mien_json_check_count(section, MIEN_MAX_ENTRIES, "entries");
  MIEN_JSON_FOREACH (member, mien_json_first_member(section)) {
    g_autofree char *name = name_entry(table, member);
    const char *twin;

    if (!name)
      return;
    if (added->maps[index] && mien_name_map_find(added->maps[index], name, &twin))
      mien_json_fail(member, "this is the same name as '%s'", twin);
    count_pieces(added, member);

    gpointer entry = mien_entry_new(table, name);
    table->read_entry(member, mien_entry_name(entry), added, entry);
    put(added, index, entry);
  }
}

gboolean
mien_entries_read(MienEntries *self, MienJsonReader *reader, GError **error)
{
  g_autoptr(MienEntries) added = mien_entries_new();
  MienJson root = mien_json_reader_root(reader);
  const char *keys[TABLE_COUNT + 2] = { [TABLE_COUNT] = "schemaVersion" };
  gboolean has_section = FALSE;

  for (gsize i = 0; i < TABLE_COUNT; i++)
    keys[i] = TABLES[i]->section;
  mien_json_check_format(root, MIEN_FORMAT_ENTRIES);
  mien_json_check_version(root, SCHEMA_VERSION);
  mien_json_allow_keys(root, keys);

  added->earlier = self;
  for (gsize i = 0; i < TABLE_COUNT; i++) {
    MienJson section = mien_json_get(root, keys[i]);

    has_section |= mien_json_exists(section);
    read_section(added, i, section);
  }
  if (!has_section)
    mien_json_fail(root, "there is nothing to add, such as 'accessories' or 'states'");
  if (!mien_json_reader_finish(reader, error))
    return FALSE;
  mien_entries_add_all(self, added);
  return TRUE;
}
