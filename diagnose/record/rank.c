// The table of launchers' variables, and a rank's form in logs.
#include "diagnose/record/rank.h"

#include "base/json_write.h"
#include "base/strings.h"

#include <limits.h>

// The innermost first, as torchrun runs inside srun.
static const struct {
    char rank[24], size[24], local_size[28];
    char local_rank[12]; // only where a host's ranks are consecutive
    char step[16];       // if this is unset, rank 0 may be only the batch script
} launchers[] = {
    {"RANK", "WORLD_SIZE", "LOCAL_WORLD_SIZE", "LOCAL_RANK"},
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_SIZE", ""},
    {"PMI_RANK", "PMI_SIZE", "MPI_LOCALNRANKS", ""},
    {"SLURM_PROCID", "SLURM_NTASKS", "SLURM_STEP_TASKS_PER_NODE", "", "SLURM_STEP_ID"},
};

static int read_count(Arena *scratch, Environment environment, const char *name)
{
    long long value;
    bool valid = *name && parse_integer(trimmed(scratch, env_value(environment, name)), &value);
    return valid && value >= 0 && value <= INT_MAX ? (int)value : -1;
}

Rank rank_of_environment(Arena *scratch, Environment environment)
{
    for (int i = 0; i < (int)COUNT(launchers); i++) {
        Rank rank = {read_count(scratch, environment, launchers[i].rank), .first_local = -1,
                     .launcher = i};
        if (rank.number < 0)
            continue;
        rank.world_size = read_count(scratch, environment, launchers[i].size);
        if (*launchers[i].step && rank.number == 0 &&
            read_count(scratch, environment, launchers[i].step) < 0)
            rank.world_size = -1;
        rank.local_size = read_count(scratch, environment, launchers[i].local_size);
        int local_rank = read_count(scratch, environment, launchers[i].local_rank);
        if (rank.local_size == rank.world_size && rank.local_size > 0)
            rank.first_local = 0;
        else if (local_rank >= 0 && local_rank <= rank.number)
            rank.first_local = rank.number - local_rank;
        return rank;
    }
    return NO_RANK;
}

void rank_write(Text *text, Rank rank)
{
    json_count(text, "rank", rank.number);
    json_count(text, "world_size", rank.world_size);
    json_string(text, "rank_source", rank.number < 0 ? NULL : launchers[rank.launcher].rank);
    json_count(text, "first_local_rank", rank.first_local);
    json_count(text, "local_size", rank.local_size);
}

Rank rank_read(const Json *json)
{
    Rank rank = {json_get_count(json, "rank"), json_get_count(json, "world_size"),
                 json_get_count(json, "first_local_rank"), json_get_count(json, "local_size"), 0};
    for (int i = 0; i < (int)COUNT(launchers); i++)
        if (same(json_get_string(json, "rank_source"), launchers[i].rank))
            rank.launcher = i;
    return rank;
}
