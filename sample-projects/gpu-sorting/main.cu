#include "sorting.h"

static bool report(const char *name, bool ok) {
    printf("%-10s %s\n", name, ok ? "ok" : "WRONG");
    return ok;
}

int main() {
    bool ok = report("partition", run_partition(130000));
    ok &= report("bitonic", run_bitonic(16));
    return ok ? 0 : 1;
}
