// A program or library that uses cuDNN, and which cuDNN it accepts.
#pragma once

#include "diagnose/frameworks.h"
#include "diagnose/requirement.h"

typedef struct Client {
    const char *label; // "tensorflow 2.6.0", or the file's name
    const Framework *framework;
    const Package *package;
    Version cudnn;     // what it was built with; may be unknown
    const char *basis; // where that was read
    bool declared;     // by CUDNNWATCH_BUILT_WITH
    bool only_pinned;  // metadata names it, which is no proof of what it was compiled with
    bool exact_minor;
    Version pin; // the exact release that its metadata names
    Version cuda;
} Client;

// Results live in `keep`. `path` has its links resolved. `declared` may be unknown.
Client *client_of_file(Arena *keep, Arena *scratch, const char *path, Version declared);
Client *client_of_package(Arena *keep, Arena *scratch, const Package *package);

// Unknown versions are accepted.
bool client_accepts(const Client *client, Version cudnn);
bool client_accepts_cuda(const Client *client, Version cuda);

// Whether it is known to give up on a cuDNN that it does not accept.
bool client_refuses(const Client *client);

// "8.1 or a newer 8.x"
const char *client_needs(Arena *arena, const Client *client);
