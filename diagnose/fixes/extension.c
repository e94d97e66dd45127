// Chooses between the extension's matching release, the resolver's choice, and compiling it again.
#include "diagnose/fixes/extension.h"

#include "base/path.h"
#include "base/strings.h"
#include "diagnose/fixes/swap_wheel.h"
#include "diagnose/system/marker.h"

// An extension from the default index fits only the framework's build from there.
static bool is_as_on_index(const Process *process, const CudaUser *host)
{
    for (const Offer *offer = host->framework->offers.wheels; offer && offer->wheel; offer++)
        if (offer_includes(offer, version_parse(host->package->version)))
            return !process_machine(process)->jetson &&
                   (host->cuda.parts ? host->cuda.major == offer->cuda
                                     : !contains(host->package->version, "+"));
    return false;
}

static Fix with_pip(const Process *process, const Package *extension, const CudaUser *host)
{
    Arena *arena = process->scratch;
    Version release = version_parse(host->package->version);
    if (is_one_of(extension->name, host->framework->compiled_here)) {
        Fix again = fix_saying(arena, "have pip build it again, for %s", host->label);
        fix_add_package(
            process, &again, extension, PACKAGES_REBUILD,
            format(arena, "%s==%s", extension->name, copy_until(arena, extension->version, "+")));
        return again;
    }
    const char *companion =
        companion_spec(arena, host->framework, extension->name, release, next_minor(release));
    if (!is_as_on_index(process, host) ||
        !(companion || wheel_refuses(arena, extension, host->package->name, release)))
        return (Fix){0};
    Fix fix = fix_saying(arena, "install its release for %s", host->label);
    if (companion)
        fix_add_package(process, &fix, extension, PACKAGES_REMOVE, extension->name);
    // Naming the framework keeps it as it is.
    List specs = list_of(arena, companion ? companion : extension->name);
    list_add(arena, &specs, format(arena, "%s==%s", host->package->name, release.text));
    fix_add_packages(arena, &fix, package_change(process, extension, PACKAGES_INSTALL, specs));
    return fix;
}

Fix fix_match_extension(const Process *process, const CudaUser *extension, const Object *host)
{
    const CudaUser *framework = cache_user_at_fault(process->files, host);
    bool are_wheels = extension->package && extension->package->manager == MANAGER_WHEEL &&
                      framework->package && framework->package->manager == MANAGER_WHEEL;
    Fix fix = are_wheels ? with_pip(process, extension->package, framework) : (Fix){0};
    return fix.text
               ? fix
               : fix_saying(process->scratch,
                            "install the build of it that was made for %s%s%s, from its makers "
                            "or from the index that the framework came from; or compile it here, "
                            "with pip's --no-build-isolation and --no-cache-dir",
                            framework->label, framework->cuda.parts ? " and CUDA " : "",
                            framework->cuda.text);
}
