// `cudnnwatch run`: watches a command and its children, then reports.
#include "base/file.h"
#include "base/json_write.h"
#include "base/strings.h"
#include "cli/commands/command.h"
#include "cli/formats/output.h"
#include "cli/report/baseline.h"
#include "cli/report/gates.h"
#include "cli/report/logs.h"
#include "cli/run/last_smoke.h"
#include "cli/run/launch.h"
#include "cli/run/live.h"
#include "cli/run/survivors.h"
#include "cli/run/unwatched.h"
#include "cli/support/own_files.h"
#include "cli/support/signals.h"
#include "cli/support/status.h"
#include "diagnose/record/event.h"

#include <errno.h>

// How long processes that outlive the command get to end. A gate has more riding on it.
#define GRACE_SECONDS 0.25
#define GATED_GRACE_SECONDS 2.0

// The user's mistakes are refused before anything runs.
static Run begin(Arena *arena, const Options *options)
{
    const Settings *settings = &options->settings;
    const char *kept = options->folder ? options->folder : settings->folder;
    preload_find(arena);
    if (file_same(kept, options->baseline))
        fail("this run's logs would go into the baseline %s, and spoil it; give another --dir",
             kept);
    int error = kept ? folder_make(arena, kept) : 0;
    if (error)
        fail("can't make the folder %s: %s", kept, strerror(error));
    output_check(options->output);
    return run_begin(arena, settings, kept);
}

static void gather(Run *run, Job *job, const Outcome *outcome, bool gated)
{
    Sources sources = {job};
    survivors_wait(run, gated && !outcome->signal ? GATED_GRACE_SECONDS : GRACE_SECONDS);
    // Processes on other hosts can reach only the folder.
    sources_add_run(&sources, run->folder, run->name, run->stem);
    sources_add_run(&sources, run->spool, "", run->stem);
    sources_read(&sources);
    unwatched_log_losses(run, &sources);
    if (outcome->error)
        run_gap(run, "the command could not be started");
    else
        unwatched_log_programs(run, job, outcome);
    bool still_working = survivors_log(run, job);
    if (!outcome->signal)
        last_smoke_log(run, job, still_working ? "a part of the job was still running" : NULL);
    int logs = 0;
    EACH (JobProcess, process, job->processes)
        logs += starts_with(process->run, run->name);
    Text line = event_begin(run->arena, "exit", getpid());
    json_integer(&line, "logs", logs);
    exit_write(&line, (Exit){true, outcome->status, outcome->signal});
    run_log(run, line);
    log_read(job, run->stem, lines_of_text(run->log.data, run->log.length), false);
}

static int watch_and_report(Arena *arena, const Options *options)
{
    const char *word = options->operands[0];
    const Job *baseline = baseline_read(arena, &options->settings, options->baseline);
    Run run = begin(arena, options);
    bool is_on_screen = !options->output.path && options->output.format->write == write_text;
    if (is_on_screen)
        run_promise_report(&run);
    Outcome outcome = child_run(options->operands, launch_prepare(&run, word), options->output.path,
                                (Chore){live_look, &(Live){&run}});
    if (outcome.error) {
        const char *label = command_label(arena, word);
        complain("can't run %s: %s", label,
                 ends_with(label, "=...")
                     ? "to set a variable, put it before `cudnnwatch`, or put `env` before it"
                 : ends_with(word, ".py") && file_exists(word)
                     ? "put `python` before a script's name"
                     : strerror(outcome.error));
        outcome.status = outcome.error == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN;
    }
    Job job = {.arena = arena,
               .settings = &options->settings,
               .one_host = true,
               .verbose = options->verbose};
    gather(&run, &job, &outcome, gate_is_set(&options->gate));
    run_end(&run);
    job_conclude(&job, &options->gate);
    baseline_compare(&job, baseline);
    job.exit = (Exit){true, outcome.status, outcome.signal};
    bool written = (outcome.error && is_on_screen) || output_report(&job, options->output, stderr);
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
    .syntax.examples =
        "  cudnnwatch run python train.py\n"
        "  cudnnwatch run --baseline good-logs python train.py\n"
        "  cudnnwatch run --format shell --output fix.sh python train.py; source fix.sh\n"
        "  cudnnwatch run --require-gpu --format junit --output gpu.xml -- pytest\n",
    .syntax.needs = "a command to watch",
    .syntax.most = -1,
    .run = watch_and_report,
};
