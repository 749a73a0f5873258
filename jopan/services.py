"""What is slow to start: workers, KaTeX and the chapters read. `jopan serve` keeps them."""

from jopan import compute
from jopan.base.memory import Memory
from jopan.base.workers import CAN_FORK, Workers
from jopan.math.session import MathSession

_LOADS_KEPT = 3  # One save may load the book with its drafts and without, or be interrupted.


class Services:
    def __init__(self) -> None:
        self.math = MathSession()
        self.memory = Memory(_LOADS_KEPT)
        self._pools: dict[str, Workers] = {}

    def workers(self, module: str, reuse: bool = True) -> Workers:
        if module not in self._pools:
            self._pools[module] = Workers(module, reuse)
        return self._pools[module]

    def expect_scripts(self) -> None:
        """Have a worker load the libraries now, which takes longer than most scripts do."""
        self.workers(compute.WORKER, CAN_FORK).start(1)

    def stop_workers(self, module: str) -> None:
        """End a pool with whatever it is running. The next to ask for it gets a new one."""
        if module in self._pools:
            self._pools.pop(module).close()

    def close(self) -> None:
        self.math.close()
        while self._pools:
            self._pools.popitem()[1].close()
