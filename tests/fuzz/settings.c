// Settings, and the other short texts that come from outside: dlerror's, and file names.
#include "diagnose/record/settings.h"
#include "diagnose/diagnose.h"
#include "diagnose/process/failed_load.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    const char *text = copy_span(&arena, (const char *)data, size);
    Settings settings =
        settings_read(&arena, (Environment)split(&arena, text, "\n").items, code_named);
    if (settings.level > LEVEL_DEBUG || settings.smoke > SMOKE_OFF || settings.rank.number < -1)
        abort();
    failure_concerns_cuda(&arena, text, text);
    framework_of_file(text);
    version_in_name(text);
    arena_release(&arena);
    return 0;
}
