#include "window.h"

#include "apps/common/widgets.h"
#include "choice-row.h"
#include "pages/pages.h"
#include "share-card.h"

/* Under these, a page takes its narrow form, and then takes turns with the sidebar. */
#define NARROW_WIDTH 1020
#define FOLDED_WIDTH 680

typedef struct {
  const char *name, *title, *subtitle, *icon;
  GType (*get_type)(void);
  const char *section; /* that starts here */
} Entry;

static const Entry PAGES[] = {
  { "playground", N_("Playground"), N_("Set it, and copy the code"),
    "applications-science-symbolic", demo_playground_get_type, NULL },
  { "catalog", N_("Catalog"), N_("Everything that is built in"), "view-grid-symbolic",
    demo_catalog_get_type, NULL },
  { "bodies", N_("Bodies"), N_("Marks, models and pictures"), "avatar-default-symbolic",
    demo_bodies_get_type, NULL },
  { "chat", N_("Chat"), N_("A reply acts itself out"), "user-available-symbolic",
    demo_chat_get_type, NULL },
  { "roster", N_("Roster"), N_("A thousand on one stage"), "system-users-symbolic",
    demo_roster_get_type, NULL },
  { "resources", N_("Resources"), N_("Who occupies what"), "network-server-symbolic",
    demo_resources_get_type, N_("Recipes") },
  { "boot", N_("Boot Loop"), N_("In place of a spinner"), "system-reboot-symbolic",
    demo_boot_get_type, NULL },
  { "restricted", N_("Restricted"), N_("A friendly way to say no"), "changes-prevent-symbolic",
    demo_restricted_get_type, NULL },
  { "cast", N_("Cast"), N_("Agents take turns"), "audio-input-microphone-symbolic",
    demo_cast_get_type, NULL },
  { "walkthrough", N_("Walkthrough"), N_("A guide for the first run"), "find-location-symbolic",
    demo_walkthrough_get_type, NULL },
  { "template", N_("Template"), N_("An agent’s share card"), "document-new-symbolic",
    demo_template_get_type, NULL },
};

struct _DemoWindow {
  AdwApplicationWindow parent_instance;
  AdwLeaflet *leaflet;
  AdwWindowTitle *title;
  GtkToggleButton *dark_toggle, *pause_toggle;
  GtkWidget *look_button;
  GtkListBox *page_list;
  GtkStack *stack;
  gboolean is_wide;
};

G_DEFINE_FINAL_TYPE(DemoWindow, demo_window, ADW_TYPE_APPLICATION_WINDOW)

static void
arrange_page(DemoWindow *self)
{
  DemoPage *page = DEMO_PAGE(gtk_stack_get_visible_child(self->stack));

  if (DEMO_PAGE_GET_CLASS(page)->set_narrow)
    DEMO_PAGE_GET_CLASS(page)->set_narrow(page, !self->is_wide);
}

/* libadwaita 1.2 has no breakpoints. */
static void
follow_width(DemoWindow *self)
{
  int width = gtk_widget_get_width(GTK_WIDGET(self));
  gboolean is_wide = width >= NARROW_WIDTH;

  adw_leaflet_set_can_unfold(self->leaflet, width >= FOLDED_WIDTH);
  if (is_wide == self->is_wide)
    return;
  self->is_wide = is_wide;
  app_set_css_class(self, "wide", is_wide);
  arrange_page(self);
}

static void
show_sidebar(DemoWindow *self)
{
  adw_leaflet_navigate(self->leaflet, ADW_NAVIGATION_DIRECTION_BACK);
}

static void
show_content(DemoWindow *self)
{
  adw_leaflet_navigate(self->leaflet, ADW_NAVIGATION_DIRECTION_FORWARD);
}

/* The toggle also follows the desktop's style, which must not count as the user's choice. */
static void
apply_dark(DemoWindow *self)
{
  AdwStyleManager *style = adw_style_manager_get_default();
  gboolean dark = gtk_toggle_button_get_active(self->dark_toggle);

  if (dark != adw_style_manager_get_dark(style))
    adw_style_manager_set_color_scheme(style, dark ? ADW_COLOR_SCHEME_FORCE_DARK
                                                   : ADW_COLOR_SCHEME_FORCE_LIGHT);
}

static void
apply_pause(DemoPage *page, GtkToggleButton *toggle)
{
  demo_page_set_paused(page, gtk_toggle_button_get_active(toggle));
}

/* A page is made when it is first shown. */
static GtkWidget *
ensure_page(DemoWindow *self, const Entry *entry)
{
  GtkWidget *page = gtk_stack_get_child_by_name(self->stack, entry->name);

  if (page)
    return page;
  page = g_object_new(entry->get_type(), NULL);
  g_signal_connect_object(self->pause_toggle, "toggled", G_CALLBACK(apply_pause), page,
                          G_CONNECT_SWAPPED);
  apply_pause(DEMO_PAGE(page), self->pause_toggle);
  gtk_stack_add_named(self->stack, page, entry->name);
  return page;
}

static void
show_selected_page(DemoWindow *self, GtkListBoxRow *row)
{
  if (!row)
    return;

  const Entry *entry = &PAGES[gtk_list_box_row_get_index(row)];
  GtkWidget *page = ensure_page(self, entry);

  gtk_stack_set_visible_child(self->stack, page);
  adw_window_title_set_title(self->title, _(entry->title));
  adw_window_title_set_subtitle(self->title, _(entry->subtitle));
  gtk_widget_set_visible(GTK_WIDGET(self->pause_toggle), DEMO_PAGE_GET_CLASS(page)->step != NULL);
  arrange_page(self);
}

static void
select_page(DemoWindow *self, int index)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->page_list, index);

  gtk_list_box_select_row(self->page_list, row);
  show_content(self);
  if (!adw_leaflet_get_folded(self->leaflet))
    gtk_window_set_focus(GTK_WINDOW(self), GTK_WIDGET(row));
}

static void
turn_page(GtkWidget *widget, const char *action, GVariant *unused)
{
  DemoWindow *self = DEMO_WINDOW(widget);
  int count = G_N_ELEMENTS(PAGES);
  int index = gtk_list_box_row_get_index(gtk_list_box_get_selected_row(self->page_list));

  select_page(self, (index + (g_str_equal(action, "page.next") ? 1 : count - 1)) % count);
}

static void
update_section(GtkListBoxRow *row, GtkListBoxRow *before, gpointer data)
{
  const char *section = PAGES[gtk_list_box_row_get_index(row)].section;

  if (section && !gtk_list_box_row_get_header(row))
    gtk_list_box_row_set_header(row,
                                demo_label_new(_(section), "section caption-heading dim-label"));
}

static GtkWidget *
new_sidebar_row(const Entry *entry)
{
  GtkWidget *box =
      app_box_new(GTK_ORIENTATION_HORIZONTAL, 12, NULL, gtk_image_new_from_icon_name(entry->icon),
                  gtk_label_new(_(entry->title)), NULL);
  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);

  app_set_accessible_label(row, _(entry->title));
  return row;
}

static void
demo_window_realize(GtkWidget *widget)
{
  GTK_WIDGET_CLASS(demo_window_parent_class)->realize(widget);
  g_signal_connect_object(gtk_native_get_surface(GTK_NATIVE(widget)), "layout",
                          G_CALLBACK(follow_width), widget, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
demo_window_class_init(DemoWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  mien_gtk_init();
  g_type_ensure(DEMO_TYPE_CHOICE_ROW);
  g_type_ensure(DEMO_TYPE_SHARE_CARD);
  app_style_load("/mien/gallery/style.css");

  widget_class->realize = demo_window_realize;
  gtk_widget_class_install_action(widget_class, "page.previous", NULL, turn_page);
  gtk_widget_class_install_action(widget_class, "page.next", NULL, turn_page);
  gtk_widget_class_set_template_from_resource(widget_class, DEMO_UI("window"));
  gtk_widget_class_bind_template_child(widget_class, DemoWindow, title);
  gtk_widget_class_bind_template_child(widget_class, DemoWindow, leaflet);
  gtk_widget_class_bind_template_child(widget_class, DemoWindow, dark_toggle);
  gtk_widget_class_bind_template_child(widget_class, DemoWindow, pause_toggle);
  gtk_widget_class_bind_template_child(widget_class, DemoWindow, look_button);
  gtk_widget_class_bind_template_child(widget_class, DemoWindow, page_list);
  gtk_widget_class_bind_template_child(widget_class, DemoWindow, stack);
  gtk_widget_class_bind_template_callback(widget_class, show_sidebar);
  gtk_widget_class_bind_template_callback(widget_class, apply_dark);
  gtk_widget_class_bind_template_callback(widget_class, show_content);
  gtk_widget_class_bind_template_callback(widget_class, show_selected_page);
}

static void
demo_window_init(DemoWindow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  g_object_bind_property(adw_style_manager_get_default(), "dark", self->dark_toggle, "active",
                         G_BINDING_SYNC_CREATE);
  demo_hero_share_look(self->look_button);
  gtk_list_box_set_header_func(self->page_list, update_section, NULL, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(PAGES); i++)
    gtk_list_box_append(self->page_list, new_sidebar_row(&PAGES[i]));
  /* A scrolled window would take these keys for itself, so they are caught on the way down. */
  app_add_shortcut(self, GTK_PHASE_CAPTURE, "<Control>Page_Up", "page.previous");
  app_add_shortcut(self, GTK_PHASE_CAPTURE, "<Control>Page_Down", "page.next");
  select_page(self, 0);
}

GtkWindow *
demo_window_new(GtkApplication *app)
{
  return g_object_new(DEMO_TYPE_WINDOW, "application", app, NULL);
}

void
demo_window_show_page(DemoWindow *self, const char *name)
{
  for (int i = 0; i < (int)G_N_ELEMENTS(PAGES); i++) {
    if (g_str_equal(PAGES[i].name, name))
      select_page(self, i);
  }
}

char **
demo_window_list_pages(void)
{
  char **names = g_new0(char *, G_N_ELEMENTS(PAGES) + 1);

  for (gsize i = 0; i < G_N_ELEMENTS(PAGES); i++)
    names[i] = g_strdup(PAGES[i].name);
  return names;
}
