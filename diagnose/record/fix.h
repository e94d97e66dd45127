// A cure as data, and the form that it has in logs and reports once its shell line is rendered.
#pragma once

#include "base/json_read.h"
#include "base/text.h"

typedef enum { TOOL_PIP, TOOL_UV, TOOL_CONDA, TOOL_MICROMAMBA, TOOL_APT, TOOL_DNF } Tool;

typedef struct Installer {
    Tool tool;
    const char *target; // the interpreter for pip and uv, the prefix for conda
} Installer;

typedef enum {
    PACKAGES_INSTALL,
    PACKAGES_REINSTALL,
    PACKAGES_REBUILD,
    PACKAGES_REMOVE
} PackageAction;

typedef struct PackageChange {
    Installer installer;
    PackageAction action;
    List specs;             // such as "nvidia-cudnn-cu12>=9.3,<10"
    const char *root;       // of the environment
    const char *folder;     // of their own, outside it; or NULL
    bool with_dependencies; // in that folder too
    List channels;          // conda's
} PackageChange;

typedef struct VariableChange {
    const char *name;
    const char *value; // NULL unsets it
    bool in_front;     // of what it holds, as another element of a search path
} VariableChange;

typedef struct Link {
    const char *path, *target;
} Link;

// The steps are taken in the order of the fields. A zeroed Fix stands for "none was found".
typedef struct Fix {
    const char *text;
    const char *root_command; // for the machine itself
    List packages;            // of PackageChange
    List links;               // of Link, all in one folder
    List variables;           // of VariableChange
    bool checked;             // the loader model showed that the right files then win
} Fix;

// One that is only words so far.
Fix fix_saying(Arena *arena, const char *text, ...) __attribute__((format(printf, 2, 3)));
void fix_add_packages(Arena *arena, Fix *fix, PackageChange change);
void fix_add_variable(Arena *arena, Fix *fix, VariableChange change);

typedef enum { FIX_MANUAL, FIX_ENVIRONMENT, FIX_PACKAGE, FIX_SYSTEM } FixKind;

typedef struct FixRecord {
    const char *text;
    const char *command; // one line for bash, or NULL
    FixKind kind;
    bool checked;
    List links, variables; // of one of FIX_ENVIRONMENT, so that several can be merged
} FixRecord;

// The results live in `arena`, and share nothing with `fix`.
FixRecord fix_render(Arena *arena, Fix fix);
FixRecord fix_copy(Arena *arena, FixRecord fix);

void fix_write(Text *text, const FixRecord *fix);
FixRecord fix_read(Arena *arena, const Json *json);
