"""Writes stand-ins: the C functions that the program calls instead of libc's own."""

from ..ccode.text import braced, integer_type, origin_comment
from ..check.entry import StandIn
from ..resolve.layout import Kind, Type


def _c_type(of: Type) -> str:
    if of.kind is Kind.POINTER:
        return "void *"
    return f"{integer_type(of.size, of.signed)} " if of.size else "void "


def _returning(stand_in: StandIn, expression: str) -> list[str]:
    if not stand_in.prototype.result.size:
        return [f"{expression};", "return;"]
    return [f"return {expression};"]


def _returning_long(stand_in: StandIn, expression: str) -> list[str]:
    result = stand_in.prototype.result
    via = "(long)" if result.kind is Kind.POINTER else ""
    return _returning(stand_in, f"({_c_type(result).strip()}){via}{expression}")


def _leaving_to_libc(stand_in: StandIn) -> list[str]:
    function = f"((__typeof__({stand_in.prototype.symbol}) *)dc_next_definition(&entry))"
    return _returning(stand_in, f"{function}({', '.join(stand_in.parameters)})")


def _ending(stand_in: StandIn) -> list[str]:
    style = stand_in.style
    if stand_in.calls_libc:
        call = f"dc_keep_frame(dc_stand_in_around(&call, &entry, {style}))"
    else:
        call = f"dc_keep_frame(dc_stand_in_call(&call, {style}))"
    if not stand_in.falls_back:
        return _returning_long(stand_in, call)
    return [
        f"long result = {call};",
        *braced(f"if (dc_kernel_lacks_call(result, {style}))", _leaving_to_libc(stand_in)),
        *_returning_long(stand_in, "result"),
    ]


def stand_in_source(stand_in: StandIn) -> str:
    symbol = stand_in.prototype.symbol
    declared = ", ".join(_c_type(of) + name for name, of in stand_in.parameters.items())
    signature = f"{_c_type(stand_in.prototype.result)}{symbol}({declared or 'void'})"
    registers = ", ".join(f"(long)({word.value})" for word in stand_in.words) or "0"
    tainted = [
        f"call.undefined_bits[{index}] = {word.undefined_bits};"
        for index, word in enumerate(stand_in.words)
        if word.undefined_bits
    ]
    is_for_libc = " || ".join(["dc_other_definition(&entry)", *stand_in.exceptions])
    body = [
        f"DC_ENTRY({symbol});",
        f"struct dc_syscall call = {{.number = {stand_in.number}, .registers = {{{registers}}}}};",
        "struct dc_argument_shadows shadows;",
        *braced(
            f"if (DC_UNLIKELY(dc_take_argument_shadows({symbol}, &shadows)))",
            [*tainted, "call.origin = shadows.origin;"],
        ),
        *braced(f"if (DC_UNLIKELY({is_for_libc}))", _leaving_to_libc(stand_in)),
        *_ending(stand_in),
    ]
    lines = [origin_comment(stand_in.where), f"DC_EXPORT {signature};", signature]
    return "\n".join([*lines, *braced("", body)])
