#include "shim/events.h"

#include "base/environment.h"
#include "base/json_write.h"
#include "base/strings.h"
#include "shim/console.h"
#include "shim/log.h"
#include "shim/program.h"
#include "shim/watcher.h"

static Map *requests;

void events_forget(void)
{
    requests = NULL;
}

static Text begin(const char *event)
{
    return event_begin(watcher.process.scratch, event, watcher.pid);
}

// Only these: the rest of the environment, like the command line, may hold secrets.
static void write_variables(Text *line)
{
    static const char names[][32] = {"CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER", "CUDA_HOME",
                                     "CUDA_MODULE_LOADING", "NVIDIA_VISIBLE_DEVICES"};
    json_open(line, "environment", '{');
    json_string(line, "LD_LIBRARY_PATH", watcher.process.loader.library_path);
    json_string(line, "LD_PRELOAD", watcher.process.preload);
    for (size_t i = 0; i < COUNT(names); i++)
        json_string(line, names[i], env_value(environ, names[i]));
    json_close(line, '}');
}

void event_process(void)
{
    Process *process = &watcher.process;
    const Settings *settings = &watcher.settings;
    const char *script = program_script(process->keep);
    watcher.name = program_title(process->keep, script);
    Text line = process_event_begin(process->scratch, watcher.pid, program_path(process->scratch),
                                    settings);
    json_count(&line, "first_local_rank", settings->first_local_rank);
    json_count(&line, "local_size", settings->local_size);
    json_string(&line, "script", script);
    write_variables(&line);
    log_append(&line);
    if (!process->forked)
        EACH (char, complaint, settings->complaints)
            console_say(LEVEL_PROBLEMS, "%s", complaint);
}

bool event_request(const char *name, const Object *requester)
{
    Process *process = &watcher.process;
    const char *path = process_real_path(process, requester);
    const char *key = format(process->scratch, "%s\n%s", path, name);
    if (map_get(requests, key))
        return false;
    map_put(process->keep, &requests, copy(process->keep, key), requester);
    Text line = begin("request");
    json_string(&line, "name", name);
    json_string(&line, "requested_by", path);
    log_append(&line);
    console_say(LEVEL_DEBUG, "%s asks for %s", path, name);
    return true;
}

void event_load(const Load *load, bool print)
{
    LoadRecord record = load_record(&watcher.process, load);
    Text line = begin("load");
    load_record_write(&line, &record);
    log_append(&line);
    if (!print)
        return;
    console_say(LEVEL_INFO, "%s", load_record_line(line.arena, &record));
    console_say(LEVEL_DEBUG, "  found through %s, for %s", found_by_phrase(load->found_by),
                record.requested_by ? record.requested_by : "an unknown caller");
}

void event_call(const Call *call)
{
    Role role = call->function->role;
    Text line = begin("call");
    json_string(&line, "function", call->function->name);
    json_string(&line, "caller", call->caller);
    json_string(&line, "library", call->library);
    json_integer(&line, "result", call->result);
    if (role == ROLE_VERSION || role == ROLE_DRIVER_VERSION || role == ROLE_COUNT)
        json_count(&line, role == ROLE_COUNT ? "count" : "version", call->value);
    log_append(&line);
    console_say(LEVEL_DEBUG, "%s returned %d to %s", call->function->name, call->result,
                call->caller ? call->caller : "an unknown caller");
}

static void print_finding(const Finding *finding)
{
    Arena *arena = watcher.process.scratch;
    const char *headline = finding_headline(arena, finding, console_has_colour());
    List lines = {0};
    if (finding->repeats && finding->cause)
        headline = format(arena, "%s (cause: %s)", headline, finding->cause);
    list_add(arena, &lines, headline);
    if (!finding->repeats)
        EACH (char, detail, finding_details(arena, finding))
            list_add(arena, &lines, detail);
    console_lines(finding->severity == NOTE ? LEVEL_INFO : LEVEL_PROBLEMS, lines);
}

void event_finding(const Finding *finding)
{
    Text line = begin(finding->withdrawn   ? "recovered"
                      : finding->candidate ? "candidate"
                                           : "finding");
    finding_write(&line, finding);
    if (finding->candidate)
        json_boolean(&line, "tolerable", finding->tolerable);
    log_append(&line);
    if (finding->withdrawn)
        console_say(LEVEL_DEBUG, "no longer so: %s", finding->message);
    else if (!finding->candidate)
        print_finding(finding);
    else // Frameworks try algorithms that fail all the time.
        console_say(code_of(finding->code) == CALL_FAILED || finding->repeats ? LEVEL_DEBUG
                                                                              : LEVEL_INFO,
                    "so far, %s", finding->message);
}

void event_blind(const char *reason)
{
    Text line = begin("blind");
    json_string(&line, "reason", reason);
    log_append(&line);
    console_say(LEVEL_INFO, "blind spot: %s", reason);
}

void event_device(const Gpu *gpu)
{
    Text line = begin("device");
    gpu_write(&line, gpu);
    log_append(&line);
}

void event_smoke(const Smoke *smoke)
{
    Text line = begin("smoke");
    smoke_write(&line, smoke);
    log_append(&line);
    // A failure is printed as its finding.
    if (smoke->result != SMOKE_FAILED_TEST)
        console_say(LEVEL_INFO, "%s", smoke_line(line.arena, smoke));
}
