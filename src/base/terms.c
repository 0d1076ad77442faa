#include "base/terms.h"

#include <string.h>

#include "base/file.h"

static const char *const DOCUMENT_ENDINGS[] = {
  ".txt", ".md", ".pdf", ".html", ".htm", ".rtf", ".doc", ".docx", ".url",
};

/* In English, Japanese, Chinese and Korean. */
static const char *const TERMS_WORDS[] = {
  "licen",  "readme", "read me",  "read_me", "read-me", "terms", "copying",    "copyright",
  "notice", "credit", "eula",     "rules",   "規約",    "利用",  "ライセンス", "著作",
  "お読み", "読んで", "はじめに", "注意",    "説明",    "使用",  "说明",       "說明",
  "须知",   "須知",   "必读",     "必看",    "协议",    "協議",  "条款",       "條款",
  "许可",   "授权",   "授權",     "版权",    "声明",    "약관",  "라이선스",
};

gboolean
mien_path_is_terms(const char *path)
{
  g_autofree char *base = g_path_get_basename(path);
  g_autofree char *name = g_ascii_strdown(base, -1);
  gboolean is_document = !strchr(name, '.') || g_str_has_prefix(name, "licen");

  /* A name in another encoding cannot be read, and losing the terms is the worse mistake. */
  if (!g_utf8_validate(name, -1, NULL))
    return mien_path_has_ending(name, ".txt");
  for (gsize i = 0; i < G_N_ELEMENTS(DOCUMENT_ENDINGS); i++)
    is_document = is_document || mien_path_has_ending(name, DOCUMENT_ENDINGS[i]);
  for (gsize i = 0; is_document && i < G_N_ELEMENTS(TERMS_WORDS); i++) {
    if (strstr(name, TERMS_WORDS[i]))
      return TRUE;
  }
  return FALSE;
}
