#include "driver.h"

#include "actor.h"

static void
look_at(MienGtkDriver *driver, double x, double y)
{
  GtkWidget *window = gtk_event_controller_get_widget(driver->follow);
  int width = gtk_widget_get_width(driver->widget);
  int height = gtk_widget_get_height(driver->widget);
  double size = MAX(MIN(width, height), 1);
  graphene_point_t point;

  if (gtk_widget_compute_point(window, driver->widget, &GRAPHENE_POINT_INIT((float)x, (float)y),
                               &point))
    mien_character_look_at(driver->character, point.x - (width - size) / 2,
                           point.y - (height - size) / 2, size, NULL);
}

/* On GTK 4.8, a window's own controller never hears that the pointer has left. */
static void
on_window_flags_changed(GtkWidget *window, GtkStateFlags before, MienGtkDriver *driver)
{
  if (before & ~gtk_widget_get_state_flags(window) & GTK_STATE_FLAG_PRELIGHT)
    mien_character_set_gaze(driver->character, 0, 0, NULL);
}

static void
add_hover(MienGtkDriver *driver)
{
  driver->hover = gtk_event_controller_motion_new();
  g_signal_connect_swapped(driver->hover, "notify::contains-pointer",
                           G_CALLBACK(mien_gtk_driver_update), driver);
  g_signal_connect_swapped(driver->hover, "enter", G_CALLBACK(mien_gtk_view_wake), &driver->view);
  gtk_widget_add_controller(driver->widget, driver->hover);
}

static void
add_follow(MienGtkDriver *driver)
{
  GtkWidget *window = GTK_WIDGET(gtk_widget_get_native(driver->widget));

  driver->follow = gtk_event_controller_motion_new();
  gtk_event_controller_set_propagation_phase(driver->follow, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(driver->follow, "motion", G_CALLBACK(look_at), driver);
  g_signal_connect(window, "state-flags-changed", G_CALLBACK(on_window_flags_changed), driver);
  gtk_widget_add_controller(window, driver->follow);
}

/* It claims nothing, so a row or a button round the avatar still gets its click. */
static void
add_click(MienGtkDriver *driver)
{
  driver->click = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());
  g_signal_connect_swapped(driver->click, "pressed", G_CALLBACK(mien_character_poke),
                           driver->character);
  gtk_widget_add_controller(driver->widget, driver->click);
}

static void
remove_controller(GtkEventController **controller)
{
  GtkEventController *removed = g_steal_pointer(controller);

  if (removed)
    gtk_widget_remove_controller(gtk_event_controller_get_widget(removed), removed);
}

static void
remove_follow(MienGtkDriver *driver)
{
  g_signal_handlers_disconnect_by_func(gtk_event_controller_get_widget(driver->follow),
                                       on_window_flags_changed, driver);
  remove_controller(&driver->follow);
  mien_character_set_gaze(driver->character, 0, 0, NULL);
}

/* Keeps only the event controllers that are needed, so a hidden or still actor has none. */
static void
update_controllers(MienGtkDriver *driver, gboolean moves)
{
  gboolean is_visible = driver->is_visible;
  gboolean follows = is_visible && moves && driver->follows_pointer;

  if (!is_visible || !moves || driver->animation == MIEN_GTK_ANIMATION_MODE_ALWAYS)
    remove_controller(&driver->hover);
  else if (!driver->hover)
    add_hover(driver);

  if (!is_visible || !driver->reacts_to_click)
    remove_controller(&driver->click);
  else if (!driver->click)
    add_click(driver);

  if (!follows && driver->follow)
    remove_follow(driver);
  else if (follows && !driver->follow)
    add_follow(driver);
}

static gboolean
may_move(const MienGtkDriver *driver)
{
  return driver->widget && driver->animation != MIEN_GTK_ANIMATION_MODE_NEVER &&
         !mien_gtk_prefers_reduced_motion(driver->widget);
}

static MienGtkAnimationMode
choose_animation(const MienGtkDriver *driver)
{
  if (!may_move(driver))
    return MIEN_GTK_ANIMATION_MODE_NEVER;
  if (driver->animation != MIEN_GTK_ANIMATION_MODE_ON_HOVER)
    return driver->animation;

  gboolean is_hovered = driver->hover && gtk_event_controller_motion_contains_pointer(
                                             GTK_EVENT_CONTROLLER_MOTION(driver->hover));
  return is_hovered ? MIEN_GTK_ANIMATION_MODE_ALWAYS : MIEN_GTK_ANIMATION_MODE_NEVER;
}

/* A character has one style, so only one of the actors that show it may choose that. */
static const MienGtkDriver *
stylist_of(MienCharacter *character)
{
  gpointer actor = mien_gtk_first_owner_of(character);

  return actor ? mien_gtk_driver_of(actor) : NULL;
}

static MienTheme
choose_theme(const MienGtkDriver *driver)
{
  if (driver->dark_set)
    return driver->dark ? MIEN_THEME_DARK : MIEN_THEME_LIGHT;
  return driver->settings ? mien_gtk_theme_of(driver->widget)
                          : mien_character_get_theme(driver->character);
}

static void
update_style(MienCharacter *character)
{
  const MienGtkDriver *driver = stylist_of(character);

  if (!driver)
    return;

  MIEN_GTK_HOLD_OWNER(driver);
  mien_character_set_theme(character, choose_theme(driver));
  mien_character_set_high_contrast(
      character, driver->high_contrast ||
                     (driver->settings && mien_gtk_prefers_high_contrast(driver->widget)));
  mien_character_set_right_to_left(
      character, driver->widget && gtk_widget_get_direction(driver->widget) == GTK_TEXT_DIR_RTL);
}

static gboolean
any_follows_accent(MienCharacter *character)
{
  g_autoptr(GPtrArray) actors = mien_gtk_owners_of(character);

  for (guint i = 0; i < actors->len; i++) {
    if (mien_gtk_driver_of(actors->pdata[i])->follows_accent)
      return TRUE;
  }
  return FALSE;
}

/* All that share a character go by one widget, or they could undo each other's color for ever. */
static void
wear_accent(MienGtkDriver *driver)
{
  const MienGtkDriver *stylist = stylist_of(driver->character);

  if (driver->follows_accent && stylist->settings) {
    g_autofree char *accent = mien_gtk_dup_accent_of(stylist->widget);

    mien_gtk_appearance_set_accent(driver->appearance, accent);
  } else if (driver->appearance->accent && !any_follows_accent(driver->character)) {
    mien_gtk_appearance_set_accent(driver->appearance, NULL);
  }
}

void
mien_gtk_driver_update(MienGtkDriver *driver)
{
  MIEN_GTK_HOLD_OWNER(driver);

  update_controllers(driver, may_move(driver));
  update_style(driver->character);
  wear_accent(driver);
  mien_gtk_view_set_animation(&driver->view, choose_animation(driver));
}

static void
on_restyled(gpointer data)
{
  MienGtkDriver *driver = data;

  MIEN_GTK_HOLD_OWNER(driver);
  mien_gtk_driver_update(driver);
  driver->view.redraw(driver->owner);
}

/* The view is out of sight during the update, so that its changes jump instead of blend. */
static void
on_visibility_changed(MienGtkDriver *driver)
{
  MIEN_GTK_HOLD_OWNER(driver);
  mien_gtk_view_show(&driver->view, NULL);
  mien_gtk_style_watch(&driver->watch, driver->is_visible ? driver->widget : NULL);
  mien_gtk_driver_update(driver);
  if (driver->is_visible) {
    mien_gtk_view_show(&driver->view, driver->widget);
    update_style(driver->character);
    wear_accent(driver);
  } else {
    mien_gtk_texture_cache_release(&driver->cache);
  }
}

/* GDK_TOPLEVEL_STATE_SUSPENDED, by its value, so that a build against GTK 4.8 honors it too. */
#define STATE_SUSPENDED (1 << 16)
#if GTK_CHECK_VERSION(4, 12, 0)
G_STATIC_ASSERT(STATE_SUSPENDED == GDK_TOPLEVEL_STATE_SUSPENDED);
#endif

static GtkWidget *
scroller_of(GtkWidget *widget)
{
  GtkWidget *parent = GTK_IS_NATIVE(widget) ? NULL : gtk_widget_get_parent(widget);

  return !parent || GTK_IS_SCROLLABLE(parent) ? parent : scroller_of(parent);
}

/* Rows that are scrolled out of a container that does not recycle them stay mapped. */
static gboolean
is_scrolled_out(GtkWidget *widget)
{
  for (GtkWidget *scroller = scroller_of(widget); scroller; scroller = scroller_of(scroller)) {
    graphene_rect_t box;

    if (gtk_widget_compute_bounds(widget, scroller, &box) &&
        (box.origin.x + box.size.width <= 0 || box.origin.y + box.size.height <= 0 ||
         box.origin.x >= (float)gtk_widget_get_width(scroller) ||
         box.origin.y >= (float)gtk_widget_get_height(scroller)))
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_minimized(GdkSurface *surface)
{
  return GDK_IS_TOPLEVEL(surface) && (gdk_toplevel_get_state(GDK_TOPLEVEL(surface)) &
                                      (GDK_TOPLEVEL_STATE_MINIMIZED | STATE_SUSPENDED));
}

static void
check_visibility(MienGtkDriver *driver)
{
  gboolean is_out = is_scrolled_out(driver->widget);
  gboolean is_visible = !is_out && !is_minimized(driver->surface);

  if (driver->is_visible == is_visible && driver->is_scrolled_out == is_out)
    return;
  driver->is_visible = is_visible;
  driver->is_scrolled_out = is_out;
  gtk_widget_queue_draw(driver->widget);
  on_visibility_changed(driver);
}

/* A list view maps its rows during a layout, too late for them to get that layout signal. */
static void
check_visibility_once(MienGtkDriver *driver)
{
  g_clear_signal_handler(&driver->paint_handler, driver->clock);
  check_visibility(driver);
}

static gulong
connect_after(gpointer instance, const char *signal, GCallback callback, gpointer data)
{
  return g_signal_connect_data(instance, signal, callback, data, NULL,
                               G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
on_map(MienGtkDriver *driver)
{
  GtkWidget *widget = driver->widget;

  if (driver->settings)
    return;
  driver->settings = g_object_ref(gtk_widget_get_settings(widget));
  driver->surface = g_object_ref(gtk_native_get_surface(gtk_widget_get_native(widget)));
  driver->clock = g_object_ref(gtk_widget_get_frame_clock(widget));
  driver->settings_handler = g_signal_connect_swapped(driver->settings, "notify",
                                                      G_CALLBACK(mien_gtk_driver_update), driver);
  driver->state_handler =
      connect_after(driver->surface, "notify::state", G_CALLBACK(check_visibility), driver);
  /* GTK redraws widgets by itself only when the scale's whole number changes. */
  driver->scale_handler =
      connect_after(driver->surface, "notify::scale", G_CALLBACK(gtk_widget_queue_draw), widget);

  /* Whatever brings a row into view (a scroll, a resize, a filter) takes a layout. */
  if (scroller_of(widget)) {
    driver->layout_handler =
        connect_after(driver->clock, "layout", G_CALLBACK(check_visibility), driver);
    driver->paint_handler =
        connect_after(driver->clock, "after-paint", G_CALLBACK(check_visibility_once), driver);
  }
  driver->is_visible = !is_minimized(driver->surface);
  on_visibility_changed(driver);
}

static void
on_unmap(MienGtkDriver *driver)
{
  if (!driver->settings)
    return;
  g_clear_signal_handler(&driver->settings_handler, driver->settings);
  g_clear_signal_handler(&driver->state_handler, driver->surface);
  g_clear_signal_handler(&driver->scale_handler, driver->surface);
  g_clear_signal_handler(&driver->layout_handler, driver->clock);
  g_clear_signal_handler(&driver->paint_handler, driver->clock);
  g_clear_object(&driver->settings);
  g_clear_object(&driver->surface);
  g_clear_object(&driver->clock);
  driver->is_visible = driver->is_scrolled_out = FALSE;
  on_visibility_changed(driver);
}

void
mien_gtk_driver_set_widget(MienGtkDriver *driver, GtkWidget *widget)
{
  if (driver->widget) {
    g_signal_handlers_disconnect_by_data(driver->widget, driver);
    on_unmap(driver);
  }
  driver->widget = widget;
  if (!widget)
    return;
  g_signal_connect_swapped(widget, "map", G_CALLBACK(on_map), driver);
  g_signal_connect_swapped(widget, "unmap", G_CALLBACK(on_unmap), driver);
  g_signal_connect_swapped(widget, "direction-changed", G_CALLBACK(mien_gtk_driver_update), driver);
  if (gtk_widget_get_mapped(widget))
    on_map(driver);
}

void
mien_gtk_driver_reset(MienGtkDriver *driver)
{
  mien_gtk_view_snap(&driver->view);
  mien_character_end_reply(driver->character);
  mien_character_stop_speech(driver->character);
  mien_character_settle(driver->character);
}

/* The properties of an actor that are its character's. */
static const char *const SHARED[] = { "state", "emotion", "hud", "count", "framing", "wear", NULL };

/* Returns the look that was known until now. */
static MienLook *
learn_look(MienGtkDriver *driver)
{
  MienLook *before = driver->known_look;

  driver->known_look = mien_look_copy(mien_character_get_look(driver->character));
  return before;
}

static void
on_changed(MienGtkDriver *driver)
{
  if (!mien_gtk_looks_differ(driver->known_look, mien_character_get_look(driver->character)))
    return;

  MIEN_GTK_HOLD_OWNER(driver);
  g_autoptr(MienLook) before = learn_look(driver);
  if (g_strcmp0(mien_look_get_key(before), mien_look_get_key(driver->known_look)) != 0) {
    mien_gtk_driver_reset(driver);
    mien_gtk_appearance_drop_stale_package(driver->appearance);
  }
  mien_gtk_wearer_notify_changes(MIEN_GTK_WEARER(driver->owner), before);
  wear_accent(driver);
}

static void
forget_hud_json(MienGtkDriver *driver)
{
  if (!driver->hud_json)
    return;
  g_clear_pointer(&driver->hud_json, g_free);
  g_object_notify(G_OBJECT(driver->owner), "hud-json");
}

static void
on_notify(MienGtkDriver *driver, GParamSpec *spec)
{
  MIEN_GTK_HOLD_OWNER(driver);
  if (g_str_equal(spec->name, "hud"))
    forget_hud_json(driver);
  if (g_strv_contains(SHARED, spec->name))
    g_object_notify(G_OBJECT(driver->owner), spec->name);
}

static void
on_state_ended(MienGtkDriver *driver, const char *state)
{
  g_signal_emit_by_name(driver->owner, "state-ended", state);
}

static void
on_gesture_ended(MienGtkDriver *driver, const char *name, gboolean completed)
{
  g_signal_emit_by_name(driver->owner, "gesture-ended", name, completed);
}

static void
attach(MienGtkDriver *driver, MienCharacter *character)
{
  driver->character = character ? g_object_ref(character) : mien_character_new(NULL);
  character = driver->character;
  driver->appearance = mien_gtk_appearance_of(character);
  driver->cache.source = mien_source_new(character);
  mien_gtk_view_join(&driver->view, character);
  g_signal_connect_swapped(character, "changed", G_CALLBACK(on_changed), driver);
  g_signal_connect_swapped(character, "notify", G_CALLBACK(on_notify), driver);
  g_signal_connect_swapped(character, "state-ended", G_CALLBACK(on_state_ended), driver);
  g_signal_connect_swapped(character, "gesture-ended", G_CALLBACK(on_gesture_ended), driver);
}

static void
detach(MienGtkDriver *driver)
{
  g_signal_handlers_disconnect_by_data(driver->character, driver);
  mien_gtk_view_leave(&driver->view);
  update_style(driver->character);
  mien_gtk_texture_cache_release(&driver->cache);
  g_object_unref(driver->cache.source);
  g_object_unref(driver->character);
}

static void
notify_new_character(MienGtkDriver *driver)
{
  static const char *const others[] = { "package", "package-path", "loading", "character", NULL };
  g_autoptr(MienLook) before = learn_look(driver);

  mien_gtk_wearer_notify_changes(MIEN_GTK_WEARER(driver->owner), before);
  forget_hud_json(driver);
  for (const char *const *name = SHARED; *name; name++)
    g_object_notify(G_OBJECT(driver->owner), *name);
  for (const char *const *name = others; *name; name++)
    g_object_notify(G_OBJECT(driver->owner), *name);
}

void
mien_gtk_driver_set_character(MienGtkDriver *driver, MienCharacter *character)
{
  if (character == driver->character)
    return;

  MIEN_GTK_HOLD_OWNER(driver);
  g_autoptr(MienStage) stage = NULL;

  g_set_object(&stage, mien_source_get_stage(driver->cache.source));
  g_object_freeze_notify(G_OBJECT(driver->owner));
  /* The controllers act on the old character. */
  update_controllers(driver, FALSE);
  remove_controller(&driver->click);
  detach(driver);
  attach(driver, character);
  notify_new_character(driver);
  mien_source_set_stage(driver->cache.source, stage);
  on_visibility_changed(driver);
  driver->view.redraw(driver->owner);
  g_object_thaw_notify(G_OBJECT(driver->owner));
}

void
mien_gtk_driver_init(MienGtkDriver *driver, gpointer owner, MienGtkOwnerFunc redraw)
{
  *driver = (MienGtkDriver){
    .owner = owner,
    .known_look = mien_look_new(NULL),
    .watch = { .changed = on_restyled, .data = driver },
    .cache.view = &driver->view,
    .view = { owner, redraw, .animation = MIEN_GTK_ANIMATION_MODE_NEVER },
  };
  attach(driver, NULL);
}

void
mien_gtk_driver_clear(MienGtkDriver *driver)
{
  detach(driver);
  mien_look_free(driver->known_look);
  g_free(driver->hud_json);
}
