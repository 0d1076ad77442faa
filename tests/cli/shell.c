#include "cli/shell.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <string.h>

/* Criterion gives each test a process of its own. */
static SupportFolder *folder;

void
shell_enter(void)
{
  g_autofree char *path = g_strconcat(COMMAND_FOLDER ":", g_getenv("PATH"), NULL);
  g_autofree char *fixtures = support_source_path("tests/fixtures");

  folder = support_folder_new();
  cr_assert_eq(g_chdir(folder), 0);
  g_setenv("PATH", path, TRUE);
  g_setenv("FIXTURES", fixtures, TRUE);
  g_setenv("LC_ALL", "C", TRUE);
}

void
shell_leave(void)
{
  support_folder_free(folder);
}

ShellResult
shell_try(const char *line)
{
  GSubprocessFlags flags = G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE;
  g_autoptr(GSubprocess) shell = NULL;
  ShellResult result = { 0 };

  assert_ok(shell = g_subprocess_new(flags, &error, "sh", "-ec", line, NULL));
  assert_ok(
      g_subprocess_communicate_utf8(shell, NULL, NULL, &result.output, &result.errors, &error));
  cr_assert(g_subprocess_get_if_exited(shell), "%s: killed: %s", line, result.errors);
  result.status = g_subprocess_get_exit_status(shell);
  return result;
}

void
shell_result_clear(ShellResult *result)
{
  g_free(result->output);
  g_free(result->errors);
}

G_GNUC_PRINTF(1, 0)
static char *
read_output(const char *format, va_list arguments)
{
  g_autofree char *line = g_strdup_vprintf(format, arguments);
  g_auto(ShellResult) result = shell_try(line);

  cr_assert(result.status == 0 && g_str_equal(result.errors, ""), "%s: status %d: %s", line,
            result.status, result.errors);
  return g_steal_pointer(&result.output);
}

char *
shell_read(const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  char *output = read_output(format, arguments);
  va_end(arguments);
  return output;
}

void
shell_run(const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *output = read_output(format, arguments);
  va_end(arguments);
  cr_assert_str_empty(output, "%s printed: %s", format, output);
}

char **
shell_read_lines(const char *line)
{
  g_autofree char *output = shell_read("%s", line);

  cr_assert(g_str_has_suffix(output, "\n"), "%s: no last line break", line);
  output[strlen(output) - 1] = '\0';
  return g_strsplit(output, "\n", -1);
}

void
shell_need(const char *program)
{
  char *path = g_find_program_in_path(program);

  if (!path)
    cr_skip_test("%s is not installed", program);
  g_free(path);
}

void
assert_prints(const char *line, const char *expected)
{
  g_autofree char *output = shell_read("%s", line);

  cr_assert_str_eq(output, expected, "%s printed\n%s\nand not\n%s", line, output, expected);
}

void
assert_contains(const char *text, const char *part)
{
  cr_assert_not_null(strstr(text, part), "\"%s\" lacks \"%s\"", text, part);
}

void
assert_refused(const char *line, int status, const char *text)
{
  g_autofree char *files = shell_read("find . | sort");
  g_auto(ShellResult) result = shell_try(line);
  const char *end = strchr(result.errors, '\n');

  cr_assert_eq(result.status, status, "%s: status %d: %s", line, result.status, result.errors);
  cr_assert(g_str_has_prefix(result.errors, "mien: ") && end && !end[1], "%s: not one line: %s",
            line, result.errors);
  assert_contains(result.errors, text);
  cr_assert_str_empty(result.output, "%s printed: %s", line, result.output);
  assert_prints("find . | sort", files);
}

char *
read_text(const char *path)
{
  char *text = NULL;

  assert_ok(g_file_get_contents(path, &text, NULL, &error));
  return text;
}

void
write_text(const char *path, const char *text)
{
  assert_ok(g_file_set_contents(path, text, -1, &error));
}

cJSON *
read_json(const char *path)
{
  g_autofree char *text = read_text(path);
  cJSON *json = cJSON_ParseWithOpts(text, NULL, TRUE);

  cr_assert_not_null(json, "%s is not JSON: %s", path, text);
  return json;
}

const char *
json_text(const cJSON *object, const char *key)
{
  const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));

  cr_assert_not_null(text, "no string \"%s\"", key);
  return text;
}

MienImage *
read_image(const char *path)
{
  MienImage *image = NULL;

  assert_ok(image = mien_image_new_from_path(path, &error));
  return image;
}

MienImage *
render(const char *options)
{
  shell_run("mien render %s -o rendered.png", options);
  return read_image("rendered.png");
}
