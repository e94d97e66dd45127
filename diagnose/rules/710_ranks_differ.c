// ranks-differ: some ranks bound another version of a library than most.
#include "base/strings.h"
#include "diagnose/rules/job_rules.h"

const Explanation ranks_differ_explanation = {
    .summary = "Some ranks bound another version than the rest.",
    .severity = "note; from run and report only",
    .meaning = "The hosts of one job have different drivers or libraries, which can make one rank "
               "slower, or its numbers differ.",
    .cure = "Give every host the same environment. `--fail-on ranks-differ` makes this a gate.",
    .example = "note[ranks-differ]: rank 2 bound cuDNN 9.5.0, where ranks 0-1 and 3 bound 9.1.0\n"
               "  fix     give every host the same environment, or results and speed may differ "
               "between ranks",
};

const Rule ranks_differ_rule = {
    .code = "ranks-differ",
};

Finding *ranks_differ(Arena *arena, const VersionGroup *group, List groups)
{
    const VersionGroup *most = list_first(groups);
    EACH (VersionGroup, other, groups)
        most = other->processes.count > most->processes.count ? other : most;
    // Ranks that all hold the same two versions do not differ.
    if (!group->processes.count || same(group->ranks, most->ranks))
        return NULL;
    Finding finding = {arena, ranks_differ_rule.code, NOTE,
                       .message =
                           format(arena, "%s bound %s %s, where %s bound %s", group->ranks,
                                  family_named(group->record->family)->title,
                                  group->record->version, most->ranks, most->record->version),
                       .fix = {"give every host the same environment, or results and speed may "
                               "differ between ranks"}};
    finding_add_file(&finding, group->record->path);
    finding_add_file(&finding, most->record->path);
    return CLONE(arena, finding);
}
