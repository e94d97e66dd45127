// Chooses and words what a report for people says, in whatever format.
#include "cli/report/content.h"

#include "base/path.h"
#include "base/strings.h"
#include "cli/report/ranks.h"
#include "cli/support/signals.h"
#include "diagnose/diagnose.h"
#include "diagnose/rules/job_rules.h"

#include <signal.h>

static size_t watched_processes(const Job *job)
{
    size_t count = 0;
    for (size_t i = 0; i < job->processes.count && count < 2; i++)
        count += !((const JobProcess *)job->processes.items[i])->runner;
    return count;
}

const char *content_where(Arena *arena, const Job *job, List processes, bool name_hosts)
{
    return watched_processes(job) > 1
               ? processes_phrase(arena, processes, name_hosts && !job->one_host && !job->predicted)
               : NULL;
}

static const char *title_of(const char *family)
{
    return family_named(family) ? family_named(family)->title : family;
}

static void add_row(Arena *arena, Section *section, Row row)
{
    row.family = title_of(row.family);
    row.version = row.version ? row.version : "?";
    list_add(arena, &section->rows, arena_clone(arena, &row, sizeof row));
}

static Section *add_section(Arena *arena, List *sections, const char *title)
{
    Section *section = NEW(arena, Section);
    section->title = title;
    list_add(arena, sections, section);
    return section;
}

static const char *how_found(Arena *arena, const LoadRecord *record)
{
    FoundBy found_by = FOUND_BY_DEFAULT;
    while (found_by > FOUND_BY_UNKNOWN && !same(record->rule, found_by_name(found_by)))
        found_by--;
    return format(arena, "through %s%s%s", found_by_phrase(found_by),
                  record->requested_by ? ", for " : "",
                  record->requested_by ? path_name(record->requested_by) : "");
}

// Parts that are beside their front and of its version would only fill the screen.
static void add_bound_rows(Arena *arena, Section *section, const Job *job, List libraries,
                           bool name_hosts)
{
    Map *fronts = NULL;
    EACH (JobLibrary, library, libraries) {
        const LoadRecord *record = &library->record;
        const char *release = format(arena, "%s %s", path_folder(arena, record->path),
                                     record->version ? record->version : "");
        if (!library->processes.count)
            continue;
        if (is_cudnn_front(record->path))
            map_put(arena, &fronts, release, library);
        else if (is_cudnn_part(record->path) && map_get(fronts, release))
            continue;
        const char *where =
            job->predicted ? NULL : content_where(arena, job, library->processes, name_hosts);
        add_row(arena, section,
                (Row){record->family, record->version, record->path,
                      format(arena, "%s%s%s", how_found(arena, record), where ? "; " : "",
                             where ? where : "")});
    }
}

static void add_inventory(Arena *arena, List *sections, const Job *job)
{
    Section *section =
        add_section(arena, sections, format(arena, "Installed, as seen from %s", job->subject));
    EACH (Installed, file, job->installed)
        add_row(arena, section,
                (Row){file->family, file->version, file->path,
                      file->problem ? file->problem
                      : file->owner ? file->owner
                                    : "no known package"});
    if (!job->installed.count)
        list_add(arena, &section->lines, "no cuDNN, cudart or driver was found");
    section = job->needs.count ? add_section(arena, sections, "Frameworks") : NULL;
    EACH (Need, need, job->needs)
        list_add(arena, &section->lines,
                 need->cudnn
                     ? format(arena, "%s needs cuDNN %s%s%s, according to %s", need->name,
                              need->cudnn, need->cuda ? " for CUDA " : "",
                              need->cuda ? need->cuda : "", need->basis)
                     : format(arena, "%s does not say which cuDNN it needs, if any", need->name));
}

List content_sections(Arena *arena, const Job *job, bool name_hosts)
{
    List sections = {0};
    if (job->has_inventory)
        add_inventory(arena, &sections, job);
    if (!job->predicted && job->libraries.count)
        add_bound_rows(arena, add_section(arena, &sections, "Libraries bound"), job, job->libraries,
                       name_hosts);
    EACH (JobProcess, process, job->processes)
        if (job->predicted && process->libraries.count)
            add_bound_rows(
                arena,
                add_section(arena, &sections, format(arena, "Predicted for %s", process->name)),
                job, process->libraries, name_hosts);
    return sections;
}

static const char *describe_exit(Arena *arena, Exit exit)
{
    const char *name = signal_name(arena, exit.signal);
    switch (exit.signal) {
    case 0:
        return exit.status ? format(arena, "the command exited with status %d", exit.status) : NULL;
    case SIGKILL:
        return "the command was killed by SIGKILL, which often comes from the kernel when memory "
               "runs out, or from a scheduler";
    default:
        return format(arena, "the command %s %s",
                      signal_is_crash(exit.signal) ? "crashed with" : "was stopped by", name);
    }
}

static const char *describe_prediction(Arena *arena, const Job *job)
{
    Target target = job->target;
    if (!target.capability && !target.driver.parts)
        return "all but the smoke test is predicted from files; `cudnnwatch run` shows what a job "
               "really does";
    bool fails = false;
    EACH (JobFinding, entry, job->findings)
        fails |= entry->finding->severity == ERROR;
    return format(arena, "going by the files, %s on a machine with %s and %s",
                  fails ? "this would fail" : "nothing was found that would fail",
                  target.capability ? format(arena, "compute capability %s",
                                             capability_text(arena, target.capability))
                                    : "any GPU (--gpu names one)",
                  target.driver.parts ? format(arena, "driver %s", target.driver.text)
                                      : "any driver (--driver names one)");
}

List content_closing(Arena *arena, const Job *job)
{
    List lines = {0};
    // A failed test has its finding, unless that is ignored.
    bool told = !list_has_string(job->settings->ignored, smoke_failed_rule.code);
    EACH (Smoke, smoke, job->smokes)
        if (lines.count < 16 && (smoke->result != SMOKE_FAILED_TEST || job->predicted || !told))
            list_add_string(arena, &lines, smoke_line(arena, smoke));
    // The job waits for its slowest process.
    const Timings *slowest = NULL;
    EACH (JobProcess, process, job->processes)
        if (process->timings.known &&
            (!slowest || process->timings.first_work > slowest->first_work))
            slowest = &process->timings;
    list_add_string(arena, &lines, slowest ? timings_line(arena, slowest) : NULL);
    EACH (char, remark, job->remarks)
        list_add(arena, &lines, remark);
    if (job->exit.known)
        list_add_string(arena, &lines, describe_exit(arena, job->exit));
    bool is_explained = false;
    EACH (JobFinding, entry, job->findings)
        is_explained |= entry->finding->severity != NOTE ||
                        finding_has_flag(entry->finding, MEANS_NO_GPU) ||
                        finding_has_flag(entry->finding, CAUSES_FAILURES);
    if (job->exit.status > 0 && job->libraries.count && !is_explained)
        list_add(arena, &lines, "nothing that was seen of CUDA explains that");
    EACH (JobRun, run, job->runs)
        if (run->gpu != GPU_USED && run->verdict != job->verdict && lines.count < 48)
            list_add(arena, &lines, run->verdict);
    list_add_string(arena, &lines, job->verdict);
    if (job->has_inventory)
        list_add(arena, &lines, describe_prediction(arena, job));
    return lines;
}
