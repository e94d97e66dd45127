// What the facts about a process say of its cuDNN: which is in effect, and whether it has failed.
#pragma once

#include "diagnose/process/process.h"

// The part of a front's cuDNN whose version is in effect; the front itself if none is known.
const Library *cudnn_in_effect(const Process *process, const Load *front);
Version cudnn_version_in_effect(const Process *process, const Load *front);

// Whether the program has stopped trying: it is ending, or cuDNN has failed to start.
bool has_given_up(const Process *process);

// Whether cudnnCreate has failed, or the latest cuDNN work for good.
bool has_cudnn_failed(const Process *process);

typedef struct Part {
    const Library *library;
    const char *path; // as it was found
    const Load *load; // NULL if it failed to load
} Part;

// Whether a Load is a mapped front that has parts.
bool has_parts(const Load *load);

// A front's Parts whose release is known, and the different releases among them, as text. Both
// lists live in the scratch arena.
List cudnn_parts(const Process *process, const Load *front);
List releases_among(const Process *process, List parts);

// The call to this front whose status says that its parts differ, or NULL.
const Call *parts_differ_status(const Process *process, const Load *front);

// Whether either of those shows parts of several releases, for any front.
bool is_cudnn_mixed(const Process *process);

// Whether a slow lookup can be afforded: something has failed, or no job is waiting.
bool is_worth_effort(const Process *process);
