import type { Run } from "../data";
import { ContactLoads, JointLoads } from "./loads";
import { Motion } from "./motion";

/** A run, unpacked. */
export class Playback {
  readonly motion: Motion;
  readonly joints: JointLoads;
  readonly contacts: ContactLoads;

  constructor(readonly run: Run) {
    this.motion = new Motion(run);
    this.joints = new JointLoads(run);
    this.contacts = new ContactLoads(run);
  }
}

/** What the reader has chosen, by name, so that it holds in both runs of an overlay. */
export interface Choice {
  body: string;
  joint: string;
}
