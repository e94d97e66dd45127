#include "cli/options.h"

#include "base/strings.h"
#include "cli/status.h"
#include "diagnose/smoke_plan.h"

#include <stdio.h>
#include <stdlib.h>

#define FORMATS "text json markdown junit github"
#define ALL_OPTIONS "--format --output --dir --fail-on --require-gpu --cudnn --device --timeout"

void fail_unknown(Arena *arena, const char *kind, const char *word, List known)
{
    const char *nearest = closest_word(word, known);
    if (nearest)
        fail("unknown %s '%s'; did you mean '%s'?", kind, word, nearest);
    fail("unknown %s '%s'; the choices are %s", kind, word, join(arena, known, ", "));
}

static Format parse_format(Arena *arena, const char *value)
{
    List names = split(arena, FORMATS, " ");
    int index = keyword_index(trimmed(arena, value), (const char *const *)names.items, names.count);
    if (index < 0)
        fail_unknown(arena, "format", value, names);
    return (Format)index;
}

static void parse_gate(Arena *arena, Gate *gate, const char *value)
{
    List known = code_names(arena);
    list_add(arena, &known, "error");
    list_add(arena, &known, "warning");
    bool any = false;
    EACH (char, word, split(arena, value, ", \t\r\n")) {
        if (same_ignoring_case(word, "error"))
            gate->on_errors = true;
        else if (same_ignoring_case(word, "warning"))
            gate->on_errors = gate->on_warnings = true;
        else if (code_of(word) < CODE_COUNT)
            list_add(arena, &gate->codes, code_name(code_of(word)));
        else if (*word)
            fail_unknown(arena, "code", word, known);
        any |= *word != '\0';
    }
    if (!any)
        fail("--fail-on needs error, warning or codes");
}

static int parse_device(Arena *arena, const char *value)
{
    long long device;
    if (!parse_integer(trimmed(arena, value), &device) || device < 0 || device > 9999)
        fail("--device needs a GPU's number, such as 0, not '%s'", value);
    return (int)device;
}

static double parse_seconds(Arena *arena, const char *value)
{
    char *end;
    double seconds = strtod(trimmed(arena, value), &end);
    if (*end || !(seconds > 0 && seconds <= 86400))
        fail("--timeout needs a number of seconds, above 0 and at most 86400, not '%s'", value);
    return seconds;
}

static void set_option(Arena *arena, Options *options, const char *name, const char *value)
{
    if (same(name, "--format"))
        options->format = parse_format(arena, value);
    else if (same(name, "--output"))
        options->output = value;
    else if (same(name, "--dir"))
        options->folder = value;
    else if (same(name, "--fail-on"))
        parse_gate(arena, &options->gate, value);
    else if (same(name, "--cudnn"))
        options->cudnn = value;
    else if (same(name, "--device"))
        options->device = parse_device(arena, value);
    else
        options->seconds = parse_seconds(arena, value);
}

// Returns how many arguments it took.
static int parse_option(Arena *arena, const Command *command, Options *options, char **arguments)
{
    const char *name = copy_until(arena, arguments[0], "=");
    const char *attached = after(arguments[0], "=");
    if (is_one_of(name, "--help -h")) {
        fputs(command->help, stdout);
        exit(EXIT_WELL);
    }
    if (!is_one_of(name, command->options)) {
        if (is_one_of(name, ALL_OPTIONS))
            fail("%s does not take %s; see `cudnnwatch %s --help`", command->name, name,
                 command->name);
        fail_unknown(arena, "option", name,
                     split(arena,
                           trimmed(arena, format(arena, "%s --help --version", command->options)),
                           " "));
    }
    if (same(name, "--require-gpu")) {
        if (attached)
            fail("%s takes no value", name);
        options->gate.require_gpu = true;
        return 1;
    }
    const char *value = attached ? attached : arguments[1];
    if (!value || !*value || (!attached && starts_with(value, "--")))
        fail("%s needs a value", name);
    set_option(arena, options, name, value);
    return attached ? 1 : 2;
}

Options options_parse(Arena *arena, const Command *command, char **arguments)
{
    Options options = {.seconds = SMOKE_SECONDS, .settings = settings_read(arena)};
    List operands = {0};
    bool more_options = true;
    while (*arguments) {
        if (more_options && same(*arguments, "--")) {
            more_options = false;
            arguments++;
        } else if (more_options && (*arguments)[0] == '-' && (*arguments)[1]) {
            arguments += parse_option(arena, command, &options, arguments);
        } else {
            list_add(arena, &operands, *arguments++);
            more_options &= command->most >= 0;
        }
    }
    if ((int)operands.count < command->fewest)
        fail("%s needs %s; see `cudnnwatch %s --help`", command->name,
             command->most < 0 ? "a command to watch" : "a folder of logs", command->name);
    if (command->most >= 0 && (int)operands.count > command->most)
        fail("%s did not expect '%s'; see `cudnnwatch %s --help`", command->name,
             (char *)operands.items[command->most], command->name);
    options.operands = operands.count ? (char **)operands.items : arguments;
    EACH (char, complaint, options.settings.complaints)
        complain("%s", complaint);
    return options;
}
