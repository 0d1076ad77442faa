/* The pages beside the preview. */
#include "drive.h"

STUDIO_SUITE(editing);

static MienCharacter *
preview(void)
{
  return document->character;
}

static void
pick(const char *trait, const char *value)
{
  MienGtkWearer *picker = find_type(studio, MIEN_GTK_TYPE_PICKER);
  g_autoptr(MienLook) look = mien_look_copy(mien_gtk_wearer_get_look(picker));

  assert_ok(mien_look_set_trait(look, trait, value, &error));
  mien_gtk_wearer_set_look(picker, look);
}

Test(editing, every_field_of_a_binding_reaches_the_record)
{
  open_copy("packages/sorrel", "fox");
  press("Mapping");
  cr_assert(find("Clip “Nod”"));
  press("Edit Nod");
  cr_assert_str_eq(mien_character_get_gesture(preview()), "nod");
  press("Add Clip");
  press("Try Clip");
  cr_assert_not(studio_document_is_modified(document));
  enter("wave");
  /* Or the new clip would never play. */
  assert_record("avatar/gestures/nod/selection", "'random'");

  choose("Choice of Clip", "By Weight");
  fill("Wave", "2.5");
  fill("Priority", "45");
  fill("Fade In", "120");
  fill("Fade Out", "soon");
  fill("Priority", "45");
  choose("Expression", "happy");
  gtk_switch_set_active(find_control("Interruptible", GTK_TYPE_SWITCH), TRUE);
  press("Remove Clip");
  assert_record("avatar/gestures/nod",
                "{'motions':[{'group':'Wave','index':0,'weight':2.5}],'selection':'weighted',"
                "'interruptible':true,'priority':45,'fadeInMs':120,'expression':'happy'}");

  press("Back");
  cr_assert_null(find("Clip “Nod”"));
}

Test(editing, rows_play_and_tell_which_step_answers)
{
  open_copy("packages/wick", "wick");
  press("Mapping");
  cr_assert(find("2 clips, by weight") && find("Expression “dim”"));
  press("Working");
  press("Concerned");
  press("Celebrate");
  cr_assert(find("Working · Concerned · Celebrate"));
  press("Back to Idle");
  cr_assert(find("Idle · Neutral"));

  cr_assert(find("Falls back to custom.swing (gesture)"));
  press("Edit Celebrate");
  press("Try Earlier");
  cr_assert(find("2. Bounce (made by Mien)"));
  press("Remove Step");
  press("Add Step");
  enter("happy emotion");
  assert_record("avatar/gestures/celebrate/fallback", "['gesture.custom.swing','emotion.happy']");
}

Test(editing, custom_names_are_renamed_and_removed_everywhere)
{
  /* Mien reads a name in any spelling, so the studio must find it in any. */
  shell("cp -r \"$DEMOS\"/packages/wick wick; "
        "sed -i 's/\\[\"custom.swing\"/[\"Gesture.Custom.S-wing\"/' wick/character.json");
  open_path("wick");
  press("Mapping");
  press("Edit Idle");
  cr_assert(!find("Rename") && !find("Remove"));
  press("Back");

  press("Add Gesture");
  enter("SWING");
  cr_assert(find("That name is taken."));
  enter("what?");
  cr_assert(find("*is not a name*"));
  cr_assert_not(studio_document_is_modified(document));
  enter(" Deep Bow ");
  assert_record("avatar/gestures/custom.deep_bow", "{}");
  press("Back");

  press("Edit custom.swing");
  press("Rename");
  enter("sway");
  assert_record("avatar/gestures/custom.swing", NULL);
  assert_record("avatar/gestures/custom.sway/priority", "40");
  assert_record("avatar/gestures/celebrate/fallback",
                "['gesture.custom.sway','procedural.bounce']");
  cr_assert_str_eq(studio_record_get(document->record, "avatar/gestures")->child->string,
                   "custom.sway");
  press("Remove");
  assert_record("avatar/gestures",
                "{'celebrate':{'fallback':['procedural.bounce']},'custom.deep_bow':{}}");

  press("Edit custom.glowing");
  press("Rename");
  enter("lit");
  assert_record("avatar/states/success", "{'emotion':'custom.lit'}");
  press("Remove");
  assert_record("avatar/states/success", "{}");
  cr_assert_eq(mien_findings_get_length(mien_package_get_findings(document->package)), 0);
}

Test(editing, undo_and_redo_walk_the_history)
{
  press("Design a Mark");
  cr_assert_not(gtk_widget_is_sensitive(wait_for("Undo")));
  fill("Name", "P");
  fill("Name", "Pip");
  g_object_set(find_type(studio, MIEN_GTK_TYPE_PICKER), "shape", "ghost", NULL);
  assert_record("avatar/look", "{'shape':'ghost'}");
  cr_assert_str_eq(mien_look_get_shape(mien_character_get_look(preview())), "ghost");

  press("Undo");
  cr_assert_str_eq(mien_look_get_shape(mien_character_get_look(preview())), "mochi");
  /* All that was typed is one step. */
  press("Undo");
  cr_assert_str_eq(gtk_editable_get_text(find_control("Name", GTK_TYPE_EDITABLE)), "Mark");
  cr_assert_not(studio_document_is_modified(document));

  press("Redo");
  cr_assert_str_eq(gtk_window_get_title(studio), "• Pip");
  pick("variant", "outline");
  cr_assert_not(gtk_widget_is_sensitive(find("Redo")));
  assert_record("avatar/look", "{'variant':'outline'}");

  cr_assert_not(studio_document_set(document, "avatar/lipSync/gain", cJSON_CreateNumber(-1)));
  wait_for("Could not make that change");
  assert_record("avatar/lipSync", NULL);
  fill("ID for Apps", "pip");
  wait_until(!find("Could not make that change"));
}

Test(editing, a_mark_is_dressed)
{
  press("Design a Mark");
  /* The acting follows the face, and the icing the shape and color, so neither is written. */
  g_object_set(find_type(studio, MIEN_GTK_TYPE_PICKER), "shape", "drop", "color", "brown", "face",
               "line", NULL);
  assert_record("avatar/look", "{'shape':'drop','color':'brown','face':'line'}");
  pick("eye-style", "owl");
  pick("accessory", "beanie");
  pick("outfit", "true");
  choose("Badge", "Never");
  assert_record("avatar/look", "{'shape':'drop','color':'brown','face':'line','eyeStyle':'owl',"
                               "'accessory':'beanie','outfit':true,'badge':'never'}");
  pick("color", "#102030");
  pick("color", "#405060");
  assert_record("avatar/look/color", "'#405060'");
  press("Undo");
  assert_record("avatar/look/color", "'brown'");

  /* As the picker's reset does. */
  pick("shape", NULL);
  assert_record("avatar/look/shape", NULL);

  press("Workbench");
  cr_assert(find("No Clips or Expressions"));
}

Test(editing, a_low_poly_look_offers_only_what_shows)
{
  open_copy("lowpoly/spider.spec.py", "spider.spec.py");
  cr_assert(!find_type(studio, MIEN_GTK_TYPE_PICKER) && !find("Finish"));
  choose("Face", "Line");
  fill("Scale", "1.2");
  fill("Name", "Itsy");
  assert_record("avatar/display", "{'scale':1.2}");
  press("Choose…");

  GtkRoot *dialog = gtk_widget_get_root(wait_for("*Select"));

  gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(dialog), &(GdkRGBA){ 1, 0.2F, 0, 1 });
  press("*Select");
  assert_record("avatar/look", "{'face':'line','color':'#ff3300'}");
}

Test(editing, lip_sync_is_tuned_and_tried)
{
  open_copy("packages/sorrel", "fox");
  press("Lip Sync");
  press("Add Parameter");
  enter("ParamCheek");
  press("Remove Parameter");
  fill("Gate", "0.0125");
  fill("Attack", "0");
  fill("Gain", "4");
  choose("With Clips", "Replaces Them");
  assert_record(
      "avatar/lipSync",
      "{'parameterIds':['ParamCheek'],'gate':0.0125,'attackMs':0,'blendMode':'overwrite'}");

  wait_for("Animations are off");
  window_set_animations(TRUE);
  wait_until(!find("Animations are off"));
  cr_assert_lt(mien_character_get_parameter(preview(), "ParamCheek"), 0.1);
  gtk_range_set_value(find_control("Loudness", GTK_TYPE_SCALE), 0.5);
  mien_gtk_step_clock(SECOND / 5);
  cr_assert_gt(mien_character_get_parameter(preview(), "ParamCheek"), 0.7);
}

static double
get_parameter(const char *id)
{
  mien_character_settle(preview());
  return mien_character_get_parameter(preview(), id);
}

Test(editing, the_workbench_reaches_the_body)
{
  gboolean is_handled = FALSE;

  open_copy("packages/sorrel", "fox");
  press("Workbench");
  cr_assert(find("9?0 s")); /* the decimal mark is the locale's */
  press("*/Wave.motion3.json");
  cr_assert_str_eq(mien_character_get_gesture(preview()), "Wave:0");
  cr_assert(find("Idle · Neutral · Wave"));
  press("Back to Idle");
  press("embarrassed");
  cr_assert_gt(get_parameter("ParamCheek"), 0.5);
  press("None");
  cr_assert_lt(get_parameter("ParamCheek"), 0.1);

  press("Emotes");
  press("Load Pack");
  enter("perky");
  cr_assert(find("Emote Pack “perky”"));
  press("shrug");
  cr_assert_str_eq(mien_character_get_gesture(preview()), "shrug");

  /* What is held outlasts an edit. */
  press("Parameters");
  g_signal_emit_by_name(find_control("ParamAngleZ", GTK_TYPE_SCALE), "change-value",
                        GTK_SCROLL_JUMP, 21.0, &is_handled);
  studio_document_set(document, "name", cJSON_CreateString("Russet"));
  cr_assert_eq(get_parameter("ParamAngleZ"), 21);
  press("Release All");
  cr_assert_lt(get_parameter("ParamAngleZ"), 15);

  g_autoptr(MienImage) before = support_render(preview(), 64);
  adw_combo_row_set_selected(find_control("Set 1", ADW_TYPE_COMBO_ROW), 2);
  g_autoptr(MienImage) after = support_render(preview(), 64);
  cr_assert_not(support_images_match(before, after, 0));

  press("Reply");
  gtk_text_buffer_set_text(gtk_text_view_get_buffer(find_type(studio, GTK_TYPE_TEXT_VIEW)),
                           "<!--mien:happy:nod-->Sí", -1);
  press("Play");
  wait_for("Speaking*Nod");
  wait_for("Play");
  cr_assert(find("Expression happy, motion nod") && find("Sí"));
}

Test(editing, each_page_fits_a_narrow_window)
{
  static const char *const pages[] = { "Character", "Mapping", "Edit custom.a_*", "Lip Sync",
                                       "Workbench", "Emotes",  "Parameters",      "Reply" };

  open_copy("packages/wick", "wick");
  studio_document_set(document, "avatar/gestures/custom.a_name_that_is_far_too_long_for_a_phone",
                      cJSON_Parse("{\"expression\": \"an_id_that_is_far_too_long_for_a_phone\"}"));
  for (gsize i = 0; i < G_N_ELEMENTS(pages); i++) {
    GtkWidget *content = adw_window_get_content(ADW_WINDOW(studio));
    int width = 0;
    int height = 0;

    press(pages[i]);
    gtk_widget_measure(content, GTK_ORIENTATION_VERTICAL, -1, &height, NULL, NULL, NULL);
    gtk_widget_measure(content, GTK_ORIENTATION_HORIZONTAL, height, &width, NULL, NULL, NULL);
    cr_assert_leq(width, 400, "%s needs %d px", pages[i], width);
  }
}

static graphene_rect_t
bounds_of(GType type)
{
  GtkWidget *widget = find_type(studio, type);
  graphene_rect_t bounds = { 0 };

  if (widget)
    cr_assert(gtk_widget_compute_bounds(widget, GTK_WIDGET(studio), &bounds));
  return bounds;
}

static gboolean
is_preview_above_pages(void)
{
  graphene_rect_t preview = bounds_of(GTK_TYPE_PICTURE);

  return preview.size.height > 100 &&
         preview.origin.y + preview.size.height <= bounds_of(ADW_TYPE_VIEW_STACK).origin.y;
}

static gboolean
is_preview_beside_pages(void)
{
  graphene_rect_t preview = bounds_of(GTK_TYPE_PICTURE);
  graphene_rect_t pages = bounds_of(ADW_TYPE_VIEW_STACK);

  return preview.size.height > 100 && preview.origin.x + preview.size.width <= pages.origin.x &&
         pages.origin.y < preview.origin.y;
}

Test(editing, the_preview_stays_in_sight_at_any_width)
{
  press("Design a Mark");
  wait_until(is_preview_beside_pages());
  gtk_window_set_default_size(studio, 400, 700);
  wait_until(is_preview_above_pages());
  press("Mapping");
  press("Working");
  cr_assert(find("Working · Neutral"));
  gtk_window_set_default_size(studio, 1000, 700);
  wait_until(is_preview_beside_pages());
}

Test(editing, a_finer_state_is_listed_while_it_is_bound)
{
  open_copy("packages/wick", "wick");
  press("Mapping");
  cr_assert_not(find("Edit Sleeping"));
  press("Add State");
  press("Sleeping");
  assert_record("avatar/states/sleeping", "{}");
  cr_assert_not(find("Rename"));
  press("Back");
  press("Edit Sleeping");
  press("Remove");
  assert_record("avatar/states/sleeping", NULL);
  cr_assert_not(find("Edit Sleeping"));
}
