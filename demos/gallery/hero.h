/* The one agent whose look the user chooses, and which every page follows. */
#pragma once

#include <mien-gtk/mien-gtk.h>

#define DEMO_HERO_NAME "Scout"

MienGtkWearer *demo_hero_get(void);
MienLook *demo_hero_dup_look(void);
void demo_hero_reset(void);

/* For a wearer that stands for the hero. */
void demo_hero_lend_look(gpointer wearer);
/* For a wearer that can change the hero too. */
void demo_hero_share_look(gpointer wearer);
/* For other agents, which keep their own shapes and colors: the face, nose and line weight. */
void demo_hero_lend_face(gpointer wearer);
