#include "bodies/live2d/hints.h"

#include <string.h>

#include "bodies/live2d/model-find.h"

/* Hints have spaces between them, the best first, and are spelt as split_words() leaves a text:
 * in lower case and hiragana. A Latin one is a whole word, which may be inflected; any other may
 * stand anywhere. '_' joins words, and a hint may start with one of these. */
#define ANY_ENDING '*'
#define LAST_WORD '=' /* for one that is short or common enough to mean something else */
#define WEAK '?'

typedef struct {
  MienIntentKind kind;
  const char *name;
  const char *hints;
} Row;

static const Row ROWS[] = {
  { MIEN_INTENT_STATE, "idle",
    "idle idling idel iddle standby stand_by taiki daiji 待机 待機 闲置 閒置 空闲 空閒 "
    "あいどる あいどりんぐ たいき ?stand ?loop ?breath ?breathe ?default ?normal ?nomal ?站立 "
    "?呼吸 ?循环 "
    "?循環 ?默认 ?默認 ?通常 ?立ち ?るーぷ" },
  { MIEN_INTENT_STATE, "listening",
    "listen hear 聆听 聆聽 倾听 傾聽 傾聴 聞く 聞き 聴く 听 聽 =きく" },
  { MIEN_INTENT_STATE, "thinking",
    "think thought ponder thinkng 思考 思索 沉思 考え 考虑 考慮 悩む 悩み かんがえ" },
  { MIEN_INTENT_STATE, "working",
    "work typing type coding code busy write writing 工作 打字 忙碌 作業 作业 仕事 たいぴんぐ "
    "さぎょう しごと" },
  { MIEN_INTENT_STATE, "waiting_user",
    "wait question ask 等待 等候 提问 提問 询问 詢問 質問 待つ 待ち しつもん" },
  { MIEN_INTENT_STATE, "speaking",
    "speak talk speech chat 说话 說話 説話 讲话 講話 話す 話し 会話 喋 しゃべ はなす =とーく" },
  { MIEN_INTENT_STATE, "success",
    "*success *succeed sucess succes done *finish *complet victory win 成功 完成 完了 胜利 勝利 "
    "せいこう "
    "やった" },
  { MIEN_INTENT_STATE, "error",
    "error fail failure mistake oops 失败 失敗 错误 錯誤 出错 出錯 えらー しっぱい ?sad ?cry ?伤心 "
    "?傷心 ?难过 "
    "?難過 ?悲" },

  { MIEN_INTENT_GESTURE, "nod",
    "nod nodding agree =yes unazuki 点头 點頭 同意 頷 肯定 うなず うなづ =はい" },
  { MIEN_INTENT_GESTURE, "shake_head",
    "shake_head head_shake shakehead headshake =shake =shaking shaking_head disagree deny refuse "
    "=no nope 摇头 搖頭 不同意 否定 拒绝 拒絕 首振 首を振 首を横 首ふり くびふり いいえ いやいや" },
  { MIEN_INTENT_GESTURE, "wave",
    "wave waving greet greeting hello =hi bye goodbye 挥手 揮手 招手 招呼 问候 問候 你好 再见 再見 "
    "手を振 手振 "
    "手をふ てをふ 挨拶 あいさつ こんにちは ばいばい" },
  { MIEN_INTENT_GESTURE, "look_at_user",
    "look_at_user look_at_you look_at_camera eye_contact =look attention stare gaze 注视 注視 凝视 "
    "凝視 見つめ みつめ かめら目線" },
  { MIEN_INTENT_GESTURE, "celebrate",
    "*celebrat cheer clap clapping hooray happy joy jump fun 庆祝 慶祝 欢呼 歡呼 鼓掌 拍手 万歳 "
    "ばんざい "
    "お祝い 开心 開心 高兴 高興 喜び 喜ぶ よろこ 嬉し うれし じゃんぷ" },

  { MIEN_INTENT_EMOTION, "neutral",
    "neutral normal nomal nomarl netural nuetral default 默认 默認 預設 普通 通常 正常 平静 平靜 "
    "平常 真顔 "
    "無表情 无表情 のーまる でふぉると ふつう" },
  { MIEN_INTENT_EMOTION, "focused",
    "*focus serious *concentrat determined think 认真 認真 专注 專注 严肃 嚴肅 真剣 集中 真面目 "
    "まじめ しんけん "
    "きりっ 思考" },
  { MIEN_INTENT_EMOTION, "happy",
    "happy happiness hapy smile smiling smail joy joyful laugh glad fun grin egao 开心 開心 高兴 "
    "高興 "
    "快乐 快樂 笑顔 微笑 嬉 喜 楽し 笑 えがお うれし にこ にっこり すまいる" },
  { MIEN_INTENT_EMOTION, "concerned",
    "*worr *concern anxious sad sadness *sorrow unhappy upset cry tears 担心 擔心 担忧 擔憂 心配 "
    "不安 伤心 "
    "傷心 难过 難過 不开心 不開心 不高兴 不高興 悲 哀 哭 泣 困り 困る しんぱい かなし しょんぼり" },
  { MIEN_INTENT_EMOTION, "confused",
    "*confus *puzzl question doubt dizzy *surpris *supris *surpriz shock 困惑 疑惑 疑问 疑問 混乱 "
    "混亂 "
    "戸惑 はてな 惊讶 驚訝 吃惊 惊 驚 びっくり おどろ" },
  { MIEN_INTENT_EMOTION, "annoyed",
    "*annoy angry anger angery angly mad *irritat pout grumpy 生气 生氣 愤怒 憤怒 不满 不滿 不満 "
    "不機嫌 怒 "
    "いらいら おこり おこる =おこ むすっ" },
  { MIEN_INTENT_EMOTION, "embarrassed",
    "*embarras *embaras shy blush bashful tere 害羞 脸红 臉紅 尴尬 尷尬 苦笑 羞 照れ 恥 赤面 =てれ "
    "はずかし" },
};

static const char TOGGLES[] =
    "watermark water_mark logo credit copyright toggle *cloth outfit costume dress uniform skirt "
    "shirt jacket coat hoodie hat cap glasses sunglasses hair hairstyle *accessor prop mic "
    "microphone 水印 浮水印 透かし うぉーたーまーく 衣 服装 服裝 制服 私服 洋服 换装 換裝 外套 裙 "
    "帽 眼镜 眼鏡 めがね 头发 頭髮 "
    "发型 髮型 髪 道具 小物 开关 開關 切换 切換 切替 着替";

static gunichar
fold_letter(gunichar letter)
{
  gboolean is_katakana = letter >= 0x30a1 && letter <= 0x30f6;

  return is_katakana ? letter - 0x60 : g_unichar_tolower(letter);
}

/* As in "tapBody", "IDLEMotion" and "idle待机". */
static gboolean
starts_word(gunichar before, gunichar letter, gunichar after)
{
  if (g_unichar_iswide(before) != g_unichar_iswide(letter))
    return TRUE;
  return g_unichar_isupper(letter) && (g_unichar_islower(before) || g_unichar_islower(after));
}

/* The words of a text, each with a '_' before and after it. Digits are no words. */
static char *
split_words(const char *text)
{
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autofree char *plain = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
  GString *words = g_string_new("_");
  gunichar before = 0;

  for (const char *at = plain;; at = g_utf8_next_char(at)) {
    gunichar letter = g_utf8_get_char(at);
    gboolean is_letter = g_unichar_isalpha(letter);

    if (words->str[words->len - 1] != '_' &&
        (!is_letter || starts_word(before, letter, g_utf8_get_char(g_utf8_next_char(at)))))
      g_string_append_c(words, '_');
    if (!letter)
      return g_string_free(words, FALSE);
    if (is_letter)
      g_string_append_unichar(words, fold_letter(letter));
    before = letter;
  }
}

static gboolean
is_denied(const char *words, const char *place)
{
  static const char *const DENIALS[] = { "_not_", "_no_", "_non_", "不", "没", "沒", "非" };

  for (gsize i = 0; i < G_N_ELEMENTS(DENIALS); i++) {
    gsize length = strlen(DENIALS[i]);

    if ((gsize)(place - words) >= length && strncmp(place - length, DENIALS[i], length) == 0)
      return TRUE;
  }
  return FALSE;
}

/* Whether a Latin word ends here, or after an inflection. */
static gboolean
ends_word(const char *rest)
{
  return rest[0] == '_' || g_str_has_prefix(rest, "s_") || g_str_has_prefix(rest, "ing_") ||
         g_str_has_prefix(rest, "ed_") || (rest[-1] == 'e' && g_str_has_prefix(rest, "d_"));
}

static gboolean
has_hint(const char *words, const char *hint)
{
  const char *bare = hint + (hint[0] == ANY_ENDING || hint[0] == LAST_WORD || hint[0] == WEAK);
  gboolean is_latin = g_ascii_isalpha(bare[0]);

  for (const char *at = strstr(words, bare); at; at = strstr(at + 1, bare)) {
    const char *rest = at + strlen(bare);

    if (is_denied(words, at) || ((is_latin || hint[0] == LAST_WORD) && at[-1] != '_'))
      continue;
    if (hint[0] == LAST_WORD ? g_str_equal(rest, "_")
                             : !is_latin || hint[0] == ANY_ENDING || ends_word(rest))
      return TRUE;
  }
  return FALSE;
}

/* The longest hint wins, so that 苦笑 is not 笑. Idle beats all, as in "idle_thinking". */
static gsize
weigh(const Row *row, const char *hint)
{
  if (hint[0] == WEAK)
    return g_str_equal(row->name, "idle") ? 1 : 2;
  return g_str_equal(row->name, "idle") ? G_MAXSIZE : 2 + strlen(hint);
}

/* Returns the weight of the row's hints that the words have, or 0. */
static gsize
match_row(const Row *row, const char *words, MienHint *found)
{
  g_auto(GStrv) hints = g_strsplit(row->hints, " ", -1);
  gsize weight = 0;

  for (guint i = 0; hints[i]; i++) {
    if (!has_hint(words, hints[i]))
      continue;
    if (weight == 0 || (found->is_weak && hints[i][0] != WEAK))
      *found = (MienHint){ row->name, i, hints[i][0] == WEAK };
    weight = MAX(weight, weigh(row, hints[i]));
  }
  return weight;
}

MienHint
mien_hint_find(MienIntentKind kind, const char *text)
{
  g_autofree char *words = split_words(text);
  MienHint best = { 0 };
  gsize best_weight = 0;

  for (const Row *row = ROWS; row < ROWS + G_N_ELEMENTS(ROWS); row++) {
    MienHint hint = { 0 };
    gsize weight = row->kind == kind ? match_row(row, words, &hint) : 0;

    if (weight > best_weight) {
      best = hint;
      best_weight = weight;
    }
  }
  return best;
}

gboolean
mien_hint_is_toggle(const char *text)
{
  static const Row row = { .name = "toggle", .hints = TOGGLES };
  g_autofree char *words = split_words(text);

  return match_row(&row, words, &(MienHint){ 0 }) > 0;
}

MienSpeed
mien_hint_speed(const char *path, char **family)
{
  g_autofree char *stem = mien_model_file_stem(path);
  char *mark = strrchr(stem, '_');
  MienSpeed speed = MIEN_SPEED_NORMAL;

  if (mark && g_ascii_strcasecmp(mark, "_S") == 0)
    speed = MIEN_SPEED_FAST;
  else if (mark && g_ascii_strcasecmp(mark, "_W") == 0)
    speed = MIEN_SPEED_SLOW;
  if (speed != MIEN_SPEED_NORMAL)
    *mark = '\0';
  *family = g_steal_pointer(&stem);
  return speed;
}
