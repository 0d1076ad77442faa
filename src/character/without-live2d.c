/* Stands in for live2d/ under -Dlive2d=disabled. Models are still found, so as to be refused. */
#include "base/error.h"
#include "base/findings.h"
#include "bodies/live2d/body.h"
#include "bodies/live2d/model-files.h"

MienModelFiles *
mien_model_files_read(const MienRoot *root, const char *path, MienTextureUse use,
                      GCancellable *cancellable)
{
  MienModelFiles *files = mien_model_files_new(path);
  g_autofree char *source = mien_root_locate(root, path);

  mien_findings_take(files->findings, MIEN_SEVERITY_ERROR, "unsupported-body", source,
                     mien_error_new_unsupported(source, "Live2D models", "live2d"));
  return files;
}

/* The rest take a model, and there never is one. */

MienModel *
mien_model_ref(MienModel *model)
{
  g_assert_not_reached();
}

void
mien_model_unref(MienModel *model)
{
  g_assert_not_reached();
}

gboolean
mien_model_shows_clip(const MienModel *model, const MienClip *clip)
{
  g_assert_not_reached();
}

gboolean
mien_model_shows_expression(const MienModel *model, const MienExpression *expression)
{
  g_assert_not_reached();
}

MienBody *
mien_live2d_body_new(MienModel *model, MienDisplay display)
{
  g_assert_not_reached();
}
