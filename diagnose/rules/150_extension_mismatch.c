// extension-mismatch: an extension was built against another release of its framework.
#include "base/strings.h"
#include "diagnose/fixes/extension.h"
#include "diagnose/fixes/swap.h"
#include "diagnose/process/extensions.h"
#include "diagnose/rules/rule.h"

const Explanation extension_mismatch_explanation = {
    .summary = "An extension was built against another release of its framework.",
    .severity = "error; a note if the program does without it, and ends well",
    .meaning = "PyTorch's and TensorFlow's C++ symbols change with every minor release, so an "
               "extension such as flash-attn works only with the one that it was compiled "
               "against. Upgrading the framework leaves its extensions behind.",
    .cure = "Install the extension's build for this release of the framework, or compile it again "
            "with pip's --no-build-isolation and --no-cache-dir.",
    .example = "error[extension-mismatch]: xformers 0.0.23 was built against another release than "
               "the torch 2.5.1 that is installed\n"
               "  needs   the symbol _ZNK2at6Tensor4sizeEv\n"
               "  help    install its release for torch 2.5.1\n"
               "  fix     /env/bin/python -m pip install xformers torch==2.5.1",
    .messages = "flash_attn_2_cuda.cpython-311-x86_64-linux-gnu.so: undefined symbol: _ZN3c10...\n"
                "operator torchvision::nms does not exist\n"
                "libtorch_cuda_cu.so: cannot open shared object file",
};

static void check(Diagnosis *diagnosis)
{
    const Process *process = diagnosis->process;
    StaleExtension by_tag = extension_for_other_cuda(process);
    List all = by_tag.extension ? list_of(diagnosis->arena, CLONE(diagnosis->arena, by_tag))
                                : process->stale_extensions;
    EACH (StaleExtension, stale, all) {
        const CudaUser *extension = cache_user_at_fault(process->files, stale->extension);
        diagnosis_raise(diagnosis,
                        (FindingSpec){process->ending == ENDED_WELL ? NOTE : ERROR,
                                      cache_real_path(process->files, stale->extension), stale,
                                      .candidate = process->ending == STILL_RUNNING,
                                      .note_if_job_succeeds = true, .package = extension->package},
                        "%s was built against another %s than the %s that is installed",
                        extension->label, stale->symbol ? "release" : "build",
                        cache_user(process->files, stale->framework)->label);
    }
}

static Fix fix(const Process *process, Finding *finding, const void *subject)
{
    const StaleExtension *stale = subject;
    finding_add_file(finding, cache_real_path(process->files, stale->framework));
    finding_add_evidence(finding, "file", "%s", stale->extension->path);
    finding_add_evidence(finding, "needs", "the %s %s",
                         stale->symbol ? "symbol"
                         : stale->file ? "file"
                                       : "build",
                         stale->symbol ? stale->symbol
                         : stale->file ? stale->file
                                       : stale->build);
    EACH (CpuBuild, build, process->cpu_builds)
        if (build->framework == framework_of_file(stale->framework->path) &&
            (contains(stale->file, "cuda") || contains(stale->symbol, "4cuda")))
            return fix_gpu_build(process, build);
    return fix_match_extension(process, cache_user(process->files, stale->extension),
                               stale->framework);
}

const Rule extension_mismatch_rule = {
    .code = "extension-mismatch",
    .check = check,
    .fix = fix,
};
