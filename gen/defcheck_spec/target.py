"""The ABIs, and how to compile C for each."""

from dataclasses import dataclass, replace
from pathlib import Path


@dataclass(frozen=True)
class Target:
    name: str
    triplet: str
    word_size: int
    packages: str

    @property
    def compiler(self) -> str:
        return f"{self.triplet}-gcc"

    @property
    def kernel_headers(self) -> Path:
        """Debian's cross packages hold all of the kernel's headers; linux-libc-dev lacks drm/."""
        return Path("/usr", self.triplet, "include")


TARGETS = {
    target.name: target
    for target in (
        Target("x86_64", "x86_64-linux-gnu", 8, "gcc and linux-libc-dev-amd64-cross"),
        Target(
            "armhf", "arm-linux-gnueabihf", 4, "gcc-arm-linux-gnueabihf and libc6-dev-armhf-cross"
        ),
    )
}


@dataclass(frozen=True)
class Settings:
    target: Target
    compiler: tuple[str, ...]
    folders: tuple[Path, ...] = ()  # for headers and imports
    written_for: tuple[int, int] | None = None
    uapi_headers: Path | None = None  # the kernel's headers, in place of the system's

    @property
    def kernel_headers(self) -> Path:
        return self.uapi_headers or self.target.kernel_headers

    @property
    def header_folders(self) -> tuple[Path, ...]:
        """In the order of search. Debian keeps each ABI's asm/ in a folder of its own."""
        uapi = self.uapi_headers
        chosen = (uapi / self.target.triplet, uapi) if uapi else ()
        return (*self.folders, *chosen, self.target.kernel_headers)

    def with_narrow_time(self) -> "Settings":
        """Debian 13's armhf compiler widens time_t and off_t unasked. Shipped specs say which."""
        return replace(self, compiler=(*self.compiler, "-U_TIME_BITS", "-U_FILE_OFFSET_BITS"))
