#include "lowpoly/specs.h"

#define EXACT 1e-9

static void
expect_at(const MienSkinnedMesh *mesh, guint vertex, MienVector expected, double tolerance)
{
  MienVector p = spec_position(mesh, vertex);

  cr_expect_leq(mien_vector_distance(p, expected), tolerance, "vertex %u is at %g, %g, %g", vertex,
                p.x, p.y, p.z);
}

static float
weight_of(const MienSkinnedMesh *mesh, guint index, guint bone)
{
  const MienSkinVertex *vertex = &g_array_index(mesh->vertices, MienSkinVertex, index);
  float weight = 0;

  for (guint i = 0; i < MIEN_MOST_INFLUENCES; i++)
    weight += vertex->bones[i] == bone ? vertex->weights[i] : 0;
  return weight;
}

static MienSkinnedMesh *
build_everything(void)
{
  g_autofree char *path = support_source_path("tests/fixtures/specs/everything.spec.py");

  return spec_build_file(path);
}

Test(spec_geometry, matches_the_original_generator)
{
  static const MienVector measured[] = {
    { 0, 0.0625, 1.2005 },         { -0.0433, -0.0125, 1.2005 },   { 0.0433, -0.0125, 1.2005 },
    { -0.03488, 0.08523, 1.2988 }, { -0.0455, -0.0127, 1.27656 },  { 0.06038, 0.05224, 1.32728 },
    { -0.01795, 0.06564, 1.3988 }, { -0.02433, 0.00689, 1.37656 }, { 0.0392, 0.04585, 1.42728 },
  };
  g_autoptr(MienSkinnedMesh) mesh = spec_build(SPEC_OF(
      PART("a", "'base': 'triangle(3)', 'steps': [{'extrude': 0.2, 'scale': 0.5},"
                "{'tilt': [10, 20], 'bulge': 0.02, 'rotate': 30, 'translate': [0.01, 0.02, 0],"
                " 'scale': [1.5, 0.8], 'extrude': 0.1}, {'scale': 0.6}]")));

  for (guint i = 0; i < G_N_ELEMENTS(measured); i++)
    expect_at(mesh, 3 + i, measured[i], 1e-5);
}

Test(spec_geometry, every_operation_moves_the_ring)
{
#define STEP(step) SPEC_OF(PART("a", "'steps': [" step "]"))
  /* The first two vertices of the last ring. On this bone, local +X is world -X. */
  static const struct {
    const char *text;
    MienVector front, side;
  } cases[] = {
    { STEP("{}"), { 0, 0.1, 1.1005 }, { -0.1, 0, 1.1005 } },
    { STEP("'extrude: 0.5, scale:2, other: x'"), { 0, 0.2, 1.5005 }, { -0.2, 0, 1.5005 } },
    { STEP("{'scale': [2, 3]}"), { 0, 0.3, 1.1005 }, { -0.2, 0, 1.1005 } },
    { STEP("{'translate': [1, 2, 3]}"), { -1, 2.1, 4.1005 }, { -1.1, 2, 4.1005 } },
    { STEP("{'rotate': 90}"), { -0.1, 0, 1.1005 }, { 0, -0.1, 1.1005 } },
    { STEP("{'bulge': 0.1}"), { 0, 0.2, 1.1005 }, { -0.1, 0, 1.1005 } },
    { STEP("{'bulge': -0.1}"), { 0, 0.1, 1.1005 }, { -0.1, 0, 1.1005 } },
    { STEP("{'bulge': [0.1]}"), { 0, 0.1, 1.1005 }, { -0.2, 0, 1.1005 } },
    { STEP("{'tilt': 90}"), { 0, 0, 1.2005 }, { -0.1, 0, 1.1005 } },
    { STEP("{'tilt': [90, 90]}"), { -0.1, 0, 1.1005 }, { 0, 0, 1.0005 } },
    { STEP("{'tilt': 90}, {'scale': [1, 1, 1.5]}"), { 0, 0, 1.3505 }, { -0.1, 0, 1.2005 } },
    { SPEC_OF(PART("a", "'offset': [1, 0, 0]")), { -1, 0.1, 2.0005 }, { -1.1, 0, 2.0005 } },
    { SPEC_OF(PART("a", "'instances': [{}, {'position': [0, 0, 1], 'rotation': [90, 0, 90]}]")),
      { -1.0005, 0, 2.1 },
      { -1.0005, 0.1, 2 } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MienSkinnedMesh) mesh = spec_build(cases[i].text);

    expect_at(mesh, mesh->vertices->len - 4, cases[i].front, EXACT);
    expect_at(mesh, mesh->vertices->len - 3, cases[i].side, EXACT);
  }
}

static void
expect_reflection(const MienSkinnedMesh *mesh, const char *source, const char *mirror)
{
  const MienTube *left = spec_tube(mesh, source);
  const MienTube *right = spec_tube(mesh, mirror);

  cr_assert_eq(left->triangle_count, right->triangle_count);
  for (guint i = 0; i < 3 * left->triangle_count; i++) {
    const MienTriangle *own = spec_triangle(mesh, left->first_triangle + i / 3);
    const MienTriangle *other = spec_triangle(mesh, right->first_triangle + i / 3);
    MienVector p = spec_position(mesh, own->vertices[i % 3]);

    expect_at(mesh, other->vertices[(3 - i % 3) % 3], (MienVector){ -p.x, p.y, p.z }, EXACT);
  }
}

Test(spec_geometry, a_mirror_is_a_true_reflection)
{
  g_autoptr(MienSkinnedMesh) mesh = build_everything();

  expect_reflection(mesh, "arm_L", "arm_R");
  expect_reflection(mesh, "arm_L.thumb", "arm_R.thumb");
  expect_reflection(mesh, "arm_L.index", "arm_R.index");
  cr_assert_eq(spec_tube(mesh, "arm_R.fingers[1]")->bone, 3);
}

Test(spec_geometry, a_mirror_need_not_be_named_after_a_bone)
{
  g_autoptr(MienSkinnedMesh) mesh = spec_build(SPEC_OF(
      PART("a", "'bone': 'arm_L'") PART("ear", "'offset': [1, 0, 0]") "'b': {'mirror': 'a'},"
                                                                      "'c': {'mirror': 'ear'}"));

  expect_reflection(mesh, "a", "b");
  expect_reflection(mesh, "ear", "c");
  cr_assert(spec_tube(mesh, "b")->bone == 3 && spec_tube(mesh, "c")->bone == 0);
}

Test(spec_geometry, a_mirrored_bone_takes_the_mirrored_parent)
{
  g_autoptr(MienSkinnedMesh) mesh = spec_build("{'parts': {" PART(
      "a", "") "}, 'skeleton': ["
               "{'bone': 'low', 'head': [0,0,0], 'tail': [0,0,1]},"
               "{'bone': 'a_L', 'parent': 'low', 'head': [1,0,0], 'tail': [2,0,0]},"
               "{'bone': 'b_L', 'parent': 'a_L', 'head': [2,0,0], 'tail': [3,0,0]},"
               "{'bone': 'early', 'mirror': 'b_L'}, {'bone': 'a_R', 'mirror': 'a_L'},"
               "{'bone': 'b_R', 'mirror': 'b_L'}]}");
  const MienBone *bones = &g_array_index(mesh->bones, MienBone, 0);

  cr_assert(bones[3].parent == -1 && bones[4].parent == 0 && bones[5].parent == 4);
  cr_assert(bones[5].head.x == -2 && bones[5].tail.x == -3);
}

Test(spec_geometry, caps_lids_and_welds)
{
#define SEAM(more)                                                                                 \
  SPEC_OF(PART("a", "'cap_end': False") PART("b", "'bone': 'high', 'cap_start': False, " more))
  static const struct {
    const char *text;
    guint vertices, triangles, lids;
  } cases[] = {
    { SPEC_OF(PART("a", "'base': 'any(7)'")), 14, 24, 0 },
    { SPEC_OF(PART("a", "'cap_end': False")), 8, 10, 2 },
    { SPEC_OF(PART("a", "'cap_start': False, 'cap_end': False")), 8, 8, 4 },
    { SPEC_OF(PART("a", "'cap_end': False, 'steps': [{'scale': 0}]")), 5, 6, 0 },
    { SEAM(""), 12, 20, 0 },
    { SEAM("'offset': [0, 0, 0.0029]"), 12, 20, 0 },
    { SEAM("'offset': [0, 0, 0.0031]"), 16, 20, 4 },
    { SEAM("'skinning_type': 'rigid'"), 16, 20, 4 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MienSkinnedMesh) mesh = spec_build(cases[i].text);

    cr_expect_eq(mesh->vertices->len, cases[i].vertices, "case %zu", i);
    cr_expect_eq(mien_skinned_mesh_count_triangles(mesh, FALSE), cases[i].triangles, "case %zu", i);
    cr_expect_eq(mesh->triangles->len, cases[i].triangles + cases[i].lids, "case %zu", i);
  }
}

Test(spec_geometry, weights_blend_at_a_joint_unless_rigid)
{
  g_autoptr(MienSkinnedMesh) soft = spec_build(SEAM(""));
  g_autoptr(MienSkinnedMesh) rigid = spec_build(SEAM("'skinning_type': 'rigid'"));

  cr_assert_eq(weight_of(soft, 0, 0), 1);
  cr_assert_float_eq(weight_of(soft, 4, 0), 0.5, 1e-6);
  cr_assert_float_eq(weight_of(soft, 4, 1), 0.5, 1e-6);
  cr_assert_eq(weight_of(soft, 8, 1), 1);
  cr_assert_eq(weight_of(rigid, 8, 1), 1);
}

Test(spec_geometry, a_vertex_of_many_bones_keeps_four)
{
  g_autoptr(GString) text = g_string_new("{'skeleton': [");

  for (guint i = 0; i < 6; i++)
    g_string_append_printf(text, "{'bone': '%u', 'head': [0,0,0], 'tail': [0,0,1]},", i);
  g_string_append(text, "], 'parts': {");
  for (guint i = 0; i < 6; i++)
    g_string_append_printf(text, PART("%u", "'bone': '%u'"), i, i);

  g_autoptr(MienSkinnedMesh) mesh = spec_build(g_string_append(text, "}}")->str);
  for (guint bone = 0; bone < 6; bone++)
    cr_assert_eq(weight_of(mesh, 0, bone), bone < 4 ? 0.25 : 0);
}

static void
append_random_part(GString *text, GRand *random, const char *name, const char *bone)
{
  int way = g_rand_boolean(random) ? 1 : -1;

  g_string_append_printf(
      text,
      "'%s': {'bone': '%s', 'base': 'x(%d)', 'base_radius': 0.1, 'cap_start': %d,"
      "'cap_end': %d, 'rotation': [%d, 0, 40], 'steps': [",
      name, bone, g_rand_int_range(random, 3, 13), g_rand_boolean(random), g_rand_boolean(random),
      g_rand_int_range(random, -20, 20));
  for (int steps = g_rand_int_range(random, 1, 5); steps > 0; steps--)
    g_string_append_printf(text,
                           "{'extrude': %de-2, 'scale': [%de-2, 0.9], 'rotate': %d, 'bulge': %de-3,"
                           "'tilt': [%d, 4], 'translate': [0.01, 0, 0]},",
                           way * g_rand_int_range(random, 10, 25),
                           g_rand_int_range(random, 70, 130), g_rand_int_range(random, -25, 25),
                           g_rand_int_range(random, -20, 20), g_rand_int_range(random, -8, 8));
  if (g_rand_boolean(random))
    g_string_append_printf(text, "{'extrude': %de-1, 'scale': [0, 0, 0]}", way);
  g_string_append(text, "]},");
}

static void
assert_watertight_and_outward(const MienSkinnedMesh *mesh, const MienTube *tube)
{
  gsize count = mesh->vertices->len;
  g_autofree guint8 *edges = g_new0(guint8, count * count);
  double volume = 0;

  for (guint i = 0; i < tube->triangle_count + tube->lid_count; i++) {
    const guint *corners = spec_triangle(mesh, tube->first_triangle + i)->vertices;

    for (guint j = 0; j < 3; j++)
      edges[corners[j] * count + corners[(j + 1) % 3]]++;
    volume += mien_vector_dot(
        spec_position(mesh, corners[0]),
        mien_vector_cross(spec_position(mesh, corners[1]), spec_position(mesh, corners[2])));
  }

  guint unpaired = 0;
  for (gsize i = 0; i < count * count; i++)
    unpaired += edges[i] > 1 || edges[i] != edges[i % count * count + i / count];
  cr_assert_eq(unpaired, 0);
  cr_assert_gt(volume, 0);
}

static guint
count_bad_weights(const MienSkinnedMesh *mesh)
{
  guint count = 0;

  for (guint i = 0; i < mesh->vertices->len; i++) {
    const float *w = g_array_index(mesh->vertices, MienSkinVertex, i).weights;

    count += fabsf(w[0] + w[1] + w[2] + w[3] - 1) > 1e-6 || MIN(MIN(w[1], w[2]), w[3]) < 0;
  }
  return count;
}

/* Inside the texture, and not mirrored, given that v runs down. */
static guint
count_bad_uvs(const MienSkinnedMesh *mesh)
{
  guint count = 0;

  for (guint i = 0; i < mesh->triangles->len; i++) {
    const float(*uv)[2] = spec_triangle(mesh, i)->uvs;

    count += (uv[1][0] - uv[0][0]) * (uv[2][1] - uv[0][1]) >=
             (uv[2][0] - uv[0][0]) * (uv[1][1] - uv[0][1]);
    for (guint j = 0; j < 6; j++)
      count += uv[j / 2][j % 2] <= 0 || uv[j / 2][j % 2] >= 1;
  }
  return count;
}

Test(spec_geometry, random_specs_are_sound)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(8);

  for (guint round = 0; round < 200; round++) {
    g_autoptr(GString) parts = g_string_new("'arm_R': {'mirror': 'arm_L'},");

    append_random_part(parts, random, "arm_L", "arm_L");
    append_random_part(parts, random, "trunk", "low");

    g_autofree char *text = g_strdup_printf(SPEC_OF("%s"), parts->str);
    g_autoptr(MienSkinnedMesh) mesh = spec_build(text);
    for (guint i = 0; i < mesh->tubes->len; i++)
      assert_watertight_and_outward(mesh, &g_array_index(mesh->tubes, MienTube, i));
    cr_assert_eq(count_bad_weights(mesh), 0);
    cr_assert_eq(count_bad_uvs(mesh), 0);
  }
}

static gboolean
covers(const MienTriangle *triangle, double u, double v)
{
  for (guint i = 0; i < 3; i++) {
    const float *a = triangle->uvs[i];
    const float *b = triangle->uvs[(i + 1) % 3];

    if ((b[0] - a[0]) * (v - a[1]) - (b[1] - a[1]) * (u - a[0]) > -1e-9)
      return FALSE;
  }
  return TRUE;
}

Test(spec_geometry, islands_fill_the_texture_without_overlap)
{
  g_autoptr(MienSkinnedMesh) mesh = build_everything();
  guint covered = 0;
  guint most = 0;

  for (guint i = 0; i < 10000; i++) {
    guint layers = 0;

    for (guint j = 0; j < mesh->triangles->len; j++)
      layers += covers(spec_triangle(mesh, j), (i % 100 + 0.5) / 100, i / 10000.0) ? 1 : 0;
    covered += layers;
    most = MAX(most, layers);
  }
  cr_assert_eq(most, 1);
  cr_assert_gt(covered, 3000);
}
