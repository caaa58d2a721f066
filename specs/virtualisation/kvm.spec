# The descriptors of KVM, and what /dev/kvm answers: virt/kvm/kvm_main.c and arch/x86/kvm/. A 32-bit
# ARM kernel has no KVM.
if x86_64 {
    include <linux/kvm.h>

    fd kvm = major == 10 && minor == 232
    fd kvm_machine = anon("kvm-vm")
    fd kvm_processor = anon("kvm-vcpu:*")
    fd kvm_vfio = anon("kvm-vfio")

    # The argument of these two must be 0.
    ioctl KVM_GET_API_VERSION, KVM_GET_VCPU_MMAP_SIZE on kvm: int
    ioctl KVM_CHECK_EXTENSION on kvm, kvm_machine: int
    ioctl KVM_CREATE_VM on kvm { arg: in int; creates fd ret }
    ioctl KVM_GET_STATS_FD on kvm_machine, kvm_processor { creates fd ret }
    ioctl KVM_X86_GET_MCE_CAP_SUPPORTED on kvm -> out u64
    ioctl KVM_SET_TSC_KHZ on kvm_machine, kvm_processor: uint
    ioctl KVM_GET_TSC_KHZ on kvm_machine, kvm_processor

    # Each capability has arguments of its own.
    ioctl KVM_ENABLE_CAP on kvm_machine, kvm_processor -> struct kvm_enable_cap {
        in cap, flags
        ignore args, pad
    }

    ioctl KVM_GET_MSR_INDEX_LIST, KVM_GET_MSR_FEATURE_INDEX_LIST on kvm -> struct kvm_msr_list {
        when ret == 0 || ret == -E2BIG { inout nmsrs }
        indices: out u32[nmsrs] filled nmsrs
    }

    # The result counts the registers that were read, and the next one may be cleared.
    ioctl KVM_GET_MSRS on kvm, kvm_processor -> struct kvm_msrs {
        in nmsrs
        entries: struct kvm_msr_entry[nmsrs] { in .index; shared data; ignore reserved }
        ignore pad
    }

    ioctl KVM_GET_SUPPORTED_CPUID, KVM_GET_EMULATED_CPUID, KVM_GET_SUPPORTED_HV_CPUID,
          KVM_GET_CPUID2 on kvm, kvm_processor -> struct kvm_cpuid2 {
        inout nent
        entries: out struct kvm_cpuid_entry2[nent] filled nent
        if call.request == KVM_GET_EMULATED_CPUID {
            entries: struct kvm_cpuid_entry2[min(nent, 256)] { in padding; ignore * }
        }
        ignore padding
    }

    # Every attribute is 64 bits wide, except the descriptor that VFIO's device takes.
    ioctl KVM_HAS_DEVICE_ATTR, KVM_GET_DEVICE_ATTR,
          KVM_SET_DEVICE_ATTR on kvm, kvm_processor, kvm_vfio -> struct kvm_device_attr {
        in group, attr
        if call.request == KVM_GET_DEVICE_ATTR { addr -> out u64 }
        if call.request == KVM_SET_DEVICE_ATTR {
            if call.fd is kvm_vfio { addr -> in s32 } else { addr -> in u64 }
        }
        ignore flags
    }
}
