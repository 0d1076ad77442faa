#include "puppet.h"

#include <math.h>

#include "preferences.h"
#include "wearer.h"

static gboolean
may_move(const MienGtkPuppet *puppet)
{
  return puppet->widget && puppet->animation != MIEN_GTK_ANIMATION_MODE_NEVER &&
         !mien_gtk_prefers_reduced_motion(gtk_widget_get_settings(puppet->widget));
}

static void
choose_breathing(MienGtkPuppet *puppet)
{
  mien_character_set_breathing(
      puppet->character,
      puppet->animation != MIEN_GTK_ANIMATION_MODE_WHILE_BUSY ||
          !g_str_equal(mien_character_get_core_state(puppet->character), "idle"));
}

MienTheme
mien_gtk_puppet_choose_theme(const MienGtkPuppet *puppet)
{
  if (puppet->dark_set)
    return puppet->dark ? MIEN_THEME_DARK : MIEN_THEME_LIGHT;
  return puppet->settings ? mien_gtk_preferred_theme(puppet->widget)
                          : mien_character_get_theme(puppet->character);
}

void
mien_gtk_puppet_review(MienGtkPuppet *puppet)
{
  MIEN_GTK_HOLD_OWNER(puppet);
  MienCharacter *character = puppet->character;
  gboolean needs_hover = puppet->animation == MIEN_GTK_ANIMATION_MODE_ON_HOVER;
  gboolean moves = may_move(puppet);

  mien_gtk_pointer_attach(&puppet->pointer, puppet->lookout.is_seen ? puppet->widget : NULL,
                          (MienGtkSenses){ .hovers = moves && needs_hover,
                                           .follows = moves && puppet->follows_pointer,
                                           .clicks = puppet->reacts_to_click });
  mien_character_set_theme(character, mien_gtk_puppet_choose_theme(puppet));
  mien_character_set_high_contrast(
      character, puppet->high_contrast ||
                     (puppet->settings && mien_gtk_prefers_high_contrast(puppet->settings)));
  mien_character_set_right_to_left(
      character, puppet->widget && gtk_widget_get_direction(puppet->widget) == GTK_TEXT_DIR_RTL);
  mien_character_set_reduced_motion(
      character, !moves || (needs_hover && !mien_gtk_pointer_is_hovering(&puppet->pointer)));
  choose_breathing(puppet);
}

/* The review is made unseen, so that what it changes does not blend. */
static void
on_sight_changed(gpointer data)
{
  MienGtkPuppet *puppet = data;

  MIEN_GTK_HOLD_OWNER(puppet);
  mien_gtk_pacer_show(&puppet->pacer, NULL);
  mien_gtk_puppet_review(puppet);
  if (puppet->lookout.is_seen)
    mien_gtk_pacer_show(&puppet->pacer, puppet->widget);
  else
    mien_gtk_screen_release(&puppet->screen);
}

static void
on_map(MienGtkPuppet *puppet)
{
  if (puppet->settings)
    return;
  puppet->settings = g_object_ref(gtk_widget_get_settings(puppet->widget));
  puppet->settings_handler = g_signal_connect_swapped(puppet->settings, "notify",
                                                      G_CALLBACK(mien_gtk_puppet_review), puppet);
  mien_gtk_lookout_start(&puppet->lookout, puppet->widget, on_sight_changed, puppet);
  mien_gtk_pacer_snap(&puppet->pacer);
  on_sight_changed(puppet);
}

static void
on_unmap(MienGtkPuppet *puppet)
{
  if (!puppet->settings)
    return;
  g_clear_signal_handler(&puppet->settings_handler, puppet->settings);
  g_clear_object(&puppet->settings);
  mien_gtk_lookout_stop(&puppet->lookout);
  on_sight_changed(puppet);
}

void
mien_gtk_puppet_set_widget(MienGtkPuppet *puppet, GtkWidget *widget)
{
  if (puppet->widget) {
    g_signal_handlers_disconnect_by_data(puppet->widget, puppet);
    on_unmap(puppet);
  }
  puppet->widget = widget;
  if (!widget)
    return;
  g_signal_connect_swapped(widget, "map", G_CALLBACK(on_map), puppet);
  g_signal_connect_swapped(widget, "unmap", G_CALLBACK(on_unmap), puppet);
  g_signal_connect_swapped(widget, "direction-changed", G_CALLBACK(mien_gtk_puppet_review), puppet);
  if (gtk_widget_get_mapped(widget))
    on_map(puppet);
}

void
mien_gtk_puppet_recast(MienGtkPuppet *puppet)
{
  mien_gtk_pacer_snap(&puppet->pacer);
  mien_character_end_reply(puppet->character);
  mien_character_stop_speech(puppet->character);
  mien_character_settle(puppet->character);
}

static void
on_changed(MienGtkPuppet *puppet)
{
  const MienLook *look = mien_character_get_look(puppet->character);

  if (!mien_gtk_looks_differ(puppet->known_look, look))
    return;

  MIEN_GTK_HOLD_OWNER(puppet);
  g_autoptr(MienLook) before = puppet->known_look;
  puppet->known_look = mien_look_copy(look);
  if (g_strcmp0(mien_look_get_key(before), mien_look_get_key(look)) != 0)
    mien_gtk_puppet_recast(puppet);
  mien_gtk_wearer_notify_changes(MIEN_GTK_WEARER(puppet->owner), before);
}

static void
on_notify(MienGtkPuppet *puppet, GParamSpec *spec)
{
  static const char *const shared[] = { "state", "emotion", "hud", "framing", NULL };

  MIEN_GTK_HOLD_OWNER(puppet);
  if (g_str_equal(spec->name, "state"))
    choose_breathing(puppet);
  if (g_str_equal(spec->name, "hud") && puppet->hud_json) {
    g_clear_pointer(&puppet->hud_json, g_free);
    g_object_notify(G_OBJECT(puppet->owner), "hud-json");
  }
  if (g_strv_contains(shared, spec->name))
    g_object_notify(G_OBJECT(puppet->owner), spec->name);
}

static void
on_state_ended(MienGtkPuppet *puppet, const char *state)
{
  g_signal_emit_by_name(puppet->owner, "state-ended", state);
}

static void
on_gesture_ended(MienGtkPuppet *puppet, const char *name, gboolean completed)
{
  g_signal_emit_by_name(puppet->owner, "gesture-ended", name, completed);
}

void
mien_gtk_puppet_init(MienGtkPuppet *puppet, gpointer owner, MienGtkOwnerFunc redraw)
{
  MienCharacter *character = mien_character_new(NULL);

  *puppet = (MienGtkPuppet){
    .owner = owner,
    .character = character,
    .known_look = mien_look_new(NULL),
    .screen.source = mien_source_new(character),
    .pointer = { character, (MienGtkOwnerFunc)mien_gtk_puppet_review, .data = puppet },
  };
  mien_character_set_breathing(character, FALSE);
  mien_character_set_reduced_motion(character, TRUE);
  mien_gtk_pacer_init(&puppet->pacer, owner, character, redraw);
  g_signal_connect_swapped(character, "changed", G_CALLBACK(on_changed), puppet);
  g_signal_connect_swapped(character, "notify", G_CALLBACK(on_notify), puppet);
  g_signal_connect_swapped(character, "state-ended", G_CALLBACK(on_state_ended), puppet);
  g_signal_connect_swapped(character, "gesture-ended", G_CALLBACK(on_gesture_ended), puppet);
}

void
mien_gtk_puppet_dispose(MienGtkPuppet *puppet)
{
  g_cancellable_cancel(puppet->loading);
  g_clear_object(&puppet->loading);
  mien_gtk_puppet_set_widget(puppet, NULL);
}

void
mien_gtk_puppet_clear(MienGtkPuppet *puppet)
{
  g_signal_handlers_disconnect_by_data(puppet->character, puppet);
  mien_gtk_pacer_clear(&puppet->pacer);
  mien_gtk_screen_release(&puppet->screen);
  g_object_unref(puppet->screen.source);
  g_object_unref(puppet->character);
  mien_look_free(puppet->known_look);
  mien_look_free(puppet->own_look);
  g_clear_pointer(&puppet->package, mien_package_unref);
  g_free(puppet->package_path);
  g_free(puppet->hud_json);
}

void
mien_gtk_puppet_snapshot(MienGtkPuppet *puppet, GtkSnapshot *snapshot, double width, double height,
                         double size)
{
  /* Whole pixels, so that it is as sharp in any allocation. */
  mien_gtk_screen_snapshot(&puppet->screen, snapshot, trunc((width - size) / 2),
                           trunc((height - size) / 2), size, mien_gtk_scale_of(puppet->widget));
}
