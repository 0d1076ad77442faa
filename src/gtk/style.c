#include "style.h"

#include <gmodule.h>
#include <math.h>

/* Dimmed text is the same middle gray on both kinds of page, so between these it tells nothing.
 * A background between them suits the colors of neither theme. */
#define DARK_LUMA 0.42F
#define LIGHT_LUMA 0.7F
/* A background with channels further apart than this is a color, and no tint. */
#define MOST_PLAIN_CHROMA 0.3F

/* GTK_INTERFACE_CONTRAST_MORE */
#define MORE_CONTRAST 2

/* A background is sampled in the middle of a box, clear of its corners and shadows. */
#define SAMPLE_REACH 128

/* The logical pixels of a character's size for each of its keyline's. */
#define SIZE_PER_KEYLINE 40.0
#define KEYLINE_COPIES 8

static float
luma_of(GdkRGBA color)
{
  return 0.2126F * color.red + 0.7152F * color.green + 0.0722F * color.blue;
}

/* GTK 4.10 deprecated the style context, but has no other way to a background or a named color. */
G_GNUC_BEGIN_IGNORE_DEPRECATIONS

GdkRGBA
mien_gtk_text_color_of(GtkWidget *widget)
{
  GdkRGBA color;

  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &color);
  return color;
}

/* The first name is libadwaita's, and the second that of GTK's own themes. */
static GdkRGBA
accent_of(GtkWidget *widget)
{
  GtkStyleContext *context = gtk_widget_get_style_context(widget);
  GdkRGBA color;

  if (gtk_style_context_lookup_color(context, "accent_bg_color", &color) ||
      gtk_style_context_lookup_color(context, "theme_selected_bg_color", &color))
    return color;
  return (GdkRGBA){ 0 };
}

static GskRenderNode *
render_background(GtkWidget *widget)
{
  GtkSnapshot *snapshot = gtk_snapshot_new();

  gtk_snapshot_render_background(snapshot, gtk_widget_get_style_context(widget), -SAMPLE_REACH,
                                 -SAMPLE_REACH, 2 * SAMPLE_REACH, 2 * SAMPLE_REACH);
  return gtk_snapshot_free_to_node(snapshot);
}

G_GNUC_END_IGNORE_DEPRECATIONS

/* Themes also paint with gradients and images, so this draws one pixel of it. */
static GdkRGBA
background_of(GtkWidget *widget)
{
  g_autoptr(GskRenderNode) node = render_background(widget);
  guint32 pixel = 0;

  if (!node)
    return (GdkRGBA){ 0 };

  cairo_surface_t *surface = cairo_image_surface_create_for_data(
      (guchar *)&pixel, CAIRO_FORMAT_ARGB32, 1, 1, sizeof pixel);
  cairo_t *cr = cairo_create(surface);

  gsk_render_node_draw(node, cr);
  cairo_destroy(cr);
  cairo_surface_destroy(surface);

  float alpha = (float)MAX(pixel >> 24, 1);
  return (GdkRGBA){ (float)(pixel >> 16 & 0xff) / alpha, (float)(pixel >> 8 & 0xff) / alpha,
                    (float)(pixel & 0xff) / alpha, alpha / 0xff };
}

static gboolean
is_plain(GdkRGBA color)
{
  float chroma = fmaxf(fmaxf(color.red, color.green), color.blue) -
                 fminf(fminf(color.red, color.green), color.blue);

  return chroma <= MOST_PLAIN_CHROMA &&
         (luma_of(color) <= DARK_LUMA || luma_of(color) >= LIGHT_LUMA);
}

/* The theme chose the text of a colored widget to stand out on it, so the keyline has that color.
 */
static GdkRGBA
keyline_of(GtkWidget *widget)
{
  for (; widget; widget = gtk_widget_get_parent(widget)) {
    GdkRGBA background = background_of(widget);

    if (background.alpha >= 0.5F)
      return is_plain(background) ? (GdkRGBA){ 0 } : mien_gtk_text_color_of(widget);
  }
  return (GdkRGBA){ 0 };
}

/* An app can ignore the desktop's dark setting, so go by the text color. */
MienTheme
mien_gtk_theme_of(GtkWidget *widget)
{
  for (; widget; widget = gtk_widget_get_parent(widget)) {
    float luma = luma_of(mien_gtk_text_color_of(widget));

    if (luma <= DARK_LUMA)
      return MIEN_THEME_LIGHT;
    if (luma >= LIGHT_LUMA)
      return MIEN_THEME_DARK;
  }
  return MIEN_THEME_LIGHT;
}

/* Finding a newer setting by name lets a build against an older GTK honor it too. */
static int
newer_setting(GtkSettings *settings, const char *name)
{
  int value = 0;

  if (g_object_class_find_property(G_OBJECT_GET_CLASS(settings), name))
    g_object_get(settings, name, &value, NULL);
  return value;
}

gboolean
mien_gtk_prefers_reduced_motion(GtkWidget *widget)
{
  GtkSettings *settings = gtk_widget_get_settings(widget);
  gboolean animates = TRUE;

  g_object_get(settings, "gtk-enable-animations", &animates, NULL);
  return !animates || newer_setting(settings, "gtk-interface-reduced-motion") != 0;
}

/* The AdwStyleManager of a display, or NULL in an app that does not use libadwaita. */
static GObject *
find_style_manager(GdkDisplay *display)
{
  static GObject *(*get_for_display)(GdkDisplay * display);

  /* Bindings register the type without making a manager, which alone makes its class. */
  if (!g_type_class_peek(g_type_from_name("AdwStyleManager")))
    return NULL;
  if (!get_for_display) {
    GModule *program = g_module_open(NULL, G_MODULE_BIND_LAZY);

    g_module_symbol(program, "adw_style_manager_get_for_display", (gpointer *)&get_for_display);
    g_module_close(program);
  }
  return get_for_display ? get_for_display(display) : NULL;
}

/* libadwaita hides the desktop's theme from GTK. */
gboolean
mien_gtk_prefers_high_contrast(GtkWidget *widget)
{
  GtkSettings *settings = gtk_widget_get_settings(widget);
  GObject *manager = find_style_manager(gtk_widget_get_display(widget));
  gboolean is_asked = FALSE;
  g_autofree char *theme = NULL;

  if (manager)
    g_object_get(manager, "high-contrast", &is_asked, NULL);
  g_object_get(settings, "gtk-theme-name", &theme, NULL);
  return is_asked || (theme && g_str_has_prefix(theme, "HighContrast")) ||
         newer_setting(settings, "gtk-interface-contrast") == MORE_CONTRAST;
}

static MienGtkStyle
style_of(GtkWidget *widget)
{
  return (MienGtkStyle){ mien_gtk_theme_of(widget), mien_gtk_prefers_high_contrast(widget),
                         accent_of(widget), keyline_of(widget) };
}

static gboolean
style_equal(const MienGtkStyle *a, const MienGtkStyle *b)
{
  return a->theme == b->theme && a->is_high_contrast == b->is_high_contrast &&
         gdk_rgba_equal(&a->accent, &b->accent) && gdk_rgba_equal(&a->keyline, &b->keyline);
}

static void
check_style(MienGtkStyleWatch *watch)
{
  MienGtkStyle style = style_of(watch->widget);

  if (style_equal(&style, &watch->style))
    return;
  watch->style = style;
  watch->changed(watch->data);
}

/* GTK restyles in the layout phase, and listening to that asks for no frames. */
void
mien_gtk_style_watch(MienGtkStyleWatch *watch, GtkWidget *widget)
{
  g_clear_signal_handler(&watch->layout_handler, watch->clock);
  g_clear_object(&watch->clock);
  watch->widget = widget;
  watch->style.keyline = (GdkRGBA){ 0 };
  if (!widget)
    return;
  watch->style = style_of(widget);
  watch->clock = g_object_ref(gtk_widget_get_frame_clock(widget));
  watch->layout_handler = g_signal_connect_data(watch->clock, "layout", G_CALLBACK(check_style),
                                                watch, NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

char *
mien_gtk_dup_accent_of(GtkWidget *widget)
{
  GdkRGBA accent = accent_of(widget);

  return gdk_rgba_is_clear(&accent) ? NULL : gdk_rgba_to_string(&accent);
}

void
mien_gtk_style_push_keyline(const MienGtkStyle *style, GtkSnapshot *snapshot, double size)
{
  double width = fmax(round(size / SIZE_PER_KEYLINE), 1);
  GskShadow copies[KEYLINE_COPIES];

  if (gdk_rgba_is_clear(&style->keyline))
    return;
  for (int i = 0; i < KEYLINE_COPIES; i++) {
    double angle = 2 * G_PI * i / KEYLINE_COPIES;

    copies[i] =
        (GskShadow){ style->keyline, (float)(width * cos(angle)), (float)(width * sin(angle)), 0 };
  }
  gtk_snapshot_push_shadow(snapshot, copies, KEYLINE_COPIES);
}

void
mien_gtk_style_pop_keyline(const MienGtkStyle *style, GtkSnapshot *snapshot)
{
  if (!gdk_rgba_is_clear(&style->keyline))
    gtk_snapshot_pop(snapshot);
}
