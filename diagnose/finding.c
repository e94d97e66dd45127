#include "diagnose/finding.h"

#include "base/escape.h"
#include "base/json_write.h"
#include "base/strings.h"

static const char *const severities[] = {"note", "warning", "error"};

const char *severity_name(Severity severity)
{
    return severities[severity];
}

const char *finding_key(Arena *arena, const Finding *finding)
{
    const char *file = list_first(finding->files);
    return format(arena, "%s %s", finding->code, file ? file : "");
}

int finding_compare(const void *a, const void *b)
{
    const Finding *first = a;
    const Finding *second = b;
    // A driver that is missing is only a warning, yet it belongs above the error that it causes.
    int graver = (second->severity != NOTE) - (first->severity != NOTE);
    return graver ? graver : (int)code_of(first->code) - (int)code_of(second->code);
}

const Finding *finding_explaining_idle(List findings)
{
    EACH (Finding, finding, findings) {
        Code code = code_of(finding->code);
        if (code == DRIVER_MISSING || code == NO_DEVICE ||
            (finding->severity == ERROR && code < SMOKE_FAILED))
            return finding;
    }
    return NULL;
}

void finding_write(Text *text, const Finding *finding)
{
    json_string(text, "code", finding->code);
    json_string(text, "severity", severity_name(finding->severity));
    json_string(text, "message", finding->message);
    json_strings(text, "files", finding->files);
    json_string(text, "cause", finding->cause);
    json_open(text, "fix", '{');
    json_string(text, "text", finding->fix ? finding->fix : "");
    json_string(text, "command", finding->command);
    json_close(text, '}');
    json_open(text, "evidence", '[');
    EACH (Evidence, evidence, finding->evidence) {
        json_open(text, NULL, '{');
        json_string(text, "label", evidence->label);
        json_string(text, "text", evidence->text);
        json_close(text, '}');
    }
    json_close(text, ']');
}

Finding *finding_read(Arena *arena, const Json *json)
{
    int severity = keyword_index(json_get_string(json, "severity"), severities, COUNT(severities));
    const Json *fix = json_member(json, "fix");
    Finding finding = {
        .code = copy(arena, json_get_string(json, "code")),
        .severity = severity < 0 ? NOTE : (Severity)severity,
        .message = copy(arena, json_get_string(json, "message")),
        .files = json_get_strings(arena, json, "files"),
        .tolerable = json_get_boolean(json, "tolerable"),
        .cause = copy(arena, json_get_string(json, "cause")),
        .fix = copy(arena, json_get_string(fix, "text")),
        .command = copy(arena, json_get_string(fix, "command")),
    };
    const Json *lines = json_member(json, "evidence");
    if (lines)
        EACH (Json, line, lines->children) {
            Evidence evidence = {copy(arena, json_get_string(line, "label")),
                                 copy(arena, json_get_string(line, "text"))};
            if (evidence.label && evidence.text)
                list_add(arena, &finding.evidence, arena_clone(arena, &evidence, sizeof evidence));
        }
    if (!finding.code || !finding.message || severity < 0)
        return NULL;
    return arena_clone(arena, &finding, sizeof finding);
}

const char *finding_headline(Arena *arena, const Finding *finding, bool colour)
{
    static const char *const colours[] = {"\033[1;36m", "\033[1;33m", "\033[1;31m"};
    return format(arena, "%s%s[%s]%s: %s", colour ? colours[finding->severity] : "",
                  severity_name(finding->severity), for_terminal(arena, finding->code),
                  colour ? "\033[0m" : "", for_terminal(arena, finding->message));
}

static void add_detail(Arena *arena, List *lines, const char *label, const char *text)
{
    if (text && *text)
        list_add(arena, lines, for_terminal(arena, format(arena, "  %-7s %s", label, text)));
}

List finding_details(Arena *arena, const Finding *finding)
{
    List lines = {0};
    EACH (Evidence, evidence, finding->evidence)
        add_detail(arena, &lines, evidence->label, evidence->text);
    add_detail(arena, &lines, "cause", finding->cause);
    add_detail(arena, &lines, finding->command ? "help" : "fix", finding->fix);
    add_detail(arena, &lines, "fix", finding->command);
    return lines;
}
