/* What pages share: a script that runs only while the page is shown, and a narrow form. */
#pragma once

#include "hero.h"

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
void demo_page_set_narrow(DemoPage *self, gboolean narrow);
gboolean demo_page_has_script(DemoPage *self);
