#include "bodies/live2d/display-names.h"

#include <math.h>

#include "bodies/live2d/model-manifest.h"
#include "bodies/live2d/words.h"

enum {
  TERM_FILLER,
  TERM_LEFT,
  TERM_RIGHT,
  TERM_X,
  TERM_Y,
  TERM_Z,
  TERM_HEAD,
  TERM_BODY,
  TERM_EYE,
  TERM_EYEBALL,
  TERM_BROW,
  TERM_MOUTH,
  TERM_ANGLE,
  TERM_OPEN,
  TERM_SMILE,
  TERM_FORM,
  TERM_BLUSH,
  TERM_TEAR,
  TERM_BREATH,
};

static const char *const TERMS[] = {
  [TERM_FILLER] = "param の 的 和 部",
  [TERM_LEFT] = "left l 左",
  [TERM_RIGHT] = "right r 右",
  [TERM_X] = "x",
  [TERM_Y] = "y 上下",
  [TERM_Z] = "z",
  [TERM_HEAD] = "head face 头 頭 顔 脸 臉",
  [TERM_BODY] = "body 体 體 身体 身體",
  [TERM_EYE] = "eye eyes 目 眼 眼睛",
  [TERM_EYEBALL] = "eyeball eye_ball 目玉 眼珠 眼球",
  [TERM_BROW] = "brow eyebrow 眉 眉毛",
  [TERM_MOUTH] = "mouth 口 嘴 嘴巴",
  [TERM_ANGLE] = "angle rotation 角度 回転 旋转 旋轉",
  [TERM_OPEN] = "open open_close 開閉 开闭 开合 開合 张开 張開 张开和闭合 張開和閉合",
  [TERM_SMILE] = "smile smiling 笑顔 微笑",
  [TERM_FORM] = "form deform 変形 变形 變形",
  [TERM_BLUSH] = "cheek blush blushing 照れ 頬 頬染め 赤面 脸红 臉紅 脸颊 臉頰 泛红 泛紅 红晕 紅暈",
  [TERM_TEAR] = "tear tears 涙 泪 淚 眼泪 眼淚 流泪 流淚",
  [TERM_BREATH] = "breath breathing 呼吸",
};

#define HAS(term) (1U << TERM_##term)

/* The terms that make up a standard parameter's name, in any order, and its usual values. */
static const struct {
  const char *id;
  guint terms;
  double rest, range;
} NAMES[] = {
  { "ParamAngleX", HAS(ANGLE) | HAS(X), 0, 60 },
  { "ParamAngleX", HAS(HEAD) | HAS(ANGLE) | HAS(X), 0, 60 },
  { "ParamAngleX", HAS(HEAD) | HAS(X), 0, 60 },
  { "ParamAngleY", HAS(ANGLE) | HAS(Y), 0, 60 },
  { "ParamAngleY", HAS(HEAD) | HAS(ANGLE) | HAS(Y), 0, 60 },
  { "ParamAngleY", HAS(HEAD) | HAS(Y), 0, 60 },
  { "ParamAngleZ", HAS(ANGLE) | HAS(Z), 0, 60 },
  { "ParamAngleZ", HAS(HEAD) | HAS(ANGLE) | HAS(Z), 0, 60 },
  { "ParamAngleZ", HAS(HEAD) | HAS(Z), 0, 60 },
  { "ParamBodyAngleX", HAS(BODY) | HAS(ANGLE) | HAS(X), 0, 20 },
  { "ParamBodyAngleX", HAS(BODY) | HAS(X), 0, 20 },
  { "ParamBodyAngleY", HAS(BODY) | HAS(ANGLE) | HAS(Y), 0, 20 },
  { "ParamBodyAngleY", HAS(BODY) | HAS(Y), 0, 20 },
  { "ParamBodyAngleZ", HAS(BODY) | HAS(ANGLE) | HAS(Z), 0, 20 },
  { "ParamBodyAngleZ", HAS(BODY) | HAS(Z), 0, 20 },
  { "ParamEyeLOpen", HAS(LEFT) | HAS(EYE) | HAS(OPEN), 1, 1 },
  { "ParamEyeLSmile", HAS(LEFT) | HAS(EYE) | HAS(SMILE), 0, 1 },
  { "ParamBrowLY", HAS(LEFT) | HAS(BROW) | HAS(Y), 0, 2 },
  { "ParamBrowLAngle", HAS(LEFT) | HAS(BROW) | HAS(ANGLE), 0, 2 },
  { "ParamBrowLForm", HAS(LEFT) | HAS(BROW) | HAS(FORM), 0, 2 },
  { "ParamEyeROpen", HAS(RIGHT) | HAS(EYE) | HAS(OPEN), 1, 1 },
  { "ParamEyeRSmile", HAS(RIGHT) | HAS(EYE) | HAS(SMILE), 0, 1 },
  { "ParamBrowRY", HAS(RIGHT) | HAS(BROW) | HAS(Y), 0, 2 },
  { "ParamBrowRAngle", HAS(RIGHT) | HAS(BROW) | HAS(ANGLE), 0, 2 },
  { "ParamBrowRForm", HAS(RIGHT) | HAS(BROW) | HAS(FORM), 0, 2 },
  { "ParamEyeBallX", HAS(EYEBALL) | HAS(X), 0, 2 },
  { "ParamEyeBallY", HAS(EYEBALL) | HAS(Y), 0, 2 },
  { "ParamMouthOpenY", HAS(MOUTH) | HAS(OPEN), 0, 1 },
  { "ParamMouthForm", HAS(MOUTH) | HAS(FORM), 0, 2 },
  { "ParamCheek", HAS(BLUSH), 0, 1 },
  { "ParamTear", HAS(TEAR), 0, 1 },
  { "ParamBreath", HAS(BREATH), 0, 1 },
};

char **
mien_display_names_read(const cJSON *display, const MienRig *rig)
{
  g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
  char **names = g_new0(char *, rig->parameter_count + 1);
  const cJSON *items = mien_loose_list(display, "Parameters");
  const cJSON *item;

  cJSON_ArrayForEach (item, items) {
    const char *id = mien_loose_text(item, "Id");

    if (id)
      g_hash_table_insert(by_id, (gpointer)id, (gpointer)mien_loose_text(item, "Name"));
  }
  for (guint i = 0; i < rig->parameter_count; i++) {
    const char *name = g_hash_table_lookup(by_id, rig->parameters[i].id);

    names[i] = g_utf8_make_valid(name ? name : rig->parameters[i].id, -1);
  }
  return names;
}

/* Mien's values are not scaled to a parameter, so one in other units would barely move, or jump.
 * An eye that rests at 0 is one that shuts as it rises. */
static gboolean
has_usual_values(const MienRigParameter *parameter, double rest, double range)
{
  double own_range = parameter->max - parameter->min;

  return fabs(parameter->initial - rest) <= range / 2 && own_range >= range / 2 &&
         own_range <= 3 * range;
}

const char *
mien_display_name_find_role(const char *name, const MienRigParameter *parameter)
{
  g_autofree char *words = mien_words_split(name);
  guint terms = mien_words_read_terms(words, TERMS, G_N_ELEMENTS(TERMS)) & ~HAS(FILLER);

  for (gsize i = 0; i < G_N_ELEMENTS(NAMES); i++) {
    if (NAMES[i].terms == terms && has_usual_values(parameter, NAMES[i].rest, NAMES[i].range))
      return NAMES[i].id;
  }
  return NULL;
}
