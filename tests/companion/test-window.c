/* From the real `mien hook` to the labels and avatars of a real window. */
#include <string.h>
#include <unistd.h>

#include "apps/common/style.h"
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
open_window(void)
{
  place_enter();
  window_init_gtk();
  window = companion_window_new(FALSE);
  assert_ok(server = companion_server_new(SOCKET, take_message, NULL, &error));
  gtk_window_present(GTK_WINDOW(window));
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

/* Counts the mapped widgets of a type whose text property, unless that is NULL, has a value. */
static guint
count_in(gpointer widget, GType type, const char *property, const char *value)
{
  g_autofree char *text = NULL;
  guint count = 0;

  if (!gtk_widget_get_mapped(widget))
    return 0;
  if (G_TYPE_CHECK_INSTANCE_TYPE(widget, type)) {
    if (property)
      g_object_get(widget, property, &text, NULL);
    count = g_strcmp0(text, value) == 0;
  }
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    count += count_in(child, type, property, value);
  return count;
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
  return shows_text(mien_gtk_get_label(MIEN_KIND_STATE, state)) &&
         count_in(window, MIEN_GTK_TYPE_AVATAR, "state", state) > 0;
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
  wait_until(shows_state("thinking") && shows_text("<b>site") && shows_text("Claude Code"));

  /* The question is about the older call, which only the digest of its input tells. */
  fire("PreToolUse", BASH("make") CALL("t1"));
  fire("PreToolUse", BASH("ls") CALL("t2"));
  wait_until(shows_state("running"));
  fire("PermissionRequest", BASH("make"));
  wait_until(shows_state("waiting_user"));

  g_autofree char *spoken = g_strconcat(
      "<b>site · Claude Code: ", mien_gtk_get_label(MIEN_KIND_STATE, "waiting_user"), NULL);
  GtkListBoxRow *row = gtk_list_box_get_row_at_index(child_named("list"), 0);
  cr_assert_null(gtk_test_accessible_check_property(GTK_ACCESSIBLE(row),
                                                    GTK_ACCESSIBLE_PROPERTY_LABEL, spoken));

  fire("PostToolUse", BASH("make") CALL("t1"));
  wait_until(shows_state("running"));
  fire("Stop", "");
  wait_until(shows_state("success"));
  cr_assert_eq(count_rows(), 1);

  fire("SessionEnd", "");
  wait_until(shows_text("No Conversations"));
}

Test(window, one_face_goes_to_the_question)
{
  place_run("echo '{\"type\":\"turn.started\"}' | mien hook --from codex --name parser");
  place_run("echo '{\"type\":\"permission.asked\",\"properties\":{\"sessionID\":\"s\"}}' | "
            "mien events --from opencode | mien hook --name site");
  wait_until(count_rows() == 2);

  gtk_toggle_button_set_active(child_named("face_button"), TRUE);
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
  fake_agents_enter();
  place_run(
      "for agent in claude-code codex gemini; do mien hook --install $agent > /dev/null; done;"
      "for file in home/.*/settings.json home/.codex/hooks.json; do"
      "  printf '{\"hook_event_name\":\"SessionStart\",\"session_id\":\"%s\"}' $file |"
      "  sh -c \"$(sed -n 's/.*\"SessionStart\".*\"command\": \"\\(.*\\)\".*/\\1/p' $file)\";"
      "done");
  wait_until(shows_text("Claude Code") && shows_text("Codex") && shows_text("Gemini CLI"));
}

Test(window, the_installed_plugin_reaches_it)
{
  shell_need("node");
  fake_agents_enter();
  write_text("host.mjs", "import { Mien } from './mien.mjs';\n"
                         "const hooks = await Mien({ directory: process.cwd() });\n"
                         "await new Promise(resolve => setTimeout(resolve, 500));\n"
                         "await hooks.event({ event: { type: 'session.error',"
                         "  properties: { sessionID: 's', error: { name: 'APIError' } } } });\n"
                         "await hooks.dispose();\n");
  place_run("mien hook --install opencode > /dev/null;"
            "cp home/.config/opencode/plugins/mien.js mien.mjs; node host.mjs");
  wait_until(shows_text("OpenCode") && shows_state("error"));
}

static GtkWidget *
open_dialog(void)
{
  cr_assert(gtk_widget_activate_action(GTK_WIDGET(window), "window.connect", NULL));

  g_autoptr(GtkWidget) dialog = g_list_model_get_item(gtk_window_get_toplevels(), 1);
  return dialog;
}

static guint
count_labels(GtkWidget *widget, const char *text)
{
  return count_in(widget, GTK_TYPE_LABEL, "label", text);
}

Test(window, the_dialog_connects_and_disconnects)
{
  fake_agents_enter();

  GtkWidget *dialog = open_dialog();
  GObject *rows = gtk_widget_get_template_child(dialog, G_OBJECT_TYPE(dialog), "agents");
  GtkWidget *last = gtk_widget_get_last_child(GTK_WIDGET(rows));
  GtkWidget *button = gtk_grid_get_child_at(GTK_GRID(last), 1, 0);

  wait_until(count_labels(dialog, "Not connected") == 4);
  fake_agent("opencode", "echo 0.9.0");
  g_signal_emit_by_name(button, "clicked");
  wait_until(count_labels(last, "OpenCode 0.9.0 is too old; update it to 1.0.0 or later") &&
             count_labels(last, "Not connected"));

  fake_agent("opencode", "echo 1.19.5");
  g_signal_emit_by_name(button, "clicked");
  wait_until(count_labels(last, "Connected") && count_labels(last, "Disconnect"));
  assert_prints("mien hook --status opencode", "connected\n");

  g_signal_emit_by_name(button, "clicked");
  wait_until(count_labels(last, "Not connected"));
  shell_run("find home/.config -name mien.js");
  gtk_window_destroy(GTK_WINDOW(dialog));
}

Test(window, the_dialog_may_close_while_it_checks)
{
  fake_agents_enter();
  gtk_window_destroy(GTK_WINDOW(open_dialog()));
  place_run("sleep 0.5");
}

static gboolean
prefers_dark(void)
{
  gboolean is_dark;

  g_object_get(gtk_settings_get_default(), "gtk-application-prefer-dark-theme", &is_dark, NULL);
  return is_dark;
}

Test(window, follows_the_dark_style_of_the_desktop)
{
  g_autoptr(GSettingsSchema) schema = g_settings_schema_source_lookup(
      g_settings_schema_source_get_default(), "org.gnome.desktop.interface", TRUE);

  if (!schema || gtk_check_version(4, 20, 0) == NULL)
    cr_skip_test("there is no such setting, or GTK follows it by itself");

  g_autoptr(GSettings) desktop = g_settings_new_full(schema, NULL, NULL);
  app_style_init("/mien/companion/style.css");
  g_settings_set_string(desktop, "color-scheme", "prefer-dark");
  wait_until(prefers_dark());
  g_settings_set_string(desktop, "color-scheme", "default");
  wait_until(!prefers_dark());
}
