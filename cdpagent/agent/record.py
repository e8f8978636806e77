"""What a task has seen and done: as it was, and as it may be shown."""

from functools import partial

from cdpagent.core.results import Step
from cdpagent.core.view import View
from cdpagent.page.offload import on_view
from cdpagent.safety.masking import mask_step, mask_view
from cdpagent.safety.secrets import Secrets


class Record:
    """The masked copies are kept, and made again only when another secret becomes known."""

    def __init__(self, secrets: Secrets) -> None:
        self.steps: list[Step] = []
        self._secrets = secrets
        self.first: View | None = None
        self._masked_first: tuple[int, View] | None = None
        self._masked: dict[int, tuple[int, Step]] = {}

    async def begin(self, view: View) -> None:
        self.first = view
        await on_view(view, self.first_view)

    async def add(self, step: Step) -> Step:
        """Gives the step without secrets."""
        self.steps.append(step)
        await on_view(self.first or step.view, self.first_view)
        for index, one in enumerate(self.steps):
            if self._is_outdated(index):
                await on_view(one.view, partial(self._mask, index))
        return self._mask(len(self.steps) - 1)

    def masked(self) -> list[Step]:
        return [self._mask(index) for index in range(len(self.steps))]

    def first_view(self) -> View | None:
        """The page as the task found it, without secrets."""
        version = self._secrets.version
        if self.first and (self._masked_first is None or self._masked_first[0] != version):
            self._masked_first = version, mask_view(self.first, self._secrets)
        return self._masked_first[1] if self._masked_first else None

    def _is_outdated(self, index: int) -> bool:
        return index not in self._masked or self._masked[index][0] != self._secrets.version

    def _mask(self, index: int) -> Step:
        if self._is_outdated(index):
            self._masked[index] = self._secrets.version, mask_step(self.steps[index], self._secrets)
        return self._masked[index][1]
