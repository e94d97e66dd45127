// `cudnnwatch run`: watches a command and its children, then reports.
#include "base/environment.h"
#include "base/path.h"
#include "base/strings.h"
#include "base/system.h"
#include "cli/commands/child.h"
#include "cli/commands/command.h"
#include "cli/commands/predict.h"
#include "cli/formats/output.h"
#include "cli/report/gates.h"
#include "cli/report/logs.h"
#include "cli/support/executable.h"
#include "cli/support/own_files.h"
#include "cli/support/signals.h"
#include "cli/support/status.h"
#include "diagnose/record/event.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct Run {
    Arena *arena;
    const Options *options;
    const char *name;      // which all its logs' names start with
    const char *folder;    // of logs
    const char *temporary; // a folder to remove afterwards, or NULL
    const char *program;   // NULL if it was not found
    const char *obstacle;  // why it can't be watched, or NULL
    const char *log;       // its own, which says how the command was watched and how it ended
} Run;

static const char *temporary_folder(Run *run)
{
    // It may have to hold a link for LD_PRELOAD, which splits at spaces and colons.
    const char *base = env_nonempty(environ, "TMPDIR");
    base = base && !strpbrk(base, ": ") && access(base, W_OK) == 0 ? base : "/tmp";
    if (!run->temporary)
        run->temporary =
            mkdtemp(path_join(run->arena, path_absolute(run->arena, base), "cudnnwatch-XXXXXX"));
    if (!run->temporary)
        fail("can't make a folder in %s: %s; choose one for the logs with --dir", base,
             strerror(errno));
    return run->temporary;
}

// Root's command may change user. Others can then write there, if they know the folder's name.
static const char *temporary_logs(Run *run)
{
    const char *outer = temporary_folder(run);
    const char *inner = geteuid() == 0 ? mkdtemp(path_join(run->arena, outer, "XXXXXX")) : NULL;
    if (inner && (chmod(inner, 01733) != 0 || chmod(outer, 0711) != 0))
        fail("can't set the permissions of %s: %s", inner, strerror(errno));
    return inner ? inner : outer;
}

static void choose_folder(Run *run)
{
    const Options *options = run->options;
    const char *kept = options->folder ? options->folder : options->settings.folder;
    run->folder = kept ? path_absolute(run->arena, kept) : temporary_logs(run);
    int error = folder_make(run->arena, run->folder);
    if (error)
        fail("can't make the folder %s: %s", run->folder, strerror(error));
    // An outer run finds an inner one's logs under its own name.
    const char *outer = options->settings.run;
    run->name = format(run->arena, "%s%srun%llx%x", outer ? outer : "", outer ? "-" : "",
                       (unsigned long long)system_microseconds(), (unsigned)getpid());
    run->log = path_join(run->arena, run->folder,
                         format(run->arena, "%s.jsonl", log_name(run->arena, run->name, getpid())));
}

static const char *preload_list(Run *run)
{
    Arena *arena = run->arena;
    const char *library = preload_find(arena);
    if (strpbrk(library, ": ")) {
        const char *link = path_join(arena, temporary_folder(run), path_name(library));
        if (symlink(library, link) != 0)
            fail("can't make the link %s: %s", link, strerror(errno));
        library = link;
    }
    // Ours goes last: a sanitizer's runtime has to be first.
    List preloads = {0};
    EACH (char, name, split(arena, env_nonempty(environ, "LD_PRELOAD"), ": "))
        if (*name && !same(path_name(name), path_name(library)))
            list_add(arena, &preloads, name);
    list_add(arena, &preloads, library);
    return join(arena, preloads, ":");
}

// A sanitized program with options of its own overrides those that the library exports.
static bool uses_address_sanitizer(const Run *run)
{
    const Object *program = run->program ? object_read(run->arena, run->program, NULL) : NULL;
    return program && starts_with(list_first(program->dynamic.needed), "libasan.so");
}

static char **environment_for(Run *run)
{
    Arena *arena = run->arena;
    // Another C library's loader would refuse to start the program.
    if (contains(run->obstacle, "musl") || contains(run->obstacle, "another CPU"))
        return environ;
    bool sanitized = uses_address_sanitizer(run);
    List environment = {0};
    for (char **entry = environ; *entry; entry++)
        if (!is_one_of(*entry, "LD_PRELOAD=* CUDNNWATCH_DIR=* CUDNNWATCH_RUN=*") &&
            !(sanitized && starts_with(*entry, "ASAN_OPTIONS=")))
            list_add(arena, &environment, *entry);
    list_add(arena, &environment, format(arena, "LD_PRELOAD=%s", preload_list(run)));
    list_add(arena, &environment, format(arena, "CUDNNWATCH_DIR=%s", run->folder));
    list_add(arena, &environment, format(arena, "CUDNNWATCH_RUN=%s", run->name));
    if (sanitized)
        list_add(arena, &environment,
                 format(arena, "ASAN_OPTIONS=verify_asan_link_order=0:%s",
                        env_nonempty(environ, "ASAN_OPTIONS")
                            ? env_nonempty(environ, "ASAN_OPTIONS")
                            : ""));
    return (char **)environment.items;
}

static bool append(const Run *run, Text line, int flags)
{
    event_end(&line);
    int descriptor = system_open(run->log, O_WRONLY | O_APPEND | O_NOFOLLOW | flags);
    bool written = descriptor >= 0 && system_write(descriptor, line.data, line.length);
    if (descriptor >= 0)
        system_close(descriptor);
    return written;
}

static void log_start(const Run *run)
{
    ProcessRecord record = process_record_here(run->arena, environ, run->options->settings.rank);
    record.executable = run->program ? path_real(run->arena, run->program) : NULL;
    record.script = path_name(run->options->operands[0]);
    record.runner = true;
    Text line = process_event(run->arena, &record);
    if (!append(run, line, O_CREAT | O_EXCL))
        fail("can't write a log in %s: %s", run->folder, strerror(errno));
    if (run->obstacle)
        append(run, blind_event(run->arena, getpid(), run->obstacle), 0);
}

// When ld.so refuses a program, no preload gets to run.
static void log_refusal(const Run *run, const Outcome *outcome)
{
    bool refused =
        outcome->status == EXIT_NOT_FOUND || outcome->status == 1 || outcome->signal == SIGBUS;
    const char *own = format(run->arena, "-%d-", outcome->pid);
    EACH (char, path, folder_list(run->arena, run->folder, run->name, NO_DEADLINE))
        refused &= !contains(path_name(path), own) || outcome->status == EXIT_NOT_FOUND;
    Process *process = refused && run->program
                           ? predict_process(run->arena, &run->options->settings, run->program)
                           : NULL;
    if (!process)
        return;
    predict_start(process);
    if (!process->failures.count)
        return;
    process_end(process, ENDED_BADLY);
    EACH (Finding, finding, predict_findings(process, &run->options->settings))
        append(run, finding_event(run->arena, getpid(), finding), 0);
}

static void log_end(const Run *run, const Outcome *outcome)
{
    log_refusal(run, outcome);
    Text line = event_begin(run->arena, "exit", getpid());
    exit_write(&line, (Exit){true, outcome->status, outcome->signal});
    append(run, line, 0);
}

static void remove_folder(Arena *arena, const char *folder)
{
    EACH (char, path, folder_list(arena, folder, "", NO_DEADLINE))
        unlink(path);
    rmdir(folder);
}

static void clean_up(const Run *run)
{
    if (!run->options->folder && !run->options->settings.folder)
        remove_folder(run->arena, run->folder);
    if (run->temporary)
        remove_folder(run->arena, run->temporary);
}

static void look_at_command(Run *run)
{
    Arena *arena = run->arena;
    bool loses_preload = false;
    const char *located =
        executable_locate(arena, *executable_behind_env(run->options->operands, &loses_preload));
    run->program = located ? executable_interpreter(arena, located) : NULL;
    const char *obstacle =
        run->program ? executable_obstacle(arena, run->program) : "was not found";
    if (loses_preload)
        obstacle = "is started by env without the watcher's variables";
    if (run->options->settings.level == LEVEL_OFF)
        obstacle = "ran with CUDNNWATCH_LEVEL=off";
    if (obstacle)
        run->obstacle = format(arena, "could not watch %s, which %s",
                               run->program ? run->program : run->options->operands[0], obstacle);
}

static int watch_and_report(Arena *arena, const Options *options)
{
    Run run = {.arena = arena, .options = options};
    preload_find(arena);
    output_check(options->output);
    look_at_command(&run);
    choose_folder(&run);
    char **environment = environment_for(&run);
    log_start(&run);
    Outcome outcome = child_run(options->operands, environment);
    if (outcome.error) {
        complain("can't run %s: %s", options->operands[0], strerror(outcome.error));
        outcome.status = outcome.error == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN;
        append(&run, blind_event(arena, getpid(), "the command could not be started"), 0);
    }
    log_end(&run, &outcome);

    Job job = {.arena = arena, .settings = &options->settings, .one_host = true};
    logs_read(&job, run.folder, run.name);
    job.exit = (Exit){true, outcome.status, outcome.signal};
    clean_up(&run);
    job_conclude(&job, &options->gate);
    bool written =
        (outcome.error && !options->output.path && options->output.format->write == write_text) ||
        output_report(&job, options->output, stderr);
    if (outcome.signal)
        die_by_signal(outcome.signal);
    if (outcome.status)
        return outcome.status;
    return job.gate_failures.count            ? EXIT_FAULT
           : written || !options->output.path ? EXIT_WELL
                                              : EXIT_OWN_FAILURE;
}

const Command run_command = {
    .syntax.name = "run",
    .syntax.usage = "cudnnwatch [run] [OPTIONS] [--] COMMAND...\n"
                    "Watches a command and all its children, then reports. Ends as the command "
                    "did, unless that\n"
                    "succeeded and a gate failed.\n",
    .syntax.examples = "  cudnnwatch run python train.py\n"
                       "  cudnnwatch run --require-gpu --format junit --output gpu.xml -- pytest\n",
    .syntax.needs = "a command to watch",
    .syntax.most = -1,
    .run = watch_and_report,
};
