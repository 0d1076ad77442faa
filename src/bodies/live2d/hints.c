#include "bodies/live2d/hints.h"

#include <string.h>

#include "bodies/live2d/model-find.h"
#include "bodies/live2d/words.h"

/* Before a pattern, for one that counts only where nothing says more. */
#define WEAK '?'

typedef struct {
  MienIntentKind kind;
  const char *name;
  const char *patterns; /* the best first */
} Row;

/* Two words are left out on purpose. In Live2D's samples and the games that follow them, "shake"
 * plays when the device is shaken. "complete" announces a game's reward, with any face. */
static const Row ROWS[] = {
  { MIEN_INTENT_STATE, "idle",
    "idle idling idel iddle standby stand_by taiki daiji 待机 待機 闲置 閒置 空闲 空閒 "
    "あいどる あいどりんぐ たいき ?stand ?loop ?breath ?breathe ?default ?normal ?nomal ?站立 "
    "?呼吸 ?循环 ?循環 ?默认 ?默認 ?通常 ?立ち ?るーぷ ?wait" },
  { MIEN_INTENT_STATE, "listening",
    "listen hear 聆听 聆聽 倾听 傾聽 傾聴 聞く 聞き 聴く 听 聽 =きく" },
  { MIEN_INTENT_STATE, "thinking",
    "think thought ponder thinkng 思考 思索 沉思 考え 考虑 考慮 悩む 悩み かんがえ sikao" },
  { MIEN_INTENT_STATE, "working",
    "work typing type coding code busy write writing 工作 打字 忙碌 作業 作业 仕事 たいぴんぐ "
    "さぎょう しごと" },
  { MIEN_INTENT_STATE, "waiting_user",
    "waiting wait_user wait_for question ask 等待 等候 提问 提問 询问 詢問 質問 待つ 待ち "
    "しつもん" },
  { MIEN_INTENT_STATE, "speaking",
    "speak talk speech chat 说话 說話 説話 讲话 講話 話す 話し 会話 喋 しゃべ はなす =とーく "
    "shuohua" },
  { MIEN_INTENT_STATE, "success",
    "*success *succeed sucess succes done *finish victory win 成功 完成 完了 胜利 勝利 "
    "せいこう やった completed task_complete" },
  { MIEN_INTENT_STATE, "error",
    "error fail failure mistake oops 失败 失敗 错误 錯誤 出错 出錯 えらー しっぱい ?sad ?cry "
    "?伤心 ?傷心 ?难过 ?難過 ?悲" },
  { MIEN_INTENT_STATE, "sleeping",
    "sleep asleep nap shuijiao 睡觉 睡覺 睡眠 睡着 睡著 寝る 寝息 居眠り 眠る" },
  { MIEN_INTENT_STATE, "drowsy",
    "drowsy sleepy doze dozing yawn dahaqian 犯困 瞌睡 哈欠 眠い 眠そう あくび うとうと" },
  { MIEN_INTENT_STATE, "waking", "wake waking wakeup 醒来 醒來 睡醒 起床 目覚め 起きる" },
  { MIEN_INTENT_STATE, "reading", "reading read_book 阅读 閱讀 看书 看書 读书 讀書 読書 読む" },
  { MIEN_INTENT_STATE, "searching", "search 搜索 搜尋 寻找 尋找 検索 探す" },
  { MIEN_INTENT_STATE, "bored", "bored boredom 无聊 無聊 退屈" },
  { MIEN_INTENT_STATE, "humming", "humming sing 唱歌 哼歌 鼻歌 歌う" },

  { MIEN_INTENT_GESTURE, "nod",
    "nod nodding agree =yes unazuki 点头 點頭 同意 頷 肯定 うなず うなづ =はい diantou" },
  { MIEN_INTENT_GESTURE, "shake_head",
    "shake_head head_shake shakehead headshake shaking_head disagree deny refuse =no nope "
    "摇头 搖頭 不同意 否定 拒绝 拒絕 首振 首を振 首を横 首ふり くびふり いいえ いやいや "
    "head_shaking yaotou" },
  { MIEN_INTENT_GESTURE, "wave",
    "wave waving greet greeting hello =hi bye goodbye 挥手 揮手 招手 招呼 问候 問候 你好 再见 "
    "再見 手を振 手振 手をふ てをふ 挨拶 あいさつ こんにちは ばいばい dazhaohu huishou" },
  { MIEN_INTENT_GESTURE, "look_at_user",
    "look_at_user look_at_you look_at_camera eye_contact =look attention stare gaze 注视 注視 "
    "凝视 凝視 見つめ みつめ かめら目線" },
  { MIEN_INTENT_GESTURE, "celebrate",
    "*celebrat cheer clap clapping hooray happy joy fun 庆祝 慶祝 欢呼 歡呼 鼓掌 拍手 万歳 "
    "ばんざい お祝い 开心 開心 高兴 高興 喜び 喜ぶ よろこ 嬉し うれし" },

  { MIEN_INTENT_EMOTION, "focused",
    "*focus serious *concentrat determined think 认真 認真 专注 專注 严肃 嚴肅 真剣 集中 "
    "真面目 まじめ しんけん きりっ 思考" },
  { MIEN_INTENT_EMOTION, "happy",
    "happy happiness hapy smile smiling smail joy joyful glad grin egao 开心 開心 高兴 高興 "
    "快乐 快樂 笑顔 微笑 嬉 喜 楽し 笑 えがお うれし にこ にっこり すまいる kaixin weixiao" },
  { MIEN_INTENT_EMOTION, "concerned",
    "*worr *concern anxious upset 担心 擔心 担忧 擔憂 心配 不安 困り 困る しんぱい troubled "
    "无奈 無奈 困り顔" },
  { MIEN_INTENT_EMOTION, "confused",
    "*confus *puzzl question doubt dizzy 困惑 疑惑 疑问 疑問 混乱 混亂 戸惑 はてな yihuo 问号 "
    "問號 晕 暈 ぐるぐる" },
  { MIEN_INTENT_EMOTION, "annoyed",
    "*annoy *irritat pout grumpy 不满 不滿 不満 不機嫌 いらいら むすっ 烦躁 煩躁 嫌弃 嫌棄 "
    "无语 無語 鼓脸 鼓臉 じと目 むくれ" },
  { MIEN_INTENT_EMOTION, "embarrassed",
    "*embarras *embaras shy blush bashful tere 害羞 脸红 臉紅 尴尬 尷尬 苦笑 羞 照れ 恥 赤面 "
    "=てれ はずかし flush shame haixiu lianhong 泛红 泛紅 红晕 紅暈 红脸 紅臉 頬染" },
  { MIEN_INTENT_EMOTION, "sad",
    "sad sadness *sorrow unhappy cry 伤心 傷心 难过 難過 不开心 不開心 不高兴 不高興 悲 哀 哭 "
    "泣 かなし しょんぼり cries tear shangxin nanguo 泪 淚 涙 委屈" },
  { MIEN_INTENT_EMOTION, "angry",
    "angry anger angery angly mad furious 生气 生氣 愤怒 憤怒 怒 おこり おこる =おこ shengqi" },
  { MIEN_INTENT_EMOTION, "surprised",
    "*surpris *supris *surpriz shock 惊讶 驚訝 吃惊 惊 驚 びっくり おどろ chijing jingya 惊喜 "
    "驚喜" },
  { MIEN_INTENT_EMOTION, "scared",
    "scare scary afraid fear *fright *terrif panic 害怕 恐惧 恐懼 惊恐 驚恐 恐怖 怖 怯え "
    "こわい おびえ haipa 惊吓 驚嚇 青ざめ" },
  { MIEN_INTENT_EMOTION, "laughing", "laugh laughter *giggl 大笑 爆笑 oowarai" },
  { MIEN_INTENT_EMOTION, "love",
    "love loving heart_eye hearteye 喜欢 喜歡 大好き らぶ =heart 红心 紅心 爱心 愛心 心心眼 "
    "はーと" },
  { MIEN_INTENT_EMOTION, "excited",
    "*excit fun star_eye stareye 兴奋 興奮 星星眼 わくわく きらきら starry sparkle_eye =star "
    "星目 しいたけ" },
  { MIEN_INTENT_EMOTION, "proud", "proud pride smug doya 得意 骄傲 驕傲 自慢 どや" },
  { MIEN_INTENT_EMOTION, "playful",
    "playful wink *mischie 调皮 調皮 吐舌 いたずら ういんく うぃんく てへ 俏皮" },
  { MIEN_INTENT_EMOTION, "sleepy", "sleepy drowsy tired sleep yawn f_down 犯困 困倦 瞌睡 眠 ねむ" },
};

/* The only emotions that a clip for some states and gestures may also be named for. */
static const struct {
  const char *uses[7];
  const char *moods[9];
} MOODS[] = {
  { { "listening", "speaking", "nod", "look_at_user" }, { "happy", "focused" } },
  { { "thinking", "working", "waiting_user", "reading", "searching" },
    { "happy", "focused", "confused" } },
  { { "success", "humming", "wave", "celebrate" },
    { "happy", "laughing", "excited", "proud", "playful" } },
  { { "error", "shake_head" },
    { "concerned", "confused", "annoyed", "embarrassed", "sad", "angry", "surprised", "scared" } },
};

/* A name with one of these is that state, whatever else it says, as "idle_thinking" is. The later
 * wins. */
static const char *const OVERRIDING[] = { "idle", "sleeping" };

/* These words also qualify others, as in "normal jump", so a neutral face has nothing else in its
 * name but the second list. */
static const char *const NEUTRAL[] = {
  "neutral normal nomal nomarl netural nuetral default 默认 默認 預設 普通 通常 正常 平静 "
  "平靜 平常 真顔 無表情 无表情 のーまる でふぉると ふつう",
  "f face exp expression emotion toggle 表情 脸 臉 顔",
};

static const char OUTFITS[] =
    "watermark water_mark logo credit copyright *cloth outfit costume dress uniform skirt "
    "shirt jacket coat hoodie hat cap glasses sunglasses hair hairstyle *accessor prop mic "
    "microphone 水印 浮水印 透かし うぉーたーまーく 衣 服装 服裝 制服 私服 洋服 换装 換裝 "
    "外套 裙 帽 眼镜 眼鏡 めがね 头发 頭髮 发型 髮型 髪 道具 小物 着替 mask ribbon hairpin "
    "necklace choker bag wings tail weapon sword controller gamepad keyboard headphone "
    "headset pillow plush sticker background 口罩 面具 眼罩 墨镜 墨鏡 翅膀 尾巴 武器 手柄 "
    "键盘 鍵盤 耳机 耳機 麦克风 麥克風 话筒 話筒 抱枕 发饰 髮飾 发夹 髮夾 贴纸 貼紙 背景 "
    "ますく りぼん まいく しっぽ 尻尾 さんぐらす ぱーかー へっどほん こんとろーらー あくせ "
    "ろご";

/* With one of these, a name takes something away, as "Blush off" does. */
static const char REMOVALS[] =
    "off hide remove なし 無し 消す 非表示 おふ 关闭 關閉 隐藏 隱藏 去除 去掉";

/* A parameter that moves one of these is only a part of a face, as "EyeL Smile" is. */
static const char FEATURES[] = "l r left right mouth brow eyebrow 左 右 口 嘴 眉";

/* The longest pattern wins, so that 苦笑 is not 笑. */
static gsize
weigh(const Row *row, const char *pattern)
{
  if (pattern[0] == WEAK)
    return g_str_equal(row->name, "idle") ? 1 : 2;
  for (gsize i = 0; i < G_N_ELEMENTS(OVERRIDING); i++) {
    if (g_str_equal(row->name, OVERRIDING[i]))
      return G_MAXUINT16 + i;
  }
  return 2 + strlen(pattern);
}

/* Returns the weight of the row's patterns that the words have, or 0. */
static gsize
match_row(const Row *row, const char *words, MienHint *found)
{
  g_auto(GStrv) patterns = g_strsplit(row->patterns, " ", -1);
  gsize weight = 0;

  for (guint i = 0; patterns[i]; i++) {
    gboolean is_weak = patterns[i][0] == WEAK;

    if (!mien_words_have(words, patterns[i] + is_weak))
      continue;
    if (weight == 0)
      *found = (MienHint){ row->name, i, is_weak };
    weight = MAX(weight, weigh(row, patterns[i]));
  }
  return weight;
}

static const Row *
find_row(MienIntentKind kind, const char *words, MienHint *found)
{
  const Row *best = NULL;
  gsize best_weight = 0;

  for (const Row *row = ROWS; row < ROWS + G_N_ELEMENTS(ROWS); row++) {
    MienHint hint = { 0 };
    gsize weight = row->kind == kind ? match_row(row, words, &hint) : 0;

    if (weight > best_weight) {
      best = row;
      best_weight = weight;
      *found = hint;
    }
  }
  return best;
}

static gboolean
suits(const char *use, const char *mood)
{
  for (gsize i = 0; i < G_N_ELEMENTS(MOODS); i++) {
    if (g_strv_contains(MOODS[i].uses, use))
      return g_strv_contains(MOODS[i].moods, mood);
  }
  return TRUE;
}

/* "talk_angry" is no way to say everything. */
static gboolean
has_other_mood(const Row *row, const char *words)
{
  g_auto(GStrv) list = g_strsplit(words, "_", -1);

  for (char **word = list; *word; word++) {
    g_autofree char *alone = g_strconcat("_", *word, "_", NULL);
    const Row *mood = find_row(MIEN_INTENT_EMOTION, alone, &(MienHint){ 0 });

    if (mood && !suits(row->name, mood->name))
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_neutral(const char *words)
{
  return (mien_words_read_terms(words, NEUTRAL, G_N_ELEMENTS(NEUTRAL)) & 1) != 0;
}

MienHint
mien_hint_find(MienIntentKind kind, const char *text)
{
  g_autofree char *words = mien_words_split(text);
  MienHint hint = { 0 };
  const Row *row = find_row(kind, words, &hint);

  if (kind == MIEN_INTENT_EMOTION && is_neutral(words))
    return (MienHint){ .name = "neutral" };
  /* Games number their idle fidgets as "wait_1" and so on, so only the bare word counts. */
  if (kind == MIEN_INTENT_STATE && g_ascii_strcasecmp(text, "wait") == 0)
    return (MienHint){ .name = "waiting_user" };
  /* "tail_wave" is no greeting, but "idle_dress" is an idle. */
  if (!row || has_other_mood(row, words) || mien_words_have_any(words, REMOVALS) ||
      (kind != MIEN_INTENT_STATE && mien_words_have_any(words, OUTFITS)))
    return (MienHint){ 0 };
  return hint;
}

MienHint
mien_hint_find_for_parameter(const char *name)
{
  g_autofree char *words = mien_words_split(name);

  if (is_neutral(words) || mien_words_have_any(words, FEATURES))
    return (MienHint){ 0 };
  return mien_hint_find(MIEN_INTENT_EMOTION, name);
}

gboolean
mien_hint_is_outfit(const char *text)
{
  g_autofree char *words = mien_words_split(text);

  return mien_words_have_any(words, OUTFITS);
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
