// package-clash: two wheels wrote the same file, and the one that the job needs lost.
#include "base/path.h"
#include "diagnose/fixes/install.h"
#include "diagnose/process/attribution.h"
#include "diagnose/rules/load_facts.h"

const Explanation package_clash_explanation = {
    .summary = "One package has overwritten another's files.",
    .severity = "warning; an error once a load fails over it",
    .meaning = "pip lets two wheels install the same files, and the later one wins. onnxruntime "
               "does that to onnxruntime-gpu, and NVIDIA's wheels for one CUDA to those for "
               "another. There is no finding if the package that the job needs was installed last.",
    .cure = "Uninstall the package that you don't want, and then install the other again with `pip "
            "install --force-reinstall --no-deps`. The second step is needed because uninstalling "
            "deletes the files that the two share.",
    .example = "warning[package-clash]: faiss-cpu 1.7.4, which is built without CUDA, has "
               "overwritten faiss-gpu 1.7.2\n"
               "  help    faiss-cpu has overwritten the files of faiss-gpu: remove it and "
               "reinstall the other\n"
               "  fix     /env/bin/python -m pip uninstall -y faiss-cpu && /env/bin/python -m pip "
               "install --force-reinstall --no-deps faiss-gpu==1.7.2",
    .messages = "Specified provider 'CUDAExecutionProvider' is not in available provider names\n"
                "undefined symbol: ncclCommWindowRegister",
};

static void check_failures(Diagnosis *diagnosis, List failures, Severity severity)
{
    const Process *process = diagnosis->process;
    Arena *arena = diagnosis->arena;
    EACH (Failure, failure, failures) {
        Clash clash = clash_behind(process, failure);
        if (!clash.winner)
            continue;
        FindingSpec spec = spec_of_failures(
            process, list_of(arena, failure), severity,
            failure->file ? path_real(arena, failure->file)
                          : cache_real_path(process->files, object_left_without(process, failure)));
        spec.subject = CLONE(arena, clash);
        if (failure->file)
            diagnosis_raise(
                diagnosis, spec,
                "%s can't load %s, which %s, because %s has overwritten the one from %s",
                user_behind(process, failure)->label, path_name(failure->name), failure->problem,
                clash.winner->name, clash.loser->name);
        else
            diagnosis_raise(diagnosis, spec,
                            "%s can't load %s; it has overwritten %s, which is the build for the "
                            "CUDA that is installed",
                            user_behind(process, failure)->label, path_name(failure->name),
                            clash.loser->name);
    }
}

static void check_use(Diagnosis *diagnosis, const Use *use)
{
    const Process *process = diagnosis->process;
    const Library *library = use->load->library;
    const CudaUser *user = cache_user(process->files, object_behind(process, use->user, NULL));
    Clash clash = clash_over(process, user, library);
    if (clash.winner && !user_accepts_cuda(user, cuda_of_wheel(clash.winner->name)))
        diagnosis_raise(diagnosis,
                        (FindingSpec){WARNING, library->path, CLONE(diagnosis->arena, clash),
                                      .package = user->package, .unrelated_to_cudnn = true},
                        "%s needs the %s of %s, which %s has overwritten", user->label,
                        library->family->title, clash.loser->name, clash.winner->name);
}

static void check(Diagnosis *diagnosis)
{
    for_each_severity(diagnosis, false, check_failures);
    for_each_severity(diagnosis, true, check_failures);
    EACH (Use, use, diagnosis->process->uses)
        if (use->load->library->contested)
            check_use(diagnosis, use);
    EACH (CpuBuild, build, diagnosis->process->cpu_builds)
        if (build->clash.winner)
            diagnosis_raise(diagnosis,
                            (FindingSpec){WARNING, build->path, &build->clash,
                                          .package = build->clash.loser,
                                          .unrelated_to_cudnn = true},
                            "%s %s, which is built without CUDA, has overwritten %s %s",
                            build->clash.winner->name, build->clash.winner->version,
                            build->clash.loser->name, build->clash.loser->version);
}

static Fix fix(const Process *process, Finding *finding, const void *subject)
{
    const Clash *clash = subject;
    finding_add_evidence(finding, "file", "%s (%s; %s)", (char *)list_first(finding->files),
                         package_label(process->scratch, clash->winner),
                         package_label(process->scratch, clash->loser));
    return fix_undo_clash(process, *clash);
}

const Rule package_clash_rule = {
    .code = "package-clash",
    .flags = CAUSES_FAILURES | MEANS_NO_GPU | OF_FAILED_LOAD,
    .check = check,
    .fix = fix,
};
