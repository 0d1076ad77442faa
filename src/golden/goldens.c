#include "golden/goldens.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limit.h"
#include "formats/png-file.h"
#include "golden/diff.h"

#define UPDATE_VARIABLE "MIEN_UPDATE_GOLDENS"

/**
 * MienGoldens:
 *
 * A folder of golden images, for use with any test framework.
 *
 * A missing golden fails. In update mode a check writes a missing or different golden and passes,
 * so that one run renews them all. [method@Goldens.finish] then fails that run.
 *
 * Where the environment has `CI`, as most CI services set it, no golden is ever written.
 */
struct _MienGoldens {
  GObject parent_instance;
  char *folder;
  char *failure_folder;
  guint tolerance;
  guint max_pixels;
  gboolean update;
  GPtrArray *written; /* display names, since the last finish */
};

G_DEFINE_FINAL_TYPE(MienGoldens, mien_goldens, G_TYPE_OBJECT)

static void
mien_goldens_finalize(GObject *object)
{
  MienGoldens *self = MIEN_GOLDENS(object);

  g_free(self->folder);
  g_free(self->failure_folder);
  g_ptr_array_unref(self->written);
  G_OBJECT_CLASS(mien_goldens_parent_class)->finalize(object);
}

static void
mien_goldens_class_init(MienGoldensClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = mien_goldens_finalize;
}

static void
mien_goldens_init(MienGoldens *self)
{
  self->folder = g_strdup(".");
  self->tolerance = MIEN_DEFAULT_TOLERANCE;
  self->update = g_strcmp0(g_getenv(UPDATE_VARIABLE), "1") == 0;
  self->written = g_ptr_array_new_null_terminated(0, g_free, TRUE);
}

/**
 * mien_goldens_new:
 * @folder: (type filename): where the golden images are
 *
 * Opens a folder of golden images. It starts in update mode if the environment has
 * `MIEN_UPDATE_GOLDENS=1`.
 *
 * Returns: (transfer full): the goldens
 */
MienGoldens *
mien_goldens_new(const char *folder)
{
  g_return_val_if_fail(folder != NULL, NULL);

  MienGoldens *self = g_object_new(MIEN_TYPE_GOLDENS, NULL);

  g_free(self->folder);
  self->folder = g_strdup(folder);
  return self;
}

/**
 * mien_goldens_set_failure_folder:
 * @self: a folder of goldens
 * @folder: (type filename) (nullable): where to leave pictures of failures
 *
 * Sets where a failed check writes `NAME.diff.png`, the panels of [method@Diff.render]. By
 * default that is beside the golden.
 */
void
mien_goldens_set_failure_folder(MienGoldens *self, const char *folder)
{
  g_return_if_fail(MIEN_IS_GOLDENS(self));

  g_free(self->failure_folder);
  self->failure_folder = g_strdup(folder);
}

/**
 * mien_goldens_set_tolerance:
 * @self: a folder of goldens
 * @tolerance: how far a channel may be off, out of 255
 *
 * Replaces [const@DEFAULT_TOLERANCE].
 */
void
mien_goldens_set_tolerance(MienGoldens *self, guint tolerance)
{
  g_return_if_fail(MIEN_IS_GOLDENS(self));

  self->tolerance = tolerance;
}

/**
 * mien_goldens_set_max_pixels:
 * @self: a folder of goldens
 * @max_pixels: how many pixels of an image may be off by more than the tolerance
 *
 * Allows some pixels to differ. By default none may. An image of another size always fails.
 *
 * Since: 1.1
 */
void
mien_goldens_set_max_pixels(MienGoldens *self, guint max_pixels)
{
  g_return_if_fail(MIEN_IS_GOLDENS(self));

  self->max_pixels = max_pixels;
}

/**
 * mien_goldens_set_update:
 * @self: a folder of goldens
 * @update: whether checks write the goldens that are missing or different
 *
 * Turns update mode on or off, whatever `MIEN_UPDATE_GOLDENS` says.
 */
void
mien_goldens_set_update(MienGoldens *self, gboolean update)
{
  g_return_if_fail(MIEN_IS_GOLDENS(self));

  self->update = update;
}

gboolean
mien_goldens_allow_update(GError **error)
{
  const char *ci = g_getenv("CI");

  return !ci || g_strv_contains((const char *const[]){ "", "0", "false", NULL }, ci) ||
         mien_fail(error, MIEN_ERROR_INVALID_VALUE, "goldens are not updated while CI is set");
}

static gboolean
write_png(const char *path, GBytes *contents, GError **error)
{
  g_autofree char *folder = g_path_get_dirname(path);

  return mien_file_make_folder(folder, error) && mien_file_write(path, contents, error);
}

/* A golden may have such a name too, so this looks at the pixels. */
gboolean
mien_goldens_is_panels(const char *path)
{
  if (!g_str_has_suffix(path, MIEN_PANELS_SUFFIX))
    return FALSE;

  g_autoptr(GBytes) png =
      mien_file_read_full(path, path, MIEN_MAX_IMAGE_FILE_BYTES, MIEN_READ_PROBE, NULL);
  g_autoptr(MienImage) image = png ? mien_png_decode(png, path, NULL) : NULL;
  return image && mien_image_is_diff_panels(image);
}

gboolean
mien_goldens_list(const char *top, const char *relative, GPtrArray *names, GError **error)
{
  g_autofree char *folder = g_build_filename(top, relative, NULL);
  g_autoptr(GDir) entries = g_dir_open(folder, 0, error);

  if (!entries)
    return FALSE;
  for (const char *entry; (entry = g_dir_read_name(entries));) {
    g_autofree char *name = g_build_filename(relative, entry, NULL);
    g_autofree char *path = g_build_filename(folder, entry, NULL);
    GStatBuf status = { 0 };

    if (*entry == '.')
      continue;
    /* A broken link is listed, to fail when it is read. A loop of links ends here, with ELOOP. */
    if (g_stat(path, &status) != 0 && errno != ENOENT)
      return mien_file_fail("read", path, errno, error);
    if (!S_ISDIR(status.st_mode))
      g_ptr_array_add(names, g_steal_pointer(&name));
    else if (!mien_goldens_list(top, name, names, error))
      return FALSE;
  }
  return TRUE;
}

void
mien_goldens_remove_panels(const char *path)
{
  if (mien_goldens_is_panels(path))
    (void)g_unlink(path);
}

void
mien_goldens_remove_all_panels(const char *folder)
{
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

  mien_goldens_list(folder, "", names, NULL);
  for (guint i = 0; i < names->len; i++) {
    g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);

    mien_goldens_remove_panels(path);
  }
}

static const char *
get_failure_folder(const MienGoldens *self)
{
  return self->failure_folder ? self->failure_folder : self->folder;
}

static gboolean
update(MienGoldens *self, const char *path, const MienImage *actual, GError **error)
{
  g_autofree char *name = g_filename_display_name(path);
  g_autoptr(GBytes) png =
      actual->apng ? g_bytes_ref(actual->apng) : mien_image_encode(actual, error);

  if (!png || !write_png(path, png, error))
    return FALSE;
  g_message("wrote %s", name);
  g_ptr_array_add(self->written, g_steal_pointer(&name));
  return TRUE;
}

static gboolean
write_panels(const MienDiff *diff, const char *path, GError **error)
{
  /* Old panels are gone by now, so this is somebody's file. */
  if (g_file_test(path, G_FILE_TEST_EXISTS))
    return mien_file_fail("write the difference", path, EEXIST, error);

  g_autoptr(MienImage) panels = mien_diff_render(diff, error);
  g_autoptr(GBytes) png = panels ? mien_image_encode(panels, error) : NULL;
  return png && write_png(path, png, error);
}

static gboolean
report_difference(const char *path, const char *panels_path, const MienDiff *diff, GError **error)
{
  g_autofree char *name = g_filename_display_name(path);
  g_autofree char *panels_name = g_filename_display_name(panels_path);
  g_autofree char *summary = mien_diff_to_string(diff);
  g_autoptr(GError) unsaved = NULL;

  if (diff->pixel_count == 0)
    return mien_fail(error, MIEN_ERROR_GOLDEN_DIFFERS, "%s: %s", name, summary);
  if (write_panels(diff, panels_path, &unsaved))
    return mien_fail(error, MIEN_ERROR_GOLDEN_DIFFERS, "%s: %s; see %s", name, summary,
                     panels_name);
  return mien_fail(error, MIEN_ERROR_GOLDEN_DIFFERS, "%s: %s (%s)", name, summary,
                   unsaved->message);
}

static gboolean
report_unread(const char *path, const GError *unread, GError **error)
{
  g_autofree char *name = g_filename_display_name(path);

  if (g_error_matches(unread, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    return mien_fail(error, MIEN_ERROR_GOLDEN_MISSING,
                     "%s: no such golden; write it with " UPDATE_VARIABLE "=1", name);
  g_propagate_error(error, g_error_copy(unread));
  return FALSE;
}

/**
 * mien_goldens_check:
 * @self: a folder of goldens
 * @name: (type filename): the golden's path in the folder, without `.png`
 * @actual: the image to judge
 * @error: return location for an error
 *
 * Compares an image with its golden, as [struct@Diff] does. The error is
 * `MIEN_ERROR_GOLDEN_MISSING`, `MIEN_ERROR_GOLDEN_DIFFERS`, or that of a file that cannot be read
 * or written.
 *
 * Returns: whether the golden matches, or was written in update mode
 */
gboolean
mien_goldens_check(MienGoldens *self, const char *name, MienImage *actual, GError **error)
{
  g_return_val_if_fail(MIEN_IS_GOLDENS(self), FALSE);
  g_return_val_if_fail(name != NULL, FALSE);
  g_return_val_if_fail(actual != NULL, FALSE);

  g_autofree char *path = g_strdup_printf("%s/%s.png", self->folder, name);
  g_autofree char *panels_path =
      g_strdup_printf("%s/%s" MIEN_PANELS_SUFFIX, get_failure_folder(self), name);
  g_autoptr(GError) unread = NULL;
  g_autoptr(GError) refusal = NULL;
  g_autoptr(GBytes) png = mien_file_read(path, MIEN_MAX_IMAGE_FILE_BYTES, &unread);
  g_autofree char *shown = g_filename_display_name(path);
  g_autoptr(MienImage) expected = png ? mien_png_decode(png, shown, &unread) : NULL;
  g_autoptr(MienDiff) diff = expected ? mien_diff_new(expected, actual, self->tolerance) : NULL;

  /* The picture of an earlier failure would only mislead. */
  mien_goldens_remove_panels(panels_path);

  if (diff && mien_diff_is_within(diff, self->max_pixels))
    return TRUE;
  if (self->update && mien_goldens_allow_update(&refusal))
    return update(self, path, actual, error);

  if (diff)
    report_difference(path, panels_path, diff, error);
  else
    report_unread(path, unread, error);
  if (refusal)
    g_prefix_error(error, "%s: ", refusal->message);
  return FALSE;
}

/**
 * mien_goldens_finish:
 * @self: a folder of goldens
 * @error: return location for an error
 *
 * Ends a run of checks. If they wrote any goldens, it fails with `MIEN_ERROR_GOLDEN_UPDATED`, whose
 * message names them all. Call it once, after the last test.
 *
 * In update mode it also removes the `NAME.diff.png` panels of checks that no longer run.
 *
 * Returns: whether no golden was written
 *
 * Since: 1.1
 */
gboolean
mien_goldens_finish(MienGoldens *self, GError **error)
{
  g_return_val_if_fail(MIEN_IS_GOLDENS(self), FALSE);

  if (self->update && mien_goldens_allow_update(NULL))
    mien_goldens_remove_all_panels(get_failure_folder(self));
  if (self->written->len == 0)
    return TRUE;

  g_autofree char *names = g_strjoinv(", ", (char **)self->written->pdata);
  g_ptr_array_set_size(self->written, 0);
  return mien_fail(error, MIEN_ERROR_GOLDEN_UPDATED,
                   "wrote %s; look at each, then run again without updating", names);
}
