/* What the stack, the plate, the picker and its button have in common. */
#include "parts.h"

#define LINE_LOOK "key=ada face=line nose=hook line-weight=1.2"

TestSuite(composites, .init = window_init_gtk);

static GtkWidget *(*const CONSTRUCTORS[])(void) = {
  mien_gtk_avatar_stack_new,
  mien_gtk_hud_plate_new,
  mien_gtk_picker_new,
  mien_gtk_picker_button_new,
};

static const char UI[] =
    "<interface>"
    "  <object class='MienGtkAvatarStack' id='stack'>"
    "    <property name='keys'>ada\nbo\ncy</property>"
    "    <property name='max'>2</property>"
    "    <property name='animation'>never</property>"
    "  </object>"
    "  <object class='MienGtkHudPlate' id='plate'>"
    "    <property name='title'>Indexing</property>"
    "    <property name='hud-json'>{\"kind\": \"progress\", \"value\": 0.65}</property>"
    "    <property name='look' bind-source='picker' bind-flags='sync-create'/>"
    "  </object>"
    "  <object class='MienGtkPicker' id='picker'>"
    "    <property name='compact'>true</property>"
    "    <property name='shape'>cat</property>"
    "  </object>"
    "  <object class='MienGtkPickerButton' id='button'>"
    "    <property name='size'>24</property>"
    "    <property name='key'>ada</property>"
    "  </object>"
    "</interface>";

Test(composites, a_ui_file_builds_and_binds_them)
{
  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_string(UI, -1);
  MienGtkWearer *plate = MIEN_GTK_WEARER(gtk_builder_get_object(builder, "plate"));
  GObject *button = gtk_builder_get_object(builder, "button");

  assert_accessible(gtk_builder_get_object(builder, "stack"), LABEL, "3 agents");
  assert_accessible(plate, LABEL, "Indexing: 65%");
  cr_assert_str_eq(mien_look_get_shape(mien_gtk_wearer_get_look(plate)), "cat");
  g_object_set(gtk_builder_get_object(builder, "picker"), "shape", "fox", NULL);
  cr_assert_str_eq(mien_look_get_shape(mien_gtk_wearer_get_look(plate)), "fox");
  cr_assert_str_eq(mien_gtk_wearer_get_key(MIEN_GTK_WEARER(button)), "ada");
  cr_assert_eq(mien_gtk_avatar_get_size(parts_find_type(button, MIEN_GTK_TYPE_AVATAR)), 24);
}

Test(composites, face_nose_and_line_weight_reach_the_avatar_inside)
{
  g_autoptr(MienLook) look = support_look(LINE_LOOK);

  /* The stack has no avatar inside, and its own suite compares its pixels. */
  for (gsize i = 1; i < G_N_ELEMENTS(CONSTRUCTORS); i++) {
    g_autoptr(GtkWidget) widget = g_object_ref_sink(CONSTRUCTORS[i]());

    g_object_set(widget, "key", "ada", "face", "line", "nose", "hook", "line-weight", 1.2, NULL);
    window_show(widget);

    const MienLook *shown = mien_gtk_wearer_get_look(parts_find_type(widget, MIEN_GTK_TYPE_AVATAR));
    cr_assert(mien_look_equal(mien_gtk_wearer_get_look(MIEN_GTK_WEARER(widget)), look));
    cr_assert_str_eq(mien_look_get_face(shown), "line");
    cr_assert_str_eq(mien_look_get_nose(shown), "hook");
    cr_assert_float_eq(mien_look_get_line_weight(shown), 1.2, 1e-9);
  }
}

static void
check_own_property(GObject *object, GParamSpec *spec)
{
  g_auto(GValue) value = G_VALUE_INIT;

  cr_assert(spec->flags & G_PARAM_WRITABLE, "%s", spec->name);
  cr_assert_not(spec->flags & G_PARAM_CONSTRUCT_ONLY, "%s", spec->name);
  g_object_get_property(object, spec->name, &value);
  cr_assert(g_param_value_defaults(spec, &value), "%s", spec->name);
  g_object_set_property(object, spec->name, &value);
}

Test(composites, only_a_change_notifies)
{
  g_autoptr(MienLook) look = support_look(LINE_LOOK);

  for (gsize i = 0; i < G_N_ELEMENTS(CONSTRUCTORS); i++) {
    g_autoptr(GObject) object = G_OBJECT(g_object_ref_sink(CONSTRUCTORS[i]()));
    g_autofree GParamSpec **specs =
        g_object_class_list_properties(G_OBJECT_GET_CLASS(object), NULL);
    guint all = 0;
    guint looks = 0;

    parts_count_notifications(object, NULL, &all);
    for (GParamSpec **spec = specs; *spec; spec++) {
      if ((*spec)->owner_type == G_OBJECT_TYPE(object))
        check_own_property(object, *spec);
    }
    cr_assert_eq(all, 0, "%s", G_OBJECT_TYPE_NAME(object));

    parts_count_notifications(object, "look", &looks);
    g_object_set(object, "look", look, NULL);
    g_object_set(object, "look", look, NULL);
    cr_assert_eq(looks, 1, "%s", G_OBJECT_TYPE_NAME(object));
    g_signal_handlers_disconnect_by_data(object, &all);
  }
}

Test(composites, they_finalize_after_being_shown)
{
  for (gsize i = 0; i < G_N_ELEMENTS(CONSTRUCTORS); i++) {
    GtkWidget *widget = g_object_ref(CONSTRUCTORS[i]());

    if (MIEN_GTK_IS_AVATAR_STACK(widget))
      g_object_set(widget, "keys", (const char *[]){ "ada", "bo", NULL }, NULL);

    GtkWindow *window = window_show(widget);
    if (MIEN_GTK_IS_PICKER_BUTTON(widget))
      gtk_widget_mnemonic_activate(widget, FALSE);

    gpointer part = parts_find_type(widget, MIEN_GTK_TYPE_AVATAR);
    if (part)
      g_object_add_weak_pointer(part, &part);
    gtk_window_destroy(window);
    g_object_add_weak_pointer(G_OBJECT(widget), (gpointer *)&widget);
    g_object_unref(widget);
    wait_until(!widget && !part);
  }
}

Test(composites, the_plate_reads_as_one_phrase)
{
  GtkWidget *plate = mien_gtk_hud_plate_new();
  guint huds = 0;

  window_show(plate);
  parts_count_notifications(plate, "hud", &huds);
  cr_assert(gtk_test_accessible_has_role(GTK_ACCESSIBLE(plate), GTK_ACCESSIBLE_ROLE_IMG));
  assert_accessible(plate, LABEL, "Agent");
  g_object_set(plate, "hud-json", "{\"kind\": \"progress\", \"value\": 0.65}", NULL);
  assert_accessible(plate, LABEL, "65%");
  cr_assert_eq(huds, 1);
  g_object_set(plate, "title", "<b>R&D</b>", "value", "13 of 20", "state", "working", NULL);
  assert_accessible(plate, LABEL, "<b>R&D</b>: 13 of 20");
  assert_accessible(plate, DESCRIPTION, "Working");
  cr_assert_str_eq(gtk_label_get_text(parts_find_type(plate, GTK_TYPE_LABEL)), "<b>R&D</b>");
  g_object_set(plate, "value", NULL, NULL);
  assert_accessible(plate, LABEL, "<b>R&D</b>: 65%");

  g_autoptr(GPtrArray) labels = parts_with_role(plate, GTK_ACCESSIBLE_ROLE_LABEL);
  cr_assert_eq(labels->len, 0);
}

Test(composites, the_plate_starts_with_its_dial_in_both_directions)
{
  GtkWidget *plate = g_object_new(MIEN_GTK_TYPE_HUD_PLATE, "title", "Indexing", NULL);
  GtkWidget *dial = parts_find_type(plate, MIEN_GTK_TYPE_AVATAR);
  graphene_rect_t bounds;

  window_show(plate);
  cr_assert(gtk_widget_compute_bounds(dial, plate, &bounds));
  cr_assert_eq((int)bounds.origin.x, 0);
  gtk_widget_set_default_direction(GTK_TEXT_DIR_RTL);
  window_wait_for_paint(plate);
  cr_assert(gtk_widget_compute_bounds(dial, plate, &bounds));
  cr_assert_eq((int)(bounds.origin.x + bounds.size.width), gtk_widget_get_width(plate));
}

Test(composites, an_app_can_restyle_them)
{
  GtkWidget *plate = mien_gtk_hud_plate_new();
  graphene_rect_t bounds;

  window_show(plate);
  cr_assert(gtk_widget_compute_bounds(plate, plate, &bounds));
  cr_assert_eq((int)bounds.size.height, 64 + 2 * 12);
  parts_add_css("mien-hud-plate { padding: 0; }");
  window_wait_for_paint(plate);
  cr_assert(gtk_widget_compute_bounds(plate, plate, &bounds));
  cr_assert_eq((int)bounds.size.height, 64);
}
