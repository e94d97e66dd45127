// Each thing that the watcher reports, in the log and on stderr. For use inside a section.
#pragma once

#include "diagnose/finding.h"
#include "diagnose/process.h"

void event_process(void);

// Returns false for a request that has been reported already.
bool event_request(const char *name, const Object *requester);
void event_load(const Load *load, bool print);
void event_call(const Call *call);
void event_finding(const Finding *finding);
void event_blind(const char *reason);
void event_device(const Gpu *gpu);
void event_smoke(const Smoke *smoke);

// For the child of a fork.
void events_forget(void);
