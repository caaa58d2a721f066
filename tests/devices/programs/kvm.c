#include "devices.h"

#include <linux/kvm.h>
#include <sys/eventfd.h>

#define PAGE 4096
#define ENTRIES 256
#define MSR_SYSENTER_CS 0x174

static int kvm;
static int machine;
static int processor;

static struct kvm_cpuid2 *cpuid(int fd, unsigned long request)
{
    return WITH_TAIL(fd, request, struct kvm_cpuid2, ENTRIES * sizeof it->entries[0],
                     it->nent = ENTRIES);
}

static void system_queries(void)
{
    ASK(kvm, KVM_GET_API_VERSION, 0);
    ASK(kvm, KVM_CHECK_EXTENSION, KVM_CAP_IRQCHIP);
    GET(kvm, KVM_X86_GET_MCE_CAP_SUPPORTED, uint64_t);
    struct kvm_msr_list *list = NEW_WITH_TAIL(struct kvm_msr_list, PAGE);
    list->nmsrs = 0;
    REFUSED(E2BIG, kvm, KVM_GET_MSR_INDEX_LIST, list);
    ASK(kvm, KVM_GET_MSR_INDEX_LIST, list);
    ASK(kvm, KVM_GET_MSR_FEATURE_INDEX_LIST, list);
    cpuid(kvm, KVM_GET_SUPPORTED_HV_CPUID);
    WITH_TAIL(kvm, KVM_GET_EMULATED_CPUID, struct kvm_cpuid2, 16 * sizeof it->entries[0],
              it->nent = 16, memset(it->entries, 0, 16 * sizeof it->entries[0]));
}

static void interrupts(void)
{
    WITH(machine, KVM_IRQ_LINE, struct kvm_irq_level, it->irq = 5, it->level = 0);
    WITH(machine, KVM_IRQ_LINE_STATUS, struct kvm_irq_level, it->irq = 5, it->level = 0);
    WITH(machine, KVM_SIGNAL_MSI, struct kvm_msi, it->address_lo = 0xfee00000,
         it->address_hi = it->flags = 0, it->data = 0x30);
    for (int chip = KVM_IRQCHIP_PIC_MASTER; chip <= KVM_IRQCHIP_IOAPIC; chip++)
        ASK(machine, KVM_SET_IRQCHIP,
            WITH(machine, KVM_GET_IRQCHIP, struct kvm_irqchip, it->chip_id = chip));
    struct kvm_irq_routing *routing = WITH_TAIL(
        machine, KVM_SET_GSI_ROUTING, struct kvm_irq_routing, sizeof it->entries[0], it->nr = 1,
        it->flags = it->entries[0].flags = 0, it->entries[0].type = KVM_IRQ_ROUTING_IRQCHIP,
        it->entries[0].gsi = it->entries[0].u.irqchip.pin = 5,
        it->entries[0].u.irqchip.irqchip = KVM_IRQCHIP_IOAPIC);
    READS(machine, KVM_SET_GSI_ROUTING, routing, routing->entries[0].u.irqchip.pin);
    WITH(machine, KVM_IRQFD, struct kvm_irqfd, it->fd = eventfd(0, 0), it->gsi = 5, it->flags = 0);
    WITH(machine, KVM_IOEVENTFD, struct kvm_ioeventfd, it->fd = eventfd(0, 0), it->addr = 0x100000,
         it->len = 4, it->flags = 0);
    WITH(machine, KVM_HYPERV_EVENTFD, struct kvm_hyperv_eventfd, it->fd = eventfd(0, 0),
         it->conn_id = it->flags = 0);
}

static void timers(void)
{
    WITH(machine, KVM_CREATE_PIT2, struct kvm_pit_config, it->flags = 0);
    ASK(machine, KVM_SET_PIT, GET(machine, KVM_GET_PIT, struct kvm_pit_state));
    ASK(machine, KVM_SET_PIT2, GET(machine, KVM_GET_PIT2, struct kvm_pit_state2));
    WITH(machine, KVM_REINJECT_CONTROL, struct kvm_reinject_control, it->pit_reinject = 0);
    ASK(machine, KVM_SET_CLOCK, GET(machine, KVM_GET_CLOCK, struct kvm_clock_data));
    ASK(machine, KVM_SET_TSC_KHZ, ASK(machine, KVM_GET_TSC_KHZ, 0));
}

static void whole_machine(void)
{
    machine = ASK(kvm, KVM_CREATE_VM, 0);
    ASK(machine, KVM_SET_TSS_ADDR, 0xfffbd000);
    SET(machine, KVM_SET_IDENTITY_MAP_ADDR, uint64_t, 0xfffbc000);
    ASK(machine, KVM_SET_NR_MMU_PAGES, 64);
    ASK(machine, KVM_SET_BOOT_CPU_ID, 0);
    ASK(machine, KVM_CREATE_IRQCHIP, 0);
    ASK(machine, KVM_GET_STATS_FD, 0);
    WITH(machine, KVM_ENABLE_CAP, struct kvm_enable_cap, it->cap = KVM_CAP_HALT_POLL,
         it->flags = it->args[0] = 0);
    WITH(machine, KVM_CREATE_DEVICE, struct kvm_create_device, it->type = KVM_DEV_TYPE_VFIO,
         it->flags = 0);
    WITH(machine, KVM_CREATE_GUEST_MEMFD, struct kvm_create_guest_memfd, it->size = PAGE,
         it->flags = 0);
    ASK(machine, KVM_UNREGISTER_COALESCED_MMIO,
        WITH(machine, KVM_REGISTER_COALESCED_MMIO, struct kvm_coalesced_mmio_zone,
             it->addr = 0x200000, it->size = 8, it->pio = 0));
    WITH_TAIL(machine, KVM_SET_PMU_EVENT_FILTER, struct kvm_pmu_event_filter, 8,
              it->action = KVM_PMU_EVENT_DENY, it->nevents = 1,
              it->fixed_counter_bitmap = it->flags = it->events[0] = 0);
    WITH(machine, KVM_X86_SET_MSR_FILTER, struct kvm_msr_filter, CLEAR(*it));
    timers();
    processor = ASK(machine, KVM_CREATE_VCPU, 0);
    interrupts();
}

static void processor_state(void)
{
    ASK(processor, KVM_SET_CPUID, zeros(sizeof(struct kvm_cpuid)));
    ASK(processor, KVM_SET_CPUID2, cpuid(kvm, KVM_GET_SUPPORTED_CPUID));
    cpuid(processor, KVM_GET_CPUID2);
    ASK(processor, KVM_SET_SREGS2, GET(processor, KVM_GET_SREGS2, struct kvm_sregs2));
    ASK(processor, KVM_SET_FPU, GET(processor, KVM_GET_FPU, struct kvm_fpu));
    ASK(processor, KVM_SET_XSAVE, GET(processor, KVM_GET_XSAVE, struct kvm_xsave));
    GET(processor, KVM_GET_XSAVE2, struct kvm_xsave);
    ASK(processor, KVM_SET_XCRS, GET(processor, KVM_GET_XCRS, struct kvm_xcrs));
    ASK(processor, KVM_SET_DEBUGREGS, GET(processor, KVM_GET_DEBUGREGS, struct kvm_debugregs));
    ASK(processor, KVM_SET_LAPIC, GET(processor, KVM_GET_LAPIC, struct kvm_lapic_state));
    ASK(processor, KVM_SET_VCPU_EVENTS,
        GET(processor, KVM_GET_VCPU_EVENTS, struct kvm_vcpu_events));
    ASK(processor, KVM_SET_MP_STATE, GET(processor, KVM_GET_MP_STATE, struct kvm_mp_state));
    ASK(processor, KVM_SET_NESTED_STATE,
        WITH_TAIL(processor, KVM_GET_NESTED_STATE, struct kvm_nested_state, PAGE,
                  it->size = sizeof *it + PAGE));
    struct kvm_msrs *msrs =
        WITH_TAIL(processor, KVM_GET_MSRS, struct kvm_msrs, sizeof it->entries[0], it->nmsrs = 1,
                  it->entries[0].index = MSR_SYSENTER_CS);
    ASK(processor, KVM_SET_MSRS, msrs);
    READS(processor, KVM_SET_MSRS, msrs, msrs->entries[0].data);
    WITH_TAIL(processor, KVM_GET_REG_LIST, struct kvm_reg_list, 64, it->n = 8);
    ASK(processor, KVM_SET_ONE_REG,
        WITH(processor, KVM_GET_ONE_REG, struct kvm_one_reg,
             it->id = KVM_X86_REG_MSR(MSR_SYSENTER_CS), it->addr = ADDRESS(fresh(8))));
    struct kvm_device_attr *offset =
        WITH(processor, KVM_HAS_DEVICE_ATTR, struct kvm_device_attr, it->group = KVM_VCPU_TSC_CTRL,
             it->attr = KVM_VCPU_TSC_OFFSET);
    offset->addr = ADDRESS(fresh(8));
    ASK(processor, KVM_GET_DEVICE_ATTR, offset);
    ASK(processor, KVM_SET_DEVICE_ATTR, offset);
    WITH_TAIL(processor, KVM_SET_SIGNAL_MASK, struct kvm_signal_mask, 8, it->len = 8,
              memset(it->sigset, 0, 8));
    WITH(processor, KVM_SET_GUEST_DEBUG, struct kvm_guest_debug, it->control = 0);
    WITH(processor, KVM_TPR_ACCESS_REPORTING, struct kvm_tpr_access_ctl,
         it->enabled = it->flags = 0);
    WITH(processor, KVM_SET_VAPIC_ADDR, struct kvm_vapic_addr, it->vapic_addr = 0);
    WITH(processor, KVM_TRANSLATE, struct kvm_translation, it->linear_address = 0);
    SET(processor, KVM_X86_SETUP_MCE, uint64_t, 1);
    WITH(processor, KVM_X86_SET_MCE, struct kvm_x86_mce, it->status = 1ull << 63,
         it->addr = it->misc = it->mcg_status = it->bank = 0);
}

/* The guest copies a byte onto another that holds the same, so only the spec can define that. */
static void run_guest(void)
{
    static const uint8_t code[] = {0xa0, 0x00, 0x01, 0xa2, 0x01, 0x01, 0xe6, 0x10};
    uint8_t *memory = aligned_alloc(PAGE, PAGE);
    memcpy(memory, code, sizeof code);
    memory[0x100] = memory[0x101] = 7;
    DEFCHECK_MAKE_MEM_UNDEFINED(&memory[0x101], 1);
    WITH(machine, KVM_SET_USER_MEMORY_REGION, struct kvm_userspace_memory_region,
         it->slot = it->guest_phys_addr = 0, it->flags = KVM_MEM_LOG_DIRTY_PAGES,
         it->memory_size = PAGE, it->userspace_addr = ADDRESS(memory));
    WITH(machine, KVM_SET_USER_MEMORY_REGION2, struct kvm_userspace_memory_region2, it->slot = 1,
         it->flags = 0, it->guest_phys_addr = it->memory_size = PAGE,
         it->userspace_addr = ADDRESS(aligned_alloc(PAGE, PAGE)));
    struct kvm_sregs *special = GET(processor, KVM_GET_SREGS, struct kvm_sregs);
    special->cs.base = special->cs.selector = 0;
    ASK(processor, KVM_SET_SREGS, special);
    struct kvm_regs *general = GET(processor, KVM_GET_REGS, struct kvm_regs);
    general->rip = 0;
    ASK(processor, KVM_SET_REGS, general);
    READS(processor, KVM_SET_REGS, general, general->rflags);

    struct kvm_run *run =
        mmap(NULL, ASK(kvm, KVM_GET_VCPU_MMAP_SIZE, 0), PROT_READ, MAP_SHARED, processor, 0);
    NEED(run != MAP_FAILED);
    ASK(processor, KVM_RUN, 0);
    CHECK(run->exit_reason == KVM_EXIT_IO);
    SILENT(emit(&memory[0x101], 1));
    void *bitmap = WITH(machine, KVM_GET_DIRTY_LOG, struct kvm_dirty_log, it->slot = 0,
                        it->dirty_bitmap = fresh(8))
                       ->dirty_bitmap;
    WITH(machine, KVM_CLEAR_DIRTY_LOG, struct kvm_clear_dirty_log, it->slot = it->first_page = 0,
         it->num_pages = 1, it->dirty_bitmap = bitmap);
    ASK(processor, KVM_NMI, 0);
    ASK(processor, KVM_SMI, 0);
}

int main(void)
{
    kvm = open_device("/dev/kvm");
    system_queries();
    whole_machine();
    processor_state();
    run_guest();
}
