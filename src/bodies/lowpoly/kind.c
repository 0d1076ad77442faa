#include "bodies/kind.h"

#include <string.h>

#include "base/file.h"
#include "base/json-format.h"
#include "base/limit.h"
#include "bodies/export.h"
#include "bodies/lowpoly/body.h"
#include "bodies/lowpoly/spec.h"

static gboolean
probe(const MienRoot *root, const char *path)
{
  if (mien_path_has_ending(path, ".py") || mien_path_has_ending(path, ".spec.json"))
    return TRUE;
  if (!mien_path_has_ending(path, ".json") || g_ascii_strcasecmp(path, MIEN_PACKAGE_RECORD) == 0)
    return FALSE;

  g_autoptr(GBytes) bytes = mien_root_probe(root, path, MIEN_MAX_SPEC_BYTES);
#ifdef WITHOUT_LOWPOLY
  return bytes && mien_format_of_bytes(bytes, MIEN_FORMAT_RECORD) == MIEN_FORMAT_SPEC;
#else
  return bytes && mien_spec_recognize(bytes);
#endif
}

#ifndef WITHOUT_LOWPOLY
static void
take_finding(MienSeverity severity, const char *code, GError *error, gpointer data)
{
  const MienLoader *loader = data;
  g_autofree char *source = mien_root_locate(loader->root, loader->asset->path);

  mien_findings_take(loader->findings, severity, code, source, error);
}

static gpointer
load(MienLoader *loader)
{
  MienAsset *asset = loader->asset;
  g_autoptr(GBytes) bytes =
      mien_loader_read(loader, asset->path, MIEN_MAX_SPEC_BYTES, MIEN_SEVERITY_ERROR);
  g_autofree char *source = mien_root_locate(loader->root, asset->path);
  MienSpecOptions options = { .report = take_finding, .data = loader };
  MienSkinnedMesh *mesh = bytes ? mien_spec_build(bytes, source, &options, NULL) : NULL;

  /* "knight.spec.py" has the id "knight". */
  if (strlen(asset->id) > strlen(".spec") && mien_path_has_ending(asset->id, ".spec"))
    *strrchr(asset->id, '.') = '\0';
  asset->name = mesh ? g_strdup(mesh->name) : NULL;
  return mesh;
}
#endif

const MienBodyKind mien_lowpoly_kind = {
  .name = "lowpoly",
  .noun = "low-poly character",
  .feature = "lowpoly",
  .capabilities = MIEN_BODY_USES_LOOK | MIEN_BODY_USES_FACE,
  .probe = probe,
#ifndef WITHOUT_LOWPOLY
  .load = load,
  .free = (GDestroyNotify)mien_skinned_mesh_unref,
  .instantiate = (MienInstantiateFunc)mien_lowpoly_body_new,
#endif
};
