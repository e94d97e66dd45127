// Writing on the program's behalf, without signalling it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Under the lock: writes everything or fails, and takes back any SIGPIPE or SIGXFSZ it raised.
bool write_unsignalled(int descriptor, const char *data, size_t size);
