// rpm's databases.
#include "diagnose/system/rpm.h"
#include "base/file.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    const char *name = size > 0 && *data == 'S' ? "rpmdb.sqlite" : "Packages";
    rpm_owner(&arena, save(&arena, name, data, size), "/usr/local/lib/libcudnn.so.9", "*",
              NO_DEADLINE);
    arena_release(&arena);
    return 0;
}
