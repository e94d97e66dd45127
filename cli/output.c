#include "cli/output.h"

#include "base/file.h"
#include "base/path.h"
#include "base/strings.h"
#include "cli/status.h"

#include <errno.h>
#include <unistd.h>

static bool is_to_file(const Options *options)
{
    return options->output && !same(options->output, "-");
}

void output_check(const Options *options)
{
    Arena arena = {0};
    const char *path = options->output;
    if (!is_to_file(options))
        return;
    if (file_is_folder(path))
        fail("--output %s: that is a folder", path);
    if (access(file_exists(path) ? path : path_folder(&arena, path), W_OK) != 0)
        fail("can't write %s: %s", path, strerror(errno));
    arena_release(&arena);
}

bool output_report(const Job *job, const Options *options, FILE *usual)
{
    static void (*const writers[])(FILE *, Arena *, const Job *) = {
        [FORMAT_TEXT] = write_text,         [FORMAT_JSON] = write_json,
        [FORMAT_MARKDOWN] = write_markdown, [FORMAT_JUNIT] = write_junit,
        [FORMAT_GITHUB] = write_github,
    };
    FILE *out = is_to_file(options) ? fopen(options->output, "we")
                : options->output   ? stdout
                                    : usual;
    Arena scratch = {0};
    if (out)
        writers[options->format](out, &scratch, job);
    arena_release(&scratch);
    bool written = out && fflush(out) == 0 && !ferror(out);
    if (out && is_to_file(options))
        written &= fclose(out) == 0;
    if (!written)
        complain("can't write the report to %s: %s",
                 options->output ? options->output : "its stream", strerror(errno));
    // Logs in a temporary folder are gone, so this is the only copy.
    if (!written && is_to_file(options))
        write_text(stderr, job->arena, job);
    return written;
}
