#include "bodies/lowpoly/worn-art.h"

#include "bodies/lowpoly/posture.h"
#include "face/shape-anchors.h"

/* The skull's outline is a shape, with the face at its origin and this eye radius. */
#define EYE (10 * MIEN_SHAPE_ART_UNIT)
#define OUTLINE_RAYS 72
#define BISECTIONS 10
/* Lengths are in that shape's units. A hat sinks at least this far onto the skull. */
#define LEAST_SINK (0.35 * EYE)
/* A skull that goes on below this is a body too. */
#define LOWEST_CHIN (4.8 * EYE)
/* The half-width of a collar. */
#define COLLAR (2.6 * EYE)
/* How far forward a detail on a band is, in the band's half-widths. */
#define BAND_DEPTH 0.7
/* A piece that reaches this far to both sides of its anchor goes all the way round the head. */
#define WRAPS 38
/* A piece goes behind the head between these cosines of its angle from the viewer. */
#define STILL_IN_FRONT (-0.44)
#define BEHIND (-0.48)
/* A hand is nearer to the face than on a mark, so what it holds is smaller. */
#define HELD_UNIT (0.8 * MIEN_SHAPE_ART_UNIT)
/* In eye radii. What stands farther below the face would seem to be no part of the act. */
#define FARTHEST_GROUND 16

static const MienStyle ERASER = { .opacity = 1, .filled = TRUE };

struct MienWornArt {
  const MienRenderMesh *mesh;
  const MienAnatomy *anatomy;
  const MienFaceDecal *decal;
  const MienCamera *camera;
  double unit; /* of the shape, in the mesh's */
  MienShape skull;
  MienRayHit chest; /* the part under the chin, which a coat runs on to as a bib */
  MienAxes resting_head;
  guint *facets; /* scratch */
};

/* Where the head is seen. Both matrices are from the skull's shape. */
typedef struct {
  const MienWornArt *worn;
  const MienLowpolyFrame *frame;
  MienAxes head, projection;
  MienMatrix fitted;  /* stretched over the skull as it shows */
  MienMatrix upright; /* rolled and scaled with it, about the origin */
  MienPoint facing;   /* the sine and cosine of its turn */
  MienMatrix ground;  /* from the units of art */
  MienFeatures features;
} Placer;

typedef struct {
  const MienPiece *piece;
  double periods, size;
  double opacity;
  double behind; /* 0 to 1: how far it has gone round the head */
  MienMatrix matrix;
} Placed;

typedef void (*PlacedFunc)(const Placer *placer, const Placed *placed, gpointer data);

static MienVector
in_mesh(const MienWornArt *worn, MienPoint point, double depth)
{
  MienBounds skull = worn->anatomy->skull_bounds;

  return (MienVector){ worn->decal->centre.x + worn->unit * point.x,
                       worn->decal->centre.y - worn->unit * point.y,
                       mien_lerp(mien_bounds_centre(skull).z, skull.high.z, depth) };
}

static MienPoint
find_edge(const MienWornArt *worn, double radians)
{
  double inside = EYE;
  double outside = mien_vector_length(mien_bounds_size(worn->anatomy->skull_bounds)) / worn->unit;

  for (int i = 0; i < BISECTIONS; i++) {
    double middle = (inside + outside) / 2;
    MienVector at = in_mesh(worn, mien_point(middle * cos(radians), middle * sin(radians)), 0);

    if (mien_render_mesh_raycast(worn->mesh, (int)worn->anatomy->skull, at.x, at.y).tube >= 0)
      inside = middle;
    else
      outside = middle;
  }
  return mien_point(inside * cos(radians), inside * sin(radians));
}

static void
measure_skull(MienWornArt *worn)
{
  MienShape *skull = &worn->skull;
  MienMatrix *anchors = skull->anchors;

  skull->outline = mien_path_new();
  skull->seat.eye_radius = EYE;
  mien_path_move_to(skull->outline, find_edge(worn, 0));
  for (int i = 1; i < OUTLINE_RAYS; i++)
    mien_path_line_to(skull->outline, find_edge(worn, MIEN_TAU * i / OUTLINE_RAYS));
  mien_path_close(skull->outline);
  skull->bounds = mien_path_loose_bounds(mien_path_view(skull->outline));
  mien_shape_find_anchors(skull);

  /* A skull is smaller round its face than a mark is, and has a real neck under it. */
  double chin = fmin(mien_rim_towards(&skull->rim, 0, 1), LOWEST_CHIN);
  for (MienMatrix *anchor = anchors; anchor < anchors + MIEN_SHAPE_ANCHOR_COUNT; anchor++) {
    double inwards = fmin(mien_rim_towards(&skull->rim, anchor->x0, anchor->y0) /
                              fmax(mien_length(anchor->x0, anchor->y0), EYE),
                          1);

    anchor->x0 *= inwards;
    anchor->y0 *= inwards;
  }
  anchors[MIEN_ANCHOR_CROWN].y0 =
      fmax(anchors[MIEN_ANCHOR_CROWN].y0, LEAST_SINK - mien_rim_towards(&skull->rim, 0, -1));
  anchors[MIEN_ANCHOR_NECK] = (MienMatrix){ COLLAR / 40, 0, 0, MIEN_SHAPE_ART_UNIT, 0, chin };
  anchors[MIEN_ANCHOR_CHIN].y0 = chin + 0.5 * EYE;

  MienVector throat = in_mesh(worn, mien_point(0, chin + 1.5 * EYE), 0);
  worn->chest = mien_render_mesh_raycast(worn->mesh, -1, throat.x, throat.y);
}

MienWornArt *
mien_worn_art_new(const MienRenderMesh *mesh, const MienAnatomy *anatomy,
                  const MienFaceDecal *decal, const MienCamera *camera)
{
  MienWornArt *worn = g_new(MienWornArt, 1);
  g_autofree MienAxes *bones = g_new(MienAxes, anatomy->limb_count);

  mien_posture_bend(&(MienPosture){ 0 }, anatomy, bones);
  *worn = (MienWornArt){ mesh,
                         anatomy,
                         decal,
                         camera,
                         decal->eye_radius / EYE,
                         .resting_head = bones[anatomy->head],
                         .facets = g_new(guint, mesh->facet_count) };
  measure_skull(worn);
  return worn;
}

void
mien_worn_art_free(MienWornArt *worn)
{
  mien_path_free(worn->skull.outline);
  g_free(worn->facets);
  g_free(worn);
}

static const MienArm *
arm_of(const MienAnatomy *anatomy, int side)
{
  return &anatomy->arms[mien_posture_arm_side(anatomy, side)];
}

gboolean
mien_worn_art_can_show(const MienAnatomy *anatomy, const MienArt *prop)
{
  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    if (mien_art_uses(prop, side == MIEN_LEFT ? MIEN_ANCHOR_LEFT_HAND : MIEN_ANCHOR_RIGHT_HAND) &&
        (arm_of(anatomy, side)->upper < 0 || mien_art_uses(prop, MIEN_ANCHOR_GROUND)))
      return FALSE;
  }
  return TRUE;
}

/* The skull's bounds, with x and y along the axes of `seen`. */
static MienBounds
bound_skull(const MienWornArt *worn, const MienAxes *seen)
{
  const MienRenderMesh *mesh = worn->mesh;
  MienBounds bounds = MIEN_BOUNDS_EMPTY;

  for (const MienFacet *facet = mesh->facets; facet < mesh->facets + mesh->facet_count; facet++) {
    for (int i = 0; i < 3 && facet->tube == worn->anatomy->skull; i++)
      mien_bounds_add(&bounds, mien_axes_place(seen, mesh->vertices[facet->corners[i]].position));
  }
  return bounds;
}

static Placer
placer_new(const MienWornArt *worn, const MienLowpolyFrame *frame, MienAxes head,
           MienAxes projection)
{
  const MienCamera *camera = worn->camera;
  Placer placer = { worn, frame, mien_axes_then(head, projection), .projection = projection };
  double roll = atan2(placer.head.y.x, placer.head.y.y) * 180 / G_PI;
  MienAxes level = mien_axes_then(placer.head, mien_axes_rotation((MienVector){ 0, 0, 1 }, roll));
  MienBounds seen = bound_skull(worn, &level);
  MienBox box = worn->skull.bounds;
  double wide = (seen.high.x - seen.low.x) / (box.right - box.left);
  double tall = (seen.high.y - seen.low.y) / (box.bottom - box.top);
  MienMatrix fitted = {
    wide, 0, 0, -tall, seen.low.x - wide * box.left, seen.high.y + tall * box.top
  };
  MienMatrix upright = { .xx = worn->unit * mien_vector_length(placer.head.x),
                         .yy = -worn->unit * mien_vector_length(placer.head.y) };
  MienVector foot = mien_axes_place(&projection, (MienVector){ camera->head_x, camera->ground, 0 });
  double unit = projection.x.x * worn->decal->eye_radius / 10;

  placer.facing = mien_point(mien_vector_unit(level.z).x, mien_vector_unit(level.x).x);
  placer.fitted = mien_matrix_rotate(fitted, -roll, mien_point(0, 0));
  placer.upright = mien_matrix_rotate(upright, -roll, mien_point(0, 0));
  /* The bottom edge of a portrait stands in for the ground, like a desk. */
  if (frame->is_portrait)
    foot.y = fmax(foot.y, 0);
  placer.ground = (MienMatrix){ unit, 0, 0, -unit, foot.x, foot.y + 4.5 * unit };
  return placer;
}

/* Puts a piece upright at its anchor's place on the skull, or before the chest. */
static void
pin(const Placer *placer, MienMatrix anchor, Placed *placed)
{
  const MienWornArt *worn = placer->worn;
  MienPoint at = mien_point(anchor.x0, anchor.y0);
  double rim = fmax(mien_rim_towards(&worn->skull.rim, at.x, at.y), EYE);
  double radius = (at.y > worn->skull.bounds.bottom ? at.x : mien_length(at.x, at.y)) / rim;
  double depth = sqrt(fmax(1 - radius * radius, 0));
  MienVector seen = mien_axes_place(&placer->head, in_mesh(worn, at, depth));

  anchor.x0 = anchor.y0 = 0;
  placed->matrix = mien_matrix_move(mien_matrix_then(anchor, placer->upright), seen.x, seen.y);
  placed->behind =
      mien_smoothstep(STILL_IN_FRONT, BEHIND,
                      depth * placer->facing.y - mien_clamp(at.x / rim, -1, 1) * placer->facing.x);
}

static void
place_on_point(const Placer *placer, Placed *placed)
{
  const MienShape *skull = &placer->worn->skull;
  MienPoint point = placed->piece->point;
  MienPoint at = mien_seat_locate(&skull->seat, &skull->rim, point.x, point.y);

  if (point.y > MIEN_CHIN_LEVEL && placed->piece->depth != MIEN_DEPTH_SKIN)
    at.y = (float)(skull->anchors[MIEN_ANCHOR_NECK].y0 * point.y / MIEN_CHIN_LEVEL);
  pin(placer, (MienMatrix){ MIEN_SHAPE_ART_UNIT, 0, 0, MIEN_SHAPE_ART_UNIT, at.x, at.y }, placed);
}

/* A hat keeps its depth under the top of the skull, and narrows a little with its profile. */
static MienMatrix
place_hat(const Placer *placer)
{
  const MienLookValues *values = placer->frame->values;
  MienMatrix hat = placer->worn->skull.anchors[MIEN_ANCHOR_CROWN];
  MienPoint seat = mien_matrix_apply(&placer->fitted, mien_point(hat.x0, hat.y0));
  double width =
      mien_matrix_magnification(&placer->fitted) / mien_matrix_magnification(&placer->upright);

  hat.x0 = 0;
  hat.y0 = -values->hat_lift / 2;
  hat = mien_matrix_scale(hat, fmin(width, 1), 1, mien_point(0, 0));
  hat = mien_matrix_rotate(hat, values->hat_roll, mien_point(0, 0));
  return mien_matrix_move(mien_matrix_then(hat, placer->upright), seat.x, seat.y);
}

static MienMatrix
place_in_hand(const Placer *placer, int side)
{
  const MienWornArt *worn = placer->worn;
  const MienArm *arm = arm_of(worn->anatomy, side);
  double outwards = arm == &worn->anatomy->arms[MIEN_RIGHT] ? 1 : -1;
  MienAxes bone = mien_axes_then(placer->frame->bones[mien_arm_end(arm)], placer->projection);
  MienVector palm = mien_axes_place(&bone, mien_posture_palm(worn->anatomy, arm));
  MienMatrix hand = mien_matrix_rotate(
      (MienMatrix){ .xx = outwards * HELD_UNIT, .yy = HELD_UNIT },
      outwards * mien_look_values_hand(placer->frame->values, side).angle, mien_point(0, 0));

  return mien_matrix_move(mien_matrix_then(hand, placer->upright), palm.x, palm.y);
}

static gboolean
is_on_plate(MienAnchor anchor)
{
  return anchor >= MIEN_ANCHOR_FACE && anchor <= MIEN_ANCHOR_MOUTH;
}

static gboolean
is_in_hand(MienAnchor anchor)
{
  return anchor == MIEN_ANCHOR_LEFT_HAND || anchor == MIEN_ANCHOR_RIGHT_HAND;
}

/* A band stays across the skull's outline, and a detail on it turns with the head. */
static void
place_on_band(const Placer *placer, Placed *placed)
{
  const MienPiece *piece = placed->piece;
  MienMatrix anchor = placer->worn->skull.anchors[piece->anchor];
  MienBox box = MIEN_BOX_EMPTY;

  for (int i = 0; i < MIEN_PIECE_CORNERS; i++)
    mien_box_add(&box, piece->corners[i], 0);
  if (box.left > -WRAPS || box.right < WRAPS) {
    anchor.x0 += BAND_DEPTH * 40 * anchor.xx * placer->facing.x;
    anchor.xx *= placer->facing.y;
    placed->behind = placer->facing.y < 0;
  }
  placed->matrix = mien_matrix_then(anchor, placer->fitted);
}

static void
place_piece(const Placer *placer, Placed *placed)
{
  MienAnchor anchor = placed->piece->anchor;

  switch (anchor) {
  case MIEN_ANCHOR_BODY:
  case MIEN_ANCHOR_FOREHEAD:
  case MIEN_ANCHOR_NECK:
  case MIEN_ANCHOR_EARS:
  case MIEN_ANCHOR_CHIN:
    place_on_band(placer, placed);
    break;
  case MIEN_ANCHOR_CROWN:
    placed->matrix = place_hat(placer);
    break;
  case MIEN_ANCHOR_GROUND:
    placed->matrix = placer->ground;
    break;
  case MIEN_ANCHOR_LEFT_HAND:
  case MIEN_ANCHOR_RIGHT_HAND:
    placed->matrix =
        place_in_hand(placer, anchor == MIEN_ANCHOR_LEFT_HAND ? MIEN_LEFT : MIEN_RIGHT);
    break;
  case MIEN_ANCHOR_POINT:
    place_on_point(placer, placed);
    break;
  default:
    if (is_on_plate(anchor)) {
      placed->matrix = mien_features_anchor(&placer->features, anchor);
      placed->opacity *= mien_face_decal_opacity(&placer->head);
    } else {
      pin(placer, placer->worn->skull.anchors[anchor], placed);
    }
  }
  placed->matrix =
      mien_matrix_then((MienMatrix){ .xx = placed->size, .yy = placed->size }, placed->matrix);
}

static void
visit_pieces(const Placer *placer, MienShare share, PlacedFunc visit, gpointer data)
{
  const MienArt *art = share.item;
  const MienFaceDecal *decal = placer->worn->decal;

  if (mien_art_uses(art, MIEN_ANCHOR_GROUND) && !placer->frame->is_portrait &&
      decal->centre.y > FARTHEST_GROUND * decal->eye_radius)
    return;
  for (guint i = 0; art && i < art->piece_count; i++) {
    gboolean fades = art->pieces[i].depth == MIEN_DEPTH_SKIN;
    Placed placed = { &art->pieces[i], mien_art_periods(share, &placer->frame->moment),
                      fades ? 1 : mien_art_size(share.weight),
                      .opacity = fades ? share.weight : 1 };

    /* A placer that only measures has no face, whose art is within the head anyway. */
    if (placed.size > 0 && (placer->features.values || !is_on_plate(placed.piece->anchor))) {
      place_piece(placer, &placed);
      visit(placer, &placed, data);
    }
  }
}

static void
visit_art(const Placer *placer, PlacedFunc visit, gpointer data)
{
  const MienLowpolyFrame *frame = placer->frame;
  const MienCrossfade *fades[] = { &frame->fades->coats, &frame->fades->accessories,
                                   &frame->fades->props };

  for (gsize i = 0; i < G_N_ELEMENTS(fades); i++) {
    for (guint j = 0; j < mien_crossfade_count(fades[i], frame->moment.age); j++)
      visit_pieces(placer, mien_crossfade_share(fades[i], j, frame->moment.age), visit, data);
  }
}

static void
add_corners(const Placed *placed, MienBounds *bounds)
{
  for (int i = 0; i < MIEN_PIECE_CORNERS && placed->piece->depth != MIEN_DEPTH_SKIN; i++) {
    MienPoint corner = mien_matrix_apply(&placed->matrix, placed->piece->corners[i]);

    mien_bounds_add(bounds, (MienVector){ corner.x, corner.y, 0 });
  }
}

static void
measure_at_rest(const Placer *placer, const Placed *placed, gpointer data)
{
  if (placed->piece->anchor != MIEN_ANCHOR_GROUND && !is_in_hand(placed->piece->anchor))
    add_corners(placed, &((MienClearance *)data)->worn);
}

static void
measure_posed(const Placer *placer, const Placed *placed, gpointer data)
{
  MienClearance *clearance = data;

  add_corners(placed, &clearance->posed);
  if (!is_in_hand(placed->piece->anchor))
    add_corners(placed, &clearance->head);
}

void
mien_worn_art_measure(const MienWornArt *worn, const MienLowpolyFrame *frame,
                      MienClearance *clearance)
{
  const MienAxes *head = &frame->bones[worn->anatomy->head];
  Placer resting = placer_new(worn, frame, worn->resting_head, MIEN_AXES_IDENTITY);
  Placer posed = placer_new(worn, frame, *head, MIEN_AXES_IDENTITY);

  clearance->worn = clearance->posed = MIEN_BOUNDS_EMPTY;
  clearance->head = bound_skull(worn, head);
  visit_art(&resting, measure_at_rest, clearance);
  visit_art(&posed, measure_posed, clearance);
}

/* The pieces at one depth are a group, which the first of them opens. */
typedef struct {
  MienDepth depth;
  MienScene *scene;
  MienBox window;
  gboolean is_open;
  gboolean spills; /* out of the window */
  guint group;
} Layer;

/* A piece that goes round the head passes from its own layer to the back one. */
static double
opacity_in(const Placed *placed, MienDepth layer)
{
  const MienPiece *piece = placed->piece;
  gboolean stands_in_front =
      piece->anchor == MIEN_ANCHOR_GROUND && piece->depth == MIEN_DEPTH_FRONT;
  MienDepth own = stands_in_front ? MIEN_DEPTH_TOP : piece->depth;

  if (layer == MIEN_DEPTH_BACK)
    return own == layer || (own != MIEN_DEPTH_SKIN && placed->behind > 0) ? placed->opacity : 0;
  return own == layer ? placed->opacity * (1 - placed->behind) : 0;
}

static void
draw_piece(const Placer *placer, const Placed *placed, gpointer data)
{
  Layer *layer = data;
  const MienPiece *piece = placed->piece;
  const MienInks *inks = placer->features.inks;
  double opacity = opacity_in(placed, layer->depth);

  if (opacity <= 0 || (piece->is_fine && !placer->features.optics.shows_detail))
    return;
  if (!layer->is_open)
    layer->group = mien_scene_begin_group(layer->scene, 1);
  layer->is_open = TRUE;
  /* The camera makes no room for what is on the face's plate, which a user may draw large. */
  for (int i = 0; i < MIEN_PIECE_CORNERS && is_on_plate(piece->anchor); i++)
    layer->spills |=
        !mien_box_holds(layer->window, mien_matrix_apply(&placed->matrix, piece->corners[i]));

  MienMatrix to_scene = mien_matrix_then(placed->matrix, placer->frame->to_scene);
  MienPath *path = mien_scene_scratch(layer->scene);
  double pen =
      mien_piece_add_path(piece, placed->periods, mien_piece_presence(piece, placed->periods),
                          placed->size / mien_matrix_magnification(&placed->matrix), path);
  MienColor color = piece->has_color ? piece->color : mien_inks_tone(inks, piece->tone);

  mien_scene_draw(layer->scene, mien_path_view(path), &to_scene,
                  mien_style(mien_paint_flat(color), opacity, pen, piece->is_filled));
}

static int
bone_of(const MienWornArt *worn, const MienFacet *facet)
{
  return (int)g_array_index(worn->mesh->source->tubes, MienTube, facet->tube).bone;
}

static gboolean
is_of_hand(const MienWornArt *worn, const MienFacet *facet, const MienArm *arm)
{
  int bone = bone_of(worn, facet);

  while (bone > mien_arm_end(arm))
    bone = worn->anatomy->limbs[bone].parent;
  return arm->lower >= 0 && bone == mien_arm_end(arm);
}

/* The head hides the back layer, as does all that is nearer than its middle. Only hands, and what
 * is nearer than the chest, hide the front one. */
static gboolean
hides(const Placer *placer, const MienVisibility *visibility, const MienFacet *facet,
      MienDepth depth)
{
  const MienWornArt *worn = placer->worn;
  MienBounds skull = worn->anatomy->skull_bounds;
  double nearness = -mien_axes_place(&placer->head, in_mesh(worn, mien_point(0, 0), 0)).z;

  if (worn->anatomy->limbs[bone_of(worn, facet)].is_head)
    return depth == MIEN_DEPTH_BACK;
  for (int i = 0; i < 3; i++)
    nearness += visibility->points[facet->corners[i]].z / 3;
  if (depth == MIEN_DEPTH_BACK)
    return nearness > 0;
  return nearness > (fmax(worn->chest.z, skull.high.z) - mien_bounds_centre(skull).z +
                     worn->decal->eye_radius) *
                        placer->projection.z.z ||
         is_of_hand(worn, facet, &worn->anatomy->arms[MIEN_LEFT]) ||
         is_of_hand(worn, facet, &worn->anatomy->arms[MIEN_RIGHT]);
}

/* Around what a layer must not cover. It may go on past the window. */
static MienPathView
trace_cover(MienWornArt *worn, const Placer *placer, MienVisibility *visibility, MienDepth depth,
            MienBox far)
{
  const MienRenderMesh *mesh = worn->mesh;
  guint count = 0;

  for (guint i = 0; i < mesh->facet_count && depth != MIEN_DEPTH_TOP; i++) {
    if (depth == MIEN_DEPTH_SKIN ? mesh->facets[i].tube == worn->anatomy->skull ||
                                       (int)mesh->facets[i].tube == worn->chest.tube
                                 : hides(placer, visibility, &mesh->facets[i], depth))
      worn->facets[count++] = i;
  }
  return depth == MIEN_DEPTH_SKIN
             ? mien_visibility_trace_inverse(visibility, worn->facets, count, far)
             : mien_visibility_trace(visibility, worn->facets, count);
}

static void
draw_layer(MienWornArt *worn, const Placer *placer, MienVisibility *visibility, MienDepth depth,
           MienScene *scene)
{
  const MienMatrix *to_scene = &placer->frame->to_scene;
  MienBox window = visibility->window;
  MienBox far = mien_box_grow(window, 8 * (window.right - window.left));
  Layer layer = { depth, .scene = scene, .window = window };

  visit_art(placer, draw_piece, &layer);
  if (!layer.is_open)
    return;
  mien_scene_erase(scene, trace_cover(worn, placer, visibility, depth, far), to_scene, ERASER);
  if ((placer->frame->is_portrait || layer.spills) && depth != MIEN_DEPTH_SKIN) {
    MienPath *outside = mien_scene_scratch(scene);

    mien_path_add_box(outside, far);
    mien_path_add_box(outside, (MienBox){ window.right, window.top, window.left, window.bottom });
    mien_scene_erase(scene, mien_path_view(outside), to_scene, ERASER);
  }
  mien_scene_end_group(scene, layer.group);
}

static Placer
placer_for_drawing(const MienWornArt *worn, const MienLowpolyFrame *frame)
{
  Placer placer = placer_new(worn, frame, frame->bones[worn->anatomy->head], frame->projection);

  placer.features = mien_face_decal_features(worn->decal, frame);
  return placer;
}

void
mien_worn_art_draw_skin(MienWornArt *worn, const MienLowpolyFrame *frame,
                        MienVisibility *visibility, MienScene *scene)
{
  Placer placer = placer_for_drawing(worn, frame);

  draw_layer(worn, &placer, visibility, MIEN_DEPTH_SKIN, scene);
  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    const MienHandPose *hand = &frame->values->hand_poses[side];
    double glove = hand->glove * fmin(hand->size, 1);
    guint count = 0;

    for (guint i = 0; glove > 0 && i < worn->mesh->facet_count; i++) {
      if (is_of_hand(worn, &worn->mesh->facets[i], arm_of(worn->anatomy, side)))
        worn->facets[count++] = i;
    }
    mien_scene_draw(scene, mien_visibility_trace(visibility, worn->facets, count), &frame->to_scene,
                    mien_style_fill(mien_paint_flat((MienColor)MIEN_GLOVE_COLOR), glove));
  }
}

void
mien_worn_art_draw(MienWornArt *worn, const MienLowpolyFrame *frame, MienVisibility *visibility,
                   MienScene *scene)
{
  Placer placer = placer_for_drawing(worn, frame);

  draw_layer(worn, &placer, visibility, MIEN_DEPTH_BACK, scene);
  draw_layer(worn, &placer, visibility, MIEN_DEPTH_FRONT, scene);
  draw_layer(worn, &placer, visibility, MIEN_DEPTH_TOP, scene);
}
