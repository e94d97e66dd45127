// The report for a terminal.
#include "base/escape.h"
#include "base/strings.h"
#include "cli/formats/writers.h"
#include "cli/report/content.h"
#include "diagnose/rules/job_rules.h"

#include <unistd.h>

static void write_section(FILE *out, Arena *arena, const Section *section)
{
    fprintf(out, "%s\n", for_terminal(arena, section->title));
    EACH (Row, row, section->rows)
        fprintf(out, "  %s\n",
                for_terminal(arena, format(arena, "%-10s %-9s %s  (%s)", row->family, row->version,
                                           row->path, row->remark)));
    EACH (char, line, section->lines)
        fprintf(out, "  %s\n", for_terminal(arena, line));
    fputc('\n', out);
}

static void write_finding(FILE *out, Arena *arena, const Job *job, const JobFinding *entry)
{
    bool colour = job->settings->colour && isatty(fileno(out));
    fprintf(out, "%s\n", finding_headline(arena, entry->finding, colour));
    const char *where = content_where(arena, job, entry->processes, true);
    if (where)
        fprintf(out, "  in      %s\n", for_terminal(arena, where));
    EACH (char, line, finding_details(arena, entry->finding))
        fprintf(out, "%s\n", line);
    fputc('\n', out);
}

static void write_lines(FILE *out, Arena *arena, const char *lead, List lines)
{
    EACH (char, line, lines)
        fprintf(out, "cudnnwatch: %s%s\n", lead, for_terminal(arena, line));
}

void write_text(FILE *out, Arena *arena, const Job *job)
{
    // After a command's own output, say where the report begins.
    if (job->one_host && (job->libraries.count || job->findings.count > 1))
        fputs("\n--- cudnnwatch report ---\n", out);
    EACH (Section, section, content_sections(arena, job, true))
        write_section(out, arena, section);
    EACH (JobFinding, entry, job->findings)
        // The closing line says the same.
        if (entry->finding->severity != NOTE || !same(entry->finding->code, gpu_not_used_rule.code))
            write_finding(out, arena, job, entry);
    write_lines(out, arena, "", job->gaps);
    write_lines(out, arena, "", content_closing(arena, job));
    write_lines(out, arena, "gate failed: ", job->gate_failures);
    if (job->gated && !job->gate_failures.count)
        fputs("cudnnwatch: gate passed\n", out);
}
