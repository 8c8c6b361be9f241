#include "kernels.h"

static bool report(const char *name, bool ok) {
    printf("%-10s %s\n", name, ok ? "ok" : "WRONG");
    return ok;
}

int main() {
    bool ok = report("reduction", run_reduction(30000));
    ok &= report("bfs", run_bfs(65535));
    ok &= report("stencil", run_stencil(250, 200));
    ok &= report("lu", run_lu(64, 48));
    return ok ? 0 : 1;
}
