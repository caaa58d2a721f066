# packages: wabt
cat >fib.wat <<'END'
(module
  (func $fib (param i32) (result i32)
    (if (result i32) (i32.lt_u (local.get 0) (i32.const 2)) (then (local.get 0))
      (else (i32.add (call $fib (i32.sub (local.get 0) (i32.const 1)))
                     (call $fib (i32.sub (local.get 0) (i32.const 2)))))))
  (func (export "main") (result i32) (call $fib (i32.const 20))))
END
checked wat2wasm fib.wat
checked wasm-interp --run-all-exports fib.wasm
