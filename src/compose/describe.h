/* Titles for pictures. A key may be private, so none has a part in them. */
#pragma once

#include <mien/mien-character.h>

/* Such as "Green cat, thinking", or a package's name and the state. */
char *mien_describe_character(MienCharacter *character);

/* Such as "Group of 5 avatars". */
char *mien_describe_many(const char *whole, guint count);
