#include "bodies/lowpoly/sculpture.h"

static void
bone_clear(gpointer data)
{
  g_free(((MienBone *)data)->name);
}

static void
tube_clear(gpointer data)
{
  g_free(((MienTube *)data)->name);
}

MienSculpture *
mien_sculpture_new(void)
{
  MienSculpture *sculpture = g_atomic_rc_box_new0(MienSculpture);

  sculpture->bones = g_array_new(FALSE, FALSE, sizeof(MienBone));
  sculpture->vertices = g_array_new(FALSE, TRUE, sizeof(MienSkinVertex));
  sculpture->triangles = g_array_new(FALSE, FALSE, sizeof(MienTriangle));
  sculpture->tubes = g_array_new(FALSE, FALSE, sizeof(MienTube));
  g_array_set_clear_func(sculpture->bones, bone_clear);
  g_array_set_clear_func(sculpture->tubes, tube_clear);
  return sculpture;
}

MienSculpture *
mien_sculpture_ref(MienSculpture *sculpture)
{
  return g_atomic_rc_box_acquire(sculpture);
}

static void
sculpture_clear(gpointer data)
{
  MienSculpture *sculpture = data;

  g_free(sculpture->name);
  g_array_unref(sculpture->bones);
  g_array_unref(sculpture->vertices);
  g_array_unref(sculpture->triangles);
  g_array_unref(sculpture->tubes);
}

void
mien_sculpture_unref(MienSculpture *sculpture)
{
  g_atomic_rc_box_release_full(sculpture, sculpture_clear);
}

guint
mien_sculpture_count_triangles(const MienSculpture *sculpture, gboolean with_lids)
{
  guint count = 0;

  for (guint i = 0; i < sculpture->tubes->len; i++) {
    const MienTube *tube = &g_array_index(sculpture->tubes, MienTube, i);

    count += tube->triangle_count + (with_lids ? tube->lid_count : 0);
  }
  return count;
}
