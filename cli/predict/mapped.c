// Reads a process's maps, environment and links in /proc.
#include "cli/predict/mapped.h"

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "base/strings.h"
#include "base/system.h"
#include "cli/support/proc.h"
#include "cli/support/status.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#define DELETED " (deleted)"

typedef struct Reading {
    Arena *arena;
    int pid;
    const char *folder; // in /proc
    const char *root;   // as this process names it; "" if it is the same or out of its sight
} Reading;

static _Noreturn void fail_to_read(int pid)
{
    if (errno == EACCES || errno == EPERM)
        fail("process %d is another user's, or is closed to inspection; run this as its user, or "
             "with sudo",
             pid);
    fail("there is no process %d%s", pid,
         errno == ENOENT || errno == ESRCH ? "; it may have ended, or be in another container"
                                           : " that can be read");
}

// The pieces of one of its files, which may be of any length.
static List pieces_of(const Reading *reading, const char *name, int separator)
{
    FILE *file = fopen(path_join(reading->arena, reading->folder, name), "re");
    if (!file)
        fail_to_read(reading->pid);
    List pieces = {0};
    char *piece = NULL;
    size_t room = 0;
    for (ssize_t length; (length = getdelim(&piece, &room, separator, file)) > 0;)
        list_add(
            reading->arena, &pieces,
            copy_span(reading->arena, piece, (size_t)length - (piece[length - 1] == separator)));
    free(piece);
    fclose(file);
    return pieces;
}

static const char *link_target(Arena *arena, const char *path)
{
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    return length > 0 ? copy_span(arena, target, (size_t)length) : NULL;
}

// After a chroot the kernel still gives paths as they are from outside.
static MappedFile file_named(const Reading *reading, const char *path, const char *content)
{
    size_t skipped = strlen(reading->root);
    path += starts_with(path, reading->root) && path[skipped] == '/' ? skipped : 0;
    bool is_gone = ends_with(path, DELETED);
    return (MappedFile){copy_span(reading->arena, path, strlen(path) - is_gone * strlen(DELETED)),
                        is_gone, content};
}

// The one character that the kernel escapes in maps.
static const char *with_line_breaks(Arena *arena, const char *path)
{
    const char *rest = after(path, "\\012");
    return rest ? format(arena, "%.*s\n%s", (int)(rest - path) - 4, path,
                         with_line_breaks(arena, rest))
                : path;
}

// A line is "START-END r-xp OFFSET DEVICE INODE PATH". The kernel hands out addresses downward.
static List code_files(const Reading *reading, const char *program)
{
    Arena *arena = reading->arena;
    List lines = pieces_of(reading, "maps", '\n');
    List files = {0};
    Map *seen = NULL;
    for (size_t i = lines.count; i-- > 0;) {
        char *line = lines.items[i];
        const char *path = strchr(line, '/');
        if (!path || after(line, " ")[2] != 'x' || map_get(seen, path))
            continue;
        map_put(arena, &seen, path, line);
        unsigned long start = strtoul(line, &line, 16);
        MappedFile file = file_named(reading, with_line_breaks(arena, path),
                                     format(arena, "%s/map_files/%lx-%lx", reading->folder, start,
                                            strtoul(line + 1, NULL, 16)));
        if (!same(file.path, program))
            list_add(arena, &files, CLONE(arena, file));
    }
    return files;
}

// A server that sets its title writes over this, and leaves blanks or zeros.
static Environment environment_at_start(const Reading *reading)
{
    static char *const empty[] = {NULL};
    List entries = pieces_of(reading, "environ", '\0');
    size_t valid = 0;
    EACH (char, entry, entries)
        valid += contains(entry, "=") && *entry != ' ';
    return !entries.count ? empty : valid * 2 > entries.count ? (Environment)entries.items : NULL;
}

static const char *open_gpu_file(const Reading *reading)
{
    Arena *arena = reading->arena;
    EACH (char, link,
          folder_list(arena, path_join(arena, reading->folder, "fd"), "", NO_DEADLINE)) {
        const char *target = link_target(arena, link);
        if (starts_with(target, "/dev/nvidia") && is_digit(target[strlen("/dev/nvidia")]))
            return target;
    }
    return NULL;
}

// Only the name that Python was started by leads to its venv.
static const char *find_launcher(Arena *arena, const Running *running, const char *word)
{
    List places = contains(word, "/") ? list_of(arena, word) : (List){0};
    EACH (char, folder,
          split(arena, word && !places.count ? env_value(running->environment, "PATH") : NULL, ":"))
        list_add(arena, &places, path_join(arena, folder, word));
    EACH (char, place, places)
        if (file_same(path_absolute(arena, place), running->program.path))
            return path_absolute(arena, place);
    return NULL;
}

// pip renames a folder before it deletes it, "cudnn" to "~udnn" or "~-dnn", and the kernel gives
// that last name. Source: AdjacentTempDirectory in pip.
static const char *before_pip_renamed(Arena *arena, const char *path)
{
    const char *stashed = after(after(path, "-packages"), "/~");
    if (!stashed)
        return path;
    const char *folder = copy_span(arena, path, (size_t)(stashed - path) - strlen("/~"));
    const char *name = copy_until(arena, stashed, "/");
    Selection same_end = {.suffix = name + strspn(name, "-~.=%0123456789")};
    EACH (char, sibling, folder_select(arena, folder, &same_end, NO_DEADLINE))
        if (strlen(path_name(sibling)) == strlen(name) + 1 && *path_name(sibling) != '~')
            return format(arena, "%s%s", sibling, stashed + strlen(name));
    return path;
}

// One folder can be the root of two namespaces with different mounts.
static bool has_other_root(const Reading *reading)
{
    Arena *arena = reading->arena;
    return !file_same(path_join(arena, reading->folder, "root"), "/") ||
           !file_same(path_join(arena, reading->folder, "ns/mnt"), "/proc/self/ns/mnt");
}

Running running_enter(Arena *arena, int pid)
{
    Reading reading = {arena, pid, format(arena, "/proc/%d", pid)};
    Living living;
    if (!living_read(arena, reading.folder, &living)) {
        errno = ENOENT;
        fail_to_read(pid);
    }
    const char *root = path_join(arena, reading.folder, "root");
    const char *exe = path_join(arena, reading.folder, "exe");
    reading.root = link_target(arena, root);
    const char *program = reading.root ? link_target(arena, exe) : NULL;
    if (!program && reading.root && errno == ENOENT)
        fail("process %d runs no program; it is the kernel's, or is ending", pid);
    if (!program)
        fail_to_read(pid);
    reading.root = same(reading.root, "/") ? "" : reading.root;
    Running running = {pid,
                       living.name,
                       file_named(&reading, program, exe),
                       .environment = environment_at_start(&reading),
                       .device = open_gpu_file(&reading),
                       .has_other_root = has_other_root(&reading)};
    struct stat owner;
    running.has_other_user = !system_stat(reading.folder, &owner) || owner.st_uid != geteuid();
    running.files = code_files(&reading, running.program.path);
    const char *word = list_first(pieces_of(&reading, "cmdline", '\0'));
    const char *current = link_target(arena, path_join(arena, reading.folder, "cwd"));
    int descriptor = running.has_other_root ? open(root, O_PATH | O_CLOEXEC) : -1;
    if (running.has_other_root && descriptor < 0)
        fail_to_read(pid);
    current =
        same(current, reading.root) || !current ? "/" : file_named(&reading, current, NULL).path;
    if (!system_see_from(descriptor, current))
        fail("process %d is in a container, and looking into one takes Linux 5.6 or later; run "
             "this inside it",
             pid);
    EACH (MappedFile, file, running.files)
        file->path = file->is_gone ? before_pip_renamed(arena, file->path) : file->path;
    running.launcher = find_launcher(arena, &running, word);
    return running;
}

void running_leave(void)
{
    system_see_from(-1, NULL);
}
