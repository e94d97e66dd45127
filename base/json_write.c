// Writes JSON values, and the commas between them.
#include "base/json_write.h"

#include "base/escape.h"
#include "base/strings.h"

static void begin_value(Text *text, const char *key)
{
    if (text->length > 0 && !strchr("{[\n", text->data[text->length - 1]))
        text_add(text, ", ");
    if (key)
        text_format(text, "\"%s\": ", key);
}

void json_open(Text *text, const char *key, char bracket)
{
    begin_value(text, key);
    text_add_span(text, &bracket, 1);
}

void json_close(Text *text, char bracket)
{
    text_add_span(text, &bracket, 1);
}

void json_literal(Text *text, const char *key, const char *literal)
{
    begin_value(text, key);
    text_add(text, literal);
}

void json_string(Text *text, const char *key, const char *value)
{
    json_literal(text, key, value ? "\"" : "null");
    if (value) {
        add_for_json(text, value);
        text_add(text, "\"");
    }
}

void json_strings(Text *text, const char *key, List values)
{
    json_open(text, key, '[');
    EACH (char, value, values)
        json_string(text, NULL, value);
    json_close(text, ']');
}

void json_integer(Text *text, const char *key, long long value)
{
    begin_value(text, key);
    text_format(text, "%lld", value);
}

void json_count(Text *text, const char *key, long long value)
{
    if (value < 0)
        json_literal(text, key, "null");
    else
        json_integer(text, key, value);
}

void json_seconds(Text *text, const char *key, long long microseconds)
{
    json_literal(text, key,
                 microseconds < 0 ? "null"
                                  : format(text->arena, "%lld.%06lld", microseconds / 1000000,
                                           microseconds % 1000000));
}

void json_boolean(Text *text, const char *key, bool value)
{
    json_literal(text, key, value ? "true" : "false");
}
