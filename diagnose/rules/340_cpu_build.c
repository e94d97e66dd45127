// cpu-build: the machine has a GPU, and a framework in the job is built without CUDA.
#include "base/strings.h"
#include "diagnose/fixes/gpu_build.h"
#include "diagnose/rules/rule.h"

const Explanation cpu_build_explanation = {
    .summary = "A framework is built without CUDA, on a machine with a GPU.",
    .severity = "note; a report leaves it out if the job used the GPU",
    .meaning = "Plain `pip install jax` or `onnxruntime`, tensorflow-cpu, paddlepaddle and "
               "PyTorch's +cpu wheels never use a GPU, whatever else is installed. People also "
               "choose them on purpose.",
    .cure = "Install the GPU build. The finding gives the command where one is sure to suit the "
            "driver.",
    .messages =
        "Torch not compiled with CUDA enabled\n"
        "An NVIDIA GPU may be present on this machine, but a CUDA-enabled jaxlib is not installed",
};

static void check(Diagnosis *diagnosis)
{
    EACH (CpuBuild, build, diagnosis->process->cpu_builds) {
        const Package *package = build->package;
        bool own_name = package && !is_one_of(package->name, build->framework->pieces);
        if (!build->clash.winner)
            diagnosis_raise(diagnosis, (FindingSpec){NOTE, build->path, build, .package = package},
                            "%s%s%s %s, although this machine has an NVIDIA GPU",
                            own_name ? package->name : build->framework->name, package ? " " : "",
                            package ? package->version : "",
                            build->framework->gpu_build.is_plugin
                                ? "is installed without its CUDA plugin"
                                : "is built without CUDA");
    }
}

static Fix fix(const Process *process, Finding *finding, const void *subject)
{
    const CpuBuild *build = subject;
    finding_add_evidence(finding, process->predicted ? "binds" : "loaded", "%s", build->path);
    return fix_gpu_build(process, build);
}

const Rule cpu_build_rule = {
    .code = "cpu-build",
    .flags = MEANS_NO_GPU | ONLY_IF_IDLE,
    .check = check,
    .fix = fix,
};
