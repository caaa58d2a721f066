# The bytes that a verbs command passes to and from the device's own driver.
import "../common/devices.spec"
import "bnxt-re.spec"
import "cxgb4.spec"
import "efa.spec"
import "erdma.spec"
import "hns.spec"
import "ionic.spec"
import "irdma.spec"
import "mana.spec"
import "mlx4.spec"
import "mlx5.spec"
import "mthca.spec"
import "ocrdma.spec"
import "pvrdma.spec"
import "qedr.spec"
import "rdmavt.spec"
import "rxe.spec"
import "siw.spec"
import "usnic.spec"

fd rxe = uverbs && driver("rxe")
fd siw = uverbs && driver("siw")
fd mlx4 = uverbs && driver("mlx4")
fd mlx5 = uverbs && driver("mlx5")
fd mthca = uverbs && driver("mthca")
fd efa = uverbs && driver("efa")
fd irdma = uverbs && driver("irdma")
fd bnxt_re = uverbs && driver("bnxt_re")
fd hns = uverbs && driver("hns")
fd mana = uverbs && driver("mana")
fd erdma = uverbs && driver("erdma")
fd cxgb4 = uverbs && driver("cxgb4")
fd qedr = uverbs && driver("qedr")
fd ocrdma = uverbs && driver("ocrdma")
fd ionic = uverbs && driver("ionic")
fd pvrdma = uverbs && driver("vmw_pvrdma")
fd usnic = uverbs && driver("usnic")
fd rdmavt = uverbs && driver("hfi1", "qib")

# The others take a shared receive queue's limit only from MODIFY_SRQ.
fd arms_new_queues = rxe || siw || bnxt_re || ocrdma || pvrdma || rdmavt

# `command` is the number without its extended flag, however the request came. `detail` is what the
# driver learns from the rest of the request:
#   CREATE_CQ, RESIZE_CQ  where the response counts the entries; some drivers say one less
#   CREATE_QP             whether the pair receives through an indirection table
#   MODIFY_QP             whether the rate limit is set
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
    } else if call.fd is efa {
        use efa_data(command, data, size, reply, room)
    } else if call.fd is irdma {
        use irdma_data(command, data, size, reply, room)
    } else if call.fd is bnxt_re {
        use bnxt_re_data(command, detail, data, size, reply, room)
    } else if call.fd is hns {
        use hns_data(command, detail, data, size, reply, room)
    } else if call.fd is mana {
        use mana_data(command, detail, data, size, reply, room)
    } else if call.fd is erdma {
        use erdma_data(command, data, size, reply, room)
    } else if call.fd is cxgb4 {
        use cxgb4_data(command, reply, room)
    } else if call.fd is qedr {
        use qedr_data(command, data, size, reply, room)
    } else if call.fd is ocrdma {
        use ocrdma_data(command, data, size, reply, room)
    } else if call.fd is ionic {
        if defined(struct ionic_ctx_resp) { use ionic_data(command, data, size, reply, room) }
    } else if call.fd is pvrdma {
        use pvrdma_data(command, data, size, reply, room)
    } else if call.fd is usnic {
        use usnic_data(command, data, size, reply, room)
    } else if call.fd is rdmavt {
        use rdmavt_data(command, detail, data, size, reply, room)
    } else if ret >= 0 {
        reply -> out byte[room]
        if size > 0 { unhandled "driver data of size" size }
    }
}
