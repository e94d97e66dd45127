// Makes a run's folders, writes its own log, and clears up.
#include "cli/run/run.h"

#include "base/file.h"
#include "base/path.h"
#include "base/strings.h"
#include "base/system.h"
#include "cli/support/status.h"
#include "diagnose/record/event.h"
#include "diagnose/record/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_COPY = 256 << 20 };

// It may have to hold a link for LD_PRELOAD, which splits at spaces and colons.
static const char *make_temporary(Arena *arena, const char *kept)
{
    const char *bases[] = {env_nonempty(environ, "TMPDIR"), "/tmp", kept};
    for (size_t i = 0; i < COUNT(bases); i++) {
        const char *base = bases[i] ? path_absolute(arena, bases[i]) : NULL;
        const char *made = base && !strpbrk(base, ": ") && strlen(base) < LONGEST_SPOOL - 32
                               ? mkdtemp(path_join(arena, base, "cudnnwatch-XXXXXX"))
                               : NULL;
        if (made)
            return made;
    }
    fail("can't make a folder in /tmp: %s; name another in TMPDIR, or with --dir", strerror(errno));
}

// Root's command may change user. Others can then write there, if they know the folder's name.
static const char *make_inside(Arena *arena, const char *outer)
{
    const char *inner = mkdtemp(path_join(arena, outer, "XXXXXX"));
    if (!inner || (geteuid() == 0 && chmod(inner, 01733) != 0))
        fail("can't make a folder in %s: %s", outer, strerror(errno));
    return inner;
}

static int listen_for_losses(const char *spool)
{
    struct sockaddr_un address = spool_address(spool);
    int descriptor = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (descriptor < 0 || bind(descriptor, (struct sockaddr *)&address, sizeof address) == 0)
        return descriptor;
    close(descriptor);
    return -1;
}

Run run_begin(Arena *arena, const Settings *settings, const char *kept)
{
    Run run = {arena, settings, run_name(arena, settings->run), .keeps_folder = kept,
               .log = {arena}};
    if (settings->spools.count == MOST_SPOOLS)
        fail("at most %d runs can be inside each other", MOST_SPOOLS);
    run.temporary = make_temporary(arena, kept);
    if (geteuid() == 0 && chmod(run.temporary, 0711) != 0)
        fail("can't set the permissions of %s: %s", run.temporary, strerror(errno));
    run.spool = make_inside(arena, run.temporary);
    // The job is told of this folder, and may empty it; so it is never the spool itself.
    run.folder = kept ? path_absolute(arena, kept) : make_inside(arena, run.spool);
    run.losses = listen_for_losses(run.spool);
    run.stem = log_name(arena, run.name, getpid());
    return run;
}

void run_log(Run *run, Text line)
{
    event_end(&line);
    text_add(&run->log, line.data);
}

void run_gap(Run *run, const char *reason, ...)
{
    va_list arguments;
    va_start(arguments, reason);
    run_log(run, blind_event(run->arena, getpid(), format_list(run->arena, reason, arguments)));
    va_end(arguments);
}

void run_remark(Run *run, Remark remark)
{
    run_log(run, remark_event(run->arena, getpid(), remark));
}

// A new file, so that a link which the job has put there leads nowhere.
static bool save(const char *path, const char *data, size_t size)
{
    unlink(path);
    int descriptor = system_open(path, O_WRONLY | O_CREAT | O_EXCL);
    bool written = descriptor >= 0 && system_write(descriptor, data, size);
    return descriptor >= 0 && close(descriptor) == 0 && written;
}

void run_promise_report(const Run *run)
{
    save(spool_report_mark(run->spool, getpid()).text, "", 0);
}

static bool save_log_in(const Run *run, const char *folder)
{
    return save(format(run->arena, "%s/%s.jsonl", folder, run->stem), run->log.data,
                run->log.length);
}

bool run_save_log(const Run *run)
{
    EACH (char, spool, run->settings->spools)
        save_log_in(run, spool);
    save_log_in(run, run->spool);
    return !run->keeps_folder || save_log_in(run, run->folder);
}

// Another user may have made `path`, and must not be shown what a link there leads to.
static bool copy_if_fuller(const Run *run, const char *path)
{
    Arena scratch = {0};
    struct stat from = {0};
    struct stat to = {.st_size = -1};
    const char *kept = path_join(&scratch, run->folder, path_name(path));
    int descriptor = system_open(path, O_RDONLY | O_NOFOLLOW);
    bool copied = true;
    system_stat(kept, &to);
    if (system_stat_open(descriptor, &from) && S_ISREG(from.st_mode) && from.st_size > to.st_size) {
        size_t size = from.st_size < LONGEST_COPY ? (size_t)from.st_size : LONGEST_COPY;
        char *data = arena_alloc(&scratch, size);
        copied =
            system_read_at(descriptor, data, size, 0) == from.st_size && save(kept, data, size);
    }
    system_close(descriptor);
    arena_release(&scratch);
    return copied;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void run_end(Run *run)
{
    bool kept = !run->keeps_folder || folder_make(run->arena, run->folder) == 0;
    kept &= run_save_log(run);
    if (run->keeps_folder)
        EACH (char, path, folder_list(run->arena, run->spool, "", NO_DEADLINE))
            kept &= !ends_with(path, ".jsonl") || copy_if_fuller(run, path);
    if (!kept)
        complain("can't keep all the logs in %s; the report is not affected", run->folder);
    // Once it has another name, no process that is still running can add to it.
    const char *ended = path_join(run->arena, run->temporary, "ended");
    rename(run->spool, ended);
    nftw(run->temporary, remove_entry, 8, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
