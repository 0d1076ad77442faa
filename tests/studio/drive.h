/* Opens the studio in an empty folder, and works it by the words that it shows. */
#pragma once

#include "gtk/window.h"
#include "studio/window.h"

#define STUDIO_SUITE(name) TestSuite(name, .init = drive_start, .fini = drive_stop)

/* NULL once it has closed. */
extern GtkWindow *studio;
extern StudioDocument *document;

void drive_start(void);
void drive_stop(void);

/* Asserts that a shell line succeeds, and that its output has some text. It has `mien`, and the
 * examples in $DEMOS. */
void assert_shell(const char *line, const char *part);
void shell(const char *line);

/* The real pointer and keyboard. */
void xdotool(const char *format, ...) G_GNUC_PRINTF(1, 2);
void point_at(GtkWidget *widget, double x, double y);

/* Both return once the studio is idle again. */
void open_path(const char *path);
void open_copy(const char *example, const char *path);
void wait_for_work(void);
void act(const char *action);

/* What is on screen with this text or tooltip, in the newest window that has it, or NULL. A '*'
 * stands for any text. */
GtkWidget *find(const char *text);
GtkWidget *wait_for(const char *text);
/* The first widget of a type in the row with this title. */
gpointer find_control(const char *title, GType type);
gpointer find_type(gpointer root, GType type);

/* Activates the button or the row that has this text. */
void press(const char *text);
void choose(const char *title, const char *label);
/* Gives a row's entry or spin button the focus and a text, but no Enter. */
void fill(const char *title, const char *text);
/* Types into whatever has the focus, and activates it. */
void enter(const char *text);

GtkWindow *find_file_chooser(void);
/* Answers a file chooser that asks for a new file. */
void choose_path(const char *path);

/* Asserts a part of the record, as compact JSON with single quotes, or NULL if it is absent. */
void assert_record(const char *path, const char *expected);
