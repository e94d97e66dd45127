// Renders a fix as one shell line, and writes and reads the result.
#include "diagnose/record/fix.h"

#include "base/escape.h"
#include "base/json_write.h"
#include "base/path.h"
#include "base/strings.h"

Fix fix_saying(Arena *arena, const char *text, ...)
{
    va_list arguments;
    va_start(arguments, text);
    Fix fix = {.text = format_list(arena, text, arguments)};
    va_end(arguments);
    return fix;
}

void fix_add_packages(Arena *arena, Fix *fix, PackageChange change)
{
    list_add(arena, &fix->packages, CLONE(arena, change));
}

void fix_add_variable(Arena *arena, Fix *fix, VariableChange change)
{
    list_add(arena, &fix->variables, CLONE(arena, change));
}

// The command up to its packages.
static const char *installer_words(Arena *arena, Installer installer, PackageAction action)
{
    const char *target = installer.target ? for_shell(arena, installer.target) : "";
    bool removes = action == PACKAGES_REMOVE;
    bool forces = action == PACKAGES_REINSTALL;
    const char *pip_flags = forces ? " --force-reinstall --no-deps"
                            : action == PACKAGES_REBUILD
                                ? " --force-reinstall --no-deps --no-build-isolation --no-cache-dir"
                                : "";
    switch (installer.tool) {
    case TOOL_PIP:
        return format(arena, "%s -m pip %s%s", target, removes ? "uninstall -y" : "install",
                      pip_flags);
    case TOOL_UV:
        return format(arena, "uv pip %s --python %s%s", removes ? "uninstall" : "install", target,
                      pip_flags);
    case TOOL_APT:
        return format(arena, "sudo apt-get %s%s", removes ? "remove" : "install",
                      forces ? " --reinstall" : "");
    case TOOL_DNF:
        return format(arena, "sudo dnf %s", removes ? "remove" : forces ? "reinstall" : "install");
    default:
        // A plain removal takes with it all that was installed for the package.
        return format(arena, "%s %s -p %s%s", installer.tool == TOOL_CONDA ? "conda" : "micromamba",
                      removes ? "remove" : "install", target,
                      forces    ? " --force-reinstall"
                      : removes ? " --force"
                                : "");
    }
}

static const char *package_command(Arena *arena, const PackageChange *change)
{
    Text line = {.arena = arena};
    text_add(&line, installer_words(arena, change->installer, change->action));
    if (change->folder)
        text_format(&line, "%s --target %s", change->with_dependencies ? "" : " --no-deps",
                    for_shell(arena, change->folder));
    EACH (char, spec, change->specs)
        text_format(&line, " %s", for_shell(arena, spec));
    EACH (char, channel, change->channels)
        text_format(&line, " -c %s", for_shell(arena, channel));
    // Its question would swallow the next line that is pasted.
    if (change->installer.tool == TOOL_CONDA || change->installer.tool == TOOL_MICROMAMBA)
        text_add(&line, " -y");
    return text_string(&line);
}

static const char *variable_command(Arena *arena, const VariableChange *change)
{
    const char *name = change->name;
    if (!change->value)
        return format(arena, "unset %s", name);
    // An empty element would mean the current folder.
    return format(arena, "export %s=%s%s", name, for_shell(arena, change->value),
                  change->in_front ? format(arena, "\"${%s:+:$%s}\"", name, name) : "");
}

static FixKind kind_of(Fix fix)
{
    const PackageChange *first = list_first(fix.packages);
    if (fix.root_command || (first && first->installer.tool >= TOOL_APT))
        return FIX_SYSTEM;
    return first ? FIX_PACKAGE : fix.variables.count ? FIX_ENVIRONMENT : FIX_MANUAL;
}

FixRecord fix_render(Arena *arena, Fix fix)
{
    List steps = {0};
    list_add_string(arena, &steps, fix.root_command);
    EACH (PackageChange, change, fix.packages)
        list_add(arena, &steps, package_command(arena, change));
    EACH (Link, link, fix.links) {
        list_add_string(
            arena, &steps,
            format(arena, "mkdir -p %s", for_shell(arena, path_folder(arena, link->path))));
        list_add(arena, &steps,
                 format(arena, "ln -sf %s %s", for_shell(arena, link->target),
                        for_shell(arena, link->path)));
    }
    EACH (VariableChange, change, fix.variables)
        list_add(arena, &steps, variable_command(arena, change));
    FixRecord record = {fix.text, steps.count ? join(arena, steps, " && ") : NULL, kind_of(fix),
                        fix.checked};
    if (record.kind == FIX_ENVIRONMENT) {
        record.links = fix.links;
        record.variables = fix.variables;
    }
    return fix_copy(arena, record);
}

FixRecord fix_copy(Arena *arena, FixRecord fix)
{
    FixRecord result = {copy(arena, fix.text), copy(arena, fix.command), fix.kind, fix.checked};
    EACH (Link, link, fix.links)
        list_add(arena, &result.links,
                 CLONE(arena, ((Link){copy(arena, link->path), copy(arena, link->target)})));
    EACH (VariableChange, change, fix.variables)
        list_add(arena, &result.variables,
                 CLONE(arena, ((VariableChange){copy(arena, change->name),
                                                copy(arena, change->value), change->in_front})));
    return result;
}

static const char *const kinds[] = {"manual", "environment", "package", "system"};

void fix_write(Text *text, const FixRecord *fix)
{
    json_string(text, "text", fix->text ? fix->text : "");
    json_string(text, "command", fix->command);
    json_string(text, "kind", kinds[fix->kind]);
    json_boolean(text, "checked", fix->checked);
    if (!fix->variables.count)
        return;
    json_open(text, "steps", '[');
    EACH (Link, link, fix->links) {
        json_open(text, NULL, '{');
        json_string(text, "link", link->path);
        json_string(text, "target", link->target);
        json_close(text, '}');
    }
    EACH (VariableChange, change, fix->variables) {
        json_open(text, NULL, '{');
        json_string(text, "variable", change->name);
        json_string(text, "value", change->value);
        json_boolean(text, "in_front", change->in_front);
        json_close(text, '}');
    }
    json_close(text, ']');
}

// A variable's name goes into a command unquoted.
static void read_step(Arena *arena, FixRecord *fix, const Json *step)
{
    Link link = {json_copy_string(arena, step, "link"), json_copy_string(arena, step, "target")};
    VariableChange change = {json_copy_string(arena, step, "variable"),
                             json_copy_string(arena, step, "value"),
                             json_get_boolean(step, "in_front")};
    if (starts_with(link.path, "/") && starts_with(link.target, "/"))
        list_add(arena, &fix->links, CLONE(arena, link));
    if (change.name && *change.name &&
        !change.name[strspn(change.name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_")])
        list_add(arena, &fix->variables, CLONE(arena, change));
}

static bool has_lost_bytes(const FixRecord *fix)
{
    static const char replacement[] = "\xEF\xBF\xBD";
    bool lost = false;
    EACH (Link, link, fix->links)
        lost |= contains(link->path, replacement) || contains(link->target, replacement);
    EACH (VariableChange, change, fix->variables)
        lost |= contains(change->value, replacement);
    return lost;
}

// Logs of release 0.1.0 name no kind, but its commands show it by their first word.
static FixKind kind_of_command(const char *command)
{
    if (!command)
        return FIX_MANUAL;
    if (starts_with(command, "sudo "))
        return FIX_SYSTEM;
    return is_one_of(command, "export* unset* mkdir*") ? FIX_ENVIRONMENT : FIX_PACKAGE;
}

FixRecord fix_read(Arena *arena, const Json *json)
{
    const char *command = json_copy_string(arena, json, "command");
    int kind = keyword_index(json_get_string(json, "kind"), kinds, COUNT(kinds));
    FixRecord fix = {json_copy_string(arena, json, "text"), command,
                     kind < 0 ? kind_of_command(command) : (FixKind)kind,
                     json_get_boolean(json, "checked")};
    const Json *steps = json_member(json, "steps");
    if (steps)
        EACH (Json, step, steps->children)
            read_step(arena, &fix, step);
    // Only the command can hold bytes that are not UTF-8.
    if (has_lost_bytes(&fix))
        fix.links = fix.variables = (List){0};
    return fix;
}
