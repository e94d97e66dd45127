// Finds an environment's package manager, and plans installing with it.
#include "diagnose/fixes/install.h"

#include "base/path.h"
#include "base/strings.h"

static const char *python_of_site(const Process *process, const char *prefix)
{
    const char *python = path_join(process->scratch, prefix, "bin/python");
    if (file_exists(python))
        return python;
    bool is_python = process->launcher && starts_with(path_name(process->launcher), "python");
    return is_python ? process->launcher : "python";
}

static Installer wheel_installer(const Process *process, const char *site)
{
    Arena *arena = process->scratch;
    const char *prefix = path_folder(arena, path_folder(arena, path_folder(arena, site)));
    const char *venv = file_head(arena, path_join(arena, prefix, "pyvenv.cfg"), 4096, NULL);
    bool uv = starts_with(venv, "uv =") || contains(venv, "\nuv =");
    EACH (Package, wheel, wheels_in(arena, site, "*", process->files->deadline))
        if (framework_of_package(wheel->name) || starts_with(wheel->name, CUDNN->wheel))
            uv |= starts_with(
                file_head(arena, path_join(arena, wheel->record, "INSTALLER"), 8, NULL), "uv");
    return (Installer){uv ? TOOL_UV : TOOL_PIP, python_of_site(process, prefix)};
}

static Installer installer_of(const Process *process, const Package *home)
{
    Arena *arena = process->scratch;
    if (home->manager == MANAGER_WHEEL)
        return wheel_installer(process, home->root);
    if (home->manager == MANAGER_DEB)
        return (Installer){TOOL_APT, NULL};
    const char *history =
        file_head(arena, path_join(arena, home->root, "conda-meta/history"), 512, NULL);
    return (Installer){contains(history, "micromamba") ? TOOL_MICROMAMBA : TOOL_CONDA, home->root};
}

PackageChange package_change(const Process *process, const Package *home, PackageAction action,
                             const char *spec)
{
    return (PackageChange){installer_of(process, home), action, list_of(process->scratch, spec)};
}

Fix fix_reinstall(const Process *process, const Package *package)
{
    Arena *arena = process->scratch;
    if (!package)
        return (Fix){0};
    const char *spec = package->manager == MANAGER_WHEEL
                           ? format(arena, "%s==%s", package->name, package->version)
                           : package->name;
    Fix fix = fix_saying(arena, "reinstall %s", package->name);
    fix_add_packages(arena, &fix, package_change(process, package, PACKAGES_REINSTALL, spec));
    return fix;
}

Version cuda_of_user(const Process *process, const CudaUser *user)
{
    const Load *cudart = process_first_load(process, CUDART);
    return user->cuda.parts || !cudart ? user->cuda : cudart->library->version;
}

// None unless there is a wheel for each name. From CUDA 13 most of them go by other names.
static List wheels_for(Arena *arena, List names, Version cuda)
{
    List wheels = {0};
    EACH (char, name, names) {
        const Family *family = family_of(name);
        int major = version_in_name(name).major;
        if (!family || !family->wheel || !major || (family == CUDNN && major < 8) ||
            (cuda.major != 11 && cuda.major != 12))
            return (List){0};
        list_add_string(arena, &wheels,
                        format(arena, "%s-cu%d%s", family->wheel, cuda.major,
                               family == CUDNN ? format(arena, "==%d.*", major) : ""));
    }
    return wheels;
}

Fix fix_install_libraries(const Process *process, const CudaUser *user, List names)
{
    Arena *arena = process->scratch;
    Version cuda = cuda_of_user(process, user);
    EACH (char, name, names)
        if (!cuda.parts && family_of(name) == CUDART)
            cuda = version_in_name(name);
    List wheels = wheels_for(arena, names, cuda);
    const Package *home = user->package;
    if (!wheels.count || !home || home->manager != MANAGER_WHEEL)
        return fix_saying(arena, "install the %s%s%spackage%s with %s, where the loader looks",
                          cuda.parts ? "CUDA " : "", cuda.text, cuda.parts ? " " : "",
                          names.count > 1 ? "s" : "", join_as_prose(arena, names, 6));
    const char *them = names.count > 1 ? "them" : "it";
    Fix fix = fix_saying(
        arena, "install %s; if the loader then misses %s, the next run says how to reach %s", them,
        them, them);
    fix_add_packages(arena, &fix,
                     (PackageChange){installer_of(process, home), PACKAGES_INSTALL, wheels});
    return fix;
}
