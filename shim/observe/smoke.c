// Decides whether the smoke test is due, and has the command run it.
#include "shim/observe/smoke.h"

#include "base/path.h"
#include "base/strings.h"
#include "diagnose/process/cudnn_state.h"
#include "diagnose/process/smoke_plan.h"
#include "shim/observe/helper.h"
#include "shim/observe/watcher.h"
#include "shim/output/console.h"
#include "shim/output/events.h"

#include <unistd.h>

typedef struct Test {
    bool at_exit;
    bool torn_down;
    bool identify_only; // just asks the driver what the GPU is
    const char *library;
    Helper helper;
} Test;

static int tested_in_pid;

static bool has_cudnn_error(const Process *process)
{
    EACH (Finding, finding, watcher.findings.all)
        if (finding->severity == ERROR &&
            (finding->state == FINDING_STANDS || finding->state == FINDING_CANDIDATE) &&
            family_of(list_first(finding->files)) == CUDNN)
            return true;
    return has_cudnn_failed(process);
}

static bool is_due(const Test *test)
{
    const Process *process = &watcher.process;
    // Ranks and workers end together, and would all test the GPUs that the others still use.
    if (test->at_exit && (watcher.settings.rank.number >= 0 || process->forked))
        return false;
    return has_cudnn_error(process) ||
           (watcher.settings.smoke == SMOKE_ON && process_call(process, ROLE_CREATE, false));
}

// Beside the library in a build, an archive or a wheel; in ../bin or ../../bin once installed.
static const char *find_command(Arena *arena)
{
    const Object *own = NULL;
    EACH (Object, object, watcher.process.objects)
        own = own || !same(object->dynamic.soname, "libcudnnwatch.so") ? own : object;
    const char *folder = own ? path_folder(arena, path_real(arena, own->path)) : NULL;
    if (folder)
        EACH (char, place, split(arena, "cudnnwatch ../bin/cudnnwatch ../../bin/cudnnwatch", " ")) {
            const char *path = path_join(arena, folder, place);
            if (file_exists(path) && !file_is_folder(path))
                return path;
        }
    return NULL;
}

static void set_variable(Arena *arena, List *environment, const char *name, const char *value)
{
    if (value)
        list_add(arena, environment, format(arena, "%s=%s", name, value));
}

// The job's environment, with what the loader and the driver read put back to what they read.
static List helper_environment(Arena *arena)
{
    const Process *process = &watcher.process;
    bool started = process->started_cuda || process->visible_devices;
    List environment = {0};
    for (char **entry = environ; entry && *entry; entry++)
        if (!is_one_of(*entry, "LD_PRELOAD=* LD_LIBRARY_PATH=* LD_DEBUG* CUDNNWATCH_*") &&
            !(started && is_one_of(*entry, "CUDA_VISIBLE_DEVICES=* CUDA_DEVICE_ORDER=*")))
            list_add(arena, &environment, copy(arena, *entry));
    List preloads = {0};
    EACH (char, name, split(arena, process->preload, ": "))
        if (*name && !starts_with(path_name(name), "libcudnnwatch"))
            list_add(arena, &preloads, name);
    set_variable(arena, &environment, "LD_PRELOAD",
                 preloads.count ? join(arena, preloads, ":") : NULL);
    set_variable(arena, &environment, "LD_LIBRARY_PATH", process->loader.library_path);
    set_variable(arena, &environment, "CUDA_VISIBLE_DEVICES",
                 started ? process->visible_devices : NULL);
    set_variable(arena, &environment, "CUDA_DEVICE_ORDER", started ? process->device_order : NULL);
    set_variable(arena, &environment, "CUDNNWATCH_LEVEL", "off");
    return environment;
}

static void record(const Test *test, Smoke smoke)
{
    if (test->identify_only) {
        if (smoke.gpu.name)
            process_set_gpu(&watcher.process, smoke.gpu);
        return;
    }
    event_smoke(&smoke);
    process_add_smoke(&watcher.process, &smoke);
}

static void record_inconclusive(const Test *test, const char *reason)
{
    record(test, (Smoke){.stage = "load",
                         .library = test->library,
                         .reason = reason,
                         .gpu = watcher.process.gpu,
                         .free_bytes = -1});
}

static void prepare(void *argument)
{
    Test *test = argument;
    Process *process = &watcher.process;
    Arena *keep = &keep_arena;
    if (!watcher.awake || watcher.settings.smoke == SMOKE_OFF || tested_in_pid == watched_pid())
        return;
    SmokePlan plan = smoke_plan(process);
    test->library = plan.cudnn;
    test->identify_only = !plan.cudnn || !is_due(test);
    if (test->identify_only &&
        !(test->at_exit && process->gpu_used && watcher.settings.smoke == SMOKE_ON &&
          !(process->gpu.name && process->gpu.capability)))
        return;
    tested_in_pid = watched_pid();
    const char *command = find_command(keep);
    if (!command) {
        record_inconclusive(
            test,
            "the cudnnwatch command, which runs it, is not beside libcudnnwatch.so or in ../bin");
    } else if (test->torn_down &&
               folder_list(process->scratch, "/proc/self/task", "", NO_DEADLINE).count > 1) {
        record_inconclusive(
            test, "waiting for it would let the job's threads run on after its destructors");
    } else if (contains(process->preload, "vgpreload")) {
        record_inconclusive(test, "valgrind can't start it unseen");
    } else {
        List arguments = {0};
        list_add(keep, &arguments, command);
        list_add(keep, &arguments, SMOKE_HELPER);
        plan.cudnn = test->identify_only ? NULL : plan.cudnn;
        smoke_plan_write(keep, &plan, &arguments);
        test->helper.arguments = (char **)arguments.items;
        test->helper.environment = (char **)helper_environment(keep).items;
        test->helper.seconds = test->identify_only ? 3 : SMOKE_SECONDS + 5;
    }
}

static void finish(void *argument)
{
    const Test *test = argument;
    Process *process = &watcher.process;
    const char *error;
    const char *output = test->helper.output;
    Smoke smoke;
    if (smoke_read(&keep_arena, json_parse(process->scratch, output, strlen(output), &error),
                   &smoke))
        record(test, smoke);
    else
        record_inconclusive(test, test->helper.interrupted ? "it was interrupted"
                                                           : "its process could not be run");
}

static void say_running(void *unused)
{
    (void)unused;
    console_say(LEVEL_INFO,
                "the smoke test is still running (%d s at most; Ctrl-C stops it, and "
                "CUDNNWATCH_SMOKE=off turns it off)",
                SMOKE_SECONDS);
}

static void when_slow(void)
{
    with_watcher_lock(say_running, NULL);
}

static void run(bool at_exit, bool torn_down)
{
    Test test = {.at_exit = at_exit,
                 .torn_down = torn_down,
                 .helper = {.keep_interrupt = !at_exit, .when_slow = when_slow}};
    if (!with_watcher_lock(prepare, &test) || !test.helper.arguments)
        return;
    helper_run(&test.helper);
    with_watcher_lock(finish, &test);
    helper_release(&test.helper);
}

void smoke_after_failure(void)
{
    run(false, false);
}

void smoke_at_exit(bool torn_down)
{
    run(true, torn_down);
}
