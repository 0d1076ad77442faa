#include "animation/script.h"
#include "base/file-type.h"
#include "base/file.h"
#include "base/findings.h"
#include "base/json-format.h"
#include "base/limit.h"
#include "base/root.h"
#include "cli/shape-file.h"
#include "cli/warnings.h"
#include "director/pack.h"
#include "face/cast.h"
#include "package/package.h"
#include "svg/svg.h"

/* Catalog files and packs stay loaded, for the files after them that use their names. */
typedef struct {
  MienFindings *findings;
  MienCatalog *catalog;
  MienCharacter *character;
} Check;

/* Takes the error, which may be NULL. */
static void
take_error(const Check *check, const char *path, GError *error)
{
  if (error)
    mien_findings_take(check->findings, MIEN_SEVERITY_ERROR,
                       g_error_matches(error, MIEN_ERROR, MIEN_ERROR_LIMIT) ? "oversized-asset"
                                                                            : "malformed-asset",
                       path, error);
}

static void
check_pack(const Check *check, const char *folder)
{
  GError *error = NULL;
  g_autoptr(MienPack) pack = mien_pack_new_from_path(folder, &error);

  take_error(check, folder, error);
  if (!pack)
    return;
  for (guint i = 0; i < pack->warnings->len; i++)
    mien_findings_take(
        check->findings, MIEN_SEVERITY_WARNING, "odd-asset", folder,
        g_error_new_literal(MIEN_ERROR, MIEN_ERROR_INVALID_DATA, pack->warnings->pdata[i]));
  mien_character_add_pack(check->character, pack);
}

static gboolean
has_file(const MienRoot *root, const char *name)
{
  return root && mien_root_resolve(root, NULL, name, NULL) == MIEN_PATH_FILE;
}

/* A pack of flavors needs neither of a pack's two files, so only reading it can tell. */
static gboolean
is_pack(const char *folder)
{
  g_autoptr(MienRoot) root = mien_root_new(folder, NULL);

  if (has_file(root, MIEN_PACKAGE_RECORD))
    return FALSE;
  if (has_file(root, MIEN_PACK_LIST) || has_file(root, MIEN_PACK_MANIFEST))
    return TRUE;

  g_autoptr(MienPack) pack = mien_pack_new_from_path(folder, NULL);
  return pack != NULL;
}

/* Returns FALSE for a format that only a package's reader knows. */
static gboolean
check_contents(const Check *check, const char *path, GBytes *bytes, MienFormat format)
{
  g_autofree char *name = g_filename_display_name(path);
  G_GNUC_UNUSED g_autoptr(MienScript) script = NULL;
  g_autoptr(MienClip) clip = NULL;
  g_autoptr(MienExpression) expression = NULL;
  GError *error = NULL;

  if (mien_svg_is_path(path))
    g_free(cli_shape_load(check->catalog, path, check->findings, &error));
  else if (format == MIEN_FORMAT_SHAPE || format == MIEN_FORMAT_PRESETS ||
           format == MIEN_FORMAT_ENTRIES)
    mien_catalog_load(check->catalog, path, &error);
  else if (format == MIEN_FORMAT_CAST)
    mien_catalog_load_cast_with(check->catalog, path, cli_shape_convert, check->findings, &error);
  else if (format == MIEN_FORMAT_SCRIPT)
    script = mien_script_read(bytes, path, check->character, &error);
  else if (format == MIEN_FORMAT_CLIP)
    clip = mien_clip_read(bytes, path, &error);
  else if (format == MIEN_FORMAT_EXPRESSION)
    expression = mien_expression_read(bytes, path, &error);
  else
    return FALSE;

  const char *flaw = clip ? clip->flaw : expression ? expression->flaw : NULL;
  if (flaw)
    mien_findings_take(check->findings, MIEN_SEVERITY_WARNING, "odd-asset", path,
                       g_error_new(MIEN_ERROR, MIEN_ERROR_INVALID_DATA, "%s: %s", name, flaw));
  take_error(check, path, error);
  return TRUE;
}

/* Returns FALSE likewise. */
static gboolean
check_file(const Check *check, const char *path)
{
  g_autofree char *name = g_path_get_basename(path);
  g_autofree char *folder = g_path_get_dirname(path);

  if (g_ascii_strcasecmp(name, MIEN_PACKAGE_RECORD) == 0 || mien_path_is_archive(name))
    return FALSE;
  if (g_ascii_strcasecmp(name, MIEN_PACK_LIST) == 0 ||
      g_ascii_strcasecmp(name, MIEN_PACK_MANIFEST) == 0) {
    check_pack(check, folder);
    return TRUE;
  }
  if (mien_svg_is_path(path))
    return check_contents(check, path, NULL, MIEN_FORMAT_SHAPE);

  g_autoptr(GBytes) bytes = mien_file_read(path, MIEN_MAX_TEXT_BYTES, NULL);
  if (!bytes)
    return FALSE;
  return check_contents(check, path, bytes,
                        mien_path_has_ending(path, ".mtn")
                            ? MIEN_FORMAT_CLIP
                            : mien_format_of_bytes(bytes, MIEN_FORMAT_MANIFEST));
}

static MienFindings *
check_paths(char **paths)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_autoptr(MienLook) look = mien_look_new(catalog);
  g_autoptr(MienCharacter) character = mien_character_new(look);
  g_autoptr(GPtrArray) packages = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  g_autoptr(MienRegistry) registry = mien_registry_new();
  const Check check = { mien_findings_new(), catalog, character };

  for (; *paths; paths++) {
    if (g_file_test(*paths, G_FILE_TEST_IS_DIR) && is_pack(*paths))
      check_pack(&check, *paths);
    else if (!g_file_test(*paths, G_FILE_TEST_IS_REGULAR) || !check_file(&check, *paths))
      g_ptr_array_add(packages, *paths);
  }

  g_autoptr(MienFindings) of_packages =
      mien_registry_validate(registry, (const char *const *)packages->pdata);
  mien_findings_add_all(check.findings, of_packages);
  return check.findings;
}

gboolean
cli_validate(char **arguments, GError **error)
{
  g_autoptr(GOptionContext) context = cli_context_new(
      "PATH...", "Prints what is wrong with packages, models or any other files that Mien reads.",
      (GOptionEntry[]){ G_OPTION_ENTRY_NULL });
  g_auto(GStrv) paths = cli_parse(context, arguments, G_MAXUINT, error);

  if (!paths)
    return FALSE;
  if (!paths[0])
    return cli_fail_usage(error, "give the folder of a package, or a file");

  g_autoptr(MienFindings) findings = check_paths(paths);
  return cli_print_findings(cJSON_CreateObject(), findings, error);
}
