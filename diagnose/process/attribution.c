// Follows a request back through the libraries that only pass it on.
#include "diagnose/process/attribution.h"

#include "base/path.h"
#include "base/strings.h"
#include "base/system.h"
#include "diagnose/cuda/wheels.h"
#include "diagnose/process/cudnn_state.h"
#include "diagnose/process/load_severity.h"
#include "diagnose/process/surroundings.h"
#include "diagnose/system/python_code.h"

#define UNKNOWN_PYTHON "Python code in this job"

// Python's ways to load a library by name.
static bool is_relay(const Object *object)
{
    return is_one_of(path_name(object->path), "_ctypes.* _cffi_backend.*");
}

const Object *object_behind(const Process *process, const Object *asker, const Object *opener)
{
    const Object *user = asker;
    for (size_t steps = 0; steps < 8 && object_family(user) && object_family(user) != TENSORRT;
         steps++) {
        const Object *next = user->parent ? user->parent : opener;
        bool named = false;
        EACH (Use, use, process->uses)
            if (!named && same(use->load->object->path, user->path)) {
                next = use->user;
                named = framework_of_file(use->user_path);
            }
        user = next ? next : user;
    }
    return user;
}

const CudaUser *user_answering_for(const Process *process, const Object *object)
{
    return cache_user_at_fault(process->files, object_behind(process, object, NULL));
}

// It asks by the name for its own CUDA, perhaps among others.
static bool has_asked_for(const Process *process, const Object *object, const Failure *failure)
{
    const Framework *framework = framework_of_file(object->path);
    if (!framework || !framework->loads_through_ctypes || !failure->family)
        return false;
    const char *own =
        soname_in_cuda(process->scratch, failure->family, cache_user(process->files, object)->cuda);
    EACH (Failure, other, process->failures)
        if (other->opener == failure->opener && same(path_name(other->name), own))
            return true;
    return false;
}

const Object *object_left_without(const Process *process, const Failure *failure)
{
    const Object *user = object_behind(process, failure->needer, failure->opener);
    if (is_relay(user))
        EACH (Object, object, process->objects)
            if (has_asked_for(process, object, failure))
                return object;
    return user;
}

static const CudaUser *guess_python_user(const Process *process, const char *name)
{
    Arena *arena = process->scratch;
    FileCache *files = process->files;
    const CudaUser *known = map_get(files->users, name);
    if (known)
        return known;
    List loaded = {0};
    EACH (Object, object, process->objects)
        list_add(arena, &loaded, object->path);
    const Package *wheel = wheel_naming_library(arena, sites_around(process), name, loaded,
                                                system_uptime() + LOOKUP_SECONDS);
    CudaUser *user =
        wheel ? user_of_package(files->keep, arena, wheel) : NEW(files->keep, CudaUser);
    user->label = wheel ? format(files->keep, "%s (probably)", user->label) : UNKNOWN_PYTHON;
    map_put(files->keep, &files->users, copy(files->keep, name), user);
    return user;
}

// A search is spent only on an error that is past recovery.
const CudaUser *user_behind(const Process *process, const Failure *failure)
{
    static const CudaUser unknown_python = {UNKNOWN_PYTHON};
    const Object *object = object_left_without(process, failure);
    bool is_grave = load_severity(process, failure, process->ending) != NOTE;
    if (!is_relay(object))
        return (is_grave ? cache_user_at_fault : cache_user)(process->files, object);
    const char *asked = failure->request ? failure->request : failure->name;
    return is_grave && has_given_up(process) ? guess_python_user(process, path_name(asked))
                                             : &unknown_python;
}

const CudaUser *user_in(const Process *process, const Use *use)
{
    return (is_worth_effort(process) ? cache_user_at_fault : cache_user)(process->files, use->user);
}

const CudaUser *user_of_load(const Process *process, const Load *load)
{
    const Object *object =
        load && load->requester ? object_behind(process, load->requester, NULL) : NULL;
    if (object && !is_relay(object) && !starts_with(path_name(object->path), "python"))
        return cache_user_at_fault(process->files, object);
    // A framework may open by path what it is linked to.
    EACH (Use, use, process->uses)
        if (use->load == load && use->user != object && !is_relay(use->user) &&
            !object_family(use->user))
            return cache_user_at_fault(process->files, use->user);
    return NULL;
}

// conda's pytorch has its files in libtorch.
static const Package *principal_of(Arena *arena, const Package *package)
{
    const Framework *framework = framework_of_package(package->name);
    if (framework && is_one_of(package->name, framework->pieces) && !package_is_systems(package))
        EACH (Package, other,
              packages_in(arena, package->manager, package->root, framework->packages, NO_DEADLINE))
            if (!is_one_of(other->name, framework->pieces))
                return other;
    return package;
}

PackageRecord package_record_of(const Process *process, const Package *package)
{
    static const char managers[][6] = {"pip", "conda", "deb", "rpm"};
    Arena *arena = process->scratch;
    if (!package)
        return (PackageRecord){0};
    package = principal_of(arena, package);
    bool by_uv = package->manager == MANAGER_WHEEL && wheel_is_from(arena, package, "uv");
    return (PackageRecord){package->name, *package->version ? package->version : NULL,
                           by_uv ? "uv" : managers[package->manager]};
}

// PyTorch opens NVIDIA's wheels through ctypes before any file of its own. So those are put down
// to the framework beside them that does this, if there is only one.
static const Package *only_preloader(const Process *process, const char *site)
{
    Arena *arena = process->scratch;
    const Package *only = NULL;
    EACH (Package, wheel, wheels_in(arena, site, "*", system_uptime() + LOOKUP_SECONDS)) {
        const Framework *framework = framework_of_package(wheel->name);
        bool preloads = framework && framework->preloads_wheels;
        if (framework && (framework->offers.off_path || framework->loads_through_ctypes))
            EACH (Object, object, process->objects)
                preloads |= framework_of_file(object->path) == framework;
        if (preloads && only && framework != framework_of_package(only->name))
            return NULL;
        only = preloads && !only ? wheel : only;
    }
    return only;
}

static const Package *owner_by_name(Arena *arena, const char *path)
{
    List owners = owners_of(arena, path, NULL, BY_NAME, system_uptime() + LOOKUP_SECONDS);
    const Package *winner = clash_among(arena, owners, path).winner;
    return winner ? winner : list_first(owners);
}

PackageRecord package_behind_load(const Process *process, const Load *load)
{
    Arena *arena = process->scratch;
    FileCache *files = process->files;
    const Object *object = load->requester ? object_behind(process, load->requester, NULL) : NULL;
    const char *path = cache_real_path(files, object);
    bool by_relay = object && is_relay(object);
    // TensorRT's wheel opens its own files that way.
    path = by_relay && framework_of_file(load->library->path) ? load->library->path : path;
    by_relay &= path != load->library->path;
    const char *key = by_relay ? site_of(arena, load->library->path) : path;
    if (!key || starts_with(path_name(path), "python"))
        return (PackageRecord){0};
    // A framework's files in one folder are of one package.
    key = !by_relay && framework_of_file(path) && site_of(arena, path) ? path_folder(arena, path)
                                                                       : key;
    const PackageRecord *known = map_get(files->packages, key);
    if (!known) {
        Arena mark = *arena;
        const Package *owner = by_relay ? only_preloader(process, key) : owner_by_name(arena, path);
        PackageRecord found = package_record_copy(files->keep, package_record_of(process, owner));
        arena_rewind(arena, mark);
        map_put(files->keep, &files->packages, copy(files->keep, key),
                known = CLONE(files->keep, found));
    }
    return *known;
}

PackageRecord only_package(const Process *process)
{
    PackageRecord only = {0};
    EACH (Load, load, process->loads) {
        PackageRecord package = package_behind_load(process, load);
        if (only.name && package.name && !same(only.name, package.name))
            return (PackageRecord){0};
        only = package.name ? package : only;
    }
    return only;
}
