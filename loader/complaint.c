#include "loader/complaint.h"

#include "base/strings.h"

Complaint complaint_parse(Arena *arena, const char *text)
{
    const char *rest = after(text, ": ");
    if (!rest)
        return (Complaint){0};
    Complaint complaint = {
        .subject = copy_span(arena, text, (size_t)(rest - text) - strlen(": ")),
        .symbol = copy_until(arena, after(rest, "undefined symbol: "), ","),
        .version = copy_until(arena, after(rest, "version `"), "'"),
    };
    // Older glibc words a missing versioned symbol differently.
    if (starts_with(rest, "symbol ") && contains(rest, " not defined in file "))
        complaint.symbol = copy_until(arena, after(rest, "symbol "), ", ");
    return complaint;
}
