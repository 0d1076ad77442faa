#include "parts.h"

#define SHAPE_JSON "{\"name\": \"slab\", \"outline\": \"M10 20H90V90H10Z\"}"
#define HOST_LOOK "key=ada color=#336699 face=line nose=hook line-weight=1.2 variant=outline"

TestSuite(picker, .init = window_init_gtk);

static GtkWidget *
show(GType type, const char *words)
{
  g_autoptr(MienLook) look = support_look(words);
  GtkWidget *widget = g_object_new(type, "look", look, NULL);

  window_show(widget);
  return widget;
}

static GtkWidget *
radio(GtkWidget *picker, const char *label)
{
  GtkWidget *found = parts_find(picker, GTK_ACCESSIBLE_ROLE_RADIO, label);

  cr_assert_not_null(found, "There is no %s", label);
  return found;
}

static void
click(GtkWidget *picker, const char *label)
{
  g_signal_emit_by_name(radio(picker, label), "clicked");
}

static void
press(GtkWidget *picker, GtkAccessibleRole role, const char *text)
{
  g_autoptr(GPtrArray) parts = parts_with_role(picker, role);

  for (guint i = 0; i < parts->len; i++) {
    GtkLabel *label = parts_find_type(parts->pdata[i], GTK_TYPE_LABEL);

    if (label && g_str_equal(gtk_label_get_text(label), text)) {
      cr_assert(gtk_widget_is_sensitive(parts->pdata[i]));
      g_signal_emit_by_name(parts->pdata[i],
                            GTK_IS_BUTTON(parts->pdata[i]) ? "clicked" : "activate");
      return;
    }
  }
  cr_assert_fail("There is no %s", text);
}

static void
turn_to(GtkWidget *picker, const char *page)
{
  press(picker, GTK_ACCESSIBLE_ROLE_TAB, page);
}

static void
assert_chosen(gpointer wearer, const char *expected)
{
  g_autofree char *text = mien_gtk_wearer_dup_look_text(wearer);

  cr_assert_str_eq(text, expected, "'%s' is not '%s'", text, expected);
}

static guint
count_radios(GtkWidget *picker)
{
  g_autoptr(GPtrArray) radios = parts_with_role(picker, GTK_ACCESSIBLE_ROLE_RADIO);

  return radios->len;
}

static gboolean
wears(gpointer wearer, const char *words)
{
  g_autoptr(MienLook) look = support_look(words);

  return mien_look_equal(mien_gtk_wearer_get_look(wearer), look);
}

Test(picker, a_choice_changes_one_trait)
{
  GtkWidget *picker = show(MIEN_GTK_TYPE_PICKER, HOST_LOOK);
  guint looks = 0;

  parts_count_notifications(picker, "look", &looks);
  click(picker, "Cat");
  click(picker, "Cat");
  cr_assert(wears(picker, HOST_LOOK " shape=cat"));
  cr_assert_eq(looks, 1);
  turn_to(picker, "Face");
  click(picker, "No nose");
  cr_assert(wears(picker, HOST_LOOK " shape=cat nose=none"));
  cr_assert(parts_is_checked(radio(picker, "No nose")));
  click(picker, "Eyes");
  click(picker, "Line");
  cr_assert(wears(picker, HOST_LOOK " shape=cat nose=none"));
}

Test(picker, what_was_not_chosen_still_follows_the_key)
{
  GtkWidget *picker = show(MIEN_GTK_TYPE_PICKER, "key=agent-42");

  click(picker, "Cat");
  g_object_set(picker, "key", "agent-43", NULL);
  cr_assert(wears(picker, "key=agent-43 shape=cat"));
  cr_assert(parts_is_checked(radio(picker, "Magenta")));
  cr_assert_not(parts_is_checked(radio(picker, "Brown")));
}

Test(picker, there_is_a_way_back_to_the_hosts_color)
{
  GtkWidget *picker = show(MIEN_GTK_TYPE_PICKER, HOST_LOOK);

  cr_assert(parts_is_checked(radio(picker, "Custom")));
  click(picker, "Red");
  cr_assert(wears(picker, HOST_LOOK " color=red"));
  click(picker, "Custom");
  cr_assert(wears(picker, HOST_LOOK));
}

Test(picker, swatches_preview_the_look)
{
  GtkWidget *picker = show(MIEN_GTK_TYPE_PICKER, HOST_LOOK);

  cr_assert(
      wears(parts_find_type(radio(picker, "Fox"), MIEN_GTK_TYPE_AVATAR), HOST_LOOK " shape=fox"));
  click(picker, "Cat");
  cr_assert(wears(parts_find_type(radio(picker, "Red"), MIEN_GTK_TYPE_AVATAR),
                  HOST_LOOK " shape=cat color=red"));
}

Test(picker, features_come_with_their_faces)
{
  GtkWidget *picker = show(MIEN_GTK_TYPE_PICKER, "");

  cr_assert(parts_find(picker, GTK_ACCESSIBLE_ROLE_GROUP, "Appearance") == picker);
  cr_assert_not_null(parts_find(picker, GTK_ACCESSIBLE_ROLE_RADIO_GROUP, "Shape"));
  turn_to(picker, "Face");
  cr_assert_null(parts_find(picker, GTK_ACCESSIBLE_ROLE_RADIO_GROUP, "Nose"));
  click(picker, "Eyes");
  cr_assert_null(parts_find(picker, GTK_ACCESSIBLE_ROLE_RADIO_GROUP, "Mouth"));
  click(picker, "None");
  cr_assert_null(parts_find(picker, GTK_ACCESSIBLE_ROLE_RADIO_GROUP, "Eyes"));
  click(picker, "Line");
  cr_assert_not_null(parts_find(picker, GTK_ACCESSIBLE_ROLE_RADIO_GROUP, "Nose"));

  g_autoptr(GPtrArray) radios = parts_with_role(picker, GTK_ACCESSIBLE_ROLE_RADIO);
  guint checked = 0;
  for (guint i = 0; i < radios->len; i++)
    checked += (guint)parts_is_checked(radios->pdata[i]);
  cr_assert_eq(radios->len, 46 + 12 + 4 + 9 + 6 + 7);
  cr_assert_eq(checked, 6);
}

Test(picker, previews_wait_for_a_window_and_their_page)
{
  GtkWidget *picker = mien_gtk_picker_new();

  cr_assert_eq(count_radios(picker), 0);
  window_show(picker);
  cr_assert_eq(count_radios(picker), 46 + 12);
  turn_to(picker, "Style");
  cr_assert_eq(count_radios(picker), 46 + 12 + 10 + 12);
}

Test(picker, every_page_sets_its_traits)
{
  GtkWidget *picker = show(MIEN_GTK_TYPE_PICKER, "series=vector");

  turn_to(picker, "Face");
  click(picker, "Owl");
  click(picker, "Tooth");
  turn_to(picker, "Outfit");
  click(picker, "Crown");
  click(picker, "Tabby");
  turn_to(picker, "Style");
  click(picker, "Dots");
  assert_chosen(picker, "variant=dot eye-style=owl rest-mouth=tooth accessory=crown coat=tabby");
}

Test(picker, an_outfit_replaces_what_was_put_on)
{
  GtkWidget *picker = show(MIEN_GTK_TYPE_PICKER, "key=ada accessory=cap coat=spots");

  turn_to(picker, "Outfit");
  press(picker, GTK_ACCESSIBLE_ROLE_CHECKBOX, "Dress automatically");
  assert_chosen(picker, "outfit=true");
  mien_gtk_wearer_set_key(MIEN_GTK_WEARER(picker), NULL, NULL);
  cr_assert_null(parts_find_type(picker, GTK_TYPE_CHECK_BUTTON));
}

Test(picker, a_preset_replaces_earlier_choices)
{
  GtkWidget *picker = show(MIEN_GTK_TYPE_PICKER, HOST_LOOK);

  turn_to(picker, "Style");
  click(picker, "Ember");
  assert_chosen(picker, "preset=ember line-weight=1.2");
  cr_assert(parts_is_checked(radio(picker, "Ember")));
}

Test(picker, a_color_can_be_typed_or_slid_to)
{
  GtkWidget *picker = show(MIEN_GTK_TYPE_PICKER, "");
  GtkWidget *entry = parts_find_type(picker, GTK_TYPE_ENTRY);
  GtkRange *slider = parts_find_type(picker, GTK_TYPE_SCALE);

  gtk_editable_set_text(GTK_EDITABLE(entry), "#12345");
  g_signal_emit_by_name(entry, "activate");
  cr_assert(gtk_widget_has_css_class(entry, "error"));
  assert_chosen(picker, "");
  gtk_editable_set_text(GTK_EDITABLE(entry), " #369");
  g_signal_emit_by_name(entry, "activate");
  cr_assert_not(gtk_widget_has_css_class(entry, "error"));
  assert_chosen(picker, "color=#336699");
  cr_assert_float_eq(gtk_range_get_value(slider), 210, 1);
  gtk_range_set_value(slider, 120);
  assert_chosen(picker, "color=#41d941");
  cr_assert_str_eq(gtk_editable_get_text(GTK_EDITABLE(entry)), "#41d941");
}

Test(picker, shuffle_and_reset_keep_what_is_the_apps)
{
  GtkWidget *picker = show(MIEN_GTK_TYPE_PICKER, "key=ada badge=never");
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (int i = 0; i < 4; i++) {
    press(picker, GTK_ACCESSIBLE_ROLE_BUTTON, "Shuffle");
    g_hash_table_add(seen, mien_gtk_wearer_dup_look_text(MIEN_GTK_WEARER(picker)));
  }
  cr_assert_gt(g_hash_table_size(seen), 2);
  press(picker, GTK_ACCESSIBLE_ROLE_BUTTON, "Reset");
  cr_assert(wears(picker, "key=ada badge=never"));
  assert_chosen(picker, "badge=never");
  cr_assert_not(
      gtk_widget_is_sensitive(gtk_widget_get_last_child(gtk_widget_get_last_child(picker))));
}

Test(picker, it_offers_the_catalogs_shapes)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_autoptr(GBytes) file = support_bytes(SHAPE_JSON);
  GtkWidget *picker = g_object_new(MIEN_GTK_TYPE_PICKER, "catalog", catalog, NULL);
  g_autofree char *name = NULL;

  assert_ok(name = mien_catalog_load_shape_bytes(catalog, file, &error));
  window_show(picker);
  click(picker, name);
  cr_assert_str_eq(mien_look_get_shape(mien_gtk_wearer_get_look(MIEN_GTK_WEARER(picker))), name);
  g_object_set(picker, "catalog", NULL, NULL);
  cr_assert_null(parts_find(picker, GTK_ACCESSIBLE_ROLE_RADIO, name));
}

Test(picker, both_forms_fit_a_phone)
{
  GtkWidget *picker = show(MIEN_GTK_TYPE_PICKER, HOST_LOOK);
  int heights[2];

  turn_to(picker, "Face");
  turn_to(picker, "Outfit");
  turn_to(picker, "Style");
  for (int compact = 0; compact < 2; compact++) {
    int width;

    g_object_set(picker, "compact", compact, NULL);
    window_wait_for_paint(picker);
    gtk_widget_measure(picker, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width, NULL, NULL);
    gtk_widget_measure(picker, GTK_ORIENTATION_VERTICAL, -1, NULL, &heights[compact], NULL, NULL);
    cr_assert_leq(width, 360 - 2 * 12, "%d px wide", width);
  }
  cr_assert_lt(heights[0], 600);
  cr_assert_lt(heights[1], heights[0] * 6 / 10);
}

Test(picker, right_to_left_starts_on_the_right)
{
  graphene_rect_t first;

  gtk_widget_set_default_direction(GTK_TEXT_DIR_RTL);

  GtkWidget *picker = show(MIEN_GTK_TYPE_PICKER, "");
  cr_assert(gtk_widget_compute_bounds(radio(picker, "Mochi"), picker, &first));
  cr_assert_gt(first.origin.x, (float)gtk_widget_get_width(picker) * 3 / 4);
}

Test(picker, the_button_and_its_picker_share_a_look)
{
  GtkWidget *button = show(MIEN_GTK_TYPE_PICKER_BUTTON, HOST_LOOK);
  guint looks = 0;

  gtk_widget_mnemonic_activate(button, FALSE);

  GtkWidget *picker = parts_find_type(button, MIEN_GTK_TYPE_PICKER);
  parts_count_notifications(button, "look", &looks);
  cr_assert(wears(picker, HOST_LOOK));
  click(picker, "Cat");
  cr_assert(wears(button, HOST_LOOK " shape=cat"));
  mien_gtk_wearer_set_color(MIEN_GTK_WEARER(button), "red", NULL);
  mien_gtk_picker_button_set_compact(MIEN_GTK_PICKER_BUTTON(button), TRUE);
  cr_assert(mien_gtk_picker_get_compact(MIEN_GTK_PICKER(picker)));
  cr_assert(wears(picker, HOST_LOOK " shape=cat color=red"));
  cr_assert(gtk_widget_has_css_class(picker, "compact"));
  cr_assert_eq(looks, 2);

  GtkWidget *toggle = parts_find_type(button, GTK_TYPE_TOGGLE_BUTTON);
  assert_accessible(toggle, LABEL, "Change Appearance");
  assert_accessible(toggle, DESCRIPTION, "Cat, Red");
  /* Nothing round it says so again. */
  cr_assert(gtk_widget_get_parent(toggle) == button);
  cr_assert_null(parts_find(button, GTK_ACCESSIBLE_ROLE_GROUP, "Change Appearance"));
}

static void
load_cast(MienCatalog *catalog, const char *json)
{
  g_autoptr(GBytes) bytes = support_bytes(json);

  assert_ok(mien_catalog_load_cast_bytes(catalog, bytes, &error));
}

Test(picker, a_cast_comes_first_and_shuffle_stays_in_it)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  GtkWidget *picker = show(MIEN_GTK_TYPE_PICKER, "color=#0f766e");
  guint before = count_radios(picker);

  g_object_set(picker, "catalog", catalog, NULL);
  load_cast(catalog, "{\"shapes\": [\"fox\", \"bot\"], \"colors\": [\"#0f766e\", \"pink\"]}");

  g_auto(GStrv) shapes = mien_catalog_list(catalog, MIEN_KIND_SHAPE);
  g_autoptr(GPtrArray) radios = parts_with_role(picker, GTK_ACCESSIBLE_ROLE_RADIO);
  cr_assert_eq(radios->len, before, "the custom color is now the cast's");
  cr_assert_eq(radios->pdata[0], radio(picker, "Fox"));
  cr_assert_eq(radios->pdata[g_strv_length(shapes) + 1], radio(picker, "Pink"));
  for (int i = 0; i < 4; i++) {
    press(picker, GTK_ACCESSIBLE_ROLE_BUTTON, "Shuffle");
    cr_assert(strstr("fox bot", mien_gtk_wearer_get_shape(MIEN_GTK_WEARER(picker))));
    cr_assert(strstr("#0f766e pink", mien_gtk_wearer_get_color(MIEN_GTK_WEARER(picker))));
  }
}

static gpointer
load_bots(gpointer catalog)
{
  load_cast(catalog, "{\"shapes\": [\"bot\"]}");
  return NULL;
}

Test(picker, every_wearer_follows_the_cast_of_its_catalog)
{
  const GType types[] = { MIEN_GTK_TYPE_AVATAR, MIEN_GTK_TYPE_PAINTABLE, MIEN_GTK_TYPE_AVATAR_STACK,
                          MIEN_GTK_TYPE_PICKER, MIEN_GTK_TYPE_PICKER_BUTTON };

  for (gsize i = 0; i < G_N_ELEMENTS(types); i++) {
    g_autoptr(MienCatalog) catalog = mien_catalog_new();
    MienGtkWearer *wearer = g_object_take_ref(g_object_new(types[i], "key", "agent-42", NULL));
    guint changes = 0;

    mien_gtk_wearer_set_catalog(wearer, catalog);
    parts_count_notifications(wearer, "shape", &changes);
    load_cast(catalog, "{\"shapes\": [\"fox\"]}");
    cr_assert_str_eq(mien_gtk_wearer_get_shape(wearer), "fox", "%s", g_type_name(types[i]));
    assert_chosen(wearer, "");

    g_thread_join(g_thread_new("loader", load_bots, catalog));
    cr_assert_eq(changes, 1, "a wearer changes on the main thread alone");
    wait_until(g_str_equal(mien_gtk_wearer_get_shape(wearer), "bot"));

    g_object_set(catalog, "cast", NULL, NULL);
    cr_assert_str_eq(mien_gtk_wearer_get_shape(wearer), "pebble");
    g_assert_finalize_object(wearer);
    load_bots(catalog);
    g_assert_finalize_object(g_steal_pointer(&catalog));
  }
}

Test(picker, a_stacks_members_follow_the_cast)
{
  static const char *const keys[] = { "ada", "bob", NULL };
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  GtkWidget *cast =
      g_object_new(MIEN_GTK_TYPE_AVATAR_STACK, "keys", keys, "catalog", catalog, NULL);
  GtkWidget *fixed = g_object_new(MIEN_GTK_TYPE_AVATAR_STACK, "keys", keys, "shape", "bot", NULL);

  window_set_animations(FALSE);
  load_bots(catalog);
  window_show(cast);
  window_show(fixed);

  g_autoptr(MienImage) actual = window_capture(cast);
  g_autoptr(MienImage) expected = window_capture(fixed);
  cr_assert(support_images_match(actual, expected, 0));
}

Test(picker, it_offers_the_entries_of_its_catalog)
{
  g_autoptr(MienCatalog) catalog = support_entries_catalog();
  GtkWidget *picker = g_object_new(MIEN_GTK_TYPE_PICKER, "catalog", catalog, NULL);

  window_show(picker);
  turn_to(picker, "Face");
  click(picker, "doodle");
  cr_assert_null(parts_find(picker, GTK_ACCESSIBLE_ROLE_RADIO_GROUP, "Nose"));
  click(picker, "doe");
  turn_to(picker, "Outfit");
  click(picker, "beacon");
  click(picker, "blaze");
  assert_chosen(picker, "face=doodle eye-style=doe accessory=beacon coat=blaze");
}
