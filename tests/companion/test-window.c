/* From the real `mien hook` to the labels and avatars of a real window. */
#include <string.h>
#include <unistd.h>

#include "apps/common/language.h"
#include "cli/fake-agents.h"
#include "model.h"
#include "place.h"
#include "row.h"
#include "server.h"
#include "window.h"

static CompanionWindow *window;
static CompanionServer *server;

static void
take_message(const WireMessage *message, gpointer unused)
{
  companion_window_take(window, message);
}

static void
show_window(void)
{
  app_language_init();
  window_init_gtk();
  adw_init();
  window = companion_window_new(FALSE);
  assert_ok(server = companion_server_new(SOCKET, take_message, NULL, &error));
  gtk_window_present(GTK_WINDOW(window));
}

static void
open_window(void)
{
  place_enter();
  show_window();
}

static void
close_window(void)
{
  companion_server_free(server);
  g_object_add_weak_pointer(G_OBJECT(window), (gpointer *)&window);
  gtk_window_destroy(GTK_WINDOW(window));
  wait_until(!window);
  shell_leave();
}

TestSuite(window, .init = open_window, .fini = close_window);

static void
collect(gpointer widget, GType type, const char *property, const char *value, GPtrArray *found)
{
  g_autofree char *text = NULL;

  if (!gtk_widget_get_mapped(widget))
    return;
  if (G_TYPE_CHECK_INSTANCE_TYPE(widget, type)) {
    if (property)
      g_object_get(widget, property, &text, NULL);
    if (g_strcmp0(text, value) == 0)
      g_ptr_array_add(found, widget);
  }
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    collect(child, type, property, value, found);
}

/* Counts the mapped widgets of a type whose text property, unless that is NULL, has a value. */
static guint
count_in(gpointer widget, GType type, const char *property, const char *value)
{
  g_autoptr(GPtrArray) found = g_ptr_array_new();

  collect(widget, type, property, value, found);
  return found->len;
}

/* Waits for the first of those. */
static gpointer
find_in(gpointer widget, GType type, const char *property, const char *value)
{
  g_autoptr(GPtrArray) found = g_ptr_array_new();

  wait_until(count_in(widget, type, property, value) > 0);
  collect(widget, type, property, value, found);
  return found->pdata[0];
}

static guint
count_rows(void)
{
  return count_in(window, COMPANION_TYPE_ROW, NULL, NULL);
}

static gboolean
shows_text(const char *text)
{
  return count_in(window, GTK_TYPE_LABEL, "label", text) > 0;
}

static gboolean
shows_state(const char *state)
{
  return count_in(window, MIEN_GTK_TYPE_AVATAR, "state", state) > 0;
}

static gpointer
child_named(const char *name)
{
  return gtk_widget_get_template_child(GTK_WIDGET(window), COMPANION_TYPE_WINDOW, name);
}

static void
fire(const char *event, const char *fields)
{
  g_autofree char *line = g_strdup_printf(
      "echo '{\"hook_event_name\":\"%s\",\"session_id\":\"a1\",\"cwd\":\"/p/<b>site\"%s}' | "
      "mien hook --from claude-code",
      event, fields);

  place_run(line);
}

#define BASH(command) ",\"tool_name\":\"Bash\",\"tool_input\":{\"command\":\"" command "\"}"
#define CALL(id) ",\"tool_use_id\":\"" id "\""

Test(window, follows_the_hooks_of_a_session)
{
  wait_until(shows_text("No Conversations"));
  fire("UserPromptSubmit", ",\"prompt\":\"build it\"");
  wait_until(shows_state("thinking") && shows_text("Thinking · Claude Code"));

  /* The question is about the older call, which only the digest of its input tells. */
  fire("PreToolUse", BASH("make") CALL("t1"));
  fire("PreToolUse", BASH("ls") CALL("t2"));
  wait_until(shows_state("running"));
  fire("PermissionRequest", BASH("make"));
  wait_until(shows_state("waiting_user") && shows_text("Waiting for you · Claude Code"));

  GtkAccessible *row = find_in(window, COMPANION_TYPE_ROW, NULL, NULL);
  cr_assert(gtk_test_accessible_has_relation(row, GTK_ACCESSIBLE_RELATION_LABELLED_BY));
  cr_assert(gtk_test_accessible_has_relation(row, GTK_ACCESSIBLE_RELATION_DESCRIBED_BY));

  fire("PostToolUse", BASH("make") CALL("t1"));
  wait_until(shows_state("running"));
  fire("Stop", "");
  wait_until(shows_state("success"));
  cr_assert_eq(count_rows(), 1);

  fire("SessionEnd", "");
  wait_until(shows_text("No Conversations"));
}

Test(window, names_are_never_markup)
{
  companion_window_take(window,
                        &(WireMessage){ WIRE_STATE, "a", "R&D <i>", "<b>site</b>", "idle" });

  GtkLabel *title = find_in(window, GTK_TYPE_LABEL, "label", "<b>site</b>");
  GtkLabel *subtitle = find_in(window, GTK_TYPE_LABEL, "label", "Idle · R&D <i>");
  cr_assert_str_eq(gtk_label_get_text(title), "<b>site</b>");
  cr_assert_str_eq(gtk_label_get_text(subtitle), "Idle · R&D <i>");
  cr_assert_str_eq(gtk_label_get_text(child_named("face_owner")), "<b>site</b> · R&D <i>");
}

static void
tell(const char *id, const char *state)
{
  companion_window_take(window, &(WireMessage){ WIRE_STATE, id, "", "", state });
}

static void
run_xdotool(const char *command)
{
  g_autofree char *line = g_strdup_printf(
      "xdotool search --sync --all --onlyvisible --pid %d --name Mien windowfocus --sync %s",
      getpid(), command);

  shell_need("xdotool");
  window_wait_for_paint(window);
  place_run(line);
}

static void
click(GtkWidget *widget)
{
  graphene_rect_t bounds;
  double x;
  double y;

  wait_until(gtk_widget_get_width(widget) > 0);
  cr_assert(gtk_widget_compute_bounds(widget, GTK_WIDGET(window), &bounds));
  gtk_native_get_surface_transform(GTK_NATIVE(window), &x, &y);

  g_autofree char *command = g_strdup_printf("mousemove --window %%1 %d %d click 1",
                                             (int)(x + bounds.origin.x + bounds.size.width / 2),
                                             (int)(y + bounds.origin.y + bounds.size.height / 2));
  run_xdotool(command);
}

Test(window, a_click_dismisses_the_error_of_a_session_that_has_ended)
{
  fire("UserPromptSubmit", "");
  fire("StopFailure", "");
  fire("SessionEnd", "");
  wait_until(shows_state("error"));
  click(find_in(window, GTK_TYPE_BUTTON, "label", "Dismiss"));
  wait_until(shows_text("No Conversations"));
}

Test(window, keys_dismiss_errors)
{
  tell("ended", "error");
  companion_window_take(window, &(WireMessage){ .kind = WIRE_END, .conversation = "ended" });
  tell("a", "error");
  tell("b", "error");
  tell("b", "thinking");
  tell("c", "error");
  wait_until(shows_text("Thinking, after an error"));

  GtkWidget *first = find_in(window, COMPANION_TYPE_ROW, "title", "a");
  gtk_widget_grab_focus(find_in(window, COMPANION_TYPE_ROW, "title", "ended"));
  run_xdotool("key Delete");
  wait_until(count_rows() == 3);
  cr_assert(gtk_widget_is_focus(first));

  run_xdotool("key Tab Return");
  wait_until(count_in(first, MIEN_GTK_TYPE_AVATAR, "state", "idle"));
  cr_assert(gtk_widget_is_focus(first));

  run_xdotool("key Down Delete");
  wait_until(shows_text("Thinking"));
  cr_assert_eq(count_in(window, GTK_TYPE_BUTTON, "label", "Dismiss"), 1);

  tell("b", "idle");
  run_xdotool("key alt+o");
  wait_until(count_rows() == 0 && shows_state("error") && shows_text("c"));
  run_xdotool("key alt+d");
  wait_until(shows_state("idle") && !shows_text("_Dismiss Error"));
}

static gboolean
face_looks_like_row(int index)
{
  GtkWidget *row = GTK_WIDGET(gtk_list_box_get_row_at_index(child_named("list"), index));
  GObject *avatar = gtk_widget_get_template_child(row, COMPANION_TYPE_ROW, "avatar");

  return mien_look_equal(mien_gtk_wearer_get_look(MIEN_GTK_WEARER(avatar)),
                         mien_gtk_wearer_get_look(child_named("face")));
}

Test(window, one_face_wears_the_look_of_its_agent)
{
  tell("a", "thinking");
  tell("b", "idle");
  wait_until(count_rows() == 2);
  cr_assert(face_looks_like_row(0) && !face_looks_like_row(1));
  tell("b", "waiting_user");
  wait_until(face_looks_like_row(1));
}

Test(window, one_face_goes_to_the_question)
{
  place_run("echo '{\"type\":\"turn.started\"}' | mien hook --from codex --name parser");
  place_run("echo '{\"type\":\"permission.asked\",\"properties\":{\"sessionID\":\"s\"}}' | "
            "mien events --from opencode | mien hook --name site");
  wait_until(count_rows() == 2);

  adw_view_stack_set_visible_child_name(child_named("views"), "face");
  wait_until(count_rows() == 0 && shows_state("waiting_user") && shows_text("site"));
  cr_assert_eq(count_in(window, MIEN_GTK_TYPE_AVATAR, NULL, NULL), 1);
}

static GString *
make_flood(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  GString *flood = g_string_new(NULL);

  for (int i = 0; i < 10000; i++) {
    g_string_append_printf(flood, "state\tflood-%d\t\t\t%s\n", i, i % 2 ? "success" : "reading");
    for (int j = 0; j < 40; j++)
      g_string_append_c(flood, (char)g_rand_int(random));
    g_string_append_c(flood, '\n');
  }
  return flood;
}

static gboolean
count_frame(GtkWidget *widget, GdkFrameClock *clock, gpointer frames)
{
  ++*(int *)frames;
  return G_SOURCE_CONTINUE;
}

Test(window, draws_through_a_flood_of_lines_and_garbage)
{
  g_autoptr(GString) flood = make_flood();
  int connection = place_connect();
  int frames = 0;
  guint tick = gtk_widget_add_tick_callback(GTK_WIDGET(window), count_frame, &frames, NULL);

  for (int round = 0; frames < 3 || count_rows() == 0; round++) {
    cr_assert_lt(round, 500, "the flood keeps the window from drawing");
    place_send(connection, flood->str, flood->len);
  }
  gtk_widget_remove_tick_callback(GTK_WIDGET(window), tick);
  place_send_text(connection, "state\tlast\t\t\tidle\n");
  close(connection);

  fire("PermissionRequest", "");
  wait_until(shows_text("last") && shows_state("waiting_user"));
  cr_assert_eq(count_rows(), COMPANION_MAX_CONVERSATIONS);
}

/* Each agent's hook, run as it would run it. */
Test(window, installed_hooks_reach_it)
{
  place_run(
      "for agent in claude-code codex gemini; do mien hook --install $agent > /dev/null; done;"
      "for file in home/.*/settings.json home/.codex/hooks.json; do"
      "  printf '{\"hook_event_name\":\"SessionStart\",\"session_id\":\"%s\"}' $file |"
      "  sh -c \"$(sed -n 's/.*\"SessionStart\".*\"command\": \"\\(.*\\)\".*/\\1/p' $file)\";"
      "done");
  wait_until(shows_text("Idle · Claude Code") && shows_text("Idle · Codex") &&
             shows_text("Idle · Gemini CLI"));
}

Test(window, the_installed_plugin_reaches_it)
{
  shell_need("node");
  write_text("host.mjs", "import { Mien } from './mien.mjs';\n"
                         "const hooks = await Mien({ directory: process.cwd() });\n"
                         "await new Promise(resolve => setTimeout(resolve, 500));\n"
                         "await hooks.event({ event: { type: 'session.error',"
                         "  properties: { sessionID: 's', error: { name: 'APIError' } } } });\n"
                         "await hooks.dispose();\n");
  place_run("mien hook --install opencode > /dev/null;"
            "cp home/.config/opencode/plugins/mien.js mien.mjs; node host.mjs");
  wait_until(shows_text("Failed · OpenCode") && shows_state("error"));
}

static gpointer
toplevel_at(guint index)
{
  g_autoptr(GtkWindow) toplevel = g_list_model_get_item(gtk_window_get_toplevels(), index);

  return toplevel;
}

static GtkWidget *
open_dialog(void)
{
  cr_assert(gtk_widget_activate_action(GTK_WIDGET(window), "window.connect", NULL));
  return toplevel_at(1);
}

static guint
count_labels(GtkWidget *widget, const char *text)
{
  return count_in(widget, GTK_TYPE_LABEL, "label", text);
}

Test(window, the_dialog_connects_and_disconnects)
{
  GtkWidget *dialog = open_dialog();
  GtkWidget *last = find_in(dialog, ADW_TYPE_ACTION_ROW, "title", "OpenCode");
  GtkWidget *button = find_in(last, GTK_TYPE_BUTTON, NULL, NULL);

  wait_until(count_labels(dialog, "Not connected") == 4);
  fake_agent("opencode", "echo 0.9.0");
  g_signal_emit_by_name(button, "clicked");
  wait_until(
      count_labels(last, "Not connected\nOpenCode 0.9.0 is too old; update it to 1.0.0 or later"));

  fake_agent("opencode", "echo 1.19.5");
  g_signal_emit_by_name(button, "clicked");
  wait_until(count_labels(last, "Connected") && count_labels(last, "Disconnect"));
  assert_prints("mien hook --status opencode", "connected\n");
  wait_until(count_labels(dialog, "Restart OpenCode to finish"));
  g_signal_emit_by_name(find_in(dialog, GTK_TYPE_BUTTON, "label", "_Details"), "clicked");

  AdwMessageDialog *details = toplevel_at(2);
  assert_contains(adw_message_dialog_get_body(details), "plugins/mien.js");
  gtk_window_destroy(GTK_WINDOW(details));

  g_signal_emit_by_name(button, "clicked");
  wait_until(count_labels(last, "Not connected"));
  shell_run("find home/.config -name mien.js");
  gtk_window_destroy(GTK_WINDOW(dialog));
}

Test(window, the_dialog_keeps_a_warning_in_its_row)
{
  write_text("home/.claude/settings.json", "{\"disableAllHooks\": true}");

  GtkWidget *dialog = open_dialog();
  wait_until(count_labels(dialog, "Not connected") == 4);
  g_signal_emit_by_name(find_in(dialog, GTK_TYPE_BUTTON, "label", "Connect"), "clicked");
  wait_until(
      count_labels(dialog, "Connected\nClaude Code's settings turn all hooks off. Turn them on."));
  gtk_window_destroy(GTK_WINDOW(dialog));
}

Test(window, the_dialog_may_close_while_it_checks)
{
  gtk_window_destroy(GTK_WINDOW(open_dialog()));
  place_run("sleep 0.5");
}

Test(translation, reaches_templates_code_and_plurals, .init = place_enter)
{
  place_speak_in_capitals();
  show_window();
  wait_until(shows_text("NO CONVERSATIONS"));

  adw_view_stack_set_visible_child_name(child_named("views"), "face");
  tell("a", "idle");
  tell("b", "idle");
  wait_until(shows_text("1 OTHER CONVERSATION"));
  tell("c", "idle");
  wait_until(shows_text("2 OTHER CONVERSATIONS"));

  GtkWidget *dialog = open_dialog();
  wait_until(count_labels(dialog, "NOT CONNECTED") == 4);
  gtk_window_destroy(GTK_WINDOW(dialog));
  close_window();
}
