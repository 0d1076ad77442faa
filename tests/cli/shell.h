/* Runs the built command as a user does: in a shell, as `mien`, in an empty folder. $FIXTURES is
 * tests/fixtures. */
#pragma once

#include <cJSON.h>

#include "support/support.h"

#define SHELL_SUITE(name) TestSuite(name, .init = shell_enter, .fini = shell_leave)

void shell_enter(void);
void shell_leave(void);

typedef struct {
  int status;
  char *output, *errors;
} ShellResult;

ShellResult shell_try(const char *line);
void shell_result_clear(ShellResult *result);

/* Asserts that a line succeeds with nothing on standard error, and returns its output. */
char *shell_read(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* The same, for a line that must print nothing at all. */
void shell_run(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* The lines of the output, without their ends. */
char **shell_read_lines(const char *line);

/* Skips the test if an outside program is not installed. */
void shell_need(const char *program);

void assert_prints(const char *line, const char *expected);
void assert_contains(const char *text, const char *part);
/* Asserts the status, one line of error with some text in it, and that no file came or went. */
void assert_refused(const char *line, int status, const char *text);

char *read_text(const char *path);
void write_text(const char *path, const char *text);
cJSON *read_json(const char *path);
const char *json_text(const cJSON *object, const char *key);
MienImage *read_image(const char *path);
/* What `mien render OPTIONS` draws. */
MienImage *render(const char *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ShellResult, shell_result_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)
