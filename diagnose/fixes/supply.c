// Chooses the packages that hold the missing libraries, and a place where they overwrite nothing.
#include "diagnose/fixes/supply.h"

#include "base/path.h"
#include "base/strings.h"
#include "diagnose/cuda/encodings.h"
#include "diagnose/cuda/wheels.h"
#include "diagnose/fixes/install_cudnn.h"
#include "diagnose/fixes/other_copy.h"
#include "diagnose/fixes/platform.h"
#include "diagnose/process/attribution.h"
#include "diagnose/process/needs.h"
#include "diagnose/process/surroundings.h"

typedef struct Supply {
    const Process *process;
    Arena *arena;
    const CudaUser *user;
    List failures;
    Version cuda;
    List folders; // to put on the path
} Supply;

// Paddle asks for libcudnn.so, where packages have libcudnn.so.8.
static const char *numbered_name(const Supply *supply, const Failure *failure)
{
    CudaUser numbered = *supply->user;
    numbered.opens_plain_names = false;
    numbered.cuda = supply->cuda;
    const char *name = failure->family && !version_in_name(failure->name).parts
                           ? name_opened_by(supply->arena, &numbered, failure->family)
                           : NULL;
    return name ? format(supply->arena, "%s.so%s", stem_of(failure->name).text, after(name, ".so"))
                : path_name(failure->name);
}

// The library is going to be in `inside`, under `root`.
static void reach(Supply *supply, Fix *fix, const Failure *failure, const char *root,
                  const char *inside)
{
    const Process *process = supply->process;
    Arena *arena = supply->arena;
    const CudaUser *user = supply->user;
    const char *folder = path_join(arena, root, inside);
    const char *name = numbered_name(supply, failure);
    bool by_link = !same(name, path_name(failure->name));
    bool is_searched =
        user->finds_wheels && same(root, user->package->root) && starts_with(inside, "nvidia/");
    EACH (Place, place, search_places(arena, &process->loader, failure->needer))
        is_searched |= file_same(place->folder, folder) ||
                       (starts_with(place->folder, root) && ends_with(place->folder, inside));
    if (by_link)
        list_add_string(
            arena, &supply->folders,
            fix_add_link(process, fix, path_name(failure->name), path_join(arena, folder, name)));
    if (by_link || !is_searched)
        list_add_string(arena, &supply->folders, folder);
}

static Fix finish(Supply *supply, Fix fix, const char *where)
{
    Arena *arena = supply->arena;
    fix.text = format(arena, "install what %s needs of CUDA %s%s%s", supply->user->label,
                      cuda_abi(supply->cuda).text, where,
                      supply->folders.count ? ", and have the loader look there" : "");
    if (supply->folders.count)
        fix_put_first(arena, &fix, join(arena, supply->folders, ":"));
    return fix;
}

static Wheel wheel_for(const Supply *supply, const Failure *failure)
{
    return wheel_holding(supply->arena, numbered_name(supply, failure), supply->cuda.major);
}

static int major_wanted(const Supply *supply, const Failure *failure)
{
    return version_in_name(numbered_name(supply, failure)).major;
}

// Wheels for two CUDAs, and for two majors of cuDNN or TensorRT, write the same folder.
static bool would_overwrite(const Supply *supply, const Package *home, const Failure *failure)
{
    if (failure->family == CUDNN)
        return cudnn_in_the_way(supply->process, supply->user, home, supply->cuda,
                                major_wanted(supply, failure));
    Wheel wheel = wheel_for(supply, failure);
    const char *folder = path_join(supply->arena, home->root, wheel.folder);
    return cuda_of_wheel(wheel.name).parts &&
           folder_list(supply->arena, folder, "lib", NO_DEADLINE).count &&
           (failure->family == TENSORRT ||
            !wheels_in(supply->arena, home->root, wheel.name, NO_DEADLINE).count);
}

// The one of `dependencies` that brings the library, without an extra if any does; or NULL.
static const Dependency *dependency_for(const Supply *supply, List dependencies,
                                        const Failure *failure)
{
    const Dependency *best = NULL;
    EACH (Dependency, dependency, dependencies) {
        bool by_toolkit = list_has_string(split(supply->arena, dependency->parts, "[,]"),
                                          failure->family->name) &&
                          version_parse(strpbrk(dependency->constraints, "0123456789")).major ==
                              supply->cuda.major;
        if ((by_toolkit || same(dependency->name, wheel_for(supply, failure).name)) &&
            (!best || !dependency->extra))
            best = dependency;
    }
    return best;
}

// A package's own requirements name the releases that it was tested with, so they come first.
static List choose_specs(const Supply *supply, const Package *home, bool apart)
{
    Arena *arena = supply->arena;
    List dependencies = home->record ? wheel_dependencies(arena, home, NVIDIA_WHEELS) : (List){0};
    List extras = {0};
    List specs = {0};
    bool has_neighbours = gpu_neighbours(supply->process, supply->user->framework, home).count;
    bool pins_exactly = supply->user->pin.parts;
    EACH (Failure, failure, supply->failures) {
        const Dependency *own = dependency_for(supply, dependencies, failure);
        Wheel wheel = wheel_for(supply, failure);
        int major = major_wanted(supply, failure);
        // Its pins would push aside those of a neighbour.
        bool by_extra = own && own->extra && !apart && !(has_neighbours && pins_exactly);
        // An extra takes the newest cuDNN, which may have dropped this GPU.
        bool has_limit =
            cudnn_first_without(version_of_parts(major, 0, 0), gpu_capability(supply->process))
                .parts;
        if (by_extra)
            list_add_string(arena, &extras, own->extra);
        if (failure->family == CUDNN && (!by_extra || has_limit))
            list_add_string(arena, &specs,
                            format(arena, "%s%s", wheel.name,
                                   cudnn_constraints(supply->process, supply->user, major, true)));
        else if (!by_extra)
            list_add_string(arena, &specs,
                            own && *own->constraints ? dependency_spec(arena, own) : wheel.spec);
    }
    // What else it depends on and lacks may be opened only later.
    EACH (Dependency, dependency, dependencies) {
        bool is_named = false;
        EACH (char, spec, specs)
            is_named |= same(copy_until(arena, spec, "<>=~!["), dependency->name);
        if (!apart && !is_named && !dependency->extra &&
            !wheels_in(arena, home->root, dependency->name, NO_DEADLINE).count)
            list_add(arena, &specs, dependency_spec(arena, dependency));
    }
    List all = {0};
    if (extras.count)
        list_add(arena, &all,
                 format(arena, "%s[%s]==%s", home->name, join(arena, extras, ","), home->version));
    EACH (char, spec, specs)
        list_add(arena, &all, spec);
    return all;
}

static Fix supply_wheels(Supply supply, const Package *home)
{
    Arena *arena = supply.arena;
    bool apart = false;
    EACH (Failure, failure, supply.failures) {
        if (!wheel_for(&supply, failure).name)
            return (Fix){0};
        apart |= would_overwrite(&supply, home, failure);
    }
    PackageChange change =
        package_change(supply.process, home, PACKAGES_INSTALL, choose_specs(&supply, home, apart));
    // pip adds nothing to a folder that it has filled before.
    if (apart)
        change.folder =
            format(arena, "%s/cuda%d-%s", path_folder(arena, home->root), supply.cuda.major,
                   ((const Failure *)list_first(supply.failures))->family->name);
    change.with_dependencies = true;
    Fix fix = {0};
    fix_add_packages(arena, &fix, change);
    EACH (Failure, failure, supply.failures)
        reach(&supply, &fix, failure, apart ? change.folder : home->root,
              wheel_for(&supply, failure).folder);
    return finish(&supply, fix,
                  apart ? " in a folder of its own, where it overwrites nothing" : "");
}

// In CUDA 11.0 cuSOLVER has another soname than later.
static Version telling_release(Version cuda)
{
    return same(cuda.text, "11.0") ? cuda : cuda_abi(cuda);
}

// A conda environment holds one CUDA.
static bool conda_has_other_cuda(const Supply *supply, const char *prefix)
{
    const Process *process = supply->process;
    EACH (CudaUser, other, gpu_neighbours(process, supply->user->framework, supply->user->package))
        if (same(other->package->root, prefix) && !user_accepts_cuda(other, supply->cuda))
            return true;
    return false;
}

// Up to CUDA 11 the libraries are one package. From 12 each has its own, which its family names.
static Fix supply_with_conda(Supply supply, const char *prefix)
{
    Arena *arena = supply.arena;
    Version cuda = cuda_abi(supply.cuda);
    if (!prefix || !cuda.parts || (cuda.major < 11 && cuda.parts < 2) ||
        conda_has_other_cuda(&supply, prefix))
        return (Fix){0};
    bool is_whole = cuda.major < 12;
    List specs = list_of(arena, format(arena, "%s=%s", is_whole ? "cudatoolkit" : "cuda-version",
                                       telling_release(supply.cuda).text));
    Fix fix = {0};
    EACH (Failure, failure, supply.failures) {
        const Family *family = failure->family;
        if (!family || family == TENSORRT || is_driver_extra(family) ||
            (family == CUDNN && !major_wanted(&supply, failure)))
            return (Fix){0};
        if (family == CUDNN)
            list_add_string(arena, &specs,
                            format(arena, "cudnn%s",
                                   cudnn_constraints(supply.process, supply.user,
                                                     major_wanted(&supply, failure), false)));
        else if (!is_whole || !is_one_of("cudatoolkit", family->packages))
            list_add_string(arena, &specs, copy_until(arena, family->packages, " *"));
        reach(&supply, &fix, failure, prefix, "lib");
    }
    PackageChange change = package_change(supply.process, &(Package){MANAGER_CONDA, .root = prefix},
                                          PACKAGES_INSTALL, specs);
    // Anaconda's own channel has few releases of cuDNN.
    change.channels = list_of(arena, "conda-forge");
    fix_add_packages(arena, &fix, change);
    return finish(&supply, fix, "");
}

static Fix supply_by_hand(const Supply *supply, List failures)
{
    Arena *arena = supply->arena;
    List wanted = {0};
    EACH (Failure, failure, failures) {
        const Family *family = failure->family;
        Version named = version_in_name(numbered_name(supply, failure));
        bool has_own_numbers = (family == CUDNN || family == TENSORRT) && named.parts;
        list_add_string(arena, &wanted,
                        has_own_numbers ? format(arena, "%s %d", family->title, named.major)
                        : family ? format(arena, "%s (%s)", family->title, path_name(failure->name))
                                 : format(arena, "the package with %s", failure->name));
    }
    Version cuda = telling_release(supply->cuda);
    return fix_saying(
        arena, "install %s%s%s, %s, where the loader looks%s", join_as_prose(arena, wanted, 6),
        cuda.parts ? " for CUDA " : "", cuda.text,
        process_machine(supply->process)->jetson ? "from JetPack (nvidia-jetpack)"
                                                 : "from NVIDIA or your package manager",
        supply->folders.count ? format(arena, "; and add %s to LD_LIBRARY_PATH for the rest",
                                       join(arena, supply->folders, ":"))
                              : "");
}

// Python code that is of no package still has its interpreter's environment. conda's is left to
// conda.
static const Package *home_of(const Process *process, const CudaUser *user)
{
    Arena *arena = process->scratch;
    const char *program = process->loader.program->path;
    bool takes_wheels = starts_with(path_name(program), "python") && process->launcher &&
                        (folder_above_with(arena, process->launcher, "pyvenv.cfg") ||
                         !folder_above_with(arena, program, "conda-meta"));
    const char *site = !user->package && takes_wheels ? list_first(sites_around(process)) : NULL;
    Package home = {MANAGER_WHEEL, "", "", site};
    return site ? CLONE(arena, home) : user->package;
}

Fix fix_supply(const Process *process, const CudaUser *user, List failures, Version cuda)
{
    Arena *arena = process->scratch;
    const Failure *first = list_first(failures);
    Supply supply = {process, arena, user, .cuda = cuda};
    bool only_cudnn = true;
    EACH (Failure, failure, failures)
        list_add(arena, &supply.failures, failure);
    EACH (Failure, other, process->failures) {
        bool is_beside = other->kind == FAILURE_ABSENT && !other->recovered && !other->direct &&
                         user_behind(process, other) == user;
        const Copy *found = is_beside ? copy_that_would_do(process, user, other) : NULL;
        list_add_string(arena, &supply.folders, found ? path_folder(arena, found->path) : NULL);
    }
    EACH (Failure, later, later_failures(process, user, failures)) {
        const Copy *found = copy_that_would_do(process, user, later);
        if (found && same(path_name(found->path), later->name))
            list_add_string(arena, &supply.folders, path_folder(arena, found->path));
        else
            list_add(arena, &supply.failures, later);
    }
    EACH (Failure, failure, supply.failures)
        only_cudnn &= failure->family == CUDNN && version_in_name(failure->name).parts;
    CudaUser housed = *user;
    const Package *home = housed.package = home_of(process, user);
    if (only_cudnn && !supply.folders.count)
        return fix_install_cudnn(process, &housed, version_in_name(first->name).major, (Version){0},
                                 NULL);
    const char *anchor = home && !package_is_systems(home)
                             ? path_join(arena, home->root, "any")
                             : cache_real_path(process->files, first->needer);
    Fix fix = {0};
    if (!process_machine(process)->jetson && home && home->manager == MANAGER_WHEEL)
        fix = supply_wheels(supply, home);
    if (!process_machine(process)->jetson && !fix.text)
        fix = supply_with_conda(supply, folder_above_with(arena, anchor, "conda-meta"));
    return fix.text ? fix : supply_by_hand(&supply, failures);
}
