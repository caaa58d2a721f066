# Encrypted and verified files: fs/crypto/policy.c, fs/crypto/keyring.c and fs/verity/.
include <linux/fscrypt.h>
include <linux/fsverity.h>

ioctl FS_IOC_SET_ENCRYPTION_POLICY -> u8 {
    in value
    if value == FSCRYPT_POLICY_V1 { self: in struct fscrypt_policy_v1 }
    if value == FSCRYPT_POLICY_V2 {
        self: in struct fscrypt_policy_v2 { in log2_data_unit_size }
    }
}
ioctl FS_IOC_GET_ENCRYPTION_POLICY -> out struct fscrypt_policy_v1
ioctl FS_IOC_GET_ENCRYPTION_POLICY_EX -> struct fscrypt_get_policy_ex_arg {
    inout policy_size
    policy: out byte[policy_size] filled policy_size
}
ioctl FS_IOC_GET_ENCRYPTION_PWSALT, FS_IOC_GET_ENCRYPTION_NONCE -> out byte[call.size]

shape key_name = struct fscrypt_key_specifier {
    in type, __reserved
    if type == FSCRYPT_KEY_SPEC_TYPE_DESCRIPTOR { in u.descriptor } else { in u.identifier }
}

ioctl FS_IOC_ADD_ENCRYPTION_KEY -> in struct fscrypt_add_key_arg {
    key_spec {
        in type, __reserved
        if type == FSCRYPT_KEY_SPEC_TYPE_DESCRIPTOR { in u.descriptor } else { out u.identifier }
    }
    in flags
    raw: in byte[raw_size]
}
ioctl FS_IOC_REMOVE_ENCRYPTION_KEY,
      FS_IOC_REMOVE_ENCRYPTION_KEY_ALL_USERS -> struct fscrypt_remove_key_arg {
    key_spec: key_name
    in __reserved
    out removal_status_flags
}
ioctl FS_IOC_GET_ENCRYPTION_KEY_STATUS -> struct fscrypt_get_key_status_arg {
    key_spec: key_name
    in __reserved
    out *
}

ioctl FS_IOC_ENABLE_VERITY -> in struct fsverity_enable_arg {
    salt_ptr -> in byte[salt_size]
    sig_ptr -> in byte[sig_size]
}
ioctl FS_IOC_MEASURE_VERITY -> struct fsverity_digest {
    out digest_algorithm
    inout digest_size
    digest: out byte[digest_size] filled digest_size
}
ioctl FS_IOC_READ_VERITY_METADATA -> in struct fsverity_read_metadata_arg {
    buf_ptr -> out byte[length] filled ret
}
