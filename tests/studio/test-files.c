#include <glib/gstdio.h>

/* Opening, saving, rescanning and exporting. */
#include "drive.h"

#include "studio/wav.h"
#include "studio/widgets.h"

STUDIO_SUITE(files);

static void
click(const char *text)
{
  wait_until(find(text) && gtk_widget_get_width(find(text)) > 0);
  window_wait_for_paint(studio);
  point_at(find(text), gtk_widget_get_width(find(text)) / 2.0,
           gtk_widget_get_height(find(text)) / 2.0);
  xdotool("click 1");
}

static gboolean
is_typing(GtkWindow *window, const char *start)
{
  GtkWidget *focus = gtk_window_get_focus(window);

  return GTK_IS_TEXT(focus) && g_str_has_prefix(gtk_editable_get_text(GTK_EDITABLE(focus)), start);
}

static void
type_line(GtkWindow *window, const char *text)
{
  wait_until(is_typing(window, ""));
  xdotool("type --delay 1 '%s'", text);
  wait_until(is_typing(window, text));
  xdotool("key Return");
}

static GtkWindow *
wait_for_file_chooser(void)
{
  wait_until(find_file_chooser() && gtk_window_is_active(find_file_chooser()));
  return find_file_chooser();
}

/* A window manager would hand the focus back. */
static void
focus_studio(void)
{
  wait_until(!find_file_chooser());
  gtk_window_present(studio);
  wait_until(gtk_window_is_active(studio));
}

Test(files, a_model_becomes_a_portable_package_by_real_input)
{
  g_autofree char *download = g_canonicalize_filename("download", NULL);
  g_autofree char *package = g_canonicalize_filename("fox", NULL);

  shell("cp -r \"$DEMOS\"/packages/sorrel/avatar download");
  gtk_window_set_default_size(studio, 1000, 900);
  click("Open Folder…");
  wait_for_file_chooser();
  xdotool("key ctrl+l");
  type_line(find_file_chooser(), download);
  focus_studio();

  click("Mapping");
  click("Add Gesture");
  type_line(studio, "shrug");
  wait_for("No clip of its own");
  click("Add Clip");
  type_line(studio, "shake");
  wait_for("Remove Clip");
  click("Save");
  type_line(wait_for_file_chooser(), package);
  wait_for(package);
  cr_assert_str_eq(gtk_window_get_title(studio), "sorrel");
  focus_studio();
  xdotool("key ctrl+q");
  wait_until(!studio);

  shell("rm -r download; mkdir elsewhere; mv fox elsewhere/moved");
  assert_shell("mien validate elsewhere/moved", "{\"issues\":[]}");
  assert_shell("mien resolve --character elsewhere/moved gesture.custom.shrug",
               "\"chosen\":{\"try\":\"gesture.custom.shrug\",\"kind\":\"motion\",\"found\":true");
  /* The same clip is the same picture, and another is not. */
  shell("for name in custom.shrug shake_head nod; do "
        "mien render --character elsewhere/moved --gesture $name --size 64 -o $name.png; done; "
        "cmp custom.shrug.png shake_head.png; ! cmp custom.shrug.png nod.png");
}

Test(files, keys_save_and_undo_from_inside_a_field)
{
  open_copy("packages/wick", "wick");
  focus_studio();
  press("Lip Sync");
  fill("Gain", "7.25");
  xdotool("key ctrl+s");
  wait_until(studio_document_can_undo(document) && !studio_document_is_modified(document));
  assert_shell("cat wick/character.json", "\"gain\": 7.25");

  xdotool("key ctrl+z");
  wait_until(studio_document_is_modified(document));
  assert_record("avatar/lipSync/gain", "5");
}

Test(files, a_save_keeps_comments)
{
  shell("mkdir own; printf '{\"id\": \"a\",\n// for ads\n\"name\": \"A\"}' >own/character.json");
  open_path("own");
  fill("Name", "Bee");
  act("studio.save");
  wait_until(!studio_document_is_modified(document));
  assert_shell("cat own/character.json", "  // for ads\n  \"name\": \"Bee\"");
}

Test(files, a_broken_model_shows_every_cause_and_loses_nothing)
{
  open_copy("packages/wick", "wick");
  fill("Name", "Taper");
  shell("cp -r \"$DEMOS\"/packages/sorrel/avatar broken; rm broken/sorrel.png; "
        "echo junk >broken/sorrel.moc3");
  studio_window_open(STUDIO_WINDOW(studio), "broken");
  press("Discard");
  cr_assert_not(gtk_widget_is_sensitive(find_control("Name", GTK_TYPE_EDITABLE)));
  wait_for("Could not open that character");
  cr_assert(find("*sorrel.png*") && find("*sorrel.moc3*"));

  cr_assert_str_eq(gtk_window_get_title(studio), "• Taper");
  cr_assert(gtk_widget_is_sensitive(find_control("Name", GTK_TYPE_EDITABLE)));
  press("Undo");
  cr_assert_str_eq(gtk_window_get_title(studio), "Wick");
}

/* Permissions would not stop root. */
Test(files, a_failed_save_shows_its_cause_and_loses_nothing)
{
  open_copy("lowpoly/serpent.spec.py", "serpent.spec.py");
  choose("Color", "Green");
  shell("mkdir taken; echo mine >taken/notes");
  studio_document_save(document, "taken");
  wait_for("Could not save");
  cr_assert(find("*taken*not empty*"));
  shell("test \"$(ls -A . taken | xargs)\" = '.: serpent.spec.py taken taken: notes'");
  cr_assert(studio_document_is_modified(document));

  studio_document_save(document, "snake");
  wait_until(!find("Could not save") && !studio_document_is_modified(document));
  assert_shell("rm serpent.spec.py; mien validate snake; cat snake/character.json", "\"green\"");

  /* A save that fails on the way out keeps the window. */
  fill("Name", "Noodle");
  shell("rm snake/character.json; mkdir snake/character.json");
  gtk_window_close(studio);
  wait_for("Save Changes?");
  press("Save");
  wait_for("Could not save");
  cr_assert(find("*character.json*"));
  cr_assert_str_eq(gtk_window_get_title(studio), "• Noodle");
}

Test(files, unsaved_work_is_asked_about)
{
  open_copy("packages/wick", "wick");
  fill("Name", "Taper");
  act("studio.new-mark");
  wait_for("“Taper” has changes*");
  press("Cancel");
  cr_assert_str_eq(gtk_window_get_title(studio), "• Taper");

  act("studio.new-mark");
  press("Discard");
  cr_assert_str_eq(gtk_window_get_title(studio), "Mark");
  shell("diff -r wick \"$DEMOS\"/packages/wick");

  /* A number that is still being typed is work too. */
  press("Lip Sync");
  fill("Gain", "9");
  gtk_window_close(studio);
  wait_for("Save Changes?");
  press("Save");
  choose_path("mine");
  wait_until(!studio);
  assert_shell("mien validate mine; cat mine/character.json", "\"gain\": 9");
}

Test(files, saving_keeps_unknown_keys_and_other_files)
{
  shell("cp -r \"$DEMOS\"/packages/quill quill; echo hello >quill/README.txt; "
        "echo '{\"x-top\": [1.5, \"\\\"-2\", -9007199254740993, null, {\"é\": true}], \"id\": "
        "\"q\", \"avatar\": {\"type\": "
        "\"mark\", \"x-avatar\": 2, \"states\": {\"Waiting-User\": {\"mood\": \"kept\"}}}}' "
        ">quill/character.json");
  open_path("quill");
  wait_for("Mien does not know a setting*");
  press("Mapping");
  press("Edit Waiting for you");
  choose("Emotion", "Happy");
  studio_document_save(document, "copy");
  wait_for_work();
  shell("diff -r --exclude character.json quill copy");

  act("studio.new-mark");
  open_path("copy");
  assert_record("x-top", "[1.5,'\\'-2',-9007199254740993,null,{'é':true}]");
  assert_record("avatar", "{'type':'mark','x-avatar':2,'states':{'Waiting-User':"
                          "{'mood':'kept','emotion':'happy'}}}");
}

Test(files, changed_files_are_scanned_again)
{
  open_copy("packages/sorrel", "fox");
  fill("Name", "Russet");
  press("Workbench");
  shell("cp fox/avatar/motions/Nod.motion3.json fox/avatar/motions/Bow.motion3.json");
  wait_for("*/Bow.motion3.json");

  shell("mv fox/avatar/sorrel.png .");
  wait_for("The files have changed, and no longer load");
  cr_assert(find("*sorrel.png*"));
  shell("mv sorrel.png fox/avatar");
  wait_until(!find("*no longer load"));
  cr_assert_str_eq(gtk_window_get_title(studio), "• Russet");

  shell("sed -i 's/\"Sorrel\"/\"Theirs\"/' fox/character.json");
  wait_for("Another program has changed character.json");
  cr_assert_str_eq(gtk_window_get_title(studio), "• Russet");

  act("studio.save");
  wait_for("Replace the Other Version?");
  assert_shell("cat fox/character.json", "Theirs");
  press("Replace");

  /* With nothing unsaved, the file wins, and undo brings back what was there. */
  wait_for_work();
  shell("sed -i 's/\"Russet\"/\"Later\"/' fox/character.json");
  wait_for("Later");
  press("Undo");
  cr_assert_str_eq(gtk_window_get_title(studio), "• Russet");
}

static void
drop(const char *path)
{
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(GTK_WIDGET(studio));
  g_auto(GValue) file = G_VALUE_INIT;
  gboolean is_taken = FALSE;

  g_value_take_object(g_value_init(&file, G_TYPE_FILE), g_file_new_for_path(path));
  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);

    if (GTK_IS_DROP_TARGET(controller))
      g_signal_emit_by_name(controller, "drop", &file, 0.0, 0.0, &is_taken);
  }
  cr_assert(is_taken);
}

Test(files, a_dropped_zip_is_watched_and_saved_as_a_folder)
{
  shell("python3 -B '" SOURCE_ROOT "/tests/fixtures/make-zip.py' package wrapped empty; "
        "cp package.zip fox.zip");
  drop("fox.zip");
  wait_for("Sorrel");
  cr_assert_null(document->destination);
  shell("cp empty.zip fox.zip");
  wait_for("The files have changed, and no longer load");

  drop("wrapped.zip/download/sorrel/character.json");
  wait_until(g_str_has_suffix(document->path, "character.json"));
  cr_assert_null(document->destination);
  fill("Name", "Russet");
  studio_document_save(document, "fox");
  wait_until(document->destination);
  assert_shell("mien validate fox; cat fox/character.json", "Russet");
}

Test(files, a_dropped_folder_with_two_models_asks_which)
{
  shell("mkdir both; for name in a b; do cp -r \"$DEMOS\"/packages/sorrel/avatar both/$name; done; "
        "mv both/b/sorrel.model3.json both/b/twin.model3.json; rm both/b/sorrel.physics3.json; "
        "for i in 1 2 3 4; do echo { >both/b/motions/loose$i.motion3.json; done");
  drop("both");
  wait_for("Which Model?");
  press("twin.model3.json");
  wait_for("twin");
  cr_assert(find("A file is missing") && find("*sorrel.physics3.json*"));
  cr_assert(find("A broken file is left out") && !find("*loose4*"));
  press("Show All 4");
  cr_assert(find("*loose1*loose4*"));
}

Test(files, a_model_that_is_chosen_from_a_family_keeps_the_shared_files)
{
  shell(
      "mkdir both; for name in a b; do cp -r \"$DEMOS\"/packages/sorrel/avatar both/$name; done; "
      "cd both; mv b/sorrel.png .; rm b/motions/Nod.*; "
      "sed 's|sorrel.png|../&|' b/sorrel.model3.json >b/twin.model3.json; rm b/sorrel.model3.json");
  drop("both");
  wait_for("Which Model?");
  press("twin.model3.json");
  wait_for("twin");
  act("studio.save");
  choose_path("saved");
  wait_until(g_file_test("saved/character.json", G_FILE_TEST_EXISTS));
  assert_shell("rm -r both; mien validate saved", "{\"issues\":[]}");
}

static void
export_as(const char *format, const char *path)
{
  choose("Format", format);
  fill("Size", "48");
  press("Export…");
  choose_path(path);
}

Test(files, export_writes_what_the_preview_shows)
{
  open_copy("packages/wick", "wick");
  press("Mapping");
  press("Thinking");

  act("studio.export");
  export_as("PNG Picture", "still.png");
  wait_until(!find("Export"));
  shell("mien render --character wick --state thinking --size 48 -o wanted.png; "
        "mien diff wanted.png still.png");

  act("studio.export");
  choose("Gesture", "custom.swing");
  export_as("SVG Picture", "swing");
  wait_until(!find("Export"));
  shell("mien render --character wick --state thinking --gesture custom.swing --size 48 "
        "-o wanted.svg; cmp wanted.svg swing.svg");

  /* The chooser cannot have asked about a name that gains its ending afterwards. */
  shell("echo mine >loop.gif");
  act("studio.export");
  export_as("GIF Animation", "loop");
  wait_for("“loop.gif” exists*");
  assert_shell("cat loop.gif", "mine");
  export_as("APNG Animation", "loop");
  wait_until(!find("Export"));
  shell("mien animate --character wick --state thinking --size 48 --loop -o wanted.apng; "
        "cmp wanted.apng loop.apng");

  act("studio.export");
  export_as("SVG Animation", "loop");
  wait_until(!find("Export"));
  shell("mien animate --character wick --state thinking --size 48 --loop -o wanted.svg; "
        "cmp wanted.svg loop.svg");
}

/* Labels that took these as markup would show other text, or none. */
Test(files, names_are_never_markup)
{
  shell("cp -r \"$DEMOS\"/packages/sorrel '<i>fox'; cd '<i>fox/avatar/motions'; "
        "cp Nod.motion3.json '<b>R&D.motion3.json'; echo { >'<u>&amp;.motion3.json'");
  open_path("<i>fox");
  cr_assert(find("*/<i>fox") && find("*<u>&amp;.motion3.json*"));
  fill("Name", "<b>Q</b> &amp; A");
  act("studio.new-mark");
  wait_for("“<b>Q</b> &amp; A” has changes*");
  press("Cancel");
  act("studio.save");
  wait_for("Saved “<b>Q</b> &amp; A”");

  press("Workbench");
  cr_assert(find("*/<b>R&D.motion3.json"));
  gtk_drop_down_set_selected(find_type(studio, GTK_TYPE_DROP_DOWN), 1);
  cr_assert(find_control("*/<b>R&D.motion3.json", GTK_TYPE_LABEL));
  press("Reply");
  gtk_text_buffer_set_text(gtk_text_view_get_buffer(find_type(studio, GTK_TYPE_TEXT_VIEW)),
                           "<s>a</s>", -1);
  press("Play");
  wait_for("<s>a</s>");

  act("studio.export");
  export_as("PNG Picture", "<b>&amp;.png");
  wait_for("Exported “<b>&amp;.png”");
}

Test(files, a_group_heading_is_never_markup)
{
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));

  studio_group_add(box, "<b>R&D</b>", "<i>Q&A</i>", NULL);
  window_show(box);
  cr_assert(find("<b>R&D</b>") && find("<i>Q&A</i>"));
}

typedef struct {
  guint16 encoding, channels, bits;
  const char *sample; /* a tenth of full scale */
} Recording;

static void
append_number(GString *file, guint32 number, gsize width)
{
  for (gsize i = 0; i < width; i++)
    g_string_append_c(file, (char)(number >> (8 * i)));
}

/* Half a second, after a chunk of odd length, and with the size that a streaming recorder leaves.
 */
static GBytes *
make_wav(Recording recording, gboolean is_extensible)
{
  GString *file = g_string_new("RIFF\xff\xff\xff\xffWAVEJUNK");
  gsize width = (recording.bits + 7U) / 8;

  append_number(file, 3, 4);
  g_string_append(file, "odd fmt ");
  append_number(file, is_extensible ? 40 : 16, 4);
  append_number(file, is_extensible ? 0xfffe : recording.encoding, 2);
  append_number(file, recording.channels, 2);
  append_number(file, 8000, 4);
  append_number(file, (guint32)(8000 * width * recording.channels), 4);
  append_number(file, (guint32)(width * recording.channels), 2);
  append_number(file, is_extensible ? (guint32)(8 * width) : recording.bits, 2);
  if (is_extensible) {
    append_number(file, 22, 2);
    append_number(file, recording.bits, 2);
    append_number(file, 0, 4);
    append_number(file, recording.encoding, 4);
    g_string_append_len(file, "\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71", 12);
  }
  g_string_append(file, "data\xff\xff\xff\xff");
  for (int i = 0; i < 4000 * recording.channels; i++)
    g_string_append_len(file, recording.sample, (gssize)width);
  return g_string_free_to_bytes(file);
}

static gboolean
speak(MienCharacter *character, GBytes *file, GError **error)
{
  g_autofree char *path = NULL;

  g_close(g_file_open_tmp("mien-XXXXXX.wav", &path, NULL), NULL);
  cr_assert(g_file_set_contents_full(path, g_bytes_get_data(file, NULL),
                                     (gssize)g_bytes_get_size(file), 0, 0600, NULL));

  gboolean is_spoken = studio_wav_speak(character, path, error);
  g_unlink(path);
  return is_spoken;
}

static double
measure_mouth(MienCharacter *character, gint64 time)
{
  mien_character_advance(character, time);
  return mien_character_get_parameter(character, "ParamMouthOpenY");
}

Test(wav, every_encoding_opens_the_mouth_as_its_level_does)
{
  static const Recording recordings[] = {
    { 1, 1, 8, "\x8d" },
    { 1, 2, 16, "\xcd\x0c" },
    { 1, 1, 20, "\xc0\xcc\x0c" },
    { 1, 2, 24, "\x33\x33\xf3" },
    { 1, 1, 32, "\xcd\xcc\xcc\x0c" },
    { 3, 2, 32, "\xcd\xcc\xcc\x3d" },
    { 3, 1, 64, "\x9a\x99\x99\x99\x99\x99\xb9\x3f" },
  };
  g_autoptr(MienCharacter) steady = mien_character_new(NULL);

  mien_character_advance(steady, 0);
  assert_ok(mien_character_set_speech_level(steady, 0.1, &error));

  double wanted = measure_mouth(steady, SECOND / 5);

  cr_assert_gt(wanted, 0.2);
  for (gsize i = 0; i < 2 * G_N_ELEMENTS(recordings); i++) {
    g_autoptr(MienCharacter) character = mien_character_new(NULL);
    g_autoptr(GBytes) file = make_wav(recordings[i / 2], i % 2 == 1);

    mien_character_advance(character, 0);
    assert_ok(speak(character, file, &error));
    cr_assert_float_eq(measure_mouth(character, SECOND * 2 / 5), wanted, 0.02, "case %zu", i);
    cr_assert_lt(measure_mouth(character, 2 * SECOND), 0.01, "case %zu", i);
  }
}

Test(wav, a_bad_file_is_refused_with_its_cause)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  g_autoptr(GBytes) good = make_wav((Recording){ 1, 1, 16, "ok" }, FALSE);
  g_autoptr(GBytes) header = g_bytes_new_from_bytes(good, 0, g_bytes_get_size(good) - 8000);
  g_autoptr(GBytes) no_channels = make_wav((Recording){ 1, 0, 16, "no" }, FALSE);
  g_autoptr(GBytes) text = g_bytes_new_static("This is not a sound.", 20);

  assert_fails(speak(character, header, &error), MIEN_ERROR_INVALID_DATA, "no sound");
  assert_fails(speak(character, no_channels, &error), MIEN_ERROR_INVALID_DATA, "Channel count");
  assert_fails(speak(character, text, &error), MIEN_ERROR_INVALID_DATA, "not recognised");
  assert_fails(studio_wav_speak(character, "gone.wav", &error), MIEN_ERROR_INVALID_DATA,
               "No such file");
}
