"""A Gymnasium vector environment on a Batch of cart-poles. Run it to check it and to try two policies."""

from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

import ferretsim

MODEL = Path(__file__).with_name("cart_pole.urdf")
STATE = ["joints.rail.position", "joints.rail.velocity", "joints.pin.position", "joints.pin.velocity"]
STATE_BOUNDS = np.array([3, 50, np.pi, 50])
MOST_FORCE = 20  # N, for an action of 1
MOST_TRAVEL, MOST_ANGLE = 2.4, 0.2  # m and rad, past which an episode is lost
RATE, STEPS_PER_ACTION, EPISODE_SECONDS = 100, 2, 10

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Info = dict[str, Any]


class CartPoles(VectorEnv):
    """Each action earns 1. A world whose episode has ended starts again at the next step."""

    def __init__(self, num_envs: int) -> None:
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.num_envs = num_envs
        self.single_observation_space = Box(-STATE_BOUNDS, STATE_BOUNDS, dtype=np.float64)
        self.single_action_space = Box(-1, 1, (1,))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._batch = ferretsim.Batch(
            MODEL, num_envs, set={"time.rate": RATE, "joints.rail.motorMode": "Force"}
        )
        self._ended = np.zeros(num_envs, dtype=bool)

    def _restart(self, chosen: Flags) -> None:
        self._batch.reset(chosen)
        self._batch.set(STATE, self.np_random.uniform(-0.05, 0.05, (self.num_envs, len(STATE))), chosen)
        self._ended[chosen] = False

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        super().reset(seed=seed)
        self._restart((options or {}).get("reset_mask", np.ones(self.num_envs, dtype=bool)))
        return self._batch.get(STATE), {}

    def step(self, actions: Floats) -> tuple[Floats, Floats, Flags, Flags, Info]:
        self._batch.set(["joints.rail.targetForce"], MOST_FORCE * np.clip(actions, -1, 1))
        self._batch.step(STEPS_PER_ACTION)
        rewards = np.where(self._ended, 0.0, 1.0)
        if self._ended.any():
            self._restart(self._ended)
        state = self._batch.get(STATE)
        terminated = (np.abs(state[:, 0]) > MOST_TRAVEL) | (np.abs(state[:, 2]) > MOST_ANGLE)
        truncated = self._batch.time >= EPISODE_SECONDS
        self._ended = terminated | truncated
        return state, rewards, terminated, truncated, {}


class CartPole(gymnasium.Env):
    """One of them alone, which is what Gymnasium's checker takes."""

    def __init__(self) -> None:
        self._all = CartPoles(1)
        self.observation_space = self._all.single_observation_space
        self.action_space = self._all.single_action_space

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        super().reset(seed=seed)
        self._all.np_random = self.np_random
        states, info = self._all.reset()
        return states[0], info

    def step(self, action: Floats) -> tuple[Floats, float, bool, bool, Info]:
        states, rewards, terminated, truncated, info = self._all.step(action[np.newaxis])
        return states[0], float(rewards[0]), bool(terminated[0]), bool(truncated[0]), info


gymnasium.register("FerretsimCartPole-v0", entry_point=CartPole, vector_entry_point=CartPoles)


def main() -> None:
    check_env(gymnasium.make("FerretsimCartPole-v0").unwrapped)
    print("Gymnasium's checker has passed.")
    environment = gymnasium.make_vec("FerretsimCartPole-v0", num_envs=256)
    for policy, gains in (("no force", [0, 0, 0, 0]), ("feedback", [8, 9, 60, 15])):
        states, _ = environment.reset(seed=0)
        falls = 0
        for _ in range(RATE * EPISODE_SECONDS // STEPS_PER_ACTION):
            states, _, terminated, _, _ = environment.step(states @ np.array([gains]).T / MOST_FORCE)
            falls += int(terminated.sum())
        print(f"{policy}: {falls} falls")


if __name__ == "__main__":
    main()
