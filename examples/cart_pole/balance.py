"""Balances the pole of an imported cart-pole by pushing the cart, 200 times a second."""

from pathlib import Path

import ferretsim

MODEL = Path(__file__).with_name("cart_pole.urdf")

# Newtons for each unit of the state. The cart must first move under a leaning pole, so all are positive.
GAINS = {
    "joints.pin.position": 60,
    "joints.pin.velocity": 15,
    "joints.rail.position": 8,
    "joints.rail.velocity": 9,
}


def main() -> None:
    world = ferretsim.World(MODEL, set={"time.rate": 200, "joints.rail.motorMode": "Force"})
    world.set("joints.pin.position", 0.2)
    print("time (s)  angle (rad)  cart (m)")
    for _ in range(8):
        for _ in range(200):
            force = sum(gain * world.get(column) for column, gain in GAINS.items())
            world.set("joints.rail.targetForce", force)
            world.step()
        angle, place = world.get(["joints.pin.position", "joints.rail.position"])
        print(f"{world.time:8.0f}  {angle:11.4f}  {place:8.4f}")


if __name__ == "__main__":
    main()
