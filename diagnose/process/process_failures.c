// Records the loads that have failed in a process.
#include "diagnose/process/process.h"

#include "base/strings.h"
#include "diagnose/process/recovery.h"

void process_add_failure(Process *process, Failure failure)
{
    Arena *keep = process->files->keep;
    EACH (Failure, known, process->failures)
        if (same(known->name, failure.name) && same(known->needer->path, failure.needer->path) &&
            known->kind == failure.kind) {
            bool foreseen = failure.foreseen && (known->foreseen || known->recovered);
            process->changed |= known->recovered || known->foreseen != foreseen;
            known->foreseen = foreseen;
            known->recovered = false;
            known->error = known->error ? known->error : copy(keep, failure.error);
            return;
        }
    failure.name = copy(keep, failure.name);
    failure.needer = object_copy(keep, failure.needer);
    failure.request = copy(keep, failure.request);
    failure.error = copy(keep, failure.error);
    failure.file = copy(keep, failure.file);
    failure.problem = copy(keep, failure.problem);
    failure.symbol = copy(keep, failure.symbol);
    failure.family = failure.besides_cuda ? NULL : family_or_driver_extra(failure.name);
    failure.direct = same(failure.name, failure.request);
    failure.probe = failure_looks_like_probe(&failure);
    list_add(keep, &process->failures, CLONE(keep, failure));
    process->changed = true;
}

void process_add_stale_extension(Process *process, StaleExtension stale)
{
    Arena *keep = process->files->keep;
    EACH (StaleExtension, known, process->stale_extensions)
        if (same(known->extension->path, stale.extension->path))
            return;
    stale.extension = object_copy(keep, stale.extension);
    stale.symbol = copy(keep, stale.symbol);
    stale.file = copy(keep, stale.file);
    list_add(keep, &process->stale_extensions, CLONE(keep, stale));
    process->changed = true;
}

void process_note_progress(Process *process)
{
    EACH (Failure, failure, process->failures) {
        if (failure->recovered)
            continue;
        failure->recovered = failure_was_retried(failure, process->objects);
        process->changed |= failure->recovered || !failure->moved_on;
        failure->moved_on = true;
    }
}

void process_forget_failures(Process *process)
{
    process->failures = (List){0};
    process->changed = true;
}

bool process_missed_cuda(const Process *process)
{
    EACH (Failure, failure, process->failures)
        if (!failure->direct || !is_driver_extra(failure->family))
            return true;
    return false;
}
