// Chooses among the other copies of a library, and falls back on a package.
#pragma once

#include "diagnose/fix_environment.h"

// Whether `client` could use `library` where it asks for `name`.
bool copy_fits(const Client *client, const char *name, const Library *library);

// Looks for another cuDNN of this major that suits `client` and, if possible, everything installed
// beside it. `loser` is the file that is in the way. Returns whether a fix was set.
bool fix_by_other_cudnn(Review *review, Finding *finding, const Load *front, const Client *client,
                        const char *loser);

// The same for any library that `requester` asks for as `name`.
bool fix_by_other_copy(Review *review, Finding *finding, const Object *requester, const char *name,
                       const char *loser, bool rather_drop);

// Adds a line that says so if the search for copies was stopped.
void add_search_evidence(Review *review, Finding *finding);
