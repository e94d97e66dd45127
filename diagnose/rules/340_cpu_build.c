// cpu-build: the machine has a GPU, and a framework in the job is built without CUDA.
#include "base/strings.h"
#include "diagnose/fixes/platform.h"
#include "diagnose/fixes/swap.h"
#include "diagnose/process/surroundings.h"
#include "diagnose/rules/rule.h"

const Explanation cpu_build_explanation = {
    .summary = "A framework is built without CUDA, on a machine with a GPU.",
    .severity = "note; a report leaves it out if the job used the GPU and did not fail",
    .meaning = "Plain `pip install jax` or `onnxruntime`, tensorflow-cpu, paddlepaddle, PyTorch's "
               "+cpu wheels, OpenCV's wheels and a llama.cpp without its CUDA backend never use a "
               "GPU, whatever else is installed. People also choose them on purpose.",
    .cure = "Install the GPU build, such as `jax[cuda12]`, `onnxruntime-gpu` or "
            "`tensorflow[and-cuda]`. The finding gives the command where one is sure to suit the "
            "driver, the GPU and the other frameworks.",
    .example = "note[cpu-build]: jaxlib 0.4.38 is installed without its CUDA plugin, although this "
               "machine has an NVIDIA GPU\n"
               "  help    to use the GPU, install its build for CUDA 12\n"
               "  fix     /env/bin/python -m pip install 'jax[cuda12]'",
    .messages =
        "Torch not compiled with CUDA enabled\n"
        "DNN module was not built with CUDA backend; switching to CPU\n"
        "The installed version of bitsandbytes was compiled without GPU support\n"
        "An NVIDIA GPU may be present on this machine, but a CUDA-enabled jaxlib is not installed\n"
        "torch.cuda.is_available() returns False",
};

static const char *what_it_lacks(Arena *arena, const CpuBuild *build)
{
    if (build->lacks.parts && !file_exists(build->path))
        return format(arena, "has no library for this job's CUDA %s", build->lacks.text);
    if (build->lacks.parts)
        return format(arena, "took its library for the CPU, not one for this job's CUDA %s",
                      build->lacks.text);
    bool has_plugin = build->framework->offers.is_plugin &&
                      (!build->package || build->package->manager == MANAGER_WHEEL);
    return has_plugin ? "is installed without its CUDA plugin" : "is built without CUDA";
}

// Python puts a plugin's folder together from all of its sites.
static bool has_plugin_elsewhere(const Process *process, const CpuBuild *build)
{
    const Framework *framework = build->framework;
    List plugins = {0};
    if (framework->offers.is_plugin)
        EACH (char, site, sites_around(process))
            folder_glob_all(process->scratch, &plugins, site,
                            copy_until(process->scratch, framework->entries, " "), NO_DEADLINE);
    return plugins.count;
}

// One that loads nothing leaves no trace, so it is looked for once the job has failed.
static List all_builds(const Process *process)
{
    Arena *arena = process->scratch;
    const Load *cudart = process_first_load(process, CUDART);
    List builds = {0};
    EACH (CpuBuild, build, process->cpu_builds)
        list_add(arena, &builds, build);
    if (builds.count || !cudart || process->ending < ENDED_BADLY ||
        !process_machine(process)->nvidia_hardware)
        return builds;
    EACH (CudaUser, user, frameworks_around(process)) {
        const CpuBuild *build = user->framework->build.for_cuda
                                    ? build_without_file_for(arena, user->framework, user->package,
                                                             cudart->library->version)
                                    : NULL;
        if (build)
            list_add(arena, &builds, build);
    }
    return builds;
}

static void check(Diagnosis *diagnosis)
{
    const Process *process = diagnosis->process;
    EACH (CpuBuild, build, all_builds(process)) {
        // Beside any other framework, that one is only there to read images.
        bool is_minor = build->framework->build.is_mostly_on_cpu;
        if (build->clash.winner || has_plugin_elsewhere(process, build) ||
            (is_minor && (process->loads.count || process->cpu_builds.count > 1)))
            continue;
        diagnosis_raise(
            diagnosis,
            (FindingSpec){NOTE, build->path, build, .package = build->package,
                          .unconfirmed = is_minor && process->ending == STILL_RUNNING},
            "%s %s, although %s machine has an NVIDIA GPU",
            build->package ? user_label(diagnosis->arena, build->package) : build->framework->name,
            what_it_lacks(diagnosis->arena, build), is_imagined(process) ? "that" : "this");
    }
}

static Fix fix(const Process *process, Finding *finding, const void *subject)
{
    const CpuBuild *build = subject;
    finding_add_evidence(finding,
                         !file_exists(build->path) ? "lacks"
                         : process->predicted      ? "binds"
                                                   : "loaded",
                         "%s", build->path);
    return fix_gpu_build(process, build);
}

const Rule cpu_build_rule = {
    .code = "cpu-build",
    .flags = MEANS_NO_GPU | ONLY_IF_IDLE,
    .check = check,
    .fix = fix,
};
