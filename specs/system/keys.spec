# Keys and keyrings: security/keys/.
include <linux/keyctl.h>
import "../common/iovec.spec"

syscall add_key(type -> in string, description -> in string, payload -> in byte[plen], size plen,
                int keyring)
syscall request_key(type -> in string, description -> in string, callout_info -> in string,
                    int dest_keyring)

const operation_on(parameters) = view(struct keyctl_pkey_params, parameters)
shape operation_sizes = struct keyctl_pkey_params { in key_id, in_len, out_len; ignore * }

syscall keyctl(int operation, ulong arg2, ulong arg3, ulong arg4, ulong arg5) {
    dispatch operation {
        case KEYCTL_SESSION_TO_PARENT {}
        case KEYCTL_REVOKE, KEYCTL_CLEAR, KEYCTL_SET_REQKEY_KEYRING, KEYCTL_ASSUME_AUTHORITY,
             KEYCTL_INVALIDATE {
            in arg2
        }
        case KEYCTL_GET_KEYRING_ID, KEYCTL_LINK, KEYCTL_UNLINK, KEYCTL_SETPERM, KEYCTL_SET_TIMEOUT,
             KEYCTL_GET_PERSISTENT {
            in arg2, arg3
        }
        case KEYCTL_CHOWN, KEYCTL_NEGATE, KEYCTL_WATCH_KEY { in arg2, arg3, arg4 }
        case KEYCTL_REJECT, KEYCTL_MOVE { in arg2, arg3, arg4, arg5 }

        case KEYCTL_JOIN_SESSION_KEYRING { arg2 -> in string }
        case KEYCTL_SEARCH { in arg2, arg5; arg3 -> in string; arg4 -> in string }
        case KEYCTL_RESTRICT_KEYRING { in arg2; arg3 -> in string; arg4 -> in string }
        case KEYCTL_UPDATE { in arg2, arg4; arg3 -> in byte[arg4] }
        case KEYCTL_INSTANTIATE { in arg2, arg4, arg5; arg3 -> in byte[arg4] }
        case KEYCTL_INSTANTIATE_IOV { in arg2, arg4, arg5; if arg4 { arg3 -> gathered(arg4) } }

        # What does not fit is not copied at all.
        case KEYCTL_DESCRIBE, KEYCTL_READ {
            in arg2, arg4
            arg3 -> out byte[arg4] filled ret <= arg4 ? ret : 0
        }
        case KEYCTL_GET_SECURITY { in arg2, arg4; arg3 -> out byte[arg4] filled ret }
        case KEYCTL_CAPABILITIES { in arg3; arg2 -> out byte[arg3] }

        case KEYCTL_DH_COMPUTE {
            arg2 -> in struct keyctl_dh_params
            arg3 -> out byte[arg4] filled ret
            in arg4
            arg5 -> in struct keyctl_kdf_params {
                hashname -> in string
                otherinfo -> in byte[otherinfolen]
            }
        }
        case KEYCTL_PKEY_QUERY {
            in arg2, arg3
            arg4 -> in string
            arg5 -> out struct keyctl_pkey_query
        }
        case KEYCTL_PKEY_ENCRYPT, KEYCTL_PKEY_DECRYPT, KEYCTL_PKEY_SIGN {
            arg2 -> operation_sizes
            arg3 -> in string
            arg4 -> in byte[operation_on(arg2).in_len]
            arg5 -> out byte[operation_on(arg2).out_len] filled ret
        }
        case KEYCTL_PKEY_VERIFY {
            arg2 -> operation_sizes
            arg3 -> in string
            arg4 -> in byte[operation_on(arg2).in_len]
            arg5 -> in byte[operation_on(arg2).in2_len]
        }
    }
}
