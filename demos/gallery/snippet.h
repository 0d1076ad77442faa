/* Writes the shortest code that makes an avatar like a given one. */
#pragma once

#include <mien-gtk/mien-gtk.h>

typedef enum {
  DEMO_LANGUAGE_PYTHON,
  DEMO_LANGUAGE_C,
  DEMO_LANGUAGE_UI,
} DemoLanguage;

/* A call to end with, such as play_gesture("nod"). A UI file cannot make one. */
typedef struct {
  const char *method; /* NULL for no call */
  const char *argument;
} DemoCall;

char *demo_snippet_write(MienGtkAvatar *avatar, DemoLanguage language, DemoCall call);
