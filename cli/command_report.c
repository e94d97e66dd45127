#include "base/file.h"
#include "cli/commands.h"
#include "cli/logs.h"
#include "cli/output.h"
#include "cli/status.h"
#include "cli/verdict.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

int command_report(Arena *arena, const Options *options)
{
    Job job = {.arena = arena, .settings = &options->settings};
    for (char **path = options->operands; *path; path++) {
        if (access(*path, R_OK) != 0)
            fail("can't read %s: %s", *path, strerror(errno));
        if (file_is_folder(*path))
            logs_read(&job, *path, "");
        else
            log_read(&job, *path);
    }
    verdict_conclude(&job, &options->gate);
    if (!output_report(&job, options, stdout))
        return EXIT_OWN_FAILURE;
    return job.gate_failures.count ? EXIT_FAULT : EXIT_WELL;
}
