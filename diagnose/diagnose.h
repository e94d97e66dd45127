// Runs the rules over a process's facts, and knows each rule by its code.
#pragma once

#include "diagnose/record/finding_set.h"
#include "diagnose/rules/rule.h"

typedef struct FindingChange {
    const Finding *finding; // new, changed or withdrawn
    bool repeats;           // it replaces one that has been shown with the same fix
} FindingChange;

// Brings `findings` up to date, marking those with the `ignored` codes. Returns the FindingChanges,
// roots first, in the process's scratch arena.
List diagnose(const Process *process, FindingSet *findings, List ignored);

// In order; NULL past the last.
const Rule *rule_at(size_t index);

// In any letter case. NULL if unknown, as a later release's code may be.
const Rule *rule_named(const char *code);
const char *code_named(const char *word);
List all_codes(Arena *arena);
const Explanation *explanation_of(const Rule *rule);

// False for an unknown code.
bool finding_has_flag(const Finding *finding, RuleFlag flag);

// Whether another of one process's `findings` has taken its place, so that it is not reported.
bool finding_gives_way(const Finding *finding, List findings);
// Sets each Finding's `is_cause`, for the order below.
void findings_mark_causes(List findings);

// For list_sort: notes last, and roots before their symptoms.
int finding_compare(const void *a, const void *b);

// The first of the sorted `findings` that would keep a job off the GPU, or NULL.
const Finding *finding_explaining_idle(List findings);
