// Writes, reads and words a process's timings.
#include "diagnose/record/timings.h"

#include "base/json_write.h"
#include "base/strings.h"

static const struct {
    char key[12], words[32];
} phases[PHASE_COUNT] = {
    {"loading", "loading"},
    {"driver", "starting the driver"},
    {"contexts", "making contexts and handles"},
    {"code", "loading GPU code"},
    {"searching", "searching for algorithms"},
};

// Less than this rounds to nothing.
enum { WORTH_A_WORD = 50000 };

const char *phase_words(Phase phase)
{
    return phases[phase].words;
}

void timings_write(Text *text, const Timings *timings)
{
    if (!timings->known) {
        json_literal(text, "timings", "null");
        return;
    }
    json_open(text, "timings", '{');
    json_seconds(text, "first_gpu_work", timings->first_work);
    for (Phase phase = 0; phase < PHASE_COUNT; phase++)
        json_seconds(text, phases[phase].key, timings->spent[phase]);
    json_count(text, "searches", timings->searches);
    json_close(text, '}');
}

Timings timings_read(Arena *arena, const Json *json)
{
    const Json *member = json_member(json, "timings");
    Timings timings = {member && member->kind == JSON_OBJECT,
                       json_get_microseconds(arena, member, "first_gpu_work"),
                       .searches = json_get_count(member, "searches")};
    for (Phase phase = 0; phase < PHASE_COUNT; phase++)
        timings.spent[phase] = json_get_microseconds(arena, member, phases[phase].key);
    return timings;
}

const char *seconds_phrase(Arena *arena, long long microseconds)
{
    long long tenths = (microseconds + WORTH_A_WORD) / 100000;
    return format(arena, "%lld.%lld s", tenths / 10, tenths % 10);
}

const char *timings_parts(Arena *arena, const Timings *timings)
{
    List parts = {0};
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        const char *words = phase != PHASE_SEARCHING
                                ? phases[phase].words
                                : format(arena, "in %lld algorithm search%s", timings->searches,
                                         timings->searches == 1 ? "" : "es");
        if (timings->spent[phase] >= WORTH_A_WORD)
            list_add(arena, &parts,
                     format(arena, "%s %s", seconds_phrase(arena, timings->spent[phase]), words));
    }
    return parts.count ? join(arena, parts, ", ") : NULL;
}

const char *timings_line(Arena *arena, const Timings *timings)
{
    if (!timings->known || timings->first_work < 0)
        return NULL;
    const char *parts = timings_parts(arena, timings);
    return format(arena, "first GPU work after %s%s%s", seconds_phrase(arena, timings->first_work),
                  parts ? "; in all " : "", parts ? parts : "");
}
