// Compares texts by their pairs of words.
#include "cli/support/resemblance.h"

#include "base/strings.h"

static List words_of(Arena *arena, const char *text)
{
    char *letters = copy(arena, text);
    for (char *at = letters; *at; at++)
        *at = (char)((lower(*at) >= 'a' && lower(*at) <= 'z') || *at == '_' ? lower(*at) : ' ');
    List words = {0};
    for (char *word; (word = strsep(&letters, " "));)
        if (*word)
            list_add(arena, &words, word);
    return words;
}

static const char *pair_at(Arena *arena, List words, size_t index)
{
    return format(arena, "%s %s", (char *)words.items[index - 1], (char *)words.items[index]);
}

Phrases phrases_of(Arena *arena, const char *text)
{
    Phrases phrases = {0};
    List words = words_of(arena, text);
    for (size_t i = 0; i < words.count; i++) {
        map_put(arena, &phrases.all, words.items[i], text);
        if (i)
            map_put(arena, &phrases.all, pair_at(arena, words, i), text);
    }
    return phrases;
}

// A long word, such as a status's name, says more than "is not", so each pair counts by its length.
int resemblance(Arena *arena, Phrases text, const char *message)
{
    List words = words_of(arena, message);
    size_t found = 0;
    size_t whole = 0;
    for (size_t i = words.count > 1; i < words.count; i++) {
        const char *phrase = i ? pair_at(arena, words, i) : words.items[0];
        whole += strlen(phrase);
        found += map_get(text.all, phrase) ? strlen(phrase) : 0;
    }
    return whole ? (int)(found * 100 / whole) : 0;
}
