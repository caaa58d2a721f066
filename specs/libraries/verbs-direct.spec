# Providers' functions that lay a completion queue open, so that the program can poll it unseen.
# rdma-core builds these providers only where the processor has coherent DMA, which armhf lacks.
if x86_64 {
    library "libmlx5.so.1"
    function mlx5dv_init_obj(ptr obj, u64 obj_type) returns int before dc_verbs_going_direct { ignore obj }

    library "libmlx4.so.1"
    function mlx4dv_init_obj(ptr obj, u64 obj_type) returns int before dc_verbs_going_direct { ignore obj }
}
