// Follows a request back through the libraries that only pass it on.
#include "diagnose/process/attribution.h"

#include "base/path.h"
#include "base/strings.h"
#include "base/system.h"

#define PATIENCE 0.5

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
    if (starts_with(path_name(user->path), "_ctypes."))
        EACH (Object, object, process->objects) {
            const Framework *framework = framework_of_file(object->path);
            user = framework && framework->loads_through_ctypes ? object : user;
        }
    return user;
}

PackageRecord package_record_of(const Process *process, const Package *package)
{
    Arena *arena = process->scratch;
    if (!package)
        return (PackageRecord){0};
    const char *manager = package->manager == MANAGER_CONDA     ? "conda"
                          : package->manager == MANAGER_DEB     ? "deb"
                          : wheel_is_from(arena, package, "uv") ? "uv"
                                                                : "pip";
    return (PackageRecord){package->name, *package->version ? package->version : NULL, manager};
}

// flash_attn/x.so is of flash-attn, and numpy.libs/x.so of numpy.
static const char *likely_names(Arena *arena, const char *path, const char *site)
{
    const Framework *framework = framework_of_file(path);
    if (framework || !site)
        return framework ? framework->packages : NULL;
    char *stem = copy_until(arena, path + strlen(site) + 1, "/._- ");
    for (char *at = stem; *at; at++)
        *at = lower(*at);
    return *stem && !same(stem, "nvidia") ? format(arena, "%s*", stem) : NULL;
}

PackageRecord package_behind_load(const Process *process, const Load *load)
{
    Arena *arena = process->scratch;
    FileCache *files = process->files;
    const char *path = cache_real_path(
        files, load->requester ? object_behind(process, load->requester, NULL) : NULL);
    const char *site = site_of(arena, path);
    const char *names = path ? likely_names(arena, path, site) : NULL;
    if (!names)
        return (PackageRecord){0};
    const char *key = format(arena, "%s %s", names, path_folder(arena, path));
    const PackageRecord *known = map_get(files->packages, key);
    if (!known) {
        Arena mark = *arena;
        const Package *owner =
            list_first(owners_of(arena, path, names, BY_NAME, system_uptime() + PATIENCE));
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
