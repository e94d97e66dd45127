// Writes, reads and copies the name, version and manager of a package.
#include "diagnose/record/package_record.h"

#include "base/json_write.h"
#include "base/strings.h"

void package_record_write(Text *text, PackageRecord package)
{
    if (!package.name) {
        json_literal(text, "package", "null");
        return;
    }
    json_open(text, "package", '{');
    json_string(text, "name", package.name);
    json_string(text, "version", package.version);
    json_string(text, "manager", package.manager);
    json_close(text, '}');
}

PackageRecord package_record_read(Arena *arena, const Json *json)
{
    const Json *package = json_member(json, "package");
    return (PackageRecord){json_copy_string(arena, package, "name"),
                           json_copy_string(arena, package, "version"),
                           json_copy_string(arena, package, "manager")};
}

PackageRecord package_record_copy(Arena *arena, PackageRecord package)
{
    return (PackageRecord){copy(arena, package.name), copy(arena, package.version),
                           copy(arena, package.manager)};
}

const char *package_record_label(Arena *arena, PackageRecord package)
{
    return package.version ? format(arena, "%s %s", package.name, package.version) : package.name;
}
