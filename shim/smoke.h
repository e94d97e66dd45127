// When and how the watcher has the smoke test run. For use outside a section.
#pragma once

void smoke_after_failure(void);
void smoke_at_exit(void);
