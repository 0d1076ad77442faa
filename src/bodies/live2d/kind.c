#include "bodies/live2d/body.h"
#include "bodies/live2d/model-files.h"
#include "bodies/live2d/model-find.h"

#ifndef WITHOUT_LIVE2D
static MienBody *
instantiate(gpointer data, MienDisplay display)
{
  return mien_live2d_body_new(((MienModelFiles *)data)->model, display);
}
#endif

const MienBodyKind mien_live2d_kind = {
  .name = "live2d-cubism",
  .noun = "Live2D model",
  .feature = "live2d",
  .capabilities = MIEN_BODY_LISTS_CLIPS,
  .probe = mien_model_is_entry,
  .search = mien_model_search,
#ifndef WITHOUT_LIVE2D
  .load = mien_model_files_load,
  .free = mien_model_files_free,
  .instantiate = instantiate,
  .is_current = mien_model_files_are_current,
  .suggest_record = mien_model_suggest_record,
  .import = mien_model_import,
#endif
};
