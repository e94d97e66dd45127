// Tells a build without CUDA by the files beside it, and by its package's name.
#include "diagnose/system/builds.h"

#include "base/file.h"
#include "base/path.h"
#include "base/strings.h"
#include "base/system.h"

#define PATIENCE 0.5

const CpuBuild *cpu_build_of(Arena *keep, Arena *scratch, const Framework *framework,
                             const char *path)
{
    const GpuBuild *build = &framework->gpu_build;
    double deadline = system_uptime() + PATIENCE;
    List signs = {0};
    path = path_real(scratch, path);
    folder_glob_all(scratch, &signs, path_folder(scratch, path), build->signs, NO_DEADLINE);
    if (signs.count && !build->cpu_wheel)
        return NULL;
    List owners = owners_of(scratch, path, framework->packages, BY_NAME, deadline);
    Clash clash = clash_among(scratch, owners, path);
    const Package *package = clash.winner ? clash.winner : list_first(owners);
    bool is_certain = clash.winner || owners.count == 1;
    bool named_so =
        is_certain && package->manager == MANAGER_WHEEL && same(package->name, build->cpu_wheel);
    if (!named_so && (signs.count || !build->signs))
        return NULL;
    CpuBuild found = {framework,
                      copy(keep, path),
                      package_copy(keep, package),
                      {package_copy(keep, clash.winner), package_copy(keep, clash.loser)}};
    return CLONE(keep, found);
}
