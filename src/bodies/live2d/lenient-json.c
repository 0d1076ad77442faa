#include "bodies/live2d/lenient-json.h"

#include <cJSON.h>

#include "base/maths.h"

#define LARGEST_NUMBER 1e6

static MienJson
nowhere(MienJson json)
{
  return (MienJson){ json.reader, NULL, json.node, NULL, 0 };
}

MienJson
mien_lenient_get(MienJson object, const char *key)
{
  return cJSON_IsObject(object.node) ? mien_json_get(object, key) : nowhere(object);
}

MienJson
mien_lenient_first_item(MienJson list)
{
  return mien_json_is_list(list) ? mien_json_first_item(list) : nowhere(list);
}

const char *
mien_lenient_string(MienJson json)
{
  return mien_json_is_string(json) ? mien_json_string(json, "") : "";
}

double
mien_lenient_number(MienJson object, const char *key, double fallback)
{
  MienJson json = mien_lenient_get(object, key);
  const char *text = mien_lenient_string(json);
  char *end;
  double number = g_ascii_strtod(text, &end);

  if (cJSON_IsNumber(json.node))
    number = cJSON_GetNumberValue(json.node);
  else if (end == text || *end || isnan(number))
    return fallback;
  return mien_clamp(number, -LARGEST_NUMBER, LARGEST_NUMBER);
}

gboolean
mien_lenient_boolean(MienJson object, const char *key)
{
  MienJson json = mien_lenient_get(object, key);

  return cJSON_IsTrue(json.node) || g_ascii_strcasecmp(mien_lenient_string(json), "true") == 0 ||
         mien_lenient_number(object, key, 0) != 0;
}
