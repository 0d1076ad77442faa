/* Controls for an avatar's properties, and the code that would set them so. */
#include "choice.h"
#include "pages.h"
#include "snippet.h"
#include "widgets.h"

#define START_SIZE 192

struct _DemoPlayground {
  DemoPage parent_instance;
  GtkOrientable *panes;
  MienGtkAvatar *avatar;
  GtkMenuButton *gestures, *emotes;
  GtkToggleButton *c, *ui;
  GtkButton *copy;
  GtkBox *preview, *settings;
  GtkWidget *code_card;
  GtkTextView *code;
  GtkDropDown *state, *emotion, *hud, *preset, *variant, *animation;
  GtkEditable *key, *color, *face_color, *display_name;
  GtkAdjustment *hud_value, *grid, *line_weight, *size;
  GtkWidget *picker, *hud_value_row, *grid_row;
  DemoCall last_call;
};

G_DEFINE_FINAL_TYPE(DemoPlayground, demo_playground, DEMO_TYPE_PAGE)

static char *
dup_code(DemoPlayground *self)
{
  DemoLanguage language = DEMO_LANGUAGE_PYTHON;

  if (gtk_toggle_button_get_active(self->c))
    language = DEMO_LANGUAGE_C;
  else if (gtk_toggle_button_get_active(self->ui))
    language = DEMO_LANGUAGE_UI;
  return demo_snippet_write(self->avatar, language, self->last_call);
}

static void
show_code(DemoPlayground *self)
{
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;

  g_autofree char *code = dup_code(self);

  gtk_text_buffer_set_text(gtk_text_view_get_buffer(self->code), code, -1);
  gtk_button_set_icon_name(self->copy, "edit-copy-symbolic");
}

static void
copy_code(DemoPlayground *self)
{
  g_autofree char *code = dup_code(self);

  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), code);
  gtk_button_set_icon_name(self->copy, "object-select-symbolic");
}

static void
apply_hud(DemoPlayground *self)
{
  const char *kind = demo_choice_get_name(self->hud);
  int percent = (int)gtk_adjustment_get_value(self->hud_value);
  g_autofree char *json = kind ? demo_dup_sample_hud(kind, percent) : NULL;

  g_object_set(self->avatar, "hud-json", json, NULL);
  gtk_widget_set_visible(self->hud_value_row, kind != NULL);
}

static void
reset(DemoPlayground *self)
{
  self->last_call = (DemoCall){ 0 };
  demo_hero_reset();
  gtk_drop_down_set_selected(self->hud, 0);
  g_object_set(self->avatar, "state", NULL, "emotion", NULL, "size", START_SIZE, "animation",
               MIEN_GTK_ANIMATION_MODE_WHILE_BUSY, "follows-pointer", FALSE, "reacts-to-click",
               FALSE, "high-contrast", FALSE, "display-name", NULL, NULL);
  show_code(self);
}

static void
play(GtkWidget *widget, const char *action, GVariant *target)
{
  DemoPlayground *self = DEMO_PLAYGROUND(widget);
  const char *name = g_intern_string(g_variant_get_string(target, NULL));

  if (g_str_equal(action, "play.gesture")) {
    mien_gtk_actor_play_gesture(MIEN_GTK_ACTOR(self->avatar), name, NULL);
    self->last_call = (DemoCall){ "play_gesture", name };
  } else {
    mien_gtk_actor_play_emote(MIEN_GTK_ACTOR(self->avatar), name, NULL);
    self->last_call = (DemoCall){ "play_emote", name };
  }
  show_code(self);
}

static void
fill_menu(GtkMenuButton *button, const char *action, char **names)
{
  g_autoptr(GMenu) menu = g_menu_new();

  for (char **name = names; *name; name++) {
    g_autofree char *label = demo_dup_label(MIEN_KIND_GESTURE, *name);
    g_autofree char *detailed = g_strconcat(action, "::", *name, NULL);

    g_menu_append(menu, label, detailed);
  }
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void
fill_menus(DemoPlayground *self)
{
  g_autoptr(MienPack) pack = mien_pack_new_built_in("default", NULL);
  g_auto(GStrv) emotes = mien_pack_list_emotes(pack);
  g_auto(GStrv) gestures = demo_list_names(MIEN_KIND_GESTURE);

  fill_menu(self->gestures, "play.gesture", gestures);
  fill_menu(self->emotes, "play.emote", emotes);
}

/* Traits beat a key and a preset, so a new one of those would not show until they were unset. */
static void
make_way_for_key(GtkEditable *entry)
{
  const char *key = mien_gtk_wearer_get_key(demo_hero_get());

  if (!g_str_equal(gtk_editable_get_text(entry), key ? key : ""))
    g_object_set(demo_hero_get(), "preset", NULL, "shape", NULL, "color", NULL, "nose", NULL, NULL);
}

static void
make_way_for_preset(GtkDropDown *choice)
{
  const char *worn = mien_look_get_preset(mien_gtk_wearer_get_look(demo_hero_get()));

  if (g_strcmp0(demo_choice_get_name(choice), worn) != 0)
    g_object_set(demo_hero_get(), "shape", NULL, "color", NULL, "nose", NULL, "face", NULL,
                 "face-color", NULL, "variant", NULL, "line-weight", 0.0, "grid", 0, NULL);
}

typedef gboolean (*SetTrait)(MienLook *look, const char *value, GError **error);

static void
show_entry_error(GBinding *binding, const GError *error)
{
  g_autoptr(GObject) entry = g_binding_dup_target(binding);

  demo_set_css_class(entry, "error", error != NULL);
  gtk_widget_set_tooltip_text(GTK_WIDGET(entry), error ? error->message : NULL);
}

static gboolean
value_to_text(GBinding *binding, const GValue *value, GValue *text, gpointer data)
{
  g_value_set_string(text, g_value_get_string(value) ? g_value_get_string(value) : "");
  show_entry_error(binding, NULL);
  return TRUE;
}

/* A property would warn of a half-typed color, so a scratch look tries it first. */
static gboolean
text_to_value(GBinding *binding, const GValue *text, GValue *value, gpointer data)
{
  const SetTrait *set = data;
  const char *typed = *g_value_get_string(text) ? g_value_get_string(text) : NULL;
  g_autoptr(MienLook) scratch = mien_look_new(NULL);
  g_autoptr(GError) error = NULL;

  if (*set)
    (*set)(scratch, typed, &error);
  show_entry_error(binding, error);
  g_value_set_string(value, typed);
  return error == NULL;
}

static void
bind_entry(GtkEditable *entry, gpointer object, const char *property, SetTrait check)
{
  g_object_bind_property_full(object, property, entry, "text",
                              G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE, value_to_text,
                              text_to_value, g_memdup2(&check, sizeof check), g_free);
}

static gboolean
series_has_grid(GBinding *binding, const GValue *series, GValue *has_grid, gpointer data)
{
  g_value_set_boolean(has_grid, g_str_equal(g_value_get_string(series), "pixel"));
  return TRUE;
}

static void
bind_look(DemoPlayground *self)
{
  const GBindingFlags both_ways = G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE;
  MienGtkWearer *hero = demo_hero_get();

  demo_hero_lend_look(self->avatar);
  demo_hero_share_look(self->picker);
  demo_choice_fill(self->preset, MIEN_KIND_PRESET, TRUE);
  demo_choice_fill(self->variant, MIEN_KIND_VARIANT, FALSE);
  /* These come before the bindings, so they still see the old key or preset. */
  g_signal_connect(self->key, "notify::text", G_CALLBACK(make_way_for_key), NULL);
  g_signal_connect(self->preset, "notify::selected", G_CALLBACK(make_way_for_preset), NULL);
  demo_choice_bind(self->preset, hero, "preset");
  demo_choice_bind(self->variant, hero, "variant");
  bind_entry(self->key, hero, "key", mien_look_set_key);
  bind_entry(self->color, hero, "color", mien_look_set_color);
  bind_entry(self->face_color, hero, "face-color", mien_look_set_face_color);
  g_object_bind_property(hero, "line-weight", self->line_weight, "value", both_ways);
  g_object_bind_property(hero, "grid", self->grid, "value", both_ways);
  g_object_bind_property_full(hero, "series", self->grid_row, "visible", G_BINDING_SYNC_CREATE,
                              series_has_grid, NULL, NULL, NULL);
}

static gboolean
position_to_animation(GBinding *binding, const GValue *position, GValue *animation, gpointer data)
{
  g_value_set_enum(animation, (int)g_value_get_uint(position));
  return g_value_get_uint(position) != GTK_INVALID_LIST_POSITION;
}

static void
bind_avatar(DemoPlayground *self)
{
  const GBindingFlags both_ways = G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE;

  demo_choice_fill(self->state, MIEN_KIND_STATE, FALSE);
  demo_choice_fill(self->emotion, MIEN_KIND_EMOTION, FALSE);
  demo_choice_fill(self->hud, MIEN_KIND_HUD, TRUE);
  demo_choice_bind(self->state, self->avatar, "state");
  demo_choice_bind(self->emotion, self->avatar, "emotion");
  bind_entry(self->display_name, self->avatar, "display-name", NULL);
  g_object_bind_property(self->avatar, "size", self->size, "value", both_ways);
  g_object_bind_property_full(self->avatar, "animation", self->animation, "selected", both_ways,
                              NULL, position_to_animation, NULL, NULL);
}

/* In a narrow window the code scrolls with the settings, which would otherwise have no room. */
static void
set_narrow(DemoPage *page, gboolean narrow)
{
  DemoPlayground *self = DEMO_PLAYGROUND(page);
  GtkBox *home = GTK_BOX(gtk_widget_get_parent(self->code_card));
  GtkBox *wanted = narrow ? self->settings : self->preview;

  gtk_orientable_set_orientation(self->panes,
                                 narrow ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL);
  gtk_widget_set_vexpand(GTK_WIDGET(self->preview), !narrow);
  if (home != wanted) {
    gtk_box_remove(home, self->code_card);
    gtk_box_append(wanted, self->code_card);
  }
}

static void
demo_playground_class_init(DemoPlaygroundClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  DEMO_PAGE_CLASS(klass)->set_narrow = set_narrow;
  gtk_widget_class_install_action(widget_class, "play.gesture", "s", play);
  gtk_widget_class_install_action(widget_class, "play.emote", "s", play);
  gtk_widget_class_set_template_from_resource(widget_class, DEMO_UI("playground"));
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, panes);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, avatar);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, gestures);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, emotes);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, c);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, ui);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, copy);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, preview);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, settings);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, code_card);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, code);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, state);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, emotion);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, hud);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, preset);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, variant);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, animation);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, key);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, color);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, face_color);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, display_name);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, hud_value);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, grid);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, line_weight);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, size);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, picker);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, hud_value_row);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, grid_row);
  gtk_widget_class_bind_template_callback(widget_class, show_code);
  gtk_widget_class_bind_template_callback(widget_class, copy_code);
  gtk_widget_class_bind_template_callback(widget_class, apply_hud);
  gtk_widget_class_bind_template_callback(widget_class, reset);
}

static void
demo_playground_init(DemoPlayground *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  fill_menus(self);
  bind_look(self);
  bind_avatar(self);
  g_signal_connect_after(self, "map", G_CALLBACK(show_code), NULL);
}
