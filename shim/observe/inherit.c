// Gives an environment back the watcher's variables, added to its own and never in their place.
#include "shim/observe/inherit.h"

#include "base/path.h"
#include "base/strings.h"
#include "diagnose/record/spool.h"
#include "shim/intercept/next.h"

#include <link.h>

#define PRELOAD "LD_PRELOAD="
#define SANITIZER_ENTRY "ASAN_OPTIONS=" SANITIZER_OPTION ":"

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

typedef enum { ABSENT, PRESENT, ONLY_BY_NAME } Presence;

// Another copy of the library may not exist, or be of a release that knows nothing of this run.
static Presence presence_in(const char *preloads)
{
    Presence presence = ABSENT;
    for (size_t length; preloads && *(preloads += strspn(preloads, ": ")); preloads += length) {
        length = strcspn(preloads, ": ");
        if (is_watcher(preloads, length) && presence != ONLY_BY_NAME)
            presence = strncmp(preloads, library, length) == 0 && !library[length] ? PRESENT
                                                                                   : ONLY_BY_NAME;
    }
    return presence;
}

static char *put(char *at, const char *string, size_t length)
{
    at[length] = '\0';
    return (char *)memcpy(at, string, length) + length;
}

// Returns the end of the entry. Ours goes last: a sanitizer's runtime has to be first.
static char *put_preloads(char *at, const char *preloads, bool with_watcher)
{
    const char *start = at = put(at, PRELOAD, strlen(PRELOAD));
    for (size_t length; preloads && *(preloads += strspn(preloads, ": ")); preloads += length) {
        length = strcspn(preloads, ": ");
        if (!is_watcher(preloads, length))
            at = put(put(at, ":", at > start), preloads, length);
    }
    return with_watcher ? put(put(at, ":", at > start), library, strlen(library)) : at;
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

static const char *sanitizer_options(Environment environment)
{
    const char *options = env_value(environment, "ASAN_OPTIONS");
    return options ? options : "";
}

static bool needs_sanitizer_option(Environment environment, Executable executable)
{
    return executable.sanitized && !executable.obstacle &&
           !contains(sanitizer_options(environment), SANITIZER_OPTION);
}

static size_t entries_room(size_t own)
{
    return (own + variables.count + 3) * sizeof(char *);
}

size_t inherit_room(Environment environment, Executable executable)
{
    size_t own;
    const char *preloads = preloads_of(environment, &own);
    Presence presence = presence_in(preloads);
    bool right = obstacle_refuses_preload(executable.obstacle)
                     ? presence == ABSENT
                     : presence == PRESENT && !has_lost_variables(environment) &&
                           !needs_sanitizer_option(environment, executable);
    if (right || executable.obstacle == OBSTACLE_PRIVILEGED)
        return 0;
    return entries_room(own) + sizeof PRELOAD + (preloads ? strlen(preloads) : 0) + 1 +
           strlen(library) + sizeof SANITIZER_ENTRY + strlen(sanitizer_options(environment));
}

static bool has_variable_of(Environment environment, const char *entry)
{
    size_t length = strcspn(entry, "=") + 1;
    for (; environment && *environment; environment++)
        if (strncmp(*environment, entry, length) == 0)
            return true;
    return false;
}

Environment inherit_into(Environment environment, Executable executable, void *room)
{
    bool wanted = !obstacle_refuses_preload(executable.obstacle);
    bool sanitized = needs_sanitizer_option(environment, executable);
    size_t own;
    const char *preloads = preloads_of(environment, &own);
    char **entries = room;
    size_t count = 0;
    for (size_t i = 0; i < own; i++)
        if (!is_one_of(environment[i], sanitized ? PRELOAD "* ASAN_OPTIONS=*" : PRELOAD "*"))
            entries[count++] = environment[i];
    char *text = (char *)room + entries_room(own);
    char *end = put_preloads(text, preloads, wanted);
    if (!same(text, PRELOAD))
        entries[count++] = text;
    if (sanitized) {
        const char *options = sanitizer_options(environment);
        entries[count++] = end + 1;
        put(put(end + 1, SANITIZER_ENTRY, strlen(SANITIZER_ENTRY)), options, strlen(options));
    }
    if (wanted && has_lost_variables(environment))
        EACH (char, variable, variables)
            if (!has_variable_of(environment, variable))
                entries[count++] = variable;
    entries[count] = NULL;
    return entries;
}
