#include <glib/gstdio.h>
#include <mien/mien-diff.h>
#include <mien/mien-goldens.h>

#include "base/error.h"
#include "base/file.h"

#define UPDATE_VARIABLE "MIEN_UPDATE_GOLDENS"

/**
 * MienGoldens:
 *
 * A folder of golden images, for use with any test framework.
 *
 * A missing golden fails. In update mode a missing or different golden is written and the check
 * still fails, so that no run that changed a golden passes by accident.
 */
struct _MienGoldens {
  GObject parent_instance;
  char *folder;
  char *failure_folder;
  guint tolerance;
  gboolean update;
};

G_DEFINE_FINAL_TYPE(MienGoldens, mien_goldens, G_TYPE_OBJECT)

static void
mien_goldens_finalize(GObject *object)
{
  MienGoldens *self = MIEN_GOLDENS(object);

  g_free(self->folder);
  g_free(self->failure_folder);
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
 * mien_goldens_set_update:
 * @self: a folder of goldens
 * @update: whether checks write the goldens that are missing or different
 *
 * Turns update mode on or off, whatever the environment says.
 */
void
mien_goldens_set_update(MienGoldens *self, gboolean update)
{
  g_return_if_fail(MIEN_IS_GOLDENS(self));

  self->update = update;
}

static gboolean
save_with_folder(const MienImage *image, const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname(path);

  return mien_file_make_folder(folder, error) && mien_image_save(image, path, error);
}

static gboolean
update(const char *path, const MienImage *actual, GError **error)
{
  g_autofree char *name = g_filename_display_name(path);

  return save_with_folder(actual, path, error) &&
         mien_fail(error, MIEN_ERROR_GOLDEN_UPDATED,
                   "%s: written; look at it, then run again without updating", name);
}

static gboolean
report_missing(const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name(path);

  return mien_fail(error, MIEN_ERROR_GOLDEN_MISSING,
                   "%s: no such golden; write it with " UPDATE_VARIABLE "=1", name);
}

static gboolean
report_difference(const char *path, const char *panels_path, const MienDiff *diff, GError **error)
{
  g_autofree char *name = g_filename_display_name(path);
  g_autofree char *panels_name = g_filename_display_name(panels_path);
  g_autofree char *summary = mien_diff_to_string(diff);
  g_autoptr(GError) unsaved = NULL;
  g_autoptr(MienImage) panels = mien_diff_render(diff, &unsaved);

  if (panels && save_with_folder(panels, panels_path, &unsaved))
    return mien_fail(error, MIEN_ERROR_GOLDEN_DIFFERS, "%s: %s; see %s", name, summary,
                     panels_name);
  return mien_fail(error, MIEN_ERROR_GOLDEN_DIFFERS, "%s: %s (%s)", name, summary,
                   unsaved->message);
}

/**
 * mien_goldens_check:
 * @self: a folder of goldens
 * @name: (type filename): the golden's path in the folder, without `.png`
 * @actual: the image to judge
 * @error: return location for an error
 *
 * Compares an image with its golden, as [struct@Diff] does. The error is
 * `MIEN_ERROR_GOLDEN_MISSING`, `MIEN_ERROR_GOLDEN_DIFFERS`, `MIEN_ERROR_GOLDEN_UPDATED`, or that
 * of a file that cannot be read or written.
 *
 * Returns: whether the golden was there and matches
 */
gboolean
mien_goldens_check(MienGoldens *self, const char *name, MienImage *actual, GError **error)
{
  g_return_val_if_fail(MIEN_IS_GOLDENS(self), FALSE);
  g_return_val_if_fail(name != NULL, FALSE);
  g_return_val_if_fail(actual != NULL, FALSE);

  const char *failure_folder = self->failure_folder ? self->failure_folder : self->folder;
  g_autofree char *path = g_strdup_printf("%s/%s.png", self->folder, name);
  g_autofree char *panels_path = g_strdup_printf("%s/%s.diff.png", failure_folder, name);
  g_autoptr(GError) unread = NULL;
  g_autoptr(MienImage) expected = mien_image_new_from_path(path, &unread);
  g_autoptr(MienDiff) diff = expected ? mien_diff_new(expected, actual, self->tolerance) : NULL;

  /* The picture of an earlier failure would only mislead. */
  (void)g_unlink(panels_path);

  if (diff && mien_diff_is_match(diff))
    return TRUE;
  if (self->update)
    return update(path, actual, error);
  if (diff)
    return report_difference(path, panels_path, diff, error);
  if (g_error_matches(unread, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    return report_missing(path, error);
  g_propagate_error(error, g_steal_pointer(&unread));
  return FALSE;
}
