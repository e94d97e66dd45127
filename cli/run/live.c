// Follows the logs in the spool. The watcher has no clock of its own, as that would take a thread
// or a signal from the job.
#include "cli/run/live.h"

#include "base/escape.h"
#include "base/file.h"
#include "base/path.h"
#include "base/strings.h"
#include "base/system.h"
#include "cli/report/lines.h"
#include "diagnose/diagnose.h"
#include "diagnose/record/story.h"

#include <poll.h>
#include <stdio.h>

// Long enough for a framework that fails, loads its libraries by path and tries again.
#define PATIENCE 6.0
enum { MOST_AT_ONCE = 4 << 20, MOST_TOLD = 32 };

typedef struct Followed {
    const char *path;
    size_t read; // bytes
    int pid;
    FindingSet findings;
    List waits; // of Wait
} Followed;

typedef struct Wait {
    const Finding *finding;
    double since;     // it became a candidate
    const char *told; // its message, if that has been printed
} Wait;

static void take_event(Arena *arena, Arena *scratch, Followed *log, const Json *event)
{
    const char *kind = json_get_string(event, "event");
    const Finding *finding =
        is_one_of(kind, "finding candidate recovered") ? finding_read(scratch, event) : NULL;
    if (!finding || !finding_has_flag(finding, OF_FAILED_LOAD))
        return;
    const Finding *earlier = finding_set_get(&log->findings, scratch, finding);
    bool was_open = earlier && earlier->state == FINDING_CANDIDATE;
    finding = finding_set_put(&log->findings, arena, finding);
    log->pid = json_get_count(event, "pid");
    if (!earlier)
        list_add(arena, &log->waits, CLONE(arena, (Wait){finding}));
    EACH (Wait, wait, log->waits)
        if (wait->finding == finding && !was_open)
            wait->since = system_uptime();
}

// Only whole lines are taken; the rest is there the next time.
static void read_more(Arena *arena, Arena *scratch, Followed *log)
{
    File file;
    if (file_open(&file, log->path) != 0)
        return;
    size_t size = file.size > log->read ? file.size - log->read : 0;
    size = size < MOST_AT_ONCE ? size : MOST_AT_ONCE;
    char *data = size ? arena_alloc(scratch, size) : NULL;
    const char *end =
        data && file_read(&file, log->read, data, size) ? memrchr(data, '\n', size) : NULL;
    file_close(&file);
    if (!end)
        return;
    log->read += (size_t)(end + 1 - data);
    Lines lines = lines_of_text(data, (size_t)(end + 1 - data));
    const char *error;
    for (Line line; lines_next(&lines, &line);)
        if (memmem(line.text, line.length, "\"code\"", strlen("\"code\"")))
            take_event(arena, scratch, log, json_parse(scratch, line.text, line.length, &error));
}

// A reader that has stalled must not keep signals from the command.
static bool say(Arena *scratch, int pid, List lines)
{
    if (poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, 0) != 1)
        return false;
    Text text = {.arena = scratch};
    EACH (char, line, lines)
        text_format(&text, "cudnnwatch[%d] %s\n", pid, line);
    fputs(text_string(&text), stderr);
    return true;
}

// Every worker of a server has the same fault.
static bool is_news(const Live *live, const Finding *finding)
{
    EACH (Finding, told, live->told)
        if (same(told->message, finding->message))
            return false;
    return live->told.count < MOST_TOLD;
}

static void judge(Live *live, Arena *scratch, const Followed *log, Wait *wait)
{
    const Run *run = live->run;
    const Finding *finding = wait->finding;
    if (finding->state == FINDING_WITHDRAWN && wait->told) {
        say(scratch, log->pid,
            list_of(scratch,
                    for_terminal(scratch, format(scratch, "no longer so: %s", wait->told))));
        list_remove(&live->told, finding);
        wait->told = NULL;
    }
    bool is_due = finding->state == FINDING_CANDIDATE && finding->severity != NOTE &&
                  !finding->note_if_job_succeeds && system_uptime() - wait->since >= PATIENCE;
    if (!is_due || wait->told || !is_news(live, finding))
        return;
    Telling telling = {run->settings->colour && isatty(STDERR_FILENO), .brief = true};
    if (say(scratch, log->pid,
            with_prefix_once(scratch, story_lines(scratch, &(Story){finding}, telling)))) {
        wait->told = finding->message;
        list_add(run->arena, &live->told, finding);
    }
}

void live_look(void *argument)
{
    Live *live = argument;
    const Run *run = live->run;
    if (run->settings->level < LEVEL_PROBLEMS)
        return;
    Arena listing = {0};
    Arena scratch = {0};
    EACH (char, path,
          folder_select(&listing, run->spool, &(Selection){.suffix = ".jsonl"}, NO_DEADLINE)) {
        arena_reset(&scratch);
        // A run inside this one tells of its own processes.
        if (!same(log_name_parse(&scratch, path_name(path)).run, run->name))
            continue;
        Followed *log = map_get(live->logs, path);
        if (!log) {
            log = CLONE(run->arena, (Followed){copy(run->arena, path)});
            map_put(run->arena, &live->logs, log->path, log);
        }
        read_more(run->arena, &scratch, log);
        EACH (Wait, wait, log->waits)
            judge(live, &scratch, log, wait);
    }
    arena_release(&scratch);
    arena_release(&listing);
}
