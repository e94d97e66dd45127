// Environment variables, read without getenv, which programs such as bash replace.
#pragma once

// The value, or NULL if the variable is unset.
const char *variable_or_empty(const char *name);

// The same, with an empty value counting as unset.
const char *variable(const char *name);
