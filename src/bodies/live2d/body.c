#include "bodies/live2d/body.h"

#include <string.h>

#include "bodies/live2d/reach.h"
#include "bodies/live2d/silhouette.h"
#include "bodies/live2d/visibility.h"
#include "face/act.h"
#include "motion/clip.h"

/* The largest view, in logical pixels, that counts as an avatar. */
#define LARGEST_PORTRAIT 256
/* A portrait's side, in the radii of a round frame. Its corners would lie outside one of 2. */
#define PORTRAIT_IN_DISC 1.8
/* Between these sizes a portrait draws back from the face. */
#define SMALL_SIZE 24
#define ROOMY_SIZE 96
#define USUAL_STEP (1 / 30.0)
/* With less opacity, it counts as hidden. */
#define FAINTEST_FIGURE 0.4

/* A state's moves, which were made for a mark, in degrees of a model's head and body. */
static const struct {
  gsize source; /* among a look's parameters */
  const char *id;
  double gain;
} MOVES[] = {
  { MIEN_LOOK_INDEX(face.turn), MIEN_ID_ANGLE_X, 1 },
  { MIEN_LOOK_INDEX(face.turn), "ParamBodyAngleX", 0.3 },
  { MIEN_LOOK_INDEX(face.tilt), MIEN_ID_ANGLE_Y, 1 },
  { MIEN_LOOK_INDEX(face.roll), MIEN_ID_ANGLE_Z, 1.6 },
  { MIEN_LOOK_INDEX(face.roll), "ParamBodyAngleZ", 0.5 },
  { MIEN_LOOK_INDEX(shift), MIEN_ID_ANGLE_X, 3 },
  { MIEN_LOOK_INDEX(lift), MIEN_ID_ANGLE_Y, 1 },
  { MIEN_LOOK_INDEX(lift), "ParamBodyAngleY", 0.5 },
  { MIEN_LOOK_INDEX(face.gaze_x), MIEN_ID_EYE_BALL_X, 1 },
  { MIEN_LOOK_INDEX(face.gaze_y), MIEN_ID_EYE_BALL_Y, 1 },
};

/* The last two parameters, counted from the end. Before them are the rig's, and then a switch for
 * each part that needs one. */
enum {
  OPACITY = 1,
  OPENNESS,
};

typedef struct {
  MienBody body;
  MienModel *model;
  MienDisplay display;
  MienEvaluator *evaluator;
  int moved[G_N_ELEMENTS(MOVES)]; /* parameters, or -1 */
  MienGroup eyes;
  MienLook *plain_look; /* whose acting needs no hands */
  MienAct act;
  MienFraming framing;

  MienPendulums *pendulums; /* or NULL */
  int *switch_parameters;   /* one for each choice of a part */
  double *switches;
  float *stepped_opacities, *earlier_opacities, *opacities; /* of the parts */
  gboolean is_fading;
  GPtrArray *opacity_ids; /* with no groups, each part has a parameter after the rig's */
} Figure;

static gboolean
is_refined(const MienState *state)
{
  return !g_str_equal(state->name, state->core);
}

static MienIdleMotion
figure_direct(MienBody *body, const MienDirection *direction, double age, gboolean snap)
{
  Figure *figure = (Figure *)body;
  MienDirection plain = { .look = figure->plain_look,
                          .state = direction->state,
                          .settings.breathing = direction->settings.breathing };

  figure->act = mien_act_new(&plain, MIEN_VARIANT_SOLID, TRUE);
  figure->act.sign = NULL;
  if (!is_refined(figure->act.state))
    figure->act.moves[0].regions = MIEN_REGION_STANCE;
  figure->framing = direction->settings.framing;
  return figure->act.state->idle_motion;
}

/* A model's lids must stay further apart than a mark's, to read as awake. */
static double
openness_of(const MienEye *eye)
{
  return (1 - mien_clamp(eye->shut + eye->cross, 0, 1)) * (1 - 1.6 * eye->lid * eye->lid);
}

/* The state's own pose is left to the director, which has postures and clips for that. Those know
 * only the core states, so a finer one, such as sleeping, brings its own lids. */
static void
figure_pose(const MienBody *body, const MienMoment *moment, double *values)
{
  const Figure *figure = (const Figure *)body;
  MienLookValues rest = figure->act.rest;
  MienLookValues now;

  for (guint i = 0; i < body->parameter_count; i++)
    values[i] = body->parameters[i].initial;
  mien_act_pose(&figure->act, moment, &now);
  if (is_refined(figure->act.state))
    values[body->parameter_count - OPENNESS] = openness_of(&now.face.eyes[MIEN_LEFT]);
  for (gsize i = 0; i < G_N_ELEMENTS(MOVES); i++) {
    gsize source = MOVES[i].source;

    if (figure->moved[i] >= 0)
      values[figure->moved[i]] +=
          MOVES[i].gain * (*mien_look_value(&now, source) - *mien_look_value(&rest, source));
  }
}

static double
figure_next_change(const MienBody *body, const MienMoment *moment)
{
  const Figure *figure = (const Figure *)body;

  if (figure->is_fading || (figure->pendulums && !mien_pendulums_are_still(figure->pendulums)))
    return 0;
  return mien_act_next_change(&figure->act, moment);
}

/* A clip that is given up fades its switches too, and they tip over half way. */
static void
read_switches(const Figure *figure, const double *values, double *switches)
{
  for (guint i = 0; i < figure->model->part_groups->choice_count; i++)
    switches[i] = values[figure->switch_parameters[i]] >= 0.5;
}

static void
step_parts(Figure *figure, const double *values, gboolean restarts)
{
  const MienPartGroups *groups = figure->model->part_groups;
  gsize size = figure->model->rig->part_count * sizeof(float);

  read_switches(figure, values, figure->switches);
  memcpy(figure->earlier_opacities, figure->stepped_opacities, size);
  mien_part_groups_update(groups, figure->switches, restarts ? HUGE_VAL : figure->body.step_length,
                          figure->stepped_opacities);
  if (restarts)
    memcpy(figure->earlier_opacities, figure->stepped_opacities, size);
  figure->is_fading = memcmp(figure->earlier_opacities, figure->stepped_opacities, size) != 0;
}

static void
figure_step(MienBody *body, const double *values, gboolean restarts)
{
  Figure *figure = (Figure *)body;

  if (figure->pendulums && restarts)
    mien_pendulums_rest(figure->pendulums, values);
  else if (figure->pendulums)
    mien_pendulums_step(figure->pendulums, values, body->step_length);
  if (mien_model_has_part_groups(figure->model))
    step_parts(figure, values, restarts);
}

static void
blend_opacities(Figure *figure, double along)
{
  for (guint i = 0; i < figure->model->rig->part_count; i++)
    figure->opacities[i] =
        (float)mien_lerp(figure->earlier_opacities[i], figure->stepped_opacities[i], along);
}

static void
read_opacities(const Figure *figure, const double *values, float *opacities)
{
  for (guint i = 0; i < figure->opacity_ids->len; i++)
    opacities[i] = (float)values[figure->model->rig->parameter_count + i];
}

static void
figure_follow(MienBody *body, double along, double *values)
{
  Figure *figure = (Figure *)body;

  if (figure->pendulums)
    mien_pendulums_apply(figure->pendulums, along, values);
  for (guint i = 0; i < figure->eyes.count; i++)
    values[figure->eyes.at[i]] *= values[body->parameter_count - OPENNESS];
  blend_opacities(figure, along);
  read_opacities(figure, values, figure->opacities);
}

static void
figure_limit(const MienBody *body, const double *authored, double *values)
{
  mien_model_limit(((const Figure *)body)->model, authored, values);
}

/* The parts' opacities once their fades to these values are over. */
static float *
settle_parts(const Figure *figure, const double *values)
{
  const MienModel *model = figure->model;
  float *opacities = g_memdup2(model->initial_opacities, model->rig->part_count * sizeof(float));

  if (mien_model_has_part_groups(model)) {
    g_autofree double *switches = g_new(double, model->part_groups->choice_count);

    read_switches(figure, values, switches);
    mien_part_groups_update(model->part_groups, switches, HUGE_VAL, opacities);
  }
  read_opacities(figure, values, opacities);
  return opacities;
}

static gboolean
figure_shows_face(const MienBody *body, const double *values)
{
  const Figure *figure = (const Figure *)body;
  g_autofree float *opacities = settle_parts(figure, values);
  MienMeshFrame frame = mien_evaluator_run(figure->evaluator, values, opacities);

  return values[body->parameter_count - OPACITY] >= FAINTEST_FIGURE &&
         mien_face_tracker_is_in_frame(figure->model->face_tracker, &frame);
}

static gboolean
is_portrait(const Figure *figure, MienView view)
{
  return figure->framing == MIEN_FRAMING_AUTO ? view.size <= LARGEST_PORTRAIT || view.disc > 0
                                              : figure->framing == MIEN_FRAMING_PORTRAIT;
}

static gboolean
figure_shows_whole(const MienBody *body, MienView view)
{
  return !is_portrait((const Figure *)body, view);
}

static gboolean
fills_disc(const Figure *figure, MienView view)
{
  return view.disc > 0 && is_portrait(figure, view);
}

static MienBox
portrait_for(const MienLandmarks *landmarks, double size)
{
  double share = mien_smoothstep(SMALL_SIZE, ROOMY_SIZE, size);
  MienBox near = landmarks->close_up;
  MienBox far = landmarks->portrait;

  return (MienBox){ mien_lerp(near.left, far.left, share), mien_lerp(near.top, far.top, share),
                    mien_lerp(near.right, far.right, share),
                    mien_lerp(near.bottom, far.bottom, share) };
}

static MienMatrix
rig_to_view(const Figure *figure, MienView view)
{
  MienBox box = is_portrait(figure, view) ? portrait_for(&figure->model->landmarks, view.size)
                                          : figure->model->landmarks.whole;
  double side = fills_disc(figure, view) ? PORTRAIT_IN_DISC * view.disc : view.size;
  double scale = figure->display.scale * side / mien_box_side(box);
  /* A disc shows more than the portrait, which must not bring a bust's cut into sight. */
  double reach = fills_disc(figure, view) ? mien_box_side(box) / PORTRAIT_IN_DISC : 0;
  double middle = fmin((box.top + box.bottom) / 2, figure->model->landmarks.floor - reach);

  return (MienMatrix){
    .xx = scale,
    .yy = scale,
    .x0 = (0.5 + figure->display.offset_x) * view.size - scale * (box.left + box.right) / 2,
    .y0 = (0.5 + figure->display.offset_y) * view.size - scale * middle,
  };
}

static MienBox
place_box(const Figure *figure, MienBox box, MienView view)
{
  MienMatrix to = rig_to_view(figure, view);

  return (MienBox){ to.x0 + to.xx * box.left, to.y0 + to.yy * box.top, to.x0 + to.xx * box.right,
                    to.y0 + to.yy * box.bottom };
}

static void
figure_draw(const MienBody *body, const MienMoment *moment, const double *values, MienView view,
            MienScene *scene)
{
  const Figure *figure = (const Figure *)body;
  MienMeshFrame frame = mien_evaluator_run(figure->evaluator, values, figure->opacities);
  MienMatrix matrix = rig_to_view(figure, view);
  double bleed = fills_disc(figure, view) ? view.disc - view.size / 2 : 0;
  guint group = mien_scene_begin_group(scene, 1);

  frame.textures = figure->model->textures;
  mien_scene_draw_meshes(scene, &frame, &matrix,
                         (MienBox){ -bleed, -bleed, view.size + bleed, view.size + bleed },
                         values[body->parameter_count - OPACITY]);
  if (fills_disc(figure, view))
    mien_view_erase_outside(view, view.disc, scene);
  mien_scene_end_group(scene, group);
}

static MienBox
figure_find_face(const MienBody *body, const MienMoment *moment, const double *values,
                 MienView view)
{
  const Figure *figure = (const Figure *)body;

  return place_box(figure, figure->model->landmarks.face, view);
}

static const char *
figure_hit_test(const MienBody *body, const double *values, MienView view, MienPoint point)
{
  const Figure *figure = (const Figure *)body;
  const GArray *areas = figure->model->hit_areas;
  MienMeshFrame frame = mien_evaluator_run(figure->evaluator, values, figure->opacities);

  for (guint i = 0; i < areas->len; i++) {
    const MienHitArea *area = &g_array_index(areas, MienHitArea, i);
    MienBox box = place_box(figure, mien_mesh_frame_bounds(&frame, area->mesh), view);

    if (mien_box_holds(box, point))
      return area->name;
  }
  return NULL;
}

static void
figure_free(MienBody *body)
{
  Figure *figure = (Figure *)body;

  g_clear_pointer(&figure->pendulums, mien_pendulums_free);
  mien_evaluator_free(figure->evaluator);
  mien_model_unref(figure->model);
  mien_group_clear(&figure->eyes);
  mien_look_free(figure->plain_look);
  g_free((gpointer)body->parameters);
  g_free(figure->switch_parameters);
  g_free(figure->switches);
  g_ptr_array_unref(figure->opacity_ids);
  g_free(figure->stepped_opacities);
  g_free(figure->earlier_opacities);
  g_free(figure->opacities);
  g_free(figure);
}

static void
list_part_opacities(Figure *figure, guint count, MienParameter *parameters)
{
  const MienModel *model = figure->model;

  figure->opacity_ids = g_ptr_array_new_full(count, g_free);
  for (guint i = 0; i < count; i++) {
    char *id =
        g_strconcat(mien_part_curve_prefix(model->rig->generation), model->rig->parts[i].id, NULL);

    g_ptr_array_add(figure->opacity_ids, id);
    parameters[i] = (MienParameter){ id, 0, 1, model->initial_opacities[i], .is_private = TRUE };
  }
}

static void
list_parameters(Figure *figure)
{
  const MienModel *model = figure->model;
  guint choices = model->part_groups ? model->part_groups->choice_count : 0;
  guint free_parts = choices > 0 ? 0 : model->rig->part_count;
  guint count = model->rig->parameter_count + free_parts;
  MienParameter *parameters = g_new(MienParameter, count + choices + OPENNESS);

  mien_model_list_parameters(model, parameters);
  list_part_opacities(figure, free_parts, parameters + model->rig->parameter_count);
  figure->switch_parameters = g_new(int, choices);
  figure->switches = g_new(double, choices);
  for (guint i = 0, group = 0; i < choices; i++) {
    const MienPartChoice *choice = &model->part_groups->choices[i];
    int index = mien_rig_find_parameter(model->rig, choice->switch_id);

    if (index < 0) {
      index = (int)count++;
      parameters[index] = (MienParameter){ choice->switch_id, 0, 1, .is_private = TRUE };
    }
    parameters[index].initial = figure->switches[i] = choice->switch_initial;
    figure->switch_parameters[i] = index;
    group += i == model->part_groups->group_ends[group];
    parameters[index].part = model->rig->parts[choice->part].id;
    parameters[index].part_group = group;
  }
  parameters[count++] = (MienParameter){ "Model:Openness", 0, 1, 1, .is_private = TRUE };
  parameters[count++] = (MienParameter){ MIEN_ID_OPACITY, 0, 1, 1, .is_private = TRUE };
  figure->body.parameters = parameters;
  figure->body.parameter_count = count;
  figure->eyes = mien_parameters_that_blink(parameters, count);
}

static void
set_up_parts(Figure *figure)
{
  const MienModel *model = figure->model;
  gsize size = model->rig->part_count * sizeof(float);

  figure->stepped_opacities = g_memdup2(model->initial_opacities, size);
  if (mien_model_has_part_groups(model))
    mien_part_groups_update(model->part_groups, figure->switches, HUGE_VAL,
                            figure->stepped_opacities);
  figure->earlier_opacities = g_memdup2(figure->stepped_opacities, size);
  figure->opacities = g_memdup2(figure->stepped_opacities, size);
}

MienBody *
mien_live2d_body_new(MienModel *model, MienDisplay display)
{
  static const MienBodyClass klass = {
    .direct = figure_direct,
    .pose = figure_pose,
    .next_change = figure_next_change,
    .draw = figure_draw,
    .free = figure_free,
    .shows_whole = figure_shows_whole,
    .step = figure_step,
    .follow = figure_follow,
    .limit = figure_limit,
    .shows_face = figure_shows_face,
    .find_face = figure_find_face,
    .hit_test = figure_hit_test,
  };
  Figure *figure = g_new0(Figure, 1);

  figure->body.klass = &klass;
  figure->body.step_length = model->physics ? mien_physics_step_length(model->physics) : USUAL_STEP;
  figure->model = mien_model_ref(model);
  figure->display = display;
  figure->evaluator = mien_evaluator_new(model->rig);
  figure->pendulums = model->physics ? mien_pendulums_new(model->physics) : NULL;
  figure->plain_look = mien_look_new(NULL);
  mien_look_set_face(figure->plain_look, mien_family_of_eyes_alone()->name, NULL);
  list_parameters(figure);
  set_up_parts(figure);
  for (gsize i = 0; i < G_N_ELEMENTS(MOVES); i++)
    figure->moved[i] =
        mien_parameter_match(figure->body.parameters, figure->body.parameter_count, MOVES[i].id);
  return &figure->body;
}
