#include "diagnose/review.h"

#include "base/strings.h"
#include "base/system.h"
#include "diagnose/statuses.h"

// Searching holds up the job. A process gets this many seconds of it, and once those are spent,
// each review only enough to go over what has been found.
#define PATIENCE 1.4
#define LEAST_PATIENCE 0.15

static bool says_nothing_new(const Finding *old, const Finding *draft)
{
    if (old->withdrawn)
        return false;
    if (!old->candidate && (draft->candidate || draft->severity < old->severity))
        return true;
    return old->severity == draft->severity && old->candidate == draft->candidate &&
           same(old->message, draft->message) && same(old->cause, draft->cause);
}

Finding *review_raise(Review *review, Claim claim, const char *message, ...)
{
    Process *process = review->process;
    va_list arguments;
    va_start(arguments, message);
    Finding draft = {.code = code_name(claim.code),
                     .severity = claim.severity,
                     .message = format_list(review->arena, message, arguments),
                     .cause = claim.cause,
                     .candidate = claim.candidate};
    va_end(arguments);
    list_add_string(review->arena, &draft.files, claim.file);
    if (list_has_string(process->settings->ignored, draft.code))
        return NULL;
    const char *key = finding_key(review->arena, &draft);
    Finding *finding = map_get(process->finding_index, key);
    if (finding && list_has(review->raised, finding))
        return NULL;
    bool known = finding && says_nothing_new(finding, &draft);
    if (finding && finding->candidate)
        draft.repeats = draft.candidate && same(finding->message, draft.message);
    else if (finding && !finding->inherited)
        draft.repeats = finding->severity != NOTE || draft.severity == NOTE;
    if (!known) {
        draft.message = copy(process->keep, draft.message);
        draft.files = list_copy_strings(process->keep, draft.files);
        if (!finding) {
            finding = arena_clone(process->keep, &draft, sizeof draft);
            list_add(process->keep, &process->findings, finding);
            map_put(process->keep, &process->finding_index, copy(process->keep, key), finding);
        }
        *finding = draft;
        list_add(review->arena, &review->changed, finding);
    }
    list_add(review->arena, &review->raised, finding);
    return known ? NULL : finding;
}

void add_file(Review *review, Finding *finding, const char *path)
{
    if (path && !list_has_string(finding->files, path))
        list_add(review->process->keep, &finding->files, copy(review->process->keep, path));
}

void add_evidence(Review *review, Finding *finding, const char *label, const char *text, ...)
{
    Arena *keep = review->process->keep;
    va_list arguments;
    va_start(arguments, text);
    Evidence evidence = {label, format_list(keep, text, arguments)};
    va_end(arguments);
    list_add(keep, &finding->evidence, arena_clone(keep, &evidence, sizeof evidence));
}

const char *describe_library(Review *review, const Library *library)
{
    List labels = {0};
    EACH (Package, owner, library_owners(review->arena, library, review->deadline))
        list_add(review->arena, &labels, package_label(review->arena, owner));
    if (!labels.count)
        return library->path;
    return format(review->arena, "%s (%s)", library->path, join(review->arena, labels, "; "));
}

void add_load_evidence(Review *review, Finding *finding, const Load *load)
{
    add_file(review, finding, load->library->path);
    add_evidence(review, finding, review->process->predicted ? "binds" : "loaded", "%s%s%s",
                 describe_library(review, load->library), load->found_by ? ", found through " : "",
                 load->found_by ? found_by_phrase(load->found_by) : "");
}

void set_fix(Review *review, Finding *finding, const char *command, const char *text, ...)
{
    va_list arguments;
    va_start(arguments, text);
    finding->fix = format_list(review->process->keep, text, arguments);
    va_end(arguments);
    finding->command = copy(review->process->keep, command);
}

const Finding *review_find(const Review *review, Code first, Code last)
{
    for (Code code = first; code <= last; code++)
        EACH (Finding, finding, review->process->findings)
            if (same(finding->code, code_name(code)) && finding->severity != NOTE &&
                !finding->candidate)
                return finding;
    return NULL;
}

bool has_given_up(const Process *process)
{
    return process->ending != STILL_RUNNING || process_call(process, ROLE_CREATE, true);
}

bool has_cudnn_failed(const Process *process)
{
    const Call *work = process->failed_work;
    bool for_good =
        work && process->ending != STILL_RUNNING &&
        (process->ending != ENDED_WELL || cudnn_status_kind(work->result) != STATUS_DECLINED);
    return for_good || process_call(process, ROLE_CREATE, true);
}

List review_process(Process *process)
{
    double started = system_uptime();
    double left = PATIENCE - process->seconds_reviewing;
    Review review = {process,
                     process->scratch,
                     started + (left > LEAST_PATIENCE ? left : LEAST_PATIENCE),
                     {0},
                     {0}};
    process->changed = false;
    check_names(&review);
    check_driver(&review);
    check_parts(&review);
    check_loading(&review);
    check_gpu(&review);
    check_versions(&review);
    check_calls(&review);
    EACH (Finding, finding, process->findings)
        if (finding->candidate && !finding->withdrawn && !list_has(review.raised, finding)) {
            finding->withdrawn = true;
            list_add(review.arena, &review.changed, finding);
        }
    list_sort(review.arena, review.changed, finding_compare);
    process->seconds_reviewing += system_uptime() - started;
    return review.changed;
}
