#include "bodies/lowpoly/face-decal.h"

/* In eye radii: the half-size of skull that a face needs, and where its features are. */
#define HALF_WIDTH 6.8
#define HALF_HEIGHT 5.0
#define FARTHEST_FEATURE 11
#define MOST_SHRINKS 20
#define EYE_X 3.2
#define EYE_Y 0.5
#define MOUTH_Y (-1.8)
/* With more, the far eye would fold over before the face has faded. */
#define MOST_BEND 0.06
#define MOST_SLOPE 0.45
/* The face fades between these cosines of its angle from the viewer. */
#define TURNED_AWAY 0.12
#define TURNED_TOWARDS 0.36
/* An eye's radius on a mark, as a fraction of the mark's size. */
#define EYE_OF_A_MARK 0.048

/* How far forward the skull is at a point, or `fallback` if it is not there. */
static double
depth_at(const MienRenderMesh *mesh, guint skull, double x, double y, double fallback)
{
  double depth = mien_render_mesh_raycast(mesh, (int)skull, x, y).z;

  return isfinite(depth) ? depth : fallback;
}

static gboolean
has_room(const MienFaceDecal *decal, const MienRenderMesh *mesh, guint skull)
{
  static const MienPoint cheek_and_brow[] = { { 7, -2.4F }, { 5.2F, 3.8F } };

  for (gsize i = 0; i < G_N_ELEMENTS(cheek_and_brow); i++) {
    if (isnan(depth_at(mesh, skull, decal->centre.x + cheek_and_brow[i].x * decal->eye_radius,
                       decal->centre.y + cheek_and_brow[i].y * decal->eye_radius, NAN)))
      return FALSE;
  }
  return TRUE;
}

/* The eyes matter most, so the plate touches the skull there. */
static void
fit_to_skull(MienFaceDecal *decal, const MienRenderMesh *mesh, const MienAnatomy *anatomy)
{
  MienVector centre = decal->centre;
  double unit = decal->eye_radius;
  double brow = depth_at(mesh, anatomy->skull, centre.x, centre.y + EYE_Y * unit,
                         anatomy->skull_bounds.high.z);
  double eye =
      depth_at(mesh, anatomy->skull, centre.x + EYE_X * unit, centre.y + EYE_Y * unit, brow);
  double mouth = depth_at(mesh, anatomy->skull, centre.x, centre.y + MOUTH_Y * unit, brow);

  decal->bend = mien_clamp((brow - eye) / unit / (EYE_X * EYE_X), 0, MOST_BEND);
  decal->slope = mien_clamp((mouth - brow) / unit / (EYE_Y - MOUTH_Y), -MOST_SLOPE, MOST_SLOPE);
  decal->centre.z = eye + unit * (decal->bend * EYE_X * EYE_X + decal->slope * EYE_Y);
}

MienFaceDecal
mien_face_decal_new(const MienRenderMesh *mesh, const MienAnatomy *anatomy)
{
  MienVector size = mien_bounds_size(anatomy->skull_bounds);
  MienFaceDecal decal = {
    .centre = mien_bounds_centre(anatomy->skull_bounds),
    .eye_radius = fmax(fmin(size.x / (2 * HALF_WIDTH), size.y / (2 * HALF_HEIGHT)), 1e-6),
    .facets = g_new(guint, mesh->facet_count),
  };

  /* A round or tapering skull has less room than its box. */
  for (int i = 0; i < MOST_SHRINKS && !has_room(&decal, mesh, anatomy->skull); i++)
    decal.eye_radius *= 0.97;
  fit_to_skull(&decal, mesh, anatomy);
  for (guint i = 0; i < mesh->facet_count; i++) {
    guint bone = g_array_index(mesh->source->tubes, MienTube, mesh->facets[i].tube).bone;

    if (anatomy->limbs[bone].is_head)
      decal.facets[decal.facet_count++] = i;
  }
  return decal;
}

void
mien_face_decal_clear(MienFaceDecal *decal)
{
  g_clear_pointer(&decal->facets, g_free);
}

static MienPoint
project_axis(const MienFaceDecal *decal, const MienAxes *head, MienVector axis)
{
  MienVector seen = mien_axes_direction(head, mien_vector_scale(axis, decal->eye_radius));

  return mien_point(seen.x, seen.y);
}

static MienPlate
plate_of(const MienFaceDecal *decal, const MienAxes *head)
{
  MienVector centre = mien_axes_place(head, decal->centre);
  const MienPoint axes[] = { project_axis(decal, head, (MienVector){ 1, 0, 0 }),
                             project_axis(decal, head, (MienVector){ 0, -1, decal->slope }),
                             project_axis(decal, head, (MienVector){ 0, 0, 1 }) };

  return mien_plate_new_free(mien_point(centre.x, centre.y),
                             decal->eye_radius * mien_vector_length(head->x), axes, decal->bend);
}

MienBox
mien_face_decal_bounds(const MienFaceDecal *decal, const MienAxes *head)
{
  MienPlate plate = plate_of(decal, head);
  MienBox box = MIEN_BOX_EMPTY;

  mien_box_add(&box, mien_plate_project(&plate, -EYE_X, -EYE_Y), 1.5 * plate.seat.eye_radius);
  mien_box_add(&box, mien_plate_project(&plate, EYE_X, -EYE_Y), 1.5 * plate.seat.eye_radius);
  mien_box_add(&box, mien_plate_project(&plate, 0, -MOUTH_Y), plate.seat.eye_radius);
  return box;
}

void
mien_face_decal_draw(const MienFaceDecal *decal, const MienFaceDecalFrame *frame,
                     MienVisibility *visibility, MienScene *scene)
{
  const MienInks *inks = &frame->values->inks;
  double opacity = mien_smoothstep(TURNED_AWAY, TURNED_TOWARDS, mien_vector_unit(frame->head.z).z);
  MienPlate plate = plate_of(decal, &frame->head);
  MienOptics optics = mien_optics_new(plate.seat.eye_radius / EYE_OF_A_MARK);
  MienFeatures features = {
    .values = &frame->values->face,
    .inks = inks,
    .plate = plate,
    .pixel = 1,
    .optics = optics,
    .noses = &frame->fades->noses,
    .signs = &frame->fades->signs,
    .moment = frame->moment,
    .to_scene = frame->to_scene,
  };
  features.plate.seat.eye_radius *= 1.75;
  MienBox reach = MIEN_BOX_EMPTY;

  if (opacity <= 0)
    return;

  guint group = mien_scene_begin_group(scene, opacity);
  mien_features_draw_blush(&features, scene);
  mien_features_draw(&features, scene, FALSE, 1);
  mien_box_add(&reach, mien_plate_project(&plate, 0, 0),
               FARTHEST_FEATURE * plate.seat.eye_radius + 2);
  mien_scene_erase(
      scene, mien_visibility_trace_inverse(visibility, decal->facets, decal->facet_count, reach),
      &frame->to_scene, (MienStyle){ .opacity = 1, .filled = TRUE });
  mien_scene_end_group(scene, group);
}
