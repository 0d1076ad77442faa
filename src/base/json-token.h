/* JSON's tokens, for what a cJSON tree does not keep: comments, places and digits. */
#pragma once

#include <cJSON.h>

typedef enum {
  MIEN_JSON_END,
  MIEN_JSON_OPEN,
  MIEN_JSON_CLOSE,
  MIEN_JSON_SEPARATOR, /* a comma or a colon */
  MIEN_JSON_STRING,
  MIEN_JSON_WORD, /* a number, or any word, such as Python's NaN */
  MIEN_JSON_COMMENT,
  MIEN_JSON_UNCLOSED, /* a string or a comment that takes the rest of the text */
  MIEN_JSON_STRAY,    /* one byte that starts no token */
} MienJsonTokenType;

typedef struct {
  MienJsonTokenType type;
  const char *start, *end;
} MienJsonToken;

/* The token after any spaces at `next`. No string runs past `end`, and a zero byte comes there or
 * later. */
MienJsonToken mien_json_token(const char *next, const char *end);

/* The end of the value after any spaces at `next`, in text that has no comments. */
const char *mien_json_skip_value(const char *next, const char *end);

/* The first escape in a string that cJSON cannot read, or NULL. At some, such as "\u0000", it
 * would end the string with no error. */
const char *mien_json_find_bad_escape(MienJsonToken string);

/* Turns each whole number that cJSON would round, such as a 64-bit id, into a raw item with the
 * digits that it has in `text`, which `root` was parsed from. */
void mien_json_keep_digits(cJSON *root, const char *text);
