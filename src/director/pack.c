#include "director/pack.h"

G_DEFINE_BOXED_TYPE(MienPack, mien_pack, mien_pack_ref, mien_pack_unref)

MienPack *
mien_pack_default(void)
{
  static MienPack *pack;
  static gsize made;

  if (g_once_init_enter(&made)) {
    pack = g_atomic_rc_box_new0(MienPack);
    *pack = (MienPack){ .id = g_strdup("default"),
                        .kind = MIEN_PACK_PERSONALITY,
                        .flavors = g_array_new(FALSE, FALSE, sizeof(MienEmote)),
                        .emotes = g_array_new(FALSE, FALSE, sizeof(MienEmote)) };
    g_once_init_leave(&made, TRUE);
  }
  return pack;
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

  g_atomic_rc_box_release(self);
}
