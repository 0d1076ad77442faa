#include <string.h>

#include "base/file.h"
#include "base/findings.h"
#include "base/limit.h"
#include "base/transaction.h"
#include "bodies/lowpoly/glb.h"
#include "bodies/lowpoly/spec.h"
#include "cli/mesh-new.h"
#include "cli/warnings.h"

typedef struct {
  const char *path, *output;
  gboolean is_strict, closes_ends;
  MienFindings *findings;
} Job;

static void
take_finding(MienSeverity severity, const char *code, GError *error, gpointer data)
{
  const Job *job = data;

  mien_findings_take(job->findings, severity, code, job->path, error);
}

static MienSkinnedMesh *
build(Job *job, MienSpecTally *tally)
{
  MienSpecOptions options = { job->is_strict, job->closes_ends, take_finding, job };
  GError *error = NULL;
  g_autoptr(GBytes) bytes = mien_file_read(job->path, MIEN_MAX_SPEC_BYTES, &error);

  if (bytes)
    return mien_spec_build(bytes, job->path, &options, tally);

  gboolean is_oversized = g_error_matches(error, MIEN_ERROR, MIEN_ERROR_LIMIT);
  take_finding(MIEN_SEVERITY_ERROR, is_oversized ? "oversized-asset" : "unreadable-asset", error,
               job);
  return NULL;
}

static void
save(const Job *job, const MienSkinnedMesh *skinned_mesh)
{
  GError *error = NULL;
  g_autoptr(MienTransaction) transaction = mien_transaction_new();
  MienOutput *output = mien_transaction_make_parent(transaction, job->output, &error)
                           ? mien_transaction_open(transaction, job->output, &error)
                           : NULL;

  if (output)
    mien_glb_write(skinned_mesh, job->closes_ends, output);
  if (!output || !mien_transaction_commit(transaction, &error))
    mien_findings_take(job->findings, MIEN_SEVERITY_ERROR, "unwritable-output", job->output, error);
}

/* A name with no ending may be a device or a pipe. Any other ending may be the spec's own. */
static gboolean
check_output(const char *output, GError **error)
{
  if (!output || !*output)
    return cli_fail_usage(error, "give a file to write with -o FILE.glb");
  if (g_str_equal(output, "-"))
    return cli_fail_usage(error, "standard output is for the report; give -o FILE.glb");

  g_autofree char *name = g_path_get_basename(output);
  const char *ending = strrchr(name, '.');
  return !ending || g_ascii_strcasecmp(ending, ".glb") == 0 ||
         cli_fail_usage(error, "the file is binary glTF, so its name must end in .glb");
}

gboolean
cli_mesh(char **arguments, GError **error)
{
  g_autofree char *output = NULL;
  g_autofree char *kind = NULL;
  g_autofree char *budget = NULL;
  gboolean is_strict = FALSE;
  gboolean closes_ends = FALSE;
  GOptionEntry entries[] = {
    CLI_TEXT("output", 'o', &output, "FILE", "The .glb file to write, or the new spec"),
    CLI_FLAG("strict", &is_strict, "Make warnings errors"),
    CLI_FLAG("close", &closes_ends, "Close the ends that the spec leaves open"),
    CLI_TEXT("new", 0, &kind, "KIND", "Start a spec: humanoid, quadruped, serpent or spider"),
    CLI_TEXT("budget", 0, &budget, "N",
             "The most triangles of a new spec, from 300 (default: 700)"),
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context =
      cli_context_new("SPEC", "Builds a rigged binary glTF from a low-poly spec.", entries);
  g_auto(GStrv) words = cli_parse(context, arguments, 1, error);

  if (!words)
    return FALSE;
  if (kind && (words[0] || is_strict || closes_ends))
    return cli_fail_usage(error, "--new takes only --budget and -o");
  if (kind)
    return cli_mesh_new(kind, budget, output, error);
  if (budget)
    return cli_fail_usage(error, "--budget is for --new; a spec has its own tri_budget");
  if (!words[0])
    return cli_fail_usage(error, "give a spec, such as knight.spec.py");
  if (!check_output(output, error))
    return FALSE;

  g_autoptr(MienFindings) findings = mien_findings_new();
  Job job = { words[0], output, is_strict, closes_ends, findings };
  MienSpecTally tally = { 0 };
  g_autoptr(MienSkinnedMesh) mesh = build(&job, &tally);
  if (mesh)
    save(&job, mesh);

  cJSON *json = cJSON_CreateObject();
  cJSON_AddNumberToObject(json, "triangles", (double)tally.triangles);
  cJSON_AddNumberToObject(json, "bones", tally.bones);
  return cli_print_findings(json, findings, error);
}
