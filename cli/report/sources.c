// Walks folders for logs, tells copies apart, and opens each.
#include "cli/report/sources.h"

#include "base/file.h"
#include "base/path.h"
#include "base/strings.h"
#include "base/system.h"
#include "cli/report/logs.h"
#include "diagnose/record/event.h"

#include <errno.h>
#include <fcntl.h>

enum { MOST_ARCHIVES = 4 };

typedef enum { NAMED, IN_FOLDER, IN_SUBFOLDER } Depth;

typedef struct Source {
    const char *path;
    Depth depth;
    long long fullness;
} Source;

static void add_gap(Job *job, const char *path, const char *problem)
{
    list_add(job->arena, &job->gaps, format(job->arena, "%s: %s", path, problem));
    job->unread = true;
}

static const char *identity(Arena *arena, const struct stat *status)
{
    return format(arena, "/%lx/%lx", status->st_dev, status->st_ino);
}

// The watcher's own names are unique, so two files of one name are copies.
static void add_file(Sources *sources, const char *path, Depth depth)
{
    Arena *arena = sources->job->arena;
    Arena mark = *arena;
    struct stat status = {0};
    bool exists = system_stat(path, &status);
    LogName name = log_name_parse(arena, path_name(path));
    bool is_ours = name.host;
    if (mark.chunk)
        arena_rewind(arena, mark);
    const char *key = is_ours  ? copy_until(arena, path_name(path), ".")
                      : exists ? identity(arena, &status)
                               : path;
    bool whole = ends_with(path, ".jsonl") && !ends_with(path, INCOMPLETE_LOG);
    Source source = {path, is_ours && depth ? IN_FOLDER : depth, status.st_size * 2 + whole};
    Source *known = map_get(sources->by_key, key);
    if (!known) {
        known = NEW(arena, Source);
        list_add(arena, &sources->all, known);
        map_put(arena, &sources->by_key, key, known);
    }
    if (source.fullness >= known->fullness)
        *known = source;
}

static bool looks_like_log(const char *path)
{
    return strcasestr(path_name(path), ".jsonl");
}

static bool is_archive(const char *path)
{
    return contains(path_name(path), ".tar") || ends_with(path, ".tgz") || ends_with(path, ".zip");
}

// Returns whether it holds anything that looks like a log.
static bool add_folder(Sources *sources, const char *folder, Depth depth)
{
    Arena *arena = sources->job->arena;
    struct stat status = {0};
    system_stat(folder, &status);
    const char *key = identity(arena, &status);
    // Links may lead to a folder twice, or in a circle.
    if (map_get(sources->by_key, key))
        return depth == IN_FOLDER;
    map_put(arena, &sources->by_key, key, sources);
    if (access(folder, R_OK | X_OK) != 0) {
        add_gap(sources->job, folder, strerror(errno));
        return true;
    }
    bool any = false;
    EACH (char, path, folder_list(arena, folder, "", NO_DEADLINE))
        if (file_is_folder(path)) {
            any |= !same(path_name(path), "lost+found") && add_folder(sources, path, IN_SUBFOLDER);
        } else if (looks_like_log(path)) {
            add_file(sources, path, depth);
            any = true;
        } else if (is_archive(path) && sources->job->remarks.count < MOST_ARCHIVES) {
            list_add(arena, &sources->job->remarks,
                     format(arena, "%s was not opened; if it holds logs, unpack it", path));
        }
    return any;
}

void sources_add(Sources *sources, const char *path)
{
    Job *job = sources->job;
    if (same(path, "-") || !file_is_folder(path)) {
        add_file(sources, path, NAMED);
    } else if (!add_folder(sources, path, IN_FOLDER)) {
        list_add(job->arena, &job->gaps, format(job->arena, "%s holds no logs (*.jsonl)", path));
        job->unread = true;
    }
}

void sources_add_run(Sources *sources, const char *folder, const char *prefix, const char *but)
{
    EACH (char, path, folder_list(sources->job->arena, folder, prefix, NO_DEADLINE))
        if (ends_with(path, ".jsonl") && !starts_with(path_name(path), but))
            add_file(sources, path, IN_FOLDER);
}

bool sources_have(const Sources *sources, const char *stem)
{
    return map_get(sources->by_key, stem);
}

// A FIFO that merely lies in a folder may never get a writer.
static bool read_source(Job *job, const Source *source)
{
    if (source->depth == NAMED && same(source->path, "-"))
        return log_read(job, "stdin", lines_of_descriptor(STDIN_FILENO), false);
    struct stat status;
    if (source->depth != NAMED && system_stat(source->path, &status) && !S_ISREG(status.st_mode)) {
        add_gap(job, source->path,
                "not a regular file; to read a pipe, name it on the command line");
        return true;
    }
    int descriptor = open(source->path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (descriptor < 0) {
        add_gap(job, source->path, strerror(errno));
        return true;
    }
    bool is_log =
        log_read(job, source->path, lines_of_descriptor(descriptor), source->depth == IN_SUBFOLDER);
    close(descriptor);
    return is_log;
}

void sources_read(const Sources *sources)
{
    const Source *first = list_first(sources->all);
    bool any = false;
    EACH (Source, source, sources->all)
        any |= read_source(sources->job, source);
    if (first && !any)
        add_gap(sources->job, first->path, "this is another program's file, and no log was found");
}
