#include "diagnose/client.h"

#include "base/path.h"
#include "base/strings.h"
#include "base/system.h"
#include "diagnose/families.h"
#include "loader/search.h"

// A program of no known framework is searched for OpenCV's build string only if it is small.
enum { SMALL_FILE = 8 << 20 };
#define PATIENCE 0.5

static void built_with(Client *client, Version cudnn, const char *basis)
{
    if (cudnn.parts) {
        client->cudnn = version_shorten(cudnn, 3);
        client->basis = basis;
        client->only_pinned = false;
    }
}

static Version opencv_build_in(Arena *arena, const char *path)
{
    static const char *const needles[] = {"cuDNN:  ", "cuDNN: "};
    double deadline = system_uptime() + PATIENCE;
    for (size_t i = 0; i < COUNT(needles); i++) {
        const char *rest = trimmed(arena, file_find(arena, path, needles[i], deadline));
        if (starts_with(rest, "YES (ver "))
            return version_parse(after(rest, "(ver "));
    }
    return (Version){0};
}

// The string is compiled into the core module, which may be a file of its own.
static void read_build_string(Arena *arena, Client *client, const Object *object)
{
    const char *holder = object->path;
    const char *folder = path_folder(arena, holder);
    EACH (char, name, object->dynamic.needed)
        if (starts_with(name, "libopencv_core") && file_exists(path_join(arena, folder, name)))
            holder = path_join(arena, folder, name);
    struct stat status;
    if (client->framework || (system_stat(holder, &status) && status.st_size < SMALL_FILE))
        built_with(client, opencv_build_in(arena, holder), "OpenCV's build information");
}

static void read_version_module(Arena *arena, Client *client)
{
    const char *path = path_join(arena, client->package->root, "paddle/version/__init__.py");
    const char *line =
        copy_until(arena, file_find(arena, path, "cudnn_version", NO_DEADLINE), "\n");
    built_with(client, version_parse(line ? strpbrk(line, "0123456789") : NULL),
               "its version module");
}

static void read_package(Arena *arena, Client *client, Version release)
{
    const Package *package = client->package;
    Requirement requirement = requirement_of(arena, package);
    client->cuda = requirement.cuda;
    if (package && package->manager == MANAGER_CONDA) {
        built_with(client, requirement.cudnn, "its conda metadata");
        return;
    }
    built_with(client, requirement.cudnn, "its wheel's metadata");
    client->only_pinned = requirement.cudnn.parts;
    client->pin = requirement.pinned ? requirement.cudnn : (Version){0};
    Build build = framework_build(client->framework, release);
    if (version_compare(build.cudnn, requirement.cudnn, 1) == 0) {
        built_with(client, build.cudnn, "the table of official builds");
        client->exact_minor = build.exact_minor;
        client->cuda = build.cuda.parts ? build.cuda : client->cuda;
    }
    if (package && client->framework && client->framework->record == BUILD_IN_MODULE)
        read_version_module(arena, client);
}

Client *client_of_package(Arena *keep, Arena *scratch, const Package *package)
{
    Client *client = NEW(keep, Client);
    client->package = package_copy(keep, package);
    client->framework = framework_of_package(package->name);
    bool conda_split = is_one_of(package->name, "tensorflow-base libtorch");
    client->label = format(keep, "%s %s", conda_split ? client->framework->name : package->name,
                           package->version);
    read_package(scratch, client, version_parse(package->version));
    return client;
}

static const Package *find_package(Arena *arena, const char *path, const Framework *framework)
{
    double deadline = system_uptime() + PATIENCE;
    if (framework) {
        // JAX's plugin comes in two wheels, and only the one without the file names cuDNN.
        const Package *owner = list_first(owners_of(arena, path, framework->packages, deadline));
        if (owner && ends_with(owner->name, "-pjrt"))
            EACH (Package, other, wheels_in(arena, owner->root, framework->packages, deadline))
                if (ends_with(other->name, "-plugin"))
                    return other;
        if (owner)
            return owner;
    }
    return list_first(owners_of(arena, path, "*", deadline));
}

static Client *client_without_package(Arena *keep, Arena *scratch, const char *path,
                                      const Framework *framework)
{
    Client *client = NEW(keep, Client);
    Version release = version_in_name(path);
    client->framework = framework;
    client->label = framework && release.parts > 1
                        ? format(keep, "%s %s", framework->name, release.text)
                        : copy(keep, path_name(path));
    read_package(scratch, client, release);
    return client;
}

// Its own links are better evidence of its CUDA than any table.
static void read_links(Client *client, const Object *object)
{
    EACH (char, name, object->dynamic.needed) {
        Version cuda = version_in_name(name);
        if (family_of(name) == CUDART && (!client->cuda.parts || client->cuda.major != cuda.major))
            client->cuda = version_shorten(cuda, cuda.major >= 11 ? 1 : 2);
    }
}

Client *client_of_file(Arena *keep, Arena *scratch, const char *path, Version declared)
{
    Arena mark = *scratch;
    const Framework *framework = framework_of_file(path);
    const Package *package = find_package(scratch, path, framework);
    Client *client = package && package->manager != MANAGER_DEB
                         ? client_of_package(keep, scratch, package)
                         : client_without_package(keep, scratch, path, framework);
    framework = client->framework = client->framework ? client->framework : framework;
    const Object *object = object_read(scratch, path, NULL);
    if (object)
        read_links(client, object);
    if (object && (framework ? framework->record == BUILD_IN_STRING : !client->cudnn.parts))
        read_build_string(scratch, client, object);
    built_with(client, declared, "CUDNNWATCH_BUILT_WITH");
    client->declared = declared.parts;
    if (scratch != keep)
        arena_rewind(scratch, mark);
    return client;
}

static bool needs_exact_minor(const Client *client)
{
    return client->exact_minor || client->cudnn.major < 7;
}

bool client_accepts(const Client *client, Version cudnn)
{
    Version refused = version_parse(client->framework ? client->framework->refused : NULL);
    if (refused.parts && cudnn.parts >= 3 && version_compare(cudnn, refused, 3) == 0)
        return false;
    int order = version_compare(cudnn, client->cudnn, 2);
    return version_compare(cudnn, client->cudnn, 1) == 0 &&
           (needs_exact_minor(client) ? order == 0 : order >= 0);
}

bool client_accepts_cuda(const Client *client, Version cuda)
{
    // Before CUDA 11 each minor had its own build of cuDNN.
    return version_compare(cuda, client->cuda, cuda.major >= 11 ? 1 : 2) == 0;
}

bool client_refuses(const Client *client)
{
    return client->declared || (client->framework && client->framework->refuses_older);
}

const char *client_needs(Arena *arena, const Client *client)
{
    Version least = version_shorten(client->cudnn, 2);
    if (least.parts < 2 || needs_exact_minor(client))
        return copy(arena, least.text);
    return format(arena, "%s or a newer %d.x", least.text, least.major);
}
