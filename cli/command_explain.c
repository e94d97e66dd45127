#include "base/strings.h"
#include "cli/commands.h"
#include "cli/explanations.h"
#include "cli/status.h"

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

static void explain(Arena *arena, Code code, bool markdown)
{
    const Explanation *explanation = &explanations[code];
    size_t width = markdown ? 100 : 80;
    printf(markdown ? "\n## %s\n\n" : "%s\n\n", code_name(code));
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

int command_explain(Arena *arena, const Options *options)
{
    bool markdown = options->format == FORMAT_MARKDOWN;
    if (!markdown && options->format != FORMAT_TEXT)
        fail("explain writes text or markdown");
    const char *named = trimmed(arena, options->operands[0]);
    // Pasted from a report, it comes as error[code].
    named = contains(named, "[") ? copy_until(arena, after(named, "["), "]") : named;
    if (named && code_of(named) == CODE_COUNT)
        fail_unknown(arena, "code", named, code_names(arena));
    for (Code code = 0; code < CODE_COUNT; code++) {
        if (named ? code == code_of(named) : markdown)
            explain(arena, code, markdown);
        else if (!named)
            printf("%-20s %s\n", code_name(code), explanations[code].summary);
    }
    return EXIT_WELL;
}
