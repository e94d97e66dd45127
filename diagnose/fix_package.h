// Fixes that install a package, with the tool that the environment was made with.
#pragma once

#include "diagnose/review.h"

// Installs a cuDNN of this major for `client`. `bound` is the one that it gets now, or NULL.
// `least` may raise the lowest version that will do.
void fix_install_cudnn(Review *review, Finding *finding, const Client *client, int major,
                       Version least, const Load *bound);

// The same for another library that is missing.
void fix_install_library(Review *review, Finding *finding, const Client *client, List names);

// Puts a package's files back. Returns false for NULL.
bool fix_reinstall(Review *review, Finding *finding, const Package *package);

// "/env/bin/python -m pip VERB", or uv's form of it, for the environment of this site-packages.
const char *pip_command(Review *review, const char *site, const char *verb);

// The installed Clients, other than `client` itself, that use this major of cuDNN.
List neighbours_of(Review *review, const Client *client, int major);
