// Chooses the packages that hold the missing libraries, and the export that reaches them.
#include "diagnose/fixes/install_libraries.h"

#include "base/path.h"
#include "base/strings.h"
#include "diagnose/cuda/support.h"
#include "diagnose/fixes/loader_path.h"
#include "diagnose/process/surroundings.h"

// A soname is better evidence than metadata, where it holds CUDA's own major.
static Version cuda_wanted(const Process *process, const CudaUser *user, List failures)
{
    EACH (Failure, failure, failures) {
        Version named = version_in_name(failure->name);
        if (failure->family == CUDART && named.parts && named.major < 11)
            return named;
        if (failure->family && failure->family->traits & NAMED_FOR_CUDA && named.major >= 11)
            return version_shorten(named, 1);
    }
    return cuda_of_user(process, user);
}

// The major of the CUDA that is installed in its place, or 0.
static int cuda_installed(const Process *process, List failures, int wanted)
{
    EACH (Failure, failure, failures)
        if (failure->family && failure->family->traits & NAMED_FOR_CUDA)
            EACH (Copy, other, copies_of(process, failure->name))
                if (!other->library->problem && other->library->version.major >= 11 &&
                    other->library->version.major != wanted)
                    return other->library->version.major;
    return 0;
}

Fix fix_by_other_build(const Process *process, const CudaUser *user, List failures)
{
    Arena *arena = process->scratch;
    const Package *package = user->package;
    Version driver = driver_version(process);
    int wanted = cuda_wanted(process, user, failures).major;
    int newest = newest_cuda_for(driver);
    bool too_new = newest && wanted > newest;
    const char *stem = user->framework ? user->framework->wheel_for_cuda : NULL;
    if (stem && package && starts_with(package->name, stem)) {
        int other = too_new ? newest : cuda_installed(process, failures, wanted);
        if (other && (!newest || other <= newest)) {
            Fix swap = fix_saying(
                arena, "%s is for CUDA %d: take the one for CUDA %d, which this machine has",
                package->name, wanted, other);
            fix_add_packages(arena, &swap,
                             package_change(process, package, PACKAGES_REMOVE, package->name));
            fix_add_packages(arena, &swap,
                             package_change(process, package, PACKAGES_INSTALL,
                                            format(arena, "%s%dx", stem, other)));
            return swap;
        }
    }
    return too_new ? fix_saying(arena,
                                "install the build of %s for CUDA %d. This one is for CUDA %d, "
                                "which driver %s can't run, so "
                                "installing its libraries is no cure",
                                user->label, newest, wanted, driver.text)
                   : (Fix){0};
}

// Wheels start at CUDA 11 and cuDNN 8. From CUDA 13 most have no suffix, and share one folder.
static bool has_wheel(const Failure *failure, int cuda)
{
    const Family *family = failure->family;
    int major = version_in_name(failure->name).major;
    return family && family->wheel && major && (family != CUDNN || major >= 8) && cuda >= 11 &&
           cuda <= 13;
}

static bool has_own_folder(const Family *family, int cuda)
{
    return cuda < 13 || family->traits & KEEPS_WHEEL_SUFFIX;
}

static const char *wheel_name(Arena *arena, const Family *family, int cuda)
{
    return has_own_folder(family, cuda) ? format(arena, "%s-cu%d", family->wheel, cuda)
                                        : family->wheel;
}

static const char *wheel_folder(Arena *arena, const Family *family, int cuda)
{
    char *folder = has_own_folder(family, cuda)
                       ? format(arena, "nvidia/%s/lib", after(family->wheel, "nvidia-"))
                       : format(arena, "nvidia/cu%d/lib", cuda);
    for (char *hyphen; (hyphen = strchr(folder, '-'));)
        *hyphen = '_';
    return folder;
}

static bool would_find(const Process *process, const CudaUser *user, const Failure *failure,
                       const char *folder)
{
    EACH (Place, place, search_places(process->scratch, &process->loader, failure->needer))
        if (ends_with(place->folder, folder))
            return true;
    return user->framework && user->framework->preloads_wheels;
}

// A package's own extras name the releases that it was tested with, so they come first.
static Fix install_wheels(const Process *process, const CudaUser *user, List failures, int cuda)
{
    Arena *arena = process->scratch;
    const Package *home = user->package;
    List dependencies = wheel_dependencies(arena, home, NVIDIA_WHEELS);
    List extras = {0};
    List supplied = {0};
    List specs = {0};
    List folders = {0};
    EACH (Dependency, dependency, dependencies) {
        Version its = cuda_of_wheel(dependency->name);
        if (dependency->extra && (its.parts ? its.major : 13) == cuda) {
            list_add_string(arena, &extras, dependency->extra);
            list_add(arena, &supplied, dependency->name);
        }
    }
    if (extras.count)
        list_add(arena, &specs,
                 format(arena, "%s[%s]==%s", home->name, join(arena, extras, ","), home->version));
    EACH (Failure, failure, failures) {
        if (!has_wheel(failure, cuda))
            return (Fix){0};
        const char *name = wheel_name(arena, failure->family, cuda);
        const char *folder = wheel_folder(arena, failure->family, cuda);
        bool by_major = failure->family == CUDNN || !has_own_folder(failure->family, cuda);
        if (!list_has_string(supplied, name))
            list_add_string(
                arena, &specs,
                by_major ? format(arena, "%s==%d.*", name, version_in_name(failure->name).major)
                         : name);
        if (!would_find(process, user, failure, folder))
            list_add_string(arena, &folders, path_join(arena, home->root, folder));
    }
    Fix fix = fix_saying(arena, "install what %s needs of CUDA %d%s", user->label, cuda,
                         folders.count ? ", and have the loader look there" : "");
    PackageChange change = package_change(process, home, PACKAGES_INSTALL, list_first(specs));
    change.specs = specs;
    fix_add_packages(arena, &fix, change);
    if (folders.count)
        fix_put_first(arena, &fix, join(arena, folders, ":"));
    return fix;
}

// From CUDA 12 each library is a package of its own, the first that its family names.
static Fix install_with_conda(const Process *process, const CudaUser *user, List failures, int cuda)
{
    Arena *arena = process->scratch;
    const Failure *first = list_first(failures);
    const char *prefix =
        folder_above_with(arena, cache_real_path(process->files, first->needer), "conda-meta");
    if (!prefix || cuda < 12)
        return (Fix){0};
    const Package home = {MANAGER_CONDA, .root = prefix};
    PackageChange change =
        package_change(process, &home, PACKAGES_INSTALL, format(arena, "cuda-version=%d", cuda));
    EACH (Failure, failure, failures) {
        if (!failure->family || !failure->family->wheel)
            return (Fix){0};
        const char *name = copy_until(arena, failure->family->packages, " *");
        list_add_string(arena, &change.specs,
                        failure->family == CUDNN
                            ? format(arena, "%s=%d", name, version_in_name(failure->name).major)
                            : name);
    }
    Fix fix = fix_saying(arena, "install what %s needs of CUDA %d", user->label, cuda);
    fix_add_packages(arena, &fix, change);
    return fix;
}

Fix fix_install_libraries(const Process *process, const CudaUser *user, List failures)
{
    Arena *arena = process->scratch;
    Version cuda = cuda_wanted(process, user, failures);
    bool is_wheel = user->package && user->package->manager == MANAGER_WHEEL;
    Fix fix = (is_wheel ? install_wheels : install_with_conda)(process, user, failures, cuda.major);
    List names = {0};
    EACH (Failure, failure, failures)
        list_add_string(arena, &names, failure->name);
    return fix.text
               ? fix
               : fix_saying(arena, "install the %s%s%spackage%s with %s, where the loader looks",
                            cuda.parts ? "CUDA " : "", cuda.text, cuda.parts ? " " : "",
                            names.count > 1 ? "s" : "", join_as_prose(arena, names, 6));
}
