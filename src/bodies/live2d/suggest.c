#include "bodies/live2d/suggest.h"

#include <string.h>

#include "bodies/live2d/model-find.h"
#include "bodies/live2d/vetting.h"
#include "director/emotion.h"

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
    "happy happiness hapy smile smiling smail joy joyful glad grin egao 开心 開心 高兴 高興 快乐 "
    "快樂 笑顔 微笑 嬉 喜 楽し 笑 えがお うれし にこ にっこり すまいる" },
  { MIEN_INTENT_EMOTION, "concerned",
    "*worr *concern anxious upset 担心 擔心 担忧 擔憂 心配 不安 困り 困る しんぱい" },
  { MIEN_INTENT_EMOTION, "confused",
    "*confus *puzzl question doubt dizzy 困惑 疑惑 疑问 疑問 混乱 混亂 戸惑 はてな" },
  { MIEN_INTENT_EMOTION, "annoyed",
    "*annoy *irritat pout grumpy 不满 不滿 不満 不機嫌 いらいら むすっ" },
  { MIEN_INTENT_EMOTION, "embarrassed",
    "*embarras *embaras shy blush bashful tere 害羞 脸红 臉紅 尴尬 尷尬 苦笑 羞 照れ 恥 赤面 =てれ "
    "はずかし" },
  { MIEN_INTENT_EMOTION, "sad",
    "sad sadness *sorrow unhappy cry tears 伤心 傷心 难过 難過 不开心 不開心 不高兴 不高興 悲 哀 "
    "哭 泣 かなし しょんぼり" },
  { MIEN_INTENT_EMOTION, "angry",
    "angry anger angery angly mad furious 生气 生氣 愤怒 憤怒 怒 おこり おこる =おこ" },
  { MIEN_INTENT_EMOTION, "surprised",
    "*surpris *supris *surpriz shock 惊讶 驚訝 吃惊 惊 驚 びっくり おどろ" },
  { MIEN_INTENT_EMOTION, "scared",
    "scare scary afraid fear *fright *terrif panic 害怕 恐惧 恐懼 惊恐 驚恐 恐怖 怖 怯え こわい "
    "おびえ" },
  { MIEN_INTENT_EMOTION, "laughing", "laugh laughter *giggl 大笑 爆笑" },
  { MIEN_INTENT_EMOTION, "love",
    "love loving heart_eye hearteye 爱心眼 愛心眼 喜欢 喜歡 はーと目 大好き らぶ" },
  { MIEN_INTENT_EMOTION, "excited",
    "*excit fun star_eye stareye 兴奋 興奮 星星眼 わくわく きらきら" },
  { MIEN_INTENT_EMOTION, "proud", "proud pride smug doya 得意 骄傲 驕傲 自慢 どや" },
  { MIEN_INTENT_EMOTION, "playful",
    "playful wink *mischie 调皮 調皮 吐舌 いたずら ういんく うぃんく てへ" },
  { MIEN_INTENT_EMOTION, "sleepy", "sleepy drowsy tired sleep yawn f_down 犯困 困倦 瞌睡 眠 ねむ" },
};

/* The emotions whose expression is near enough to serve for their core emotion too. States show
 * the core ones, and a model's own face suits it better than a procedural one. */
static const char *const STAND_INS[] = { "sad", "angry", "surprised", "laughing", "excited", NULL };

/* Clothes, props and watermarks, which are never emotions. */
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

/* Where a meaning comes from, the most reliable first. */
typedef enum {
  FROM_SETTINGS,
  FROM_GROUP,
  FROM_HOTKEY,
  FROM_FILE,
} Evidence;

typedef struct {
  const MienListedClip *listed;
  MienHint state, gesture;
  Evidence evidence;
  MienSpeed speed;
  gboolean is_asleep;
} Candidate;

/* The names of VTube Studio's hotkeys, by the keys of their files. */
static GHashTable *
index_hotkeys(const cJSON *vtube)
{
  GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  const cJSON *hotkeys = mien_loose_list(vtube, "Hotkeys");
  const cJSON *hotkey;

  cJSON_ArrayForEach (hotkey, hotkeys) {
    const char *file = mien_loose_text(hotkey, "File");
    const char *name = mien_loose_text(hotkey, "Name");

    if (file && name)
      g_hash_table_insert(names, mien_model_file_key(file), (gpointer)name);
  }
  return names;
}

static const char *
hotkey_name(GHashTable *hotkeys, const char *file)
{
  g_autofree char *key = mien_model_file_key(file);
  const char *name = g_hash_table_lookup(hotkeys, key);

  return name ? name : "";
}

static gboolean
is_set_as(const cJSON *vtube, const char *setting, const char *file)
{
  const char *named = mien_loose_text(mien_loose_object(vtube, "FileReferences"), setting);
  g_autofree char *wanted = named ? mien_model_file_key(named) : NULL;
  g_autofree char *key = mien_model_file_key(file);

  return g_strcmp0(wanted, key) == 0;
}

static gboolean
is_named(MienHint hint, const char *name)
{
  return g_strcmp0(hint.name, name) == 0;
}

static gboolean
has_strong_hint(const Candidate *candidate)
{
  return candidate->gesture.name || (candidate->state.name && !candidate->state.is_weak);
}

/* Takes the hints of a text, unless an earlier text gave a strong one. */
static void
consider(Candidate *candidate, const char *text, Evidence evidence)
{
  if (has_strong_hint(candidate))
    return;

  Candidate next = { candidate->listed,
                     mien_hint_find(MIEN_INTENT_STATE, text),
                     mien_hint_find(MIEN_INTENT_GESTURE, text),
                     evidence,
                     candidate->speed,
                     FALSE };
  /* "wave_loop" is no idle, and "idle_happy" is no gesture. */
  if (next.state.is_weak && next.gesture.name)
    next.state = (MienHint){ 0 };
  if (is_named(next.state, "idle"))
    next.gesture = (MienHint){ 0 };
  if (has_strong_hint(&next) || !candidate->state.name)
    *candidate = next;
}

static Candidate
classify_clip(const MienListedClip *listed, const cJSON *vtube, GHashTable *hotkeys)
{
  g_autofree char *family = NULL;
  Candidate candidate = { .listed = listed, .speed = mien_hint_speed(listed->file, &family) };

  if (is_set_as(vtube, "IdleAnimation", listed->file))
    consider(&candidate, "idle", FROM_SETTINGS);
  consider(&candidate, listed->group, FROM_GROUP);
  consider(&candidate, hotkey_name(hotkeys, listed->file), FROM_HOTKEY);
  consider(&candidate, family, FROM_FILE);
  if (!candidate.state.name && is_set_as(vtube, "IdleAnimationWhenTrackingLost", listed->file))
    consider(&candidate, "standing", FROM_SETTINGS);
  return candidate;
}

static MienHint
hint_of(const Candidate *candidate, MienIntentKind kind)
{
  return kind == MIEN_INTENT_STATE ? candidate->state : candidate->gesture;
}

/* The lowest is the best. All that are plainly idle are as good as each other. */
static guint
score(const Candidate *candidate, MienIntentKind kind)
{
  MienHint hint = hint_of(candidate, kind);

  if (is_named(hint, "idle") && candidate->is_asleep)
    return G_MAXUINT - 1;
  if (is_named(hint, "idle") && !hint.is_weak)
    return 0;
  return (hint.is_weak ? 1U << 24 : 0) + ((guint)candidate->evidence << 16) + (hint.rank << 8) +
         candidate->speed + 1;
}

/* The best for a name, with each file once, by its most reliable entry. */
static GPtrArray *
choose(const GArray *candidates, MienIntentKind kind, const char *name)
{
  GPtrArray *chosen = g_ptr_array_new();
  g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
  const Candidate *all = (const Candidate *)(gconstpointer)candidates->data;
  guint best = G_MAXUINT;

  for (guint i = 0; i < candidates->len; i++) {
    if (is_named(hint_of(&all[i], kind), name))
      best = MIN(best, score(&all[i], kind));
  }
  for (Evidence evidence = FROM_SETTINGS; evidence <= FROM_FILE; evidence++) {
    for (guint i = 0; i < candidates->len; i++) {
      if (all[i].evidence == evidence && is_named(hint_of(&all[i], kind), name) &&
          score(&all[i], kind) == best && g_hash_table_add(files, all[i].listed->file))
        g_ptr_array_add(chosen, (gpointer)&all[i]);
    }
  }
  return chosen;
}

/* By the bytes of the names, but with "2" before "10", whatever the locale. */
static int
compare_numbered(const char *a, const char *b)
{
  while (*a && *b) {
    char *after_a;
    char *after_b;

    if (g_ascii_isdigit(*a) && g_ascii_isdigit(*b)) {
      guint64 number_a = g_ascii_strtoull(a, &after_a, 10);
      guint64 number_b = g_ascii_strtoull(b, &after_b, 10);

      if (number_a != number_b)
        return number_a < number_b ? -1 : 1;
      a = after_a;
      b = after_b;
    } else if (*a == *b) {
      a++;
      b++;
    } else {
      break;
    }
  }
  return (guchar)*a - (guchar)*b;
}

static int
compare_play_order(gconstpointer first, gconstpointer second)
{
  const Candidate *a = *(const Candidate *const *)first;
  const Candidate *b = *(const Candidate *const *)second;

  if ((a->evidence == FROM_SETTINGS) != (b->evidence == FROM_SETTINGS))
    return a->evidence == FROM_SETTINGS ? -1 : 1;
  return compare_numbered(a->listed->file, b->listed->file);
}

/* One group has the order that its author gave it. Clips from several have only their names. */
static void
sort_for_playing(GPtrArray *chosen)
{
  const Candidate *first = chosen->pdata[0];

  for (guint i = 1; i < chosen->len; i++) {
    if (!g_str_equal(((const Candidate *)chosen->pdata[i])->listed->group, first->listed->group)) {
      g_ptr_array_sort(chosen, compare_play_order);
      return;
    }
  }
}

static void
bind_clips(cJSON *section, const GArray *candidates, MienIntentKind kind, const char *name)
{
  g_autoptr(GPtrArray) chosen = choose(candidates, kind, name);

  if (chosen->len == 0)
    return;

  cJSON *binding = cJSON_AddObjectToObject(section, name);
  cJSON *motions = cJSON_AddArrayToObject(binding, "motions");
  sort_for_playing(chosen);
  for (guint i = 0; i < chosen->len; i++) {
    const MienListedClip *listed = ((const Candidate *)chosen->pdata[i])->listed;
    cJSON *motion = cJSON_CreateObject();

    cJSON_AddStringToObject(motion, "group", listed->group);
    cJSON_AddNumberToObject(motion, "index", listed->index);
    cJSON_AddItemToArray(motions, motion);
  }
  /* With no selection, idle clips take turns. */
  if (!g_str_equal(name, "idle"))
    cJSON_AddStringToObject(binding, "selection", chosen->len > 1 ? "random" : "first");
  if (kind == MIEN_INTENT_STATE)
    cJSON_AddBoolToObject(binding, "loop",
                          !g_str_equal(name, "success") && !g_str_equal(name, "error"));
  else
    cJSON_AddBoolToObject(binding, "interruptible", TRUE);
}

/* An id may be a file's name, ending and all. */
static MienHint
classify_expression(const MienListedExpression *listed, GHashTable *hotkeys)
{
  static const Row toggle = { .name = "toggle", .hints = TOGGLES };
  g_autofree char *id = mien_model_file_stem(listed->id);
  g_autofree char *stem = mien_model_file_stem(listed->file);
  const char *texts[] = { id, hotkey_name(hotkeys, listed->file), stem };
  MienHint hint = { 0 };

  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autofree char *words = split_words(texts[i]);

    if (match_row(&toggle, words, &(MienHint){ 0 }) > 0)
      return (MienHint){ 0 };
    if (!hint.name)
      hint = mien_hint_find(MIEN_INTENT_EMOTION, texts[i]);
  }
  return hint;
}

/* Of two expressions with one id, the second can only be named by its file. */
static const char *
name_expression(const MienAsset *asset, const MienListedExpression *listed)
{
  if (mien_clip_library_find_expression(asset->clip_library, listed->id) == listed->expression)
    return listed->id;

  g_autofree char *folder = mien_model_file_folder(asset->path);
  return g_str_has_prefix(listed->file, folder) ? listed->file + strlen(folder) : listed->file;
}

static const MienListedExpression *
choose_expression(const MienAsset *asset, const MienHint *hints, const char *name)
{
  const GArray *expressions = asset->clip_library->expressions;
  const MienListedExpression *best = NULL;
  guint best_rank = G_MAXUINT;

  for (guint i = 0; i < expressions->len; i++) {
    const MienListedExpression *listed = &g_array_index(expressions, MienListedExpression, i);

    if (is_named(hints[i], name) && hints[i].rank < best_rank &&
        (g_str_equal(name, "neutral") ||
         mien_model_shows_expression(mien_asset_get_model(asset), listed->expression))) {
      best = listed;
      best_rank = hints[i].rank;
    }
  }
  return best;
}

static void
bind_expression(cJSON *section, const MienAsset *asset, const MienHint *hints, const char *name)
{
  const MienListedExpression *best = choose_expression(asset, hints, name);

  for (const char *const *other = STAND_INS; !best && *other; other++) {
    if (g_str_equal(mien_emotion_core(*other), name))
      best = choose_expression(asset, hints, *other);
  }
  if (best)
    cJSON_AddStringToObject(cJSON_AddObjectToObject(section, name), "expression",
                            name_expression(asset, best));
}

/* Forgets the meaning of each clip and expression that loses the face. */
static void
vet(const MienAsset *asset, GArray *candidates, MienHint *hints)
{
  g_autoptr(MienVetting) vetting = mien_vetting_new(mien_asset_get_model(asset));
  const GArray *expressions = asset->clip_library->expressions;

  for (guint i = 0; i < candidates->len; i++) {
    Candidate *candidate = &g_array_index(candidates, Candidate, i);

    if (!is_named(candidate->state, "idle"))
      continue;

    MienFaceVerdict verdict = mien_vetting_try_idle(vetting, candidate->listed->clip);
    candidate->is_asleep = verdict == MIEN_FACE_ASLEEP;
    if (verdict == MIEN_FACE_LOST)
      candidate->state = (MienHint){ 0 };
  }
  for (guint i = 0; i < candidates->len; i++) {
    Candidate *candidate = &g_array_index(candidates, Candidate, i);

    if ((candidate->state.name || candidate->gesture.name) &&
        !mien_vetting_passes_clip(vetting, candidate->listed->clip))
      candidate->state = candidate->gesture = (MienHint){ 0 };
  }
  for (guint i = 0; i < expressions->len; i++) {
    MienExpression *expression = g_array_index(expressions, MienListedExpression, i).expression;

    if (hints[i].name && !mien_vetting_passes_expression(vetting, expression))
      hints[i] = (MienHint){ 0 };
  }
}

void
mien_model_suggest_bindings(const MienAsset *asset, cJSON *object)
{
  const MienModelFiles *files = asset->data;
  const GArray *clips = asset->clip_library->clips;
  const GArray *expressions = asset->clip_library->expressions;
  g_autoptr(GHashTable) hotkeys = index_hotkeys(files->vtube);
  g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
  g_autofree MienHint *hints = g_new0(MienHint, expressions->len + 1);
  cJSON *states = cJSON_AddObjectToObject(object, "states");
  cJSON *gestures = cJSON_AddObjectToObject(object, "gestures");
  cJSON *emotions = cJSON_AddObjectToObject(object, "emotions");

  if (!files->model)
    return;
  for (guint i = 0; i < clips->len; i++) {
    const MienListedClip *listed = &g_array_index(clips, MienListedClip, i);

    if (mien_model_shows_clip(files->model, listed->clip))
      g_array_append_vals(candidates, (Candidate[]){ classify_clip(listed, files->vtube, hotkeys) },
                          1);
  }
  for (guint i = 0; i < expressions->len; i++)
    hints[i] = classify_expression(&g_array_index(expressions, MienListedExpression, i), hotkeys);
  vet(asset, candidates, hints);

  for (const char *const *name = mien_core_state_names; *name; name++)
    bind_clips(states, candidates, MIEN_INTENT_STATE, *name);
  for (const char *const *name = mien_intent_names(MIEN_INTENT_GESTURE); *name; name++)
    bind_clips(gestures, candidates, MIEN_INTENT_GESTURE, *name);
  for (const char *const *name = mien_intent_names(MIEN_INTENT_EMOTION); *name; name++)
    bind_expression(emotions, asset, hints, *name);
}
