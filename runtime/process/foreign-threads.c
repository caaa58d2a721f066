#include "foreign-threads.h"

#include "process/arch-storage.h"
#include "runtime/base/probe.h"

atomic_uint dc_foreign_threads;

bool dc_is_libcs_storage(uintptr_t tls)
{
    return tls % sizeof tls == 0 && dc_probe(tls, sizeof tls) &&
           dc_starts_as_libcs_storage((const uintptr_t *)tls);
}

bool dc_lacks_libcs_storage(void)
{
    return !dc_is_libcs_storage(dc_tls_register());
}
