#include "lowpoly/specs.h"

#include "bodies/lowpoly/spec.h"

static void
append_finding(MienSeverity severity, const char *code, GError *error, gpointer lines)
{
  g_string_append_printf(lines, "%s %s: %s\n",
                         severity == MIEN_SEVERITY_ERROR ? "error" : "warning", code,
                         error->message);
  g_error_free(error);
}

static MienSkinnedMesh *
try_build(const char *text, GString *findings)
{
  g_autoptr(GBytes) bytes = support_bytes(text);
  MienSpecOptions options = { .report = append_finding, .data = findings };

  return mien_spec_build(bytes, "a.py", &options, NULL);
}

MienSkinnedMesh *
spec_build(const char *text)
{
  g_autoptr(GString) findings = g_string_new(NULL);
  MienSkinnedMesh *mesh = try_build(text, findings);

  cr_assert_not_null(mesh, "%s", findings->str);
  return mesh;
}

MienSkinnedMesh *
spec_build_file(const char *path)
{
  g_autofree char *text = NULL;

  assert_ok(g_file_get_contents(path, &text, NULL, &error));
  return spec_build(text);
}

char *
spec_findings(const char *text)
{
  GString *findings = g_string_new(NULL);
  g_autoptr(MienSkinnedMesh) mesh = try_build(text, findings);

  cr_assert_eq(mesh == NULL, g_strrstr(findings->str, "error ") != NULL);
  return g_string_free(findings, FALSE);
}

MienVector
spec_position(const MienSkinnedMesh *mesh, guint vertex)
{
  return g_array_index(mesh->vertices, MienSkinVertex, vertex).position;
}

const MienTube *
spec_tube(const MienSkinnedMesh *mesh, const char *name)
{
  for (guint i = 0; i < mesh->tubes->len; i++) {
    if (g_str_equal(g_array_index(mesh->tubes, MienTube, i).name, name))
      return &g_array_index(mesh->tubes, MienTube, i);
  }
  g_error("there is no tube '%s'", name);
}

const MienTriangle *
spec_triangle(const MienSkinnedMesh *mesh, guint index)
{
  return &g_array_index(mesh->triangles, MienTriangle, index);
}
