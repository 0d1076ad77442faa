#include "choice.h"

#include "widgets.h"

/* A longer list gets a search entry. */
#define SHORT_LIST 15

/* A variant brings its series along, so one list serves for both. */
static char *
dup_variant_label(const char *name)
{
  g_autoptr(MienLook) look = mien_look_new(NULL);

  mien_look_set_variant(look, name, NULL);

  g_autofree char *series = demo_dup_label(MIEN_KIND_SERIES, mien_look_get_series(look));
  g_autofree char *variant = demo_dup_label(MIEN_KIND_VARIANT, name);

  return g_strdup_printf("%s: %s", series, variant);
}

static const char *
name_at(GtkDropDown *choice, guint position)
{
  GPtrArray *names = g_object_get_data(G_OBJECT(choice), "names");

  return names && position < names->len ? names->pdata[position] : NULL;
}

void
demo_choice_fill(GtkDropDown *choice, MienKind kind, gboolean optional)
{
  g_auto(GStrv) listed = demo_list_names(kind);
  g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);
  GtkExpression *text = gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string");
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

  if (optional) {
    g_ptr_array_add(names, NULL);
    gtk_string_list_append(labels, "None");
  }
  for (char **name = listed; *name; name++) {
    g_ptr_array_add(names, g_strdup(*name));
    gtk_string_list_take(labels, kind == MIEN_KIND_VARIANT ? dup_variant_label(*name)
                                                           : demo_dup_label(kind, *name));
  }
  g_object_set_data_full(G_OBJECT(choice), "names", names, (GDestroyNotify)g_ptr_array_unref);
  gtk_drop_down_set_expression(choice, text);
  gtk_drop_down_set_model(choice, G_LIST_MODEL(labels));
  gtk_drop_down_set_enable_search(choice, names->len > SHORT_LIST);
  gtk_expression_unref(text);
}

const char *
demo_choice_get_name(GtkDropDown *choice)
{
  return name_at(choice, gtk_drop_down_get_selected(choice));
}

static gboolean
name_to_position(GBinding *binding, const GValue *name, GValue *position, gpointer choice)
{
  guint count = g_list_model_get_n_items(gtk_drop_down_get_model(choice));

  for (guint i = 0; i < count; i++) {
    if (g_strcmp0(name_at(choice, i), g_value_get_string(name)) == 0) {
      g_value_set_uint(position, i);
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean
position_to_name(GBinding *binding, const GValue *position, GValue *name, gpointer choice)
{
  g_value_set_string(name, name_at(choice, g_value_get_uint(position)));
  return g_value_get_uint(position) != GTK_INVALID_LIST_POSITION;
}

void
demo_choice_bind(GtkDropDown *choice, gpointer object, const char *property)
{
  g_object_bind_property_full(object, property, choice, "selected",
                              G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE, name_to_position,
                              position_to_name, choice, NULL);
}
