// The report for pasting into a bug report, so user and host names are masked.
#include "base/environment.h"
#include "base/escape.h"
#include "base/path.h"
#include "base/strings.h"
#include "cli/formats/writers.h"
#include "cli/report/content.h"
#include "diagnose/record/event.h"

typedef struct Page {
    FILE *out;
    Arena *arena;
    Map *masks; // from a name to what stands for it
} Page;

static void add_mask(Page *page, const char *name, const char *mask)
{
    // Shorter names are words too, and occur only in the places that are masked by position.
    if (!name || strlen(name) < 3)
        return;
    map_put(page->arena, &page->masks, name, mask);
    const char *first_label = copy_until(page->arena, name, ".");
    if (!same(first_label, name))
        add_mask(page, first_label, mask);
}

static bool is_alphanumeric(char character)
{
    return is_digit(character) || (lower(character) >= 'a' && lower(character) <= 'z');
}

// The length of the longest masked name at `at`, which may hold dots and hyphens, or 0.
static size_t masked_length(const Page *page, const char *at, const char **mask)
{
    char name[256];
    size_t found = 0;
    for (size_t length = 1; length < sizeof name && at[length - 1] && !strchr("/ ", at[length - 1]);
         length++) {
        if (is_alphanumeric(at[length]))
            continue;
        memcpy(name, at, length);
        name[length] = '\0';
        if (map_get(page->masks, name)) {
            *mask = map_get(page->masks, name);
            found = length;
        }
    }
    return found;
}

static const char *masked(const Page *page, const char *string)
{
    Text text = {.arena = page->arena};
    for (const char *at = string; *at;) {
        const char *mask = "USER";
        size_t length = 0;
        if (at - string >= 6 && strncmp(at - 6, "/home/", 6) == 0)
            length = strcspn(at, "/ :'\"");
        else if (at == string || !is_alphanumeric(at[-1]))
            length = masked_length(page, at, &mask);
        if (length)
            text_add(&text, mask);
        else
            text_add_span(&text, at, 1);
        at += length ? length : 1;
    }
    return text_string(&text);
}

static const char *shown(const Page *page, const char *string)
{
    return for_markdown(page->arena, masked(page, string));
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
                shown(page, row->version), shown(page, row->path), shown(page, row->remark));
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
                for_terminal(page->arena, masked(page, finding->fix.command)));
}

void write_markdown(FILE *out, Arena *arena, const Job *job)
{
    Page page = {out, arena, NULL};
    add_mask(&page, env_nonempty(environ, "USER"), "USER");
    add_mask(&page, env_nonempty(environ, "LOGNAME"), "USER");
    add_mask(&page, env_nonempty(environ, "HOME") ? path_name(env_nonempty(environ, "HOME")) : NULL,
             "USER");
    add_mask(&page, host_name(arena), "HOST");
    EACH (char, user, job->users)
        add_mask(&page, user, "USER");
    EACH (JobProcess, process, job->processes)
        add_mask(&page, process->host, "HOST");

    fputs("## cudnnwatch " VERSION " report\n\n", out);
    write_lines(&page, "", content_closing(arena, job));
    write_lines(&page, "not seen: ", job->gaps);
    write_lines(&page, "gate failed: ", job->gate_failures);
    EACH (JobFinding, entry, job->findings)
        write_finding(&page, job, entry);
    EACH (Section, section, content_sections(arena, job, false))
        write_section(&page, section);
}
