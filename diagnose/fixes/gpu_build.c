// Chooses the GPU build of a framework, and undoes one wheel's overwriting of another.
#include "diagnose/fixes/gpu_build.h"

#include "base/strings.h"
#include "diagnose/cuda/support.h"

Fix fix_undo_clash(const Process *process, Clash clash)
{
    Arena *arena = process->scratch;
    Version cuda = cuda_of_wheel(clash.winner->name);
    Fix fix = fix_saying(
        arena, "%s has overwritten the files of %s: remove it and reinstall the other%s",
        clash.winner->name, clash.loser->name,
        cuda.parts
            ? format(arena, "; whatever needs CUDA %s then needs its own environment", cuda.text)
            : "");
    fix_add_packages(arena, &fix,
                     package_change(process, clash.winner, PACKAGES_REMOVE, clash.winner->name));
    list_add(arena, &fix.packages, list_first(fix_reinstall(process, clash.loser).packages));
    return fix;
}

// The version that follows the wheel's name; NULL if no release is sure to suit this machine.
static const char *release_to_install(const Process *process, const CpuBuild *build)
{
    const GpuBuild *gpu = &build->framework->gpu_build;
    const Machine *machine = process_machine(process);
    Version own = version_parse(build->package->version);
    // Where the driver is not known, CUDA 12 suits the most.
    int cuda = machine->kernel_module.parts ? newest_cuda_for(machine->kernel_module) : 12;
    bool limited = cuda == 12 && gpu->last_for_cuda12;
    if (machine->arm || cuda < 12 ||
        (gpu->first && version_compare(own, version_parse(gpu->first), 3) < 0))
        return NULL;
    if (!gpu->keeps_release)
        return limited ? format(process->scratch, "<=%s", gpu->last_for_cuda12) : "";
    bool too_new = limited && version_compare(own, version_parse(gpu->last_for_cuda12), 3) > 0;
    return too_new ? NULL : format(process->scratch, "==%s", own.text);
}

Fix fix_gpu_build(const Process *process, const CpuBuild *build)
{
    Arena *arena = process->scratch;
    const GpuBuild *gpu = &build->framework->gpu_build;
    const Package *package = build->package;
    Version driver = process_machine(process)->kernel_module;
    int newest = newest_cuda_for(driver);
    // The index's own wheel of that name and release is the one to get, so it can't be this one.
    bool is_wheel = gpu->wheel && package && package->manager == MANAGER_WHEEL &&
                    (!same(package->name, gpu->wheel) || contains(package->version, "+cpu"));
    const char *release = is_wheel ? release_to_install(process, build) : NULL;
    if (!release)
        return fix_saying(
            arena, "to use the GPU, install a build of %s for CUDA%s%s", build->framework->name,
            newest ? format(arena, " %d or older, which driver %s can run", newest, driver.text)
                   : "",
            package && package->manager == MANAGER_CONDA
                ? "; conda's have \"cuda\" in their build string"
                : "");
    Fix fix = {"to use the GPU, install its build for CUDA"};
    if (!gpu->is_plugin)
        fix_add_packages(arena, &fix,
                         package_change(process, package, PACKAGES_REMOVE, package->name));
    fix_add_packages(arena, &fix,
                     package_change(process, package, PACKAGES_INSTALL,
                                    format(arena, "%s%s", gpu->wheel, release)));
    return fix;
}
