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
            uv |= wheel_is_from(arena, wheel, "uv");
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

Version driver_version(const Process *process)
{
    const Load *driver = process_first_load(process, DRIVER);
    return driver && driver->library->version.parts ? driver->library->version
                                                    : process_machine(process)->kernel_module;
}
