/* What pages share: a script that runs only while they are shown, a narrow form, and the hero. */
#pragma once

#include "widgets.h"

#define DEMO_UI(name) "/mien/gallery/ui/" name ".ui"

#define DEMO_TYPE_PAGE (demo_page_get_type())
G_DECLARE_DERIVABLE_TYPE(DemoPage, demo_page, DEMO, PAGE, GtkBox)

struct _DemoPageClass {
  GtkBoxClass parent_class;

  /* Both are optional. */
  void (*step)(DemoPage *page);
  void (*set_narrow)(DemoPage *page, gboolean narrow);
};

/* Takes a step of the script this often, or with 0 no more. The count starts afresh. */
void demo_page_set_pace(DemoPage *self, guint milliseconds);
void demo_page_set_paused(DemoPage *self, gboolean paused);
/* `text` is not markup. */
void demo_page_show_toast(DemoPage *self, const char *text);

/* The hero is the one agent whose look the user chooses, and which every page follows. */
#define DEMO_HERO_NAME "Scout"
MienGtkWearer *demo_hero_get(void);
MienLook *demo_hero_dup_look(void);
void demo_hero_reset(void);

/* For a wearer that stands for the hero. */
void demo_hero_lend_look(gpointer wearer);
/* For a wearer that can change the hero too. */
void demo_hero_share_look(gpointer wearer);
/* For other agents, which keep their own shapes and colors. */
void demo_hero_lend_face(gpointer wearer);
