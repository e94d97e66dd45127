#include "cli/logs.h"

#include "base/strings.h"
#include "cli/lines.h"
#include "diagnose/functions.h"

#include <limits.h>

// A file that is not a log at all must not be reported line by line.
enum { MOST_DAMAGE = 5 };

// The process whose events are being read. Logs that were joined into one file hold several.
typedef struct Reader {
    Job *job;
    const char *path;
    Arena lasting; // until the process's last event
    Arena passing; // until the end of the line
    Member *member;
    List findings;
    Map *finding_index;
    bool summarised, damaged, too_new;
    size_t damage;
} Reader;

static int get_count(const Json *event, const char *key)
{
    long long value = json_get_integer(event, key, -1);
    return value >= 0 && value <= INT_MAX ? (int)value : -1;
}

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

static Member *member_of(Reader *reader)
{
    if (!reader->member)
        reader->member = job_add_member(reader->job);
    return reader->member;
}

// A log that just ends is a process that gave up, so its candidates stand.
static void end_process(Reader *reader)
{
    Member *member = reader->member;
    EACH (Finding, finding, reader->findings)
        if (!finding->withdrawn && !(finding->candidate && reader->summarised))
            job_add_finding(reader->job, &reader->passing, member, finding);
    if (member && reader->damaged && !reader->summarised && !member->blind_spot)
        member->blind_spot = "a log could not be read in full";
    if (member && member->gpu == GPU_IDLE && member->blind_spot)
        member->gpu = GPU_UNKNOWN;
    arena_reset(&reader->lasting);
    reader->member = NULL;
    reader->findings = (List){0};
    reader->finding_index = NULL;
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
    Member *member = member_of(reader);
    member->pid = get_count(event, "pid");
    member->rank = get_count(event, "rank");
    member->world_size = get_count(event, "world_size");
    member->rank_depth = rank_source_depth(json_get_string(event, "rank_source"));
    member->first_local_rank = get_count(event, "first_local_rank");
    member->local_size = get_count(event, "local_size");
    member->host = job_string(job, json_get_string(event, "host"));
    member->executable = job_string(job, json_get_string(event, "executable"));
    member->name = job_string(job, json_get_string(event, "script"));
    member->runner = json_get_boolean(event, "runner");
    const char *user = job_string(job, json_get_string(event, "user"));
    if (user && job->users.count < 64 && !list_has(job->users, user))
        list_add(job->arena, &job->users, user);
    return NULL;
}

static const char *read_load(Reader *reader, const Json *event)
{
    LoadRecord record = load_record_read(&reader->passing, event);
    if (!record.path || !record.family)
        return "a load without its path or family";
    job_add_library(reader->job, &reader->passing, member_of(reader), record);
    return NULL;
}

static const char *read_call(Reader *reader, const Json *event)
{
    const char *name = json_get_string(event, "function");
    const Function *function = name ? function_named(name) : NULL;
    if (function && function->role == ROLE_WORK && json_get_integer(event, "result", -1) == 0)
        member_of(reader)->gpu = GPU_USED;
    if (function && (function->role == ROLE_VERSION || function->role == ROLE_CUDNN_VERSION))
        job_refine_version(reader->job, &reader->passing, member_of(reader),
                           json_get_string(event, "library"),
                           function->role == ROLE_VERSION
                               ? version_of_cuda(json_get_integer(event, "version", 0))
                               : version_of_cudnn(json_get_integer(event, "result", 0)));
    return NULL;
}

static const char *read_finding(Reader *reader, const Json *event)
{
    const char *kind = json_get_string(event, "event");
    Finding *finding = finding_read(&reader->lasting, event);
    if (!finding)
        return "a finding without its code, severity or message";
    finding->candidate = !same(kind, "finding");
    finding->withdrawn = same(kind, "recovered");
    const char *key = finding_key(&reader->lasting, finding);
    Finding *earlier = map_get(reader->finding_index, key);
    member_of(reader);
    if (!earlier) {
        list_add(&reader->lasting, &reader->findings, finding);
        map_put(&reader->lasting, &reader->finding_index, key, finding);
    } else if (earlier->candidate || !finding->candidate) {
        *earlier = *finding;
    }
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
    const char *reason = json_get_string(event, "reason");
    Member *member = member_of(reader);
    if (!member->blind_spot)
        member->blind_spot = job_string(reader->job, reason ? reason : "the watcher was blind");
    return NULL;
}

static const char *read_summary(Reader *reader, const Json *event)
{
    Member *member = member_of(reader);
    for (Verdict verdict = member->gpu; verdict <= GPU_USED; verdict++)
        if (same(json_get_string(event, "gpu"), verdict_name(verdict)))
            member->gpu = verdict;
    member->cudnn_calls = json_get_integer(event, "cudnn_calls", -1);
    member->kernel_launches = json_get_integer(event, "kernel_launches", -1);
    reader->summarised = true;
    return NULL;
}

// Of several commands, a failure is the one to tell.
static const char *read_exit(Reader *reader, const Json *event)
{
    Exit *exit = &reader->job->exit;
    int signal = get_count(event, "signal");
    if (!exit->known || exit->status == 0)
        *exit = (Exit){true, get_count(event, "status"), signal < 0 ? 0 : signal};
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
    bool cut_short = !event && line->last && reader->member && *line->text == '{' &&
                     starts_with(error, "not valid") &&
                     (!line->ended || line->text[line->length - 1] != '}');
    if (!event)
        return cut_short || reader->too_new ? NULL : error;
    const char *kind = json_get_string(event, "event");
    if (!kind)
        return reader->too_new ? NULL : "not an event";
    bool headless = !reader->member && !reader->damaged && !same(kind, "process");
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
    if (!reader.member && !reader.damaged)
        add_gap(&reader, 0, error ? strerror(error) : "the log is empty");
    job->unread |= !reader.member;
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
