// header-mismatch: cuDNN's headers and the library beside them are of different releases.
#pragma once

#include "cli/job.h"
#include "diagnose/library.h"

void headers_check(Job *job, const Library *front);
