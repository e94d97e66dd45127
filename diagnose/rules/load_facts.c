// Groups failed loads, and finds who they matter to and which copy would have done.
#include "diagnose/rules/load_facts.h"

#include "base/path.h"
#include "base/strings.h"
#include "diagnose/fixes/other_copy.h"
#include "diagnose/process/attribution.h"
#include "diagnose/process/cudnn_state.h"
#include "diagnose/process/load_severity.h"
#include "diagnose/process/surroundings.h"

void for_each_severity(Diagnosis *diagnosis, bool absent,
                       void (*check)(Diagnosis *diagnosis, List failures, Severity severity))
{
    const Process *process = diagnosis->process;
    List errors = {0};
    List notes = {0};
    EACH (Failure, failure, process->failures)
        if ((failure->kind == FAILURE_ABSENT) == absent && failure_stands(process, failure))
            list_add(diagnosis->arena,
                     load_severity(process, failure, process->ending) == ERROR ? &errors : &notes,
                     failure);
    if (errors.count)
        check(diagnosis, errors, ERROR);
    if (notes.count)
        check(diagnosis, notes, NOTE);
}

FindingSpec spec_of_failures(const Process *process, List failures, Severity severity,
                             const char *file)
{
    FindingSpec spec = {severity,
                        file,
                        CLONE(process->scratch, failures),
                        !has_given_up(process),
                        .note_if_job_succeeds = true,
                        .unrelated_to_cudnn = true};
    spec.package = user_behind(process, list_first(failures))->package;
    EACH (Failure, failure, failures) {
        spec.note_if_job_succeeds &= load_severity(process, failure, ENDED_WELL) == NOTE;
        spec.unconfirmed |= failure->foreseen;
        // A library that some other part of the program lacks does not make a loaded cuDNN fail.
        spec.unrelated_to_cudnn &=
            failure->family != DRIVER && object_family(failure->needer) != CUDNN;
    }
    return spec;
}

List names_asked_for(Arena *arena, List failures)
{
    List names = {0};
    EACH (Failure, failure, failures)
        list_add_string(arena, &names, failure->name);
    return names;
}

const CudaUser *user_behind(const Process *process, const Failure *failure)
{
    return cache_user(process->files, object_behind(process, failure->needer, failure->opener));
}

const Copy *copy_that_would_do(const Process *process, const Failure *failure)
{
    if (!failure->family || contains(failure->name, "/"))
        return NULL;
    const Copy *best = NULL;
    int best_score = 0;
    EACH (Copy, other, copies_of(process, failure->name)) {
        const Library *library = other->library;
        bool named = same(path_name(other->path), failure->name);
        bool nameless = !version_in_name(failure->name).parts || same(library->name, failure->name);
        int score = named ? 3 : !nameless ? 0 : same(path_name(other->path), library->name) ? 2 : 1;
        if (score > best_score &&
            copy_fits(user_behind(process, failure), failure->name, library)) {
            best = other;
            best_score = score;
        }
    }
    return best;
}

Clash clash_behind(const Process *process, const Failure *failure)
{
    Arena *arena = process->scratch;
    if (failure->kind != FAILURE_LACKS || !failure->family || failure->family == CUDNN)
        return (Clash){0};
    const Library *library = cache_library(process->files, failure->file, failure->family);
    Clash clash =
        clash_among(arena, library_owners(arena, library, process->files->deadline), library->path);
    return clash.loser && user_accepts_cuda(user_behind(process, failure),
                                            cuda_of_wheel(clash.loser->name))
               ? clash
               : (Clash){0};
}

void add_needer_evidence(const Process *process, Finding *finding, const Failure *failure)
{
    const char *needer = cache_real_path(process->files, failure->needer);
    finding_add_file(finding, needer);
    finding_add_evidence(finding, "needed", "by %s", needer);
}
