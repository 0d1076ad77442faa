/* What a user's file of entries says. What it borrows from built-in ones is art, and so is named.
 */
#include "compat/meaning.h"
#include "face/catalog.h"
#include "face/entries.h"
#include "face/state.h"

static const char *
name_of(gconstpointer entry)
{
  return entry ? mien_entry_name(entry) : "-";
}

static void
describe_family(GString *text, gconstpointer entry)
{
  const MienFamily *family = entry;
  const MienFamilyParts *has = &family->has;
  const MienLayout *layout = &family->layout;

  support_append(
      text, "  shown %g, mouth %g, nose %g, brows %g, blush %g, snout %g, colors %g, strokes %g\n",
      family->presence, has->mouth, has->nose, has->brows, has->blush, has->snout, has->colors,
      has->strokes);
  support_append(
      text, "  eyes %g by %g at %g,%g, square %g, pupils %g, styled %g, mouth %g at %g\n",
      layout->eye_width, layout->eye_height, layout->eye_x, layout->eye_y, layout->square,
      layout->pupil, family->styled, layout->mouth_unit, layout->mouth_y);
  support_append(text, "  pens %g %g %g, growth %g, full acting %d\n", layout->pen,
                 layout->shut_pen, layout->small_pen, layout->small_growth, family->acts_fully);
}

static void
describe_eye_style(GString *text, gconstpointer entry)
{
  const MienEyeStyle *style = entry;

  support_append(text, "  %g by %g, spacing %g, square %g, pupil %g, lash %g, lid %g, slope %g\n",
                 style->width, style->height, style->spacing, style->square, style->pupil,
                 style->lash, style->lid, style->slope);
}

static void
describe_pieces(GString *text, const MienPiece *pieces, guint count, double period)
{
  for (const MienPiece *piece = pieces; piece < pieces + count; piece++) {
    support_append(
        text, "  piece: fill %d, fine %d, cut %d, color %08x, tone %d, depth %d, anchor %d %g,%g\n",
        piece->is_filled, piece->is_fine, piece->is_cut,
        piece->has_color ? mien_color_pack(piece->color) : 0, (int)piece->tone, (int)piece->depth,
        (int)piece->anchor, piece->point.x, piece->point.y);
    for (int step = 0; step < (mien_piece_moves(piece) ? 3 : 1); step++) {
      g_autoptr(MienPath) path = mien_path_new();
      double pen = mien_piece_add_path(piece, step / 3.0, 1, 0, path);
      MienPoint start = mien_path_view(path).segments[0].to;

      support_append(text, "    at %g s: starts at %g,%g, pen %g, presence %g\n",
                     rounded(period * step / 3), rounded(start.x), rounded(start.y), rounded(pen),
                     rounded(mien_piece_presence(piece, step / 3.0)));
    }
  }
}

static void
describe_art(GString *text, gconstpointer entry)
{
  const MienArt *art = entry;

  support_append(text, "  loud %d, repeats the badge %d\n", art->is_loud, art->repeats_badge);
  describe_pieces(text, art->pieces, art->piece_count, art->period);
}

static void
describe_effect(GString *text, gconstpointer entry)
{
  const MienEffect *effect = entry;

  support_append(text, "  mirrors %d, period %g, bead %g at %g,%g\n", effect->mirrors,
                 effect->period, effect->bead.radius, effect->bead.centre.x, effect->bead.centre.y);
  describe_pieces(text, effect->pieces, effect->piece_count, effect->period);
}

static void
describe_moves(GString *text, const char *label, const GArray *moves)
{
  for (guint i = 0; i < moves->len; i++) {
    const MienMove *move = &g_array_index(moves, MienMove, i);

    support_append(text, "  %s: %s by %g, wave %d, %g times %g s, after %g, every %g\n", label,
                   mien_look_parameters[move->parameter].id, move->amount, (int)move->wave,
                   move->times, move->period, move->after, move->every);
  }
}

/* What some conditions change from `usual`, which then has the result. */
static void
describe_pose(GString *text, const char *label, const MienPose *pose, MienPoseConditions conditions,
              MienLookValues *usual)
{
  MienLookValues values = mien_look_values_new();

  mien_pose_apply(pose, conditions, MIEN_REGION_FACE | MIEN_REGION_STANCE | MIEN_REGION_HANDS, 1,
                  &values);
  for (gsize i = 0; i < MIEN_LOOK_PARAMETER_COUNT; i++) {
    if (*mien_look_value(&values, i) != *mien_look_value(usual, i))
      support_append(text, "  %s: %s %g\n", label, mien_look_parameters[i].id,
                     *mien_look_value(&values, i));
  }
  *usual = values;
}

static void
describe_state(GString *text, gconstpointer entry)
{
  const MienState *state = entry;
  const MienIdleMotion *idle = &state->idle_motion;
  MienLookValues values = mien_look_values_new();

  support_append(text, "  refines %s, emotion %s, lasts %g, effect %s, belt %s\n", state->core,
                 or_none(state->emotion), state->duration, name_of(state->effect),
                 name_of(state->belt));
  if (state->pose.base) {
    support_append(text, "  starts from %s\n", state->pose.base->name);
    return;
  }
  support_append(text, "  prop %s, sign %s, blink %g, breath %g, glance %g, talk %g\n",
                 name_of(state->pose.prop), name_of(state->pose.sign), idle->blink_interval,
                 idle->breath_period, idle->glance, idle->talk);
  describe_pose(text, "pose", &state->pose, (MienPoseConditions){ 0 }, &values);
  describe_pose(text, "quiet", &state->pose, (MienPoseConditions){ MIEN_WHEN_QUIET, NULL },
                &values);
  describe_pose(text, "and sober", &state->pose,
                (MienPoseConditions){ MIEN_WHEN_QUIET | MIEN_WHEN_SOBER, NULL }, &values);
  describe_pose(text, "and line", &state->pose,
                (MienPoseConditions){ MIEN_WHEN_QUIET | MIEN_WHEN_SOBER,
                                      mien_table_find(&mien_families_table, "line", NULL) },
                &values);
  describe_moves(text, "move", state->pose.moves);
  for (guint i = 0; i < state->fidgets->len; i++)
    describe_moves(text, "fidget", state->fidgets->pdata[i]);
}

void
describe_entries(GString *text, MienCatalog *catalog)
{
  static const struct {
    MienTable *table;
    void (*describe)(GString *text, gconstpointer entry);
  } kinds[] = {
    { &mien_families_table, describe_family }, { &mien_eye_styles_table, describe_eye_style },
    { &mien_accessories_table, describe_art }, { &mien_coats_table, describe_art },
    { &mien_props_table, describe_art },       { &mien_signs_table, describe_art },
    { &mien_effects_table, describe_effect },  { &mien_belts_table, describe_effect },
    { &mien_states_table, describe_state },
  };
  MienEntries *entries = mien_catalog_entries(catalog);

  for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
    MienTable *table = kinds[i].table;
    g_auto(GStrv) names = mien_entries_list(entries, table);

    for (char **name = names + g_strv_length((char **)mien_table_names(table)); *name; name++) {
      gconstpointer entry = mien_entries_find(entries, table, *name, NULL);

      support_append(text, "%s %s:\n", table->kind, *name);
      kinds[i].describe(text, entry);
      mien_entry_unref(entry);
    }
  }
}
