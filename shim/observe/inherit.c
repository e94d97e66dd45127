// Gives an environment back the watcher's variables, added to its own and never in their place.
#include "shim/observe/inherit.h"

#include "base/path.h"
#include "base/strings.h"
#include "diagnose/record/spool.h"
#include "shim/intercept/next.h"

#include <link.h>

#define PRELOAD "LD_PRELOAD="

static List variables;
static const char *library;

void inherit_start(Arena *arena, Environment environment)
{
    library = path_absolute(arena, own_link_map()->l_name);
    for (Environment entry = environment; *entry; entry++)
        if (starts_with(*entry, "CUDNNWATCH_"))
            list_add(arena, &variables, copy(arena, *entry));
}

const char *inherit_library(void)
{
    return library;
}

// Whether the first `length` bytes name this library, or another copy of it.
static bool is_watcher(const char *name, size_t length)
{
    const char *own = path_name(library);
    size_t size = strlen(own);
    return length >= size && strncmp(name + length - size, own, size) == 0 &&
           (length == size || name[length - size - 1] == '/');
}

// Copies a list of preloads without the watcher, if `to` is given. Returns whether it was there.
static bool drop_watcher(const char *preloads, char *to)
{
    bool found = false;
    for (const char *start = to; preloads && *(preloads += strspn(preloads, ": "));) {
        size_t length = strcspn(preloads, ": ");
        bool ours = is_watcher(preloads, length);
        found |= ours;
        if (to && !ours) {
            if (to > start)
                *to++ = ':';
            to = (char *)memcpy(to, preloads, length) + length;
        }
        preloads += length;
    }
    if (to)
        *to = '\0';
    return found;
}

// ld.so takes the last.
static const char *preloads_of(Environment environment, size_t *entries)
{
    const char *preloads = NULL;
    for (*entries = 0; environment && environment[*entries]; ++*entries)
        if (*environment[*entries] == 'L' && starts_with(environment[*entries], PRELOAD))
            preloads = environment[*entries] + strlen(PRELOAD);
    return preloads;
}

// Where the run's own variables are intact, a setting that is unset was unset on purpose.
static bool has_lost_variables(Environment environment)
{
    return !env_value(environment, SPOOLS_VARIABLE) || !env_value(environment, "CUDNNWATCH_RUN");
}

Room inherit_room(Environment environment, Obstacle obstacle)
{
    size_t entries;
    const char *preloads = preloads_of(environment, &entries);
    bool preloaded = drop_watcher(preloads, NULL);
    bool right = obstacle_refuses_preload(obstacle) ? !preloaded
                                                    : preloaded && !has_lost_variables(environment);
    if (right || obstacle == OBSTACLE_PRIVILEGED)
        return (Room){0};
    return (Room){entries + variables.count + 2,
                  sizeof PRELOAD + (preloads ? strlen(preloads) : 0) + 1 + strlen(library)};
}

static bool has_variable_of(Environment environment, const char *entry)
{
    size_t length = strcspn(entry, "=") + 1;
    for (; environment && *environment; environment++)
        if (strncmp(*environment, entry, length) == 0)
            return true;
    return false;
}

Environment inherit_into(Environment environment, Obstacle obstacle, char **entries, char *bytes)
{
    bool wanted = !obstacle_refuses_preload(obstacle);
    size_t own;
    char *preloads = (char *)memcpy(bytes, PRELOAD, sizeof PRELOAD) + strlen(PRELOAD);
    drop_watcher(preloads_of(environment, &own), preloads);
    // Ours goes last: a sanitizer's runtime has to be first.
    if (wanted) {
        char *end = preloads + strlen(preloads);
        if (*preloads)
            *end++ = ':';
        memcpy(end, library, strlen(library) + 1);
    }
    size_t count = 0;
    for (size_t i = 0; i < own; i++)
        if (!starts_with(environment[i], PRELOAD))
            entries[count++] = environment[i];
    if (*preloads)
        entries[count++] = bytes;
    if (wanted && has_lost_variables(environment))
        EACH (char, variable, variables)
            if (!has_variable_of(environment, variable))
                entries[count++] = variable;
    entries[count] = NULL;
    return entries;
}
