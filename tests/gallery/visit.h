/* Opens the gallery, and finds and works its widgets. */
#pragma once

#include "gallery/page.h"
#include "gallery/window.h"
#include "gtk/window.h"

/* The `.init` of every suite. The avatars' clock is frozen, so they cost no frames. */
void visit_init(void);
GtkWindow *visit_window(void);

/* Shows a page, in a window that is opened if need be, and waits for it to be painted. */
DemoPage *visit(const char *name);
/* Takes a step of the page's script now. */
void visit_step(DemoPage *page);
gboolean visit_has_timer(DemoPage *page);

/* The widget with this id in a UI file. */
gpointer visit_find(gpointer root, const char *id);
GPtrArray *visit_list(gpointer root, GType type);
/* The visible label whose text has this in it, or NULL. */
GtkWidget *visit_find_text(gpointer root, const char *text);

void visit_click(gpointer root, const char *id);
void visit_type(gpointer root, const char *id, const char *text);
/* Picks the item with this label in a combo row. */
void visit_choose(gpointer root, const char *id, const char *label);
char *visit_read_clipboard(void);
