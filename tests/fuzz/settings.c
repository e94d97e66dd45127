// Settings, and the other short texts that come from outside: dlerror's, and file names.
#include "diagnose/settings.h"
#include "diagnose/failures.h"
#include "fuzz.h"

#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    const char *text = copy_span(&arena, (const char *)data, size);
    char **own = environ;
    environ = (char **)split(&arena, text, "\n").items;
    Settings settings = settings_read(&arena);
    environ = own;
    if (settings.level > LEVEL_DEBUG || settings.smoke > SMOKE_OFF || settings.rank < -1)
        abort();
    failure_concerns_cuda(&arena, text, text);
    framework_of_file(text);
    version_in_name(text);
    arena_release(&arena);
    return 0;
}
