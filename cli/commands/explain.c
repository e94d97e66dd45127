// `cudnnwatch explain`: says what a finding means.
#include "base/strings.h"
#include "cli/commands/command.h"
#include "cli/support/status.h"
#include "diagnose/diagnose.h"

#include <stdio.h>

static void print_wrapped(Arena *arena, const char *lead, const char *text, size_t width)
{
    size_t column = 0;
    EACH (char, word, split(arena, format(arena, "%s%s", lead, text), " ")) {
        bool fits = column + 1 + strlen(word) <= width;
        printf("%s%s", !column ? "" : fits ? " " : "\n", word);
        column = (column && fits ? column + 1 : 0) + strlen(word);
    }
    putchar('\n');
}

static void explain(Arena *arena, const Rule *rule, bool markdown)
{
    const Explanation *explanation = explanation_of(rule);
    size_t width = markdown ? 100 : 80;
    printf(markdown ? "\n## %s\n\n" : "%s\n\n", rule->code);
    print_wrapped(arena, "", format(arena, "%s %s", explanation->summary, explanation->meaning),
                  width);
    print_wrapped(arena, markdown ? "\n**Severity:** " : "\nSeverity: ",
                  format(arena, "%s.", explanation->severity), width);
    print_wrapped(arena, markdown ? "\n**Cure:** " : "\nCure: ", explanation->cure, width);
    if (explanation->messages)
        puts("\nIt can lie behind these messages:\n");
    EACH (char, message, split(arena, explanation->messages, "\n"))
        printf("    %s\n", message);
}

static int run(Arena *arena, const Options *options)
{
    bool markdown = options->output.format->write == write_markdown;
    if (!markdown && options->output.format->write != write_text)
        fail("explain writes text or markdown");
    const char *named = trimmed(arena, options->operands[0]);
    // Pasted from a report, it comes as error[code].
    named = contains(named, "[") ? copy_until(arena, after(named, "["), "]") : named;
    if (named && !rule_named(named))
        fail_unknown(arena, "code", named, all_codes(arena));
    const Rule *rule;
    for (size_t i = 0; (rule = rule_at(i)); i++) {
        if (named ? rule == rule_named(named) : markdown)
            explain(arena, rule, markdown);
        else if (!named)
            printf("%-20s %s\n", rule->code, explanation_of(rule)->summary);
    }
    return EXIT_WELL;
}

const Command explain_command = {
    .syntax.name = "explain",
    .syntax.usage =
        "cudnnwatch explain [--format text|markdown] [CODE]\n"
        "Says what a finding means, and its usual cures. Without a code, lists them all.\n",
    .syntax.examples = "  cudnnwatch explain\n"
                       "  cudnnwatch explain cudnn-mismatch\n",
    .syntax.most = 1,
    .run = run,
};
