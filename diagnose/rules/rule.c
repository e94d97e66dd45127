// Collects what a rule's check finds.
#include "diagnose/rules/rule.h"

#include "base/strings.h"

void diagnosis_raise(Diagnosis *diagnosis, FindingSpec spec, const char *message, ...)
{
    va_list arguments;
    va_start(arguments, message);
    spec.message = format_list(diagnosis->arena, message, arguments);
    va_end(arguments);
    list_add(diagnosis->arena, &diagnosis->specs, CLONE(diagnosis->arena, spec));
}
