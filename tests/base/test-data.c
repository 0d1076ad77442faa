#include "base/data.h"
#include "base/json-parse.h"
#include "base/root.h"
#include "support/support.h"

Test(data, every_file_of_faces_and_shapes_is_built_in)
{
  static const char *const folders[] = { "faces", "shapes" };
  g_autofree char *source = support_source_path(".");
  g_autoptr(MienRoot) root = mien_root_new(source, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS(folders); i++) {
    g_autoptr(GArray) entries = mien_root_scan(root, folders[i], NULL);

    cr_assert_gt(entries->len, 0);
    for (guint j = 0; j < entries->len; j++) {
      const char *path = g_array_index(entries, MienRootEntry, j).path;
      g_autoptr(GBytes) bytes = mien_data_lookup(path);

      cr_expect(bytes || !g_str_has_suffix(path, ".json"), "list %s in src/data.gresource.xml",
                path);
    }
  }
}

static guint entries_read;

static void
print_entry(MienJson json, const char *name, MienEntries *known, gpointer entry)
{
  *(char **)entry = mien_json_print(json.node);
  entries_read++;
}

static void
check_section(const char *path, MienJson section)
{
  static MienTable tables[64];
  static guint count;

  cr_assert_lt(count, G_N_ELEMENTS(tables));

  MienTable *table = &tables[count++];
  guint index = 0;

  *table = (MienTable)MIEN_TABLE(path, section.key, "entry", char *, print_entry);
  entries_read = 0;
  MIEN_JSON_FOREACH (member, mien_json_first_member(section)) {
    g_autofree char *expected = mien_json_print(member.node);

    cr_assert_str_eq(mien_table_names(table)[index], member.key);
    cr_assert_str_eq(*(char *const *)mien_table_entry(table, index), expected);
    cr_assert_eq(mien_table_find(table, member.key, NULL), mien_table_entry(table, index));
    cr_assert_eq(entries_read, ++index, "%s: %s", path, member.key);
  }
  cr_expect_null(mien_table_names(table)[index], "%s: %s", path, section.key);
}

Test(data, a_table_parses_each_entry_alone_and_once_as_the_whole_file_has_it)
{
  g_auto(GStrv) names = mien_data_list("faces/");
  guint sections = 0;

  for (char **name = names; *name; name++) {
    g_autofree char *path = g_strconcat("faces/", *name, ".json", NULL);
    g_autoptr(GBytes) file = mien_data_lookup(path);

    if (!file)
      continue;

    g_autoptr(MienJsonReader) reader = mien_data_open(path);
    MIEN_JSON_FOREACH (section, mien_json_first_member(mien_json_reader_root(reader))) {
      check_section(path, section);
      sections++;
    }
  }
  cr_expect_gt(sections, 20);
}
