// Chooses a version of cuDNN, and a way to install it where the loader will take it.
#include "diagnose/fixes/install_cudnn.h"

#include "base/path.h"
#include "base/strings.h"
#include "diagnose/cuda/encodings.h"
#include "diagnose/cuda/support.h"
#include "diagnose/fixes/loader_path.h"
#include "diagnose/fixes/platform.h"
#include "diagnose/process/surroundings.h"

typedef struct InstallPlan {
    const Process *process;
    const CudaUser *user;
    const Load *bound;
    int major;
    Version least;
    Version pin; // a release that everyone accepts, or unknown
    Version cuda;
    const char *suits; // "a and b"
} InstallPlan;

// Narrows the plan to what everyone accepts. Returns a user that no such cuDNN can suit, or NULL.
static const CudaUser *reconcile_users(InstallPlan *plan)
{
    Arena *arena = plan->process->scratch;
    List everyone = neighbours_of(plan->process, plan->user, plan->major);
    List labels = {0};
    list_add(arena, &everyone, plan->user);
    EACH (CudaUser, user, everyone) {
        if (user->cudnn.major == plan->major &&
            (plan->least.parts < 2 || version_compare(user->cudnn, plan->least, 2) > 0))
            plan->least = user->cudnn;
        if (user->pin.parts == 4 && user->pin.major == plan->major &&
            (!plan->pin.parts || version_compare(user->pin, plan->pin, 3) > 0))
            plan->pin = user->pin;
        list_add_string(arena, &labels, user->label);
    }
    EACH (CudaUser, user, everyone) {
        if (!user_accepts(user, version_shorten(plan->least, 2)) ||
            !user_accepts_cuda(user, plan->cuda))
            return user;
        if (!user_accepts(user, plan->pin) || version_compare(plan->pin, plan->least, 2) < 0 ||
            !capabilities_include(cudnn_capabilities(plan->pin), gpu_capability(plan->process)))
            plan->pin = (Version){0};
    }
    plan->suits = join_as_prose(arena, labels, 4);
    return NULL;
}

static const char *version_range(Arena *arena, const InstallPlan *plan)
{
    bool has_minor = plan->least.parts >= 2 && plan->least.major == plan->major;
    Version least = version_shorten(has_minor ? plan->least : version_of_parts(plan->major, 0, 0),
                                    1 + has_minor);
    if (has_minor && (plan->user->exact_minor || plan->major < 7))
        return format(arena, ">=%s,<%d.%d", least.text, least.major, least.minor + 1);
    Version end = cudnn_first_without(least, gpu_capability(plan->process));
    // 9.10.0 broke compatibility, and JAX refuses it.
    return format(arena, ">=%s,<%s%s", least.text,
                  end.parts ? end.text : format(arena, "%d", plan->major + 1),
                  has_minor && plan->major == 9 && least.minor <= 10 ? ",!=9.10.0.*" : "");
}

static const char *wheel_versions(Arena *arena, const InstallPlan *plan)
{
    return plan->pin.parts ? format(arena, "==%s", plan->pin.text) : version_range(arena, plan);
}

const char *cudnn_constraints(const Process *process, const CudaUser *user, int major,
                              bool as_wheel)
{
    InstallPlan plan = {process, user, .major = major, .cuda = cuda_of_user(process, user)};
    reconcile_users(&plan);
    return (as_wheel ? wheel_versions : version_range)(process->scratch, &plan);
}

const Package *cudnn_in_the_way(const Process *process, const CudaUser *user, const Package *home,
                                Version cuda, int major)
{
    Arena *arena = process->scratch;
    EACH (Package, other,
          wheels_in(arena, home->root, "nvidia-cudnn-cu*", process->files->deadline)) {
        int its_major = version_parse(other->version).major;
        bool other_cuda = cuda_of_wheel(other->name).major != cuda.major;
        // A package that asks for the wheel with no limit gets a major that it can't use.
        bool came_for_user = false;
        if (!other_cuda && user->package && user->package->record)
            EACH (Dependency, dependency, wheel_dependencies(arena, user->package, other->name))
                came_for_user |=
                    !dependency->extra && !neighbours_of(process, user, its_major).count;
        if (other_cuda || (its_major != major && !came_for_user))
            return other;
    }
    return NULL;
}

// Paddle asks for libcudnn.so, which a wheel does not have.
static void put_on_path(const InstallPlan *plan, Fix *fix, const char *folder)
{
    Arena *arena = plan->process->scratch;
    if (plan->bound && same(plan->bound->name, "libcudnn.so"))
        folder = format(arena, "%s:%s",
                        fix_add_link(plan->process, fix, plan->bound->name,
                                     format(arena, "%s/libcudnn.so.%d", folder, plan->major)),
                        folder);
    fix_put_first(arena, fix, folder);
}

// Whether an export is sure to outrank the cuDNN that is bound now.
static bool can_outrank(const Load *bound)
{
    return !bound ||
           (bound->found_by != FOUND_BY_UNKNOWN && !found_despite_library_path(bound->found_by));
}

// Removing a wheel for another CUDA takes this one's files too, and then a plain install does
// nothing.
static Fix restore_lost_wheel(const InstallPlan *plan, const Package *home)
{
    const Process *process = plan->process;
    Arena *arena = process->scratch;
    const char *name = format(arena, "nvidia-cudnn-cu%d", plan->cuda.major);
    const Package *wheel = list_first(wheels_in(arena, home->root, name, process->files->deadline));
    const char *front =
        wheel ? wheel_listed_path(arena, wheel, format(arena, "libcudnn.so.%d", plan->major))
              : NULL;
    if (!front || file_exists(path_join(arena, home->root, front)) ||
        !user_accepts(plan->user, version_parse(wheel->version)))
        return (Fix){0};
    Fix fix = fix_reinstall(process, wheel);
    fix.text = format(arena, "%s is installed, but its files are gone: reinstall it", name);
    if (plan->bound && plan->bound->found_by == FOUND_BY_LIBRARY_PATH)
        fix_put_first(arena, &fix, path_folder(arena, path_join(arena, home->root, front)));
    return fix;
}

// Wheels start at cuDNN 8 and CUDA 11.
static Fix install_wheel(const InstallPlan *plan, const Package *home)
{
    const Process *process = plan->process;
    Arena *arena = process->scratch;
    if (plan->major < 8 || plan->cuda.major < 11)
        return (Fix){0};
    Fix restore = restore_lost_wheel(plan, home);
    if (restore.text)
        return restore;
    const char *spec =
        format(arena, "nvidia-cudnn-cu%d%s", plan->cuda.major, wheel_versions(arena, plan));
    PackageChange change = package_change(process, home, PACKAGES_INSTALL, list_of(arena, spec));
    Fix fix = fix_saying(arena, "install a cuDNN that suits %s", plan->suits);
    const Package *other = cudnn_in_the_way(process, plan->user, home, plan->cuda, plan->major);
    if (other) {
        change.folder = format(arena, "%s/cudnn%d", path_folder(arena, home->root), plan->major);
        fix = fix_saying(arena,
                         "install cuDNN %d in a folder of its own, which leaves %s %s in place for "
                         "whatever needs it",
                         plan->major, other->name, other->version);
    }
    fix_add_packages(arena, &fix, change);
    const char *folder =
        path_join(arena, change.folder ? change.folder : home->root, "nvidia/cudnn/lib");
    if (plan->bound && same(path_folder(arena, plan->bound->library->path), folder))
        return fix;
    put_on_path(plan, &fix, folder);
    return can_outrank(plan->bound) ? fix : (Fix){0};
}

static Fix install_with_conda(const InstallPlan *plan, const Package *home)
{
    const Process *process = plan->process;
    Arena *arena = process->scratch;
    bool in_place =
        !plan->bound || starts_with(plan->bound->library->path, path_join(arena, home->root, ""));
    if (!in_place && !can_outrank(plan->bound))
        return (Fix){0};
    EACH (Package, other,
          packages_in(arena, MANAGER_CONDA, home->root, "cudnn", process->files->deadline)) {
        int major = version_parse(other->version).major;
        const CudaUser *neighbour = list_first(neighbours_of(process, plan->user, major));
        if (major != plan->major && neighbour)
            return fix_saying(arena,
                              "a conda environment holds one cuDNN, and no version suits both %s "
                              "and %s: give each its own environment",
                              plan->user->label, neighbour->label);
    }
    Fix fix = fix_saying(arena, "install a cuDNN that suits %s", plan->suits);
    fix_add_package(process, &fix, home, PACKAGES_INSTALL,
                    format(arena, "cudnn%s", version_range(arena, plan)));
    // A wheel does not look in the conda environment around it.
    if (!in_place ||
        (!plan->bound && plan->user->package && plan->user->package->manager == MANAGER_WHEEL))
        put_on_path(plan, &fix, path_join(arena, home->root, "lib"));
    return fix;
}

static Fix install_by_hand(const InstallPlan *plan, const Package *owner)
{
    Arena *arena = plan->process->scratch;
    const Load *bound = plan->bound;
    CudaUser wanted = *plan->user;
    wanted.cudnn =
        plan->least.parts ? plan->least : version_parse(format(arena, "%d", plan->major));
    const char *what = format(arena, "cuDNN %s%s%s", user_needs(arena, &wanted),
                              plan->cuda.parts ? " for CUDA " : "", cuda_abi(plan->cuda).text);
    if (owner && owner->manager == MANAGER_DEB)
        return fix_saying(arena, "install %s; `apt-cache madison %s` lists the versions", what,
                          owner->name);
    if (owner && owner->manager == MANAGER_RPM)
        return fix_saying(arena, "install %s; `dnf list --showduplicates %s` lists the versions",
                          what, owner->name);
    if (bound && found_despite_library_path(bound->found_by))
        return fix_saying(arena,
                          "install %s in place of the one in %s, which is chosen through %s, ahead "
                          "of any search path that you can set",
                          what, path_folder(arena, bound->library->path),
                          found_by_phrase(bound->found_by));
    return fix_saying(
        arena, "install %s, from NVIDIA or your package manager, where the loader looks", what);
}

Fix fix_install_cudnn(const Process *process, const CudaUser *user, int major, Version least,
                      const Load *bound)
{
    InstallPlan plan = {process, user, bound, major, least, .cuda = cuda_of_user(process, user)};
    const Package *owner = bound ? owner_of(process, bound->library) : NULL;
    if (!plan.cuda.parts && owner)
        plan.cuda = cuda_of_wheel(owner->name);
    const CudaUser *odd = reconcile_users(&plan);
    if (odd) {
        const CudaUser *other = odd == user ? list_first(neighbours_of(process, user, major)) : odd;
        return fix_saying(process->scratch,
                          "no one cuDNN suits both %s and %s: give each its own environment",
                          user->label, other ? other->label : "this job");
    }
    // An environment that is only on the loader's path is somebody else's.
    bool is_jobs = owner && !package_is_systems(owner) &&
                   (!user->package || package_is_systems(user->package) ||
                    starts_with(path_join(process->scratch, user->package->root, ""),
                                path_join(process->scratch, owner->root, "")));
    const Package *home = is_jobs ? owner : user->package;
    Fix fix = {0};
    if (!home || process_machine(process)->jetson)
        return install_by_hand(&plan, owner);
    if (home->manager == MANAGER_WHEEL)
        fix = install_wheel(&plan, home);
    const char *prefix = folder_above_with(
        process->scratch, path_join(process->scratch, home->root, "any"), "conda-meta");
    if (!fix.text && prefix && (home->manager == MANAGER_CONDA || major < 8))
        fix = install_with_conda(&plan, &(Package){MANAGER_CONDA, .root = prefix});
    return fix.text ? fix : install_by_hand(&plan, owner);
}
