// Finds a known message in text that a user has pasted.
#pragma once

#include "base/map.h"

// The words of a text, and each pair that stands together, in lower case and without numbers.
typedef struct Phrases {
    Map *all;
} Phrases;

Phrases phrases_of(Arena *arena, const char *text);

// How much of `message` is in that text, in per cent. Versions and paths differ between users, so
// it is seldom all.
int resemblance(Arena *arena, Phrases text, const char *message);
