// `cudnnwatch explain`: says what a finding means, or which can lie behind a message.
#include "base/strings.h"
#include "cli/commands/command.h"
#include "cli/support/resemblance.h"
#include "cli/support/status.h"
#include "diagnose/cuda/frameworks.h"
#include "diagnose/diagnose.h"

#include <stdio.h>

enum { WIDTH = 80, MARKDOWN_WIDTH = 100, LONGEST_TEXT = 1 << 20, LONGEST_CODE = 40 };

// Scores are in per cent of a known message.
enum { LEAST_SCORE = 60, LEAST_HARMLESS_SCORE = 90, MARGIN = 15, NAMED = 200 };

// People take these for the fault.
static const struct {
    const char *message, *reason;
} harmless[] = {
    {"Unable to register cuDNN factory",
     "TensorFlow prints it at import, also when the GPU works."},
    {"Could not find TensorRT", "TensorFlow needs TensorRT only to convert models for it."},
    {"successful NUMA node read from SysFS had negative value", "TensorFlow then takes node 0."},
    {"Plan failed with a cudnnException",
     "PyTorch 2.3 warns of a plan that it then replaces with another."},
    {"reported by cuDNN does not match with the version reported by CUDART",
     "OpenCV warns of this, but one cuDNN serves every minor of a CUDA."},
};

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
    size_t width = markdown ? MARKDOWN_WIDTH : WIDTH;
    printf(markdown ? "\n## %s\n\n" : "%s\n\n", rule->code);
    print_wrapped(arena, "", format(arena, "%s %s", explanation->summary, explanation->meaning),
                  width);
    print_wrapped(arena, markdown ? "\n**Severity:** " : "\nSeverity: ",
                  format(arena, "%s.", explanation->severity), width);
    print_wrapped(arena, markdown ? "\n**Cure:** " : "\nCure: ", explanation->cure, width);
    puts("\nFor example:\n");
    EACH (char, line, split(arena, explanation->example, "\n"))
        printf("    %s\n", line);
    if (explanation->messages)
        puts("\nIt can lie behind these messages:\n");
    EACH (char, message, split(arena, explanation->messages, "\n"))
        printf("    %s\n", message);
}

typedef struct Match {
    const Rule *rule;
    int score;
} Match;

static int best_score(Arena *arena, Phrases text, const char *messages)
{
    int best = 0;
    EACH (char, message, split(arena, messages, "\n")) {
        int score = resemblance(arena, text, message);
        best = score > best ? score : best;
    }
    return best;
}

static int compare_matches(const void *a, const void *b)
{
    return ((const Match *)b)->score - ((const Match *)a)->score;
}

// The loader's messages are the same for any library.
static bool names_only_other_libraries(Arena *arena, const char *text)
{
    bool names_any = false;
    EACH (char, word, split(arena, text, " \t\r\n:,'`\"{}()")) {
        if (family_or_driver_extra(word) || (*stem_of(word).text && framework_of_file(word)))
            return false;
        names_any |= *stem_of(word).text != '\0';
    }
    return names_any && contains(text, "cannot open shared object file");
}

// A finding that the text names, as a report does, leaves no room for guesses.
static List rules_behind(Arena *arena, const char *text, Phrases phrases)
{
    List matches = {0};
    bool is_of_others = names_only_other_libraries(arena, text);
    const Rule *rule;
    for (size_t i = 0; (rule = rule_at(i)); i++) {
        bool is_named = strcasestr(text, format(arena, "[%s]", rule->code));
        const char *messages = explanation_of(rule)->messages;
        bool is_ruled_out = is_of_others && contains(messages, "cannot open shared object file");
        int score = is_named ? NAMED : is_ruled_out ? 0 : best_score(arena, phrases, messages);
        list_add(arena, &matches, CLONE(arena, ((Match){rule, score})));
    }
    list_sort(arena, matches, compare_matches);
    const Match *best = list_first(matches);
    List rules = {0};
    EACH (Match, match, matches)
        if (match->score >= LEAST_SCORE && match->score >= best->score - MARGIN)
            list_add(arena, &rules, match->rule);
    return rules;
}

static void explain_message(Arena *arena, const char *text, bool markdown)
{
    Phrases phrases = phrases_of(arena, text);
    List rules = rules_behind(arena, text, phrases);
    bool is_harmless = false;
    for (size_t i = 0; i < COUNT(harmless); i++)
        if (resemblance(arena, phrases, harmless[i].message) >= LEAST_HARMLESS_SCORE) {
            print_wrapped(arena, format(arena, "\"%s\" is no fault: ", harmless[i].message),
                          harmless[i].reason, WIDTH);
            is_harmless = true;
        }
    if (!rules.count && !is_harmless && !strpbrk(text, " \n:ABCDEFGHIJKLMNOPQRSTUVWXYZ") &&
        strlen(text) < LONGEST_CODE)
        fail_unknown(arena, "code", text, all_codes(arena));
    if (!rules.count && !is_harmless)
        fail("that message is not one that is known; run the job as `cudnnwatch COMMAND` to see "
             "its cause");
    List codes = {0};
    EACH (Rule, rule, rules) {
        if (!markdown && (codes.count || is_harmless))
            puts("\n---");
        explain(arena, rule, markdown);
        list_add(arena, &codes, rule->code);
    }
    if (codes.count > 1)
        print_wrapped(arena, "\n",
                      format(arena,
                             "That message can have %zu causes: %s. Run the job as `cudnnwatch "
                             "COMMAND` to see which it is.",
                             codes.count, join_as_prose(arena, codes, codes.count)),
                      WIDTH);
}

static const char *pasted_text(Arena *arena, char **operands)
{
    List words = {0};
    for (char **word = operands; *word; word++)
        list_add(arena, &words, *word);
    if (words.count > 1 || !same(*operands, "-"))
        return trimmed(arena, join(arena, words, " "));
    char *text = arena_alloc(arena, LONGEST_TEXT + 2);
    size_t length = fread(text, 1, LONGEST_TEXT + 1, stdin);
    if (length > LONGEST_TEXT)
        fail("explain reads at most 1 MiB; give it the end of the log, as with `tail`");
    for (char *zero = text; (zero = memchr(zero, '\0', length - (size_t)(zero - text)));)
        *zero = ' ';
    return trimmed(arena, text);
}

static const Rule *rule_spelt(Arena *arena, const char *text)
{
    char *code = copy(arena, text);
    for (char *underscore = code; underscore && (underscore = strchr(underscore, '_'));)
        *underscore = '-';
    return rule_named(code);
}

static int run(Arena *arena, const Options *options)
{
    bool markdown = options->output.format->write == write_markdown;
    if (!markdown && options->output.format->write != write_text)
        fail("explain writes text or markdown");
    const char *text = *options->operands ? pasted_text(arena, options->operands) : NULL;
    const Rule *rule;
    if (text && !*text)
        fail("explain was given an empty message; a program's errors need `2>&1` to reach a pipe");
    if (text && (rule = rule_spelt(arena, text)))
        explain(arena, rule, markdown);
    else if (text)
        explain_message(arena, text, markdown);
    for (size_t i = 0; !text && (rule = rule_at(i)); i++) {
        if (markdown)
            explain(arena, rule, true);
        else
            printf("%-20s %s\n", rule->code, explanation_of(rule)->summary);
    }
    return EXIT_WELL;
}

const Command explain_command = {
    .syntax.name = "explain",
    .syntax.usage =
        "cudnnwatch explain [--format text|markdown] [CODE | MESSAGE | -]\n"
        "Says what a finding means, and its usual cures; or which findings can lie behind an\n"
        "error message, which - reads from stdin. With neither, lists them all.\n",
    .syntax.examples = "  cudnnwatch explain cudnn-mismatch\n"
                       "  cudnnwatch explain 'Failed to get convolution algorithm'\n"
                       "  tail -n 50 train.log | cudnnwatch explain -\n",
    .syntax.most = 1 << 20,
    .run = run,
};
