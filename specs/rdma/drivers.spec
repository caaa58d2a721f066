# The bytes that a verbs command passes to and from the device's own driver.
import "../common/devices.spec"
import "mlx4.spec"
import "mlx5.spec"
import "mthca.spec"
import "rxe.spec"
import "siw.spec"

fd rxe = uverbs && driver("rxe")
fd siw = uverbs && driver("siw")
fd mlx4 = uverbs && driver("mlx4")
fd mlx5 = uverbs && driver("mlx5")
fd mthca = uverbs && driver("mthca")

# `command` is the number without its extended flag, however the request came. `detail` is what the
# driver learns from the rest of the request:
#   CREATE_CQ, RESIZE_CQ  where the response gives the number of entries, less one
#   CREATE_QP             whether the pair receives through an indirection table
#   CREATE_SRQ            whether the queue is of other than the basic type
#   MODIFY_SRQ            whether the queue is resized
fragment driver_data(command, detail, data, size, reply, room) {
    if call.fd is rxe {
        use rxe_data(command, detail, data, size, reply, room)
    } else if call.fd is siw {
        use siw_data(command, data, size, reply, room)
    } else if call.fd is mlx4 {
        use mlx4_data(command, detail, data, size, reply, room)
    } else if call.fd is mlx5 {
        use mlx5_data(command, detail, data, size, reply, room)
    } else if call.fd is mthca {
        use mthca_data(command, data, size, reply, room)
    } else if ret >= 0 {
        reply -> out byte[room]
        if size > 0 { unhandled "driver data of size" size }
    }
}
