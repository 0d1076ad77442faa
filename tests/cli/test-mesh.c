#include <math.h>

#ifdef HAVE_ASSIMP
#include <assimp/cimport.h>
#include <assimp/scene.h>
#endif

#include "cli/shell.h"

#define EVERYTHING "\"$FIXTURES\"/specs/everything.spec.py"
#define VALIDATOR_FOLDER BUILD_ROOT "/gltf-validator"

SHELL_SUITE(mesh);

Test(mesh, counts_what_it_writes_and_repeats_itself)
{
  assert_prints("mien mesh " EVERYTHING " -o a.glb --strict",
                "{\"triangles\":174,\"bones\":5,\"issues\":[]}\n");
  assert_prints("mien mesh " EVERYTHING " -o closed.glb --close",
                "{\"triangles\":178,\"bones\":5,\"issues\":[]}\n");
  shell_run("mien mesh " EVERYTHING " -o b.glb >/dev/null; cmp a.glb b.glb");
  shell_run("grep -q TANGENT a.glb; grep -v use_normal_maps " EVERYTHING " >plain.py;"
            "mien mesh plain.py -o b.glb >/dev/null; ! grep -q TANGENT b.glb");
}

static void
assert_reports(const char *line, int status, const char *severity, const char *code,
               const char *path)
{
  g_auto(ShellResult) result = shell_try(line);
  g_autoptr(cJSON) json = cJSON_Parse(result.output);
  const cJSON *issue = cJSON_GetArrayItem(cJSON_GetObjectItem(json, "issues"), 0);

  cr_assert_eq(result.status, status, "%s", line);
  cr_assert(cJSON_IsNumber(cJSON_GetObjectItem(json, "triangles")));
  cr_assert_str_eq(json_text(issue, "severity"), severity);
  cr_assert_str_eq(json_text(issue, "code"), code);
  cr_assert_str_eq(json_text(issue, "path"), path);
  assert_contains(json_text(issue, "message"), path);
}

Test(mesh, an_error_is_reported_and_writes_nothing)
{
  shell_run("sed s/2000/173/ " EVERYTHING " >a.py; echo 'import os' >b.py; echo old >a.glb");
  assert_reports("mien mesh a.py -o a.glb --strict", 1, "error", "over-budget", "a.py");
  assert_reports("mien mesh b.py -o a.glb", 1, "error", "malformed-spec", "b.py");
  assert_reports("mien mesh c.py -o a.glb", 1, "error", "unreadable-asset", "c.py");
  assert_reports("mien mesh " EVERYTHING " -o a.py/a.glb", 1, "error", "unwritable-output",
                 "a.py/a.glb");
  assert_prints("cat a.glb; ls -A", "old\na.glb\na.py\nb.py\n");

  assert_reports("mien mesh a.py -o a.glb", 0, "warning", "over-budget", "a.py");
  assert_prints("head -c 4 a.glb", "glTF");
}

Test(mesh, wrong_usage)
{
  assert_refused("mien mesh -o a.glb", 2, "give a spec");
  assert_refused("mien mesh a.py", 2, "-o FILE.glb");
  assert_refused("mien mesh a.py -o -", 2, "standard output");
  assert_refused("mien mesh a.py -o a.py", 2, "must end in .glb");
}

Test(mesh, khronos_finds_nothing_wrong)
{
  shell_need("node");
  if (!g_file_test(VALIDATOR_FOLDER "/node_modules/gltf-validator", G_FILE_TEST_IS_DIR))
    cr_skip_test("gltf-validator is not installed; './dev test' installs it");

  shell_run("for spec in \"$FIXTURES\"/specs/* ${MIEN_CORPUS:+\"$MIEN_CORPUS\"/lowpoly/*.py}; do"
            "  mien mesh \"$spec\" -o \"${spec##*/}.glb\";"
            "  mien mesh \"$spec\" -o \"${spec##*/}-closed.glb\" --close;"
            "done >/dev/null");
  shell_run("node '%s/tests/cli/validate-glb.mjs' '%s' *.glb", SOURCE_ROOT, VALIDATOR_FOLDER);
}

#ifdef HAVE_ASSIMP
static const struct aiNode *
find_node(const struct aiNode *node, const char *name)
{
  const struct aiNode *found = g_str_equal(node->mName.data, name) ? node : NULL;

  for (guint i = 0; !found && i < node->mNumChildren; i++)
    found = find_node(node->mChildren[i], name);
  return found;
}

static struct aiVector3D
to_world(const struct aiNode *node, struct aiVector3D point)
{
  for (; node; node = node->mParent)
    aiTransformVecByMatrix4(&point, &node->mTransformation);
  return point;
}

static gboolean
is_near(struct aiVector3D a, struct aiVector3D b)
{
  return fabsf(a.x - b.x) + fabsf(a.y - b.y) + fabsf(a.z - b.z) < 1e-4;
}

static void
assert_skin_is_at_rest(const struct aiScene *scene, const struct aiMesh *mesh)
{
  g_autofree struct aiVector3D *skinned = g_new0(struct aiVector3D, mesh->mNumVertices);

  for (guint i = 0; i < mesh->mNumBones; i++) {
    const struct aiBone *bone = mesh->mBones[i];

    for (guint j = 0; j < bone->mNumWeights; j++) {
      struct aiVector3D point = mesh->mVertices[bone->mWeights[j].mVertexId];

      aiTransformVecByMatrix4(&point, &bone->mOffsetMatrix);
      point = to_world(find_node(scene->mRootNode, bone->mName.data), point);
      aiVector3Scale(&point, bone->mWeights[j].mWeight);
      aiVector3Add(&skinned[bone->mWeights[j].mVertexId], &point);
    }
  }
  for (guint i = 0; i < mesh->mNumVertices; i++)
    cr_assert(is_near(skinned[i], mesh->mVertices[i]), "vertex %u", i);
}

/* Assimp turns v to run up the texture. */
static void
assert_shading_fits(const struct aiMesh *mesh, const guint *corners)
{
  for (guint i = 1; i < 3; i++) {
    struct aiVector3D edge = mesh->mVertices[corners[i]];
    struct aiVector3D step = mesh->mTextureCoords[0][corners[i]];

    aiVector3Subtract(&edge, &mesh->mVertices[corners[0]]);
    aiVector3Subtract(&step, &mesh->mTextureCoords[0][corners[0]]);
    cr_assert_float_eq(aiVector3DotProduct(&edge, &mesh->mNormals[corners[0]]), 0, 1e-5);
    if (fabsf(step.y) < 1e-6)
      cr_assert_gt(aiVector3DotProduct(&edge, &mesh->mTangents[corners[0]]) * step.x, 0);
    else
      cr_assert_gt(aiVector3DotProduct(&edge, &mesh->mBitangents[corners[0]]) * step.y, 0);
  }
}

Test(mesh, assimp_imports_a_skin_that_faces_forward)
{
  shell_run("mien mesh " EVERYTHING " -o a.glb >/dev/null");

  const struct aiScene *scene = aiImportFile("a.glb", 0);
  cr_assert_not_null(scene, "%s", aiGetErrorString());

  const struct aiMesh *mesh = scene->mMeshes[0];
  cr_assert(mesh->mNumFaces == 174 && mesh->mNumBones == 5);
  assert_skin_is_at_rest(scene, mesh);
  for (guint i = 0; i < mesh->mNumFaces; i++)
    assert_shading_fits(mesh, mesh->mFaces[i].mIndices);

  /* The head's bone points the way that the character faces. */
  cr_assert(is_near(to_world(find_node(scene->mRootNode, "head"), (struct aiVector3D){ 0, 1, 0 }),
                    (struct aiVector3D){ 0, 1.4F, 1 }));
  cr_assert(is_near(to_world(find_node(scene->mRootNode, "arm_L"), (struct aiVector3D){ 0, 0, 0 }),
                    (struct aiVector3D){ 0.2F, 1.3F, 0 }));
  aiReleaseImport(scene);
}
#endif

Test(mesh, a_misspelt_key_is_a_warning_and_under_strict_an_error)
{
  shell_run("sed s/cap_end/cap_edn/ \"$FIXTURES\"/../compat/v1/lowpoly/avatar/peg.spec.py >a.py");
  shell_run("mien mesh a.py -o a.glb | grep -q '\"warning\",\"code\":\"unknown-key\"'");
  shell_run("mien prompt --character a.py 2>&1 | grep -q '^mien: warning: .*cap_edn'");
  assert_refused("mien mesh a.py --strict -o b.glb >/dev/null", 1, "did you mean 'cap_end'?");
  assert_refused("mien mesh \"$FIXTURES\"/kite.json -o b.glb >/dev/null", 1,
                 "this is a shape, not a low-poly spec");
}
