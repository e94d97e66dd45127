// Compares, copies, splits and joins strings, whatever the locale.
#include "base/strings.h"

#include "base/text.h"

bool same(const char *a, const char *b)
{
    return a == b || (a && b && strcmp(a, b) == 0);
}

bool same_ignoring_case(const char *a, const char *b)
{
    if (!a || !b)
        return a == b;
    for (; *a && lower(*a) == lower(*b); a++)
        b++;
    return *a == *b;
}

bool starts_with(const char *string, const char *prefix)
{
    for (; string && *prefix && *string == *prefix; string++)
        prefix++;
    return string && !*prefix;
}

bool ends_with(const char *string, const char *suffix)
{
    size_t length = strlen(suffix);
    size_t whole = string ? strlen(string) : 0;
    return string && whole >= length && same(string + whole - length, suffix);
}

bool contains(const char *string, const char *part)
{
    return after(string, part) != NULL;
}

bool is_one_of(const char *string, const char *words)
{
    while (string && words && *words) {
        const char *rest = string;
        for (; *rest && *rest == *words && *rest != ' ' && *rest != '*'; rest++)
            words++;
        if (*words == '*' || (!*rest && (!*words || *words == ' ')))
            return true;
        while (*words && *words++ != ' ')
            continue;
    }
    return false;
}

const char *after(const char *string, const char *marker)
{
    const char *found = string ? strstr(string, marker) : NULL;
    return found ? found + strlen(marker) : NULL;
}

char *copy(Arena *arena, const char *string)
{
    return string ? copy_span(arena, string, strlen(string)) : NULL;
}

char *copy_span(Arena *arena, const char *string, size_t length)
{
    return memcpy(arena_alloc(arena, length + 1), string, length);
}

char *copy_until(Arena *arena, const char *string, const char *stops)
{
    return string ? copy_span(arena, string, strcspn(string, stops)) : NULL;
}

char *trimmed(Arena *arena, const char *string)
{
    static const char spaces[] = " \t\r\n";
    if (!string)
        return NULL;
    string += starts_with(string, "\xEF\xBB\xBF") ? 3 : 0;
    string += strspn(string, spaces);
    size_t length = strlen(string);
    while (length > 0 && strchr(spaces, string[length - 1]))
        length--;
    return copy_span(arena, string, length);
}

char *format_list(Arena *arena, const char *pattern, va_list arguments)
{
    Text text = {.arena = arena};
    text_format_list(&text, pattern, arguments);
    return text_string(&text);
}

char *format(Arena *arena, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    char *string = format_list(arena, pattern, arguments);
    va_end(arguments);
    return string;
}

bool list_has_string(List list, const char *string)
{
    EACH (char, other, list)
        if (same(other, string))
            return true;
    return false;
}

void list_add_string(Arena *arena, List *list, const char *string)
{
    if (string && !list_has_string(*list, string))
        list_add(arena, list, string);
}

List list_copy_strings(Arena *arena, List list)
{
    List result = {0};
    EACH (char, string, list)
        list_add(arena, &result, copy(arena, string));
    return result;
}

List split(Arena *arena, const char *string, const char *separators)
{
    List pieces = {0};
    for (bool more = string && *string; more;) {
        size_t length = strcspn(string, separators);
        list_add(arena, &pieces, copy_span(arena, string, length));
        more = string[length] != '\0';
        string += length + more;
    }
    return pieces;
}

char *join(Arena *arena, List strings, const char *separator)
{
    Text text = {.arena = arena};
    for (size_t i = 0; i < strings.count; i++)
        text_format(&text, "%s%s", i ? separator : "", (char *)strings.items[i]);
    return text_string(&text);
}

char *join_as_prose(Arena *arena, List strings, size_t most)
{
    if (strings.count < 2)
        return join(arena, strings, "");
    List head = strings;
    head.count = strings.count > most ? most : strings.count - 1;
    const char *last = strings.count > most ? format(arena, "%zu more", strings.count - most)
                                            : strings.items[head.count];
    return format(arena, "%s and %s", join(arena, head, ", "), last);
}

bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

char lower(char character)
{
    return (char)(character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character);
}

bool parse_integer(const char *string, long long *value)
{
    if (!string)
        return false;
    const char *digits = string + (*string == '-');
    size_t length = strspn(digits, "0123456789");
    if (length == 0 || length > 18 || digits[length])
        return false;
    long long number = 0;
    for (size_t i = 0; i < length; i++)
        number = number * 10 + (digits[i] - '0');
    *value = digits == string ? number : -number;
    return true;
}

int keyword_index(const char *word, const char *const *words, size_t count)
{
    for (size_t i = 0; word && i < count; i++)
        if (same_ignoring_case(word, words[i]))
            return (int)i;
    return -1;
}

enum { LONGEST_WORD = 40 };

static size_t edit_distance(const char *a, const char *b)
{
    size_t row[LONGEST_WORD + 1];
    size_t length = strlen(b);
    if (length > LONGEST_WORD || strlen(a) > LONGEST_WORD)
        return LONGEST_WORD;
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replace = diagonal + (lower(*a) != lower(b[j - 1]));
            size_t gap = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = replace < gap ? replace : gap;
        }
    }
    return row[length];
}

const char *closest_word(const char *word, List words)
{
    const char *best = NULL;
    size_t best_distance = strlen(word) / 4 + 2;
    EACH (char, other, words) {
        size_t distance = edit_distance(word, other);
        if (distance < best_distance && distance < LONGEST_WORD) {
            best = other;
            best_distance = distance;
        }
    }
    return best;
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(a, b);
}

void list_sort_strings(Arena *arena, List strings)
{
    list_sort(arena, strings, compare_strings);
}
