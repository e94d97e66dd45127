#include "diagnose/settings.h"

#include "base/environment.h"
#include "base/path.h"
#include "base/strings.h"
#include "diagnose/codes.h"

#include <limits.h>

static const char *keyword_variable(Arena *arena, const char *name)
{
    const char *value = trimmed(arena, env_nonempty(environ, name));
    return value && *value ? value : NULL;
}

static void complain(Arena *arena, Settings *settings, const char *name, const char *value,
                     const char *accepted)
{
    list_add(arena, &settings->complaints,
             format(arena, "%s: ignoring '%.80s'; it accepts %s", name, value, accepted));
}

// `accepted` lists the keywords in the order of their enum.
static int read_keyword(Arena *arena, Settings *settings, const char *name, const char *accepted,
                        int otherwise)
{
    const char *value = keyword_variable(arena, name);
    if (!value)
        return otherwise;
    List words = split(arena, accepted, " ");
    int index = keyword_index(value, (const char *const *)words.items, words.count);
    if (index < 0)
        complain(arena, settings, name, value, join(arena, words, ", "));
    return index < 0 ? otherwise : index;
}

static void read_ignored(Arena *arena, Settings *settings)
{
    static const char name[] = "CUDNNWATCH_IGNORE";
    List unknown = {0};
    EACH (char, word, split(arena, keyword_variable(arena, name), ", \t\r\n")) {
        Code code = code_of(word);
        if (code < CODE_COUNT)
            list_add(arena, &settings->ignored, code_name(code));
        else if (*word)
            list_add(arena, &unknown, word);
    }
    if (unknown.count)
        complain(arena, settings, name, join(arena, unknown, ","),
                 "the codes that `cudnnwatch explain` lists, separated by commas");
}

static void read_built_with(Arena *arena, Settings *settings)
{
    static const char name[] = "CUDNNWATCH_BUILT_WITH";
    const char *value = keyword_variable(arena, name);
    if (!value)
        return;
    const char *number = trimmed(arena, after(value, "="));
    Version version = version_parse(number);
    if (same_ignoring_case(trimmed(arena, copy_until(arena, value, "=")), "cudnn") &&
        same(version.text, number) && version.major > 0 && version.major < 100)
        settings->built_with = version;
    else
        complain(arena, settings, name, value, "a version such as cudnn=8.1.0");
}

static int read_count(Arena *arena, const char *name)
{
    long long value;
    bool valid = parse_integer(keyword_variable(arena, name), &value);
    return valid && value >= 0 && value <= INT_MAX ? (int)value : -1;
}

static const struct {
    char rank[24], size[24], local_size[28];
    char local_rank[12]; // only where a host's ranks are consecutive
} launchers[] = {
    {"RANK", "WORLD_SIZE", "LOCAL_WORLD_SIZE", "LOCAL_RANK"},
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_SIZE", ""},
    {"PMI_RANK", "PMI_SIZE", "MPI_LOCALNRANKS", ""},
    {"SLURM_PROCID", "SLURM_NTASKS", "SLURM_STEP_TASKS_PER_NODE", ""},
};

size_t rank_source_depth(const char *source)
{
    size_t depth = COUNT(launchers) - 1;
    while (depth > 0 && !same(source, launchers[depth].rank))
        depth--;
    return depth;
}

static void read_rank(Arena *arena, Settings *settings)
{
    settings->rank = settings->world_size = settings->first_local_rank = settings->local_size = -1;
    for (size_t i = 0; i < COUNT(launchers) && settings->rank < 0; i++) {
        settings->rank = read_count(arena, launchers[i].rank);
        if (settings->rank < 0)
            continue;
        settings->rank_source = launchers[i].rank;
        settings->world_size = read_count(arena, launchers[i].size);
        settings->local_size = read_count(arena, launchers[i].local_size);
        int local_rank = *launchers[i].local_rank ? read_count(arena, launchers[i].local_rank) : -1;
        if (settings->local_size == settings->world_size && settings->local_size > 0)
            settings->first_local_rank = 0;
        else if (local_rank >= 0 && local_rank <= settings->rank)
            settings->first_local_rank = settings->rank - local_rank;
    }
}

Settings settings_read(Arena *arena)
{
    const char *folder = env_nonempty(environ, "CUDNNWATCH_DIR");
    Settings settings = {
        .folder = folder ? path_absolute(arena, folder) : NULL,
        .run = copy(arena, env_nonempty(environ, "CUDNNWATCH_RUN")),
        .colour = !env_nonempty(environ, "NO_COLOR") && !same(env_nonempty(environ, "TERM"), "dumb"),
    };
    read_rank(arena, &settings);
    Level usual = settings.run || settings.rank > 0 ? LEVEL_PROBLEMS : LEVEL_INFO;
    settings.level = (Level)read_keyword(arena, &settings, "CUDNNWATCH_LEVEL",
                                         "off quiet problems info debug", (int)usual);
    settings.smoke =
        (SmokePolicy)read_keyword(arena, &settings, "CUDNNWATCH_SMOKE", "on failure off", SMOKE_ON);
    read_ignored(arena, &settings);
    read_built_with(arena, &settings);
    return settings;
}
