#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/file.h"
#include "support/support.h"

/* Each test is its own process, and runs in an empty folder. */
static SupportFolder *folder;

static void
enter_folder(void)
{
  folder = support_folder_new();
  cr_assert_eq(g_chdir(folder), 0);
  umask(022);
}

static void
leave_folder(void)
{
  g_clear_pointer(&folder, support_folder_free);
}

TestSuite(file, .init = enter_folder, .fini = leave_folder);

static gboolean
write_text(const char *path, const char *text, GError **error)
{
  g_autoptr(GBytes) bytes = support_bytes(text);

  return mien_file_write(path, bytes, error);
}

static gboolean
holds(const char *path, const char *text)
{
  g_autoptr(GBytes) expected = support_bytes(text);
  g_autoptr(GBytes) bytes = mien_file_read(path, G_MAXINT, NULL);

  return bytes && g_bytes_equal(bytes, expected);
}

static mode_t
mode_of(const char *path)
{
  GStatBuf status;

  cr_assert_eq(g_lstat(path, &status), 0, "%s", path);
  return status.st_mode;
}

static int
count_files(void)
{
  g_autoptr(GDir) entries = g_dir_open(".", 0, NULL);
  int count = 0;

  while (g_dir_read_name(entries))
    count++;
  return count;
}

Test(file, what_is_written_is_read_back)
{
  g_autofree char *large = g_strnfill(200000, 'x');
  const char *texts[] = { "one", large, "" };

  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    assert_ok(write_text("a", texts[i], &error));
    cr_expect(holds("a", texts[i]));
  }
  cr_expect_eq(count_files(), 1);
  cr_expect_eq(mode_of("a") & 0777, 0644);
}

Test(file, permissions_are_kept_whatever_the_umask)
{
  static const mode_t modes[] = { 0600, 0664, 0777 };

  assert_ok(write_text("a", "old", &error));
  for (gsize i = 0; i < G_N_ELEMENTS(modes); i++) {
    cr_assert_eq(g_chmod("a", modes[i]), 0);
    assert_ok(write_text("a", "new", &error));
    cr_expect_eq(mode_of("a") & 0777, modes[i]);
  }
}

Test(file, links_are_written_through_even_before_their_target_exists)
{
  g_autofree char *absolute = g_build_filename(folder, "in", "inner", NULL);

  assert_ok(mien_file_make_folder("in", &error));
  cr_assert_eq(symlink(absolute, "outer"), 0);
  cr_assert_eq(symlink("target", "in/inner"), 0);

  assert_ok(write_text("outer", "first", &error));
  cr_expect(holds("in/target", "first"));
  assert_ok(write_text("outer", "second", &error));
  cr_expect(holds("in/target", "second"));
  cr_expect(S_ISLNK(mode_of("outer")) && S_ISLNK(mode_of("in/inner")));
}

Test(file, an_open_file_with_no_name_is_written_in_place)
{
  int descriptor = g_creat("a", 0600);
  g_autofree char *path = g_strdup_printf("/dev/fd/%d", descriptor);

  cr_assert_eq(g_unlink("a"), 0);
  assert_ok(write_text(path, "x", &error));
  cr_expect_eq(lseek(descriptor, 0, SEEK_END), 1);
  cr_expect_eq(count_files(), 0);
}

Test(file, a_loop_of_links_is_an_error)
{
  cr_assert_eq(symlink("a", "a"), 0);
  assert_fails_in(write_text("a", "x", &error), G_FILE_ERROR, G_FILE_ERROR_LOOP, "a: cannot write");
  cr_expect(S_ISLNK(mode_of("a")));
}

Test(file, errors_name_the_file_and_the_cause)
{
  assert_fails_in(write_text("no/a", "x", &error), G_FILE_ERROR, G_FILE_ERROR_NOENT,
                  "no/a: cannot write: No such file or directory");
  assert_fails_in(write_text(".", "x", &error), G_FILE_ERROR, G_FILE_ERROR_ISDIR,
                  ".: cannot write: Is a directory");
  assert_fails_in(mien_file_read("a", 9, &error), G_FILE_ERROR, G_FILE_ERROR_NOENT,
                  "a: cannot read: No such file or directory");
  assert_fails_in(mien_file_read(".", G_MAXINT, &error), G_FILE_ERROR, G_FILE_ERROR_ISDIR,
                  ".: cannot read: Is a directory");
  cr_expect_eq(count_files(), 0);

  assert_ok(write_text("a", "x", &error));
  assert_fails_in(mien_file_make_folder("a/b", &error), G_FILE_ERROR, G_FILE_ERROR_NOTDIR,
                  "a/b: cannot make the folder");
}

Test(file, a_full_device_is_reported_and_stays_a_device)
{
  if (!g_file_test("/dev/full", G_FILE_TEST_EXISTS))
    cr_skip_test("there is no /dev/full");

  assert_fails_in(write_text("/dev/full", "x", &error), G_FILE_ERROR, G_FILE_ERROR_NOSPC,
                  "/dev/full: cannot write: No space left on device");
  cr_expect(S_ISCHR(mode_of("/dev/full")));
}

Test(file, a_full_disk_leaves_the_old_file_whole_and_nothing_else)
{
  g_autofree char *large = g_strnfill(100000, 'x');
  g_autoptr(GError) over_old = NULL;
  g_autoptr(GError) as_new = NULL;
  struct rlimit usual;

  assert_ok(write_text("old", "whole", &error));
  cr_assert_neq(signal(SIGXFSZ, SIG_IGN), SIG_ERR);
  cr_assert_eq(getrlimit(RLIMIT_FSIZE, &usual), 0);
  cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 1000, usual.rlim_max }), 0);
  gboolean written = write_text("old", large, &over_old) || write_text("new", large, &as_new);
  cr_assert_eq(setrlimit(RLIMIT_FSIZE, &usual), 0);

  cr_assert_not(written);
  cr_expect_str_eq(over_old->message, "old: cannot write: File too large");
  cr_expect_str_eq(as_new->message, "new: cannot write: File too large");
  cr_expect(holds("old", "whole"));
  cr_expect_eq(count_files(), 1);
}

Test(file, reading_stops_at_the_limit)
{
  g_autoptr(GBytes) bytes = NULL;

  assert_ok(write_text("a", "12345", &error));
  assert_ok(bytes = mien_file_read("a", 5, &error));
  assert_fails(mien_file_read("a", 4, &error), MIEN_ERROR_LIMIT, "a: over the limit of 4 bytes");
  assert_fails(mien_file_read("/dev/zero", 1 << 20, &error), MIEN_ERROR_LIMIT,
               "/dev/zero: over the limit of 1 MiB");
}
