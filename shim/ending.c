#include "shim/ending.h"

#include "base/escape.h"
#include "base/json_write.h"
#include "base/strings.h"
#include "base/system.h"
#include "shim/calls.h"
#include "shim/console.h"
#include "shim/devices.h"
#include "shim/events.h"
#include "shim/linkmap.h"
#include "shim/log.h"
#include "shim/next.h"
#include "shim/requests.h"
#include "shim/smoke.h"
#include "shim/tally.h"
#include "shim/watcher.h"

#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

static void give_up(Ending ending)
{
    watcher.process.ending = ending;
    watcher.process.changed = true;
    calls_collect();
}

static void before_abort(void *unused)
{
    (void)unused;
    requests_settle_by_model();
    if (watcher.process.failures.count)
        watcher_wake();
    give_up(ABORTING);
}

void ending_at_abort(void)
{
    section_run(before_abort, NULL);
}

static void before_exit(void *status)
{
    linkmap_sync(NULL, true);
    give_up(*(int *)status & 0xFF ? ENDED_BADLY : ENDED_WELL);
}

static const char *describe_use(Arena *arena, List gpus, uint64_t calls, uint64_t launches)
{
    List labels = {0};
    EACH (Gpu, gpu, gpus)
        list_add(arena, &labels, gpu_label(arena, gpu));
    const char *which = join_as_prose(arena, labels, 8);
    return format(arena, "used %s: %s",
                  gpus.count == 1 ? which : format(arena, "the GPU (it opened %s)", which),
                  work_phrase(arena, (long long)calls, (long long)launches));
}

// Frameworks bury what was printed earlier, and pytest captures it.
static void print_summary(Verdict verdict, const char *use)
{
    Arena *arena = watcher.process.scratch;
    List findings = {0};
    EACH (Finding, finding, watcher.process.findings)
        if (!finding->candidate && !finding->inherited)
            list_add(arena, &findings, finding);
    list_sort(arena, findings, finding_compare);
    const Finding *reason = verdict == GPU_IDLE ? finding_explaining_idle(findings) : NULL;
    if (verdict == GPU_USED)
        console_say(LEVEL_INFO, "%s %s", watcher.name, use);
    else if (verdict == GPU_UNKNOWN)
        console_say(LEVEL_INFO, "whether %s used the GPU is unknown: %s", watcher.name,
                    watcher.blind_spot);
    else
        console_say(LEVEL_INFO, "%s did no work on the GPU%s", watcher.name,
                    reason ? format(arena, ": %s [%s]", reason->message, reason->code) : "");
    List lines = {0};
    EACH (Finding, finding, findings)
        if (finding->severity != NOTE)
            list_add(arena, &lines,
                     format(arena, "  %s", finding_headline(arena, finding, console_has_colour())));
    console_lines(LEVEL_INFO, lines);
}

static void summarise(void *unused)
{
    (void)unused;
    if (!watcher.awake)
        return;
    Arena *arena = watcher.process.scratch;
    Verdict verdict = watcher.process.gpu_used ? GPU_USED
                      : watcher.blind_spot     ? GPU_UNKNOWN
                                               : GPU_IDLE;
    uint64_t calls = tally_total(COUNTER_CUDNN);
    uint64_t launches = tally_launches();
    List gpus = verdict == GPU_USED ? devices_opened(arena) : (List){0};
    EACH (Gpu, gpu, gpus) {
        gpu->name = gpu->name ? gpu->name : machine_gpu_model(arena);
        event_device(gpu);
    }
    Text line = event_begin(arena, "summary", watcher.pid);
    json_string(&line, "gpu", verdict_name(verdict));
    json_integer(&line, "cudnn_calls", (long long)calls);
    json_integer(&line, "kernel_launches", (long long)launches);
    log_append(&line);
    print_summary(verdict, describe_use(arena, gpus, calls, launches));
}

static void before_teardown(void *unused)
{
    (void)unused;
    smoke_at_exit(false);
}

void ending_prepare(void)
{
    static THREAD_LOCAL bool prepared;
    if (prepared)
        return;
    prepared = true;
    int saved_errno = errno;
    int (*at_thread_exit)(void (*)(void *), void *, void *) =
        syscall(SYS_gettid) == system_pid() ? next(NEXT_AT_THREAD_EXIT) : NULL;
    if (at_thread_exit)
        at_thread_exit(before_teardown, NULL, &watcher);
    errno = saved_errno;
}

void ending_at_exit(int status, void *unused)
{
    (void)unused;
    if (!linkmap_is_active())
        return;
    requests_settle();
    if (!section_run_with_loader(before_exit, &status))
        return;
    smoke_at_exit(true);
    section_run(summarise, NULL);
}
