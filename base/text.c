// Builds a string of any length in an arena.
#include "base/text.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static bool reserve(Text *text, size_t extra)
{
    if (extra >= TEXT_LIMIT - text->length)
        return false;
    size_t needed = text->length + extra + 1;
    if (needed <= text->capacity)
        return true;
    size_t capacity = needed > text->capacity * 2 ? needed : text->capacity * 2;
    char *data = arena_alloc(text->arena, capacity);
    if (text->data)
        memcpy(data, text->data, text->length);
    text->data = data;
    text->capacity = capacity;
    return true;
}

void text_add_span(Text *text, const char *string, size_t length)
{
    if (!reserve(text, length))
        return;
    memcpy(text->data + text->length, string, length);
    text->length += length;
    text->data[text->length] = '\0';
}

void text_add(Text *text, const char *string)
{
    text_add_span(text, string, strlen(string));
}

void text_format_list(Text *text, const char *pattern, va_list arguments)
{
    va_list measuring;
    va_copy(measuring, arguments);
    int length = vsnprintf(NULL, 0, pattern, measuring);
    va_end(measuring);
    if (length < 0 || !reserve(text, (size_t)length))
        return;
    vsnprintf(text->data + text->length, (size_t)length + 1, pattern, arguments);
    text->length += (size_t)length;
}

void text_format(Text *text, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    text_format_list(text, pattern, arguments);
    va_end(arguments);
}

char *text_string(Text *text)
{
    reserve(text, 0);
    return text->data;
}
