#include "base/data.h"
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
