// Evaluates markers and constraints on versions. Sources: PEP 508 and PEP 440.
#include "diagnose/system/marker.h"

#include "base/strings.h"

#if defined(__x86_64__)
#define THIS_CPU "x86_64"
#else
#define THIS_CPU "aarch64"
#endif

enum { DEEPEST = 16 };

static bool order_fits(const char *comparison, int order)
{
    if (same(comparison, "!="))
        return order != 0;
    return order ? *comparison == (order < 0 ? '<' : '>') : contains(comparison, "=");
}

static bool meets(const char *comparison, const char *text, Version version)
{
    Version bound = version_parse(text);
    if (!bound.parts || !version.parts)
        return true;
    if (contains(text, "*"))
        return order_fits(comparison, version_compare(version, bound, 3));
    int leading = bound.parts - 1;
    bound.parts = 3; // 9.3 is 9.3.0
    int order = version_compare(version, bound, 3);
    return same(comparison, "~=") ? order >= 0 && version_compare(version, bound, leading) == 0
                                  : order_fits(comparison, order);
}

bool constraints_allow(Arena *arena, const char *constraints, Version version)
{
    EACH (char, clause, split(arena, constraints, ",")) {
        const char *start = clause + strspn(clause, " (");
        const char *comparison = copy_span(arena, start, strspn(start, "<>=!~"));
        if (*comparison && !meets(comparison, trimmed(arena, start + strlen(comparison)), version))
            return false;
    }
    return true;
}

typedef struct Parser {
    Arena *arena;
    const char *at;
    MarkerFacts facts;
} Parser;

static bool accept(Parser *parser, const char *word)
{
    parser->at += strspn(parser->at, " \t");
    bool found = starts_with(parser->at, word);
    parser->at += found ? strlen(word) : 0;
    return found;
}

static const char *take_span(Parser *parser, const char *characters)
{
    accept(parser, "");
    const char *span = copy_span(parser->arena, parser->at, strspn(parser->at, characters));
    parser->at += strlen(span);
    return span;
}

// A quoted string, or a variable's value; NULL if that is unknown.
static const char *take_value(Parser *parser)
{
    static const char variables[][2][20] = {{"sys_platform", "linux"},
                                            {"platform_system", "linux"},
                                            {"os_name", "posix"},
                                            {"platform_machine", THIS_CPU}};
    if (accept(parser, "\"") || accept(parser, "'")) {
        const char *string = copy_until(parser->arena, parser->at, "\"'");
        parser->at += strlen(string) + (parser->at[strlen(string)] != '\0');
        return string;
    }
    const char *name = take_span(parser, "abcdefghijklmnopqrstuvwxyz_");
    for (size_t i = 0; i < COUNT(variables); i++)
        if (same(name, variables[i][0]))
            return variables[i][1];
    if (is_one_of(name, "python_version python_full_version") && parser->facts.python.parts)
        return parser->facts.python.text;
    return same(name, "extra") ? parser->facts.extra : NULL;
}

static bool take_comparison(Parser *parser)
{
    const char *left = take_value(parser);
    bool negated = accept(parser, "not ");
    const char *comparison = accept(parser, "in") ? "in" : take_span(parser, "<>=!~");
    const char *right = take_value(parser);
    if (!left || !right || !*comparison)
        return true;
    if (same(comparison, "in"))
        return contains(right, left) != negated;
    return is_digit(*left) && is_digit(*right) ? meets(comparison, right, version_parse(left))
                                               : order_fits(comparison, strcmp(left, right));
}

static bool take_alternatives(Parser *parser, int depth)
{
    bool any = false;
    do {
        bool all = true;
        do {
            bool nested = depth < DEEPEST && accept(parser, "(");
            all &= nested ? take_alternatives(parser, depth + 1) : take_comparison(parser);
            if (nested)
                accept(parser, ")");
        } while (accept(parser, "and"));
        any |= all;
    } while (accept(parser, "or"));
    return any;
}

bool marker_holds(Arena *arena, const char *marker, MarkerFacts facts)
{
    return !marker || take_alternatives(&(Parser){arena, marker, facts}, 0);
}

List marker_extras(Arena *arena, const char *marker)
{
    List extras = {0};
    for (Parser parser = {arena, marker, {.extra = ""}};
         extras.count < DEEPEST && (parser.at = after(parser.at, "extra"));)
        if (accept(&parser, "=="))
            list_add_string(arena, &extras, take_value(&parser));
    return extras;
}
