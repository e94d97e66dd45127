#include "diagnose/inventory.h"

#include "base/environment.h"
#include "base/path.h"
#include "base/strings.h"
#include "base/system.h"
#include "diagnose/failures.h"
#include "loader/cache.h"

// Every pattern has a fixed depth, so no search follows a tree or a loop of links.
#define IN_PREFIX "lib*/python*/site-packages lib/python3*/dist-packages"
#define IN_SITE "nvidia/*/lib torch/lib tensorrt* cusparselt/lib *.libs"
#define IN_TOOLKIT "lib64 lib targets/*/lib extras/CUPTI/lib64 compat"
#define TOOLKITS "usr/local/cuda* opt/cuda* usr/local/TensorRT* opt/TensorRT* usr/lib/cuda"
#define DRIVERS "usr/lib/wsl/lib usr/local/nvidia/lib64 usr/lib64-nvidia run/opengl-driver/lib"
#define TOOLKIT_VARIABLES "CUDA_HOME CUDA_PATH CUDA_ROOT CUDNN_PATH CUDNN_HOME CUDNN_ROOT"

enum { MOST_IN_FOLDER = 512 };

static void add_matches(Arena *arena, List *found, const char *folder, const char *patterns,
                        double deadline)
{
    if (folder)
        EACH (char, pattern, split(arena, patterns, " "))
            EACH (char, path, folder_glob(arena, folder, pattern, deadline))
                list_add(arena, found, path);
}

static List callers(Process *process)
{
    List paths = {0};
    EACH (Failure, failure, process->failures)
        list_add_string(process->scratch, &paths, process_real_path(process, failure->needer));
    EACH (Use, use, process->uses)
        list_add_string(process->scratch, &paths, use->user_path);
    list_add_string(process->scratch, &paths, process_real_path(process, process->loader.program));
    return paths;
}

static List conda_prefixes(Process *process)
{
    Arena *arena = process->scratch;
    List prefixes = {0};
    EACH (char, path, callers(process))
        list_add_string(arena, &prefixes, folder_above_with(arena, path, "conda-meta"));
    if (!prefixes.count)
        list_add_string(arena, &prefixes, env_nonempty(environ, "CONDA_PREFIX"));
    return prefixes;
}

// A venv hides its interpreter's packages and the user's, unless it says otherwise.
static List python_prefixes(Process *process)
{
    Arena *arena = process->scratch;
    const char *program = process_real_path(process, process->loader.program);
    bool python = starts_with(path_name(program), "python");
    const char *venv =
        process->launcher ? folder_above_with(arena, process->launcher, "pyvenv.cfg") : NULL;
    venv = venv || python ? venv : env_nonempty(environ, "VIRTUAL_ENV");
    List prefixes = {0};
    list_add_string(arena, &prefixes, venv);
    if (venv && !contains(file_head(arena, path_join(arena, venv, "pyvenv.cfg"), 4096, NULL),
                          "site-packages = true"))
        return prefixes;
    if (env_nonempty(environ, "HOME"))
        list_add(arena, &prefixes, path_join(arena, env_nonempty(environ, "HOME"), ".local"));
    list_add_string(arena, &prefixes, path_folder(arena, path_folder(arena, program)));
    if (starts_with(program, "/usr/bin/"))
        list_add(arena, &prefixes, "/usr/local");
    EACH (char, prefix, conda_prefixes(process))
        list_add_string(arena, &prefixes, prefix);
    return prefixes;
}

List inventory_sites(Process *process, double deadline)
{
    Arena *arena = process->scratch;
    List found = {0};
    EACH (char, path, callers(process))
        list_add_string(arena, &found, site_of(arena, path));
    EACH (char, folder, split(arena, env_nonempty(environ, "PYTHONPATH"), ":"))
        list_add_string(arena, &found, *folder ? folder : NULL);
    EACH (char, prefix, python_prefixes(process))
        add_matches(arena, &found, prefix, IN_PREFIX, deadline);
    List sites = {0};
    EACH (char, site, found)
        list_add_string(arena, &sites, path_real(arena, site));
    return sites;
}

static List folders_near(Process *process, double deadline)
{
    Arena *arena = process->scratch;
    List folders = {0};
    EACH (char, site, inventory_sites(process, deadline))
        add_matches(arena, &folders, site, IN_SITE, deadline);
    EACH (char, prefix, conda_prefixes(process))
        add_matches(arena, &folders, prefix, "lib targets/*/lib", deadline);
    add_matches(arena, &folders, env_nonempty(environ, "CONDA_PREFIX"), "lib", deadline);
    List users = {0};
    EACH (Use, use, process->uses)
        if (!list_has(users, use->user))
            list_add(arena, &users, use->user);
    EACH (Failure, failure, process->failures)
        list_add(arena, &users, failure->needer);
    EACH (Object, user, users)
        EACH (Place, place, search_places(arena, &process->loader, user))
            if (place->owner)
                list_add(arena, &folders, place->folder);
    EACH (char, path, callers(process)) {
        const char *folder = path_folder(arena, path);
        list_add(arena, &folders, folder);
        add_matches(arena, &folders, folder, "lib", deadline);
        add_matches(arena, &folders, path_folder(arena, folder), "lib lib64", deadline);
    }
    EACH (Load, load, process->loads)
        list_add(arena, &folders, path_folder(arena, load->library->path));
    EACH (char, folder, split(arena, env_nonempty(environ, "LD_LIBRARY_PATH"), ":"))
        list_add(arena, &folders, path_absolute(arena, folder));
    return folders;
}

static List folders_far(Process *process, double deadline)
{
    Arena *arena = process->scratch;
    List folders = {0};
    List toolkits = {0};
    EACH (char, name, split(arena, TOOLKIT_VARIABLES, " "))
        list_add_string(arena, &toolkits, env_nonempty(environ, name));
    add_matches(arena, &toolkits, "/", TOOLKITS, deadline);
    add_matches(arena, &folders, "/", DRIVERS, deadline);
    EACH (Place, place, search_places(arena, &process->loader, process->loader.program))
        list_add_string(arena, &folders, place->folder);
    if (process->loader.cache_path)
        EACH (CacheEntry, entry, cache_read(arena, process->loader.cache_path, "lib"))
            if (family_of(entry->name))
                list_add_string(arena, &folders, path_folder(arena, entry->path));
    EACH (char, toolkit, toolkits)
        add_matches(arena, &folders, toolkit, IN_TOOLKIT, deadline);
    return folders;
}

static void search_folders(Process *process, List folders, double deadline)
{
    Arena *arena = process->scratch;
    EACH (char, folder, folders) {
        if (system_uptime() >= deadline)
            return;
        // Resolving links is the costly part, and most folders come up many times.
        if (map_get(process->searched_folders, folder))
            continue;
        const char *real = path_real(arena, folder);
        bool searched = map_get(process->searched_folders, real);
        map_put(process->keep, &process->searched_folders, copy(process->keep, folder), process);
        if (searched)
            continue;
        map_put(process->keep, &process->searched_folders, copy(process->keep, real), process);
        Arena mark = *arena;
        size_t most = process->copies.count + MOST_IN_FOLDER;
        EACH (char, prefix, split(arena, "libcu libn", " "))
            EACH (char, path, folder_list(arena, real, prefix, deadline))
                if (process->copies.count == most)
                    process->search_cut_short = true;
                else if (family_of(path))
                    list_add(process->keep, &process->copies, copy(process->keep, path));
        arena_rewind(arena, mark);
    }
}

List inventory_copies(Process *process, const char *name, double deadline)
{
    Arena *arena = process->scratch;
    // Listing leaves time for reading what it found, and a slow disk is only waited for once.
    double listed_by = (system_uptime() + deadline) / 2;
    if (!process->search_cut_short) {
        search_folders(process, folders_near(process, listed_by), listed_by);
        search_folders(process, folders_far(process, listed_by), listed_by);
        process->search_cut_short |= system_uptime() >= listed_by;
    }
    List copies = {0};
    EACH (char, path, process->copies) {
        if (name && !same_stem(path, name))
            continue;
        if (system_uptime() >= deadline) {
            process->search_cut_short = true;
            break;
        }
        Copy found = {path, process_library(process, path, family_of(path))};
        if (file_exists(path))
            list_add(arena, &copies, arena_clone(arena, &found, sizeof found));
    }
    return copies;
}

static void add_client(Process *process, List *clients, const Package *package)
{
    Arena *arena = process->scratch;
    const Framework *framework = framework_of_package(package->name);
    if (is_one_of(package->name, "nvidia-cu* cudnn* libcudnn*"))
        return;
    Requirement requirement = requirement_of(arena, package);
    if (!framework && (!requirement.cudnn.parts || requirement.optional))
        return;
    Client *client = client_of_package(arena, arena, package);
    EACH (Client, other, *clients)
        if (framework && other->framework == framework &&
            (other->cudnn.parts || !client->cudnn.parts))
            return;
    list_add(arena, clients, client);
}

List inventory_clients(Process *process, double deadline)
{
    Arena *arena = process->scratch;
    List clients = {0};
    EACH (char, prefix, conda_prefixes(process))
        EACH (Package, package, conda_packages_in(arena, prefix, "*", deadline))
            if (system_uptime() < deadline)
                add_client(process, &clients, package);
    EACH (char, site, inventory_sites(process, deadline))
        EACH (Package, package, wheels_in(arena, site, "*", deadline))
            if (system_uptime() < deadline)
                add_client(process, &clients, package);
    return clients;
}
