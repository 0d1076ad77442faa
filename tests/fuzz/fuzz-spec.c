/* Low-poly specs, built, written as glTF and drawn. */
#include <math.h>

#include "bodies/lowpoly/body.h"
#include "bodies/lowpoly/glb.h"
#include "bodies/lowpoly/spec.h"
#include "show.h"

/* A short spec can rightly ask for many seconds of drawing. */
#define MOST_DRAWN_TRIANGLES 2000

static void
count_errors(MienSeverity severity, const char *code, GError *error, gpointer count)
{
  *(guint *)count += severity == MIEN_SEVERITY_ERROR;
  fuzz_check_outcome(FALSE, &error);
}

static void
check_vertices(const MienSkinnedMesh *skinned_mesh)
{
  for (guint i = 0; i < skinned_mesh->vertices->len; i++) {
    const MienSkinVertex *vertex = &g_array_index(skinned_mesh->vertices, MienSkinVertex, i);
    double weight = 0;

    g_assert_true(isfinite(vertex->position.x + vertex->position.y + vertex->position.z));
    for (int j = 0; j < MIEN_MOST_INFLUENCES; j++) {
      g_assert_cmpuint(vertex->bones[j], <, skinned_mesh->bones->len);
      weight += vertex->weights[j];
    }
    g_assert_cmpfloat_with_epsilon(weight, 1, 1e-3);
  }
}

static gboolean
run(GBytes *input)
{
  guint errors = 0;
  MienSpecOptions options = { .report = count_errors, .data = &errors };
  g_autoptr(MienSkinnedMesh) skinned_mesh = mien_spec_build(input, "input", &options, NULL);

  mien_spec_recognize(input);
  g_assert_true(!skinned_mesh == (errors > 0));
  if (!skinned_mesh)
    return FALSE;

  check_vertices(skinned_mesh);
  if (skinned_mesh->triangles->len <= MOST_DRAWN_TRIANGLES) {
    g_autoptr(MienOutput) output = mien_output_new_memory();

    mien_glb_write(skinned_mesh, TRUE, output);
    show_body(mien_lowpoly_body_new(skinned_mesh, (MienDisplay){ .scale = 1 }), NULL);
  }
  return TRUE;
}

const FuzzTarget fuzz_spec = {
  .name = "spec",
  .run = run,
  .seeds = FUZZ_SEEDS(FUZZ_FIXTURES "specs/*", SOURCE_ROOT "/demos/lowpoly/*.spec.py"),
};
