// Workflow commands, which GitHub Actions shows as annotations.
#include "base/escape.h"
#include "base/strings.h"
#include "cli/outline.h"
#include "cli/output.h"

static void annotate(FILE *out, Arena *arena, const char *kind, const char *title,
                     const char *message, List more)
{
    fprintf(out, "::%s title=%s::%s", kind, title, for_annotation(arena, message));
    EACH (char, line, more)
        fprintf(out, "%%0A%s", for_annotation(arena, line));
    fputc('\n', out);
}

void write_github(FILE *out, Arena *arena, const Job *job)
{
    EACH (Shared, shared, job->findings) {
        const Finding *finding = shared->finding;
        // A title has escapes of its own, so a code from an unknown release stays out of it.
        Code code = code_of(finding->code);
        List lines = finding_details(arena, finding);
        const char *where = outline_where(arena, job, shared->members, true);
        if (where)
            list_add(arena, &lines, format(arena, "  in      %s", where));
        annotate(out, arena,
                 finding->severity == NOTE ? "notice" : severity_name(finding->severity),
                 code < CODE_COUNT ? code_name(code) : "cudnnwatch", finding->message, lines);
    }
    EACH (char, gap, job->gaps)
        annotate(out, arena, "warning", "cudnnwatch", gap, (List){0});
    EACH (char, line, outline_closing(arena, job))
        annotate(out, arena, "notice", "cudnnwatch", line, (List){0});
    EACH (char, line, job->gate_failures)
        annotate(out, arena, "error", "cudnnwatch gate", line, (List){0});
}
