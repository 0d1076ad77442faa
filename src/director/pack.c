#include "director/pack.h"

/**
 * MienPack:
 *
 * Emotes, idle flavors and perhaps an idle, for [method@Character.add_pack]. A pack never changes,
 * so any number of characters and threads may share one.
 */
G_DEFINE_BOXED_TYPE(MienPack, mien_pack, mien_pack_ref, mien_pack_unref)

const char *const mien_pack_kind_names[] = { "emotion", "idle-flavor", "personality", NULL };

void
mien_emote_clear(MienEmote *emote)
{
  g_free(emote->name);
  g_free(emote->emotion);
  g_free(emote->animation);
  g_clear_pointer(&emote->clip, mien_clip_unref);
}

static GArray *
emotes_new(void)
{
  GArray *emotes = g_array_new(FALSE, FALSE, sizeof(MienEmote));

  g_array_set_clear_func(emotes, (GDestroyNotify)mien_emote_clear);
  return emotes;
}

MienPack *
mien_pack_new_empty(void)
{
  MienPack *pack = g_atomic_rc_box_new0(MienPack);

  pack->flavors = emotes_new();
  pack->emotes = emotes_new();
  pack->warnings = g_ptr_array_new_with_free_func(g_free);
  return pack;
}

static void
pack_clear(gpointer data)
{
  MienPack *pack = data;

  g_free(pack->id);
  g_free(pack->extends);
  g_clear_pointer(&pack->idle, mien_clip_unref);
  g_array_unref(pack->flavors);
  g_array_unref(pack->emotes);
  g_ptr_array_unref(pack->warnings);
}

/**
 * mien_pack_ref:
 * @self: a pack
 *
 * Takes a reference.
 *
 * Returns: (transfer full): the pack
 */
MienPack *
mien_pack_ref(MienPack *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return g_atomic_rc_box_acquire(self);
}

/**
 * mien_pack_unref:
 * @self: (transfer full): a pack
 *
 * Drops a reference.
 */
void
mien_pack_unref(MienPack *self)
{
  g_return_if_fail(self != NULL);

  g_atomic_rc_box_release_full(self, pack_clear);
}

/**
 * mien_pack_get_id:
 * @self: a pack
 *
 * Gets the id of `pack.json`, or else the folder's name.
 *
 * Returns: the id
 */
const char *
mien_pack_get_id(const MienPack *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return self->id;
}

/**
 * mien_pack_get_kind:
 * @self: a pack
 *
 * Gets what the pack brings.
 *
 * Returns: `personality`, `idle-flavor` or `emotion`
 */
const char *
mien_pack_get_kind(const MienPack *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return mien_pack_kind_names[self->kind];
}

/**
 * mien_pack_get_extends:
 * @self: a pack
 *
 * Gets the personality whose idle pose the clips fit.
 *
 * Returns: (nullable): its id, or `NULL` if they fit any
 */
const char *
mien_pack_get_extends(const MienPack *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return self->extends;
}

static char **
list_names(const GArray *emotes)
{
  char **names = g_new0(char *, emotes->len + 1);

  for (guint i = 0; i < emotes->len; i++)
    names[i] = g_strdup(g_array_index(emotes, MienEmote, i).name);
  return names;
}

/**
 * mien_pack_list_emotes:
 * @self: a pack
 *
 * Lists the pack's emotes, with those whose clip is absent.
 *
 * Returns: (transfer full) (array zero-terminated=1): their names
 */
char **
mien_pack_list_emotes(const MienPack *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return list_names(self->emotes);
}

/**
 * mien_pack_list_flavors:
 * @self: a pack
 *
 * Lists the pack's idle flavors, which [method@Character.play_emote] also plays.
 *
 * Returns: (transfer full) (array zero-terminated=1): their names
 */
char **
mien_pack_list_flavors(const MienPack *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return list_names(self->flavors);
}

/**
 * mien_pack_list_warnings:
 * @self: a pack
 *
 * Lists what was amiss in the pack's files, such as an absent clip.
 *
 * Returns: (transfer full) (array zero-terminated=1): messages that name the file
 */
char **
mien_pack_list_warnings(const MienPack *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  char **warnings = g_new0(char *, self->warnings->len + 1);

  for (guint i = 0; i < self->warnings->len; i++)
    warnings[i] = g_strdup(self->warnings->pdata[i]);
  return warnings;
}
