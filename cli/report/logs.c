// Turns each event of a log into what the job knows of that process.
#include "cli/report/logs.h"

#include "base/strings.h"
#include "cli/report/lines.h"
#include "diagnose/cuda/encodings.h"
#include "diagnose/record/call.h"
#include "diagnose/record/event.h"
#include "diagnose/record/finding_set.h"

// A file that is not a log at all must not be reported line by line.
enum { MOST_DAMAGE = 5 };

// The process whose events are being read. Logs that were joined into one file hold several.
typedef struct Reader {
    Job *job;
    const char *path;
    Arena lasting; // until the process's last event
    Arena passing; // until the end of the line
    JobProcess *process;
    FindingSet findings;
    bool summarised, damaged, too_new;
    size_t damage;
} Reader;

static void add_gap(Reader *reader, size_t line, const char *problem)
{
    Job *job = reader->job;
    reader->damaged = true;
    if (++reader->damage > MOST_DAMAGE)
        return;
    list_add(job->arena, &job->gaps,
             format(job->arena, "%s%s: %s%s", reader->path,
                    line ? format(&reader->passing, ":%zu", line) : "", problem,
                    reader->damage == MOST_DAMAGE ? " (further damage in this file is not listed)"
                                                  : ""));
}

static JobProcess *process_of(Reader *reader)
{
    if (!reader->process)
        reader->process = job_add_process(reader->job);
    return reader->process;
}

// A log that just ends is a process that gave up, so its candidates stand.
static void end_process(Reader *reader)
{
    JobProcess *process = reader->process;
    EACH (Finding, finding, reader->findings.all)
        if (finding->state == FINDING_STANDS ||
            (finding->state == FINDING_CANDIDATE && !reader->summarised))
            job_add_finding(reader->job, &reader->passing, process, finding);
    if (process && reader->damaged && !reader->summarised && !process->blind_spot)
        process->blind_spot = "a log could not be read in full";
    if (process && process->gpu == GPU_IDLE && process->blind_spot)
        process->gpu = GPU_UNKNOWN;
    arena_reset(&reader->lasting);
    reader->process = NULL;
    reader->findings = (FindingSet){0};
    reader->summarised = false;
}

static const char *read_process(Reader *reader, const Json *event)
{
    Job *job = reader->job;
    long long schema = json_get_integer(event, "schema", SCHEMA);
    end_process(reader);
    reader->too_new = schema > SCHEMA;
    if (reader->too_new)
        return format(&reader->passing,
                      "this log has schema %lld, and this cudnnwatch reads up to schema %d: "
                      "upgrade to a newer cudnnwatch",
                      schema, SCHEMA);
    JobProcess *process = process_of(reader);
    ProcessRecord record = process_record_read(&reader->passing, event);
    process->pid = record.pid;
    process->rank = record.rank;
    process->host = job_string(job, record.host);
    process->executable = job_string(job, record.executable);
    process->name = job_string(job, record.script);
    process->runner = record.runner;
    const char *user = job_string(job, record.user);
    if (user && job->users.count < 64 && !list_has(job->users, user))
        list_add(job->arena, &job->users, user);
    return NULL;
}

static const char *read_load(Reader *reader, const Json *event)
{
    LoadRecord record = load_record_read(&reader->passing, event);
    if (!record.path || !record.family)
        return "a load without its path or family";
    job_add_library(reader->job, &reader->passing, process_of(reader), record);
    return NULL;
}

static const char *read_call(Reader *reader, const Json *event)
{
    Call call = call_read(&reader->passing, event);
    Role role = call.function ? call.function->role : ROLE_OTHER;
    if (role == ROLE_WORK && call.result == 0)
        process_of(reader)->gpu = GPU_USED;
    if (role == ROLE_VERSION || role == ROLE_CUDNN_VERSION)
        job_refine_version(reader->job, &reader->passing, process_of(reader), call.library,
                           role == ROLE_VERSION ? version_of_cuda(call.value)
                                                : version_of_cudnn(call.result));
    return NULL;
}

static const char *read_finding(Reader *reader, const Json *event)
{
    const Finding *finding = finding_read(&reader->passing, event);
    if (!finding)
        return "a finding without its code, severity or message";
    const Finding *earlier = finding_set_get(&reader->findings, &reader->passing, finding);
    process_of(reader);
    if (!earlier || !finding_is_settled(earlier) || finding_is_settled(finding))
        finding_set_put(&reader->findings, &reader->lasting, finding);
    return NULL;
}

static const char *read_smoke(Reader *reader, const Json *event)
{
    Smoke smoke;
    Arena *arena = reader->job->arena;
    if (!smoke_read(arena, event, &smoke))
        return "a smoke test without its result or stage";
    list_add(arena, &reader->job->smokes, arena_clone(arena, &smoke, sizeof smoke));
    return NULL;
}

static const char *read_device(Reader *reader, const Json *event)
{
    Job *job = reader->job;
    Gpu gpu = gpu_read(&reader->passing, event);
    // The same GPU is logged at first use and again, perhaps better known, at exit.
    const char *label = job_string(job, gpu_label(&reader->passing, &gpu));
    for (size_t i = 0; gpu.name && i < job->gpus.count; i++) {
        size_t known = strlen(job->gpus.items[i]) - ends_with(job->gpus.items[i], ")");
        if (strncmp(job->gpus.items[i], label, known) == 0) {
            job->gpus.items[i] = (void *)label;
            return NULL;
        }
    }
    if (gpu.name && job->gpus.count < 256)
        list_add(job->arena, &job->gpus, label);
    return NULL;
}

static const char *read_blind(Reader *reader, const Json *event)
{
    JobProcess *process = process_of(reader);
    if (!process->blind_spot)
        process->blind_spot = job_string(reader->job, blind_read(event));
    return NULL;
}

static const char *read_summary(Reader *reader, const Json *event)
{
    JobProcess *process = process_of(reader);
    Summary summary = summary_read(event);
    process->gpu = summary.gpu > process->gpu ? summary.gpu : process->gpu;
    process->cudnn_calls = summary.cudnn_calls;
    process->kernel_launches = summary.kernel_launches;
    reader->summarised = true;
    return NULL;
}

// Of several commands, a failure is the one to tell.
static const char *read_exit(Reader *reader, const Json *event)
{
    Exit *exit = &reader->job->exit;
    if (!exit->known || exit->status == 0)
        *exit = exit_read(event);
    return NULL;
}

// Returns what is wrong with the line, or NULL. Events that are not known are passed over.
static const char *read_line(Reader *reader, const Line *line)
{
    static const struct {
        const char *events;
        const char *(*read)(Reader *reader, const Json *event);
    } readers[] = {
        {"process", read_process}, {"load", read_load},
        {"call", read_call},       {"finding candidate recovered", read_finding},
        {"smoke", read_smoke},     {"device", read_device},
        {"blind", read_blind},     {"summary", read_summary},
        {"exit", read_exit},
    };
    if (!line->text)
        return "a line longer than the limit of 1 MiB";
    const char *error;
    const Json *event = json_parse(&reader->passing, line->text, line->length, &error);
    bool cut_short = !event && line->last && reader->process && *line->text == '{' &&
                     starts_with(error, "not valid") &&
                     (!line->ended || line->text[line->length - 1] != '}');
    if (!event)
        return cut_short || reader->too_new ? NULL : error;
    const char *kind = json_get_string(event, "event");
    if (!kind)
        return reader->too_new ? NULL : "not an event";
    bool headless = !reader->process && !reader->damaged && !same(kind, "process");
    if (headless)
        add_gap(reader, 0, "the log does not start with a process event");
    for (size_t i = 0; i < COUNT(readers); i++)
        if (is_one_of(kind, readers[i].events) && (!reader->too_new || i == 0))
            return readers[i].read(reader, event);
    return NULL;
}

void log_read(Job *job, const char *path)
{
    Reader reader = {.job = job, .path = path};
    Lines lines = {0};
    int error = file_open(&lines.file, path);
    if (ends_with(path, INCOMPLETE_LOG))
        add_gap(&reader, 0, "the watcher could not write all of this log");
    for (Line line; !error && lines_next(&lines, &line); arena_reset(&reader.passing)) {
        const char *problem = read_line(&reader, &line);
        if (problem)
            add_gap(&reader, lines.number, problem);
    }
    file_close(&lines.file);
    if (!reader.process && !reader.damaged)
        add_gap(&reader, 0, error ? strerror(error) : "the log is empty");
    job->unread |= !reader.process;
    end_process(&reader);
    arena_release(&reader.lasting);
    arena_release(&reader.passing);
}

void logs_read(Job *job, const char *folder, const char *prefix)
{
    bool any = false;
    EACH (char, path, folder_list(job->arena, folder, prefix, NO_DEADLINE))
        if (ends_with(path, ".jsonl")) {
            log_read(job, path);
            any = true;
        }
    if (!any)
        list_add(job->arena, &job->gaps, format(job->arena, "%s holds no logs (*.jsonl)", folder));
    job->unread |= !any;
}
