// Runs the tests that TEST has registered.
#include "unit.h"

Arena test_arena;

static struct CMUnitTest tests[200];
static size_t count;

void register_test(const char *name, CMUnitTestFunction function)
{
    tests[count++] = (struct CMUnitTest){.name = name, .test_func = function};
}

int main(void)
{
    return _cmocka_run_group_tests("units", tests, count, NULL, NULL);
}
