#include <sys/stat.h>
#include <unistd.h>

#include "base/root.h"
#include "support/support.h"

static SupportFolder *folder;
static MienRoot *root;

/* The folder outside has a name that starts like the root's. */
static void
set_up(void)
{
  folder = support_folder_new();
  cr_assert_eq(chdir(folder), 0);
  cr_assert_eq(g_mkdir_with_parents("root/Art", 0777) | g_mkdir_with_parents("root2", 0777), 0);
  assert_ok(g_file_set_contents("root/Art/Été.txt", "summer", -1, &error));
  assert_ok(g_file_set_contents("root/.hidden", "", -1, &error));
  assert_ok(g_file_set_contents("root2/other.txt", "other", -1, &error));
  cr_assert_eq(symlink("../root2", "root/out") | symlink("Art/Été.txt", "root/in"), 0);
  cr_assert_eq(symlink("..", "root/Art/up") | mkfifo("root/pipe", 0600), 0);
  assert_ok(root = mien_root_new("root", &error));
}

static void
tear_down(void)
{
  mien_root_free(root);
  cr_assert_eq(unlink("root/out") | unlink("root/Art/up") | chdir("/"), 0);
  support_folder_free(folder);
}

TestSuite(root, .init = set_up, .fini = tear_down);

Test(root, tells_kinds_of_path_apart)
{
  static const struct {
    const char *from, *written;
    MienPathKind kind;
    const char *found;
  } CASES[] = {
    { NULL, ".\\art\\éTÉ.TXT", MIEN_PATH_FILE, "Art/Été.txt" },
    { "Art/model.json", "../in", MIEN_PATH_FILE, "in" },
    { NULL, "ART/", MIEN_PATH_FOLDER, "Art" },
    { NULL, "in/more", MIEN_PATH_ABSENT, NULL },
    { NULL, "pipe", MIEN_PATH_SPECIAL, NULL },
    { NULL, "/Art", MIEN_PATH_ABSOLUTE, NULL },
    { NULL, "C:\\Art", MIEN_PATH_ABSOLUTE, NULL },
    { NULL, "file:///Art", MIEN_PATH_ABSOLUTE, NULL },
    { "Art/model.json", "../../root/in", MIEN_PATH_CLIMBS_OUT, NULL },
    { NULL, "OUT/other.txt", MIEN_PATH_LINKS_OUT, NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_autofree char *found = NULL;
    MienPathKind kind = mien_root_resolve(root, CASES[i].from, CASES[i].written, &found);

    cr_assert(kind == CASES[i].kind && g_strcmp0(found, CASES[i].found) == 0, "%s",
              CASES[i].written);
  }
}

Test(root, reads_only_regular_files_inside)
{
  assert_fails(mien_root_read(root, "pipe", 99, &error), MIEN_ERROR_INVALID_DATA, "not a regular");
  assert_fails(mien_root_read(root, "out/other.txt", 99, &error), MIEN_ERROR_INVALID_DATA, "link");
  assert_fails(mien_root_read(root, "in", 5, &error), MIEN_ERROR_LIMIT, "5 bytes");
}

Test(root, scans_in_order_without_leaving_or_looping)
{
  g_autoptr(GArray) entries = mien_root_scan(root, "", NULL);
  g_autoptr(GString) paths = g_string_new(NULL);

  for (guint i = 0; i < entries->len; i++)
    g_string_append_printf(paths, "%s ", g_array_index(entries, MienRootEntry, i).path);
  cr_assert_str_eq(paths->str, "Art/Été.txt in out pipe ");
}

Test(root, scans_eight_levels_and_no_more)
{
  cr_assert_eq(g_mkdir_with_parents("root/1/2/3/4/5/6/7/8/9", 0777), 0);

  g_autoptr(GArray) entries = mien_root_scan(root, "1", NULL);
  cr_assert_not_null(entries);
  assert_fails(mien_root_scan(root, "", &error), MIEN_ERROR_LIMIT, "8 levels");
}
