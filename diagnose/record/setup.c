// Reads a machine's setup, and writes and reads its event.
#include "diagnose/record/setup.h"

#include "base/file.h"
#include "base/json_write.h"
#include "base/strings.h"
#include "diagnose/record/event.h"
#include "diagnose/system/machine.h"

#include <gnu/libc-version.h>
#include <sys/utsname.h>

Setup setup_here(Arena *arena)
{
    const char *name = after(file_head(arena, "/etc/os-release", 4096, NULL), "PRETTY_NAME=");
    Version module = machine_kernel_module(arena);
    struct utsname names;
    return (Setup){
        .system = name ? copy_until(arena, name + (*name == '"'), "\"\n") : NULL,
        .kernel = uname(&names) == 0 ? format(arena, "%s %s", names.release, names.machine) : NULL,
        .glibc = gnu_get_libc_version(),
        .kernel_module = module.parts ? copy(arena, module.text) : NULL,
        .gpu_model = machine_gpu_model(arena),
    };
}

Text setup_event(Arena *arena, int pid, const Setup *setup)
{
    Text line = event_begin(arena, "setup", pid);
    json_string(&line, "system", setup->system);
    json_string(&line, "kernel", setup->kernel);
    json_string(&line, "glibc", setup->glibc);
    json_string(&line, "kernel_module", setup->kernel_module);
    json_string(&line, "gpu_model", setup->gpu_model);
    if (!setup->has_packages)
        return line;
    json_open(&line, "packages", '[');
    EACH (PackageRecord, package, setup->packages) {
        json_open(&line, NULL, '{');
        json_string(&line, "name", package->name);
        json_string(&line, "version", package->version);
        json_close(&line, '}');
    }
    json_close(&line, ']');
    return line;
}

Setup setup_read(Arena *arena, const Json *event)
{
    const Json *packages = json_member(event, "packages");
    Setup setup = {json_copy_string(arena, event, "system"),
                   json_copy_string(arena, event, "kernel"),
                   json_copy_string(arena, event, "glibc"),
                   json_copy_string(arena, event, "kernel_module"),
                   json_copy_string(arena, event, "gpu_model"),
                   packages && packages->kind == JSON_ARRAY};
    if (setup.has_packages)
        EACH (Json, member, packages->children) {
            PackageRecord package = {json_copy_string(arena, member, "name"),
                                     json_copy_string(arena, member, "version")};
            if (package.name && package.version)
                list_add(arena, &setup.packages, CLONE(arena, package));
        }
    return setup;
}
