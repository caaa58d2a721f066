# A virtual processor: virt/kvm/kvm_main.c and arch/x86/kvm/. What KVM_RUN tells is in a mapping.
if x86_64 {
    include <linux/kvm.h>
    import "kvm.spec"

    # The argument must be 0.
    ioctl KVM_RUN on kvm_processor: int
    ioctl KVM_NMI, KVM_SMI, KVM_KVMCLOCK_CTRL on kvm_processor
    ioctl KVM_INTERRUPT on kvm_processor -> in struct kvm_interrupt
    ioctl KVM_GET_MP_STATE on kvm_processor -> out struct kvm_mp_state
    ioctl KVM_SET_MP_STATE on kvm_processor -> in struct kvm_mp_state
    ioctl KVM_SET_SIGNAL_MASK on kvm_processor -> struct kvm_signal_mask {
        in len
        sigset: in byte[len]
    }
    ioctl KVM_TRANSLATE on kvm_processor -> struct kvm_translation {
        in linear_address
        ignore pad
        out *
    }
    ioctl KVM_PRE_FAULT_MEMORY on kvm_processor -> struct kvm_pre_fault_memory {
        inout gpa, size
        in flags
        ignore padding
    }

    # Registers.
    shape segment = in struct kvm_segment { ignore padding }
    shape table = in struct kvm_dtable { ignore padding }
    ioctl KVM_GET_REGS on kvm_processor -> out struct kvm_regs
    ioctl KVM_SET_REGS on kvm_processor -> in struct kvm_regs
    ioctl KVM_GET_SREGS on kvm_processor -> out struct kvm_sregs
    ioctl KVM_SET_SREGS on kvm_processor -> in struct kvm_sregs {
        cs: segment; ds: segment; es: segment; fs: segment; gs: segment; ss: segment
        tr: segment; ldt: segment; gdt: table; idt: table
    }
    ioctl KVM_GET_SREGS2 on kvm_processor -> out struct kvm_sregs2
    ioctl KVM_SET_SREGS2 on kvm_processor -> in struct kvm_sregs2 {
        cs: segment; ds: segment; es: segment; fs: segment; gs: segment; ss: segment
        tr: segment; ldt: segment; gdt: table; idt: table
        if flags & KVM_SREGS2_FLAGS_PDPTRS_VALID { in pdptrs }
    }
    ioctl KVM_GET_FPU on kvm_processor -> out struct kvm_fpu
    ioctl KVM_SET_FPU on kvm_processor -> in struct kvm_fpu { ignore pad1, mxcsr, pad2 }
    ioctl KVM_GET_DEBUGREGS on kvm_processor -> out struct kvm_debugregs
    ioctl KVM_SET_DEBUGREGS on kvm_processor -> in struct kvm_debugregs { ignore reserved }
    ioctl KVM_GET_XCRS on kvm_processor -> out struct kvm_xcrs
    ioctl KVM_SET_XCRS on kvm_processor -> struct kvm_xcrs {
        in nr_xcrs, flags
        xcrs: in struct kvm_xcr[nr_xcrs] { ignore reserved }
        ignore padding
    }
    ioctl KVM_SET_MSRS on kvm_processor -> struct kvm_msrs {
        in nmsrs
        entries: in struct kvm_msr_entry[nmsrs] { ignore reserved }
        ignore pad
    }

    # The header says which parts of the state are read. Only the machine tells how long it may be.
    const XSAVE_HEADER_OFFSET = 512
    const XSAVE_HEADER_BYTES = 64
    ioctl KVM_GET_XSAVE, KVM_GET_XSAVE2 on kvm_processor -> out struct kvm_xsave
    ioctl KVM_SET_XSAVE on kvm_processor {
        in arg
        arg + XSAVE_HEADER_OFFSET -> in byte[XSAVE_HEADER_BYTES] named header
    }

    const register_bytes(id) = 1 << ((id & KVM_REG_SIZE_MASK) >> KVM_REG_SIZE_SHIFT)
    ioctl KVM_GET_ONE_REG on kvm_processor -> in struct kvm_one_reg {
        addr -> out byte[register_bytes(id)]
    }
    ioctl KVM_SET_ONE_REG on kvm_processor -> in struct kvm_one_reg {
        addr -> in byte[register_bytes(id)]
    }
    ioctl KVM_GET_REG_LIST on kvm_processor -> struct kvm_reg_list {
        when ret == 0 || ret == -E2BIG { inout n }
        reg: out u64[n] filled n
    }

    ioctl KVM_SET_CPUID on kvm_processor -> struct kvm_cpuid {
        in nent
        entries: in struct kvm_cpuid_entry[nent] { ignore padding }
        ignore padding
    }
    ioctl KVM_SET_CPUID2 on kvm_processor -> struct kvm_cpuid2 {
        in nent
        entries: in struct kvm_cpuid_entry2[nent] {
            if flags & KVM_CPUID_FLAG_SIGNIFCANT_INDEX { in .index }
            ignore padding
        }
        ignore padding
    }

    # Interrupts and exceptions.
    ioctl KVM_GET_LAPIC on kvm_processor -> out struct kvm_lapic_state
    ioctl KVM_SET_LAPIC on kvm_processor -> in struct kvm_lapic_state
    ioctl KVM_SET_VAPIC_ADDR on kvm_processor -> in struct kvm_vapic_addr
    ioctl KVM_TPR_ACCESS_REPORTING on kvm_processor -> in struct kvm_tpr_access_ctl { ignore reserved }
    ioctl KVM_X86_SETUP_MCE on kvm_processor -> in u64
    ioctl KVM_X86_SET_MCE on kvm_processor -> in struct kvm_x86_mce { ignore pad1, pad2 }
    ioctl KVM_GET_VCPU_EVENTS on kvm_processor -> out struct kvm_vcpu_events
    ioctl KVM_SET_VCPU_EVENTS on kvm_processor -> struct kvm_vcpu_events {
        in flags, exception.injected, interrupt.injected, nmi.injected, nmi.masked
        if flags & KVM_VCPUEVENT_VALID_PAYLOAD { in exception.pending }
        if exception.injected || (flags & KVM_VCPUEVENT_VALID_PAYLOAD && exception.pending) {
            in exception.nr, exception.has_error_code
            if exception.has_error_code { in exception.error_code }
        }
        if interrupt.injected { in interrupt.nr, interrupt.soft }
        if flags & KVM_VCPUEVENT_VALID_SHADOW { in interrupt.shadow }
        if flags & KVM_VCPUEVENT_VALID_NMI_PENDING { in nmi.pending }
        if flags & KVM_VCPUEVENT_VALID_SIPI_VECTOR { in sipi_vector }
        if flags & KVM_VCPUEVENT_VALID_SMM { in smi.smm, smi.pending, smi.latched_init }
        if flags & KVM_VCPUEVENT_VALID_TRIPLE_FAULT { in triple_fault.pending }
        ignore *
    }
    ioctl KVM_SET_GUEST_DEBUG on kvm_processor -> struct kvm_guest_debug {
        in control
        if control & KVM_GUESTDBG_ENABLE && control & KVM_GUESTDBG_USE_HW_BP { in arch.debugreg[7] }
        ignore *
    }

    # A guest's own guest. The state's parts depend on the processor's maker, and have gaps.
    ioctl KVM_GET_NESTED_STATE on kvm_processor -> struct kvm_nested_state {
        when ret == 0 || ret == -E2BIG { inout size }
        &self -> shared byte[size] filled size
        ignore *
    }
    ioctl KVM_SET_NESTED_STATE on kvm_processor -> struct kvm_nested_state {
        in flags, format, size
        ignore *
    }
}
