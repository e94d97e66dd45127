// Finds the file, symbol and version in dlerror's text.
#include "loader/dl_error.h"

#include "base/strings.h"

DlError dl_error_parse(Arena *arena, const char *text)
{
    const char *rest = after(text, ": ");
    if (!rest)
        return (DlError){0};
    DlError parsed = {
        .subject = copy_span(arena, text, (size_t)(rest - text) - strlen(": ")),
        .symbol = copy_until(arena, after(rest, "undefined symbol: "), ","),
        .version = copy_until(arena, after(rest, "version `"), "'"),
    };
    // Older glibc words a missing versioned symbol differently.
    if (starts_with(rest, "symbol ") && contains(rest, " not defined in file "))
        parsed.symbol = copy_until(arena, after(rest, "symbol "), ", ");
    return parsed;
}
