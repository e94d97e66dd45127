// Writing on the program's behalf, without signalling it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Inside a section: writes everything or fails, and takes back any SIGPIPE or SIGXFSZ it raised.
bool output_write(int descriptor, const char *data, size_t size);
