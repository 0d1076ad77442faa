/* Finds the parts of a composite widget as a screen reader does, by role and label. */
#pragma once

#include "window.h"

#define assert_accessible(widget, property, text)                                                  \
  do {                                                                                             \
    g_autofree char *actual = gtk_test_accessible_check_property(                                  \
        GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_##property, text);                         \
    cr_assert_null(actual, "%s is %s, not %s", #property, actual, text);                           \
  } while (0)

/* All that have a role, in order, but for hidden ones. */
GPtrArray *parts_with_role(gpointer widget, GtkAccessibleRole role);
/* The first of those that has a label, or NULL. */
GtkWidget *parts_find(gpointer widget, GtkAccessibleRole role, const char *label);
/* The first of a type, or NULL. */
gpointer parts_find_type(gpointer widget, GType type);

gboolean parts_is_checked(gpointer radio);
/* Counts a property's notifications, or with NULL those of all. */
void parts_count_notifications(gpointer object, const char *property, guint *count);
/* As an app does. */
void parts_add_css(const char *css);
