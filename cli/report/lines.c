// Cuts a stream into lines, within one buffer.
#include "cli/report/lines.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static char buffer[LONGEST_LINE + 2];

Lines lines_of_descriptor(int descriptor)
{
    return (Lines){descriptor, buffer, buffer};
}

Lines lines_of_text(const char *text, size_t length)
{
    return (Lines){-1, text, text + length};
}

static size_t held(const Lines *lines)
{
    return (size_t)(lines->end - lines->start);
}

static bool refill(Lines *lines)
{
    if (lines->descriptor < 0)
        return false;
    size_t kept = held(lines);
    lines->start = memmove(buffer, lines->start, kept);
    ssize_t got = read(lines->descriptor, buffer + kept, sizeof buffer - kept);
    lines->end = buffer + kept + (got > 0 ? got : 0);
    lines->error = got < 0 ? errno : 0;
    lines->descriptor = got > 0 ? lines->descriptor : -1;
    return got > 0;
}

static bool is_space(char character)
{
    return character == ' ' || character == '\t' || character == '\r' || character == '\n';
}

static bool next_raw(Lines *lines, Line *line)
{
    bool too_long = false;
    const char *newline;
    while (!(newline = memchr(lines->start, '\n', held(lines)))) {
        if (held(lines) == sizeof buffer) {
            too_long = true;
            lines->start = lines->end;
        }
        if (!refill(lines))
            break;
    }
    size_t length = newline ? (size_t)(newline - lines->start) : held(lines);
    *line = (Line){too_long ? NULL : lines->start, length, newline != NULL};
    lines->start += length + (newline != NULL);
    lines->number++;
    return newline || length || too_long;
}

static void skip(Line *line, size_t count)
{
    line->text += count;
    line->length -= count;
}

bool lines_next(Lines *lines, Line *line)
{
    while (next_raw(lines, line)) {
        if (!line->text)
            return true;
        if (line->length >= 3 && memcmp(line->text, "\xEF\xBB\xBF", 3) == 0)
            skip(line, 3);
        while (line->length && is_space(*line->text))
            skip(line, 1);
        while (line->length && is_space(line->text[line->length - 1]))
            line->length--;
        if (line->length)
            return true;
    }
    return false;
}
