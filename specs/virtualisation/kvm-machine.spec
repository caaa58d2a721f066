# A virtual machine's memory and devices: virt/kvm/kvm_main.c, eventfd.c and irqchip.c, and
# arch/x86/kvm/x86.c and irq.c.
if x86_64 {
    include <linux/kvm.h>
    import "kvm.spec"

    ioctl KVM_CREATE_VCPU on kvm_machine { arg: in uint; creates fd ret }
    ioctl KVM_SET_TSS_ADDR, KVM_SET_NR_MMU_PAGES, KVM_SET_BOOT_CPU_ID on kvm_machine: uint
    ioctl KVM_CREATE_IRQCHIP, KVM_CREATE_PIT, KVM_RESET_DIRTY_RINGS on kvm_machine
    unimplemented ioctl KVM_GET_NR_MMU_PAGES on kvm_machine
    ioctl KVM_SET_IDENTITY_MAP_ADDR on kvm_machine -> in u64
    ioctl KVM_CREATE_DEVICE on kvm_machine -> struct kvm_create_device {
        in type, flags
        if !(flags & KVM_CREATE_DEVICE_TEST) { out .fd; creates fd .fd }
    }

    # Memory. The guest may write a region at any time. A size of 0 deletes one.
    shape region = struct kvm_userspace_memory_region {
        in slot, flags, guest_phys_addr, memory_size, userspace_addr
        if !(flags & KVM_MEM_READONLY) { userspace_addr -> shared byte[memory_size] }
    }
    ioctl KVM_SET_USER_MEMORY_REGION on kvm_machine -> region
    ioctl KVM_SET_USER_MEMORY_REGION2 on kvm_machine -> struct kvm_userspace_memory_region2 {
        self: region
        if flags & KVM_MEM_GUEST_MEMFD { in guest_memfd, guest_memfd_offset }
        ignore *
    }
    ioctl KVM_SET_MEMORY_ATTRIBUTES on kvm_machine -> in struct kvm_memory_attributes
    ioctl KVM_CREATE_GUEST_MEMFD on kvm_machine -> struct kvm_create_guest_memfd {
        in size, flags
        ignore reserved
        creates fd ret
    }
    ioctl KVM_MEMORY_ENCRYPT_REG_REGION,
          KVM_MEMORY_ENCRYPT_UNREG_REGION on kvm_machine -> in struct kvm_enc_region

    # The bitmap's length comes from an earlier request, so past its first word its contents are
    # known only by changing.
    ioctl KVM_GET_DIRTY_LOG on kvm_machine -> struct kvm_dirty_log {
        in slot
        dirty_bitmap -> out u64
        ignore padding1
    }
    ioctl KVM_CLEAR_DIRTY_LOG on kvm_machine -> struct kvm_clear_dirty_log {
        in slot, num_pages, first_page
        dirty_bitmap -> in byte[num_pages / 8]
    }
    ioctl KVM_REGISTER_COALESCED_MMIO,
          KVM_UNREGISTER_COALESCED_MMIO on kvm_machine -> struct kvm_coalesced_mmio_zone {
        in addr, size, pio
    }

    # Interrupts.
    ioctl KVM_IRQ_LINE on kvm_machine -> struct kvm_irq_level { in irq, level }
    ioctl KVM_IRQ_LINE_STATUS on kvm_machine -> struct kvm_irq_level { inout irq; in level }
    ioctl KVM_SIGNAL_MSI on kvm_machine -> in struct kvm_msi { ignore devid, pad }
    ioctl KVM_GET_IRQCHIP on kvm_machine -> struct kvm_irqchip {
        in chip_id
        if chip_id == KVM_IRQCHIP_IOAPIC { out chip.ioapic } else { out chip.pic }
        ignore pad
    }
    ioctl KVM_SET_IRQCHIP on kvm_machine -> struct kvm_irqchip {
        in chip_id
        if chip_id == KVM_IRQCHIP_IOAPIC {
            chip.ioapic { in base_address, ioregsel, id, irr; redirtbl { in bits }; ignore pad }
        } else {
            in chip.pic
        }
        ignore pad
    }
    ioctl KVM_SET_GSI_ROUTING on kvm_machine -> struct kvm_irq_routing {
        in nr, flags
        entries: struct kvm_irq_routing_entry[nr] {
            in gsi, type, flags
            switch type {
                case KVM_IRQ_ROUTING_IRQCHIP { in u.irqchip }
                case KVM_IRQ_ROUTING_MSI { u.msi { in address_lo, address_hi, data; ignore * } }
                case KVM_IRQ_ROUTING_HV_SINT { in u.hv_sint }
                case KVM_IRQ_ROUTING_XEN_EVTCHN { in u.xen_evtchn }
            }
            ignore pad
        }
    }
    ioctl KVM_IRQFD on kvm_machine -> struct kvm_irqfd {
        in .fd, gsi, flags
        if flags == KVM_IRQFD_FLAG_RESAMPLE { in resamplefd }
        ignore pad
    }
    const IOEVENTFD_DATAMATCH = 1 << kvm_ioeventfd_flag_nr_datamatch
    ioctl KVM_IOEVENTFD on kvm_machine -> struct kvm_ioeventfd {
        in addr, len, .fd, flags
        if flags & IOEVENTFD_DATAMATCH { in datamatch }
        ignore pad
    }
    ioctl KVM_HYPERV_EVENTFD on kvm_machine -> struct kvm_hyperv_eventfd {
        in conn_id, flags
        if !flags { in .fd }
        ignore padding
    }
    ioctl KVM_XEN_HVM_EVTCHN_SEND on kvm_machine -> in struct kvm_irq_routing_xen_evtchn

    # Timers. The kernel sets a channel's load time afresh.
    shape channels = in struct kvm_pit_channel_state[3] { ignore count_load_time }
    ioctl KVM_CREATE_PIT2 on kvm_machine -> struct kvm_pit_config { in flags; ignore pad }
    ioctl KVM_GET_PIT on kvm_machine -> out struct kvm_pit_state
    ioctl KVM_SET_PIT on kvm_machine -> channels
    ioctl KVM_GET_PIT2 on kvm_machine -> out struct kvm_pit_state2
    ioctl KVM_SET_PIT2 on kvm_machine -> struct kvm_pit_state2 {
        .channels: channels
        in flags
        ignore reserved
    }
    ioctl KVM_REINJECT_CONTROL on kvm_machine -> struct kvm_reinject_control {
        in pit_reinject
        ignore reserved
    }
    ioctl KVM_GET_CLOCK on kvm_machine -> out struct kvm_clock_data
    ioctl KVM_SET_CLOCK on kvm_machine -> struct kvm_clock_data {
        in clock, flags
        if flags & KVM_CLOCK_REALTIME { in realtime }
        ignore *
    }

    # Filters.
    ioctl KVM_SET_PMU_EVENT_FILTER on kvm_machine -> struct kvm_pmu_event_filter {
        in action, nevents, fixed_counter_bitmap, flags
        events: in u64[nevents]
        ignore pad
    }
    ioctl KVM_X86_SET_MSR_FILTER on kvm_machine -> struct kvm_msr_filter {
        in flags
        ranges {
            in nmsrs
            if nmsrs { in flags, base; bitmap -> in byte[nmsrs / 8] }
        }
    }
}
