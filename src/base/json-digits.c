#include "json-digits.h"

#include <float.h>
#include <string.h>

#define DIGITS "0123456789"

static const char *
find_number(const char *text)
{
  for (text += strcspn(text, "\"-" DIGITS); *text == '"'; text += strcspn(text, "\"-" DIGITS)) {
    for (text++; *text != '"'; text++)
      text += *text == '\\';
    text++;
  }
  return text;
}

/* A tree has its numbers in the order of the text. Returns the text after the last of them. */
static const char *
keep_digits(cJSON *node, const char *text)
{
  for (cJSON *child = node->child; child; child = child->next)
    text = keep_digits(child, text);
  if (!cJSON_IsNumber(node))
    return text;

  const char *number = find_number(text);
  size_t length = strspn(number, "+-.eE" DIGITS);
  if (length <= DBL_DIG || length != strspn(number, "-" DIGITS))
    return number + length;

  node->valuestring = cJSON_malloc(length + 1);
  if (node->valuestring) {
    memcpy(node->valuestring, number, length);
    node->valuestring[length] = '\0';
    node->type = cJSON_Raw;
  }
  return number + length;
}

void
mien_json_keep_digits(cJSON *root, const char *text)
{
  keep_digits(root, text);
}
