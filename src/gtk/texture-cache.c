#include "texture-cache.h"

#include <math.h>

/* The textures that avatars on stages are showing, by their serials. It holds no references. */
static GHashTable *shared_textures;

static double
densest_monitor_scale(void)
{
  GdkDisplay *display = gdk_display_get_default();
  GListModel *monitors = display ? gdk_display_get_monitors(display) : NULL;
  int scale = 1;

  for (guint i = 0; monitors && i < g_list_model_get_n_items(monitors); i++) {
    g_autoptr(GdkMonitor) monitor = g_list_model_get_item(monitors, i);

    scale = MAX(scale, gdk_monitor_get_scale_factor(monitor));
  }
  return scale;
}

double
mien_gtk_scale_of(GtkWidget *widget)
{
  GtkNative *native = widget ? gtk_widget_get_native(widget) : NULL;
  GdkSurface *surface = native ? gtk_native_get_surface(native) : NULL;
  double scale;

  if (!surface)
    return densest_monitor_scale();
  /* The fractional scale came with GTK 4.12. By its name, a build against 4.8 finds it too. */
  if (!g_object_class_find_property(G_OBJECT_GET_CLASS(surface), "scale"))
    return gdk_surface_get_scale_factor(surface);
  g_object_get(surface, "scale", &scale, NULL);
  return scale;
}

static GdkTexture *
upload(MienSource *source, int side)
{
  gsize size;
  const guint8 *pixels = mien_source_get_pixels(source, &size);
  g_autoptr(GBytes) bytes = g_bytes_new(pixels, size);

  return gdk_memory_texture_new(side, side, GDK_MEMORY_DEFAULT, bytes, size / (gsize)side);
}

static void
forget_texture(gpointer serial, GObject *texture)
{
  g_hash_table_remove(shared_textures, serial);
}

static GdkTexture *
upload_once(MienSource *source, int side, guint64 serial)
{
  if (!shared_textures)
    shared_textures = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);

  GdkTexture *texture = g_hash_table_lookup(shared_textures, &serial);
  if (texture)
    return g_object_ref(texture);

  gpointer key = g_memdup2(&serial, sizeof serial);
  texture = upload(source, side);
  g_hash_table_insert(shared_textures, key, texture);
  g_object_weak_ref(G_OBJECT(texture), forget_texture, key);
  return texture;
}

void
mien_gtk_texture_cache_snapshot(MienGtkTextureCache *cache, GtkWidget *widget,
                                GtkSnapshot *snapshot, double width, double height, double size)
{
  double scale = mien_gtk_scale_of(widget);
  /* Whole pixels, so that it is as sharp in any allocation. */
  float x = (float)trunc((width - size) / 2);
  float y = (float)trunc((height - size) / 2);

  if (!(size * scale >= 1))
    return;
  mien_gtk_view_set_size(cache->view, size);
  scale = MIN(scale, MIEN_GTK_LARGEST_SIZE / size);

  int side = (int)round(size * scale);
  float shown = (float)(side / scale);
  guint64 serial = mien_source_draw(cache->source, side, scale);

  if (serial != cache->serial) {
    g_clear_object(&cache->texture);
    cache->serial = serial;
    cache->texture = mien_source_get_stage(cache->source) ? upload_once(cache->source, side, serial)
                                                          : upload(cache->source, side);
  }
  gtk_snapshot_append_texture(snapshot, cache->texture, &GRAPHENE_RECT_INIT(x, y, shown, shown));
}

void
mien_gtk_texture_cache_release(MienGtkTextureCache *cache)
{
  mien_source_release(cache->source);
  g_clear_object(&cache->texture);
  cache->serial = 0;
}
