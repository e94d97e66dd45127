// Cuts a file into lines, within one buffer.
#include "cli/report/lines.h"

#include "base/system.h"

#include <string.h>

static char buffer[LONGEST_LINE + 2];

static bool refill(Lines *lines)
{
    memmove(buffer, buffer + lines->start, lines->end - lines->start);
    lines->end -= lines->start;
    lines->start = 0;
    ssize_t got = system_read_at(lines->file.descriptor, buffer + lines->end,
                                 sizeof buffer - lines->end, lines->offset);
    if (got <= 0)
        return false;
    lines->offset += (size_t)got;
    lines->end += (size_t)got;
    return true;
}

static bool is_space(char character)
{
    return character == ' ' || character == '\t' || character == '\r' || character == '\n';
}

static bool next_raw(Lines *lines, Line *line)
{
    bool too_long = false;
    const char *newline;
    while (!(newline = memchr(buffer + lines->start, '\n', lines->end - lines->start))) {
        if (lines->end - lines->start == sizeof buffer) {
            too_long = true;
            lines->start = lines->end;
        }
        if (!refill(lines))
            break;
    }
    size_t length = newline ? (size_t)(newline - buffer) - lines->start : lines->end - lines->start;
    *line = (Line){too_long ? NULL : buffer + lines->start, length, newline != NULL, false};
    lines->start += length + (newline != NULL);
    lines->number++;
    size_t next = lines->start;
    while (next < lines->end && next < lines->start + 64 && is_space(buffer[next]))
        next++;
    line->last = next == lines->end && lines->offset >= lines->file.size;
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
