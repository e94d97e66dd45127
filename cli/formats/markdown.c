// The report for pasting into a bug report, so user and host names are masked.
#include "base/escape.h"
#include "base/strings.h"
#include "cli/formats/masks.h"
#include "cli/formats/writers.h"
#include "cli/report/content.h"
#include "cli/report/listing.h"

typedef struct Page {
    FILE *out;
    Arena *arena;
    Masks masks;
} Page;

static const char *shown(const Page *page, const char *string)
{
    return for_markdown(page->arena, mask_text(&page->masks, string));
}

static void write_lines(const Page *page, const char *lead, List lines)
{
    EACH (char, line, lines)
        fprintf(page->out, "- %s%s\n", lead, shown(page, line));
}

static void write_section(const Page *page, const Section *section)
{
    fprintf(page->out, "\n### %s\n\n", shown(page, section->title));
    if (section->rows.count)
        fputs("| library | version | file | remark |\n|---|---|---|---|\n", page->out);
    EACH (Row, row, section->rows)
        fprintf(page->out, "| %s | %s | %s | %s |\n", shown(page, row->family),
                shown(page, row->version), shown(page, row->path),
                shown(page, row->remark ? row->remark : ""));
    write_lines(page, "", section->lines);
}

static void write_finding(const Page *page, const Job *job, const JobFinding *entry)
{
    const Finding *finding = entry->finding;
    fprintf(page->out, "\n### %s: %s\n\n%s\n\n", severity_name(finding->severity),
            shown(page, finding->code),
            shown(page, format(page->arena, "Found: %s", finding->message)));
    const char *where = content_where(page->arena, job, entry->processes, false);
    if (where)
        fprintf(page->out, "- in: %s\n", shown(page, where));
    EACH (Evidence, evidence, finding->evidence)
        fprintf(page->out, "- %s: %s\n", shown(page, evidence->label), shown(page, evidence->text));
    if (finding->cause)
        fprintf(page->out, "- cause: %s\n", shown(page, finding->cause));
    if (finding->fix.text)
        fprintf(page->out, "- fix: %s\n", shown(page, finding->fix.text));
    // One indented line is a code block that nothing inside it can end.
    if (finding->fix.command)
        fprintf(page->out, "\nRun:\n\n    %s\n",
                for_terminal(page->arena, mask_command(&page->masks, finding->fix.command)));
}

static void write_changes(const Page *page, const Job *job)
{
    if (!job->has_baseline)
        return;
    fputs(job->changes.count ? "\n### Changed since the baseline\n\nThe likeliest to matter comes "
                               "first.\n\n| what | before | after |\n|---|---|---|\n"
                             : "\nNothing differs from the baseline.\n",
          page->out);
    EACH (Change, change, job->changes)
        fprintf(page->out, "| %s | %s | %s |\n", shown(page, change->what),
                shown(page, content_value(change->before)),
                shown(page, content_value(change->after)));
}

void write_markdown(FILE *out, Arena *arena, const Job *job)
{
    Page page = {out, arena, masks_of(arena, job)};
    fputs("## cudnnwatch " VERSION " report\n\n", out);
    write_lines(&page, "", content_closing(arena, job, job_findings(job)));
    write_lines(&page, "not seen: ", job->gaps);
    write_lines(&page, "gate failed: ", job->gate_failures);
    write_changes(&page, job);
    EACH (JobFinding, entry, job->findings)
        if (!content_verdict_says(entry->finding))
            write_finding(&page, job, entry);
    EACH (Section, section, listing_setup(arena, job))
        write_section(&page, section);
    EACH (Section, section, listing_sections(arena, job, (Listing){.whole = true}))
        write_section(&page, section);
}
