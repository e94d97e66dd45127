// Lists installed packages from the records that pip, conda and dpkg keep.
#include "diagnose/system/packages.h"

#include "base/file.h"
#include "base/path.h"
#include "base/strings.h"

const char *site_of(Arena *arena, const char *path)
{
    const char *inside = after(path, "/site-packages/");
    inside = inside ? inside : after(path, "/dist-packages/");
    return inside ? copy_span(arena, path, (size_t)(inside - path) - 1) : NULL;
}

// Cuts the last hyphenated field off `string`, and returns it.
static const char *cut_field(char *string)
{
    char *hyphen = strrchr(string, '-');
    if (!hyphen)
        return "";
    *hyphen = '\0';
    return hyphen + 1;
}

// Records are named NAME-VERSION.dist-info, NAME-VERSION-BUILD.json and NAME:ARCH.list.
static List list_packages(Arena *arena, Manager manager, const char *root, const char *names,
                          double deadline)
{
    static const struct {
        const char *folder, *suffix;
    } layouts[] = {
        [MANAGER_WHEEL] = {"", ".dist-info"},
        [MANAGER_CONDA] = {"conda-meta", ".json"},
        [MANAGER_DEB] = {"var/lib/dpkg/info", ".list"},
    };
    List packages = {0};
    const char *folder = path_join(arena, root, layouts[manager].folder);
    const char *suffix = layouts[manager].suffix;
    EACH (char, record, folder_list(arena, folder, "", deadline)) {
        if (!ends_with(record, suffix))
            continue;
        char *name =
            copy_span(arena, path_name(record), strlen(path_name(record)) - strlen(suffix));
        if (manager == MANAGER_CONDA)
            cut_field(name);
        Package package = {manager, name, manager == MANAGER_DEB ? "" : cut_field(name), root,
                           record};
        for (char *at = name; *at; at++)
            *at = (char)(*at == '_' ? '-' : *at == ':' ? '\0' : lower(*at));
        if (is_one_of(name, names))
            list_add(arena, &packages, arena_clone(arena, &package, sizeof package));
    }
    return packages;
}

List wheels_in(Arena *arena, const char *site, const char *names, double deadline)
{
    return list_packages(arena, MANAGER_WHEEL, site, names, deadline);
}

List conda_packages_in(Arena *arena, const char *prefix, const char *names, double deadline)
{
    return list_packages(arena, MANAGER_CONDA, prefix, names, deadline);
}

// A package that was chosen by name and keeps no list of its files is taken at its name.
static bool lists(Arena *arena, const Package *package, const char *path, bool chosen_by_name,
                  double deadline)
{
    const char *relative = path + strlen(package->root) + 1;
    if (package->manager == MANAGER_DEB)
        return file_find(arena, package->record, format(arena, "%s\n", path), deadline);
    if (package->manager == MANAGER_CONDA)
        return file_find(arena, package->record, format(arena, "\"%s\"", relative), deadline) ||
               (chosen_by_name && !file_find(arena, package->record, "\"files\"", NO_DEADLINE));
    const char *list = path_join(arena, package->record, "RECORD");
    return file_find(arena, list, format(arena, "%s,", relative), deadline) ||
           (chosen_by_name && !file_exists(list));
}

List owners_of(Arena *arena, const char *path, const char *names, double deadline)
{
    bool by_name = !same(names, "*");
    const struct {
        Manager manager;
        const char *root;
    } sources[] = {
        // conda installs .dist-info folders too, so it is asked first.
        {MANAGER_CONDA, by_name ? folder_above_with(arena, path, "conda-meta") : NULL},
        {MANAGER_WHEEL, site_of(arena, path)},
        {MANAGER_DEB, by_name && starts_with(path, "/usr/") && !site_of(arena, path) ? "/" : NULL},
    };
    List owners = {0};
    for (size_t i = 0; i < COUNT(sources) && !owners.count; i++)
        if (sources[i].root)
            EACH (Package, package,
                  list_packages(arena, sources[i].manager, sources[i].root, names, deadline))
                if (lists(arena, package, path, by_name, deadline))
                    list_add(arena, &owners, package);
    return owners;
}

const char *wheel_listed_path(Arena *arena, const Package *wheel, const char *name)
{
    const char *list = file_head(arena, path_join(arena, wheel->record, "RECORD"), 1 << 20, NULL);
    EACH (char, line, split(arena, list, "\n")) {
        const char *path = copy_until(arena, line, ",");
        if (same(path_name(path), name))
            return path;
    }
    return NULL;
}

bool wheel_is_from_uv(Arena *arena, const Package *wheel)
{
    return starts_with(file_head(arena, path_join(arena, wheel->record, "INSTALLER"), 8, NULL),
                       "uv");
}

Package *package_copy(Arena *arena, const Package *package)
{
    if (!package)
        return NULL;
    Package result = {package->manager, copy(arena, package->name), copy(arena, package->version),
                      copy(arena, package->root), copy(arena, package->record)};
    return arena_clone(arena, &result, sizeof result);
}

const char *package_label(Arena *arena, const Package *package)
{
    static const char *const managers[] = {"wheel", "conda", "deb"};
    if (!package)
        return NULL;
    return format(arena, "%s: %s%s%s", managers[package->manager], package->name,
                  *package->version ? " " : "", package->version);
}
