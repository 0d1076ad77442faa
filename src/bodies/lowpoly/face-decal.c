#include "bodies/lowpoly/face-decal.h"

/* In eye radii: the half-size of skull that a face needs, and where its features are. */
#define HALF_WIDTH 3.7
#define HALF_HEIGHT 2.8
#define FARTHEST_FEATURE 7
#define EYE_X 1.5
#define EYE_Y 0.3F
#define MOUTH_Y (-1.2F)
/* A face that does not fit shrinks in steps, and moves by a fraction of the skull's height. */
#define MOST_SHRINKS 20
#define SHRINK 0.97
#define NUDGE 0.03
/* The skull reaches this much farther than the face, whose rim would otherwise lie edge-on. */
#define RIM 1.12
#define FIT_STEPS 12
/* With more, the far eye would fold over before the face has faded. */
#define MOST_BEND 0.105
#define MOST_SLOPE 0.45
/* The face fades between these cosines of its angle from the viewer. */
#define TURNED_AWAY 0.12
#define TURNED_TOWARDS 0.36
/* An eye's radius on a mark, as a fraction of the mark's size. */
#define EYE_OF_A_MARK 0.085

/* In eye radii, with y up: the right half of a face's outline, from brow to open mouth. */
static const MienPoint OUTLINE[] = { { 0, EYE_Y },    { 1.9F, 2 },     { 2.8F, EYE_Y },
                                     { 2.8F, -1.3F }, { 0.7F, -2.2F }, { 0, MOUTH_Y } };

static gboolean
is_on_head(const MienRenderMesh *mesh, const MienAnatomy *anatomy, int tube)
{
  return tube >= 0 &&
         anatomy->limbs[g_array_index(mesh->source->tubes, MienTube, tube).bone].is_head;
}

/* How far forward the head is at a point of the face, in eye radii, on the side where it is less
 * so. A muzzle counts, where the skull is behind it. Off the skull it is -HUGE_VAL. */
static double
depth_at(const MienFaceDecal *decal, const MienRenderMesh *mesh, const MienAnatomy *anatomy,
         MienPoint point)
{
  double y = decal->centre.y + point.y * decal->eye_radius;
  double depth = HUGE_VAL;

  for (int side = -1; side <= 1 && depth > -HUGE_VAL; side += 2) {
    double x = decal->centre.x + side * decal->eye_radius * point.x;
    MienRayHit skull = mien_render_mesh_raycast(mesh, (int)anatomy->skull, x, y);
    MienRayHit front = skull.tube < 0 ? skull : mien_render_mesh_raycast(mesh, -1, x, y);

    depth = fmin(depth, is_on_head(mesh, anatomy, front.tube) ? front.z : skull.z);
  }
  return depth / decal->eye_radius;
}

static gboolean
has_room(const MienFaceDecal *decal, const MienRenderMesh *mesh, const MienAnatomy *anatomy)
{
  for (gsize i = 0; i < G_N_ELEMENTS(OUTLINE); i++) {
    if (isinf(depth_at(decal, mesh, anatomy, mien_point(RIM * OUTLINE[i].x, RIM * OUTLINE[i].y))))
      return FALSE;
  }
  return TRUE;
}

/* A round or tapering skull has less room than its box, and may have more below or above its
 * middle. The face moves there only as far as that saves it from shrinking. */
static gboolean
find_room(MienFaceDecal *decal, const MienRenderMesh *mesh, const MienAnatomy *anatomy)
{
  double nudge = NUDGE * mien_bounds_size(anatomy->skull_bounds).y;
  MienFaceDecal trial = *decal;

  for (int shrinks = 0; shrinks <= MOST_SHRINKS; shrinks++) {
    for (int i = 0; i <= shrinks; i++) {
      int nudges = i % 2 ? -(i + 1) / 2 : i / 2;

      trial.centre.y = decal->centre.y + nudges * nudge;
      if (has_room(&trial, mesh, anatomy)) {
        *decal = trial;
        return TRUE;
      }
    }
    trial.eye_radius *= SHRINK;
  }
  decal->eye_radius = trial.eye_radius;
  return FALSE;
}

/* Brings a plate forward until it touches the head, and returns the gap that is left. */
static double
press_plate(MienFaceDecal *decal, const double *depths)
{
  double nearest = HUGE_VAL;
  double sum = 0;

  for (gsize i = 0; i < G_N_ELEMENTS(OUTLINE); i++) {
    double x = OUTLINE[i].x;
    double y = OUTLINE[i].y;
    double touch = depths[i] + decal->bend * (x * x + y * y) + decal->slope * y;

    nearest = fmin(nearest, touch);
    sum += touch;
  }
  decal->centre.z = nearest * decal->eye_radius;
  return sum / G_N_ELEMENTS(OUTLINE) - nearest;
}

/* Finds the plate that lies closest under the head's surface. What is inside the head is inside its
 * silhouette from every side, so no turn can carry the face past the edge. */
static void
fit_to_skull(MienFaceDecal *decal, const MienRenderMesh *mesh, const MienAnatomy *anatomy)
{
  double depths[G_N_ELEMENTS(OUTLINE)];
  double least_gap = HUGE_VAL;
  MienFaceDecal trial = *decal;

  for (gsize i = 0; i < G_N_ELEMENTS(OUTLINE); i++)
    depths[i] = depth_at(decal, mesh, anatomy, OUTLINE[i]);
  for (int bend = 0; bend <= FIT_STEPS; bend++) {
    for (int slope = -FIT_STEPS; slope <= FIT_STEPS; slope++) {
      trial.bend = MOST_BEND * bend / FIT_STEPS;
      trial.slope = MOST_SLOPE * slope / FIT_STEPS;

      double gap = press_plate(&trial, depths);
      if (gap < least_gap) {
        least_gap = gap;
        *decal = trial;
      }
    }
  }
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

  decal.centre.z = anatomy->skull_bounds.high.z;
  if (find_room(&decal, mesh, anatomy))
    fit_to_skull(&decal, mesh, anatomy);
  for (guint i = 0; i < mesh->facet_count; i++) {
    if (is_on_head(mesh, anatomy, (int)mesh->facets[i].tube))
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

  mien_box_add(&box, mien_plate_project(&plate, -EYE_X, -EYE_Y), 1.2 * plate.seat.eye_radius);
  mien_box_add(&box, mien_plate_project(&plate, EYE_X, -EYE_Y), 1.2 * plate.seat.eye_radius);
  mien_box_add(&box, mien_plate_project(&plate, 0, -MOUTH_Y), 0.6 * plate.seat.eye_radius);
  return box;
}

MienFeatures
mien_face_decal_features(const MienFaceDecal *decal, const MienLowpolyFrame *frame)
{
  const MienFaceValues *face = &frame->values->face;
  MienPlate plate = plate_of(decal, &frame->head);
  MienOptics optics = mien_optics_new(plate.seat.eye_radius / EYE_OF_A_MARK);

  plate.seat.eye_radius *= 1 + face->layout.small_growth * optics.smallness;
  return (MienFeatures){
    .values = face,
    .inks = &frame->values->inks,
    .plate = plate,
    .pixel = 1,
    .optics = optics,
    .noses = &frame->fades->noses,
    .signs = &frame->fades->signs,
    .moment = frame->moment,
    .to_scene = frame->to_scene,
  };
}

double
mien_face_decal_opacity(const MienAxes *head)
{
  return mien_smoothstep(TURNED_AWAY, TURNED_TOWARDS, mien_vector_unit(head->z).z);
}

void
mien_face_decal_draw(const MienFaceDecal *decal, const MienLowpolyFrame *frame,
                     MienVisibility *visibility, MienScene *scene)
{
  double opacity = mien_face_decal_opacity(&frame->head);
  MienFeatures features = mien_face_decal_features(decal, frame);
  MienBox reach = MIEN_BOX_EMPTY;

  if (opacity <= 0)
    return;

  guint group = mien_scene_begin_group(scene, opacity);
  mien_features_draw_blush(&features, scene);
  mien_features_draw(&features, scene, FALSE, 1);
  mien_box_add(&reach, mien_plate_project(&features.plate, 0, 0),
               FARTHEST_FEATURE * features.plate.seat.eye_radius + 2);
  mien_scene_erase(
      scene, mien_visibility_trace_inverse(visibility, decal->facets, decal->facet_count, reach),
      &frame->to_scene, (MienStyle){ .opacity = 1, .filled = TRUE });
  mien_scene_end_group(scene, group);
}
