/* Built-in entries are parsed only when they are used, so nothing else would find a broken one. */
#include "face/builtin-shapes.h"
#include "face/effect.h"
#include "face/inks.h"
#include "face/nose.h"
#include "face/state.h"
#include "support/support.h"

#define THREADS 4

static MienTable *const TABLES[] = {
  &mien_states_table,      &mien_emotions_table, &mien_eyes_table,       &mien_props_table,
  &mien_signs_table,       &mien_effects_table,  &mien_belts_table,      &mien_coats_table,
  &mien_accessories_table, &mien_families_table, &mien_eye_styles_table, &mien_noses_table,
  &mien_rest_mouths_table, &mien_mouths_table,
};

static gpointer
load_everything(gpointer unused)
{
  GPtrArray *entries = g_ptr_array_new();

  for (gsize i = 0; i < G_N_ELEMENTS(TABLES); i++) {
    for (guint j = 0; mien_table_names(TABLES[i])[j]; j++)
      g_ptr_array_add(entries, (gpointer)mien_table_entry(TABLES[i], j));
  }
  for (guint i = 0; mien_builtin_shape_names()[i]; i++)
    g_ptr_array_add(entries, mien_builtin_shape(i));
  return entries;
}

Test(tables, threads_that_load_every_entry_at_once_get_the_same_ones)
{
  GThread *threads[THREADS];

  for (int i = 0; i < THREADS; i++)
    threads[i] = g_thread_new("loader", load_everything, NULL);

  g_autoptr(GPtrArray) ours = load_everything(NULL);
  for (int i = 0; i < THREADS; i++) {
    g_autoptr(GPtrArray) theirs = g_thread_join(threads[i]);

    cr_assert_eq(theirs->len, ours->len);
    cr_expect_arr_eq(theirs->pdata, ours->pdata, ours->len * sizeof(gpointer));
  }
}

Test(tables, a_dealt_color_has_the_inks_of_the_same_color_by_name)
{
  for (int i = 0; i < 400; i++) {
    g_autofree char *traits = g_strdup_printf("key=k%d outfit=%s", i, i % 3 ? "false" : "true");
    g_autoptr(MienLook) look = support_look(traits);
    g_autofree char *color = g_strdup(mien_look_get_color(look));
    MienTheme theme = i % 2 ? MIEN_THEME_DARK : MIEN_THEME_LIGHT;
    MienInks kept = mien_inks_new(look, theme, FALSE);

    cr_assert(mien_look_set_color(look, color, NULL));
    cr_assert_lt(mien_look_dealt_color(look), 0);

    MienInks mixed = mien_inks_new(look, theme, FALSE);
    cr_assert_arr_eq(&kept, &mixed, sizeof kept, "%s", traits);
  }
}
