// Groups failed loads, and finds who they matter to and any clash of wheels behind them.
#include "diagnose/rules/load_facts.h"

#include "base/path.h"
#include "base/strings.h"
#include "diagnose/cuda/wheels.h"
#include "diagnose/fixes/other_copy.h"
#include "diagnose/process/attribution.h"
#include "diagnose/process/cudnn_state.h"
#include "diagnose/process/load_severity.h"
#include "diagnose/process/surroundings.h"

void for_each_severity(Diagnosis *diagnosis, bool absent,
                       void (*check)(Diagnosis *diagnosis, List failures, Severity severity))
{
    const Process *process = diagnosis->process;
    List standing[ERROR + 1] = {0};
    EACH (Failure, failure, process->failures)
        if ((failure->kind == FAILURE_ABSENT) == absent && failure_stands(process, failure))
            list_add(diagnosis->arena, &standing[load_severity(process, failure, process->ending)],
                     failure);
    for (int severity = ERROR; severity >= NOTE; severity--)
        if (standing[severity].count)
            check(diagnosis, standing[severity], (Severity)severity);
}

FindingSpec spec_of_failures(const Process *process, List failures, Severity severity,
                             const char *file)
{
    FindingSpec spec = {severity,
                        file,
                        CLONE(process->scratch, failures),
                        !has_given_up(process),
                        .may_recover = !has_given_up(process),
                        .note_if_job_succeeds = true,
                        .unrelated_to_cudnn = true};
    spec.package = user_behind(process, list_first(failures))->package;
    EACH (Failure, failure, failures) {
        spec.note_if_job_succeeds &= load_severity(process, failure, ENDED_WELL) == NOTE;
        spec.candidate &= !failure_is_final(process, failure);
        spec.keeps_off_gpu |= failure_keeps_off_gpu(process, failure);
        spec.unconfirmed |= failure->foreseen;
        // A library that some other part of the program lacks does not make a loaded cuDNN fail.
        spec.unrelated_to_cudnn &=
            failure->family != DRIVER && object_family(failure->needer) != CUDNN;
    }
    return spec;
}

List failures_by_user(const Process *process, List failures)
{
    Arena *arena = process->scratch;
    List groups = {0};
    Map *by_user = NULL;
    EACH (Failure, failure, failures) {
        const char *label = user_behind(process, failure)->label;
        List *group = map_get(by_user, label);
        if (!group) {
            list_add(arena, &groups, group = NEW(arena, List));
            map_put(arena, &by_user, label, group);
        }
        list_add(arena, group, failure);
    }
    return groups;
}

List names_asked_for(Arena *arena, List failures)
{
    List names = {0};
    EACH (Failure, failure, failures)
        list_add_string(arena, &names, failure->name);
    return names;
}

Clash clash_over(const Process *process, const CudaUser *user, const Library *library)
{
    Arena *arena = process->scratch;
    // cuda-major-mismatch reads from cuDNN's own code which CUDA it is for.
    if (library->family == CUDNN)
        return (Clash){0};
    Clash clash =
        clash_among(arena, library_owners(arena, library, process->files->deadline), library->path);
    return clash.loser && user_accepts_cuda(user, cuda_of_wheel(clash.loser->name)) ? clash
                                                                                    : (Clash){0};
}

Clash clash_behind(const Process *process, const Failure *failure)
{
    const CudaUser *user = user_behind(process, failure);
    if (failure->kind == FAILURE_LACKS && failure->family)
        return clash_over(process, user,
                          cache_library(process->files, failure->file, failure->family));
    // As two of CuPy's wheels do. The loser is the one to have if its libraries are here.
    Version cuda = user->rival ? cuda_in_label(user->rival) : (Version){0};
    const char *name = cuda.parts && failure->family
                           ? soname_in_cuda(process->scratch, failure->family, cuda)
                           : NULL;
    if (failure->kind == FAILURE_ABSENT && name && !same(name, failure->name))
        EACH (Copy, other, copies_of(process, name))
            if (same(path_name(other->path), name))
                return (Clash){user->package, user->rival};
    return (Clash){0};
}

void add_needer_evidence(const Process *process, Finding *finding, const Failure *failure)
{
    // Not ctypes, where it is known whom that asked for.
    const char *needer = cache_real_path(
        process->files,
        object_family(failure->needer) ? failure->needer : object_left_without(process, failure));
    finding_add_file(finding, needer);
    finding_add_evidence(finding, "needed", "by %s", needer);
}
