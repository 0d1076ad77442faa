#include "character/character.h"
#include "compat/meaning.h"
#include "face/look.h"
#include "overlay/hud.h"

/* The later traits, where a file sets them. Those of a built-in preset are art. */
static void
describe_later_traits(GString *text, const MienLook *look)
{
  g_auto(GStrv) built_in = support_list(MIEN_KIND_PRESET);
  g_autoptr(MienLook) own = mien_look_copy(look);

  if (g_strv_contains((const char *const *)built_in, or_none(mien_look_get_preset(look))))
    mien_look_set_preset(own, NULL, NULL);
  for (MienTrait trait = MIEN_TRAIT_EYE_STYLE; trait < MIEN_TRAIT_COUNT; trait++) {
    if (mien_look_chosen(own, trait))
      support_append(text, "  %s: %s\n", mien_traits[trait].option.name,
                     mien_look_text(own, trait));
  }
}

void
describe_look(GString *text, const MienLook *look)
{
  support_append(
      text,
      "  look: key %s, preset %s, shape %s, color %s, face %s %s, nose %s, %s %s, pen %g, grid "
      "%d\n",
      or_none(mien_look_get_key(look)), or_none(mien_look_get_preset(look)),
      mien_look_get_shape(look), mien_look_get_color(look), mien_look_get_face(look),
      or_none(mien_look_get_face_color(look)), mien_look_get_nose(look), mien_look_get_series(look),
      mien_look_get_variant(look), mien_look_get_line_weight(look), mien_look_get_grid(look));
  describe_later_traits(text, look);
}

static MienBox
box_of_corners(const MienPath *path)
{
  MienPathView view = mien_path_view(path);
  MienBox box = MIEN_BOX_EMPTY;

  for (guint i = 0; i < view.length; i++)
    mien_box_add(&box, view.segments[i].to, 0);
  return box;
}

/* Places are in widths of the outline, since Mien chooses the scale. */
static void
describe_place(GString *text, const char *label, MienBox outline, double x, double y)
{
  double width = outline.right - outline.left;

  support_append(text, " %s %g,%g", label, rounded((x - outline.left) / width),
                 rounded((y - outline.top) / width));
}

static void
describe_gradient(GString *text, MienBox outline, const MienGradient *gradient)
{
  const MienMatrix *m = &gradient->matrix;

  describe_place(text, gradient->is_radial ? "round" : "along", outline, m->x0, m->y0);
  describe_place(text, "to", outline, m->x0 + m->xx, m->y0 + m->yx);
  describe_place(text, "and", outline, m->x0 + m->xy, m->y0 + m->yy);
  for (guint i = 0; i < gradient->stop_count; i++)
    support_append(text, " %g:%08x", gradient->stops[i].offset, gradient->stops[i].color);
}

/* Only what differs from the default. */
static void
describe_paint(GString *text, MienBox outline, const MienPart *part)
{
  static const char *const roles[] = {
    [MIEN_PART_EYES] = "eyes", [MIEN_PART_MOUTH] = "mouth", [MIEN_PART_FACE] = "face",
    [MIEN_PART_ARM] = "arm",   [MIEN_PART_EAR] = "ear",     [MIEN_PART_HAT] = "hat",
  };

  if (part->gradient)
    describe_gradient(text, outline, part->gradient);
  else if (part->has_color)
    support_append(text, " in %08x", part->color);
  if (part->is_even_odd)
    g_string_append(text, ", even-odd");
  if (part->opacity < 1)
    support_append(text, ", opacity %g", part->opacity);
  if (part->role != MIEN_PART_PLAIN && !part->is_arm)
    support_append(text, ", %s", roles[part->role]);
  for (const MienPartGroup *group = part->group; group; group = group->parent) {
    support_append(text, "\n    in a group: opacity %g, even-odd %d", group->opacity,
                   group->is_even_odd);
    if (group->clip)
      describe_place(text, "clipped from", outline, box_of_corners(group->clip).left,
                     box_of_corners(group->clip).top);
  }
}

static int
winding_in_island(const MienShape *shape)
{
  MienBox middle = mien_box_around(mien_box_centre(box_of_corners(shape->islands)), 0.1);
  int winding;

  mien_path_wind_round(mien_path_view(shape->outline), middle, &winding);
  return winding;
}

void
describe_shape(GString *text, const MienShape *shape)
{
  static const char *const tones[] = { [MIEN_TONE_BODY] = "body",
                                       [MIEN_TONE_INNER] = "inner",
                                       [MIEN_TONE_HAIR] = "hair",
                                       [MIEN_TONE_LEAF] = "leaf" };
  static const char *const layers[] = {
    [MIEN_LAYER_FRONT] = "front", [MIEN_LAYER_BACK] = "back", [MIEN_LAYER_SNOUT] = "snout"
  };
  /* The outline of a drawing is measured, and may change. */
  MienBox outline = box_of_corners(shape->is_drawing ? shape->parts[0].path : shape->outline);

  support_append(text, "shape %s:", shape->name);
  describe_place(text, "to", outline, outline.right, outline.bottom);
  describe_place(text, "face at", outline, shape->seat.centre.x, shape->seat.centre.y);
  if (!shape->is_drawing && mien_path_view(shape->islands).length > 0)
    support_append(text, ", winding %d in its island", winding_in_island(shape));
  for (guint i = 0; i < shape->part_count; i++) {
    const MienPart *part = &shape->parts[i];
    MienBox box = box_of_corners(part->path);

    support_append(text, "\n  part: %s, %s, fine %d, stroke %g,", tones[part->tone],
                   layers[part->layer], part->is_fine,
                   rounded(part->pen / (outline.right - outline.left)));
    describe_place(text, "from", outline, box.left, box.top);
    describe_place(text, "to", outline, box.right, box.bottom);
    if (part->is_arm)
      describe_place(text, "shoulder at", outline, part->shoulder.x, part->shoulder.y);
    describe_paint(text, outline, part);
  }
  g_string_append_c(text, '\n');
}

static void
describe_hud(GString *text, const MienHud *hud)
{
  support_append(text, "  hud: %s %.15g", mien_hud_kind_names[hud->kind], hud->value);
  if (!isnan(hud->reference))
    support_append(text, " against %.15g", hud->reference);
  for (guint i = 0; i < hud->list_length; i++)
    support_append(text, "%s %g", i == 0 ? " with" : ",", hud->list[i]);
  support_append(text, "%s%s\n", *hud->unit ? " in " : "", hud->unit);
}

/* The numbers of a named mouth are art, which may change. */
static void
describe_mouth(GString *text, const MienMouth *mouth)
{
  g_auto(GStrv) names = support_list(MIEN_KIND_MOUTH);

  for (char **name = names; *name; name++) {
    MienMouth named;

    assert_ok(mien_mouth_parse(*name, &named, &error));
    if (named.width == mouth->width && named.bend == mouth->bend && named.open == mouth->open) {
      support_append(text, "  mouth: %s\n", *name);
      return;
    }
  }
  support_append(text, "  mouth: %g,%g,%g,%g,%g,%g\n", mouth->width, mouth->bend, mouth->open,
                 mouth->wave, mouth->skew, mouth->dy);
}

static void
describe_step(GString *text, const MienStep *step)
{
  const MienDirection *now = mien_character_direction(step->model);

  support_append(
      text, "at %g: state %s, emotion %s, plays %s, eyes %s, pose %g,%g,%g, gaze %g,%g, %s\n",
      (double)step->at / SECOND, now->state->name, now->emotion ? now->emotion : "neutral",
      or_none(step->gesture ? step->gesture : step->emote), or_none(now->settings.eyes),
      now->settings.turn, now->settings.tilt, now->settings.roll, now->settings.gaze_x,
      now->settings.gaze_y, now->settings.theme == MIEN_THEME_DARK ? "dark" : "light");
  describe_look(text, now->look);
  if (now->settings.has_mouth)
    describe_mouth(text, &now->settings.mouth);
  if (now->settings.framing != MIEN_FRAMING_AUTO)
    support_append(text, "  framing: %s\n",
                   now->settings.framing == MIEN_FRAMING_WHOLE ? "whole" : "portrait");
  if (now->settings.count > 0)
    support_append(text, "  count: %u\n", (guint)now->settings.count);
  if (mien_character_get_wear(step->model)) {
    g_autofree char *names = g_strjoinv(",", (char **)mien_character_get_wear(step->model));

    support_append(text, "  wear: [%s]\n", names);
  }
  if (now->hud)
    describe_hud(text, now->hud);
}

void
describe_script(GString *text, const MienScript *script)
{
  support_append(text, "duration %g\n", script->duration);
  for (guint i = 0; i < script->count; i++)
    describe_step(text, &script->steps[i]);
}
